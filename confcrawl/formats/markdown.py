"""Markdown in which a site's words stay words."""

import re

from confcrawl.base.text import printable
from confcrawl.base.urls import as_uri, is_web_address

_MARKUP = re.compile(r"[\\`*_\[\]<>|&~#!$]|(?<=\w):(?=//)|(?<=www)\.|@")


def text(words: str) -> str:
    return _MARKUP.sub(lambda match: f"\\{match[0]}", printable(words))


def link(title: str, url: str) -> str:
    return f"[{title}](<{as_uri(url)}>)"


def quotation(words: str, page: str) -> str:
    return f"> “{text(words)}”" + f" ({link('source', page)})" * is_web_address(page)
