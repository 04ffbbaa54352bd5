"""How likely a link is to lead to the dates, from the words in it, in its URL and around it."""

import re
from urllib.parse import unquote, urlsplit

from confcrawl.lexicon.vocabulary import Vocabulary
from confcrawl.model.layout import Layout, Link
from confcrawl.net.urls import route
from confcrawl.text import terms

WORTH_A_VISIT = 3.0
WORTH_A_DOWNLOAD = 7.0  # a document must be called a call, and not merely a paper or a programme

_SURROUNDING_WORDS = 8
_SURROUNDINGS_WEIGHT = 0.4
_NOT_A_PAGE = re.compile(
    r"\.(pdf|docx?|pptx?|xlsx?|odt|rtf|txt|ps|tex|cls|sty|bib|ics|csv|xml|rss|json|css|js"
    r"|zip|t?gz|tar|rar|7z|exe|dmg|jpe?g|png|gif|svg|webp|ico|mp[34]|mov|avi|webm)$",
    re.IGNORECASE,
)
_DOCUMENT = re.compile(r"\.(pdf|docx|txt)$", re.IGNORECASE)
_WIDGET = re.compile(
    r"\b(maps?|videos?|player|widgets?|plugins|forms|calendar|consent\w*|sdk|ns\.html)\b"
    r"|youtube|streetmap|captcha|safeframe",
    re.IGNORECASE,
)
_CAMEL_CASE = re.compile(r"(?<=[a-z])(?=[A-Z])")


def is_page(url: str) -> bool:
    return not _NOT_A_PAGE.search(urlsplit(url).path)


def is_document(url: str) -> bool:
    return bool(_DOCUMENT.search(urlsplit(url).path))


def is_widget(url: str) -> bool:
    """A map, a video or the like, in a frame."""
    return bool(_WIDGET.search(url.partition("?")[0]))


def score_link(link: Link, page: Layout, vocabulary: Vocabulary) -> float:
    in_text = vocabulary.links.found(terms(link.text))
    in_url = vocabulary.links.found(_address_terms(link.url))
    # A link with telling words of its own needs no help; "here" and "more" do.
    around = [] if in_text else vocabulary.links.found(terms(_surroundings(link, page)))
    best, second = sorted((_worth(in_text), _worth(in_url)), reverse=True)
    return best + second / (4 if second > 0 else 2) + _SURROUNDINGS_WEIGHT * max([0.0, *around])


def _address_terms(url: str) -> list[str]:
    parts = urlsplit(url)
    address = unquote(" ".join([*parts.path.strip("/").split("/")[-2:], parts.query, route(url)]))
    return terms(_CAMEL_CASE.sub(" ", address))


def _worth(weights: list[float]) -> float:
    return max([0.0, *weights]) + min([0.0, *weights])


def _surroundings(link: Link, page: Layout) -> str:
    if link.start == link.end:
        return ""
    block = page.words[link.start].block
    nearby = page.words[max(0, link.start - _SURROUNDING_WORDS) : link.end + _SURROUNDING_WORDS]
    return " ".join(word.text for word in nearby if word.block == block)
