"""What we use of Scrapy's and scrapy-playwright's private parts. These say what an upgrade moved."""

import inspect
import re

import pytest
from scrapy.core.downloader import Downloader, Slot
from scrapy.core.downloader.handlers.http11 import HTTP11DownloadHandler
from scrapy.core.scraper import Scraper
from scrapy_playwright.handler import ScrapyPlaywrightDownloadHandler

from confcrawl import scrapy_internals
from confcrawl.download.browser.handler import BrowserHandler


@pytest.mark.parametrize(
    ("user", "name"),
    [
        (HTTP11DownloadHandler.download_request, "_contextFactory"),
        (HTTP11DownloadHandler.download_request, "_pool"),
        (Downloader._get_slot, "per_slot_settings"),
        (Downloader._get_slot, "slots"),
        (Downloader._process_queue, "lastseen"),
        (Slot.download_delay, "delay"),
        (Scraper.close_spider_async, "closing"),
    ],
)
def test_scrapy_still_reads_what_we_set(user, name):
    assert re.search(rf"\.{name}\b", inspect.getsource(user))


def test_scrapy_still_needs_help_to_close_after_items_from_start():
    """When this fails, CloseWhenDrained can go."""
    assert "_check_if_closing" not in inspect.getsource(Scraper.start_itemproc_async)


@pytest.mark.parametrize("name", ["_launch", "_download_request", "_close"])
def test_scrapy_playwright_still_calls_the_methods_that_we_override(name):
    theirs, ours = getattr(ScrapyPlaywrightDownloadHandler, name), vars(BrowserHandler)[name]
    assert list(inspect.signature(theirs).parameters) == list(inspect.signature(ours).parameters)
    assert re.search(rf"self\.{name}\b", inspect.getsource(ScrapyPlaywrightDownloadHandler))


def test_a_part_that_has_gone_is_an_error_and_not_a_silent_change():
    class Renamed:
        pass

    with pytest.raises(AttributeError, match="_contextFactory"):
        scrapy_internals.set_up_connections(Renamed(), None)
