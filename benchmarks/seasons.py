"""Replays sites through their published history, and compares each night's directory with a first crawl's.

The corpus's server has six nights of some sites. It prints no id of the `check` part, which so stays unseen.
"""

import argparse
import json
import os
import socket
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, timedelta
from pathlib import Path

from corpus import NO_REAL_HOSTS

NIGHTS = range(1, 7)
STEPS = ("abstract", "paper", "notification", "camera_ready")


def confcrawl(home: Path, today: date, *arguments: object) -> list[dict]:
    environment = {name: text for name, text in os.environ.items() if not name.startswith("CONFCRAWL_")}
    environment |= {"CONFCRAWL_HOME": str(home), "CONFCRAWL_NOW": f"{today}T02:00:00Z"}
    environment |= {"CONFCRAWL_ALLOW_NETWORKS": "127.0.0.0/8", **NO_REAL_HOSTS}
    command = [sys.executable, "-m", "confcrawl", *map(str, arguments)]
    done = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
    if done.returncode not in (0, 1):  # a night with few sites there yet may be unhealthy
        sys.exit(done.stderr)
    return [json.loads(line) for line in done.stdout.splitlines()]


@contextmanager
def served(corpus: Path, night: int, port: int, table: Path) -> Iterator[None]:
    command = [sys.executable, "-B", corpus / "serve.py", "--night", night, "--port", port, "--table", table]
    with subprocess.Popen(list(map(str, command)), stdout=subprocess.PIPE) as server:
        try:
            server.stdout.readline()  # it says when it is ready
            yield
        finally:
            server.terminate()


def dates(record: dict) -> set[tuple[str, str]]:
    deadlines = {(step, round_[step]) for round_ in record["rounds"] for step in STEPS if round_[step]}
    return deadlines | {(key, record[key]) for key in ("start", "end", "status") if record[key]}


def faults(followed: dict, first: dict, holds: list[dict]) -> Iterator[str]:
    """A date that the site has merely dropped may stay, but not as confirmed, and not in place of another."""
    yield from (f"lacks {step} {day}" for step, day in dates(first) - dates(followed))
    proofs = [(each["step"], each["date"], each) for each in followed["deadlines"] if each["track"] == "main"]
    proofs += [(key, followed[key], followed["evidence"][key]) for key in ("start", "end") if followed[key]]
    unsure = {(hold["field"], hold["new"]) for hold in first["holds"]}
    unsure |= {("end", hold["new_end"]) for hold in first["holds"]}
    for step, day, proof in proofs:
        if (step, day) in dates(followed) - dates(first) - unsure and proof["confirmed"]:
            yield f"has {step} {day} as confirmed"
    if first["rounds"] and len(followed["rounds"]) > len(first["rounds"]):
        yield f"has {len(followed['rounds'])} rounds, for {len(first['rounds'])}"
    for hold in holds:
        if (hold["field"], hold["new"]) in dates(first):
            yield f"holds {hold['field']} {hold['new']}, since {hold['reason']}"


def crawl(home: Path, today: date, table: Path) -> dict[str, dict]:
    confcrawl(home, today, "import", table)
    confcrawl(home, today, "crawl")
    holds = confcrawl(home, today, "review", "--past", "--format", "jsonl")
    return {
        record["id"]: record | {"holds": [hold for hold in holds if hold["edition"] == record["id"]]}
        for record in confcrawl(home, today, "export", "--format", "jsonl")
    }


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument(
        "--start", type=date.fromisoformat, default="2010-01-01", help="the first night's day"
    )
    options = parser.parse_args()
    labels = map(json.loads, (options.corpus / "labels.jsonl").read_text().splitlines())
    unseen = {label["id"] for label in labels if label["split"] == "check"}
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]  # one for all nights, so that the sites keep their addresses
    total = 0
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for night in NIGHTS:
            today, table = options.start + timedelta(days=night - 1), folder / "table.csv"
            with served(options.corpus, night, port, table):
                followed, first = (
                    crawl(folder / home, today, table) for home in ("followed", f"night{night}")
                )
            found = {key: [*faults(record, first[key], record["holds"])] for key, record in followed.items()}
            dropped = sum(len(dates(record) - dates(first[key])) for key, record in followed.items())
            total += (differing := sum(map(bool, found.values())))
            print(
                f"Night {night}: {differing} of {len(found)} sites differ from a first crawl; "
                f"{sum(len(dates(each)) for each in first.values())} dates, and {dropped} kept beside them",
                flush=True,
            )
            for key, its in found.items():
                if its and key not in unseen:
                    print(f"  {key}: {'; '.join(its)}")
    return int(total > 0)


if __name__ == "__main__":
    sys.exit(main())
