"""The country and the continent of a place, as a directory or a site writes it."""

import difflib
from collections.abc import Iterator, Sequence
from functools import lru_cache

from confcrawl.errors import InputError
from confcrawl.lexicon import vocabulary
from confcrawl.lexicon.gazetteer import Gazetteer
from confcrawl.lexicon.keyword_files import ENGLISH
from confcrawl.lexicon.word_lists import WordLists
from confcrawl.text import Phrases, exact_terms, terms

ONLINE = "Online"
CONTINENTS = {
    "AF": "Africa",
    "AN": "Antarctica",
    "AS": "Asia",
    "EU": "Europe",
    "NA": "North America",
    "OC": "Oceania",
    "SA": "South America",
}
_CONTINENTS = Phrases(((name, name) for name in CONTINENTS.values()), exact_terms)


@lru_cache(maxsize=50_000)
def regions_of(place: str) -> tuple[str, ...]:
    """Return the English names of the place's continent and country, and ONLINE if it is that."""
    words = vocabulary.load()
    gazetteer = words.gazetteer
    codes = _countries(place, gazetteer)
    names = [CONTINENTS[gazetteer.continents[code]] for code in codes]
    names += [gazetteer.country_names[code] for code in codes]
    return tuple(dict.fromkeys(names + [ONLINE] * bool(words.online.found(terms(place)))))


def _countries(place: str, gazetteer: Gazetteer) -> list[str]:
    words, parts = exact_terms(place), [part.strip(" .") for part in place.split(",")]
    towns = [town for part in parts for town in gazetteer.towns(" ".join(exact_terms(part)))]
    countries, states = gazetteer.countries.scan(words), gazetteer.states.scan(words)
    if states and all(end <= states[-1][1] for _, end, _ in countries):
        # It ends in a US state, as "New Mexico" does. Only the town tells which Georgia is meant.
        namesakes = [code for *span, code in countries if tuple(span) == states[-1][:2]]
        return [code for code in namesakes if any(town.country == code for town in towns)] or ["US"]
    if countries:
        last = countries[-1][2]
        return ["US"] if last == "US" else list(dict.fromkeys(code for *_, code in countries))
    if any(town.country == "US" and town.state in parts[1:] for town in towns):
        return ["US"]
    if abroad := [town.country for town in towns if town.country in parts[1:]]:
        return abroad[:1]
    if {*parts[1:]} & gazetteer.state_codes:
        return ["US"]
    return [max(towns, key=lambda town: (town.is_main_name, town.population)).country] if towns else []


def regions_in(words: Sequence[str]) -> Iterator[tuple[int, int, str]]:
    """Yield the start, end and English name of each country and continent among these folded words."""
    gazetteer = vocabulary.load().gazetteer
    yield from _CONTINENTS.scan(words)
    for start, end, code in gazetteer.countries.scan(words):
        yield start, end, gazetteer.country_names[code]


def region_named(text: str) -> str:
    """Return the English name of what a user typed, such as "USA", "de" or "europe"."""
    words, names = exact_terms(text), vocabulary.load().gazetteer.country_names
    if whole := [name for start, end, name in regions_in(words) if end - start == len(words)]:
        return whole[0]
    if words in (["online"], ["virtual"]):
        return ONLINE
    if name := names.get(text.strip().upper()):
        return name
    known = [*CONTINENTS.values(), *names.values()]
    close = difflib.get_close_matches(text.strip().title()[:60], known, n=2, cutoff=0.7)
    hint = f"Did you mean {' or '.join(close)}?" if close else "Give one such as Japan, Europe or online."
    raise InputError(f"There is no country or continent {text[:60]!r}. {hint}")


@lru_cache(maxsize=500)
def other_names(region: str) -> list[str]:
    """Return a country's other English names, such as "usa"."""
    names = vocabulary.load().gazetteer.country_names
    listed = WordLists([ENGLISH]).entries("places", "countries")
    return [alias for code, aliases in listed if names.get(code) == region for alias in aliases]
