"""The data files of keywords/, and the user's own beside them: found, read and checked."""

import difflib
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any, NoReturn, TypeAlias

from confcrawl.data_files import KEYWORDS, read_toml
from confcrawl.errors import InputError
from confcrawl.files import home

Lists: TypeAlias = dict[str, Any]  # a language file's content

ENGLISH = "en"

_LANGUAGE_CODE = re.compile("[a-z]{2,3}")
_CHOICE = re.compile(r"\(([^()]*\|[^()]*)\)")
_MOST_FORMS = 1000  # of one entry
# Tables whose keys are the user's to choose, with what each key holds. "*" stands for any key.
_OPEN_TABLES: dict[str, Any] = {
    "meanings": [],
    "links": range(-100, 101),
    "dates.months": range(1, 13),
    "dates.weekdays": range(1, 8),
    "dates.numerals": range(101),
    "dates.eras": range(-1000, 2101),
    "labels.*": range(-1000, 1001),
    "labels.*.beside": range(-1000, 1001),
    "rounds.ordinals": range(1, 100),
    "rounds.numerals": range(1, 100),
    "tracks.other": [],
    "times.zones": [],
    "times.short_zones": [],
    "places.countries": [],
}
_ORDERS = ("", "DMY", "MDY", "YMD")


@cache
def language_files() -> dict[str, list[tuple[Path, Lists]]]:
    """Return the files by language, English first, and the user's after the shipped one."""
    english = read_toml(KEYWORDS / f"{ENGLISH}.toml")
    found: dict[str, list[tuple[Path, Lists]]] = {ENGLISH: []}
    for path in (*sorted(KEYWORDS.glob("??.toml")), *_own_files()):
        lists = _checked(read_toml(path), english, path, ())
        found.setdefault(path.stem.lower(), []).append((path, lists))
    return found


def _own_files() -> Iterator[Path]:
    for path in sorted((home() / "keywords").glob("[!.]*.[tT][oO][mM][lL]*")):
        if path.suffix.lower() not in (".toml", ".txt"):
            continue  # an editor's backup
        if not _LANGUAGE_CODE.fullmatch(path.stem.lower()):
            raise InputError(f"{path} must be named for its language, as en.toml and nl.toml are.")
        yield path


def _checked(value: Any, model: Any, path: Path, keys: tuple[str, ...]) -> Any:
    """Validate a value and expand its choices. `model` is what en.toml has in that place."""

    def refuse(problem: str) -> NoReturn:
        raise InputError(f"{path}: {'.'.join(keys)} {problem}")

    if isinstance(model, dict):
        if not isinstance(value, dict):
            refuse("must be a table.")
        return dict(_checked_entries(value, model, path, keys))
    if isinstance(model, list):
        if not (isinstance(value, list) and all(isinstance(word, str) for word in value)):
            refuse('must be a list of words in quotes, such as ["one", "another"].')
        return [form for word in value for form in _forms(word, path)]
    if isinstance(model, range) and not (type(value) is int and value in model):
        refuse(f"must be a whole number from {model[0]} to {model[-1]}.")
    if isinstance(model, str) and value not in _ORDERS:
        refuse('must be "DMY", "MDY" or "YMD".')
    return value


def _checked_entries(
    table: Lists, model: Lists, path: Path, keys: tuple[str, ...]
) -> Iterator[tuple[str, Any]]:
    is_label = keys[:1] == ("labels",) and len(keys) > 1
    holds = _OPEN_TABLES.get(".".join(("labels", "*", *keys[2:]) if is_label else keys))
    for key, value in table.items():
        if (key == "beside" and is_label and len(keys) == 2) or (key == "meanings" and not keys):
            yield key, _checked(value, {}, path, (*keys, key))
        elif holds is not None:
            checked = _checked(value, holds, path, (*keys, key))
            yield from ((form, checked) for form in _forms(key, path))
        elif key in model:
            yield key, _checked(value, model[key], path, (*keys, key))
        else:
            hint = suggestion(key, [*model, *["meanings"] * (not keys)])
            if isinstance(value, list) and not keys:
                hint = " Is the line [meanings] missing above it?"
            raise InputError(f'{path}: no list or section is called "{".".join((*keys, key))}".{hint}')


def suggestion(word: str, known: list[str]) -> str:
    return "".join(f' Did you mean "{close}"?' for close in difflib.get_close_matches(word, known, 1))


def _forms(entry: str, path: Path) -> list[str]:
    """Expand the choices in brackets: frist(en|) gives "fristen" and "frist"."""
    forms = [entry]
    while any(map(_CHOICE.search, forms)):
        forms = list(dict.fromkeys(chosen for form in forms for chosen in _first_choice_made(form)))
        if len(forms) > _MOST_FORMS:
            raise InputError(f'{path}: "{entry[:60]}" has over {_MOST_FORMS} forms.')
    if any("|" in form for form in forms):
        raise InputError(f'{path}: "{entry[:60]}" has a | outside brackets, or a bracket that is not closed.')
    return forms


def _first_choice_made(form: str) -> list[str]:
    match = _CHOICE.search(form)
    return [form[: match.start()] + c + form[match.end() :] for c in match[1].split("|")] if match else [form]
