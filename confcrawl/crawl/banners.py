"""Where a site's text lacks the event's days, they are looked for in its banner."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from scrapy.crawler import Crawler

from confcrawl.concurrency.background import in_background
from confcrawl.download.allowance import Allowance
from confcrawl.download.banners import BannerReader, likely_banners
from confcrawl.download.failures import PageError, describe, skipped
from confcrawl.errors import ConfcrawlError
from confcrawl.extract.method import read_site
from confcrawl.extract.plausibility import check_plausibility
from confcrawl.extract.weights import load_weights
from confcrawl.items import EditionItem
from confcrawl.lexicon.languages import vocabulary_for
from confcrawl.model.edition import Edition
from confcrawl.model.layout import Layout
from confcrawl.model.schedule import Field
from confcrawl.model.version import Version

_STATED = 0.9  # with less confidence the days are only inferred, as from a programme's headings


@dataclass
class BannersTried:
    versions: list[Version] = field(default_factory=list)
    is_repeatable: bool = True  # false if the same pictures might read otherwise next time


class BannerSearch:
    def __init__(self, crawler: Crawler) -> None:
        self._settings, self._reader = crawler.settings, BannerReader(crawler)
        self._weights = load_weights(crawler.settings["WEIGHTS"])

    async def add_banner(self, item: EditionItem) -> BannersTried:
        """A banner that gives the days joins the item's pages, so `reread` and `explain` see it too."""
        tried, edition, pages = BannersTried(), item.edition, item.pages
        banners = likely_banners(pages) if pages else []
        lacks_days = bool(banners) and await in_background(self._lack_days, pages, edition)
        if not (lacks_days and self._reader.tesseract):
            return tried
        allowance, notes = Allowance.from_settings(self._settings), [item.detail]
        for page, picture in banners:
            body = None
            try:
                body = await self._reader.fetch(page, picture.url, allowance, tried.versions.append)
                banner = await self._reader.read(page, body, vocabulary_for(pages).tesseract)
            except ConfcrawlError:
                tried.is_repeatable = False
                break  # the browser has died, or the crawl is stopping; the pages that were read still count
            except Exception as error:
                tried.is_repeatable &= body is None or (isinstance(error, PageError) and error.is_final)
                # Not among the item's failures, where it would mark its page as unread.
                if not (failure := describe(picture.url, error)).gone:
                    notes.append(skipped(failure))
                continue
            if await in_background(self._gives_days, banner, pages, edition):
                item.pages = [*pages, banner]
                return tried
        item.detail = "; ".join(filter(None, notes))
        return tried

    def _lack_days(self, pages: Sequence[Layout], edition: Edition) -> bool:
        """The entry page is tried alone first, which is quicker and mostly enough."""
        for number in sorted({1, len(pages)}):
            found = read_site(pages[:number], edition.acronym, edition.year, self._weights)
            if (end := found.schedule.event.get(Field.END)) and end.evidence.confidence >= _STATED:
                return False
        return not found.other_year or any(found.schedule.values())

    def _gives_days(self, banner: Layout, pages: Sequence[Layout], edition: Edition) -> bool:
        if not any(character.isdecimal() for word in banner.words for character in word.text):
            return False
        found = read_site([*pages, banner], edition.acronym, edition.year, self._weights)
        sure = check_plausibility(found.schedule, self._settings.getfloat("MIN_CONFIDENCE"))
        return Field.END in sure.event and sure.event[Field.END].evidence.page == banner.url
