"""What a Scrapy user would write: stock scrapy-playwright, with the same manners as confcrawl.

It renders each entry page and up to five links that mention dates or a call, and collects word boxes.
It extracts nothing and stores nothing.

    baseline.py TABLE.csv BROWSER STATS.json
"""

import csv
import json
import os
import re
import signal
import sys
from pathlib import Path
from urllib.parse import urldefrag, urlsplit

import scrapy
from scrapy.crawler import AsyncCrawlerProcess
from scrapy.http import TextResponse
from scrapy_playwright.page import PageMethod

WORTH_A_LOOK = re.compile("date|deadline|call|cfp|submi", re.IGNORECASE)
MOST_LINKS = 5
PATIENCE = 35  # seconds without an answer
WORD_BOXES = """() => {
  const words = [], range = document.createRange();
  const walker = document.createTreeWalker(document.body ?? document, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    for (const word of walker.currentNode.data.matchAll(/\\S+/g)) {
      range.setStart(walker.currentNode, word.index);
      range.setEnd(walker.currentNode, word.index + word[0].length);
      const box = range.getBoundingClientRect();
      if (box.width) words.push([word[0], box.left, box.top, box.right, box.bottom]);
    }
  }
  return JSON.stringify(words);
}"""


class Baseline(scrapy.Spider):
    name = "baseline"

    async def start(self):
        for row in csv.DictReader(self.table.splitlines()):
            yield rendered(row["url"], self.parse_entry)

    def parse_entry(self, response):
        yield from self.parse(response)
        wanted = {}
        for link in response.css("a[href]") if isinstance(response, TextResponse) else ():
            url = urldefrag(response.urljoin(link.attrib["href"])).url
            is_own = urlsplit(url).netloc == urlsplit(response.url).netloc and url != response.url
            if is_own and WORTH_A_LOOK.search(f"{link.attrib['href']} {link.xpath('string()').get()}"):
                wanted[url] = None
        pages = [url for url in wanted if not re.search(r"\.(pdf|docx?|zip|txt)$", url, re.IGNORECASE)]
        for url in pages[:MOST_LINKS]:
            yield rendered(url, self.parse)

    def parse(self, response):
        yield {"url": response.url, "words": json.loads(response.meta["playwright_page_methods"][0].result)}


def rendered(url, callback):
    meta = {"playwright": True, "playwright_page_methods": [PageMethod("evaluate", WORD_BOXES)]}
    return scrapy.Request(url, callback, meta=meta)


def main(table, browser, stats):
    handler = "scrapy_playwright.handler.ScrapyPlaywrightDownloadHandler"
    process = AsyncCrawlerProcess(
        {
            "DOWNLOAD_HANDLERS": {"http": handler, "https": handler},
            "PLAYWRIGHT_LAUNCH_OPTIONS": {"executable_path": browser},
            "PLAYWRIGHT_MAX_PAGES_PER_CONTEXT": 4,
            "ROBOTSTXT_OBEY": True,
            "CONCURRENT_REQUESTS_PER_DOMAIN": 1,
            "DOWNLOAD_DELAY": 1,
            "LOG_LEVEL": "CRITICAL",
            "REMOTE_CONTROL_ENABLED": False,
            "TELNETCONSOLE_ENABLED": False,
        }
    )
    crawler = process.create_crawler(Baseline)

    def save():
        Path(stats).write_text(json.dumps(crawler.stats.get_stats(), default=str))
        signal.alarm(PATIENCE)

    crawler.signals.connect(save, scrapy.signals.response_received)
    # It hangs for ever on some pages, and even Scrapy's own time limits then cannot end it.
    signal.signal(signal.SIGALRM, lambda *_: os._exit(0))
    process.crawl(crawler, table=Path(table).read_text(encoding="utf-8"))
    process.start()


if __name__ == "__main__":
    main(*sys.argv[1:])
