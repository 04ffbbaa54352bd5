"""Finding the links on a site that may lead to its submission system."""

import re
from collections.abc import Iterator, Sequence
from urllib.parse import urlsplit

from confcrawl.lexicon.vocabulary import Vocabulary
from confcrawl.model.edition import Edition
from confcrawl.model.layout import Layout, Link, LinkKind, Role
from confcrawl.model.schedule import LONGEST_QUOTE
from confcrawl.model.systems import SiteLinks, SubmissionLink
from confcrawl.navigation.ranking import is_page, is_widget
from confcrawl.net.urls import is_web_address, page_key, site_of, without_anchor
from confcrawl.systems.identity import address_names, years_in_address
from confcrawl.systems.readers import all_systems, system_at
from confcrawl.text import terms

_MOST_LINKS = 3
_OPENING = 80  # words
_NEAR = 8  # words before a link that may say what it is for
_PRINTED_URL = re.compile(r"https?://[^\s<>()\"]+[\w/]")


def find_links(pages: Sequence[Layout], edition: Edition, vocabulary: Vocabulary) -> SiteLinks:
    """The entry page comes first."""
    found: dict[str, tuple[tuple[bool, ...], SubmissionLink]] = {}
    for page in pages:
        for url, quote, is_system in _candidates(page, edition, vocabulary):
            years = years_in_address(url, edition.acronym)
            if edition.year is None or not years or edition.year in years:
                is_other_track = vocabulary.names_another_track(terms(quote))
                rank = not address_names(url, edition, vocabulary), is_other_track, not is_system
                link = SubmissionLink(url, quote[:LONGEST_QUOTE], page.url)
                found[page_key(url)] = min(
                    found.get(page_key(url), (rank, link)), (rank, link), key=lambda e: e[0]
                )
    if not found:
        return SiteLinks()
    entry = pages[0]
    heading = next((w.block for w in entry.words if entry.blocks[w.block].role is Role.HEADING), None)
    return SiteLinks(
        tuple(link for _, link in sorted(found.values(), key=lambda each: each[0]))[:_MOST_LINKS],
        " ".join([entry.title, *(word.text for word in entry.words if word.block == heading)])[:500],
        " ".join(word.text for word in entry.words[:_OPENING]),
    )


def _candidates(page: Layout, edition: Edition, vocabulary: Vocabulary) -> Iterator[tuple[str, str, bool]]:
    """Yield each address with its words, and whether it is known to be a system's."""
    makers = {system.maker for system in all_systems().values() if system.maker}
    links = [link for link in page.links if link.kind is LinkKind.ANCHOR and is_web_address(link.url)]
    is_self_hosted = any(_credits_a_maker(link, page) for link in links)
    if system_at(page.url) or is_self_hosted:  # the walk itself has come upon the system
        yield page.url, page.title, True
        return
    for link in links:
        url, before = without_anchor(link.url), _words_before(link, page)
        quote = f"{before} {link.text}".strip()
        if system_at(url):
            yield url, quote, True
        elif site_of(url) not in (site_of(page.url), site_of(edition.url), *makers) and is_page(url):
            # A link that is a bare address or "here" is explained by the words before it.
            is_bare = len(link.text.split()) <= 1 or urlsplit(url).netloc in link.text
            if vocabulary.submit_here.found(terms(quote if is_bare else link.text)) and not is_widget(url):
                yield url, quote, False
    for word in page.words:
        if "://" in word.text and (match := _PRINTED_URL.search(word.text)):
            yield from (
                [(match[0], word.text, True)] if is_web_address(match[0]) and system_at(match[0]) else ()
            )


def _credits_a_maker(link: Link, page: Layout) -> bool:
    """Whether it is the link to the maker in a system's footer, and not one in a sentence."""
    system = all_systems().get(link.text)
    if not (system and system.maker and system.maker in link.url) or system_at(link.url):
        return False
    return len(page.words) - link.end <= _NEAR and len(_words_before(link, page).split()) <= 2


def _words_before(link: Link, page: Layout) -> str:
    if link.start >= link.end:
        return ""
    near = page.words[max(link.start - _NEAR, 0) : link.start]
    return " ".join(word.text for word in near if word.block == page.words[link.start].block)
