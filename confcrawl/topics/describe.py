"""An edition's text, key phrases and topics, from the pages of its site."""

from collections.abc import Sequence

from confcrawl.description import Description
from confcrawl.layout import Layout
from confcrawl.topics.own_text import own_pages, texts_of


def describe(pages: Sequence[Layout], name: str = "") -> Description:
    """The entry page comes first. `name` is the conference's full name, if it is known."""
    return Description(texts=texts_of(own_pages(pages)))
