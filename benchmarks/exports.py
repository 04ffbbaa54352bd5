"""Times `export`, `changes` and FEEDS in every format on a large made-up store, with their peak memory.

The memory is that of the confcrawl process alone, without PostgreSQL's. Each output's checksum is printed,
so that two versions of the program can be compared.
"""

import argparse
import hashlib
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from confcrawl.files import home
from confcrawl.store.db.database import Database

NOW = "2026-11-01T02:00:00Z"
DIRECTORIES = ("ccfddl", "sec-deadlines", "huggingface", "paperswithcode", "python-deadlines")

# Series of four editions, each listed by ccfddl. Run 1 has read seven values of each, and run 2 an extension.
FILL = """
INSERT INTO confcrawl.edition (id, acronym, year, url, tags, aliases, series, created_at)
SELECT concat('c', n / 4, '-', 2025 + n % 4), 'C' || n / 4, 2025 + n % 4,
       concat('https://c', n, '.example.org/'), ARRAY[CASE WHEN n % 10 = 0 THEN 'DB' ELSE 'AI' END],
       ARRAY['c' || n / 4], concat('c', n / 4, '-2025'), '{now}'
FROM generate_series(0, {editions} - 1) AS n;

INSERT INTO confcrawl.round (edition_id) SELECT id FROM confcrawl.edition ORDER BY id;

INSERT INTO confcrawl.source_entry
SELECT series || '.yml', e.id, 'ccfddl', e.id, e.id,
       jsonb_build_object('line', 1, 'acronym', acronym, 'year', year, 'url', url,
                          'extras', jsonb_build_object('id', e.id, 'sub', tags[1], 'dblp', series)),
       ARRAY[r.id], true
FROM confcrawl.edition AS e JOIN confcrawl.round AS r ON r.edition_id = e.id;

INSERT INTO confcrawl.value (edition_id, round_id, field, day, time_of_day, zone, words,
                             origin, quote, page, confidence, confirmed_at, confirmed)
SELECT e.id, CASE WHEN days < 150 THEN r.id END, field, day,
       CASE WHEN days < 10 THEN time '23:59' END, CASE WHEN days < 10 THEN 'AoE' END, words, 'crawl',
       concat('Important dates, ', field, ': ', to_char(day, 'FMMonth FMDD, YYYY'), words),
       url || 'call-for-papers.html', 0.99, '{now}', true
FROM confcrawl.edition AS e
JOIN confcrawl.round AS r ON r.edition_id = e.id
CROSS JOIN (VALUES ('abstract', 0, NULL), ('paper', 7, NULL), ('notification', 60, NULL),
                   ('camera_ready', 90, NULL), ('start', 150, NULL), ('end', 153, NULL),
                   ('place', NULL, 'Naples, Italy')) AS fields (field, days, words)
CROSS JOIN LATERAL (SELECT make_date(year, 1, 1) + (r.id % 200)::integer + days AS day) AS its
ORDER BY r.id, days;

INSERT INTO confcrawl.revision (edition_id, round_id, entry, content, revised_at)
SELECT edition_id, coalesce(round_id, 0), CASE WHEN round_id IS NULL THEN 'event' ELSE field END,
       'null', '{now}'
FROM confcrawl.value WHERE field NOT IN ('end', 'place');

INSERT INTO confcrawl.run (id, spider, version, status, started_at, finished_at)
SELECT n, 'refresh', '', 'finished', at, at
FROM generate_series(1, 2) AS n
CROSS JOIN LATERAL (SELECT timestamptz '{now}' - (3 - n) * interval '1 day' AS at) AS its;

INSERT INTO confcrawl.change
    (edition_id, round_id, round_number, field, kind, old, new, origin, run_id, seen_at)
SELECT edition_id, round_id, CASE WHEN round_id IS NOT NULL THEN 1 END, field,
       CASE run.id WHEN 1 THEN 'baseline' ELSE 'extended' END,
       CASE run.id WHEN 2 THEN to_jsonb(v) || jsonb_build_object('day', day - 5) END,
       to_jsonb(v), 'crawl', run.id, started_at
FROM confcrawl.run JOIN confcrawl.value AS v ON run.id = 1 OR field = 'paper'
ORDER BY run.id, v.id;
"""

# A child's peak starts from its parent's size, so a bare interpreter stands between this program and it.
MEASURE = """
import os, sys
_, status, usage = os.wait4(os.posix_spawn(sys.executable, [sys.executable, *sys.argv[1:]], os.environ), 0)
print(usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024), usage.ru_utime + usage.ru_stime)
sys.exit(os.waitstatus_to_exitcode(status))
"""


def cases(output: Path) -> Iterator[tuple[str, list[str]]]:
    commands = [
        *(f"export --format {name}" for name in ("table", "jsonl", "json", "csv", "ics", *DIRECTORIES)),
        "export --format csv --tag ai --upcoming",
        *(f"changes --format {name}" for name in ("table", "jsonl", "json", "csv", "atom", "markdown")),
        "changes --format jsonl --tag ai --upcoming",
        "changes --format jsonl --all --since 30d --consumer mailer",
        "changes --format markdown --all --since 30d --upcoming",
    ]
    for command in commands:
        yield command, [*command.split(), "-o", str(output)]
    for name, records in (("ics", "editions"), ("atom", "changes"), ("json", "editions"), ("csv", "changes")):
        feeds = json.dumps({str(output): {"format": name, "records": records}})
        yield f"FEEDS {name} of {records}", ["reread", "c0-2025", "-s", f"FEEDS={feeds}"]


def measure(title: str, arguments: list[str], output: Path) -> None:
    began = time.perf_counter()
    command = [sys.executable, "-c", MEASURE, "-m", "confcrawl", *arguments]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    seconds = time.perf_counter() - began
    if done.returncode:
        sys.exit(f"{title} failed: {done.stderr}")
    peak, cpu = map(float, done.stdout.splitlines()[-1].split())
    line = f"{title:<60}{seconds:>8.2f}{cpu:>8.2f}{peak / 1e6:>9.0f}"
    if output.exists():
        with output.open("rb") as file:
            checksum = hashlib.file_digest(file, "sha256").hexdigest()[:12]
        line += f"{output.stat().st_size / 1e6:>11.1f}  {checksum}"
        output.unlink()
    print(line, flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("editions", type=int, nargs="?", default=100_000)
    parser.add_argument("--only", default="", metavar="TEXT", help="just the cases whose title has this")
    options = parser.parse_args()
    for name in [name for name in os.environ if name.startswith("CONFCRAWL_") and not name.endswith("_PATH")]:
        del os.environ[name]
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(CONFCRAWL_HOME=folder, CONFCRAWL_NOW=NOW)
        output = Path(folder, "output")
        with Database("", home()) as database:  # kept open, so that no command waits for the server to start
            with database.transaction() as connection:
                connection.execute(FILL.format(editions=options.editions, now=NOW))
            print(f"{f'{options.editions:,} editions':<60}  wall s   CPU s  peak MB  output MB  checksum")
            for title, arguments in [("--help", ["--help"]), *cases(output)]:
                if options.only in title:
                    measure(title, arguments, output)


if __name__ == "__main__":
    main()
