"""The phrases that a site's passages dwell on, written so that people can read them."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise

from confcrawl.topics.catalogue import Catalogue
from confcrawl.topics.passages import Passage, PassageKind
from confcrawl.topics.tokens import Token, WordKind

MOST_PHRASES = 10
_MOST_WORDS = 4
_LONGEST_ITEM = 14  # content words; a longer item of a list is prose
_ADJECTIVE = re.compile(r"(?:[^v]al|ive|ary|ous|ble|ize|ise)$")
_LEAST_SCORE = 0.45
# What a phrase's weight is multiplied by.
_OF_A_CHOSEN_TOPIC, _KNOWN, _UNKNOWN, _ONE_WORD = 1.3, 0.8, 0.45, 0.45

_Stems = tuple[str, ...]


def key_phrases(
    passages: Sequence[Passage], topics: Collection[int], catalogue: Catalogue
) -> tuple[str, ...]:
    """A phrase must stand whole somewhere, and then it also counts within longer ones."""
    # Prose that bears out no topic is about something else, such as the way from the airport.
    passages = [each for each in passages if topics or each.source in (PassageKind.NAME, PassageKind.LIST)]
    wordings: dict[_Stems, Sequence[Token]] = {}
    for passage in passages:
        for run in passage.runs:
            stems = _stems(run)
            if stems not in wordings and _is_a_phrase(run, passage, topics, catalogue):
                wordings[stems] = run
    weights: dict[_Stems, float] = defaultdict(float)
    for passage in passages:
        for stems in {
            stems for run in passage.runs for stems in _stretches(_stems(run)) if stems in wordings
        }:
            weights[stems] += passage.weight
    scores = {stems: weights[stems] * _worth(stems, topics, catalogue) for stems in wordings}
    chosen: list[_Stems] = []
    for stems in sorted(scores, key=lambda stems: -scores[stems]):
        if len(chosen) == MOST_PHRASES or scores[stems] < _LEAST_SCORE:
            break
        if not any(_says_the_same(stems, other) for other in chosen):
            chosen.append(stems)
    return tuple(" ".join(_shown(word, catalogue) for word in wordings[stems]) for stems in chosen)


def _stems(run: Sequence[Token]) -> _Stems:
    return tuple([stem for word in run for stem in word.stems])


def _stretches(stems: _Stems) -> Iterator[_Stems]:
    """A single word counts only where it stands alone."""
    yield stems
    for size in range(2, min(len(stems), _MOST_WORDS + 1)):
        for start in range(len(stems) - size + 1):
            yield stems[start : start + size]


def _is_a_phrase(
    run: Sequence[Token], passage: Passage, topics: Collection[int], catalogue: Catalogue
) -> bool:
    if len(run) > _MOST_WORDS or all(word.kind is not WordKind.CONTENT for word in run):
        return False
    last, stems = run[-1].text.lower(), _stems(run)
    if last in catalogue.modifiers or last.endswith("ed") or last.rpartition("-")[2] in catalogue.modifiers:
        return False
    is_an_item = passage.source is PassageKind.LIST and sum(map(len, passage.runs)) <= _LONGEST_ITEM
    is_stated = is_an_item or passage.source is PassageKind.NAME
    if len(run) == 1:
        is_a_subject = len(passage.runs) == 1 or catalogue.mentions(stems[-1], topics)
        return is_stated and is_a_subject and catalogue.is_telling(stems[-1]) and not _ADJECTIVE.search(last)
    if not is_stated:
        return all(map(catalogue.is_ordinary, stems)) and not _has_a_verb(run, catalogue)
    return _is_known(stems, catalogue) or not (_has_a_name(run, catalogue) or _has_a_verb(run, catalogue))


def _has_a_name(run: Sequence[Token], catalogue: Catalogue) -> bool:
    """The first word of an item has a capital anyway."""
    names = [word for word in run if word.text.istitle() and not any(map(catalogue.is_ordinary, word.stems))]
    is_a_sentence = names == [run[0]] and run[-1].text.islower() and run[0].stems[0] not in catalogue.proper
    return bool(names) and not is_a_sentence


def _has_a_verb(run: Sequence[Token], catalogue: Catalogue) -> bool:
    """As in "building foundation models", and not in "machine learning systems"."""
    ends_of_terms = {pair.split()[1] for pair in _pairs(_stems(run)) if pair in catalogue.numbers}
    return len(run) > 2 and any(
        word.text.endswith("ing") and ends_of_terms.isdisjoint(word.stems) for word in run[:-1]
    )


def _pairs(stems: _Stems) -> list[str]:
    return [f"{one} {other}" for one, other in pairwise(stems)]


def _is_known(stems: _Stems, catalogue: Catalogue) -> bool:
    return all(pair in catalogue.numbers for pair in _pairs(stems))


def _worth(stems: _Stems, topics: Collection[int], catalogue: Catalogue) -> float:
    if len(stems) == 1:
        return _ONE_WORD
    if not _is_known(stems, catalogue):
        return _UNKNOWN
    return _OF_A_CHOSEN_TOPIC if all(catalogue.mentions(pair, topics) for pair in _pairs(stems)) else _KNOWN


def _says_the_same(stems: _Stems, chosen: _Stems) -> bool:
    shorter, longer = sorted((stems, chosen), key=len)
    if shorter == ("".join(stem[0] for stem in longer),):  # its acronym
        return True
    return {*stems} <= {*chosen} or (len(chosen) > 1 and {*chosen} <= {*stems})


def _shown(word: Token, catalogue: Catalogue) -> str:
    """In lower case, but for names and acronyms."""
    is_shouted = word.text.isupper() and len(word.text) > 4 and all(map(catalogue.is_ordinary, word.stems))
    if is_shouted:
        return word.text.lower()
    if not catalogue.proper.isdisjoint(word.stems):
        return word.text
    return "-".join(part.lower() if part[1:].islower() else part for part in word.text.split("-"))
