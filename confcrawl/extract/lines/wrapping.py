"""Sentences that were broken into lines by hand, as in a call that was first sent by mail."""

import re
from collections.abc import Sequence

from confcrawl.extract.lines.clusters import Cluster
from confcrawl.lexicon.vocabulary import Vocabulary
from confcrawl.text import fold

_DAY_AND_YEAR = re.compile(r"\d\d?\w{0,2},? \d{4}")
_FULL_LINE = range(40, 100)  # characters


def join_wrapped(clusters: Sequence[Cluster], vocabulary: Vocabulary) -> list[Cluster]:
    groups: list[list[Cluster]] = []
    for cluster in clusters:
        if not groups or not _runs_on(groups[-1][-1], cluster, vocabulary):
            groups.append([])
        groups[-1].append(cluster)
    return [
        Cluster([word for line in lines for word in line.words], lines[0].first_word)
        if lines[1:]
        else lines[0]
        for lines in groups
    ]


def _runs_on(line: Cluster, following: Cluster, vocabulary: Vocabulary) -> bool:
    if len(line.text) not in _FULL_LINE or line.block != following.block or not line.text[-1].isalpha():
        return False
    is_next = line.first_word + len(line.words) == following.first_word
    is_under = 0 <= following.box.top - line.box.top <= 2 * line.size
    # It ends in a word such as "by", or the next line begins in lower case.
    is_unfinished = line.words[-1].text.islower() and vocabulary.joining.found(line.terms[-1:])
    is_in_a_date = fold(line.words[-1].text) in vocabulary.months and _DAY_AND_YEAR.match(following.text)
    first = following.words[0].text
    begins_in_lower_case = first.isalpha() and first.islower()
    return is_next and is_under and bool(is_unfinished or is_in_a_date or begins_in_lower_case)
