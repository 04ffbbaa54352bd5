"""Which class a stretch of text names, by weighted keyword lists (Mattes 2011, section 3.5)."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from confcrawl.lexicon.vocabulary import ANY_CLASS, LabelWeight, Vocabulary
from confcrawl.text import length

STRONG = 100
EVENT, EVENT_START, EVENT_END = "event", "event_start", "event_end"

_UNLISTED_WORD = -20


class Label(NamedTuple):
    kind: str  # a class in [labels]
    score: int
    start: int  # positions among the terms that were scored
    end: int


def find_labels(terms: Sequence[str], vocabulary: Vocabulary) -> list[Label]:
    """Best first. Where candidates overlap, as in "camera-ready submission deadline", only the best stays."""
    hits = vocabulary.labels.scan(terms)
    kinds = dict.fromkeys(kind for _, _, weights in hits for kind in weights if weights[kind].is_own)
    candidates = [label for kind in kinds for label in _stretches(kind, hits, terms)]
    kept: list[Label] = []
    for label in sorted(candidates, key=lambda label: -label.score):
        if all(label.end <= other.start or other.end <= label.start for other in kept):
            kept.append(label)
    return kept


def _stretches(
    kind: str, hits: Sequence[tuple[int, int, Mapping[str, LabelWeight]]], terms: Sequence[str]
) -> Iterator[Label]:
    """Each stretch starts at a listed word and is cut where its score was highest."""
    best: Label | None = None
    start = previous_end = score = 0
    has_own_word = False
    for begin, end, weights in hits:
        gap = length(terms[previous_end:begin]) if begin > previous_end else 0
        score += round(_UNLISTED_WORD * gap)
        if score <= 0 or gap > 3:
            if best:
                yield best
            best, start, score, has_own_word = None, begin, 0, False
        if word := weights.get(kind) or weights.get(ANY_CLASS):
            score += word.weight
            has_own_word |= word.is_own
        previous_end = end
        if has_own_word and (best is None or score > best.score):
            best = Label(kind, score, start, end)
    if best:
        yield best
