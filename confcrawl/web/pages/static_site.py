"""The public pages as files, for a host such as GitHub Pages."""

import re
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path

from confcrawl.errors import InputError
from confcrawl.files import replacing
from confcrawl.store.db.queries import Connection
from confcrawl.store.reading import browsing, editions
from confcrawl.web.api import subscriptions
from confcrawl.web.pages import listing
from confcrawl.web.pages.edition_page import edition_page
from confcrawl.web.pages.filters import ReaderFilters
from confcrawl.web.pages.links import ASSETS, FileLinks
from confcrawl.web.pages.rendering import render

_MANIFEST = ".confcrawl-files"
_OWN_FILE = re.compile(r"((editions|tags|topics|ranks|places|static)/)?[\w.-]+")


class StaticSite:
    def __init__(self, connection: Connection, title: str, site: str, now: datetime) -> None:
        """`site` is its public address, if that is known."""
        self._connection, self._title, self._site, self._now = connection, title, site, now
        self._from_top = FileLinks("", site)
        self._menus = {every: listing.menus(connection, every, now) for every in (False, True)}

    def files(self) -> Iterator[tuple[str, bytes]]:
        yield ".nojekyll", b""
        yield from ((f"static/{path.name}", path.read_bytes()) for path in sorted(ASSETS.iterdir()))
        menus = self._menus[True]
        # The menu leaves out the tags that are ranks, but people may subscribe to them.
        choices = [ReaderFilters(tags=(tag.name,)) for tag in browsing.facets(self._connection, "tags", None)]
        choices += [ReaderFilters(topics=(name,)) for name in sorted({each.name for each in menus.topics})]
        choices += [ReaderFilters(ranks=(rank.name,)) for rank in menus.ranks]
        choices += [ReaderFilters(where=(name,)) for name in sorted({each.name for each in menus.where})]
        for edition in editions.select(self._connection, []):
            shown = edition_page(self._connection, edition, self._now)
            yield self._page(self._from_top.edition(edition.id), "edition.html", shown=shown)
            yield from self._feeds(ReaderFilters(series=(edition.id,)))
        # The lists come last, so that they never link to a page that is not yet written.
        for choice in (*choices, ReaderFilters()):
            yield from self._feeds(choice)
            yield from (self._list(choice.of_all(every)) for every in (True, False))

    def _list(self, choice: ReaderFilters) -> tuple[str, bytes]:
        listed = listing.listed(self._connection, choice, self._now, slice(0, None))
        shown = {"choice": choice, "listed": listed, "menus": self._menus[choice.is_of_all]}
        return self._page(self._from_top.listing(choice), "list.html", page=1, pages=1, **shown)

    def _page(self, name: str, template: str, **shown: object) -> tuple[str, bytes]:
        links = FileLinks("../" * name.count("/"), self._site)
        return name, render(template, self._title, links, self._now, **shown).encode()

    def _feeds(self, choice: ReaderFilters) -> Iterator[tuple[str, bytes]]:
        connection, title, now, links = self._connection, self._title, self._now, self._from_top
        since = now - subscriptions.NEWS_FOR
        yield (
            links.calendar(choice),
            subscriptions.calendar(connection, choice, title, now, choice.is_upcoming),
        )
        yield links.atom(choice), subscriptions.atom(connection, choice, title, links, now, since)


def write_site(folder: Path, files: Iterator[tuple[str, bytes]]) -> int:
    """Only what an earlier export wrote is replaced or removed. Returns the number of files."""
    manifest = folder / _MANIFEST
    lines = manifest.read_text(errors="replace").splitlines() if manifest.exists() else []
    earlier, written = set(filter(_OWN_FILE.fullmatch, lines)), set()
    if not earlier and (folder / "index.html").exists():
        raise InputError(f"{folder} has an index.html that confcrawl did not write. Give another folder.")
    folder.mkdir(parents=True, exist_ok=True)
    try:
        for name, content in files:
            path = folder / name
            present = path.read_bytes() if path.exists() else None
            if name not in earlier and present not in (None, content):
                raise InputError(f"{path} was not written by confcrawl. Move it, or give another folder.")
            written.add(name)
            if present != content:
                path.parent.mkdir(exist_ok=True)
                with replacing(path) as file:
                    file.write(content)
        for name in earlier - written:
            (folder / name).unlink(missing_ok=True)
        earlier.clear()
    finally:
        manifest.write_text("".join(f"{name}\n" for name in sorted(earlier | written)))
    return len(written)
