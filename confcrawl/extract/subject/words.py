"""A text's words as the model learns them: without names, numbers, months or addresses."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby, pairwise

from confcrawl.extract.linear_model import WORD, Features
from confcrawl.lexicon.vocabulary import Vocabulary
from confcrawl.text import TERM, stem, terms

OWN_NAME, OTHER_NAME = "ACRONYM", "NAME"

_ADDRESS = re.compile(r"(?<!\S)\S*(?:@|://)\S*")
_USUAL_WORDS = 7  # words and pairs; in a longer text each counts for less


@lru_cache(maxsize=2_000)  # a heading stands over many dates
def masked(text: str, acronym: str, vocabulary: Vocabulary) -> tuple[str, ...]:
    own, is_shouting = terms(acronym), sum(map(str.isupper, text.split())) > 2

    def mask(word: str) -> str:
        if (term := stem(word)) in vocabulary.label_words:
            return term
        if term in own:
            return OWN_NAME
        is_name = sum(map(str.isupper, word)) > 1 and not is_shouting and term not in vocabulary.listed_words
        return OTHER_NAME if is_name else term

    printed = TERM.findall(_ADDRESS.sub("", text))
    words = (word for word in printed if not word.isdecimal() and stem(word) not in vocabulary.month_terms)
    return tuple(word for word, _ in groupby(map(mask, words)))


def word_features(place: str, texts: Iterable[tuple[str, ...]]) -> Features:
    """Each word and pair of words, named for where it stands: "heading:short paper"."""
    found = {gram: None for words in texts for gram in (*words, *map(" ".join, pairwise(words)))}
    value = min(_USUAL_WORDS / len(found), 1) ** 0.5 if found else 0
    return {f"{place}{WORD}{gram}": value for gram in found}


def in_section(section: str, features: Features) -> Features:
    return {f"{section}.{name}": value for name, value in features.items() if value}
