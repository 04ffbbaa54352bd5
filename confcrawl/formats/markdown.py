"""Markdown in which a site's words stay words."""

import re

from confcrawl.base.text import printable
from confcrawl.base.urls import as_uri, is_web_address
from confcrawl.formats.quotations import Spans, marked

_MARKUP = re.compile(r"[\\`*_\[\]<>|&~#!$]|(?<=\w):(?=//)|(?<=www)\.|@")


def text(words: str) -> str:
    return _MARKUP.sub(lambda match: f"\\{match[0]}", printable(words))


def link(title: str, url: str) -> str:
    return f"[{title}](<{as_uri(url)}>)"


def quotation(words: str, struck: Spans, page: str) -> str:
    return f"> “{marked(words, struck, text)}”" + f" ({link('source', page)})" * is_web_address(page)
