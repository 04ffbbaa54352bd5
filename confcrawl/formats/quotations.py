"""A site's words with their strike-through, which often is all that tells the old date from the new."""

from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise

Spans = Iterable[Sequence[int]]


def pieces(quote: str, struck: Spans) -> list[str]:
    """Standing and struck-out words in turn."""
    cuts = [0, *(cut for span in struck for cut in span), len(quote)]
    return [quote[start:end] for start, end in pairwise(cuts)]


def marked(quote: str, struck: Spans, escape: Callable[[str], str] = str, mark: str = "~~{}~~") -> str:
    """By default as Markdown has it, which reads well enough as plain text."""
    if not struck:
        return escape(quote)
    escaped = map(escape, pieces(quote, struck))
    return "".join(mark.format(piece) if n % 2 else piece for n, piece in enumerate(escaped))
