"""The conference's full name, such as "12th International Conference on Tidying Data"."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from confcrawl.extract.linear_model import Decision, Features, Weights, best_first, named
from confcrawl.extract.subject.identity import entry_of, weighed_texts
from confcrawl.extract.subject.site import EditionPages
from confcrawl.model.names import names_acronym
from confcrawl.model.schedule import LONGEST_QUOTE
from confcrawl.text import TERM, compact, exact_terms, fold, terms

_MOST_TEXTS = 150
_LONGEST = 20  # words on either side of "Conference"


@dataclass(eq=False)
class FullName:
    text: str
    quote: str
    page: str
    features: Features

    @property
    def answers(self) -> Mapping[str, str]:
        return {"name": self.text}


def name_decision(site: EditionPages, weights: Weights) -> Decision[FullName]:
    by_name: dict[str, list[FullName]] = defaultdict(list)
    page = entry_of(site.pages)
    for text, votes in [*weighed_texts(page)][:_MOST_TEXTS]:
        for name in _names_in(text[:600], page.layout.url, site):
            name.features |= named("name", prominent=votes > 1)
            by_name[compact(name.text)].append(name)
    options = []
    for same in by_name.values():
        options.append(best_first(same, weights)[0])
        options[-1].features |= named("name", repeated=len(same) > 1)

    def agree(one: FullName, other: FullName) -> bool:
        return compact(one.text)[-15:] == compact(other.text)[-15:]  # with or without "12th"

    return Decision.at_most_one(best_first(options, weights)[:4], agree)


def _names_in(text: str, url: str, site: EditionPages) -> Iterator[FullName]:
    vocabulary, acronym, words = site.vocabulary, site.subject.acronym, text.split()
    for n, word in enumerate(words if vocabulary.event_kinds.found(exact_terms(text)) else ()):
        kinds = vocabulary.event_kinds.found(exact_terms(word)[:1]) if word[0].isupper() else []
        if not kinds:
            continue
        start, end = _extent(words, n, -1, site), _extent(words, n, 1, site) + 1
        if end > n + 1 and fold(words[n + 1]) not in vocabulary.name_joiners:
            continue  # "Conference Submission Portal"
        name = " ".join(words[start:end]).strip(' ,.:;!{}[]()"“”')
        if end - start < 3 or word.endswith(","):
            continue
        features = named(
            "name",
            candidate=True,
            has_subject=end - n > 2,
            beside_acronym=names_acronym(
                " ".join([*words[max(start - 3, 0) : start], *words[end : end + 2]]), acronym
            ),
            spells_acronym=_spells(name, acronym),
            hosted=bool(vocabulary.hosted.found(terms(" ".join(words[max(start - 5, 0) : start])))),
            other_kind=("workshop" in site.subject.own_tracks) != ("workshop" in kinds),
        )
        yield FullName(name, text[:LONGEST_QUOTE], url, features)


def _extent(words: list[str], middle: int, step: int, site: EditionPages) -> int:
    """Find the name's end on one side: the last capitalised word or ordinal, skipping small words."""
    edge = middle
    for n in range(middle + step, middle + step * _LONGEST, step):
        if not 0 <= n < len(words) or words[n - (step > 0)][-1] in ".:;!)|" or words[n][0] in "([|":
            break
        word, parts = words[n], exact_terms(words[n])
        is_ordinal = len(parts) == 2 and parts[0].isdecimal() and parts[1] in site.vocabulary.ordinal_endings
        if fold(word) in site.vocabulary.name_joiners:
            if step < 0 and word != "&" and fold(word) not in site.vocabulary.conjunctions:
                break
        elif not TERM.search(word) or _is_the_acronym(word, step, site):
            break
        elif (
            (word[0].isupper() or (word[-1].isupper() and step > 0))
            and parts[0] not in site.vocabulary.months
        ) or (is_ordinal and step < 0):
            edge = n
            if is_ordinal or (step < 0 and word[-1] == ","):
                return n + (word[-1] == ",")
        else:
            break
    return edge


def _is_the_acronym(word: str, step: int, site: EditionPages) -> bool:
    return step > 0 and names_acronym(word, site.subject.acronym) and not word.istitle()


def _spells(name: str, acronym: str) -> bool:
    letters, wanted = iter(compact(name)), compact(acronym)
    initials = {word[0] for word in exact_terms(name)}
    return (
        bool(wanted)
        and all(c in letters for c in wanted)
        and len(initials & set(wanted)) >= len(set(wanted)) / 2
    )
