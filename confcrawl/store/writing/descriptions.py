"""Storing what an edition is about, and the words by which search finds it."""

from collections.abc import Sequence

import msgspec
from psycopg.types.json import Jsonb

from confcrawl.model.description import Description, PageText
from confcrawl.store.db.queries import Connection, load_queries, one
from confcrawl.store.reading.search_words import search_words

_SQL = load_queries(__file__)


def save(connection: Connection, edition_id: str, description: Description) -> None:
    topics, phrases = description.topics, description.phrases
    subjects = {name.casefold() for topic in topics for name in msgspec.structs.astuple(topic)}
    about = {"topics": Jsonb(msgspec.to_builtins(topics)), "subjects": sorted(subjects)}
    connection.execute(_SQL["describe"], about | {"edition": edition_id, "phrases": list(phrases)})
    names = [*(topic.name for topic in topics), *phrases]
    index(connection, edition_id, "topics", [PageText("", name) for name in names])
    index(connection, edition_id, "text", description.texts)


def index(connection: Connection, edition_id: str, part: str, texts: Sequence[PageText]) -> None:
    row = {"edition": edition_id, "part": part, "texts": msgspec.json.encode(texts).decode()}
    if not connection.execute(_SQL["is_indexed"], row).fetchone():
        words = search_words("\n".join(each.text for each in texts))
        connection.execute(_SQL["index"], row | {"words": " ".join(words)})


def with_subjects(connection: Connection, subjects: Sequence[str]) -> list[str]:
    """The ids of the editions that have any of these topics, or a topic under any of them."""
    return list(one(connection.execute(_SQL["with_subjects"], {"subjects": list(subjects)})))
