"""What a site's links call its pages and its parts."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from urllib.parse import unquote, urlsplit

from confcrawl.extract.pairing.statements import PairedPage
from confcrawl.net.urls import page_key, route
from confcrawl.text import terms

_NAME_TERMS = 4
_MOST_TEXTS = 3


def page_name(url: str) -> str:
    """The part of its address that tells a page from the site's others."""
    address = urlsplit(url)
    return unquote(f"{address.path.rstrip('/').rpartition('/')[2]} {address.query} {route(url)}")


class SiteLinks:
    def __init__(self, pages: Sequence[PairedPage]) -> None:
        self._links = {
            (link.url, link.text): None for page in pages for link in page.layout.links if link.text
        }

    def texts_leading_to(self, url: str) -> list[str]:
        return self._by_target[page_key(url)][:_MOST_TEXTS]

    def name_at_start(self, words: Sequence[str]) -> Sequence[str]:
        """The first few words, if they are the whole text of a link, as a track's name in the menu is."""
        starts = (tuple(words[:n]) for n in range(min(len(words), _NAME_TERMS), 0, -1))
        return next((start for start in starts if start in self._names), ())

    @cached_property
    def _by_target(self) -> dict[str, list[str]]:
        texts = defaultdict(list)
        for url, text in self._links:
            if "#" not in url or "#/" in url:
                texts[page_key(url)].append(text)
        return texts

    @cached_property
    def _names(self) -> set[tuple[str, ...]]:
        return {tuple(terms(text)) for _, text in self._links if len(text) < 40}
