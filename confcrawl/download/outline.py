"""What a page's HTML says without a browser: its words and links, with no boxes and no styles."""

import re
from urllib.parse import urljoin

from lxml import etree
from w3lib.url import safe_url_string

from confcrawl.download.document import Document
from confcrawl.model.layout import Box, Gap, Layout, Link, LinkKind, Medium, Outline, Word
from confcrawl.navigation.ranking import is_widget

_LARGEST = 1024 * 1024  # a larger page would hold up the event loop, and is simply rendered
_NOWHERE = Box(0, 0, 0, 0)
_UNSEEN = frozenset(["style", "script", "noscript", "template", "select", "textarea", "title"])
_INLINE = re.compile("a|abbr|b|code|del|em|font|i|ins|label|mark|s|small|span|strike|strong|su[bp]|time|u")
_EMBEDDING = frozenset(["frame", "iframe", "object", "embed"])
_SCRIPTED_LINK = re.compile("location")
_TELLING_ATTRIBUTES = ("title", "alt")


def outline(document: Document) -> Outline | None:
    """None if the page is too large or too broken."""
    if len(document.body) > _LARGEST:
        return None
    reader = _Reader(document.url)
    try:
        parser = etree.HTMLParser(target=reader, no_network=True)
        parser.feed(document.body.decode())
        parser.close()
    except (etree.LxmlError, ValueError):
        return None
    layout = Layout(
        document.url,
        title=" ".join("".join(reader.title).split()),
        language=reader.language,
        words=tuple(reader.words),
        links=tuple(reader.links),
        medium=Medium.OUTLINE,
    )
    return Outline(
        layout, " ".join(reader.headings), " ".join(reader.unseen), document.has_scripts, reader.has_more
    )


class _Reader:
    """lxml calls it for each tag and each piece of text, and builds no tree."""

    def __init__(self, url: str) -> None:
        self.words: list[Word] = []
        self.links: list[Link] = []
        self.title: list[str] = []
        self.headings: list[str] = []
        self.unseen: list[str] = []
        self.language, self.has_more = "", False
        self._base, self._block, self._unseen_in, self._heading_from = url, 0, "", 0
        self._text: list[str] = []
        self._link: tuple[str, int, str] | None = None  # its address, its first word, its picture's text

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        self._flush(tag)
        if self._unseen_in:
            return
        if tag in _UNSEEN:
            self._unseen_in = tag
        elif tag in ("a", "area") and "href" in attributes:
            self._link = attributes["href"].strip(), len(self.words), attributes.get("title", "")
        elif tag == "h1":
            self._heading_from = len(self.words)
        if attributes:
            self._note_attributes(tag, attributes)

    def end(self, tag: str) -> None:
        self._flush(tag)
        if tag == self._unseen_in:
            self._unseen_in = ""
        elif tag == "h1":
            self.headings += [word.text for word in self.words[self._heading_from :]]
        elif tag in ("a", "area") and self._link:
            (href, start, label), self._link = self._link, None
            text = " ".join(word.text for word in self.words[start:]) or label
            try:
                url = safe_url_string(urljoin(self._base, href))
            except ValueError:
                return
            self.links.append(Link(url, LinkKind.ANCHOR, text[:300], start, len(self.words)))

    def data(self, text: str) -> None:
        self._text.append(text)

    def comment(self, _text: str) -> None:
        self._flush("span")

    def close(self) -> None:
        self._flush("")

    def _note_attributes(self, tag: str, attributes: dict[str, str]) -> None:
        self.unseen += filter(None, map(attributes.get, _TELLING_ATTRIBUTES))
        if tag == "html":
            self.language = attributes.get("lang", "")[:20]
        elif tag == "base":
            self._base = urljoin(self._base, attributes.get("href", ""))
        elif tag == "img" and self._link and "alt" in attributes:
            self._link = *self._link[:2], attributes["alt"]
        is_refresh = tag == "meta" and attributes.get("http-equiv", "").lower() == "refresh"
        embeds = tag in _EMBEDDING and not is_widget(attributes.get("src", ""))
        if embeds or is_refresh or _SCRIPTED_LINK.search(attributes.get("onclick", "")):
            self.has_more = True

    def _flush(self, tag: str) -> None:
        text, self._text = "".join(self._text), []
        if self._unseen_in == "title":
            self.title.append(text)
        elif self._unseen_in not in ("", "style"):
            self.unseen.append(text)
        elif not self._unseen_in:
            node, block = len(self.words), self._block
            self.words += [
                Word(word, node, block, _NOWHERE, 0, False, False, Gap.SPACE) for word in text.split()
            ]
        self._block += not _INLINE.fullmatch(tag)
