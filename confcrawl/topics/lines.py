"""A page's visible words as lines, each with what its markup says of it."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from confcrawl.model.layout import Gap, Layout, Role, Visibility

_UNSTORABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ue000-\uf8ff]")  # the last range is icon fonts'
_HOST = re.compile(r"\w+://([^/?#]*)")
_FRAME = (Role.NAVIGATION, Role.FOOTER)
_MOST_WORDS_IN_A_ROW = 40  # a longer row only lays the page out
_MOST_WORDS_IN_A_HEADING = 12


class TextLine(NamedTuple):
    text: str
    words: int
    is_heading: bool = False
    is_item: bool = False
    frame: Role = Role.PLAIN  # NAVIGATION or FOOTER, if it is in one
    links: int = 0  # how many links within the site it consists of; none if it says anything else


class _Place(NamedTuple):
    """What a block inherits from those around it."""

    is_hidden: bool = False
    is_heading: bool = False
    is_item: bool = False
    frame: int = -1  # the outermost menu or footer
    row: int = -1


def storable(text: str) -> str:
    return text if text.isprintable() else " ".join(_UNSTORABLE.sub("", text).split())


def lines_of(page: Layout) -> list[TextLine]:
    words, places, linked = page.words, _places(page), _inner_links(page)
    spans = [(start, end, places.get(words[start].block, _Place())) for start, end in _spans(page, places)]
    framed: Counter[int] = Counter()
    for start, end, place in spans:
        framed[place.frame] += end - start
    lines = []
    for start, end, place in spans:
        own = words[start:end]
        text = storable("".join([" " + word.text if word.gap else word.text for word in own]).strip())
        if place.is_hidden or not text:
            continue
        # An unclosed <nav> or <footer> takes in the rest of the page.
        is_framed = place.frame >= 0 and framed[place.frame] <= len(words) / 2
        is_bold = len(own) <= _MOST_WORDS_IN_A_HEADING and not place.is_item and all(w.bold for w in own)
        links = set()
        if start in linked or end - 1 in linked:
            links = {linked.get(n, -1) for n in range(start, end) if any(map(str.isalnum, words[n].text))}
        frame = page.blocks[place.frame].role if is_framed else Role.PLAIN
        is_heading = place.is_heading or is_bold
        lines.append(
            TextLine(text, len(own), is_heading, place.is_item, frame, 0 if -1 in links else len(links))
        )
    return lines


def _places(page: Layout) -> dict[int, _Place]:
    places: dict[int, _Place] = {}
    nowhere = _Place()
    for n, block in enumerate(page.blocks):
        place, role = places.get(block.parent, nowhere), block.role
        if role or block.visibility:
            place = _Place(
                place.is_hidden or block.visibility is Visibility.HIDDEN,
                place.is_heading or role is Role.HEADING,
                place.is_item or role is Role.ITEM,
                n if place.frame < 0 and role in _FRAME else place.frame,
                n if role is Role.ROW else place.row,
            )
        places[n] = place
    return places


def _spans(page: Layout, places: dict[int, _Place]) -> Iterator[tuple[int, int]]:
    """The cells of a short row make one line, so that a date stays with its label."""
    words, new_line, nowhere = page.words, Gap.BREAK, _Place()
    starts = [
        n
        for n, (before, word) in enumerate(pairwise(words), 1)
        if word.gap is new_line or word.block != before.block
    ]
    start = 0
    for at, end in pairwise([*starts, len(words)]):
        before, block = words[at - 1].block, words[at].block
        place = places.get(block, nowhere)
        is_next_cell = place.row >= 0 and block != before and place == places.get(before)
        if not is_next_cell or place.is_item or end - start > _MOST_WORDS_IN_A_ROW:
            yield start, at
            start = at
    if words:
        yield start, len(words)


def _inner_links(page: Layout) -> dict[int, int]:
    """By word, the link that it is in. Links to other sites are content: people, sponsors, publishers."""
    host = _HOST.findall(page.url)[:1]
    return {
        word: n
        for n, link in enumerate(page.links)
        if 0 < link.end - link.start <= _MOST_WORDS_IN_A_HEADING and _HOST.findall(link.url)[:1] == host
        for word in range(link.start, link.end)
    }
