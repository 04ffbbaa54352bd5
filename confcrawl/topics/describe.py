"""An edition's text, key phrases and topics, from the pages of its site."""

from collections.abc import Sequence

from confcrawl.model.description import Description
from confcrawl.model.layout import Layout
from confcrawl.topics.catalogue import catalogue
from confcrawl.topics.key_phrases import key_phrases
from confcrawl.topics.matching import best_topics
from confcrawl.topics.own_text import own_pages, texts_of
from confcrawl.topics.passages import passages_of


def describe(pages: Sequence[Layout], name: str = "") -> Description:
    """The entry page comes first. `name` is the conference's full name, if it is known."""
    own, index = own_pages(pages), catalogue()
    passages = passages_of(own, name)
    topics = [number for number, _ in best_topics(passages, index)]
    return Description(
        tuple(index.topics[number] for number in topics), key_phrases(passages, topics, index), texts_of(own)
    )
