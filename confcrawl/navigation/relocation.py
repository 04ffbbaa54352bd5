"""A better link for an edition whose URL is a subpage, its series' home, or an address that has moved."""

from collections.abc import Sequence

from confcrawl.lexicon.vocabulary import Vocabulary
from confcrawl.model.edition import Edition
from confcrawl.model.layout import Layout
from confcrawl.model.schedule import Evidence, Fact
from confcrawl.navigation.scope import Scope
from confcrawl.net.urls import is_web_address, page_key, site_of


def better_link(edition: Edition, pages: Sequence[Layout], vocabulary: Vocabulary) -> Fact | None:
    """`pages` are those of a visit that found the edition's dates, the entry page first."""
    has_moved = site_of(pages[0].url) != site_of(edition.url)
    if not has_moved and _is_home(edition.url, Scope(edition, edition.url, vocabulary)):
        return None
    homes = (
        page
        for page in pages
        if _is_home(page.url, scope := Scope(edition, page.url, vocabulary)) and scope.is_named_in(page.title)
    )
    best = next(homes, pages[0] if has_moved else None)
    if not best or not is_web_address(best.url):
        return None
    return Fact(best.url, Evidence(best.title, best.url, 0.0))


def _is_home(url: str, scope: Scope) -> bool:
    return bool(scope.home) and page_key(scope.home) == page_key(url)
