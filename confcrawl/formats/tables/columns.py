"""Finding a table's header, and what its columns are."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from itertools import chain, islice
from typing import TypeAlias

from confcrawl.errors import InputError
from confcrawl.formats.records.exporters import FORMULA_STARTS
from confcrawl.formats.tables.rows import add_rows
from confcrawl.model.listing import Remark, Source
from confcrawl.model.ranks import RANKINGS
from confcrawl.model.schedule import FURTHER_STEPS, Field
from confcrawl.text import compact

Row: TypeAlias = tuple[int, list[str] | None]  # its line, and its cells unless it is malformed

HEADER_WITHIN_ROWS = 20

_LONGEST_CELL = 5000  # more than any column may hold; normalising takes quadratic time
_SPELLINGS = {  # best first; a step's name may also end in "date", "deadline" or "due"
    "acronym": "acronym abbreviation abbrev abbr shortname short conferenceacronym "
    "conference conf title name conferencename event series venue",
    "year": "year edition conferenceyear",
    "url": "url link website homepage web site webpage conferenceurl conferencewebsite address",
    "id": "id",
    "tags": "tags tag topics topic categories category sub area",
    "name": "fullname longname name description title conferencename",
    "place": "place location venue where city",
    "country": "country",
    "timezone": "timezone tz zone",
    "paper_time": "papertime time",
    "cfp_link": "cfplink cfpurl callforpapers",
    "abstract": "abstract abstracts abstractsubmission abstractregistration",
    "paper": "paper papers papersubmission fullpaper fullpapers submission submissions cfp cfpend "
    "deadline due",
    "notification": "notification notifications authornotification acceptance decision notify",
    "camera_ready": "cameraready camera finalversion finalpaper final",
    "rebuttal_start": "rebuttalstart rebuttalstarts rebuttalbegins authorresponsestart",
    "rebuttal": "rebuttal rebuttals rebuttalend rebuttalends rebuttalperiod authorresponse",
    "artifact": "artifact artifacts artefact artefacts artifactsubmission artifactevaluation",
    "supplementary": "supplementary supplement supplementarymaterial",
    "commitment": "commitment",
    "early_registration": "earlyregistration earlybird earlybirdregistration",
    "online": "online",
    "ranks": "rank ranks ranking rankings tier",
    **{ranking: ranking.lower() for ranking in RANKINGS},
    "start": "start begin begins starts from conferencestart eventstart firstday",
    "end": "end ends to until conferenceend eventend lastday",
    "dates": "dates date when conferencedates conferencedate eventdates eventdate",
}
_RANKING = "|".join(RANKINGS).lower()
_STEPS = (*Field, *FURTHER_STEPS)
_NEEDED = ("acronym", "year", "url")


def tidy(cell: str) -> str:
    text = " ".join(re.sub("[\u200b-\u200f\ufeff]", "", cell).split())
    text = unicodedata.normalize("NFC", text[:_LONGEST_CELL])
    # Our own CSV export puts an apostrophe before what looks like a formula.
    return text[1:] if text.startswith("'") and text[1:].startswith(FORMULA_STARTS) else text


def _column_name(cell: str) -> str:
    """Drop a remark in brackets, unless it names a ranking, and the year of a ranking such as "CORE 2023"."""
    if ranking := re.fullmatch(rf"(?:rank\w*)?i?({_RANKING})(?:rank\w*?)?(?:20\d\d)?", compact(cell)):
        return ranking[1]
    return compact(re.sub(r"\(.*\)", "", cell))


def find_columns(header: Sequence[str]) -> dict[str, int]:
    names = [_column_name(cell[:100]) for cell in header]
    columns: dict[str, int] = {}
    for column, spellings in _SPELLINGS.items():
        endings = ("", "deadline", "date", "due", "duedate") if column in _STEPS else ("",)
        wanted = (spelling + ending for spelling in spellings.split() for ending in endings)
        found = (names.index(each) for each in wanted if each in names)
        if (index := next((index for index in found if index not in columns.values()), None)) is not None:
            columns[column] = index
    return columns


def header_score(cells: Sequence[str]) -> int:
    return len(find_columns(cells[:200]).keys() & _NEEDED)


def read_grid(rows: Iterable[Row], name: str, source: Source) -> None:
    """A title may precede the header. `name` is what the evidence calls the table."""
    tidied = ((line, cells and [tidy(cell) for cell in cells]) for line, cells in rows)
    top = list(islice(tidied, HEADER_WITHIN_ROWS))
    if not (candidates := [(line, cells) for line, cells in top if cells and any(cells)]):
        raise InputError(
            f"{source.shown_as} is empty. It needs the header acronym,year,url and a row for each edition."
        )
    header_line, header = max(candidates, key=lambda candidate: header_score(candidate[1]))
    columns, where = find_columns(header), f"{source.shown_as}:{header_line}"
    for column, index in columns.items():
        if [compact(cell) for cell in header].count(compact(header[index])) > 1:
            raise InputError(f"{where}: two columns are called {column}. Rename or remove one.")
    source.ignored_columns = [cell for n, cell in enumerate(header) if cell and n not in columns.values()]
    records = []
    for line, cells in (row for row in chain(top, tidied) if row[0] > header_line):
        if cells is None:
            source.refused.append(Remark(line, "a quotation mark is not closed, or text follows it"))
        elif any(cells[len(header) :]):
            problem = (
                f"it has {len(cells)} cells, and the header {len(header)}; "
                "quote a cell with a separator in it"
            )
            source.refused.append(Remark(line, problem))
        elif any(cells) and cells != header and not _is_comment(cells):
            given = {column: cells[n] if n < len(cells) else "" for column, n in columns.items()}
            records.append((line, [given | _zone_in_header(header, columns, given)]))
    add_rows(records, name, source)
    missing = [column for column in _NEEDED if column not in columns]
    if missing and not (source.listings or source.nameless or source.named):
        raise InputError(
            f"{where}: the header lacks {', '.join(missing)}; it reads {', '.join(header)[:100]!r}. "
            "A table needs the columns acronym, year and url. "
            "For series that are already imported, acronym is enough."
        )


def _zone_in_header(header: Sequence[str], columns: dict[str, int], given: dict[str, str]) -> dict[str, str]:
    """As in "Deadline (AoE)"."""
    match = "paper" in columns and re.search(r"\((AoE|UTC[^()]*)\)", header[columns["paper"]], re.IGNORECASE)
    return {"timezone": match[1]} if match and not given.get("timezone") else {}


def _is_comment(cells: list[str]) -> bool:
    return cells[0].startswith("#") and not any("://" in cell for cell in cells[1:])
