"""Fuzzes the date grammar and the importers. It needs `pip install atheris`.

    python -m benchmarks.fuzz dates|tables|workbooks|directories FOLDER -max_total_time=180

A fault is any exception but InputError, or an input that takes seconds. The smallest input for each fault
is kept in FOLDER. Further options are libFuzzer's. CONFCRAWL_DATABASE_URL must name an empty database,
since libFuzzer exits in a way that would leave a private one running. Each import is rolled back.
"""

import io
import os
import random
import re
import sys
import time
import traceback
import zipfile
import zlib
from datetime import UTC, date, datetime
from functools import cache
from pathlib import Path

import atheris
import openpyxl

with atheris.instrument_imports(include=["confcrawl"]):
    from confcrawl.errors import InputError
    from confcrawl.extract.dates.clock_time import read_time
    from confcrawl.extract.dates.reader import read_dates
    from confcrawl.extract.lines.clusters import cluster_of_text
    from confcrawl.extract.typed_value import typed_deadline
    from confcrawl.formats.directories.files import read_file
    from confcrawl.formats.records.exporters import write_records
    from confcrawl.formats.tables import read_tables
    from confcrawl.lexicon import vocabulary
    from confcrawl.model.listing import Source
    from confcrawl.model.zones import instant
    from confcrawl.reports import streams
    from confcrawl.store.db.database import Database
    from confcrawl.store.reading.filters import Filters
    from confcrawl.store.sources.imports import import_sources
    from tests.support.directories import SAMPLES

NOW = datetime(2026, 11, 1, tzinfo=UTC)
SLOW_SECONDS = 2
STORED_ONE_IN = 8  # the store is far slower than the readers
LANGUAGES = [(), ("de", "fr"), ("es", "it", "pt"), ("ru",), ("ja", "ko", "zh")]
DATES = [
    "Wednesday, June 23 - Saturday, June 26, 2027",
    "2026-12-04T23:59:59-12:00",
    "4th of Dec. '26, 11:59 p.m. (UTC+5:30) or 29 Feb",
    "23.-26.06.2027 um 17.30 Uhr MESZ",
    "du 1er au 3 août 2027 à 23h59, del 30 de diciembre al 2 de enero",
    "令和9年6月23日(水)〜26日 午後5時30分 JST",
    "2027년 6월 23일 오후 5시, 二〇二七年六月二十三日",
    "с 23 по 26 июня 2027 г., 12:00 midnight AoE, 6/23 - 6/26, 23.VI.2027",
]
TABLES = [
    "acronym,year,url,id,tags,abstract,Deadline (AoE),time,timezone,start,end,place\n"
    'ABC,2027,https://abc.test/,a,"AI, DB",27/11/2026,2026-12-04 23:59,12:00,UTC+2,46561,26 June 2027,Oslo\n'
    "XYZ,2028,xyz.test/2028,,,TBD,4 Dec 2027,,Europe/Berlin,,,\n",
    "Title\nconference;link;when;cfp link\nABC '27;https://abc.test/;June 23-26, 2027;https://abc.test/c\n",
    '{"acronym": "ABC", "year": 2027, "url": "https://abc.test/", "tags": ["AI"], "name": "A", "rounds": '
    '[{"paper": "2026-12-04"}, {"paper": "2027-01-04", "notification": "2027-02-01"}], "deadlines": '
    '[{"track": "main", "round": 1, "step": "paper", "time": "23:59", "timezone": "AoE"}]}\n',
    "# a list\nhttps://abc2027.example.org/\n- <example.org/xyz/2027>\nhttps://[::1]:80/a%20b # c\n",
]
ODD = (
    *("0", "00", "13", "29", "31", "60", "99", "0000", "0001", "1990", "2100", "9999", "1e999", "9" * 5000),
    *("²", "①", "٣", "３", "İ", "ſ", "ß", "½", "\u0301", "\u2028", "\x85", "\ufeff", "\uffff", "😀", "%00"),
    *(r"\u0000", r"\ud800", r'"\0"', r"\U00110000", "_x0000_", "&a ", "*a", "<<: ", "[]", "{}", "|"),
)


def dates(data: bytes) -> list[Source]:
    text = data.decode(errors="ignore")
    words = vocabulary.load(*LANGUAGES[zlib.crc32(data) % len(LANGUAGES)])
    if cluster := cluster_of_text(text):
        read_dates(cluster, words, 2027 if len(data) % 2 else None)
    instant(date(2027, 6, 23), *read_time(text, words))
    instant(*typed_deadline(text))
    return []


def tables(data: bytes) -> list[Source]:
    (path := folder / "table").write_bytes(data)
    return read_tables(path)


def workbooks(data: bytes) -> list[Source]:
    """The data is the name of one part, and its new text: a mutated archive would only fail its checksum."""
    name, _, text = data.partition(b"\n")
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for part, usual in workbook_parts().items():
            archive.writestr(part, text if part.encode() == name else usual)
    return tables(packed.getvalue())


def directories(data: bytes) -> list[Source]:
    return [read_file(Path("data.yml"), data).source]


@cache
def workbook_parts() -> dict[str, bytes]:
    book = openpyxl.Workbook()
    book.active.append(["acronym", "year", "url", "paper", "time", "place"])
    book.active.append(["ABC", 2027, '=HYPERLINK("https://abc.test/")', date(2026, 12, 4), "12:00", "Oslo"])
    book.active.append(["XYZ", 2027.0, "link", NOW.replace(tzinfo=None), NOW.time(), True])
    book.active["C3"].hyperlink = "https://xyz.test/"
    book.active.merge_cells("A5:B6")
    book.save(packed := io.BytesIO())
    with zipfile.ZipFile(packed) as archive:
        return {name: archive.read(name) for name in archive.namelist() if "theme" not in name}


def store(sources: list[Source]) -> None:
    with database.transaction() as connection, connection.transaction(force_rollback=True):
        for _ in range(2):  # the second finds what the first has stored
            import_sources(connection, sources, NOW)
        write_records(streams.calendar_records(connection, Filters(), NOW), "ics", io.BytesIO())


def run(data: bytes) -> None:
    began, fault = time.process_time(), ""
    try:
        sources = target(data)
        if any(source.listings for source in sources) and zlib.crc32(data) % STORED_ONE_IN == 0:
            store(sources)
    except InputError:
        pass
    except Exception as error:
        place = [frame for frame in traceback.extract_tb(error.__traceback__) if "confcrawl" in frame[0]][-1]
        fault = f"{type(error).__name__}-{Path(place.filename).stem}-{place.lineno}"
    if fault := fault or "slow" * (time.process_time() - began > SLOW_SECONDS):
        kept = folder / f"fault-{fault}"
        if not kept.exists() or len(data) < kept.stat().st_size:
            kept.write_bytes(data)


def mutate(data: bytes, longest: int, seed: int) -> bytes:
    """Mostly by whole words, since few changes of a byte leave something that gets far."""
    chance = random.Random(seed)
    if chance.random() < 0.3 or not (words := split(data)):
        return atheris.Mutate(data, longest)
    for _ in range(chance.randint(1, 3)):
        start, donor = chance.randrange(len(words) + 1), split(chance.choice(seeds))
        run_of = donor[(at := chance.randrange(len(donor))) : at + chance.choice((1, 1, 2, 5, 20))]
        new = chance.choice(([], [chance.choice(ODD)], [chance.choice(ODD)], run_of, run_of))
        words[start : start + chance.choice((0, 1, 1, 3))] = new * (500 if chance.random() < 0.01 else 1)
    return "".join(words).encode()[:longest]


def split(data: bytes) -> list[str]:
    return re.findall(r"(?s)\d+|[a-zA-Z_]+|.", data.decode(errors="ignore"))


if __name__ == "__main__":
    target, texts = {
        "dates": (dates, DATES),
        "tables": (tables, TABLES),
        "workbooks": (workbooks, [f"{n}\n{t.decode()}" for n, t in workbook_parts().items() if "xl/" in n]),
        "directories": (directories, SAMPLES.values()),
    }[sys.argv[1]]
    folder, seeds = Path(sys.argv[2]).resolve(), [text.encode() for text in texts]
    (corpus := folder / "corpus").mkdir(parents=True, exist_ok=True)
    for number, each in enumerate(seeds):
        (corpus / f"seed-{number}").write_bytes(each)
    database = Database(os.environ["CONFCRAWL_DATABASE_URL"], folder)
    limits = ["-max_len=20000", "-timeout=30", "-rss_limit_mb=2000", f"-artifact_prefix={folder}/fault-"]
    atheris.Setup([sys.argv[0], str(corpus), *limits, *sys.argv[3:]], run, custom_mutator=mutate)
    atheris.Fuzz()
