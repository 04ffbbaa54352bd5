"""Certificates are checked, except those of the hosts in the setting UNVERIFIED_HOSTS."""

from typing import Any

from scrapy.core.downloader.contextfactory import _ScrapyClientContextFactory
from scrapy.crawler import Crawler
from twisted.web.iweb import IPolicyForHTTPS
from zope.interface import implementer

from confcrawl.configuration import unverified_hosts


@implementer(IPolicyForHTTPS)
class CertificatePolicy:
    def __init__(self, crawler: Crawler) -> None:
        self._exceptions = unverified_hosts(crawler.settings)
        self._usual = _ScrapyClientContextFactory.from_crawler(crawler)
        self._lenient = _ScrapyClientContextFactory(verify_certificates=False)

    def creatorForNetloc(self, hostname: bytes, port: int) -> Any:
        is_exception = hostname.decode("ascii").lower() in self._exceptions
        return (self._lenient if is_exception else self._usual).creatorForNetloc(hostname, port)
