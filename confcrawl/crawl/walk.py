"""One edition's site, read best link first until no link is worth a visit."""

import math
from collections.abc import Awaitable, Callable, Collection, Iterator, Mapping
from dataclasses import dataclass

from confcrawl.concurrency.background import in_background
from confcrawl.crawl.screening import screen
from confcrawl.download.failures import PageError, describe, skipped
from confcrawl.errors import ConfcrawlError
from confcrawl.extract.linear_model import Weights
from confcrawl.extract.weights import load_weights
from confcrawl.items import EditionItem
from confcrawl.lexicon import vocabulary
from confcrawl.lexicon.languages import languages_of
from confcrawl.model.edition import Edition, Outcome
from confcrawl.model.evidence_paths import PastEvidence
from confcrawl.model.layout import Layout, Link, LinkKind, Outline
from confcrawl.navigation import carry_over
from confcrawl.navigation.frontier import DEPTH_COST, FIRST, Frontier, ScoredLink
from confcrawl.navigation.ranking import (
    WORTH_A_DOWNLOAD,
    WORTH_A_VISIT,
    is_document,
    is_page,
    is_widget,
    score_link,
)
from confcrawl.navigation.relevance import Effect, NeedsRender, is_event_settled, possible_effect
from confcrawl.navigation.scope import Scope
from confcrawl.navigation.visited import VisitedPages
from confcrawl.net.urls import is_web_address, page_key, site_of, without_anchor
from confcrawl.systems.links import find_links

_MAX_FORWARDS = 5
_SPLASH_WORDS = 40  # a page with fewer is only a door to the site
_SPLASH_LINKS = 3
_EDITION_LINK_SCORE = 8.0
_FOLDER_SHARE = 0.5  # of the pages
_MOST_GUESSES = 2
_MOST_FOREIGN_FRAMES = 2
_BEGINNING = 100  # words

# With a second argument, a page that does not need a render may come as a mere outline.
Fetch = Callable[[str, NeedsRender | None], Awaitable[Layout]]


@dataclass(frozen=True)
class Budget:
    pages: int
    depth: int
    documents: int


class SiteWalk:
    """It has a seen-set of its own: Scrapy's would drop a URL that two editions share, and ignores #/."""

    def __init__(
        self,
        edition: Edition,
        fetch: Fetch,
        budget: Budget,
        previous: PastEvidence | None = None,
        weights: Weights | None = None,
    ) -> None:
        self._item = EditionItem(edition)
        self._fetch, self._budget, self._vocabulary = fetch, budget, vocabulary.load()
        self._previous, self._weights = previous, weights or load_weights()
        self._is_event_settled: bool | None = None
        self._scope: Scope | None = None
        self._seen: set[str] = set()
        self._frontier, self._trail = Frontier(), VisitedPages()
        self._documents: dict[str, float] = {}
        self._needed: set[str] = set()  # pages that are read in full, whatever their HTML says
        self._carried: dict[str, str] = {}  # by key: where the previous edition's evidence pages would be
        self._fetched_ahead: dict[str, Layout | Exception] = {}

    async def run(
        self, evidence_pages: Collection[str] = (), asked_as: Mapping[str, str] | None = None
    ) -> EditionItem:
        """`evidence_pages` gave the stored dates. They are read again whatever the budget, unless left over.

        `asked_as` has the link that led to each, which spares a second fetch where that link is redirected.
        """
        item, edition = self._item, self._item.edition
        self._needed = set(map(page_key, (*evidence_pages, *edition.entry_pages)))
        await self._visit(edition.url, depth=0)
        if (scope := self._scope) is None:
            item.outcome, item.detail = item.failures[0].outcome, item.failures[0].reason
            return item
        for url in sorted(evidence_pages):
            if page_key(url) not in self._seen and scope.holds(url):
                await self._fetch_ahead((asked_as or {}).get(url, url))
        for url in edition.entry_pages:  # a call may be on another host, whose links are not followed
            if page_key(url) not in self._seen:
                await self._visit(url, 1 if scope.holds(url) else self._budget.depth)
        await self._explore()
        await self._read_foreign_frames(scope, set(map(page_key, evidence_pages)))
        for url in self._best_documents():
            await self._visit(url, self._budget.depth)
        for url in sorted(evidence_pages):
            is_in_reach = page_key(url) not in self._seen and (scope.holds(url) or url in self._documents)
            if is_in_reach and not self._is_left_over(url, (asked_as or {}).get(url, url)):
                await self._visit(url, self._budget.depth)
        await self._guess()
        item.pages = self._trail.retrace([edition.url, *edition.entry_pages])
        item.site_links = await in_background(find_links, self._trail.pages, edition, self._vocabulary)
        item.root_url = scope.root_url
        item.detail = "; ".join(skipped(f) for f in item.failures if is_document(f.url) and not f.gone)
        return item

    def _is_left_over(self, url: str, asked: str) -> bool:
        """A site that moves its dates to a new page often leaves the old one lying, unlinked."""
        pages = self._trail.pages
        if any(not failure.gone for failure in self._item.failures) or self._trail.links_to(url, asked):
            return False
        return carry_over.give_deadlines(pages, self._item.edition, self._vocabulary)

    async def _fetch_ahead(self, url: str) -> None:
        """Before other pages can use up the site's time. The walk then goes just as it would have."""
        answer = self._fetched_ahead[url] = await self._try(url, None)
        if isinstance(answer, Layout):
            self._fetched_ahead[answer.url] = answer

    async def _explore(self) -> None:
        for _ in range(self._budget.pages - 1):
            if not (taken := self._frontier.take(self._seen)):
                return
            lead, depth = taken
            await self._visit(lead.url, depth)

    async def _read_foreign_frames(self, scope: Scope, evidence: set[str]) -> None:
        """Site builders serve an owner's embeds from another host. But most such frames are strangers'."""
        frames = {
            page_key(link.url): without_anchor(link.url)
            for page in self._trail.pages
            for link in page.links
            if link.kind is LinkKind.FRAME and is_web_address(link.url) and is_page(link.url)
            if site_of(link.url) != site_of(scope.root_url) and not is_widget(link.url)
        }
        if frames and carry_over.give_deadlines(self._trail.pages, self._item.edition, self._vocabulary):
            frames = {key: url for key, url in frames.items() if key in evidence}
        for key in sorted(frames, key=lambda key: key not in evidence)[:_MOST_FOREIGN_FRAMES]:
            failed = len(self._item.failures)
            if key not in self._seen:
                self._needed.add(key)
                await self._visit(frames[key], self._budget.depth)
            if key not in evidence:  # then its failing is no fault of the site's
                del self._item.failures[failed:]

    async def _guess(self) -> None:
        """Tries the previous edition's paths that no link has led to. Their failing is no fault."""
        guesses = [url for key, url in self._carried.items() if key not in self._seen]
        if not guesses or carry_over.speak_of_dates(self._trail.pages, self._vocabulary):
            return
        for url in list(filter(carry_over.may_be_guessed, guesses))[:_MOST_GUESSES]:
            page = await self._try(url, None)
            if not isinstance(page, Layout) or page_key(page.url) != page_key(url):
                continue
            if carry_over.is_of_edition(page, self._item.edition, self._vocabulary):
                answer = await self._try(carry_over.decoy(url), self._needs_render)
                if isinstance(answer, PageError) and answer.gone:
                    self._trail.add(url, page, leads=())

    async def _try(self, url: str, needs_render: NeedsRender | None) -> Layout | Exception:
        try:
            return await self._fetch(url, needs_render)
        except ConfcrawlError:
            raise
        except Exception as error:
            self._item.retry_after = max(self._item.retry_after, getattr(error, "retry_after", 0.0))
            return error

    async def _needs_render(self, outline: Outline, site_is_script_filled: bool) -> bool:
        read = self._trail.pages
        effect = await in_background(possible_effect, outline, read, self._vocabulary, site_is_script_filled)
        if effect is Effect.EVENT and self._is_event_settled is None:
            # By the entry page alone: reading every page twice would cost more than the renders it saves.
            edition = self._item.edition
            self._is_event_settled = await in_background(is_event_settled, read[:1], edition, self._weights)
        return effect is Effect.DEADLINES or (effect is Effect.EVENT and not self._is_event_settled)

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
            self._set_out(self._scope)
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
        self._note_documents(page, self._scope)
        leads = list(self._leads(page, self._scope))
        if self._scope.home and url == self._item.edition.url:
            leads.append(ScoredLink(self._scope.home, WORTH_A_VISIT))
            self._needed.add(page_key(self._scope.home))
        self._trail.add(url, page, leads)
        self._queue(leads, depth, is_splash=depth == 0 and _is_splash(page, self._scope))

    def _set_out(self, scope: Scope) -> None:
        self._frontier = Frontier(scope.root_url, math.ceil(_FOLDER_SHARE * self._budget.pages))
        edition = self._item.edition
        if edition.year and self._previous:
            urls = carry_over.carried_over(self._previous, scope.root_url, edition.year)
            self._carried = {page_key(url): url for url in urls if scope.holds(url)}
            self._needed.update(self._carried)

    async def _follow_forwards(self, url: str) -> Layout | None:
        for _ in range(_MAX_FORWARDS):
            # Behind a splash page or a frameset, the next page is the real entry.
            has_entry = any(len(page.words) >= _SPLASH_WORDS for page in self._trail.pages)
            may_skip = has_entry and page_key(url) not in self._needed
            page = self._fetched_ahead.get(url) or await self._fetch(
                url, self._needs_render if may_skip else None
            )
            if isinstance(page, Exception):
                raise page
            target = page.forwards_to or (_only_frame(page) if self._scope is None else "")
            if not is_web_address(target) or page_key(target) == page_key(page.url):
                screen(page, self._vocabulary)
                return page
            if self._scope and not self._scope.holds(target) and self._scope.holds(url):
                return None
            url = without_anchor(target)
        raise PageError(Outcome.UNREACHABLE, "too many redirects")

    def _note_documents(self, page: Layout, scope: Scope) -> None:
        for link in page.links:
            if is_web_address(link.url) and is_document(link.url) and scope.may_hold_document(link):
                url, score = without_anchor(link.url), score_link(link, page, self._vocabulary)
                if score >= WORTH_A_DOWNLOAD or page_key(url) in self._carried:
                    self._documents[url] = max(score, self._documents.get(url, 0))

    def _leads(self, page: Layout, scope: Scope) -> Iterator[ScoredLink]:
        for link in _inside(page, scope):
            url = without_anchor(link.url)
            if link.kind is LinkKind.FRAME:  # part of this very page
                self._needed.add(page_key(url))
                yield ScoredLink(url, FIRST, is_frame=True)
            elif scope.leads_to_other_edition(link.text):
                continue
            elif self._enters_edition(link, page, scope):
                self._needed.add(page_key(url))
                yield ScoredLink(url, score_link(link, page, self._vocabulary) + _EDITION_LINK_SCORE)
            else:
                yield ScoredLink(url, score_link(link, page, self._vocabulary))

    def _queue(self, leads: list[ScoredLink], depth: int, is_splash: bool) -> None:
        for lead in leads:
            if lead.is_frame:
                self._frontier.add(lead, FIRST, depth)
            elif depth < self._budget.depth:
                score = FIRST if lead.key in self._carried else lead.score - DEPTH_COST * depth
                if is_splash or score >= WORTH_A_VISIT:
                    self._frontier.add(lead, score, depth + 1)

    @staticmethod
    def _enters_edition(link: Link, page: Layout, scope: Scope) -> bool:
        """From a series' home, "ABC 2027" is the link to take."""
        short = len(link.text.split()) <= 4
        return short and scope.is_named_in(link.text) and not scope.is_named_in(page.title)


def _inside(page: Layout, scope: Scope) -> list[Link]:
    return [
        link
        for link in page.links
        if is_web_address(link.url) and is_page(link.url) and scope.holds(link.url)
    ]


def _is_splash(page: Layout, scope: Scope) -> bool:
    return len(page.words) < _SPLASH_WORDS and len(_inside(page, scope)) <= _SPLASH_LINKS


def _beginning(document: Layout) -> str:
    return " ".join(word.text for word in document.words[:_BEGINNING])


def _only_frame(page: Layout) -> str:
    """A domain may forward to the real site by showing it in one big frame."""
    frames = [link.url for link in page.links if link.kind is LinkKind.FRAME]
    return frames[0] if len(frames) == 1 and len(page.links) == 1 and not page.words else ""
