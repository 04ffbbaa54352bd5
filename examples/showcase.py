"""Serves the directory of ten invented conferences, whose sites are made up here and crawled on loopback.

Their dates are counted from today. Between two crawls, some extend their deadlines.
"""

import argparse
import subprocess
import sys
import tempfile
import threading
from datetime import UTC, datetime, timedelta
from functools import partial
from http.server import ThreadingHTTPServer
from pathlib import Path

from demo import QuietHandler, environment_for

NOW = datetime.now(UTC)
# Acronym, subject, place, tag, days to each round's deadline, days of extension, and topics of interest.
CONFERENCES = """
QUILL | Natural Language Processing | Lisbon, Portugal | AI | 1 | 7 | machine translation, language models, parsing, question answering
SIEVE | Data Stream Management | Tallinn, Estonia | DB | 4 | 0 | query processing, data streams, indexing, database systems
BASTION | Applied Cryptography | Kyoto, Japan | Security | 19 131 | 0 | encryption, zero-knowledge proofs, signatures, secure computation
TRELLIS | Software Testing | Montreal, Canada | SE | 24 | 10 | fault localization, test generation, mutation testing, program repair
HERON | Robot Motion Planning | Cape Town, South Africa | AI | 47 | 0 | path planning, mobile robots, collision avoidance, navigation
PRISM | Information Visualization | Valencia, Spain | HCI | 66 | 0 | visual analytics, graph drawing, interactive visualization
RELAY | Software-Defined Networking | Auckland, New Zealand | Networks | 83 | 0 | network virtualization, OpenFlow, traffic engineering
KILN | Parallel Computing | Bergen, Norway | Systems | 104 | 0 | multicore architectures, GPU computing, memory systems, compilers
AMBER | Quantum Computing | Santiago, Chile | Theory | 150 | 0 | quantum algorithms, quantum error correction, quantum simulation
LATTICE | Program Verification | Dublin, Ireland | Theory | 168 | 0 | model checking, static analysis, type systems, theorem proving
"""  # noqa: E501


def day(days: int) -> str:
    when = NOW + timedelta(days=days)
    return f"{when:%B} {when.day}, {when.year}"


def write_sites(folder: Path, are_extended: bool) -> list[tuple[str, int, str]]:
    """Returns each one's acronym, year and tag."""
    editions = []
    for line in CONFERENCES.strip().splitlines():
        acronym, subject, place, tag, rounds, extension, topics = map(str.strip, line.split("|"))
        dues = list(map(int, rounds.split()))
        start, dates = dues[-1] + 170, ""
        for number, due in enumerate(dues, 1):
            paper = day(due)
            if are_extended and int(extension):
                paper = f"<s>{paper}</s> {day(due + int(extension))}"
            dates += f"<h3>Round {number}</h3>" * (len(dues) > 1) + (
                f"<ul><li>Paper submission: {paper}, 23:59 AoE<li>Notification: {day(due + 60)}"
                f"<li>Camera-ready: {day(due + 90)}</ul>"
            )
        year = (NOW + timedelta(days=start)).year
        (folder / acronym).mkdir(exist_ok=True)
        (folder / acronym / "index.html").write_text(
            f"<!doctype html><meta charset=utf-8><title>{acronym} {year}</title><h1>{acronym} {year}</h1>"
            f"<h2>International Conference on {subject}</h2><p>{day(start)} - {day(start + 2)}, {place}"
            f"<h2>Topics of interest</h2><ul><li>{'<li>'.join(topics.split(', '))}</ul>"
            f"<h2>Important dates</h2>{dates}"
        )
        editions.append((acronym, year, tag))
    return editions


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--port", default="8000")
    port = parser.parse_args().port
    with tempfile.TemporaryDirectory() as name:
        folder, sites = Path(name), Path(name, "sites")
        sites.mkdir()
        server = ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=str(sites)))
        threading.Thread(target=server.serve_forever, daemon=True).start()
        site = f"http://127.0.0.1:{server.server_address[1]}"

        def confcrawl(*arguments: str, hours_ago: int = 0) -> int:
            clock = {"CONFCRAWL_NOW": (NOW - timedelta(hours=hours_ago)).isoformat() if hours_ago else ""}
            command = [sys.executable, "-m", "confcrawl", *arguments, "-s", "DOWNLOAD_DELAY=0"]
            with subprocess.Popen(command, cwd=folder, env=environment_for(name) | clock) as process:
                try:
                    return process.wait()
                except KeyboardInterrupt:  # which has reached it too
                    return process.wait()

        *listed, left_out = write_sites(sites, are_extended=False)
        rows = [f"{acronym},{year},{site}/{acronym}/,{tag}\n" for acronym, year, tag in listed]
        (folder / "conferences.csv").write_text("acronym,year,url,tags\n" + "".join(rows))
        if status := confcrawl("import", "conferences.csv") or confcrawl("crawl", hours_ago=27):
            return status
        write_sites(sites, are_extended=True)
        if status := confcrawl("crawl", "--force", hours_ago=3):
            return status
        print(f"As the maintainer, try adding {site}/{left_out[0]}/. Ctrl-C ends this.", file=sys.stderr)
        return confcrawl("serve", "--port", port)


if __name__ == "__main__":
    sys.exit(main())
