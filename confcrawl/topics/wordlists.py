"""The lists of words.toml, read once."""

import tomllib
from functools import cache
from pathlib import Path

from confcrawl.text import Phrases


@cache
def _tables() -> dict[str, dict[str, list[str]]]:
    return tomllib.loads(Path(__file__).with_name("words.toml").read_text(encoding="utf-8"))


def listed(table: str, name: str) -> list[str]:
    return _tables()[table][name]


def other_names(topic_name: str) -> list[str]:
    return _tables()["also_called"].get(topic_name, [])


@cache
def phrases(table: str, name: str) -> Phrases[str]:
    return Phrases((phrase, phrase) for phrase in listed(table, name))
