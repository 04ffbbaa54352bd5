"""Which languages a site is written in. Only their words, and English ones, are used on it.

All lists at once would clash: "data" is a date in Italian, and "o" is Spanish "or" and Portuguese "the".
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from confcrawl.lexicon import vocabulary
from confcrawl.lexicon.keyword_files import ENGLISH, language_files
from confcrawl.lexicon.vocabulary import Vocabulary
from confcrawl.lexicon.word_lists import WordLists
from confcrawl.model.layout import Layout
from confcrawl.text import TERM, Phrases, stem, terms

_LEAST_TERMS = 40
_FIRST_PAGES, _FIRST_WORDS = 4, 600
# The share of a site's terms that must be known. It is higher if it declares a language that has no file.
_KNOWN, _KNOWN_IF_FOREIGN = 0.1, 0.2
_LEAST_SIGNS = 2  # distinct words of a language on one page
_SHORTEST_SIGN = 5  # letters; shorter words mean something in too many languages
_LAST_LATIN_LETTER = "\u024f"
_TELLING_LABELS = ("paper", "notification", "camera_ready", "registration")
_TELLING_WEIGHT = 40  # that of "deadline"


class _Sign(NamedTuple):
    word: str
    languages: frozenset[str]
    is_month: bool  # it counts only after a number, since Julio and Marco are people too


def vocabulary_for(pages: Iterable[Layout]) -> Vocabulary:
    return vocabulary.load(*sorted({language for page in pages for language in languages_of(page)}))


def languages_of(page: Layout) -> frozenset[str]:
    """Detect a page's languages besides English. Its `lang` may be a template's, so it rules none out."""
    text = " ".join([page.title, *(word.text for word in page.words), *(link.text for link in page.links)])
    return _languages_in(text) | ({declared_language(page)} & language_files().keys() - {ENGLISH})


@lru_cache(maxsize=500)  # called by the walk, and again by the pipelines
def _languages_in(text: str) -> frozenset[str]:
    words = list(map(stem, TERM.findall(text)))
    seen: dict[str, set[str]] = defaultdict(set)
    for start, _, sign in _signs().scan(words):
        if not sign.is_month or any(map(str.isdecimal, words[max(start - 2, 0) : start])):
            for language in sign.languages:
                seen[language].add(sign.word)
    return frozenset(
        language
        for language, signs in seen.items()
        if len(signs) >= _LEAST_SIGNS and not any(signs < others for others in seen.values())
    )


def is_unknown_language(pages: Sequence[Layout], words: Vocabulary) -> bool:
    """Whether a site has plenty of text, but few of the common words in the vocabulary."""
    printed = (word.text for page in pages[:_FIRST_PAGES] for word in page.words[:_FIRST_WORDS])
    text = [term for term in terms(" ".join(printed)) if not term.isdecimal()]
    is_foreign = any(declared_language(page) not in ("", *language_files()) for page in pages[:1])
    known = sum(end - start for start, end, _ in words.filler.scan(text)) + len(words.labels.scan(text))
    return len(text) >= _LEAST_TERMS and known < len(text) * (_KNOWN_IF_FOREIGN if is_foreign else _KNOWN)


def declared_language(page: Layout) -> str:
    return page.language.lower().replace("_", "-").partition("-")[0]


@cache
def _signs() -> Phrases[_Sign]:
    """Return the words that identify a language: those that calls always use, and English lacks."""
    english, months = vocabulary.load(), set[str]()
    in_english = english.listed_words | english.month_terms | {"beside"}
    languages: dict[str, set[str]] = defaultdict(set)
    for language in language_files().keys() - {ENGLISH}:
        lists = WordLists([language])
        unsure = in_english.union(map(stem, lists.words("words", "also_english")))
        words = [*lists.words("words", "dates_heading"), *lists.words("tracks", "main_call")]
        words += [word for kind in _TELLING_LABELS for word, _ in lists.entries("labels", kind)]
        words += [word for word, weight in lists.entries("labels", "any") if weight >= _TELLING_WEIGHT]
        words = [w for w in words if len(w) >= _SHORTEST_SIGN or max(w, default="") > _LAST_LATIN_LETTER]
        units = [*lists.words("dates", "month_units"), *lists.words("dates", "day_units")]
        own_months = [*lists.months(), *units]
        months.update(map(stem, own_months))
        for word in (*words, *own_months):
            if not unsure.issuperset(terms(word)):
                languages[" ".join(terms(word))].add(language)
    signs = ((word, _Sign(word, frozenset(its), word in months)) for word, its in languages.items())
    return Phrases(signs, str.split)
