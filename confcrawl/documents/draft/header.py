"""What a paper's first page says: its title, its authors and its abstract."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

from confcrawl.documents.draft.lines import Line, joined
from confcrawl.documents.draft.people import is_a_name

_ABSTRACT = re.compile(r"(?:A ?b ?s ?t ?r ?a ?c ?t|A ?B ?S ?T ?R ?A ?C ?T|Summary$)\b[\s.:—–-]*")
_NEXT_SECTION = re.compile(
    r"(?:[1I]\.?\s+)?(?:I ?ntroduction|Key ?words|Index Terms|CCS Concepts|Categories and Subject"
    r"|General Terms|Author Keywords|ACM Reference Format|\d{4} ACM Subject)",
    re.IGNORECASE,
)
_ORGANISATION = re.compile(
    r"\b(?:univ|institu|depart|dept|school|college|facult|laborat|labs?\b|research|cent(?:er|re)|inc\b|corp|ltd"
    r"|gmbh|group|academy|polytec|politec|technolog|tech\b|scien|engineering|comput|informat|systems|state\b|ai\b"
    r"|anonymous|author|editor|submission|paper\b|abstract|member\b|fellow\b|independent)",
    re.IGNORECASE,
)
_ADDRESS = re.compile(r"(?:\{[^}]{0,200}\}\s?)?\S{0,60}@\S+|\([^)]{0,40}\)")
_AN_AFFILIATIONS_MARK = re.compile(r"(?<=\d)\s\d[^\W\d]")  # where their line runs on from the authors'
_BETWEEN_NAMES = re.compile(r"[^\w\s.'’-]+|[\d\t_]+|\b(?:and|AND)\b")
_LONGEST_TITLE, _LONGEST_ABSTRACT = 30, 400  # words
_MOST_HEADER_LINES = 80
_PROSE = 5  # words in lower case on one line


def read_header(lines: Sequence[Line], is_typeset: bool) -> tuple[str, tuple[str, ...], str]:
    """Return the title, the authors and the abstract."""
    first_page = [line for line in lines[:300] if line.page == lines[0].page]
    title = _largest(first_page) if is_typeset else _first_paragraph(first_page)
    below = [line for line in first_page if not title or line.baseline > title[-1].baseline]
    start = next((line for line in lines[:400] if _ABSTRACT.match(line.text)), None)
    body = start if start in below else next(filter(_is_prose, below), None)
    header = [line for line in below if not body or line.baseline < body.baseline][:_MOST_HEADER_LINES]
    opening = start or body or (None if title else lines[0] if lines else None)
    abstract = _abstract(lines[lines.index(opening) :]) if opening else ""
    return joined(title).rstrip("*∗⋆†‡ "), tuple(dict.fromkeys(_authors(header))), abstract


def _largest(page: Sequence[Line]) -> list[Line]:
    """The first run of lines in the largest type. An initial or a logo is larger, but has no words."""
    worded = [line for line in page if sum(map(str.isalpha, line.text)) > 3]
    upper = [line for line in worded if line.baseline <= 0.6 * max(each.baseline for each in page)] or worded
    size = max((line.size for line in upper), default=0)
    title: list[Line] = []
    for line in sorted(upper, key=lambda line: line.baseline):
        is_next = title and line.baseline - title[-1].baseline < 1.9 * size and line.bold == title[-1].bold
        if line.size == size if not title else is_next and line.size >= size - 1:
            title.append(line)
        elif title and line.baseline - title[-1].baseline > size / 2:
            break
    return title if len(joined(title).split()) <= 2 * _LONGEST_TITLE else title[:1]


def _first_paragraph(lines: Sequence[Line]) -> list[Line]:
    """Text has no type sizes. Its first line is a title if it is short, and is no sentence."""
    title = list(lines[:1])
    for line in lines[1:3]:
        if (
            line.baseline - title[-1].baseline > line.size
            or _ABSTRACT.match(line.text)
            or any(_names(line.text))
        ):
            break
        title.append(line)
    for candidate in (title, title[:1]):
        text = joined(candidate)
        goes_on = any(line.text[0].islower() for line in lines[len(candidate) :][:1])
        if not (goes_on or len(text.split()) > _LONGEST_TITLE or re.search(r"[a-z]\.(?: |$)", text)):
            return [] if _ABSTRACT.match(text) else candidate
    return []


def _is_prose(line: Line) -> bool:
    return sum(word.isalpha() and word.islower() for word in line.text.split()) >= _PROSE


def _abstract(lines: Sequence[Line]) -> str:
    section = [lines[0], *takewhile(lambda line: not _NEXT_SECTION.match(line.text), lines[1:80])]
    words = joined(section).split()[:_LONGEST_ABSTRACT]
    return _ABSTRACT.sub("", " ".join(words), count=1) if _ABSTRACT.match(lines[0].text) else " ".join(words)


def _authors(header: Sequence[Line]) -> Iterator[str]:
    """Authors are set alike. What stands right under an affiliation is more of it, whatever it looks like."""
    style, unfinished, above, is_under_an_affiliation = None, "", None, False
    for line in header:
        if above and not 0 < line.baseline - above.baseline < 1.5 * line.size:
            is_under_an_affiliation = False
        above, text = line, f"{unfinished} {line.text}" if style == (line.size, line.bold) else line.text
        names = list(_names(text))
        if names and style in (None, (line.size, line.bold)) and not is_under_an_affiliation:
            style = line.size, line.bold
            last = _BETWEEN_NAMES.split(_ADDRESS.sub("", text))[-1].strip()
            unfinished = last if last.istitle() and not is_a_name(last) and "@" not in text else ""
            yield from names
        elif style:
            unfinished, is_under_an_affiliation = "", "@" not in line.text and style == (line.size, line.bold)


def _names(text: str) -> Iterator[str]:
    """A line of authors begins with a name. One that begins with a footnote's mark is an affiliation."""
    if not text.strip()[:1].isalpha():
        return
    text = _AN_AFFILIATIONS_MARK.split(_ADDRESS.sub(",", text))[0]
    for group in text.split(";"):
        parts = list(filter(None, map(str.strip, _BETWEEN_NAMES.split(group))))
        if not any(is_a_name(part) for part in parts[:1]):
            return
        for part in parts:
            if _ORGANISATION.search(part):
                if not re.search(r"member|fellow", part, re.IGNORECASE):
                    break
            elif is_a_name(part):
                yield part.title() if part.isupper() else part
