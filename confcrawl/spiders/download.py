"""Fetches the files that `confcrawl import` is given as URLs, behind the same guard as any page."""

from collections.abc import AsyncIterator, Sequence
from typing import Any

from scrapy import Request, Spider
from scrapy.http.request import NO_CALLBACK
from scrapy.settings import BaseSettings

from confcrawl.configuration import switch_off
from confcrawl.download.allowance import Allowance
from confcrawl.download.failures import describe, refusal
from confcrawl.extensions.feeds import DirectoryFeeds
from confcrawl.signals import file_fetched


class DownloadSpider(Spider):
    name = "download"

    def __init__(self, urls: Sequence[str] = (), **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self._urls = urls

    @classmethod
    def update_settings(cls, settings: BaseSettings) -> None:
        super().update_settings(settings)
        settings.set("ITEM_PIPELINES", dict.fromkeys(settings.getdict("ITEM_PIPELINES")), "cmdline")
        switch_off(settings, "EXTENSIONS", DirectoryFeeds)

    async def start(self) -> AsyncIterator[Any]:
        for url in self._urls:
            meta = {"allowance": Allowance.from_settings(self.settings)}
            try:
                request = Request(url, NO_CALLBACK, headers={"Accept": "*/*"}, meta=meta)
                response = await self.crawler.engine.download_async(request)
                if response.status != 200:
                    raise refusal(response)
                answer: bytes | str = response.body
            except Exception as error:
                answer = describe(url, error).reason
            self.crawler.signals.send_catch_log(file_fetched, url=url, answer=answer)
        return
        yield
