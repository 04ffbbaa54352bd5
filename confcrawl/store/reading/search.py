"""Finding editions by acronym, name, place, tag, topic or text. See docs/reference/search.md."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from string import ascii_lowercase, digits
from typing import Any, NamedTuple

import msgspec

from confcrawl.errors import InputError
from confcrawl.lexicon.regions import regions_in
from confcrawl.model.description import PageText
from confcrawl.model.names import full_year
from confcrawl.store.db.queries import Connection, load_queries
from confcrawl.store.reading import places
from confcrawl.store.reading.search_words import Snippet, search_words, snippet
from confcrawl.text import compact

LONGEST_QUERY = 200

_SQL = load_queries(__file__)
_MOST_WORDS = 20
_LEADERS = 40
_ACRONYM, _SWAPPED, _MISTYPED, _TEXT = 100, 6, 5, 1  # scores for a hit; search.sql has the rest
# As in "ABC 2027", "abc2027", "ABC'27", "abc27" and "ABC 27".
_YEAR = re.compile(r"(?<!\d)((?:19|20)\d\d|(?<=['’])\d\d|(?<=[^\W\d_]{3})[23]\d|(?<=\S )[23]\d$)\b")
# These are true of every edition, as in "abc deadline".
_FILLER = re.compile(r"(?i)\b(?:calls? for papers|cfps?|deadlines?|conferences?|submissions?|due|dates?)\b")
_SHORTEST_BEGINNING = 4  # letters, for "crypto" to find "cryptography"
_MISTYPED_LENGTHS = range(4, 16)  # with three letters, one typo would match dozens of acronyms


class _Name(NamedTuple):
    """A part of the query that may be an acronym or a tag."""

    text: str
    bits: int  # a bit mask of the query words that it covers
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
        years, whole = list(map(full_year, _YEAR.findall(text))), rest.strip().lower()
        if compact(telling := _FILLER.sub(" ", rest)):
            rest = telling
        words = list(dict.fromkeys(search_words(rest)))[:_MOST_WORDS]
        return cls(words, years, compact(rest), whole)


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
    """Rank the matches among the editions with these ids and any of these tags."""
    if not (query.words or query.years):
        return Ranking([], 0)
    # Stop words such as "the" are optional. A query of only stop words can still be an acronym or a tag.
    needed = {word: 1 << n for n, word in enumerate(_stems(connection, query))}
    all_bits = sum(needed.values()) or int(bool(query.words))
    bits = needed | dict.fromkeys(filter(None, (query.name, query.whole)), all_bits)
    wanted: dict[str, Any] = {"ids": ids, "tags": tags, "years": query.years, "this_year": today.year}
    wanted |= {"words": list(needed), "bits_of_words": list(needed.values()), "all_bits": all_bits}
    wanted |= {"together": " ".join(needed), "count": len(needed), "leaders": _LEADERS}
    beginnings = {word: bit for word, bit in needed.items() if len(word) >= _SHORTEST_BEGINNING}
    wanted |= {"beginnings": list(beginnings), "bits_of_beginnings": list(beginnings.values())}
    wanted |= _in_regions(connection, query, needed)
    wanted["most"] = most and min(max(most, _LEADERS), 2**62)

    def matches(names: list[_Name]) -> dict[str, Any]:
        columns = {
            key: [name[n] for name in names] for n, key in enumerate(("names", "bits_of_names", "worths"))
        }
        return connection.execute(_SQL["matches"], wanted | columns, prepare=False).fetchall()[0]

    found = matches(as_typed := [_Name(name, own, _ACRONYM) for name, own in bits.items()])
    if (found["best"] or 0) <= _TEXT and (meant := _near_acronyms(connection, query, bits)):
        found = matches(as_typed + meant)
    best_first = _by_emphasis(connection, query, found["ids"], found["halves"] or [])
    return Ranking(best_first[:most], found["total"])


def _in_regions(connection: Connection, query: Query, bits: Mapping[str, int]) -> dict[str, list[Any]]:
    """Find the places in each country or continent that the query names, however they spell it."""
    found = [
        (place, covered)
        for start, end, region in regions_in(query.words)
        if (covered := sum(bits.get(word, 0) for word in query.words[start:end]))
        for place in places.places_in(connection, [region])
    ]
    return {"places": [place for place, _ in found], "bits_of_places": [covered for _, covered in found]}


def _by_emphasis(connection: Connection, query: Query, ids: list[str], halves: list[int]) -> list[str]:
    """Rerank the top results by how often their calls use the words, which is too slow to do for all."""
    scores = {key: half_points / 2 for key, half_points in zip(ids, halves, strict=False)}
    asked = [key for key, score in scores.items() if score < _ACRONYM / 2]
    for row in connection.execute(_SQL["emphasis"], {"ids": asked, "words": " ".join(query.words)}):
        scores[row["edition_id"]] += 2 * row["rank"]
    return sorted(scores, key=lambda key: -scores[key]) + ids[len(scores) :]


def _stems(connection: Connection, query: Query) -> dict[str, str]:
    """Map each query word to its stem, leaving out stop words."""
    rows = connection.execute(_SQL["lexemes"], {"words": query.words})
    return {row["word"]: row["stems"][0] for row in rows if row["stems"]}


def _near_acronyms(connection: Connection, query: Query, bits: Mapping[str, int]) -> list[_Name]:
    """Find the acronyms that are one typo away from the first word, or from all the words joined."""
    typed = {
        guess: word
        for word in (*query.words[:1], query.name)
        if word in bits and len(word) in _MISTYPED_LENGTHS
        for guess in _typos(word)
    }
    known = (row["name"] for row in connection.execute(_SQL["aliases"], {"names": list(typed)}))
    return [
        _Name(name, bits[typed[name]], _SWAPPED if sorted(name) == sorted(typed[name]) else _MISTYPED)
        for name in known
    ]


def _typos(word: str) -> Iterator[str]:
    letters = {*ascii_lowercase, *digits, *word}
    for head, tail in ((word[:n], word[n:]) for n in range(len(word) + 1)):
        yield from (head + tail[1:], head + tail[1::-1] + tail[2:])
        yield from (head + letter + rest for letter in letters for rest in (tail, tail[1:]))


def snippets(connection: Connection, query: Query, ids: Sequence[str]) -> dict[str, Snippet]:
    """Return a snippet for each of these editions whose call has any of the query's words."""
    stems, found = sorted({*_stems(connection, query).values()}), {}
    for call in connection.execute(_SQL["texts"], {"ids": list(ids)}) if stems else ():
        if passage := snippet(msgspec.json.decode(call["texts"], type=list[PageText]), stems):
            found[call["edition_id"]] = passage
    return found
