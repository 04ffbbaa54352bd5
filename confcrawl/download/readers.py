"""A crawl's worker processes for documents and pictures, with the limits that its settings give."""

from weakref import WeakKeyDictionary

from scrapy import signals
from scrapy.crawler import Crawler

from confcrawl.documents.jobs import Limits
from confcrawl.documents.workers import Workers

_WORKERS: WeakKeyDictionary[Crawler, Workers] = WeakKeyDictionary()


def workers_of(crawler: Crawler) -> Workers:
    if crawler not in _WORKERS:
        settings = crawler.settings
        limits = Limits(
            settings.getfloat("PAGE_TIMEOUT"),
            settings.getint("DOCUMENT_MAX_MEMORY"),
            settings.getint("DOCUMENT_MAX_PAGES"),
            settings.getint("PAGE_MAX_WORDS"),
        )
        _WORKERS[crawler] = Workers(limits)
        crawler.signals.connect(_WORKERS[crawler].close, signals.spider_closed)
    return _WORKERS[crawler]
