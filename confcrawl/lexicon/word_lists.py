"""Several languages' raw word lists, concatenated, with month and weekday names from dateparser."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from confcrawl.lexicon.glossary import lists_of
from confcrawl.text import Phrases, exact_terms, fold

_MONTHS = "january february march april may june july august september october november december"
_WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday"


class WordLists:
    def __init__(self, languages: Sequence[str]) -> None:
        self._languages = languages
        self._files = [lists for language in languages for lists in lists_of(language)]

    def sections(self, *path: str) -> list[Any]:
        found: list[Any] = self._files
        for name in path:
            found = [section[name] for section in found if name in section]
        return found

    def words(self, *path: str) -> list[str]:
        return [word for section in self.sections(*path) for word in section]

    def entries(self, *path: str) -> list[tuple[str, Any]]:
        return [entry for section in self.sections(*path) for entry in section.items()]

    def phrases(self, *path: str) -> Phrases[bool]:
        return Phrases((word, True) for word in self.words(*path))

    def groups(self, *path: str) -> Phrases[str]:
        """These are not stemmed: "Workshops" is a menu entry, and "Workshop" a kind of event."""
        return Phrases(((word, group) for group, words in self.entries(*path) for word in words), exact_terms)

    def months(self) -> dict[str, int]:
        names = {name: n for name, n in self._calendar(_MONTHS) if len(name) > 2 and name.isalpha()}
        return names | {fold(name): number for name, number in self.entries("dates", "months")}

    def weekdays(self) -> dict[str, int]:
        names = dict(self._calendar(_WEEKDAYS))
        return names | {fold(name): number for name, number in self.entries("dates", "weekdays")}

    def _calendar(self, english_names: str) -> Iterator[tuple[str, int]]:
        # Imported late: it takes 0.4 s, which commands that read no page should not pay.
        from dateparser.languages.loader import default_loader

        for language in self._languages:
            with suppress(ValueError):  # a language that it lacks has only the names in its own file
                spellings = default_loader.get_locale(language).info
                for number, english in enumerate(english_names.split(), 1):
                    yield from ((fold(word).strip("()."), number) for word in spellings[english])
