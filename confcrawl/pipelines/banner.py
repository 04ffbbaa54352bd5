"""Where the text lacks the event's days, they are looked for in the banner."""

from typing import Any, Self

from itemadapter import ItemAdapter
from scrapy.crawler import Crawler

from confcrawl.base.background import in_background
from confcrawl.base.errors import ConfcrawlError
from confcrawl.download.allowance import Allowance
from confcrawl.download.banners import BannerReader, likely_banners
from confcrawl.download.failures import PageError, describe, skipped
from confcrawl.extract.method import read_site
from confcrawl.extract.plausibility import check_plausibility
from confcrawl.extract.weights import load_weights
from confcrawl.model.layout import Layout
from confcrawl.model.schedule import Field, Schedule

_STATED = 0.9  # with less confidence the days are only inferred, as from a programme's headings


class ReadBanner:
    """A banner that gives the days joins the item's pages, so `reread` and `explain` see it too."""

    def __init__(self, crawler: Crawler) -> None:
        self._crawler, self._settings = crawler, crawler.settings
        self._reader = BannerReader(crawler)

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler)

    async def process_item(self, item: Any) -> Any:
        adapter = ItemAdapter(item)
        if adapter["outcome"] or getattr(self._crawler.spider, "reads_snapshots", False):
            return item
        banners = [] if _states_the_days(adapter["schedule"]) else likely_banners(adapter["pages"])
        if not banners or not self._reader.tesseract:
            return item
        allowance = Allowance.from_settings(self._settings)
        notes = []
        for page, picture in banners:
            try:
                body = await self._reader.fetch(page, picture.url, allowance, adapter["banners"].append)
                banner = await self._read(page, body, adapter)
                if await in_background(self._gives_days, banner, adapter):
                    return item
            except ConfcrawlError:
                adapter["is_repeatable"] = False
                break  # the browser has died, or the crawl is stopping; the pages that were read still count
            except Exception as error:
                # Not among the item's failures, where it would mark its page as unread.
                if not (failure := describe(picture.url, error)).gone:
                    notes.append(skipped(failure))
        adapter["detail"] = "; ".join(filter(None, [adapter["detail"], *notes]))
        return item

    async def _read(self, page: Layout, body: bytes, item: ItemAdapter) -> Layout:
        try:
            return await self._reader.read(page, body, item["vocabulary"].tesseract)
        except Exception as error:
            item["is_repeatable"] &= isinstance(error, PageError) and error.is_final
            raise

    def _gives_days(self, banner: Layout, item: ItemAdapter) -> bool:
        if not any(character.isdecimal() for word in banner.words for character in word.text):
            return False
        pages, edition = [*item["pages"], banner], item["edition"]
        found = read_site(pages, edition.acronym, edition.year, load_weights(self._settings["WEIGHTS"]))
        end = check_plausibility(found.schedule, self._settings.getfloat("MIN_CONFIDENCE")).event.get(
            Field.END
        )
        if end is None or end.evidence.page != banner.url:
            return False
        item.update(pages=pages, schedule=found.schedule, findings=found.findings)
        return True


def _states_the_days(schedule: Schedule) -> bool:
    end = schedule.event.get(Field.END)
    return end is not None and end.evidence.confidence >= _STATED
