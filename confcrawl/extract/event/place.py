"""Where the event is: a town and its country, or online."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain

from confcrawl.base.names import names_acronym, years_in
from confcrawl.base.text import compact, exact_terms, fold, terms
from confcrawl.extract.event.mentions import FIRST_SCREEN, EventDays
from confcrawl.extract.event.place_names import PlaceName, place_names
from confcrawl.extract.event.structured import structured_events
from confcrawl.extract.labels.phrases import SENTENCE_END
from confcrawl.extract.linear_model import Decision, Features, Weights, best_first, named, score
from confcrawl.extract.lines.clusters import Cluster, cluster_of_text
from confcrawl.extract.pairing.statements import PairedPage
from confcrawl.extract.subject.site import Site
from confcrawl.model.schedule import CANCELLED, LONGEST_QUOTE

ONLINE = "Online"

_MOST_OPTIONS = 4
_MOST_LINES = 60  # of one page
_LONGEST_LINE = 150  # terms
_SHORT_LINE = 15
_ADDRESS_LINES = 3
_AFTER_A_PLACE = 45  # characters
_QUOTED_BEFORE, _QUOTED_AFTER = 16, 10


@dataclass(eq=False)
class Place:
    text: str
    key: object  # equal for Bangalore and Bengaluru
    quote: str
    page: str
    features: Features

    @property
    def answers(self) -> Mapping[str, str]:
        return {"place": self.text}


def place_decision(site: Site, days: Sequence[EventDays], weights: Weights) -> Decision[Place]:
    """`days` are the mentions of the event's days, beside which the place usually stands."""
    by_place: dict[object, list[Place]] = defaultdict(list)
    for n, page in enumerate(site.pages):
        beside = {mention.line.index for mention in days if mention.line and mention.page == page.layout.url}
        lines = chain(_metadata(page, n == 0, site), _telling_lines(page, n == 0, beside, site))
        for cluster, features in lines:
            for place in _places_in(cluster, page.layout.url, features, site):
                by_place[place.key].append(place)
    options = []
    counts = Counter(chain.from_iterable(line.cluster.terms for page in site.pages for line in page.lines))
    for same in by_place.values():
        best, *others = best_first(same, weights)
        quotes = {other.quote for other in others if score(other.features, weights) > -2} - {best.quote}
        best.features |= named(
            "place",
            repeated=min(len(quotes), 3) / 3,
            often_named=0 if best.key == ONLINE else min(_mentions(best, counts) - 1, 8) / 8,
            ruled_out=any("place.ruled_out" in place.features for place in same),
            with_country=any("place.with_country" in place.features for place in same),
        )
        options.append(best)
    return Decision.at_most_one(best_first(options, weights)[:_MOST_OPTIONS])


def _mentions(place: Place, counts: Counter[str]) -> int:
    """The host town keeps coming up: in addresses, directions and the organisers' university."""
    return max(min(counts[term] for term in terms(place.text.partition(",")[0])), 1)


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
        if any(start == 0 for start, _, _ in vocabulary.venue_headings.scan(cluster.terms[:2])):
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
    for n, name in enumerate(names):
        country = vocabulary.gazetteer.country_names[name.country].removeprefix("The ")
        own = _name_features(name, cluster, site) | _sentence_features(cluster, name.start, site)
        own |= named("place", not_first_in_line=any(other.confirmed for other in names[:n]))
        text = name.text if name.text == country else f"{name.text}, {country}"
        key = name.town.id if name.town else text
        yield Place(text, key, _quote(cluster, name.start), url, features | own)
    for start, _, is_certain in vocabulary.online.scan(words)[:1]:
        is_alone = len(words) <= _SHORT_LINE and not names  # "Vienna & online" is in Vienna
        if (is_certain or is_alone) and not vocabulary.hybrid.found(words):
            own = named("place", online=True, said_to_be_online=is_certain)
            own |= _sentence_features(cluster, start, site)
            yield Place(ONLINE, ONLINE, _quote(cluster, start), url, features | own)


def _sentence_features(cluster: Cluster, term: int, site: Site) -> Features:
    """One paragraph may tell of this edition, of the last, and of where a speaker held a post."""
    vocabulary, at = site.vocabulary, cluster.spans[term][0]
    ends = [match.end() for match in SENTENCE_END.finditer(cluster.text) if cluster.length > _SHORT_LINE]
    start = max((end for end in ends if end <= at), default=0)
    sentence = cluster.text[start : min((end for end in ends if end > at), default=None)]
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
