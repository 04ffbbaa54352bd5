"""Markdown, with a site's text escaped so that it cannot act as markup."""

import re

from confcrawl.formats.quotations import Spans, marked
from confcrawl.net.urls import as_uri, is_web_address
from confcrawl.text import printable

_MARKUP = re.compile(r"[\\`*_\[\]<>|&~#!$]|(?<=\w):(?=//)|(?<=www)\.|@")
# GitHub links @names and #numbers even when they are escaped. An invisible word joiner prevents that.
_REFERENCE = re.compile(r"(?<!\w\\)@(?=\w)|#(?=\d)", re.ASCII)


def text(words: str) -> str:
    escaped = _MARKUP.sub(lambda match: f"\\{match[0]}", printable(words))
    return _REFERENCE.sub("\\g<0>\u2060", escaped)


def link(title: str, url: str) -> str:
    return f"[{title}](<{as_uri(url)}>)"


def quotation(words: str, struck: Spans, page: str) -> str:
    return f"> “{marked(words, struck, text)}”" + f" ({link('source', page)})" * is_web_address(page)
