"""The words for times of day and zones, and for the notes that state them. en.toml says what each list is."""

from functools import cache
from zoneinfo import available_timezones

from confcrawl.lexicon.word_lists import WordLists
from confcrawl.model.zones import abbreviations
from confcrawl.text import Phrases, stem

_AREAS = ("Africa", "America", "Asia", "Atlantic", "Australia", "Europe", "Pacific")


class TimeWords:
    def __init__(self, lists: WordLists) -> None:
        def by_name(table: str) -> list[tuple[str, str]]:
            return [(word, name) for name, words in lists.entries("times", table) for word in words]

        listed, patterns = by_name("zones"), lists.words("times", "of_a_town")
        of_towns = [(each.replace("*", town), zone) for each in patterns for town, zone in _towns().items()]
        self.zones = Phrases([*of_towns, *listed])
        self.short_zones = Phrases(by_name("short_zones"))
        self.named = Phrases(by_name("named"))
        self.hour_units = set(map(stem, lists.words("times", "hour_units")))
        self.numerals: dict[str, int] = dict(lists.entries("dates", "numerals"))
        # What may stand beside a date without saying what the date is for.
        self.fillers = [*dict(listed), *abbreviations(), *dict(by_name("named"))]
        self.fillers += [*lists.words("times", "hour_units"), *lists.words("times", "afternoon")]
        self.zone_words = Phrases((word, True) for word in (*dict(listed), *dict(of_towns), *abbreviations()))
        # Any text with a time in words or a zone has one of these.
        self.signs = Phrases(
            (word, True)
            for word in (*dict(of_towns), *self.fillers, *_AREAS, "etc", "us", "pm", "am", "clock")
        )

        self.afternoon = lists.phrases("times", "afternoon")
        self.before_an_hour = lists.phrases("times", "before_an_hour")
        self.oclock, self.evening = lists.phrases("times", "oclock"), lists.phrases("times", "evening")
        self.hours = {stem(word): hour for hour, word in enumerate(lists.words("times", "hours")[:12], 1)}
        self.next_day = lists.phrases("times", "next_day")
        self.negation = lists.phrases("times", "negation")
        self.visitors = lists.phrases("times", "visitors")
        self.countdown_before = lists.phrases("times", "countdown_before")
        self.countdown_after = lists.phrases("times", "countdown_after")
        self.all_deadlines = lists.phrases("times", "all_deadlines")
        self.about_deadlines = lists.phrases("times", "about_deadlines")
        self.programme = lists.phrases("times", "programme")
        self.exception = lists.phrases("times", "exception")
        self.verbs = lists.phrases("times", "verbs")


@cache
def _towns() -> dict[str, str]:
    """Map the towns in IANA zone names to their zones."""
    parts = sorted(zone.split("/") for zone in available_timezones())
    return {part[-1].replace("_", " "): "/".join(part) for part in parts if part[1:] and part[0] in _AREAS}
