"""Where the previous edition's evidence pages would be on this edition's site, and when to believe one."""

import re
from collections.abc import Iterable, Sequence
from urllib.parse import urljoin, urlsplit

from confcrawl.extract.dates.marking import mark_dates
from confcrawl.extract.method import pair_site
from confcrawl.lexicon.vocabulary import Vocabulary
from confcrawl.model.edition import Edition
from confcrawl.model.evidence_paths import PastEvidence
from confcrawl.model.layout import Layout
from confcrawl.model.names import edition_years
from confcrawl.model.schedule import SUBMISSIONS
from confcrawl.navigation.ranking import is_page
from confcrawl.navigation.relevance import own_text
from confcrawl.net.urls import is_web_address, route
from confcrawl.text import terms

_NO_SUCH_PAGE = "confcrawl-no-such-page"


def carried_over(previous: PastEvidence, root: str, year: int) -> list[str]:
    """The same paths under the edition's `root`, with the year moved on."""
    old_year = re.compile(rf"(?<![\d%])(?:{previous.year}|{previous.year % 100:02})(?!\d)")
    old_root = urlsplit(previous.walk.root).path
    urls = []
    for url in previous.walk.evidence_pages:
        parts = urlsplit(url)
        is_under_root = f"{parts.path}/".startswith(old_root)
        rest = parts._replace(scheme="", netloc="", path=parts.path[len(old_root) if is_under_root else 1 :])
        moved = old_year.sub(lambda match: str(year)[-len(match[0]) :], rest.geturl())
        urls.append((root if is_under_root else urljoin(root, "/")) + moved)
    return list(filter(is_web_address, dict.fromkeys(urls)))


def may_be_guessed(url: str) -> bool:
    """A site answers whatever the query or the route, so only a path can prove to be missing."""
    return is_page(url) and not urlsplit(url).query and not route(url)


def decoy(url: str) -> str:
    """An address beside this one, which only a catch-all would answer."""
    return re.sub(r"[^/]+?(\.\w+|/)?$", rf"{_NO_SUCH_PAGE}\1", url, count=1)


def speak_of_dates(pages: Iterable[Layout], vocabulary: Vocabulary) -> bool:
    """If linked pages do, an unlinked one is likelier a leftover than news."""
    return any(vocabulary.dates_heading.found(terms(own_text(page))) for page in pages)


def give_deadlines(pages: Sequence[Layout], edition: Edition, vocabulary: Vocabulary) -> bool:
    paired = pair_site(pages, edition.year, vocabulary)
    return any(statement.kind in SUBMISSIONS for page in paired for statement in page.statements)


def is_of_edition(page: Layout, edition: Edition, vocabulary: Vocabulary) -> bool:
    """A site is often a copy of last year's, whose forgotten pages get the new banner over the old dates.

    So the page must name this edition alone, and print its years, by which extraction can tell old dates.
    """
    if set(edition_years(f"{page.title} . {own_text(page)}", edition.acronym)) != {edition.year}:
        return False
    (marked,) = mark_dates([page], vocabulary, edition.year)
    days = [day for marks in marked.dates for mark in marks if (day := mark.last or mark.first)]
    return bool(days) and all(day.year for day in days)
