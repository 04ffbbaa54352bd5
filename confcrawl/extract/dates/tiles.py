"""Dates laid out like a calendar tile, with the day, the month and the year on separate lines."""

from collections.abc import Sequence
from itertools import pairwise

from confcrawl.extract.dates.reader import read_dates
from confcrawl.extract.lines.clusters import Cluster
from confcrawl.lexicon.vocabulary import Vocabulary
from confcrawl.model import geometry
from confcrawl.text import exact_terms

_MOST_LINES = 4  # weekday, day, month, year
_MOST_TERMS = 3
_LONGEST = 25  # characters


def join_tiles(clusters: Sequence[Cluster], vocabulary: Vocabulary) -> list[Cluster]:
    is_piece = [_is_piece(cluster, vocabulary) for cluster in clusters]
    joined, n = [], 0
    while n < len(clusters):
        length, cluster = 1, clusters[n]
        for size in range(_MOST_LINES, 1, -1) if is_piece[n] else ():
            if is_piece[n : n + size] == [True] * size and (
                tile := _tile(clusters[n : n + size], vocabulary)
            ):
                length, cluster = size, tile
                break
        joined.append(cluster)
        n += length
    return joined


def _is_piece(cluster: Cluster, vocabulary: Vocabulary) -> bool:
    """Whether the line has only parts of a date, and not a whole date."""
    if len(cluster.terms) > _MOST_TERMS or len(cluster.text) > _LONGEST:
        return False
    lists = (vocabulary.months, vocabulary.weekdays, vocabulary.ordinal_endings, vocabulary.units)
    words = exact_terms(cluster.text)
    if not all(word.isdecimal() or any(word in names for names in lists) for word in words):
        return False
    return not any(mark.first for mark in read_dates(cluster, vocabulary, None))


def _tile(pieces: Sequence[Cluster], vocabulary: Vocabulary) -> Cluster | None:
    for one, other in pairwise(pieces):
        is_next = one.first_word + len(one.words) == other.first_word
        size = max(one.size, other.size)
        is_stacked = (
            geometry.share_a_column(one.box, other.box) and geometry.gap(one.box, other.box, size) < 1.2
        )
        is_beside = geometry.share_a_row(one.box, other.box) and 0 <= other.box.left - one.box.right < size
        if not (is_next and (is_stacked or is_beside)):
            return None
    tile = Cluster([word for piece in pieces for word in piece.words], pieces[0].first_word)
    marks = read_dates(tile, vocabulary, None)
    is_whole = len(marks) == 1 and marks[0].start == tile.spans[0][0] and marks[0].end == tile.spans[-1][1]
    return tile if is_whole and marks[0].first else None
