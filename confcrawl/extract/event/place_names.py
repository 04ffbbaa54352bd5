"""The towns that a line of text names, checked against the gazetteer."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from confcrawl.extract.lines.clusters import Cluster
from confcrawl.lexicon.gazetteer import Town
from confcrawl.lexicon.vocabulary import Vocabulary
from confcrawl.text import UNSPACED, exact_terms, fold, stem

_ZONE_AREA = re.compile(r"\b(?:Europe|America|Asia|Africa|Australia|Pacific)/$")  # as in Europe/Berlin
_CYRILLIC = re.compile("[А-Яа-яЁё]")
_IN_BRACKETS = re.compile(r" ?\([^()]{1,20}\)")
_LONGEST_NAME = 4  # terms
_COUNTRY_WITHIN = 4  # terms after the town, which leaves room for a province


class PlaceName(NamedTuple):
    text: str  # as printed
    town: Town | None  # None for a place that is known only from the country after it
    country: str  # ISO code
    confirmed: bool  # its country or state follows
    start: int  # among the cluster's terms
    end: int


def place_names(cluster: Cluster, vocabulary: Vocabulary) -> Iterator[PlaceName]:
    gazetteer = vocabulary.gazetteer
    if not gazetteer.may_name_a_place([*exact_terms(cluster.text), *cluster.terms]):
        return
    printed = [cluster.text[start:end] for start, end in cluster.spans]
    words = [stem(word) if _CYRILLIC.match(word) else fold(word) for word in printed]
    regions = _regions(cluster, printed, words, vocabulary)
    start, last_found = 0, -_COUNTRY_WITHIN
    while start < len(words):
        name = None
        if _may_be_a_name(printed[start]):
            name = _town_at(cluster, printed, words, start, regions, vocabulary)
        if name is None and start in regions and start - last_found >= _COUNTRY_WITHIN:
            end, country, _ = regions[start]
            if not _runs_into_institution(cluster, end, vocabulary):
                name = _spot_before(cluster, printed, start, country, vocabulary)
        if name:
            yield name
            last_found = name.end
            # What follows a confirmed town is its province and country, and no further town.
            start = name.end
            if name.confirmed and (province := _IN_BRACKETS.match(cluster.text, cluster.spans[start - 1][1])):
                start = cluster.term_range(province.start(), province.end()).stop
            while name.confirmed and start in regions:
                start = regions[start][0]
        start += name is None or start <= name.start or name.town is None


def _regions(
    cluster: Cluster, printed: list[str], words: list[str], vocabulary: Vocabulary
) -> dict[int, tuple[int, str, str]]:
    """Find countries and US states. Map each one's first term to its end, its country and its state."""
    gazetteer = vocabulary.gazetteer
    regions = {
        start: (end, code, "")
        for start, end, code in gazetteer.countries.scan(words)
        if printed[start][0].isupper()
    }
    regions |= {
        start: (end, "US", code) for start, end, code in gazetteer.states.scan(words) if start not in regions
    }
    for n, word in enumerate(printed):
        if word in gazetteer.state_codes and n and n not in regions:
            ends_an_address = n == len(printed) - 1 and printed[n - 1].istitle()
            if _has_comma_before(cluster, n) or word == "DC" or ends_an_address:
                regions[n] = n + 1, "US", word
    return regions


def _may_be_a_name(word: str) -> bool:
    return word[0].isupper() or bool(UNSPACED.match(word))


def _has_comma_before(cluster: Cluster, n: int) -> bool:
    return "," in cluster.gap_before(n)


def _runs_into_institution(cluster: Cluster, end: int, vocabulary: Vocabulary) -> bool:
    """Whether the region begins an institution's name, as in "Georgia Institute of Technology"."""
    is_institution = bool(vocabulary.institutions.found(cluster.terms[end : end + 1]))
    return is_institution and cluster.gap_before(end) == " "


def _town_at(
    cluster: Cluster,
    printed: list[str],
    words: list[str],
    start: int,
    regions: dict[int, tuple[int, str, str]],
    vocabulary: Vocabulary,
) -> PlaceName | None:
    for end in range(min(start + _LONGEST_NAME, len(words)), start, -1):
        name = " ".join(words[start:end])
        towns = vocabulary.gazetteer.towns(name)
        if not towns or not (_may_be_a_name(printed[end - 1]) or cluster.gap_before(end - 1) in ("'", "’")):
            continue
        text = cluster.text[cluster.spans[start][0] : cluster.spans[end - 1][1]]
        if "," in text or vocabulary.is_no_town(name) or cluster.word_at(cluster.spans[start][0]).struck:
            continue
        if _ZONE_AREA.search(cluster.text, 0, cluster.spans[start][0]):
            continue
        if vocabulary.streets.found(words[end : end + 1]) and not _has_comma_before(cluster, end):
            continue
        if towns[0].spelling:
            return _in_its_own_script(towns, cluster, start, end, vocabulary)
        text = text.title() if text.isupper() else text
        following = [regions[n] for n in range(end, end + _COUNTRY_WITHIN) if n in regions][:2]
        own_region = regions.get(start, (0, "", ""))
        matching = [
            town
            for town in towns
            for _, country, state in following
            if town.country == country and state in ("", town.state)
        ]
        if own_region[0] >= end and not matching:
            # Singapore is a town and a country; Mexico and Florida are not meant as towns.
            matching = [
                t for t in towns if t.country == own_region[1] and t.is_main_name and t.population > 400_000
            ]
            if not matching:
                return None
        if following and not matching and end in regions and len(text) < 30:
            return PlaceName(text, None, following[-1][1], True, start, end)
        town = max(
            matching or towns,
            key=lambda town: (matching.count(town), town.population * (1 + 2 * town.is_main_name)),
        )
        return PlaceName(text, town, town.country, bool(matching), start, end)
    return None


def _in_its_own_script(
    towns: list[Town], cluster: Cluster, start: int, end: int, vocabulary: Vocabulary
) -> PlaceName | None:
    """A name in a non-Latin script is confirmed by a word for "city", since its country rarely follows."""
    is_a_zone = any(at == 0 for at, _, _ in vocabulary.times.zones.scan(cluster.terms[start : end + 3]))
    town, words = max(towns, key=lambda each: each.population), vocabulary.places
    is_a_town = (
        words.town.ending(cluster.terms[:start])
        if _CYRILLIC.match(town.spelling)
        else words.town.found(cluster.terms[end : end + 1])
    )
    text = f"{town.name} ({town.spelling})"
    return None if is_a_zone else PlaceName(text, town, town.country, bool(is_a_town), start, end)


def _spot_before(
    cluster: Cluster, printed: list[str], end: int, country: str, vocabulary: Vocabulary
) -> PlaceName | None:
    """A resort or an island is in no list of towns, but "Somewhere, Italy" is still a place."""
    if not end or not _has_comma_before(cluster, end):
        return None
    start = end
    while start and end - start < _LONGEST_NAME and printed[start - 1][0].isupper():
        start -= 1
        if start and cluster.gap_before(start).strip(" -"):
            break
    if not 0 < len(cluster.terms[start:end]) < _LONGEST_NAME:
        return None
    if vocabulary.institutions.found(cluster.terms[max(start - 2, 0) : end]):
        return None
    text = cluster.text[cluster.spans[start][0] : cluster.spans[end - 1][1]]
    if any(vocabulary.is_no_town(fold(word)) for word in printed[start:end]) or len(printed[start]) == 2:
        return None
    if cluster.word_at(cluster.spans[start][0]).struck:
        return None
    return PlaceName(text.title() if text.isupper() else text, None, country, True, start, end)
