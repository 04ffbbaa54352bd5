"""A page's words in their places, with the dates, the labels and the pairs marked: `explain --html`."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from itertools import groupby
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from confcrawl.extract.dates.reader import DateMark
from confcrawl.extract.lines.clusters import Cluster
from confcrawl.extract.pairing.statements import PairedPage, Statement
from confcrawl.extract.resolve import Resolution
from confcrawl.model.geometry import enclosing
from confcrawl.model.layout import Box, Visibility, Word
from confcrawl.net.urls import is_web_address
from confcrawl.reports.explanation_text import closest, headline, reasons

_WIDTH = 1280
_MARGIN = 16
_AROUND, _EXCERPT_WIDTH = 64, 620


@dataclass
class PageDiagram:
    url: str
    caption: str
    words: Sequence[Word]
    marks: list[tuple[str, Box, str]] = field(default_factory=list)  # kind, place, tooltip
    pairs: list[tuple[Box, Box]] = field(default_factory=list)
    window: Box | None = None  # the part to show, if not all

    @property
    def view(self) -> Box:
        if self.window:
            return self.window
        box = enclosing(word.box for word in self.words)
        right = max(min(box.right + _MARGIN, 2 * _WIDTH), _WIDTH)
        return Box(0, max(box.top - _MARGIN, 0), right, box.bottom + _MARGIN)


def excerpt(page: PairedPage, day: date, quote: str) -> PageDiagram | None:
    """Crop a page's diagram to the area around the quoted date."""
    found = [
        (statement.quote(mark) != quote, statement.visibility, n, statement, line.cluster, mark)
        for n, statement in enumerate(page.statements)
        for line, run in statement.runs
        for mark in run.dates
        if any(each and (each.month, each.day) == (day.month, day.day) for each in (mark.first, mark.last))
        and line.cluster.printed[mark.start : mark.end] in quote
    ]
    if not found:
        return None
    *_, statement, cluster, mark = min(found, key=lambda entry: entry[:3])
    picture = _picture(page, {id(mark)}, statement.visibility is Visibility.SHOWN)
    proof = enclosing([*_boxes(cluster, mark.start, mark.end), *_label_boxes(statement)])
    top, bottom = proof.top - _AROUND, proof.bottom + _AROUND
    picture.words = [word for word in picture.words if top <= word.box.top and word.box.bottom <= bottom]
    if proof.right <= proof.left or not picture.words:  # it was never laid out
        return None
    band = enclosing(word.box for word in picture.words)
    spare = max(_EXCERPT_WIDTH - (proof.right - proof.left), 0)
    left = max(band.left, proof.left - spare // 2) - _MARGIN
    right = max(proof.right + _MARGIN, left + _EXCERPT_WIDTH)
    picture.window = window = Box(left, band.top - _MARGIN, right, band.bottom + _MARGIN)
    picture.words = [word for word in picture.words if word.box.right > left and word.box.left < right]
    picture.marks = [each for each in picture.marks if top <= each[1].top and each[1].bottom <= bottom]
    picture.pairs = [
        pair for pair in picture.pairs if all(window.top < box.top < band.bottom for box in pair)
    ]
    return picture


def explanation_html(title: str, note: str, found: Resolution, records: Sequence[dict[str, Any]]) -> str:
    environment = Environment(loader=PackageLoader(__package__), autoescape=True, undefined=StrictUndefined)
    environment.tests["web_address"] = is_web_address
    chosen = {(record["page"], record["quote"]) for record in records if record["result"] == "chosen"}
    marks = {
        id(mark)
        for winner, *_ in found.working.picks
        if (winner.page, winner.quote) in chosen and (mark := getattr(winner, "mark", None))
    }
    pictures = [picture for page in found.pages for picture in _pictures(page, marks)]
    # Pages with a chosen date come first.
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


def _pictures(page: PairedPage, chosen: set[int]) -> Iterator[PageDiagram]:
    """Draw shown and hidden text separately: hidden text is measured once opened, so the two overlap."""
    for is_shown in (True, False):
        picture = _picture(page, chosen, is_shown)
        if picture.words and (is_shown or picture.marks):
            yield picture


def _picture(page: PairedPage, chosen: set[int], is_shown: bool) -> PageDiagram:
    blocks = page.layout.blocks
    words = [w for w in page.layout.words if (blocks[w.block].visibility is Visibility.SHOWN) == is_shown]
    picture = PageDiagram(page.layout.url, "" if is_shown else "tabs, folded and hidden text", words)
    for statement in page.statements:
        if (statement.visibility is Visibility.SHOWN) != is_shown:
            continue
        label = _label_boxes(statement)
        if statement.label:
            picture.marks += [("label", box, f"{statement.kind} ({statement.label.score})") for box in label]
        for line, run in statement.runs:
            for mark in run.dates:
                boxes = _boxes(line.cluster, mark.start, mark.end)
                picture.marks += [
                    ("chosen" if id(mark) in chosen else "date", box, _as_read(mark)) for box in boxes
                ]
                picture.pairs += zip(label[-1:], boxes[:1], strict=False)
    return picture


def _label_boxes(statement: Statement) -> list[Box]:
    if not (statement.owner and statement.label):
        return []
    phrase = statement.owner.phrase
    return _boxes(phrase.cluster, phrase.start, phrase.end)


def _boxes(cluster: Cluster, start: int, end: int) -> list[Box]:
    """Return a box for each line that the text wraps over."""
    text = cluster.text[start:end]
    start += len(text) - len(text.lstrip(" :,-–"))
    boxes = (cluster.words[n].box for n in cluster.word_range(start, end))
    return [enclosing(row) for _, row in groupby(boxes, key=lambda box: box.bottom // 12)]


def _as_read(mark: DateMark) -> str:
    days = (f"{day.year or '????'}-{day.month:02}-{day.day:02}" for day in (mark.first, mark.last) if day)
    return " to ".join(days) or "no day given"
