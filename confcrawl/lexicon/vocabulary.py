"""The word lists of English and a site's other languages, merged and ready for matching."""

import threading
from collections import defaultdict
from collections.abc import Iterable, Sequence
from enum import StrEnum
from functools import cache, lru_cache
from typing import NamedTuple

from confcrawl.lexicon.gazetteer import Gazetteer
from confcrawl.lexicon.keyword_files import ENGLISH, language_files
from confcrawl.lexicon.time_words import TimeWords
from confcrawl.lexicon.word_lists import WordLists
from confcrawl.model.schedule import CANCELLED, MAIN_TRACK, POSTPONED
from confcrawl.text import UNSPACED, Phrases, exact_terms, fold, stem, terms

ANY_CLASS = "any"
FULL_PAPERS, PAPERS, ANY_TRACK = "full_papers", "papers", "any"

_OF_MAIN = (MAIN_TRACK, PAPERS)
_LOADING = threading.Lock()


class Joint(StrEnum):
    """What a word between two parts of a date does. Each is a list in [dates]."""

    INSIDE = "inside"
    RANGE = "range"
    BOTH = "both"
    EITHER = "either"


class Unit(StrEnum):
    """What a character after a number marks it as, like 年, 月 and 日."""

    YEAR = "year"
    MONTH = "month"
    DAY = "day"


class LabelWeight(NamedTuple):
    weight: int
    is_own: bool  # it can make a label of its class alone; other words only add to the score


class NoticeWords:
    """For notices that the whole event is cancelled or moved. en.toml says what each list is."""

    def __init__(self, lists: WordLists) -> None:
        cancelling = (*lists.words("visits", "called_off"), *lists.words("notices", "cancel"))
        postponing = lists.words("notices", "postponed")
        self.verbs = Phrases([*((w, CANCELLED) for w in cancelling), *((w, POSTPONED) for w in postponing)])
        self.event, self.linking, self.clause, self.goes_on = (
            lists.phrases("notices", name) for name in ("event", "linking", "clause", "goes_on")
        )
        self.because, self.of_a_noun, self.parts, self.now_on = (
            lists.phrases("notices", name) for name in ("because", "of_a_noun", "parts", "now_on")
        )
        self.unsure, self.in_person, self.planned_for, self.moved_to = (
            lists.phrases("notices", name) for name in ("unsure", "in_person", "planned_for", "moved_to")
        )


class PlaceWords:
    """For what stands around a town's name. en.toml says what each list is."""

    def __init__(self, lists: WordLists) -> None:
        self.conditions = lists.phrases("places", "conditions")
        self.town, self.universities, self.halls, self.side_events, self.for_some = (
            lists.phrases("places", name)
            for name in ("town", "universities", "halls", "side_events", "for_some")
        )


class Vocabulary:
    def __init__(self, languages: Sequence[str]) -> None:
        """`languages` are those besides English. If two of them list a word, the later one wins."""
        self.languages = tuple(languages)
        lists = self._lists = WordLists([ENGLISH, *languages])
        everyone = WordLists(list(language_files()))
        self.months = lists.months()
        self.month_terms = {*map(stem, self.months), *lists.words("dates", "month_units")}
        weekdays, english = lists.weekdays(), WordLists([ENGLISH]).weekdays()
        self.weekdays = {
            name: number
            for name, number in weekdays.items()
            if len(name) > (1 if UNSPACED.match(name) else 2 if name in english else 3)
        }
        self.weekday_names = Phrases(self.weekdays.items(), exact_terms)
        # "Do", "mit" and 日 are too often something else. They count in brackets, or as in "Do., 5 May".
        short = weekdays.keys() - self.weekdays.keys() if languages else ()
        self.short_weekdays = {name: weekdays[name] for name in short}
        self.units = {word: unit for unit in Unit for word in lists.words("dates", f"{unit}_units")}
        self.eras = Phrases(lists.entries("dates", "eras"))
        self.date_numerals: dict[str, int] = dict(lists.entries("dates", "numerals"))
        orders = set(filter(None, lists.sections("dates", "order")))
        self.order: str = orders.pop() if len(orders) == 1 else ""
        self.elisions = set(map(fold, lists.words("dates", "elisions")))
        self.between = lists.phrases("dates", "between")
        self.months_also_words = set(map(fold, lists.words("dates", "also_words")))
        self.ordinal_endings = set(map(fold, lists.words("dates", "ordinal_endings")))
        joints = [(word, joint) for joint in Joint for word in lists.words("dates", joint)]
        self.joints = Phrases(joints)
        self.unknown_date = lists.phrases("dates", "unknown")

        extension = ((word, True) for word in lists.words("words", "extension"))
        self.extension = Phrases(extension, unless=lists.words("words", "not_extension"))
        self.versions = Phrases(
            (w, True) for name in ("extension", "formerly", "plain_date") for w in lists.words("words", name)
        )
        self.submit_here = lists.phrases("systems", "submit_here")
        self.of_any_system = {term for word in lists.words("systems", "plain") for term in terms(word)}
        self.lesser_forms = lists.phrases("words", "lesser_forms")
        self.times = TimeWords(lists)

        fillers = [*lists.words("words", "filler"), *lists.words("words", "extension"), *self.weekdays]
        fillers += [
            *self.short_weekdays,
            *self.units,
            *lists.words("words", "due_after"),
            *self.times.fillers,
        ]
        self.filler = Phrases((word, True) for word in fillers)
        self.dates_heading = lists.phrases("words", "dates_heading")
        self.news_heading = lists.phrases("words", "news_heading")
        self.news = lists.phrases("words", "news")
        self.due = lists.phrases("words", "due")
        self.due_after = lists.phrases("words", "due_after")
        self.formerly = lists.phrases("words", "formerly")
        self.joining = lists.phrases("words", "joining")
        self.extended_to = lists.phrases("words", "extended_to")
        self.first_step = lists.phrases("words", "first_step")
        self.second_step = lists.phrases("words", "second_step")
        self.moved_from = lists.phrases("words", "moved_from")
        self.starting = lists.phrases("words", "starting")
        self.starting_after = lists.phrases("words", "starting_after")
        self.until = lists.phrases("words", "until")
        self.denial = lists.phrases("words", "denial")
        self.dropped = lists.phrases("words", "dropped")
        self.stamps = lists.phrases("words", "stamps")
        self.brought_forward = lists.phrases("words", "brought_forward")
        self.first_column = lists.phrases("words", "first_column")
        self.original = lists.phrases("words", "original")
        self.money = lists.phrases("words", "money")
        self.calls = Phrases(
            (w, True) for name in ("call_for", "main_call") for w in lists.words("tracks", name)
        )
        self.early = lists.phrases("words", "early")
        self.closing = lists.phrases("words", "closing")
        self.hosted = lists.phrases("words", "hosted")
        self.not_names = lists.phrases("words", "not_names")

        label_weights = self._label_weights()
        self.labels = Phrases(label_weights.items(), str.split)
        tracks = list(self._tracks())
        self.tracks = Phrases(tracks)
        self.track_asides = lists.phrases("tracks", "asides")
        self.call_for = lists.phrases("tracks", "call_for")
        self.conjunctions = {stem(word) for word, joint in joints if joint in (Joint.BOTH, Joint.EITHER)}
        self.event_kinds = lists.groups("events", "kinds")
        self.self_descriptions = lists.groups("events", "self_descriptions")
        self.round_nouns = lists.phrases("rounds", "nouns")
        self.weak_round_nouns = lists.phrases("rounds", "weak_nouns")
        self.counted_round_nouns = lists.phrases("rounds", "counted_nouns")
        self.round_names = set(map(stem, lists.words("rounds", "names")))
        self.last_round = set(map(stem, lists.words("rounds", "last")))
        self.monthly = lists.phrases("rounds", "monthly")
        self.numerals = {stem(word): number for word, number in lists.entries("rounds", "numerals")}
        self.ordinals = {stem(word): number for word, number in lists.entries("rounds", "ordinals")}
        self.bot_check = everyone.phrases("visits", "bot_check")
        self.out_of_order = everyone.phrases("visits", "out_of_order")
        self.parked = everyone.phrases("visits", "parked")
        self.not_found = everyone.phrases("visits", "not_found")
        self.called_off = everyone.phrases("visits", "called_off")
        self.not_an_edition = lists.phrases("visits", "not_an_edition")
        self.next_edition = lists.phrases("visits", "next_edition")
        self.event_lists = lists.phrases("visits", "event_lists")
        self.tesseract = lists.words("banners", "tesseract")
        self.links = Phrases((word, float(weight)) for word, weight in lists.entries("links"))

        in_labels = [*fillers, *dict(tracks), *dict(lists.entries("rounds", "ordinals"))]
        in_labels += [*lists.words("tracks", "any_paper"), *lists.words("rounds", "nouns")]
        self.label_words = _terms_of(in_labels)
        self.label_words |= {word for phrase in label_weights for word in phrase.split()}
        # The words allowed in the main track's labels. Any other word suggests another track.
        of_tracks = _terms_of(phrase for phrase, kind in tracks if kind not in _OF_MAIN)
        of_main = _terms_of(phrase for phrase, kind in tracks if kind in _OF_MAIN)
        self.plain_words = (self.label_words - of_tracks) | of_main | self.round_names | self.last_round
        self.plain_words |= _terms_of([*fillers, *label_weights, *lists.words("words", "final")])
        headings = [*lists.words("words", "dates_heading"), *lists.words("words", "news_heading")]
        elsewhere = [*dict(lists.entries("links")), *headings]
        self.listed_words = self.label_words | _terms_of(elsewhere) | set(self.months)

        self.name_joiners = set(map(fold, lists.words("events", "name_joiners")))
        self.special_issue = lists.phrases("events", "special_issue")
        self.other_events = lists.phrases("events", "other_events")
        self.other_matters = lists.phrases("events", "other_matters")
        self.notices = NoticeWords(lists)
        self.places = PlaceWords(lists)
        self.venue = lists.phrases("places", "venue")
        self.venue_headings = lists.phrases("places", "headings")
        self.streets = lists.phrases("places", "streets")
        self.place_prepositions = lists.phrases("places", "prepositions")
        self.institutions = lists.phrases("places", "institutions")
        self.past_editions = lists.phrases("places", "past_editions")
        self.hybrid = Phrases(
            ((word, True) for word in lists.words("places", "hybrid")),
            unless=lists.words("places", "certainly_online"),
        )
        self.online = Phrases(
            (word, is_certain)
            for name, is_certain in (("online", False), ("certainly_online", True))
            for word in lists.words("places", name)
        )
        self._no_towns = {" ".join(exact_terms(word)) for word in lists.words("places", "not_towns")}

        self.home = lists.phrases("sites", "home")
        self.site_sections = Phrases((word, word) for word in lists.words("sites", "sections"))
        self.other_site_words = {
            kind: Phrases((word, word) for word in lists.words("sites", "other_words", kind))
            for kind, _ in lists.entries("sites", "other_words")
        }
        self.other_site_names = lists.groups("sites", "other_names")

    @property
    def gazetteer(self) -> Gazetteer:
        """Loaded on first use, since that takes most of a second."""
        with _LOADING:
            return _gazetteer()

    def names_another_track(self, words: Sequence[str]) -> bool:
        return bool({*self.tracks.found(words)} - {*_OF_MAIN, FULL_PAPERS, ANY_TRACK})

    def same_place(self, one: str, other: str) -> bool:
        are_online = all(self.online.found(terms(text.partition(",")[0])) for text in (one, other))
        return one == other or are_online or self.gazetteer.same_place(one, other)

    def is_no_town(self, name: str) -> bool:
        """There are towns called March, University and Best."""
        words = terms(name)
        lists = (self.filler, self.labels, self.institutions, self.tracks, self.venue)
        is_listed = len(words) == 1 and any(phrases.found(words) for phrases in lists)
        return is_listed or name in self._no_towns or name in self.months

    def _label_weights(self) -> dict[str, dict[str, LabelWeight]]:
        """Return each phrase's weight for each class, keyed by its terms joined with spaces."""
        weights: dict[str, dict[str, LabelWeight]] = defaultdict(dict)
        for kind, words in self._lists.entries("labels"):
            own = {phrase: weight for phrase, weight in words.items() if phrase != "beside"}
            for is_own, table in ((False, words.get("beside", {})), (kind != ANY_CLASS, own)):
                for phrase, weight in table.items():
                    weights[" ".join(terms(phrase))][kind] = LabelWeight(weight, is_own)
        return weights

    def _tracks(self) -> Iterable[tuple[str, str]]:
        for kind in (MAIN_TRACK, FULL_PAPERS, PAPERS, ANY_TRACK):
            yield from ((word, kind) for word in self._lists.words("tracks", kind))
        for track, words in self._lists.entries("tracks", "other"):
            yield from ((word, track) for word in words)


def _terms_of(phrases: Iterable[str]) -> set[str]:
    return {word for phrase in phrases for word in terms(phrase)}


@cache
def _gazetteer() -> Gazetteer:
    aliases: dict[str, list[str]] = defaultdict(list)
    for code, names in WordLists(list(language_files())).entries("places", "countries"):
        aliases[code] += names
    return Gazetteer(aliases)


@lru_cache(maxsize=32)
def load(*languages: str) -> Vocabulary:
    """English, and these languages. `languages.vocabulary_for` chooses them for a site."""
    return Vocabulary(languages)
