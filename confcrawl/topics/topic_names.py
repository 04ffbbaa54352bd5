"""How far a site bears out a topic's name.

A call on artificial intelligence shares many words with "Artificial Intelligence in Medicine". People see
only the name, so each of its words must be borne out, and above all those that narrow it.
"""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from math import sqrt
from typing import NamedTuple

from confcrawl.topics.catalogue import Catalogue
from confcrawl.topics.tokens import Token, WordKind, runs_of, terms_of, tokens_of
from confcrawl.topics.wordlists import listed, other_names

_FULL_MENTION = 2.0  # the weight of passages at which a word is beyond doubt
_OTHER_NAME = 0.8  # beside the name that people see
_PAIR = 0.5  # beside a single word
_LACKING_A_WORD = 0.5
_BEST_SIDE = 0.6  # its share, beside all the sides together
_WITHOUT_SUBJECT, _WITHOUT_SETTING = 0.1, 0.2


class _Side(NamedTuple):
    """What stands on one side of an "and"."""

    terms: list[str]
    needed: list[str]  # the stems that are not vague


def name_support(name: str, counts: Mapping[str, float], catalogue: Catalogue) -> float:
    """From 0 to 1. `counts` has the weight of the site's passages that use each term."""
    others = (_OTHER_NAME * _support(other, counts, catalogue) for other in other_names(name))
    return max([_support(name, counts, catalogue), *others])


def _support(name: str, counts: Mapping[str, float], catalogue: Catalogue) -> float:
    subject, *settings = _parts_of(name)
    # "Empirical Studies in Software Engineering" is about its setting.
    of_subject = _part_support(subject, counts, catalogue) if any(side.needed for side in subject) else None
    of_setting = min((_part_support(part, counts, catalogue) for part in settings), default=1.0)
    if of_subject is None:
        return of_setting if settings else _WITHOUT_SUBJECT
    return max(of_subject, _WITHOUT_SUBJECT) * max(sqrt(of_setting), _WITHOUT_SETTING)


def _part_support(sides: Sequence[_Side], counts: Mapping[str, float], catalogue: Catalogue) -> float:
    """Its best side counts for most, unless that is a lone word beside a phrase."""
    if not sides:
        return 0
    whole = _coverage([term for side in sides for term in side.terms], counts, catalogue)
    best = max(
        _coverage(side.terms, counts, catalogue) * (1 if counts.keys() >= {*side.needed} else _LACKING_A_WORD)
        for side in [side for side in sides if len(side.terms) > 1] or sides
    )
    return _BEST_SIDE * best + (1 - _BEST_SIDE) * whole


def _coverage(terms: Sequence[str], counts: Mapping[str, float], catalogue: Catalogue) -> float:
    found = whole = 0.0
    for term in terms:
        worth = float(catalogue.rarity[catalogue.numbers[term]]) * (_PAIR if " " in term else 1)
        found += worth * sqrt(min(counts.get(term, 0) / _FULL_MENTION, 1))
        whole += worth
    return found / whole


@lru_cache(maxsize=1_000)
def _parts_of(name: str) -> list[list[_Side]]:
    """The subject, and then each setting that narrows it."""
    return [_sides(part) for part in _split(tokens_of(name), listed("words", "narrowing"))]


def _sides(tokens: Sequence[Token]) -> list[_Side]:
    sides = [
        _Side(
            [term for run in runs_of(side) for term in terms_of(run)],
            [stem for token in side if token.kind is WordKind.CONTENT for stem in token.stems],
        )
        for side in _split(tokens, ("and", ",", ":"))
    ]
    return [side for side in sides if side.needed] or [side for side in sides if side.terms]


def _split(tokens: Sequence[Token], separators: Sequence[str]) -> list[list[Token]]:
    pieces: list[list[Token]] = [[]]
    for token in tokens:
        if token.text in separators:
            pieces.append([])
        else:
            pieces[-1].append(token)
    return pieces
