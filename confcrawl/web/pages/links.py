"""Where the pages point: to the server's routes, or to the files of a static site."""

import hashlib
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import ClassVar
from urllib.parse import quote, quote_plus, urlencode

from confcrawl.store.reading.browsing import Facet
from confcrawl.text import fold
from confcrawl.web.pages.filters import PARAMETERS, ReaderFilters

ASSETS = Path(__file__).parents[1] / "static"

_quoted = lru_cache(maxsize=5000)(quote_plus)


@dataclass(frozen=True)
class Links:
    root: str = "/"  # what every link begins with
    site: str = ""  # the root as an absolute URL, if it is known
    is_static: ClassVar[bool] = False

    def to(self, path: str, key: object = "") -> str:
        return f"{self.root}{path}{quote(str(key), safe='')}"

    def absolute(self, link: str) -> str:
        return self.site + link.removeprefix(self.root) if self.site else link

    def asset(self, name: str) -> str:
        return f"{self.root}static/{name}?v={_version(name)}"

    def edition(self, edition_id: str) -> str:
        return self.to("editions/", edition_id)

    def listing(self, choice: ReaderFilters = ReaderFilters(), page: int = 1) -> str:  # noqa: B008
        more = [("show", "all")] * choice.is_of_all + [("page", str(page))] * (page > 1)
        return self._with_query("", choice.parameters() + more)

    def toggle(self, choice: ReaderFilters, kind: str, name: str) -> str:
        return self.listing(choice.toggled(kind, name))

    def options(
        self, choice: ReaderFilters, kind: str, facets: Iterable[Facet]
    ) -> Iterator[tuple[Facet, str, bool]]:
        """Yield each facet with its `toggle` link and whether it is chosen, quickly enough for hundreds."""
        here, chosen = self.listing(choice), {name.casefold() for name in getattr(choice, kind)}
        start = f"{here}{'&' if '?' in here else '?'}{PARAMETERS[kind]}="
        for facet in facets:
            is_chosen = facet.name.casefold() in chosen
            is_plain = not (is_chosen or self.is_static)
            link = start + _quoted(facet.name) if is_plain else self.toggle(choice, kind, facet.name)
            yield facet, link, is_chosen

    def calendar(self, choice: ReaderFilters) -> str:
        upcoming = [("upcoming", "true")] * choice.is_upcoming
        return self._with_query("calendar.ics", choice.parameters() + upcoming)

    def atom(self, choice: ReaderFilters) -> str:
        return self._with_query("changes.atom", choice.parameters())

    def suggest(self, choice: ReaderFilters) -> str:
        return self._with_query("suggest", choice.parameters())

    def _with_query(self, path: str, parameters: list[tuple[str, str]]) -> str:
        return f"{self.root}{path}{'?' * bool(parameters)}{urlencode(parameters)}"


class FileLinks(Links):
    """Links for a static site. It has a file for each single filter, so a filter replaces the last."""

    is_static = True

    def edition(self, edition_id: str) -> str:
        return f"{self.root}editions/{_file_name(edition_id)}.html"

    def listing(self, choice: ReaderFilters = ReaderFilters(), page: int = 1) -> str:  # noqa: B008
        if stem := _stem(choice):
            return f"{self.root}{stem}{'.all' * choice.is_of_all}.html"
        return f"{self.root}{'all' if choice.is_of_all else 'index'}.html"

    def toggle(self, choice: ReaderFilters, kind: str, name: str) -> str:
        bare = ReaderFilters(is_of_all=choice.is_of_all)
        return self.listing(bare if choice.has(kind, name) else bare.toggled(kind, name))

    def calendar(self, choice: ReaderFilters) -> str:
        return f"{self.root}{_stem(choice) or 'calendar'}.ics"

    def atom(self, choice: ReaderFilters) -> str:
        return f"{self.root}{_stem(choice) or 'changes'}.atom"


def _stem(choice: ReaderFilters) -> str:
    stems = [f"editions/{_file_name(key)}" for key in choice.series]
    stems += [f"topics/{_file_name(name.casefold().replace(' ', '-'))}" for name in choice.topics]
    stems += [f"tags/{_file_name(name.casefold())}" for name in choice.tags]
    stems += [f"ranks/{_file_name(name.casefold().replace('*', '-star'))}" for name in choice.ranks]
    stems += [f"places/{_file_name(name.casefold().replace(' ', '-'))}" for name in choice.where]
    return stems[0] if stems else ""


def _file_name(name: str) -> str:
    """Safe in a path and a URL on any system, and still different for different names."""
    plain = "-".join(re.findall("[a-z0-9]+", fold(name)))[:80]
    return plain if plain == name else f"{plain}_{hashlib.sha256(name.encode()).hexdigest()[:8]}"


@cache
def _version(name: str) -> str:
    return hashlib.sha256((ASSETS / name).read_bytes()).hexdigest()[:8]
