"""What the words around one mention of a town, or of "online", say about it."""

import math
import re
from collections.abc import Sequence

from confcrawl.extract.event.place_names import PlaceName
from confcrawl.extract.labels.phrases import SENTENCE_END
from confcrawl.extract.linear_model import Features, named
from confcrawl.extract.lines.clusters import Cluster
from confcrawl.extract.subject.naming import is_other_track
from confcrawl.extract.subject.site import EditionPages
from confcrawl.lexicon.vocabulary import FULL_PAPERS, PAPERS
from confcrawl.model.names import edition_years, names_acronym, years_in
from confcrawl.model.schedule import CANCELLED, MAIN_TRACK
from confcrawl.text import UNSPACED, exact_terms, fold, terms

SHORT_LINE = 15  # terms

_STATE = re.compile(r"-[A-Z]{2}\b")  # as in Recife-PE
_SUBJECT_TERMS = 10
_NAME_CHARACTERS = 5
_NAME_JOINERS = ("of", "de", "di", "do", "da", "du", "del", "d", "degli", "zu")
_AFTER_A_PLACE = 45  # characters


def town_features(
    name: PlaceName, names: Sequence[PlaceName], cluster: Cluster, site: EditionPages
) -> Features:
    """`names` are all the place names in the same line."""
    vocabulary, (before, after) = site.vocabulary, _rest_of_its_name(name, cluster)
    plain = [other for other in names if not _is_a_university(other, cluster, site)]
    rivals = [other for other in plain if other.town and other.town != name.town]
    is_a_hall = not before and any(at <= 1 for at, _, _ in vocabulary.places.halls.scan(after))
    is_a_hall &= not any(other.confirmed for other in rivals)
    features = _name_features(name, cluster, site) | _sentence_features(cluster, name.start, site)
    if is_a_hall or (name not in plain and len(before) + len(after) == 1):  # "Stanford University"
        features.pop("place.in_another_name", None)

    return features | named(
        "place",
        not_first_in_line=any(
            o.confirmed and o.start < name.start and not _lies_in(o, name, cluster, site) for o in plain
        ),
        in_a_hall=is_a_hall,
        in_a_university=name not in plain,
        university_in_another_town=name not in plain and any(other.confirmed for other in rivals),
        in_another_town=bool(before or after)
        and any(_lies_in(name, other, cluster, site) for other in rivals),
    )


def _lies_in(name: PlaceName, other: PlaceName, cluster: Cluster, site: EditionPages) -> bool:
    """As in "Hotel Lake Washington in Renton"."""
    between = cluster.terms[name.end + len(_rest_of_its_name(name, cluster)[1]) : other.start]
    return len(between) == 1 and bool(site.vocabulary.place_prepositions.found(between))


def _is_a_university(name: PlaceName, cluster: Cluster, site: EditionPages) -> bool:
    return any(map(site.vocabulary.places.universities.found, _rest_of_its_name(name, cluster)))


def _rest_of_its_name(name: PlaceName, cluster: Cluster) -> tuple[list[str], list[str]]:
    """The terms before and after it in a longer name, such as "Carnegie Mellon University"."""
    if UNSPACED.match(cluster.terms[name.start]):
        return [], cluster.terms[name.end : name.end + _NAME_CHARACTERS]

    def is_joined(n: int, other: int) -> bool:
        word = cluster.text[slice(*cluster.spans[other])]
        return not cluster.gap_before(n).strip(" -'’") and (word[0].isupper() or word in _NAME_JOINERS)

    start, end = name.start, name.end
    while start and is_joined(start, start - 1):
        start -= 1
    while end < len(cluster.terms) and is_joined(end, end):
        end += 1
    return cluster.terms[start : name.start], cluster.terms[name.end : end]


def online_features(cluster: Cluster, start: int, end: int, site: EditionPages) -> Features:
    """What is said to be online may be a part of the event, or for a part of its guests."""
    vocabulary, (first, last) = site.vocabulary, sentence_at(cluster, cluster.spans[start][0], is_cut=True)
    at = cluster.spans[start][0]
    before, after = cluster.terms_in(first, at), cluster.terms_in(at, last)
    subject = [*before[-_SUBJECT_TERMS:], *after[: end - start + 1]]
    tracks = {*filter(is_other_track, vocabulary.tracks.found(subject))}
    tracks -= {*site.subject.own_tracks, FULL_PAPERS, PAPERS}
    # "The conference and its workshops"
    is_all = not vocabulary.conjunctions.isdisjoint(before) and (
        names_acronym(" ".join(before), site.subject.acronym)
        or MAIN_TRACK in vocabulary.self_descriptions.found(before)
    )
    years = edition_years(cluster.text[first:at], site.subject.acronym)
    return _sentence_features(cluster, start, site) | named(
        "place",
        side_event=bool(tracks or vocabulary.places.side_events.found(subject)) and not is_all,
        online_for_some=bool(vocabulary.places.for_some.found([*before[-4:], *after[: end - start + 6]])),
        denied=bool(
            vocabulary.denial.found(before[-3:])
            or vocabulary.places.conditions.found(before[-_SUBJECT_TERMS:])
        ),
        other_year=bool(years) and site.subject.year not in (None, years[-1]),
    )


def sentence_at(cluster: Cluster, at: int, is_cut: bool) -> tuple[int, int]:
    ends = [match.end() for match in SENTENCE_END.finditer(cluster.text)] if is_cut else []
    start = max((end for end in ends if end <= at), default=0)
    return start, min((end for end in ends if end > at), default=len(cluster.text))


def _sentence_features(cluster: Cluster, term: int, site: EditionPages) -> Features:
    """Use only the town's own sentence, since a paragraph may also tell of past editions or speakers."""
    vocabulary, at = site.vocabulary, cluster.spans[term][0]
    start, end = sentence_at(cluster, at, is_cut=cluster.length > SHORT_LINE)
    sentence = cluster.text[start:end]
    # Years further on are those of the places named there.
    words, years = terms(sentence), years_in(sentence[: at - start + _AFTER_A_PLACE])
    is_named = names_acronym(sentence, site.subject.acronym)
    is_about_an_event = is_named or bool(vocabulary.event_kinds.found(exact_terms(sentence)))
    is_held = bool(vocabulary.venue.found(words)) and (is_about_an_event or len(words) <= SHORT_LINE)
    return named(
        "place",
        candidate=True,
        this_conference=is_named,
        venue_words=is_held,
        about_this_event=is_held and bool(vocabulary.self_descriptions.found(exact_terms(sentence))),
        other_year=bool(years) and site.subject.year not in (None, *years),
        about_the_past=bool(vocabulary.past_editions.found(words)),
    )


def _name_features(name: PlaceName, cluster: Cluster, site: EditionPages) -> Features:
    before = cluster.terms[max(name.start - 2, 0) : name.start]
    following = _STATE.sub(",", cluster.text[cluster.spans[name.end - 1][1] :][:4])[:2]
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


def _begins_with_a_person(cluster: Cluster, site: EditionPages) -> bool:
    """True for "Ada Milton, University of Oslo"."""
    words = re.split("[,(]", cluster.text)[0].split()
    is_listed = site.vocabulary.institutions.found(terms(" ".join(words)))
    return 2 <= len(words) <= 3 and all(word.istitle() for word in words) and not is_listed


def _follows_a_name(name: PlaceName, cluster: Cluster, site: EditionPages) -> bool:
    """Whether it follows a capitalised name, and so may be a surname."""
    previous = cluster.text[slice(*cluster.spans[name.start - 1])]
    return previous.istitle() and not site.vocabulary.is_no_town(fold(previous))
