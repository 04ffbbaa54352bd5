"""A look at one address, for `discover`: its front page and frames, and what they say that they are."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass

from msgspec.structs import replace
from scrapy.crawler import Crawler

from confcrawl.concurrency.background import in_background
from confcrawl.crawl.source import SiteSource
from confcrawl.crawl.walk import Budget, SiteWalk
from confcrawl.discovery import addresses
from confcrawl.discovery.claims import Names, SelfDescription, self_description
from confcrawl.extract.weights import load_weights
from confcrawl.lexicon.languages import vocabulary_for
from confcrawl.model.edition import Edition, PageFailure
from confcrawl.model.layout import Layout
from confcrawl.model.names import names_acronym
from confcrawl.navigation.scope import Scope
from confcrawl.net.urls import is_web_address, page_key, site_of
from confcrawl.text import compact, terms

_FRONT_PAGE = Budget(pages=3, depth=0, documents=0)
_MOST_PARENTS = 2


@dataclass(frozen=True)
class FetchedCandidate:
    """With either a claim or a failure."""

    pages: Sequence[Layout] = ()
    claim: SelfDescription | None = None
    failure: PageFailure | None = None


async def fetch_candidate(crawler: Crawler, url: str, names: Names) -> FetchedCandidate:
    crawler.stats.inc_value("discover/addresses")
    item = await SiteWalk(Edition("", "", None, url), SiteSource(crawler).layout, _FRONT_PAGE).run()
    if not item.pages:
        return FetchedCandidate(failure=item.failures[0])
    # The walk also fetches the edition's home, which must not speak for this page.
    frames = {link.url for page in item.pages for link in page.links if link.kind == "frame"}
    front, framed = item.pages[0], (page for page in item.pages[1:] if page.url in frames)
    # The frame with the most text is the page proper, and the others are its menus.
    framed = (replace(page, title=page.title or front.title) for page in framed)
    pages = [front, *sorted(framed, key=lambda page: -len(page.words))]
    claim = await in_background(self_description, pages, names, load_weights(crawler.settings["WEIGHTS"]))
    return FetchedCandidate(pages, claim)


async def front_page(
    sight: FetchedCandidate, look: Callable[[str], Awaitable[FetchedCandidate]]
) -> FetchedCandidate | None:
    """That of the edition which this page names. None for an inner page that has no front page."""
    page, claim = sight.pages[0], sight.claim
    if not claim:
        return None
    words = vocabulary_for([page])
    scope = Scope(Edition("", claim.acronym, claim.year, page.url), page.url, words)
    if scope.home and page_key(scope.home) == page_key(page.url):
        return sight
    named_home = [link.url for link in page.links if words.home.covers(terms(link.text) or ["-"])]
    above = [scope.root_url, *named_home[:1], *addresses.parents(page.url)[:_MOST_PARENTS]]
    for url in addresses.distinct(each for each in above if is_web_address(each)):
        if site_of(url) == site_of(page.url) and page_key(url) != page_key(page.url):
            other = await look(url)
            its = other.claim
            is_this = (
                its and its.quote and (compact(its.acronym), its.year) == (compact(claim.acronym), claim.year)
            )
            if (
                its
                and is_this
                and not (its.is_a_list or its.is_error_page or its.side_events - claim.side_events)
            ):
                return other
    # Its address says what it is about, as /visa-information/ does.
    own = terms(page_key(page.url).partition("/")[2].rpartition("/")[2])
    is_inner = words.site_sections.found(own) or any(weight < 0 for weight in words.links.found(own))
    return (
        None
        if is_inner and not claim.side_events and not names_acronym(" ".join(own), claim.acronym)
        else sight
    )
