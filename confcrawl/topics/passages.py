"""The lines that tell a conference's subject: its name, its lists of topics and its account of itself."""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from functools import cache
from typing import NamedTuple

from confcrawl.text import Phrases, terms
from confcrawl.topics.lines import TextLine
from confcrawl.topics.own_text import OwnPage, last_step
from confcrawl.topics.tokens import Token, WordKind, runs_of, tokens_of
from confcrawl.topics.wordlists import listed, phrases

_MOST_CHARACTERS = 30_000  # of a page
_LONGEST_LINE, _LONGEST_LEAD = 2_000, 200  # characters
_LONGEST_HEADING, _SHORTEST_PROSE, _LONGEST_TOPIC = 12, 12, 40  # words
_FIRST_LINES = 6  # of the entry page, among which is its name
_MOST_PROSE = 400  # content words of a page; a call tells its subject first


class PassageKind(Enum):
    NAME = auto()
    TITLE = auto()
    LIST = auto()
    PROSE = auto()


_WEIGHTS = {PassageKind.NAME: 5.0, PassageKind.TITLE: 2.0, PassageKind.LIST: 1.0, PassageKind.PROSE: 0.5}


class Passage(NamedTuple):
    source: PassageKind
    runs: list[list[Token]]

    @property
    def weight(self) -> float:
        return _WEIGHTS[self.source]


class _Section(Enum):
    UNKNOWN = auto()
    TOPICS = auto()
    OTHER = auto()


def passages_of(pages: Sequence[OwnPage], name: str) -> list[Passage]:
    found = [_passage(PassageKind.NAME, tokens_of(name[:_LONGEST_LINE]))]
    for page in pages:
        if page.position and phrases("page", "side_call").found(terms(last_step(page.url))):
            continue
        own = list(_read(page))
        if page.is_call or page.position == 0 or any(each.source is PassageKind.LIST for each in own):
            found += own
        if page.position == 0 and not name:
            found += _titles(page)
    return [passage for passage in found if passage.runs]


def _passage(source: PassageKind, tokens: Sequence[Token]) -> Passage:
    return Passage(source, [run for run in runs_of(tokens) if not _is_a_business_phrase(run)])


def _is_a_business_phrase(run: Sequence[Token]) -> bool:
    return bool(_business_phrases().found([stem for token in run for stem in token.stems]))


@cache
def _business_phrases() -> Phrases[str]:
    def stems(text: str) -> list[str]:
        return [stem for token in tokens_of(text) for stem in token.stems]

    return Phrases(((phrase, phrase) for phrase in listed("lines", "business")), stems)


def _titles(page: OwnPage) -> Iterator[Passage]:
    headings = [line.text for line in page.lines[:_FIRST_LINES] if line.words <= 2 * _LONGEST_HEADING]
    for text in dict.fromkeys([page.title, page.summary, *headings]):
        if not phrases("lines", "affiliation").found(terms(text[:_LONGEST_LINE])):
            yield _passage(PassageKind.TITLE, tokens_of(text[:_LONGEST_LINE]))


def _read(page: OwnPage) -> Iterator[Passage]:
    """Any page may list topics, but only the entry page's and the calls' prose counts."""
    section = _Section.UNKNOWN
    prose = 0 if page.is_call or page.position == 0 else _MOST_PROSE
    for line in _first_lines(page):
        opened = _section_opened(line)
        if opened or (section is _Section.OTHER and line.is_heading and not line.is_item):
            section = opened or _Section.UNKNOWN
        if section is _Section.TOPICS and not opened:
            if topic := _listed_topic(line):
                yield topic
                continue
            if not line.is_item:
                section = _Section.UNKNOWN
        has_room = section is _Section.TOPICS or (section is _Section.UNKNOWN and prose < _MOST_PROSE)
        if has_room and line.words >= _SHORTEST_PROSE:
            for sentence in _sentences(tokens_of(line.text)):
                if _tells_the_subject(sentence, is_lead=bool(opened)):
                    prose += sum(bool(token.stems) for token in sentence)
                    yield _passage(PassageKind.PROSE, sentence)


def _first_lines(page: OwnPage) -> Iterator[TextLine]:
    characters = 0
    for line in page.lines:
        if (characters := characters + min(len(line.text), _LONGEST_LINE)) > _MOST_CHARACTERS:
            return
        yield line if len(line.text) <= _LONGEST_LINE else line._replace(text=line.text[:_LONGEST_LINE])


def _listed_topic(line: TextLine) -> Passage | None:
    if (line.words > _LONGEST_TOPIC and not line.is_item) or _names_someone(line.text):
        return None
    tokens = tokens_of(line.text)
    return None if _is_business(tokens) else _passage(PassageKind.LIST, tokens)


def _section_opened(line: TextLine) -> _Section | None:
    is_short = line.words <= _LONGEST_HEADING
    is_heading = line.is_heading or (line.words <= 3 and not line.is_item)
    leads_on = line.text.endswith((":", "："))
    if not is_heading and not leads_on and is_short and line.is_item:
        return None
    words = terms(line.text[-_LONGEST_LEAD:])
    if is_short and (is_heading or leads_on) and phrases("lines", "other_heading").found(words):
        return _Section.OTHER
    if (is_heading or leads_on) and phrases("lines", "topics_heading").found(words):
        return _Section.TOPICS
    return _Section.TOPICS if phrases("lines", "topics_lead").found(words) else None


def _is_business(tokens: Sequence[Token]) -> bool:
    return any(token.kind is WordKind.BUSINESS for token in tokens)


def _names_someone(text: str) -> bool:
    return ("," in text or "(" in text) and bool(phrases("lines", "affiliation").found(terms(text)))


def _sentences(tokens: Sequence[Token]) -> Iterator[Sequence[Token]]:
    start = 0
    for n, token in enumerate(tokens):
        if token.text in ".!?" and n - start > 3:
            yield tokens[start:n]
            start = n + 1
    yield tokens[start:]


def _tells_the_subject(sentence: Sequence[Token], is_lead: bool) -> bool:
    """A call invites papers on its subject, so a little business does not rule a sentence out."""
    business = sum(token.kind is WordKind.BUSINESS for token in sentence)
    content = sum(token.kind is WordKind.CONTENT for token in sentence)
    return content > (2 if is_lead else 5) * business and not _names_someone(
        " ".join(t.text for t in sentence)
    )
