"""JSON Lines, or a JSON array: an object for each edition, such as `export` writes."""

import json
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from confcrawl.errors import InputError
from confcrawl.formats.tables.columns import find_columns, tidy
from confcrawl.formats.tables.rows import Cells, add_rows
from confcrawl.model.listing import Remark, Source
from confcrawl.model.schedule import DEADLINES, MAIN_TRACK

_MOST_BROKEN = 1000  # each error costs the decoder a pass over the whole text

_columns_of = lru_cache(maxsize=256)(find_columns)


def read_records(text: str, name: str, source: Source) -> None:
    records = []
    for line, record in _objects(text, source):
        if isinstance(record, dict):
            records.append((line, _cells_by_round(record)))
        else:
            source.refused.append(Remark(line, "it is not a JSON object"))
    add_rows(records, name, source)


def _objects(text: str, source: Source) -> Iterator[tuple[int, Any]]:
    """Yield each object with its line. After a broken one, resume at the next `{` with the same indent."""
    decoder = json.JSONDecoder(parse_int=str, parse_float=str)
    at = counted = len(text) - len(text.lstrip().removeprefix("["))
    line = 1 + text.count("\n", 0, at)
    while at < len(text):
        if text[at] in ",] \t\n":
            at += 1
            continue
        line, counted = line + text.count("\n", counted, at), at
        try:
            record, at = decoder.raw_decode(text, at)
            yield line, record
        except (ValueError, RecursionError) as error:
            problem = getattr(error, "msg", "nested too deep")
            source.refused.append(Remark(line, f"it is not valid JSON: {problem}"))
            if len(source.refused) > _MOST_BROKEN:
                first = source.refused[0]
                raise InputError(
                    f"{source.shown_as}:{first.line}: {first.message}. "
                    f"With over {_MOST_BROKEN} such faults, none of the file is imported."
                ) from None
            indent = text[text.rfind("\n", 0, at) + 1 : at].replace("[", "")
            at = found if (found := text.find(f"\n{indent}{{", at)) >= 0 else len(text)


def _cells(record: dict[str, Any]) -> dict[str, str]:
    values = list(record.values())
    return {column: _text(values[index]) for column, index in _columns_of(tuple(record)).items()}


def _text(value: Any) -> str:
    if value is True:
        return "true"
    if isinstance(value, dict):  # ranks
        return ",".join(_text(f"{key}-{grade}") for key, grade in value.items() if isinstance(grade, str))
    if isinstance(value, list):
        return ",".join(tidy(item) for item in value if isinstance(item, str))
    return tidy(value.encode(errors="replace").decode()) if isinstance(value, str) else ""


def _cells_by_round(record: dict[str, Any]) -> list[Cells]:
    cells = _cells(record)
    timing = {key: cells[key] for key in ("timezone", "paper_time") if key in cells}
    rounds = [timing | _cells(each) for each in _dicts(record.get("rounds"))]
    by_number = {str(number): each for number, each in enumerate(rounds, 1)}
    for deadline in _dicts(record.get("deadlines")):  # these carry each deadline's own time and zone
        number, step = _text(deadline.get("round")), _text(deadline.get("step"))
        if deadline.get("track") == MAIN_TRACK and number in by_number:
            by_number[number] |= {
                f"{step}_time": _text(deadline.get("time")),
                f"{step}_zone": _text(deadline.get("timezone")),
            }
    return (
        [{key: text for key, text in cells.items() if key not in DEADLINES}, *rounds] if rounds else [cells]
    )


def _dicts(value: Any) -> list[dict[str, Any]]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []
