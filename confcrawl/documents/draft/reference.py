"""One entry of a bibliography, taken apart into authors, title, venue and year."""

import re

from confcrawl.documents.draft.people import is_a_list_of_names, is_a_name, names_in
from confcrawl.model.draft import Reference
from confcrawl.model.names import full_year

YEAR = re.compile(r"(?<![\d/:–-])(?<!\d\.)((?:19|20)\d\d)(?![\d–-]|\.\d)[a-z]?")
SHORT_YEAR = re.compile(r"[A-Za-z\d] ?['’](\d\d)\b")

_LONGEST = 3000  # characters
_LABEL = re.compile(r"\s*(?:\[[^\]]{1,20}\]|\d{1,3}[.)])\s*")
_QUOTED = re.compile(r"[“\"](.{3,400}?)[,.]?[”\"][,.]?")
# What ends the authors: a year, a colon after initials, or a full stop that is no initial's.
_END_OF_AUTHORS = re.compile(
    r"[.,]?\s*\(?(?:(?:19|20)\d\d[a-z]?|n\.\s?d\.)\)?[.,:]\s|\s\((?:19|20)\d\d[a-z]?\)\s|(?<=\.):\s|\.?\s?\[n\.\s?d\.\]\.\s"
    r"|(?<=\w\w)(?<!\bJr)(?<!\bSt)\.\s(?!\(?(?:19|20)\d\d|\[n\.)"
)
_SURNAME_FIRST = re.compile(
    r"(?:(?:and |& )?[^\W\d_][\w'’ -]{1,40}, (?:[^\W\d_a-z]\.[\s-]?){1,4}[,;]?\s*)+(?:et al\.\s*)?"
)
_INITIALS_FIRST = re.compile(
    r"(?:(?:and )?(?:[^\W\d_a-z]\.[\s-]?){1,4}[^\W\d_][\w'’-]+(?: [A-Z][\w-]+)?(?:, | (?=and )))+"
)
_END_OF_TITLE = re.compile(
    r"\s(?=https?:)|,\s(?=\d{4}\b)|(?<!\bvs)(?<!\b[A-Z])\.\s|\.$"
    r"|(?<=[?!])\s(?=[Ii]n\b|Proc|[A-Z]\S*\.? ?[A-Z\d(])|,\s(?=[Ii]n:?\s[A-Z])"
)
_AFTER_THE_VENUE = re.compile(
    r"[,.]?\s*\(?\b(?:pp?\.|pages\b|https?:|URL\b|doi\b|DOI\b|ISBN\b|Retrieved\b|\[Online)"
)


def read_reference(text: str) -> Reference:
    text = " ".join(text[:_LONGEST].split())
    authors, rest = _split_off_authors(text)
    if quoted := _QUOTED.match(rest):
        title, venue = quoted[1], rest[quoted.end() :]
    else:
        title, venue = (*_END_OF_TITLE.split(rest, maxsplit=1), "")[:2]
    # A year before the title is the work's own. After it, the last is, since a volume may look like one.
    early, years = (
        YEAR.search(text[: len(text) - len(rest)]),
        YEAR.findall(rest.partition("http")[0]) or YEAR.findall(rest),
    )
    year = early[1] if early else years[-1] if years else None
    if not year and (short := SHORT_YEAR.search(venue)):
        year = full_year(short[1])
    venue = re.sub(r"^(?:[Ii]n:?\s+)", "", _AFTER_THE_VENUE.split(venue.strip())[0])
    return Reference(
        names_in(authors)[:20],
        title.strip(" ,.")[:400],
        venue.strip(" ,.")[:300],
        int(year) if year else None,
    )


def _split_off_authors(text: str) -> tuple[str, str]:
    quote, end = _QUOTED.search(text), _END_OF_AUTHORS.search(text)
    if quote and (not end or quote.start() <= end.end()):
        before = text[: quote.start()].rstrip()
        if before.endswith(",") or is_a_list_of_names(before):
            return before.rstrip(",:"), text[quote.start() :]
    listed = _SURNAME_FIRST.match(text) or _INITIALS_FIRST.match(text)
    if end and (not end.start() or is_a_list_of_names(text[: end.start()])):
        # In "Lee, K. Deep Nets. In...", the title looks like one more name, but has no initials.
        unlisted = text[listed.end() : end.start()] if listed else ""
        if len(unlisted.split()) < 2 or re.search(r"[.,]|\b(?:and|et)\b", unlisted):
            return text[: end.start()], text[end.end() :]
    return (listed[0], text[listed.end() :]) if listed else ("", text)


def looks_like_a_reference(text: str) -> bool:
    """Whether it begins with authors, and has a year."""
    rest = text[label.end() :] if (label := _LABEL.match(text)) else text
    authors, _ = _split_off_authors(rest)
    names = names_in(authors)
    is_people = sum(map(is_a_name, names)) > 0.7 * len(names) and not re.search(r"\d|^(?:In|Proc)\b", authors)
    return is_people and bool(label or YEAR.search(rest))
