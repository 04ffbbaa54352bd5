"""A look at one address, for `discover`: its front page and frames, and what they say that they are."""

from collections.abc import Sequence
from dataclasses import dataclass

from msgspec.structs import replace
from scrapy.crawler import Crawler

from confcrawl.base.background import in_background
from confcrawl.discovery.claims import Claim, Names, claim_of
from confcrawl.extract.weights import load_weights
from confcrawl.model.edition import Edition, PageFailure
from confcrawl.model.layout import Layout
from confcrawl.spiders.source import SiteSource
from confcrawl.spiders.walk import Budget, SiteWalk

_FRONT_PAGE = Budget(pages=3, depth=0, documents=0)


@dataclass(frozen=True)
class Sight:
    """With either a claim or a failure."""

    pages: Sequence[Layout] = ()
    claim: Claim | None = None
    failure: PageFailure | None = None


async def look_at(crawler: Crawler, url: str, names: Names) -> Sight:
    crawler.stats.inc_value("discover/addresses")
    item = await SiteWalk(Edition("", "", None, url), SiteSource(crawler).layout, _FRONT_PAGE).run()
    if not item.pages:
        return Sight(failure=item.failures[0])
    # The walk also fetches the edition's home, which must not speak for this page.
    frames = {link.url for page in item.pages for link in page.links if link.kind == "frame"}
    front, framed = item.pages[0], (page for page in item.pages[1:] if page.url in frames)
    # The frame with the most text is the page proper, and the others are its menus.
    framed = (replace(page, title=page.title or front.title) for page in framed)
    pages = [front, *sorted(framed, key=lambda page: -len(page.words))]
    claim = await in_background(claim_of, pages, names, load_weights(crawler.settings["WEIGHTS"]))
    return Sight(pages, claim)
