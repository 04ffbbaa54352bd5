"""Where the event is: a town and its country, or online."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain

from confcrawl.extract.event.mentions import FIRST_SCREEN, EventDays
from confcrawl.extract.event.place_features import SHORT_LINE, online_features, sentence_at, town_features
from confcrawl.extract.event.place_names import place_names
from confcrawl.extract.event.structured import structured_events
from confcrawl.extract.linear_model import Decision, Features, Weights, best_first, named, score
from confcrawl.extract.lines.clusters import Cluster, cluster_of_text
from confcrawl.extract.pairing.statements import PairedPage
from confcrawl.extract.subject.site import EditionPages
from confcrawl.model.names import names_acronym
from confcrawl.model.schedule import LONGEST_QUOTE
from confcrawl.text import compact, exact_terms, length

ONLINE = "Online"

_MOST_OPTIONS = 4
_CREDIBLE, _STATED = -2, 2  # a mention's score
_MOST_LINES = 60  # of one page
_MOST_READ = 300  # lines of one page, for the countries that it names
_LONGEST_LINE = 150  # terms
_ADDRESS_LINES = 3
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
    country: str = ""  # its ISO code, only if the text beside the name does not confirm it

    @property
    def is_metadata(self) -> bool:
        return any(f"place.in_{part}" in self.features for part in ("title", "description", "json_ld"))

    @property
    def answers(self) -> Mapping[str, str]:
        return {"place": self.text}


def place_decision(site: EditionPages, days: Sequence[EventDays], weights: Weights) -> Decision[Place]:
    """`days` are the mentions of the event's days, beside which the place usually stands."""
    by_place: dict[object, list[Place]] = defaultdict(list)
    for n, page in enumerate(() if site.subject.is_a_special_issue else site.pages):
        beside = {mention.line.index for mention in days if mention.line and mention.page == page.layout.url}
        lines = chain(_metadata(page, n == 0, site), _telling_lines(page, n == 0, beside, site))
        for cluster, features in lines:
            for place in _places_in(cluster, page.layout.url, features, site):
                by_place[place.key].append(place)
    counts = Counter(chain.from_iterable(line.cluster.terms for page in site.pages for line in page.lines))
    # Beside the days or a word such as "venue", the page itself says where.
    stated = {
        key
        for key, same in by_place.items()
        for each in same
        if not each.is_metadata and score(each.features, weights) > _STATED
        if any(
            f"place.{name}" in each.features for name in ("same_line_as_days", "next_to_days", "venue_words")
        )
    }
    countries = _countries_named(site) if by_place else set()
    options = []
    for same in by_place.values():
        best, *others = best_first(same, weights)
        quotes = {other.quote for other in others if score(other.features, weights) > _CREDIBLE}
        quotes.discard(best.quote)
        best.features |= named(
            "place",
            repeated=min(len(quotes), 3) / 3,
            often_named=min(_mentions(best, counts) - 1, 8) / 8,
            ruled_out=any("place.ruled_out" in place.features for place in same),
            with_country=any("place.with_country" in place.features for place in same),
            # A title and a description are often left over from last year's site.
            only_in_metadata=bool(stated) and all(each.is_metadata for each in same),
            # Many ordinary words and names are also small towns far away.
            country_never_named=bool(best.country) and best.country not in countries,
            only_in_university_names=all("place.in_a_university" in place.features for place in same),
        )
        options.append(best)
    return Decision.at_most_one(best_first(options, weights)[:_MOST_OPTIONS])


def _countries_named(site: EditionPages) -> set[str]:
    """Return the countries that the site names, or whose language it is written in."""
    gazetteer = site.vocabulary.gazetteer
    words = exact_terms(
        " ".join(line.cluster.text for page in site.pages for line in page.lines[:_MOST_READ])
    )
    at_home = (
        code for code, its in gazetteer.languages.items() if not its.isdisjoint(site.vocabulary.languages)
    )
    return {*gazetteer.countries.found(words), *at_home, *(["US"] if gazetteer.states.scan(words) else [])}


def _mentions(place: Place, counts: Counter[str]) -> int:
    """Count the place's mentions. The host town recurs in addresses, directions and affiliations."""
    return max(min((counts[term] for term in place.terms), default=1), 1)


def _metadata(page: PairedPage, is_entry: bool, site: EditionPages) -> Iterator[tuple[Cluster, Features]]:
    layout = page.layout
    texts = [(layout.title, "in_title"), (layout.description, "in_description")] if is_entry else []
    for event in structured_events(layout):
        if event.start.year == site.subject.year:
            texts.append((ONLINE if event.online else event.place, "in_json_ld"))
    for text, feature in texts:
        if cluster := cluster_of_text(text):
            yield cluster, named("place", **{feature: True})


def _telling_lines(
    page: PairedPage, is_entry: bool, beside: set[int], site: EditionPages
) -> Iterator[tuple[Cluster, Features]]:
    vocabulary, count = site.vocabulary, 0
    headings: list[int] = []
    near_days = {n + step for n in beside for step in range(-2, 3)}
    has_venue_words = [bool(vocabulary.venue.scan(line.cluster.terms)) for line in page.lines]
    for line in page.lines:
        cluster, n = line.cluster, line.index
        if cluster.length > _LONGEST_LINE or page.hides(line):
            continue
        is_short = cluster.length <= SHORT_LINE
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


def _places_in(cluster: Cluster, url: str, features: Features, site: EditionPages) -> Iterator[Place]:
    vocabulary, acronym = site.vocabulary, compact(site.subject.acronym)
    names = [name for name in place_names(cluster, vocabulary) if compact(name.text) != acronym]
    for name in names:
        country = vocabulary.gazetteer.country_names[name.country].removeprefix("The ")
        text = name.text if name.text == country else f"{name.text}, {country}"
        is_unconfirmed = not (name.confirmed or (name.town and name.town.spelling))
        yield Place(
            text,
            name.town.id if name.town else text,
            _quote(cluster, name.start),
            url,
            features | town_features(name, names, cluster, site),
            name.town.zone if name.town else "",
            cluster.terms[name.start : name.end],
            name.country * is_unconfirmed,
        )
    for start, end, is_certain in vocabulary.online.scan(cluster.terms)[:1]:
        is_alone = len(cluster.terms) <= SHORT_LINE and not names  # "Vienna & online" is in Vienna
        if (is_certain or is_alone) and not _is_hybrid(cluster, start, site):
            own = named("place", online=True, said_to_be_online=is_certain)
            own |= online_features(cluster, start, end, site)
            yield Place(ONLINE, ONLINE, _quote(cluster, start), url, features | own)


def _is_hybrid(cluster: Cluster, term: int, site: EditionPages) -> bool:
    """Whether the event is only partly online. A cancelled meeting in person does not make it hybrid."""
    vocabulary, words = site.vocabulary, cluster.terms
    sentence = cluster.terms_in(*sentence_at(cluster, cluster.spans[term][0], cluster.length > SHORT_LINE))
    also_in_person = vocabulary.notices.in_person.found(words) and not vocabulary.notices.verbs.found(words)
    return bool(vocabulary.hybrid.found(sentence) or also_in_person)


def _quote(cluster: Cluster, term: int) -> str:
    first, last = max(term - _QUOTED_BEFORE, 0), min(term + _QUOTED_AFTER, len(cluster.spans) - 1)
    is_short = cluster.length <= _QUOTED_BEFORE + _QUOTED_AFTER
    text = cluster.text if is_short else cluster.text[cluster.spans[first][0] : cluster.spans[last][1]]
    return text[:LONGEST_QUOTE]
