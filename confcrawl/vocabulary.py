"""The word lists in keywords/, merged over all languages and ready for matching."""

import threading
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from enum import StrEnum
from functools import cache
from typing import Any, NamedTuple

from confcrawl.gazetteer import Gazetteer
from confcrawl.keyword_files import KEYWORDS, read_toml
from confcrawl.schedule import MAIN_TRACK
from confcrawl.text import Phrases, exact_terms, fold, stem, terms
from confcrawl.zones import abbreviations

ANY_CLASS = "any"
FULL_PAPERS, PAPERS, ANY_TRACK = "full_papers", "papers", "any"

_MONTHS = "january february march april may june july august september october november december"
_WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday"


class Joint(StrEnum):
    """What a word between two parts of a date does. Each is a list in [dates]."""

    INSIDE = "inside"
    RANGE = "range"
    BOTH = "both"
    EITHER = "either"


class LabelWeight(NamedTuple):
    weight: int
    is_own: bool  # it can make a label of its class; other words only add to one


class Vocabulary:
    def __init__(self, languages: Mapping[str, Mapping[str, Any]]) -> None:
        """`languages` holds each keyword file's content, by its language code."""
        self._files = list(languages.values())
        self.months = _calendar_names(languages, _MONTHS) | self._numbers("dates", "months")
        self.month_terms = set(map(stem, self.months))
        self.weekdays = _calendar_names(languages, _WEEKDAYS) | self._numbers("dates", "weekdays")
        self.months_also_words = set(map(fold, self._list("dates", "also_words")))
        self.ordinal_endings = set(map(fold, self._list("dates", "ordinal_endings")))
        self.joints = {fold(word): joint for joint in Joint for word in self._list("dates", joint)}
        self.unknown_date = self._phrases("dates", "unknown")

        self.extension = self._phrases("words", "extension")
        zone_names = [(name, zone) for zone, names in self._entries("times", "zones") for name in names]
        self.zones = Phrases(zone_names)
        self.zone_words = Phrases((name, True) for name in (*dict(zone_names), *abbreviations()))
        self.times_of_day = Phrases(
            (w, name) for name, words in self._entries("times", "named") for w in words
        )
        self.all_deadlines = self._phrases("times", "all_deadlines")
        self.about_deadlines = self._phrases("times", "about_deadlines")
        self.programme = self._phrases("times", "programme")

        fillers = [*self._list("words", "filler"), *self._list("words", "extension"), *self.weekdays]
        fillers += [
            *dict(zone_names),
            *abbreviations(),
            *(w for _, words in self._entries("times", "named") for w in words),
        ]
        self.filler = Phrases((word, True) for word in fillers)
        self.dates_heading = self._phrases("words", "dates_heading")
        self.news_heading = self._phrases("words", "news_heading")
        self.news = self._phrases("words", "news")
        self.due = self._phrases("words", "due")
        self.formerly = self._phrases("words", "formerly")
        self.joining = self._phrases("words", "joining")
        self.extended_to = self._phrases("words", "extended_to")
        self.first_step = self._phrases("words", "first_step")
        self.second_step = self._phrases("words", "second_step")
        self.moved_from = self._phrases("words", "moved_from")
        self.final = self._phrases("words", "final")
        self.hosted = self._phrases("words", "hosted")
        self.not_names = self._phrases("words", "not_names")

        self.labels = Phrases(self._label_weights().items())
        self.tracks = Phrases(self._tracks())
        self.track_asides = self._phrases("tracks", "asides")
        self.main_call = self._phrases("tracks", "main_call")
        self.call_for = self._phrases("tracks", "call_for")
        self.any_paper = self._phrases("tracks", "any_paper")
        self.conjunctions = {
            word for word, joint in self.joints.items() if joint in (Joint.BOTH, Joint.EITHER)
        }
        self.event_kinds = self._groups("events", "kinds")
        self.self_descriptions = self._groups("events", "self_descriptions")
        self.round_nouns = self._phrases("rounds", "nouns")
        self.weak_round_nouns = self._phrases("rounds", "weak_nouns")
        self.round_names = set(map(fold, self._list("rounds", "names")))
        self.last_round = set(map(fold, self._list("rounds", "last")))
        self.monthly = self._phrases("rounds", "monthly")
        self.numerals = self._numbers("rounds", "numerals")
        self.ordinals = self._numbers("rounds", "ordinals")
        self.bot_check = self._phrases("visits", "bot_check")
        self.parked = self._phrases("visits", "parked")
        self.links = Phrases((word, float(weight)) for word, weight in self._entries("links"))

        in_labels = [*self._label_weights(), *fillers, *dict(self._tracks()), *self.ordinals]
        in_labels += [*self._list("tracks", "any_paper"), *self._list("rounds", "nouns")]
        self.label_words = {word for phrase in in_labels for word in terms(phrase)}
        elsewhere = [
            *dict(self._entries("links")),
            *self._list("words", "dates_heading"),
            *self._list("words", "news_heading"),
        ]
        self.listed_words = (
            self.label_words | {word for phrase in elsewhere for word in terms(phrase)} | set(self.months)
        )

        self.name_joiners = set(map(fold, self._list("events", "name_joiners")))
        self.other_events = self._phrases("events", "other_events")
        self.other_matters = self._phrases("events", "other_matters")
        self.venue = self._phrases("places", "venue")
        self.venue_headings = self._phrases("places", "headings")
        self.streets = self._phrases("places", "streets")
        self.place_prepositions = self._phrases("places", "prepositions")
        self.institutions = self._phrases("places", "institutions")
        self.past_editions = self._phrases("places", "past_editions")
        self.hybrid = self._phrases("places", "hybrid")
        self.online = Phrases(
            (word, is_certain)
            for name, is_certain in (("online", False), ("certainly_online", True))
            for word in self._list("places", name)
        )
        self._no_towns = set(map(fold, self._list("places", "not_towns")))
        self._gazetteer: Gazetteer | None = None
        self._loading = threading.Lock()

    @property
    def gazetteer(self) -> Gazetteer:
        """Loaded on first use, since that takes most of a second."""
        with self._loading:
            self._gazetteer = self._gazetteer or Gazetteer(dict(self._entries("places", "countries")))
            return self._gazetteer

    def same_place(self, one: str, other: str) -> bool:
        are_online = all(self.online.found(terms(text.partition(",")[0])) for text in (one, other))
        return one == other or are_online or self.gazetteer.same_place(one, other)

    def is_no_town(self, name: str) -> bool:
        """There are towns called March, University and Best."""
        words = terms(name)
        lists = (self.filler, self.labels, self.institutions, self.tracks, self.venue)
        is_listed = len(words) == 1 and any(phrases.found(words) for phrases in lists)
        return is_listed or name in self._no_towns or name in self.months

    def _sections(self, *path: str) -> list[Any]:
        found: list[Any] = self._files
        for name in path:
            found = [section[name] for section in found if name in section]
        return found

    def _list(self, *path: str) -> list[str]:
        return [word for section in self._sections(*path) for word in section]

    def _entries(self, *path: str) -> list[tuple[str, Any]]:
        return [entry for section in self._sections(*path) for entry in section.items()]

    def _numbers(self, *path: str) -> dict[str, int]:
        return {fold(word): int(number) for word, number in self._entries(*path)}

    def _phrases(self, *path: str) -> Phrases[bool]:
        return Phrases((word, True) for word in self._list(*path))

    def _groups(self, *path: str) -> Phrases[str]:
        """Matched as written: "Workshops" is a menu entry, and "Workshop" a kind of event."""
        return Phrases(
            ((word, group) for group, words in self._entries(*path) for word in words), exact_terms
        )

    def _label_weights(self) -> dict[str, dict[str, LabelWeight]]:
        weights: dict[str, dict[str, LabelWeight]] = defaultdict(dict)
        for kind, words in self._entries("labels"):
            own = {phrase: weight for phrase, weight in words.items() if phrase != "beside"}
            for is_own, table in ((False, words.get("beside", {})), (kind != ANY_CLASS, own)):
                for phrase, weight in table.items():
                    weights[phrase][kind] = LabelWeight(int(weight), is_own)
        return weights

    def _tracks(self) -> Iterable[tuple[str, str]]:
        for kind in (MAIN_TRACK, FULL_PAPERS, PAPERS, ANY_TRACK):
            yield from ((word, kind) for word in self._list("tracks", kind))
        for track, words in self._entries("tracks", "other"):
            yield from ((word, track) for word in words)


def _calendar_names(languages: Iterable[str], english_names: str) -> dict[str, int]:
    # Imported late: it takes 0.4 s, which commands that read no page should not pay.
    from dateparser.languages.loader import default_loader

    names: dict[str, int] = {}
    for language in languages:
        spellings: Mapping[str, Sequence[str]] = default_loader.get_locale(language).info
        for number, english in enumerate(english_names.split(), 1):
            # Two letters ("we", "th") are too often something else.
            names |= {fold(word): number for word in spellings[english] if len(word) > 2 and word.isalpha()}
    return names


@cache
def load() -> Vocabulary:
    return Vocabulary({path.stem: read_toml(path) for path in sorted(KEYWORDS.glob("??.toml"))})
