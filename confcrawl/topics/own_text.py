"""Each page's own lines: without menus, footers and notices, and with what the site repeats kept once."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from confcrawl.model.description import PageText
from confcrawl.model.layout import Layout, Medium, Role
from confcrawl.text import terms
from confcrawl.topics.lines import TextLine, lines_of, storable
from confcrawl.topics.wordlists import listed, phrases

MOST_CHARACTERS = 100_000
_RESERVE = 3_000  # characters for each page, however long the calls are
_SHORTEST_MENU = 3  # links
_LONGEST_MENU_ITEM = 4  # words
_LONGEST_CONTROL, _LONGEST_SMALL_PRINT = 25, 200  # characters
_TELLING_LENGTH = 40  # a shorter line may recur by chance, as a date or a country does
_COPYRIGHT = re.compile(r"©|^copyright\W+(?:c\W+)?\d{4}", re.IGNORECASE)


class OwnPage(NamedTuple):
    position: int  # among the site's pages; the entry page's is 0
    url: str
    title: str
    summary: str  # what it tells search engines
    is_call: bool
    lines: list[TextLine]


def own_pages(layouts: Sequence[Layout]) -> list[OwnPage]:
    """The calls come first, and so they are the ones to keep what is repeated."""
    read = [layout for layout in layouts if layout.medium not in (Medium.BANNER, Medium.OUTLINE)]
    pages = [
        OwnPage(n, storable(page.url), page.title, page.description, _is_call(page), lines_of(page))
        for n, page in enumerate(read)
    ]
    links = Counter(text for page in pages for text in {line.text for line in page.lines if line.links})
    seen: set[str] = set()
    own = []
    for page in sorted(pages, key=lambda page: not page.is_call):
        lines = [line for line in _without_menus(page.lines, links) if not _is_boilerplate(line)]
        own.append(page._replace(lines=list(_unseen(lines, seen))))
        seen.update(line.text for line in lines)
    return own


def texts_of(pages: Sequence[OwnPage]) -> tuple[PageText, ...]:
    """In the site's order. The first of `pages` have the first claim on the room."""
    texts = ["\n".join([line.text for line in page.lines]) for page in pages]
    reserves = [min(len(text), _RESERVE, MOST_CHARACTERS // (2 * len(pages))) for text in texts]
    spare, kept = MOST_CHARACTERS - sum(reserves), {}
    for page, whole, reserve in zip(pages, texts, reserves, strict=True):
        if text := _cut(whole, spare + reserve):
            kept[page.position] = PageText(page.url, text)
        spare += reserve - len(text)
    return tuple(kept[position] for position in sorted(kept))


def last_step(url: str) -> str:
    return url.removesuffix("index.html").rstrip("/").rpartition("/")[2]


def _cut(text: str, room: int) -> str:
    if len(text) <= room:
        return text
    end = max(text.rfind("\n", 0, room + 1), text.rfind(" ", 0, room + 1))
    return text[: end if end > room / 2 else room].rstrip()


def _is_call(page: Layout) -> bool:
    words = terms(f"{last_step(page.url)} {page.title}")
    return page.medium.is_document or bool(phrases("page", "call").found(words))


def _without_menus(lines: Sequence[TextLine], pages_by_link: Counter[str]) -> Iterator[TextLine]:
    """Many menus are not marked as such. A list of tracks or of people may be all links too."""
    for are_links, group in groupby(lines, key=lambda line: line.links > 0 and not line.is_heading):
        run = list(group)
        is_menu = (
            are_links
            and sum(line.links for line in run) >= _SHORTEST_MENU
            and (
                sum(pages_by_link[line.text] > 1 for line in run) > len(run) / 2
                or any(_names_a_usual_page(line) for line in run)
            )
        )
        if not is_menu:
            yield from run


def _names_a_usual_page(line: TextLine) -> bool:
    menu, words = phrases("page", "menu"), terms(line.text)
    return bool(menu.found(words)) and (line.links > 1 or menu.covers(words))


def _is_boilerplate(line: TextLine) -> bool:
    text = line.text
    if line.frame is Role.NAVIGATION:  # a bar may also give the event's name and days
        return line.links > 0 or (line.words <= _LONGEST_MENU_ITEM and not any(map(str.isdigit, text)))
    if line.frame is Role.FOOTER or not any(map(str.isalnum, text)):
        return True
    if "cookie" in text.lower() and phrases("page", "cookie_notice").found(terms(text)):
        return True
    if len(text) > _LONGEST_SMALL_PRINT:
        return False
    if len(text) <= _LONGEST_CONTROL and phrases("page", "control").covers(terms(text)):
        return True
    bare, small_print = text.lower().strip(" .|。"), tuple(listed("page", "small_print"))
    return bare.startswith(small_print) or bare.endswith(small_print) or bool(_COPYRIGHT.search(text))


def _unseen(lines: Sequence[TextLine], seen: set[str]) -> Iterator[TextLine]:
    for is_seen, group in groupby(enumerate(lines), key=lambda entry: entry[1].text in seen):
        run = list(group)
        is_at_an_edge = run[0][0] == 0 or run[-1][0] == len(lines) - 1
        if not is_seen or not (is_at_an_edge or sum(len(line.text) for _, line in run) >= _TELLING_LENGTH):
            yield from (line for _, line in run)
