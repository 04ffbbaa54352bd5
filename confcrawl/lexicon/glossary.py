"""A keyword file's [meanings]: translations that are added to every list that has the English word."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import filterfalse
from pathlib import Path
from typing import Any

from confcrawl.errors import InputError
from confcrawl.lexicon.keyword_files import ENGLISH, Lists, language_files, suggestion
from confcrawl.model.zones import is_zone
from confcrawl.text import terms

_Place = tuple[str, ...]  # the path to a list in the file, such as ("words", "due")

# These are about how an English word is spelt, and not about what it means.
_UNTRANSLATED = {("dates", "also_words"), ("dates", "ordinal_endings"), ("words", "not_names")}
_FILLER = ("words", "filler")


@cache
def lists_of(language: str) -> list[Lists]:
    """Each file's own lists come after those made from its meanings, and so overrule them."""
    files = language_files()[language]
    for path, lists in files:
        for zone in filterfalse(is_zone, lists.get("times", {}).get("zones", {})):
            raise InputError(
                f'{path}: times.zones has "{zone}", which is no zone such as CET, UTC+1 or Europe/Rome.'
            )
    return [each for path, lists in files for each in (_translated(lists, path), lists)]


def _translated(lists: Lists, path: Path) -> Lists:
    made: Lists = {}
    for meaning, words in lists.get("meanings", {}).items():
        parts = [part.strip() for part in meaning.split("+")]
        for part in parts:
            if _key(part) not in _english():
                is_compound = all(word in _english() for word in terms(part))
                if is_compound:
                    hint = f' For one word that means all of it, write "{" + ".join(part.split())}".'
                else:
                    hint = suggestion(part, list(_english()))
                raise InputError(f'{path}: meanings has "{part}", which is in no list of en.toml.{hint}')
        for (*sections, name), number in _places_of([_english()[_key(part)] for part in parts]).items():
            table = made
            for section in sections:
                table = table.setdefault(section, {})
            if number is None:
                table.setdefault(name, []).extend(words)
            else:
                table.setdefault(name, {}).update(dict.fromkeys(words, number))
    return made


def _places_of(parts: Sequence[dict[_Place, int | None]]) -> dict[_Place, int | None]:
    """A compound word is in the lists of all its parts. As a label, its weight is the sum of theirs."""
    places = {place: number for part in parts for place, number in part.items()}
    if not all(_FILLER in part for part in parts):
        places.pop(_FILLER, None)
    for place in places:
        if place[0] == "labels":
            sources = (place[:2], (*place[:2], "beside"), ("labels", "any"))
            places[place] = sum(next((part[s] or 0 for s in sources if s in part), 0) for part in parts)
        elif place == ("links",):
            weights = [part.get(place) or 0 for part in parts]
            places[place] = max(0, *weights) + min(0, *weights)
    return places


def _key(phrase: str) -> str:
    return " ".join(terms(phrase))


@cache
def _english() -> dict[str, dict[_Place, int | None]]:
    """For each phrase, the lists that have it, and its number in those that give one."""
    places: dict[str, dict[_Place, int | None]] = defaultdict(dict)
    for phrase, place, number in _entries(language_files()[ENGLISH][0][1], ()):
        if place not in _UNTRANSLATED and place[:2] != ("places", "not_towns"):
            places[_key(phrase)][place] = number
    return dict(places)


def _entries(table: dict[str, Any], place: _Place) -> Iterator[tuple[str, _Place, int | None]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _entries(value, (*place, key))
        elif isinstance(value, list):
            yield from ((phrase, (*place, key), None) for phrase in value)
        elif isinstance(value, int):
            yield key, place, value
