"""What a first and an unchanged night cost, beside the baseline. docs/figures.md has the method.

cost.py cms [--sites N]
cost.py CORPUS [--several-pages] [--copies N] [--delay SECONDS]
"""

import argparse
import csv
import json
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit
from urllib.request import urlopen

from cms import THIRD_PARTY, Conference
from corpus import NO_REAL_HOSTS
from meter import Cost, measure

from confcrawl.download.browser.chromium import find_browser

HERE = Path(__file__).resolve().parent
CONFCRAWL = (sys.executable, "-m", "confcrawl")
DAYS = ("abstract", "paper", "notification", "camera_ready", "start", "end")


class Night(NamedTuple):
    cost: Cost
    requests: int
    renders: int


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpus", help='"cms", or a folder with labels.jsonl and serve.py')
    parser.add_argument("--sites", default="100")
    parser.add_argument("--several-pages", action="store_true", help="leave out sites saved as one page")
    parser.add_argument("--copies", default="1")
    parser.add_argument("--delay", default="0")
    parser.add_argument("--no-baseline", action="store_true")
    options = parser.parse_args()
    server = [HERE / "cms.py", "--sites", options.sites]
    if options.corpus != "cms":
        server = [Path(options.corpus, "serve.py").resolve(), "--copies", options.copies]

    for name in [name for name in os.environ if name.startswith("CONFCRAWL_") and not name.endswith("_PATH")]:
        del os.environ[name]
    with tempfile.TemporaryDirectory() as name:
        folder, nights, exports = Path(name), {}, []
        os.environ.update(CONFCRAWL_HOME=name, CONFCRAWL_ALLOW_NETWORKS="127.0.0.0/8")
        os.environ.update(NO_REAL_HOSTS)
        with served([*server, "--delay", options.delay], folder / "table.csv") as counter:
            if options.several_pages:
                drop_single_pages(folder / "table.csv", Path(options.corpus))
            subprocess.run([*CONFCRAWL, "import", "table.csv"], cwd=folder, check=True)
            for night in ("first night", "unchanged night"):
                crawl = [*CONFCRAWL, "crawl", "-L", "INFO", "--logfile", night]
                nights[night] = run(crawl, folder / night, "layout/pages", counter)
                exports.append(exported_days(folder))
            if not options.no_baseline:
                browser = find_browser(os.environ.get("CONFCRAWL_BROWSER_PATH", ""))
                baseline = [sys.executable, HERE / "baseline.py", "table.csv", browser, "stats"]
                nights["baseline"] = run(baseline, folder / "stats", "playwright/page_count", counter)
    report(nights)
    wrong = {site for days in exports for site in days if days[site] != expected(site, exports[0], options)}
    print(f"Sites whose six dates are not as expected, on either night: {len(wrong)} of {len(exports[0])}")
    return 1 if wrong else 0


@contextmanager
def served(server: list, table: Path) -> Iterator[str]:
    """Yields the address at which it counts its requests."""
    command = [sys.executable, "-B", *server, "--port", "0", "--table", table]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        try:
            process.stdout.readline()  # it says when it is ready
            row = next(csv.DictReader(table.read_text(encoding="utf-8").splitlines()))
            yield f"http://{THIRD_PARTY}:{urlsplit(row['url']).port}/_stats"
        finally:
            process.terminate()


def drop_single_pages(table: Path, corpus: Path) -> None:
    labels = map(json.loads, (corpus / "labels.jsonl").read_text().splitlines())
    single = {label["id"] for label in labels if "single-page" in label["traits"]}
    rows = csv.reader(table.read_text(encoding="utf-8").splitlines())
    with table.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(row for row in rows if row[0] not in single)


def run(command: list, stats: Path, renders: str, counter: str) -> Night:
    def requests() -> int:
        with urlopen(counter) as answer:
            return sum(json.load(answer).values())

    before = requests()
    cost = measure(command, stats.parent)
    found = re.search(rf"{renders}['\"]: (\d+)", stats.read_text())
    return Night(cost, requests() - before, int(found[1]) if found else 0)


def exported_days(folder: Path) -> dict[str, list]:
    subprocess.run([*CONFCRAWL, "export", "-o", "export.jsonl"], cwd=folder, check=True)
    records = map(json.loads, (folder / "export.jsonl").read_text().splitlines())
    return {record["id"]: [record[name] for name in DAYS] for record in records}


def expected(site: str, first_night: dict[str, list], options: argparse.Namespace) -> list:
    """A generated site's truth is known. A copy must read as its original does, which corpus.py scores."""
    if options.corpus == "cms":
        return [Conference(int(site)).days[name].isoformat() for name in DAYS]
    return first_night.get(re.sub(r"-\d{1,3}$", "", site), first_night[site])


def report(nights: dict[str, Night]) -> None:
    print(f"{'':16}  wall s   CPU s  share  peak MB  requests  renders  ms each")
    for name, (cost, requests, renders) in nights.items():
        share = f"{cost.cpu / nights['baseline'].cost.cpu:.1%}" if "baseline" in nights else ""
        each = f"{1000 * cost.cpu / renders:.0f}" if renders and name != "unchanged night" else ""
        print(
            f"{name:16}{cost.seconds:8.0f}{cost.cpu:8.1f}{share:>7}{cost.peak_megabytes:9.0f}"
            f"{requests:10}{renders:9}{each:>9}"
        )
    for name, (cost, _, _) in nights.items():
        fifths = [cost.memory[n * len(cost.memory) // 5 : (n + 1) * len(cost.memory) // 5] for n in range(5)]
        print(f"Peak MB in each fifth of the {name}:", *(max(fifth, default=0) // 10**6 for fifth in fifths))


if __name__ == "__main__":
    sys.exit(main())
