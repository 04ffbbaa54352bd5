"""The topics whose names and descriptions are most like a site's passages."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from confcrawl.topics.catalogue import Catalogue
from confcrawl.topics.passages import Passage, PassageKind
from confcrawl.topics.tokens import terms_of
from confcrawl.topics.topic_names import name_support

MOST_TOPICS = 5
_CANDIDATES = 40
_LEAST_SCORE = 0.065
_LEAST_SHARE_OF_BEST = 0.25
_LEAST_LENGTH = 11  # a site that says less is not scaled up, or any one word would be a strong match
_CORE_TERMS = 4
_OFF_CENTRE = 0.6  # what is left of a topic that has none of them
_ECHO = 0.5  # a word is hardly less rare than its pair
_FIELD_POWER = 0.3  # how much the likeliest field is preferred
_LEFT_OF_A_USED_TERM = 0.6


def best_topics(passages: Sequence[Passage], catalogue: Catalogue) -> list[tuple[int, float]]:
    """Each topic's place in the catalogue, and its score, best first."""
    counts = _term_counts(passages, catalogue)
    if not counts:
        return []
    distinct = _without_echoes(counts, catalogue)
    numbers = np.array([catalogue.numbers[term] for term in distinct])
    mentions, rarity = np.array([counts[term] for term in distinct]), np.sqrt(catalogue.rarity[numbers])
    site = np.log1p(mentions) * rarity
    site /= max(float(np.sqrt((site**2).sum())), _LEAST_LENGTH)

    # One entry for each term that the site shares with each topic.
    terms, topics, weights = catalogue.postings(numbers)
    shares = weights * site[terms] * catalogue.focus[topics]
    likeness = np.bincount(topics, shares, len(catalogue.topics))
    candidates = np.argsort(-likeness, kind="stable")[:_CANDIDATES]

    # A word has other senses in other fields, so the field that most of the evidence points to is preferred.
    fields = np.bincount(catalogue.fields[candidates], likeness[candidates] ** 2)
    trust = np.zeros(len(likeness))
    trust[candidates] = (fields[catalogue.fields[candidates]] / (fields.max() or 1)) ** _FIELD_POWER
    hopeful = np.flatnonzero(likeness * trust >= _LEAST_SCORE)  # from here on, a score only falls
    trust[hopeful] *= [name_support(catalogue.topics[n].name, counts, catalogue) for n in hopeful]

    # A long list names many things in passing. Those that touch what it names most are the ones it is about.
    stress = mentions * rarity
    stress[np.argsort(-stress, kind="stable")[_CORE_TERMS:]] = 0
    centrality = np.bincount(topics, stress[terms], len(trust))
    trust *= _OFF_CENTRE + (1 - _OFF_CENTRE) * np.sqrt(centrality / centrality.max())

    trusted = trust[topics] > 0
    terms, topics, shares = terms[trusted], topics[trusted], shares[trusted]
    unused = np.ones_like(site)
    chosen: list[tuple[int, float]] = []
    while len(chosen) < MOST_TOPICS:
        scores = np.bincount(topics, shares * unused[terms], len(trust)) * trust
        best = int(scores.argmax())
        if scores[best] < max(_LEAST_SCORE, _LEAST_SHARE_OF_BEST * chosen[0][1] if chosen else 0):
            break
        chosen.append((best, float(scores[best])))
        # The next topic needs evidence of its own, or "data mining" would bring in every kind of it.
        unused[terms[topics == best]] *= _LEFT_OF_A_USED_TERM
        trust[best] = 0
    return chosen


def _term_counts(passages: Sequence[Passage], catalogue: Catalogue) -> dict[str, float]:
    """Outside a list of topics, a name is where the conference meets, and not what it is about."""
    counts: dict[str, float] = defaultdict(float)
    known, proper = catalogue.numbers, catalogue.proper
    for passage in passages:
        weight, is_listed = passage.weight, passage.source is PassageKind.LIST
        for term in dict.fromkeys([term for run in passage.runs for term in terms_of(run)]):
            if term in known and (is_listed or proper.isdisjoint(term.split())):
                counts[term] += weight
    return dict(counts)


def _without_echoes(counts: dict[str, float], catalogue: Catalogue) -> list[str]:
    """A word that is seldom seen outside its pair, as "things" in "Internet of Things", adds no evidence."""
    numbers, rarity = catalogue.numbers, catalogue.rarity
    echoes = {
        word
        for pair, count in counts.items()
        if " " in pair
        for word in pair.split()
        if counts[word] <= count and rarity[numbers[pair]] - rarity[numbers[word]] < _ECHO
    }
    return [term for term in counts if term not in echoes]
