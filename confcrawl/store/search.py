"""Finding editions by acronym, name, place, tag, topic, or the words of their calls. See docs/search.md."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any

import msgspec

from confcrawl.description import PageText
from confcrawl.errors import InputError
from confcrawl.names import full_year
from confcrawl.search_words import Snippet, search_words, snippet
from confcrawl.store.queries import Connection, load_queries
from confcrawl.text import compact

LONGEST_QUERY = 200

_SQL = load_queries("search")
_MOST_WORDS = 20
# As in "ABC 2027", "abc2027", "ABC'27" and "abc27".
_YEAR = re.compile(r"(?<!\d)((?:19|20)\d\d|(?<=['’])\d\d|(?<=[^\W\d_]{3})[23]\d)\b")
_MISTYPED_LENGTHS = range(4, 21)  # of three letters, one wrong would fit dozens of acronyms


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
        return cls(
            words, [full_year(digits) for digits in _YEAR.findall(text)], compact(rest), rest.strip().lower()
        )


def ranked(
    connection: Connection,
    query: Query,
    today: date,
    ids: list[str] | None = None,
    tags: list[str] | None = None,
) -> list[str]:
    """The ids of all that match, the best first; of those with these ids and any of these tags."""
    names = sorted({query.name, *query.words} - {""})
    wanted: dict[str, Any] = vars(query) | {"this_year": today.year, "ids": ids, "tags": tags}
    wanted |= {"names": names, "patterns": [], "typos": []}
    found = connection.execute(_SQL["ranked"], wanted, prepare=False).fetchall()[0]
    # A word that is spelt right somewhere that matters is no typo.
    if not found["is_named"] and (typos := [*dict.fromkeys(_typos(query))]):
        wanted["typos"], wanted["patterns"] = map(list, zip(*typos, strict=True))
        found = connection.execute(_SQL["ranked"], wanted, prepare=False).fetchall()[0]
    return list(found["ids"] or ())


def _typos(query: Query) -> Iterator[tuple[str, str]]:
    """The first word, and all together, with a regular expression for what is one slip away from each."""
    for word in (query.name, *query.words[:1]):
        if len(word) in _MISTYPED_LENGTHS:
            cuts = [(word[:n], word[n:]) for n in range(len(word) + 1)]
            slips = [f"{head}.?{tail[1:]}|{head}.{tail}|{head}{tail[1::-1]}{tail[2:]}" for head, tail in cuts]
            yield word, f"^({'|'.join(slips)})$"


def snippets(connection: Connection, query: Query, ids: Sequence[str]) -> dict[str, Snippet]:
    """For those whose calls have any of the words."""
    (row,) = connection.execute(_SQL["stems"], {"words": " ".join(query.words)}).fetchall()
    found = {}
    for call in connection.execute(_SQL["texts"], {"ids": list(ids)}) if row["stems"] else ():
        if passage := snippet(msgspec.json.decode(call["texts"], type=list[PageText]), row["stems"]):
            found[call["edition_id"]] = passage
    return found
