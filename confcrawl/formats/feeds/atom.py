"""Atom (RFC 4287), of change records."""

from datetime import datetime
from html import escape
from typing import Any, BinaryIO
from uuid import NAMESPACE_URL, uuid5

from feedgenerator import Atom1Feed
from scrapy.exporters import BaseItemExporter

from confcrawl import clock
from confcrawl.formats.quotations import marked
from confcrawl.formats.records.changes import change_for_people
from confcrawl.formats.spool import Spool
from confcrawl.net.urls import as_uri, is_web_address, web_address
from confcrawl.text import printable


class _Feed(Atom1Feed):  # type: ignore[misc]
    latest: datetime | None = None

    def latest_post_date(self) -> datetime:
        """The library's version reads every item, and uses the real clock for an empty feed."""
        return self.latest or clock.now()


class AtomExporter(BaseItemExporter):
    """`link` is the address of the directory that publishes it, and `url` the feed's own.

    `quiet_since` is the date of the feed if it has no entries.
    """

    def __init__(
        self,
        file: BinaryIO,
        *,
        title: str = "",
        link: str = "",
        url: str = "",
        quiet_since: datetime | None = None,
        **options: Any,
    ) -> None:
        super().__init__(dont_fail=True, **options)
        self._file, self._quiet_since = file, quiet_since
        self._entries: Spool[dict[str, Any]] = Spool()
        link, url = _absolute(link), _absolute(url)
        self._feed = _Feed(
            printable(title) or "Changed conference deadlines",
            link or "about:blank",
            None,
            author_name="confcrawl",
            feed_url=url or None,
            feed_guid=url or link or _unique_id("changes"),
        )

    def export_item(self, item: Any) -> None:
        link = as_uri(item["page"] if is_web_address(item["page"] or "") else item["url"])
        # The library marks a summary as HTML, so a site's words must be escaped to stay text.
        quote = marked(
            item["quote"] or "", item["struck"], lambda text: escape(printable(text)), "<del>{}</del>"
        )
        proof = f"<blockquote>{quote}</blockquote>" if quote else ""
        seen_at = datetime.fromisoformat(item["seen_at"])
        self._feed.latest = max(seen_at, self._feed.latest or seen_at)
        self._feed.add_item(
            change_for_people(item)[0],
            link,
            f'{proof}<p><a href="{escape(link)}">{escape(link)}</a></p>',
            # Every database numbers its changes from 1, so the time is needed to make the id unique.
            unique_id=_unique_id(f"change:{item['id']}:{item['change']}:{item['seen_at']}"),
            updateddate=seen_at,
            categories=[item["kind"]],
        )
        self._entries.add(self._feed.items.pop(), key=-self._entries.count)  # newest first

    def finish_exporting(self) -> None:
        self._feed.items, self._feed.latest = self._entries, self._feed.latest or self._quiet_since
        self._feed.write(self._file, "utf-8")


def _absolute(address: str) -> str:
    """Return the address as an absolute URI, or "" if it is none, since an id must not be relative."""
    try:
        return as_uri(web_address(address))
    except ValueError:
        return ""


def _unique_id(name: str) -> str:
    return uuid5(NAMESPACE_URL, f"confcrawl:{name}").urn
