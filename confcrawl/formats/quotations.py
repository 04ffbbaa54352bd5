"""Quotations with their struck-out spans, which are often all that tells an old date from a new one."""

from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise

Spans = Iterable[Sequence[int]]


def pieces(quote: str, struck: Spans) -> list[str]:
    """Split a quotation into alternating normal and struck-out pieces."""
    cuts = [0, *(cut for span in struck for cut in span), len(quote)]
    return [quote[start:end] for start, end in pairwise(cuts)]


def marked(quote: str, struck: Spans, escape: Callable[[str], str] = str, mark: str = "~~{}~~") -> str:
    """Mark the struck-out spans. The default is Markdown, which also reads well as plain text."""
    if not struck:
        return escape(quote)
    escaped = map(escape, pieces(quote, struck))
    return "".join(mark.format(piece) if n % 2 else piece for n, piece in enumerate(escaped))
