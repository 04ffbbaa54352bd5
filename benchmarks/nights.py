"""Plays several nights over a corpus of saved sites, some of which it has from before a real extension.

The directory is a table of its own in the database, with odd column names, which each night writes back.
It prints totals only, so the corpus's `check` part stays unseen. It takes six crawls.
"""

import argparse
import csv
import importlib
import json
import os
import subprocess
import sys
import tempfile
import threading
from pathlib import Path
from urllib.parse import unquote, urlsplit

from corpus import NO_REAL_HOSTS

from confcrawl.files import home
from confcrawl.store.db.database import Database

DATES = ("abstract", "paper", "notification", "camera_ready", "start", "end", "rounds")
COLUMNS = {
    "id": "conf_no",
    "acronym": "Kürzel",
    "year": "yr",
    "url": "www",
    "paper": "due",
    "notification": "told",
}
COLUMNS |= {"abstract": "abs", "camera_ready": "crc", "start": "from", "end": "to", "place": "town"}
TABLE = """CREATE TABLE public.conference (
    conf_no text PRIMARY KEY, "Kürzel" text NOT NULL, yr smallint, www text, abs date, due timestamp,
    told text, crc date, "from" timestamptz, "to" date, town text, rank text DEFAULT 'A')"""


def sql(query: str, *parameters: object) -> list[dict]:
    with Database("", home()) as database, database.transaction() as connection:
        cursor = connection.execute(query, parameters)
        return cursor.fetchall() if cursor.description else []


def compare_table() -> None:
    days = ", ".join(f'"{COLUMNS[key]}"::date::text AS "{key}"' for key in DATES[:6])
    rows = {
        row.pop("conf_no"): list(row.values())
        for row in sql(f"SELECT conf_no, {days} FROM public.conference")
    }
    differing = sum(rows[key] != value[:6] for key, value in dates().items())
    filled = sum(day is not None for row in rows.values() for day in row)
    print(f"The table has {filled} dates, and differs from the export in {differing} rows")


def confcrawl(*arguments: object) -> list[dict]:
    command = [sys.executable, "-m", "confcrawl", *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.stderr:
        print(f"   {done.stderr.splitlines()[0]}", flush=True)
    return [json.loads(line) for line in done.stdout.splitlines()]


def records(*arguments: object) -> list[dict]:
    return confcrawl(*arguments, "--format", "jsonl")


def dates() -> dict[str, list]:
    return {record["id"]: [record[key] for key in DATES] for record in records("export")}


def night(title: str) -> None:
    """A crawl that should alter nothing."""
    before = dates()
    confcrawl("crawl")
    altered = sum(before[key] != value for key, value in dates().items())
    run = records("runs")[-1]
    entries = len(records("changes", "--all"))
    print(f"{title}: {altered} editions altered, {entries} entries in the history, {run['held']} newly held")


def play(corpus: Path, folder: Path) -> None:
    sys.dont_write_bytecode = True
    sys.path.insert(0, str(corpus))
    serve = importlib.import_module("serve")
    labels = serve.read_labels(corpus / "labels.jsonl")
    sites = [
        serve.Site(
            row["id"],
            corpus / ("before" if "before" in row else "sites") / row["id"],
            row["mount"],
            row["entry"],
        )
        for row in labels
    ]
    failing: set[tuple[str, str | None]] = set()  # address and path; None for every path
    answer = serve.Handler.do_GET

    def answer_or_fail(handler: object) -> None:
        address, path = handler.server.server_address[0], unquote(urlsplit(handler.path).path)
        if failing & {(address, path), (address, None)}:
            return handler.reply(500, b"", "text/plain")
        return answer(handler)

    serve.Handler.do_GET = answer_or_fail
    serve.write_table(folder / "table.csv", labels, sites, serve.Web(sites).port)
    sql(TABLE)
    rows = json.dumps(list(csv.DictReader((folder / "table.csv").read_text(encoding="utf-8").splitlines())))
    sql(
        "INSERT INTO public.conference "
        "SELECT * FROM json_to_recordset(%s) AS (id text, acronym text, year int, url text)",
        rows,
    )
    mapping = "".join(f'{key} = "{column}"\n' for key, column in COLUMNS.items())
    (home() / "settings.toml").write_text(
        f'DIRECTORY_TABLE = "public.conference"\n[DIRECTORY_COLUMNS]\n{mapping}', "utf-8"
    )
    confcrawl("crawl")
    compare_table()
    first = dates()

    for site in sites:
        site.folder = corpus / "sites" / site.id
    edited = max(row["id"] for row in labels if "before" in row and row["split"] == "train")
    edit = threading.Timer(
        5, sql, ["UPDATE public.conference SET town = 'Atlantis' WHERE conf_no = %s", edited]
    )
    edit.start()
    confcrawl("crawl")
    edit.join()
    compare_table()
    (row,) = sql("SELECT town FROM public.conference WHERE conf_no = %s", edited)
    print(f"A place that was edited by hand during that night is now {row['town']}")
    changes = records("changes")
    extensions = {
        row["id"]: {round_["paper"] for round_ in row["rounds"]}
        - {round_["paper"] for round_ in row["before"]["rounds"]}
        for row in labels
        if "before" in row
    }
    found = {c["id"] for c in changes if c["field"] == "paper" and c["new"] in extensions.get(c["id"], ())}
    elsewhere = sum(change["id"] not in extensions for change in changes)
    print(
        f"Extensions in `changes`: {len(found)} of {len(extensions)}; "
        f"{len(changes)} changes, {elsewhere} on other sites"
    )

    night("Nothing has changed")
    pages = (
        entry["page"]
        for record in records("export")
        for entry in record["deadlines"]
        if entry["track"] == "main"
    )
    failing |= {(url.hostname, unquote(url.path)) for url in map(urlsplit, pages)}
    night("The deadlines' evidence pages fail")
    failing |= {(site.address, None) for site in sites}
    night("Every site fails")
    failing.clear()
    confcrawl("undo", 2)
    differing = sum(first[key] != value for key, value in dates().items())
    print(f"After undo: {differing} editions differ from night 1")
    compare_table()
    night("The night after undo")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--home", type=Path, help="keep the database in this empty folder")
    options = parser.parse_args()
    for name in [name for name in os.environ if name.startswith("CONFCRAWL_") and not name.endswith("_PATH")]:
        del os.environ[name]
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(CONFCRAWL_HOME=str(options.home or folder), CONFCRAWL_ALLOW_NETWORKS="127.0.0.0/8")
        os.environ.update(NO_REAL_HOSTS)
        play(options.corpus.resolve(), Path(folder))


if __name__ == "__main__":
    main()
