"""Where the event is: a town and its country, or online."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain

from confcrawl.base.names import edition_years, names_acronym, years_in
from confcrawl.base.text import UNSPACED, compact, exact_terms, fold, length, terms
from confcrawl.extract.event.mentions import FIRST_SCREEN, EventDays
from confcrawl.extract.event.place_names import PlaceName, place_names
from confcrawl.extract.event.structured import structured_events
from confcrawl.extract.labels.phrases import SENTENCE_END
from confcrawl.extract.linear_model import Decision, Features, Weights, best_first, named, score
from confcrawl.extract.lines.clusters import Cluster, cluster_of_text
from confcrawl.extract.pairing.statements import PairedPage
from confcrawl.extract.subject.naming import is_other_track
from confcrawl.extract.subject.site import Site
from confcrawl.lexicon.vocabulary import FULL_PAPERS, PAPERS
from confcrawl.model.schedule import CANCELLED, LONGEST_QUOTE, MAIN_TRACK

ONLINE = "Online"

_MOST_OPTIONS = 4
_CREDIBLE = -2  # a mention's score
_MOST_LINES = 60  # of one page
_MOST_READ = 300  # lines of one page, for the countries that it names
_LONGEST_LINE = 150  # terms
_SHORT_LINE = 15
_ADDRESS_LINES = 3
_SUBJECT_TERMS = 10
_NAME_CHARACTERS = 5
_NAME_JOINERS = ("of", "de", "di", "do", "da", "du", "del", "d", "degli", "zu")
_AFTER_A_PLACE = 45  # characters
_QUOTED_BEFORE, _QUOTED_AFTER = 16, 10


@dataclass(eq=False)
class Place:
    text: str
    key: object  # equal for Bangalore and Bengaluru
    quote: str
    page: str
    features: Features
    zone: str = ""
    terms: Sequence[str] = ()  # of its name, as printed
    country: str = ""  # its code, if nothing beside the name bears that out

    @property
    def is_metadata(self) -> bool:
        return any(f"place.in_{part}" in self.features for part in ("title", "description", "json_ld"))

    @property
    def answers(self) -> Mapping[str, str]:
        return {"place": self.text}


def place_decision(site: Site, days: Sequence[EventDays], weights: Weights) -> Decision[Place]:
    """`days` are the mentions of the event's days, beside which the place usually stands."""
    by_place: dict[object, list[Place]] = defaultdict(list)
    for n, page in enumerate(() if site.subject.is_a_special_issue else site.pages):
        beside = {mention.line.index for mention in days if mention.line and mention.page == page.layout.url}
        lines = chain(_metadata(page, n == 0, site), _telling_lines(page, n == 0, beside, site))
        for cluster, features in lines:
            for place in _places_in(cluster, page.layout.url, features, site):
                by_place[place.key].append(place)
    counts = Counter(chain.from_iterable(line.cluster.terms for page in site.pages for line in page.lines))
    shown = {
        key: max((score(each.features, weights) for each in same if not each.is_metadata), default=-math.inf)
        for key, same in by_place.items()
    }
    countries = _countries_named(site) if by_place else set()
    options = []
    for key, same in by_place.items():
        best, *others = best_first(same, weights)
        quotes = {other.quote for other in others if score(other.features, weights) > _CREDIBLE} - {
            best.quote
        }
        best.features |= named(
            "place",
            repeated=min(len(quotes), 3) / 3,
            often_named=min(_mentions(best, counts) - 1, 8) / 8,
            ruled_out=any("place.ruled_out" in place.features for place in same),
            with_country=any("place.with_country" in place.features for place in same),
            # A title and a description are often left over from last year's site.
            only_in_metadata=best.is_metadata and shown[key] <= _CREDIBLE and max(shown.values()) > 0,
            # Many a word or name is also some small town far away.
            country_never_named=bool(best.country) and best.country not in countries,
            only_in_university_names=all("place.in_a_university" in place.features for place in same),
        )
        options.append(best)
    return Decision.at_most_one(best_first(options, weights)[:_MOST_OPTIONS])


def _countries_named(site: Site) -> set[str]:
    """A site in German need not say that it is in Germany."""
    gazetteer = site.vocabulary.gazetteer
    words = exact_terms(
        " ".join(line.cluster.text for page in site.pages for line in page.lines[:_MOST_READ])
    )
    at_home = (
        code for code, its in gazetteer.languages.items() if not its.isdisjoint(site.vocabulary.languages)
    )
    return {*gazetteer.countries.found(words), *at_home, *(["US"] if gazetteer.states.scan(words) else [])}


def _mentions(place: Place, counts: Counter[str]) -> int:
    """The host town keeps coming up: in addresses, directions and the organisers' university."""
    return max(min((counts[term] for term in place.terms), default=1), 1)


def _metadata(page: PairedPage, is_entry: bool, site: Site) -> Iterator[tuple[Cluster, Features]]:
    layout = page.layout
    texts = [(layout.title, "in_title"), (layout.description, "in_description")] if is_entry else []
    for event in structured_events(layout):
        if event.start.year == site.subject.year:
            texts.append((ONLINE if event.online else event.place, "in_json_ld"))
    for text, feature in texts:
        if cluster := cluster_of_text(text):
            yield cluster, named("place", **{feature: True})


def _telling_lines(
    page: PairedPage, is_entry: bool, beside: set[int], site: Site
) -> Iterator[tuple[Cluster, Features]]:
    vocabulary, count = site.vocabulary, 0
    headings: list[int] = []
    near_days = {n + step for n in beside for step in range(-2, 3)}
    has_venue_words = [bool(vocabulary.venue.scan(line.cluster.terms)) for line in page.lines]
    for line in page.lines:
        cluster, n = line.cluster, line.index
        if cluster.length > _LONGEST_LINE or page.hides(line):
            continue
        is_short = cluster.length <= _SHORT_LINE
        has_heading = bool(headings) and n - headings[-1] <= _ADDRESS_LINES
        if any(
            length(cluster.terms[:at]) < 1 for at, _, _ in vocabulary.venue_headings.scan(cluster.terms[:6])
        ):
            has_heading = True
            if cluster.length <= 2:
                headings.append(n)
        under_venue = bool(n and has_venue_words[n - 1] and len(page.lines[n - 1].cluster.terms) <= 3)
        if not (is_entry or has_heading or under_venue or has_venue_words[n] or n in near_days):
            continue
        features = named(
            "place",
            same_line_as_days=n in beside,
            next_to_days=is_short and n not in beside and n in near_days,
            near_top=is_entry and is_short and cluster.box.top < FIRST_SCREEN,
            venue_words=under_venue,
            venue_heading=has_heading,
        )
        is_telling = (
            features or (is_entry and names_acronym(cluster.text, site.subject.acronym)) or has_venue_words[n]
        )
        if is_telling and ((count := count + 1) <= _MOST_LINES or n in beside):
            yield cluster, features


def _places_in(cluster: Cluster, url: str, features: Features, site: Site) -> Iterator[Place]:
    vocabulary, words = site.vocabulary, cluster.terms
    names = [
        name
        for name in place_names(cluster, vocabulary)
        if compact(name.text) != compact(site.subject.acronym)
    ]
    wholes = {name: _whole_name(name, cluster) for name in names}
    plain = [name for name in names if not vocabulary.places.universities.found(wholes[name])]
    for name in names:
        country = vocabulary.gazetteer.country_names[name.country].removeprefix("The ")
        own = _name_features(name, cluster, site) | _sentence_features(cluster, name.start, site)
        is_a_hall = bool(vocabulary.places.halls.found(wholes[name]))
        if is_a_hall or name not in plain:
            own.pop("place.in_another_name", None)
        own |= named(
            "place",
            not_first_in_line=any(other.confirmed and other.start < name.start for other in plain),
            in_a_hall=is_a_hall,
            in_a_university=name not in plain,
            # "University of London, in Egham"
            university_before_its_town=name not in plain
            and any(0 <= other.start - name.end < 6 for other in plain),
        )
        text = name.text if name.text == country else f"{name.text}, {country}"
        is_unconfirmed = not (name.confirmed or (name.town and name.town.spelling))
        key, zone = (name.town.id, name.town.zone) if name.town else (text, "")
        yield Place(
            text,
            key,
            _quote(cluster, name.start),
            url,
            features | own,
            zone,
            words[name.start : name.end],
            name.country * is_unconfirmed,
        )
    for start, end, is_certain in vocabulary.online.scan(words)[:1]:
        is_alone = len(words) <= _SHORT_LINE and not names  # "Vienna & online" is in Vienna
        sentence = cluster.terms_in(*_sentence_at(cluster, cluster.spans[start][0], is_cut=not is_alone))
        also_in_person = vocabulary.notices.in_person.found(words) and not vocabulary.notices.verbs.found(
            words
        )
        is_hybrid = vocabulary.hybrid.found(sentence) or also_in_person
        if (is_certain or is_alone) and not is_hybrid:
            own = named("place", online=True, said_to_be_online=is_certain)
            own |= _sentence_features(cluster, start, site) | _online_features(cluster, start, end, site)
            yield Place(ONLINE, ONLINE, _quote(cluster, start), url, features | own)


def _whole_name(name: PlaceName, cluster: Cluster) -> list[str]:
    """The terms of the longer name that it is part of, such as "Carnegie Mellon University"."""
    if UNSPACED.match(cluster.terms[name.start]):
        return cluster.terms[name.start : name.end + _NAME_CHARACTERS]

    def is_joined(n: int, other: int) -> bool:
        word = cluster.text[slice(*cluster.spans[other])]
        return not cluster.gap_before(n).strip(" -'’") and (word[0].isupper() or word in _NAME_JOINERS)

    start, end = name.start, name.end
    while start and is_joined(start, start - 1):
        start -= 1
    while end < len(cluster.terms) and is_joined(end, end):
        end += 1
    return cluster.terms[start:end]


def _online_features(cluster: Cluster, start: int, end: int, site: Site) -> Features:
    """What is said to be online may be a part of the event, or for a part of its guests."""
    vocabulary, (first, last) = site.vocabulary, _sentence_at(cluster, cluster.spans[start][0], is_cut=True)
    before, after = (
        cluster.terms_in(first, cluster.spans[start][0]),
        cluster.terms_in(cluster.spans[start][0], last),
    )
    subject = [*before[-_SUBJECT_TERMS:], *after[: end - start + 1]]
    tracks = (
        {*filter(is_other_track, vocabulary.tracks.found(subject))}
        - site.subject.own_tracks
        - {FULL_PAPERS, PAPERS}
    )
    # "The conference and its workshops"
    is_all = not vocabulary.conjunctions.isdisjoint(before) and (
        names_acronym(" ".join(before), site.subject.acronym)
        or MAIN_TRACK in vocabulary.self_descriptions.found(before)
    )
    years = edition_years(cluster.text[first : cluster.spans[start][0]], site.subject.acronym)
    return named(
        "place",
        side_event=bool(tracks or vocabulary.places.side_events.found(subject)) and not is_all,
        online_for_some=bool(vocabulary.places.for_some.found([*before[-4:], *after[: end - start + 6]])),
        denied=bool(
            vocabulary.denial.found(before[-3:]) or vocabulary.notices.unsure.found(before[-_SUBJECT_TERMS:])
        ),
        other_year=bool(years) and site.subject.year not in (None, years[-1]),
    )


def _sentence_at(cluster: Cluster, at: int, is_cut: bool) -> tuple[int, int]:
    ends = [match.end() for match in SENTENCE_END.finditer(cluster.text)] if is_cut else []
    return max((end for end in ends if end <= at), default=0), min(
        (end for end in ends if end > at), default=len(cluster.text)
    )


def _sentence_features(cluster: Cluster, term: int, site: Site) -> Features:
    """One paragraph may tell of this edition, of the last, and of where a speaker held a post."""
    vocabulary, at = site.vocabulary, cluster.spans[term][0]
    start, end = _sentence_at(cluster, at, is_cut=cluster.length > _SHORT_LINE)
    sentence = cluster.text[start:end]
    # Years further on are those of the places named there.
    words, years = terms(sentence), years_in(sentence[: at - start + _AFTER_A_PLACE])
    is_named = names_acronym(sentence, site.subject.acronym)
    is_about_an_event = is_named or bool(vocabulary.event_kinds.found(exact_terms(sentence)))
    is_held = bool(vocabulary.venue.found(words)) and (is_about_an_event or len(words) <= _SHORT_LINE)
    return named(
        "place",
        candidate=True,
        this_conference=is_named,
        venue_words=is_held,
        about_this_event=is_held and bool(vocabulary.self_descriptions.found(exact_terms(sentence))),
        other_year=bool(years) and site.subject.year not in (None, *years),
        about_the_past=bool(vocabulary.past_editions.found(words)),
    )


def _name_features(name: PlaceName, cluster: Cluster, site: Site) -> Features:
    before = cluster.terms[max(name.start - 2, 0) : name.start]
    following = cluster.text[cluster.spans[name.end - 1][1] :][:2]
    # As in "Real-World" and "Hudson Street".
    runs_on = following[:1] in " -" and following[1:].isupper() and not name.confirmed
    is_joined = name.start and cluster.gap_before(name.start) == " "
    is_institution = bool(is_joined and site.vocabulary.institutions.found(before))
    return named(
        "place",
        with_country=name.confirmed,
        unlisted_town=name.town is None,
        size=min(max(math.log10(name.town.population + 1) - 4, 0), 2) / 2 if name.town else 0,
        other_spelling=bool(name.town and not name.town.is_main_name) * (0.2 if name.confirmed else 1),
        in_its_own_script=bool(name.town and name.town.spelling),
        after_in=bool(site.vocabulary.place_prepositions.found(before[-1:])),
        in_an_institution=is_institution,
        ruled_out=CANCELLED in site.vocabulary.notices.verbs.ending(cluster.terms[: max(name.start - 1, 0)]),
        affiliation=is_institution and _begins_with_a_person(cluster, site),
        in_another_name=runs_on
        or bool(is_joined and not name.confirmed and _follows_a_name(name, cluster, site)),
    )


def _begins_with_a_person(cluster: Cluster, site: Site) -> bool:
    """As "Ada Milton, University of Oslo" does."""
    words = re.split("[,(]", cluster.text)[0].split()
    is_listed = site.vocabulary.institutions.found(terms(" ".join(words)))
    return 2 <= len(words) <= 3 and all(word.istitle() for word in words) and not is_listed


def _follows_a_name(name: PlaceName, cluster: Cluster, site: Site) -> bool:
    """As a surname does."""
    previous = cluster.text[slice(*cluster.spans[name.start - 1])]
    return previous.istitle() and not site.vocabulary.is_no_town(fold(previous))


def _quote(cluster: Cluster, term: int) -> str:
    first, last = max(term - _QUOTED_BEFORE, 0), min(term + _QUOTED_AFTER, len(cluster.spans) - 1)
    is_short = cluster.length <= _QUOTED_BEFORE + _QUOTED_AFTER
    text = cluster.text if is_short else cluster.text[cluster.spans[first][0] : cluster.spans[last][1]]
    return text[:LONGEST_QUOTE]
