"""Finding editions by acronym, name, place, tag, topic, or the words of their calls. See docs/search.md."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from string import ascii_lowercase, digits
from typing import Any, NamedTuple

import msgspec

from confcrawl.errors import InputError
from confcrawl.model.description import PageText
from confcrawl.model.names import full_year
from confcrawl.store.db.queries import Connection, load_queries
from confcrawl.store.reading.search_words import Snippet, search_words, snippet
from confcrawl.text import compact

LONGEST_QUERY = 200

_SQL = load_queries(__file__)
_MOST_WORDS = 20
_LEADERS = 40
_ACRONYM, _SWAPPED, _MISTYPED, _TEXT = 100, 6, 5, 1  # what a hit is worth; search.sql has the rest
# As in "ABC 2027", "abc2027", "ABC'27", "abc27" and "ABC 27".
_YEAR = re.compile(r"(?<!\d)((?:19|20)\d\d|(?<=['’])\d\d|(?<=[^\W\d_]{3})[23]\d|(?<=\S )[23]\d$)\b")
_MISTYPED_LENGTHS = range(4, 16)  # of three letters, one wrong would fit dozens of acronyms


class _Name(NamedTuple):
    """What may be an acronym, or a tag."""

    text: str
    bits: int  # of the words that it stands for
    worth: int


@dataclass(frozen=True)
class Query:
    words: list[str]
    years: list[int]
    name: str  # all its words together, taken for an acronym
    whole: str  # as it was typed, taken for a tag

    @classmethod
    def parse(cls, text: str) -> "Query":
        if len(text) > LONGEST_QUERY:
            raise InputError(f"A search may have at most {LONGEST_QUERY} characters.")
        rest = _YEAR.sub(" ", text)
        words = list(dict.fromkeys(search_words(rest)))[:_MOST_WORDS]
        return cls(words, list(map(full_year, _YEAR.findall(text))), compact(rest), rest.strip().lower())


class Ranking(NamedTuple):
    ids: list[str]  # the best first
    total: int


def ranked(
    connection: Connection,
    query: Query,
    today: date,
    ids: list[str] | None = None,
    tags: list[str] | None = None,
    most: int | None = None,
) -> Ranking:
    """Of those with these ids and any of these tags."""
    if not (query.words or query.years):
        return Ranking([], 0)
    # Words such as "the" need not be found. If there are no others, they can still be an acronym or a tag.
    needed = {word: 1 << n for n, word in enumerate(_stems(connection, query))}
    all_bits = sum(needed.values()) or int(bool(query.words))
    bits = needed | dict.fromkeys(filter(None, (query.name, query.whole)), all_bits)
    wanted: dict[str, Any] = {"ids": ids, "tags": tags, "years": query.years, "this_year": today.year}
    wanted |= {"words": list(needed), "bits_of_words": list(needed.values()), "all_bits": all_bits}
    wanted |= {"together": " ".join(needed), "count": len(needed), "leaders": _LEADERS}
    wanted["most"] = most and min(max(most, _LEADERS), 2**62)

    def matches(names: list[_Name]) -> dict[str, Any]:
        columns = {
            key: [name[n] for name in names] for n, key in enumerate(("names", "bits_of_names", "worths"))
        }
        return connection.execute(_SQL["matches"], wanted | columns, prepare=False).fetchall()[0]

    found = matches(as_typed := [_Name(name, own, _ACRONYM) for name, own in bits.items()])
    if (found["best"] or 0) <= _TEXT and (meant := _meant(connection, query, bits)):
        found = matches(as_typed + meant)
    return Ranking(
        _by_emphasis(connection, query, found["ids"], found["halves"] or [])[:most], found["total"]
    )


def _by_emphasis(connection: Connection, query: Query, ids: list[str], halves: list[int]) -> list[str]:
    """How much a call says of the words. That takes unpacking it, so only the leaders are asked."""
    scores = {key: half_points / 2 for key, half_points in zip(ids, halves, strict=False)}
    asked = [key for key, score in scores.items() if score < _ACRONYM / 2]
    for row in connection.execute(_SQL["emphasis"], {"ids": asked, "words": " ".join(query.words)}):
        scores[row["edition_id"]] += 2 * row["rank"]
    return sorted(scores, key=lambda key: -scores[key]) + ids[len(scores) :]


def _stems(connection: Connection, query: Query) -> dict[str, str]:
    """By word, for those that are not too common to be indexed."""
    rows = connection.execute(_SQL["lexemes"], {"words": query.words})
    return {row["word"]: row["stems"][0] for row in rows if row["stems"]}


def _meant(connection: Connection, query: Query, bits: Mapping[str, int]) -> list[_Name]:
    """The acronyms that are one slip away from the first word, or from all the words together."""
    typed = {
        guess: word
        for word in (*query.words[:1], query.name)
        if word in bits and len(word) in _MISTYPED_LENGTHS
        for guess in _slips(word)
    }
    known = (row["name"] for row in connection.execute(_SQL["aliases"], {"names": list(typed)}))
    return [
        _Name(name, bits[typed[name]], _SWAPPED if sorted(name) == sorted(typed[name]) else _MISTYPED)
        for name in known
    ]


def _slips(word: str) -> Iterator[str]:
    letters = {*ascii_lowercase, *digits, *word}
    for head, tail in ((word[:n], word[n:]) for n in range(len(word) + 1)):
        yield from (head + tail[1:], head + tail[1::-1] + tail[2:])
        yield from (head + letter + rest for letter in letters for rest in (tail, tail[1:]))


def snippets(connection: Connection, query: Query, ids: Sequence[str]) -> dict[str, Snippet]:
    """For those whose calls have any of the words."""
    stems, found = sorted({*_stems(connection, query).values()}), {}
    for call in connection.execute(_SQL["texts"], {"ids": list(ids)}) if stems else ():
        if passage := snippet(msgspec.json.decode(call["texts"], type=list[PageText]), stems):
            found[call["edition_id"]] = passage
    return found
