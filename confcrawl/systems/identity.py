"""Whether a system is for this edition's main track. Sites often keep an old link, or a workshop's."""

import re
from collections.abc import Sequence
from urllib.parse import parse_qsl, unquote, urlsplit

from confcrawl.extract.pairing.round_names import round_names
from confcrawl.lexicon.vocabulary import Vocabulary
from confcrawl.model.edition import Edition
from confcrawl.model.names import SPONSORS, acronym_pattern, edition_years, full_year, subject_words, years_in
from confcrawl.model.systems import SiteLinks, SystemReading
from confcrawl.text import exact_terms, fold, terms

_SHORT_YEAR = re.compile(r"(?<=[a-z]{2})['’-]?([1-4]\d)(?![\d:]|st\b|nd\b|rd\b|th\b)")


def own_systems(
    readings: Sequence[SystemReading], edition: Edition, site: SiteLinks, vocabulary: Vocabulary
) -> list[SystemReading]:
    """Keep each system that names this edition, once. One that never answered is judged by its address."""
    own: dict[str, SystemReading] = {}
    for each in readings:
        url = each.link.url
        if each.system and (
            _title_names(each.title, url, edition, site, vocabulary)
            if each.title
            else address_names(url, edition, vocabulary)
        ):
            own.setdefault(each.page or url, each)
    return list(own.values())


def years_in_address(url: str, acronym: str) -> set[int]:
    text = fold(_address(url))
    serial = re.sub(r"/event/\d+", "", text)  # Indico numbers its events
    return years_in(serial, acronym) or {full_year(each) for each in _SHORT_YEAR.findall(serial)}


def address_names(url: str, edition: Edition, vocabulary: Vocabulary) -> bool:
    """Whether a part of the address is this edition's name and nothing more, as in abc27.hotcrp.com."""
    if vocabulary.names_another_track(terms(_address(url))):
        return False
    parts = re.split(r"[./?&=#]", _address(url))
    for _, venue in parse_qsl(urlsplit(url).query):  # such as "ABC.org/2027/Conference"
        owner, *rest = venue.split("/")
        parts += [" ".join(rest), " ".join([owner.partition(".")[0], *rest])]
    return any(
        edition.year in edition_years(part, name) and all(_is_plain(w, vocabulary) for w in _rest(part, name))
        for part in parts
        if (name := _name_in(part, edition))
    )


def _title_names(title: str, url: str, edition: Edition, site: SiteLinks, vocabulary: Vocabulary) -> bool:
    """The title must have this edition's name and year, and no word that the site does not use of itself."""
    name = _name_in(title, edition)
    years = set(edition_years(title, name) if name else ()) or years_in(title) or years_in_address(url, name)
    if edition.year not in years or not (name or len(subject_words(title)) >= 2):
        return False
    rest, own_title = _rest(title, name), terms(site.title)
    if vocabulary.names_another_track([word for word in rest if word not in own_title]):
        return False
    own = {*own_title, *terms(site.opening)}
    return all(word in own or _is_plain(word, vocabulary) for word in rest)


def _name_in(text: str, edition: Edition) -> str:
    """Return the form of the acronym that the text has: "ACM SIGKDD" may also be "SIGKDD" or "KDD"."""
    bare = " ".join(word for word in exact_terms(edition.acronym) if word not in SPONSORS)
    forms = filter(None, (edition.acronym, bare, bare.removeprefix("sig") if len(bare) > 5 else ""))
    return next((form for form in forms if acronym_pattern(form).search(fold(text))), "")


def _rest(text: str, name: str) -> list[str]:
    without = acronym_pattern(name).sub(" ", fold(text)) if name else fold(text)
    return terms(re.sub(r"\d+(st|nd|rd|th)?", " ", without))


def _is_plain(word: str, vocabulary: Vocabulary) -> bool:
    return (
        word in SPONSORS or word in vocabulary.of_any_system or bool(round_names([word, "round"], vocabulary))
    )


def _address(url: str) -> str:
    parts = urlsplit(url)
    return unquote(f"{parts.hostname}{parts.path}?{parts.query}")
