"""One edition's site, read best link first until no link is worth a visit."""

import heapq
import itertools
import math
import re
from collections.abc import Awaitable, Callable, Collection
from dataclasses import dataclass

from confcrawl import vocabulary
from confcrawl.download.failures import PageError, describe, skipped
from confcrawl.edition import Edition, Outcome
from confcrawl.errors import ConfcrawlError
from confcrawl.items import EditionItem
from confcrawl.languages import languages_of
from confcrawl.layout import Layout, Link, LinkKind, Medium
from confcrawl.spiders.ranking import WORTH_A_DOWNLOAD, WORTH_A_VISIT, is_document, is_page, score_link
from confcrawl.spiders.scope import Scope
from confcrawl.spiders.screening import screen
from confcrawl.urls import is_web_address, page_key, site_of, without_anchor
from confcrawl.vocabulary import Vocabulary

_MAX_FORWARDS = 5
_SPLASH_WORDS = 40  # a page with fewer is only a door to the site
_SPLASH_LINKS = 3
_EDITION_LINK_SCORE = 8.0
_DEPTH_COST = 1.0
_BEGINNING = 100  # words
_LANGUAGE_FOLDER = re.compile(r"/[a-z]{2}(?:[-_][a-zA-Z]{2})?(?=/|$)")

# With a vocabulary to judge it by, a page that cannot matter may come as a mere outline.
Fetch = Callable[[str, Vocabulary | None], Awaitable[Layout]]


@dataclass(frozen=True)
class Budget:
    pages: int
    depth: int
    documents: int


class SiteWalk:
    """It has a seen-set of its own: Scrapy's would drop a URL that two editions share, and ignores #/."""

    def __init__(self, edition: Edition, fetch: Fetch, budget: Budget) -> None:
        self._item = EditionItem(edition)
        self._fetch, self._budget, self._vocabulary = fetch, budget, vocabulary.load()
        self._scope: Scope | None = None
        self._seen: set[str] = set()
        self._frontier: list[tuple[float, int, str, int]] = []
        self._documents: dict[str, float] = {}
        self._order = itertools.count()
        self._needed: set[str] = set()  # pages that are read in full, whatever their HTML says

    async def run(self, evidence_pages: Collection[str] = ()) -> EditionItem:
        """`evidence_pages` gave the stored dates. They are read again whatever the budget."""
        item = self._item
        self._needed = set(map(page_key, (*evidence_pages, *item.edition.entry_pages)))
        await self._visit(item.edition.url, depth=0)
        if self._scope is None:
            item.outcome, item.detail = item.failures[0].outcome, item.failures[0].reason
            return item
        for url in item.edition.entry_pages:  # a call may be on another host, whose links are not followed
            if page_key(url) not in self._seen:
                await self._visit(url, 1 if self._scope.holds(url) else self._budget.depth)
        if self._scope.home:
            self._queue(self._scope.home, WORTH_A_VISIT, 1)
            self._needed.add(page_key(self._scope.home))
        await self._explore()
        for url in self._best_documents():
            await self._visit(url, self._budget.depth)
        for url in sorted(evidence_pages):
            if page_key(url) not in self._seen and (self._scope.holds(url) or url in self._documents):
                await self._visit(url, self._budget.depth)
        item.detail = "; ".join(skipped(f) for f in item.failures if is_document(f.url) and not f.gone)
        return item

    async def _explore(self) -> None:
        visits = 1
        while self._frontier and visits < self._budget.pages:
            cost, _, url, depth = heapq.heappop(self._frontier)
            if cost < 0 and self._is_translation(url):
                self._queue(url, 0, depth)  # it will say the same, so all else comes first
            elif page_key(url) not in self._seen:
                visits += 1
                await self._visit(url, depth)

    def _is_translation(self, url: str) -> bool:
        plain = _LANGUAGE_FOLDER.sub("", page_key(url), count=1)
        return plain != page_key(url) and plain in self._seen

    def _best_documents(self) -> list[str]:
        """One call often comes in several formats, of which only the PDF shows what is struck out."""
        by_name: dict[str, str] = {}
        for url in sorted(self._documents, key=lambda url: -self._documents[url]):
            name, _, ending = page_key(url).rpartition(".")
            if name not in by_name or ending.lower() == "pdf":
                by_name[name] = url
        return [url for url in by_name.values() if page_key(url) not in self._seen][: self._budget.documents]

    async def _visit(self, url: str, depth: int) -> None:
        self._seen.add(page_key(url))
        try:
            page = await self._follow_forwards(url)
        except ConfcrawlError:
            raise
        except Exception as error:
            self._item.failures.append(describe(url, error))
            self._item.retry_after = max(self._item.retry_after, getattr(error, "retry_after", 0.0))
            return
        if page is None:
            return
        if languages := languages_of(page).difference(self._vocabulary.languages):
            self._vocabulary = vocabulary.load(*sorted({*languages, *self._vocabulary.languages}))
        if self._scope is None:
            self._scope = Scope(self._item.edition, page.url, self._vocabulary)
            self._item.moved_to = page.url if site_of(page.url) != site_of(url) else ""
        elif not self._scope.holds(page.url) and self._scope.holds(url):
            return  # a redirect led out of the edition
        elif (
            url in self._documents
            and not self._scope.holds(url)
            and not self._scope.is_named_in(_beginning(page))
        ):
            return  # kept elsewhere, it may be any conference's
        self._seen.add(page_key(page.url))
        if page.medium is Medium.OUTLINE:
            self._queue_links(page, depth, self._scope)
        elif all(page.words != other.words or page.links != other.links for other in self._item.pages):
            self._item.pages.append(page)
            self._queue_links(page, depth, self._scope)

    async def _follow_forwards(self, url: str) -> Layout | None:
        for _ in range(_MAX_FORWARDS):
            # Behind a splash page or a frameset, the next page is the real entry.
            has_entry = any(len(page.words) >= _SPLASH_WORDS for page in self._item.pages)
            may_skip = has_entry and page_key(url) not in self._needed
            page = await self._fetch(url, self._vocabulary if may_skip else None)
            target = page.forwards_to or (_only_frame(page) if self._scope is None else "")
            if not is_web_address(target) or page_key(target) == page_key(page.url):
                screen(page, self._vocabulary)
                return page
            if self._scope and not self._scope.holds(target) and self._scope.holds(url):
                return None
            url = without_anchor(target)
        raise PageError(Outcome.UNREACHABLE, "too many redirects")

    def _queue_links(self, page: Layout, depth: int, scope: Scope) -> None:
        links = [link for link in page.links if is_web_address(link.url) and is_page(link.url)]
        for link in page.links:
            is_wanted = is_web_address(link.url) and is_document(link.url) and scope.may_hold_document(link)
            if is_wanted and (score := score_link(link, page, self._vocabulary)) >= WORTH_A_DOWNLOAD:
                url = without_anchor(link.url)
                self._documents[url] = max(score, self._documents.get(url, 0))
        inside = [link for link in links if scope.holds(link.url)]
        splash = depth == 0 and len(page.words) < _SPLASH_WORDS and len(inside) <= _SPLASH_LINKS
        for link in inside:
            if link.kind is LinkKind.FRAME:  # part of this very page
                self._queue(link.url, math.inf, depth)
                self._needed.add(page_key(link.url))
            elif depth < self._budget.depth and not scope.leads_to_other_edition(link.text):
                score = score_link(link, page, self._vocabulary) - _DEPTH_COST * depth
                if self._enters_edition(link, page, scope):
                    score += _EDITION_LINK_SCORE
                    self._needed.add(page_key(link.url))
                if splash or score >= WORTH_A_VISIT:
                    self._queue(link.url, score, depth + 1)

    @staticmethod
    def _enters_edition(link: Link, page: Layout, scope: Scope) -> bool:
        """From a series' home, "ABC 2027" is the link to take."""
        short = len(link.text.split()) <= 4
        return short and scope.is_named_in(link.text) and not scope.is_named_in(page.title)

    def _queue(self, url: str, score: float, depth: int) -> None:
        heapq.heappush(self._frontier, (-score, next(self._order), without_anchor(url), depth))


def _beginning(document: Layout) -> str:
    return " ".join(word.text for word in document.words[:_BEGINNING])


def _only_frame(page: Layout) -> str:
    """A domain may forward to the real site by showing it in one big frame."""
    frames = [link.url for link in page.links if link.kind is LinkKind.FRAME]
    return frames[0] if len(frames) == 1 and len(page.links) == 1 and not page.words else ""
