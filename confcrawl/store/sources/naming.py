"""Finding the series that a person means by a name, such as "Usenix Sec", "KDD" or "NIPS"."""

import difflib
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from textwrap import shorten
from typing import Any

from confcrawl.model.names import SPONSORS
from confcrawl.model.schedule import NAME
from confcrawl.net.urls import is_web_address, site_of
from confcrawl.store.sources.entries import SourceEntry
from confcrawl.text import compact, exact_terms

_GENERIC = {"conference", "conf", "symposium", "workshop", "international", "annual", "joint", "meeting"}
_JOINTS = {"and", "on", "of", "for", "in", "the"}
_MOST_NAMED = 4


class UnknownSeriesError(ValueError):
    pass


class SeriesNames:
    def __init__(
        self, editions: Iterable[Mapping[str, Any]], entries: Mapping[str, Sequence[SourceEntry]]
    ) -> None:
        self._latest: dict[str, Mapping[str, Any]] = {}  # by series
        self._full_names: dict[str, str] = {}
        self._sites: dict[str, set[str]] = defaultdict(set)
        self._sponsors: dict[str, set[str]] = defaultdict(set)
        # Each maps a spelling to series, from the strictest to the loosest.
        self._ids, self._own, self._aliases, self._bare, self._loose = (
            defaultdict[str, set[str]](set) for _ in range(5)
        )
        for edition in sorted(editions, key=lambda each: (each["year"], each["id"])):
            if not edition["retired"]:
                self._index(edition, entries.get(edition["id"], ()))

    def _index(self, edition: Mapping[str, Any], entries: Sequence[SourceEntry]) -> None:
        series = edition["series"]
        self._latest[series] = edition
        self._sites[series].add(site_of(edition["url"]))
        self._ids[compact(edition["id"])].add(series)
        self._own[compact(edition["acronym"])].add(series)
        for alias in edition["aliases"]:
            self._aliases[alias].add(series)
        for acronym in {edition["acronym"], *(entry.given.acronym for entry in entries)}:
            self._bare[_bare(acronym)].add(series)
            self._sponsors[series] |= SPONSORS.intersection(exact_terms(acronym))
            for part in re.split("[/()]", acronym):
                self._loose[_bare(part).removeprefix("sig")].add(series)
        for listing in (entry.given for entry in entries):
            if isinstance(key := listing.extras.get("dblp"), str):
                self._loose[compact(key)].add(series)
            if name := listing.schedule.facts.get(NAME):
                self._full_names[series] = name.text
                self._sponsors[series] |= SPONSORS.intersection(exact_terms(name.text))
                self._loose[_bare(re.sub(r"\(.*\)", "", name.text))].add(series)

    def find(self, name: str, url: str = "") -> Mapping[str, Any]:
        """Return the series' latest edition. The error of a failed search names the nearest ones."""
        found = self._matches(name)
        if found[1:] and is_web_address(url):
            found = [series for series in found if site_of(url) in self._sites[series]] or found
        if found[1:]:
            raise UnknownSeriesError(
                f"{name!r} may be {self._listed(found)}; write the id of the one that you mean"
            )
        if found:
            return self._latest[found[0]]
        if not self._latest:
            raise UnknownSeriesError(f"{name!r} has no year and link, and no directory has been imported yet")
        nearest = self._nearest(name)
        hint = f"did you mean {self._listed(nearest)}? If not, give" if nearest else "give"
        raise UnknownSeriesError(f"no imported series is called {name!r}; {hint} its year and link")

    def _matches(self, name: str) -> list[str]:
        # "NeurIPS (NIPS)" and "PETS/PoPETs" are tried whole, and then in parts.
        for text in filter(compact, (name, *re.split("[/()]", name))):
            exact, bare = compact(text), _bare(text)
            tries = (
                *(index.get(exact, ()) for index in (self._ids, self._own, self._aliases)),
                self._abbreviated(text),
                self._sponsored(text, self._bare.get(bare, ())),
                self._sponsored(text, self._loose.get(bare.removeprefix("sig"), ())),
            )
            if found := next(filter(None, tries), None):
                return sorted(found)
        return []

    def _sponsored(self, name: str, found: Iterable[str]) -> list[str]:
        """Leave out the series whose names show another sponsor: "IEEE SEC" is not IFIP's."""
        typed = SPONSORS.intersection(exact_terms(name))
        own = {series: self._sponsors[series] for series in found if _bare(name)}
        return [series for series in own if not (typed and own[series]) or typed & own[series]]

    def _abbreviated(self, name: str) -> list[str]:
        """Match a name of several words whose last one is cut short, as in "USENIX Sec"."""
        *first, last = exact_terms(name) or [""]
        if not first or len(last) < 3:
            return []
        return [
            series
            for series, edition in sorted(self._latest.items())
            if (words := exact_terms(edition["acronym"]))[:-1] == first and words[-1].startswith(last)
        ]

    def _nearest(self, name: str) -> list[str]:
        spellings = {**self._loose, **self._bare, **self._own}
        bare = _bare(name)
        close = difflib.get_close_matches(bare, spellings, n=_MOST_NAMED - 1, cutoff=0.7)
        close += [each for each in self._own if len(bare) > 2 and bare in each]
        return list(dict.fromkeys(series for each in close for series in sorted(spellings[each])))

    def _listed(self, found: Sequence[str]) -> str:
        def described(series: str) -> str:
            latest, name = (
                self._latest[series],
                shorten(self._full_names.get(series, ""), 80, placeholder="…"),
            )
            return f"{latest['acronym']} ({', '.join(filter(None, (latest['id'], name)))})"

        return " or ".join(map(described, found[:_MOST_NAMED]))


def _bare(name: str) -> str:
    """Drop sponsors and words such as "conference", so that "IEEE S and P" is "S&P"."""
    return "".join(word for word in exact_terms(name) if word not in SPONSORS | _GENERIC | _JOINTS)
