"""The labels file that `evaluate` and `train` read. See docs/reference/training.md."""

import json
from datetime import date
from pathlib import Path
from typing import Any

from confcrawl.errors import InputError
from confcrawl.formats.text_file import read_text
from confcrawl.learning.truth import Truth
from confcrawl.model.schedule import DEADLINES, Field
from confcrawl.text import compact

_TEXT_KEYS = ("timezone", "paper_time", "place")


def read_labels(path: Path) -> list[Truth]:
    """Read the labels. Any bad line fails the whole file, since skipping it would distort the scores."""
    truths, faults = [], []
    lines: dict[object, int] = {}
    for number, line in enumerate(read_text(path, "JSON Lines").split("\n"), 1):
        try:
            if line.strip():
                truths.append(truth := _truth(json.loads(line)))
                first = lines.setdefault(truth.id or (compact(truth.acronym), truth.year), number)
                if first != number:
                    raise ValueError(f"this edition is already labelled on line {first}")
        except json.JSONDecodeError as error:
            faults.append(
                f"{path}:{number}: not a JSON object on one line ({error.msg}, column {error.colno})"
            )
        except (ValueError, RecursionError) as error:
            faults.append(f"{path}:{number}: {error}")
    if faults:
        raise InputError("\n".join([*faults[:10], *[f"and {len(faults) - 10} more"] * (len(faults) > 10)]))
    if not truths:
        raise InputError(f"{path} is empty. `confcrawl export --format jsonl` writes a file to start from.")
    return truths


def _truth(entry: object) -> Truth:
    if not isinstance(entry, dict):
        raise ValueError("each line must be one JSON object")
    entry = {key.strip().lower(): value for key, value in entry.items()}
    if "time" in entry:
        entry.setdefault("paper_time", entry["time"])
    acronym, year = _text(entry, "acronym"), _text(entry, "year").removesuffix(".0")
    if not acronym or not (year.isdecimal() and len(year) == 4):
        raise ValueError('it needs "acronym" and a four-digit "year"')
    if not entry.keys() & {"rounds", *Field, *_TEXT_KEYS}:
        raise ValueError('it labels nothing: give "rounds", "paper", "start" or another key of the record')
    stated: dict[str, list[str]] = {}
    rounds = [_round(round_) for round_ in _list(entry, "rounds")]
    for name in Field:
        own = [day] if (day := _day(entry.get(name), name)) else []
        if name in DEADLINES and "rounds" in entry:
            stated[name] = [round_[name] for round_ in rounds if name in round_]
            if own and own[0] not in stated[name]:
                raise ValueError(
                    f'"{name}" is {own[0]}, which no entry of "rounds" has; correct both, or drop one'
                )
        elif name in entry:
            stated[name] = own
    stated |= {key: [text] if (text := _text(entry, key)) else [] for key in _TEXT_KEYS if key in entry}
    also_ok = entry.get("also_ok") or {}
    if not isinstance(also_ok, dict):
        raise ValueError('"also_ok" must be an object of lists, such as {"paper": ["2026-12-04"]}')
    return Truth(
        acronym,
        int(year),
        id=_text(entry, "id"),
        series=_text(entry, "series"),
        split=_text(entry, "split"),
        language=_text(entry, "lang"),
        rounds=rounds or list(filter(None, [_round(entry)])),
        stated=stated,
        also_ok={
            key: [str(value) if key in _TEXT_KEYS else _day(value, key) for value in _list(also_ok, key)]
            for key in also_ok
        },
        superseded=[_day(value, "superseded") for value in _list(entry, "superseded")],
    )


def _round(entry: object) -> dict[str, str]:
    if not isinstance(entry, dict):
        raise ValueError('each entry of "rounds" must be an object')
    return {name.value: day for name in DEADLINES if (day := _day(entry.get(name), name))}


def _text(entry: dict[str, Any], key: str) -> str:
    value = entry.get(key)
    text = "" if value is None else " ".join(str(value).split())
    if isinstance(value, list | dict) or not text.isprintable():
        raise ValueError(f'"{key}" must be plain text')
    return text


def _list(entry: dict[str, Any], key: str) -> list[Any]:
    if not isinstance(value := entry.get(key) or [], list):
        raise ValueError(f'"{key}" must be a list')
    return value


def _day(value: object, key: str) -> str:
    try:
        return date.fromisoformat(str(value).strip()).isoformat() if value else ""
    except ValueError:
        raise ValueError(f'"{key}" is {str(value)[:40]!r}; write a day as 2026-12-04, or null') from None
