"""The pages that are about one edition, with the context of each statement on them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Self

from confcrawl.extract.pairing.statements import PairedPage, Statement
from confcrawl.extract.subject.context import Context, ContextReader
from confcrawl.extract.subject.identity import Subject, entry_of
from confcrawl.extract.subject.links import SiteLinks
from confcrawl.lexicon.gazetteer import Gazetteer
from confcrawl.lexicon.languages import is_unknown_language
from confcrawl.lexicon.vocabulary import Vocabulary
from confcrawl.text import exact_terms, terms

_TOP_LINES = 30


@dataclass(frozen=True)
class EditionPages:
    subject: Subject
    pages: Sequence[PairedPage]
    contexts: Mapping[Statement, Context]
    page_tracks: Mapping[PairedPage, str]
    vocabulary: Vocabulary
    banners: Sequence[PairedPage] = ()

    @classmethod
    def of(
        cls,
        pages: Sequence[PairedPage],
        subject: Subject,
        vocabulary: Vocabulary,
        banners: Sequence[PairedPage] = (),
    ) -> Self:
        links = SiteLinks(pages)
        readers = {
            page: ContextReader(page, n == 0, subject, vocabulary, links) for n, page in enumerate(pages)
        }
        contexts = {s: reader.read(s) for page, reader in readers.items() for s in page.statements}
        page_tracks = {page: reader.page_track for page, reader in readers.items()}
        return cls(subject, pages, contexts, page_tracks, vocabulary, banners)

    @cached_property
    def linked_documents(self) -> frozenset[str]:
        """Their URLs. A call that is given alone is not one."""
        return frozenset(page.layout.url for page in self.pages[1:] if page.layout.medium.is_document)

    @cached_property
    def is_in_unknown_language(self) -> bool:
        return is_unknown_language([page.layout for page in self.pages], self.vocabulary)

    @cached_property
    def is_a_guest(self) -> bool:
        """It is a workshop, and says near its top that it is held with a larger event."""
        entry = entry_of(self.pages)
        texts = [
            entry.layout.title,
            *(line.cluster.text for line in entry.lines[:_TOP_LINES] if not line.is_link),
        ]
        return self.subject.is_workshop and any(self.vocabulary.hosted.found(terms(text)) for text in texts)

    def names_country(self, text: str) -> bool:
        return _names_country(text, self.vocabulary.gazetteer)


@lru_cache(maxsize=200)  # a line is the neighbour of several dates
def _names_country(text: str, gazetteer: Gazetteer) -> bool:
    words = exact_terms(text)
    return bool(gazetteer.countries.scan(words) or gazetteer.states.scan(words))
