"""A page's words in their places, with the dates, the labels and the pairs marked: `explain --html`."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from confcrawl.extract.clusters import Cluster
from confcrawl.extract.date_reader import DateMark
from confcrawl.extract.pairing import PairedPage
from confcrawl.extract.resolve import Resolution
from confcrawl.formats.explanation import closest, headline, reasons
from confcrawl.geometry import enclosing
from confcrawl.layout import Box, Visibility, Word
from confcrawl.urls import is_web_address

_WIDTH = 1280
_MARGIN = 16


@dataclass
class _Picture:
    url: str
    caption: str
    words: Sequence[Word]
    marks: list[tuple[str, Box, str]] = field(default_factory=list)  # kind, place, tooltip
    pairs: list[tuple[Box, Box]] = field(default_factory=list)

    @property
    def view(self) -> Box:
        box = enclosing(word.box for word in self.words)
        return Box(
            0,
            max(box.top - _MARGIN, 0),
            max(min(box.right + _MARGIN, 2 * _WIDTH), _WIDTH),
            box.bottom + _MARGIN,
        )


def explanation_html(title: str, note: str, found: Resolution, records: Sequence[dict[str, Any]]) -> str:
    environment = Environment(loader=PackageLoader(__package__), autoescape=True, undefined=StrictUndefined)
    environment.tests["web_address"] = is_web_address
    chosen = {(record["page"], record["quote"]) for record in records if record["result"] == "chosen"}
    marks = {
        id(mark)
        for verdict in found.verdicts.values()
        for winner in verdict.best
        if (winner.page, winner.quote) in chosen and (mark := getattr(winner, "mark", None))
    }
    pictures = [picture for page in found.pages for picture in _pictures(page, marks)]
    # The pages that gave something come first.
    pictures.sort(key=lambda picture: all(kind != "chosen" for kind, _, _ in picture.marks))
    return environment.get_template("explanation.html").render(
        title=title,
        note=note,
        records=records,
        pictures=pictures,
        closest=closest,
        headline=headline,
        reasons=reasons,
    )


def _pictures(page: PairedPage, chosen: set[int]) -> Iterator[_Picture]:
    """What was out of sight was measured after being opened, so it would overlap the rest."""
    blocks = page.layout.blocks
    for is_shown, caption in ((True, ""), (False, "tabs, folded and hidden text")):
        words = [
            word
            for word in page.layout.words
            if (blocks[word.block].visibility is Visibility.SHOWN) == is_shown
        ]
        picture = _Picture(page.layout.url, caption, words)
        for statement in page.statements:
            if (statement.visibility is Visibility.SHOWN) != is_shown:
                continue
            label = []
            if statement.owner and statement.label:
                phrase = statement.owner.phrase
                label = _boxes(phrase.cluster, phrase.start, phrase.end)
                picture.marks += [
                    ("label", box, f"{statement.kind} ({statement.label.score})") for box in label
                ]
            for line, run in statement.runs:
                for mark in run.dates:
                    boxes = _boxes(line.cluster, mark.start, mark.end)
                    picture.marks += [
                        ("chosen" if id(mark) in chosen else "date", box, _as_read(mark)) for box in boxes
                    ]
                    picture.pairs += zip(label[-1:], boxes[:1], strict=False)
        if words and (is_shown or picture.marks):
            yield picture


def _boxes(cluster: Cluster, start: int, end: int) -> list[Box]:
    """One for each line that the text wraps over."""
    text = cluster.text[start:end]
    start += len(text) - len(text.lstrip(" :,-–"))
    boxes = (cluster.words[n].box for n in cluster.word_range(start, end))
    return [enclosing(row) for _, row in groupby(boxes, key=lambda box: box.bottom // 12)]


def _as_read(mark: DateMark) -> str:
    days = (f"{day.year or '????'}-{day.month:02}-{day.day:02}" for day in (mark.first, mark.last) if day)
    return " to ".join(days) or "no day given"
