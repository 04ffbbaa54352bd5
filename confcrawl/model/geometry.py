"""The relative position of boxes, and their perceived distance (Mattes 2011, section 3.6)."""

import math
from collections.abc import Iterable
from enum import Enum

from msgspec.structs import astuple

from confcrawl.model.layout import Box


class Side(Enum):
    """Where a label stands, seen from its date. The value is the penalty for that, in lines."""

    LEFT = 0.0
    RIGHT = 0.5
    ABOVE = 1.0
    BELOW = 1.5


_ALONG_A_ROW = 0.05  # the eye follows a row a long way
_NOT_ADJACENT = 2.0


def enclosing(boxes: Iterable[Box]) -> Box:
    lefts, tops, rights, bottoms = zip(*map(astuple, boxes), strict=True)
    return Box(min(lefts), min(tops), max(rights), max(bottoms))


def share_a_row(a: Box, b: Box) -> bool:
    overlap = min(a.bottom, b.bottom) - max(a.top, b.top)
    return overlap > min(a.bottom - a.top, b.bottom - b.top) / 2


def share_a_column(a: Box, b: Box) -> bool:
    overlap = min(a.right, b.right) - max(a.left, b.left)
    return overlap > min(a.right - a.left, b.right - b.left) / 2


def side_of(label: Box, date: Box) -> Side:
    if share_a_row(label, date):
        return Side.LEFT if label.left < date.left else Side.RIGHT
    return Side.ABOVE if label.top < date.top else Side.BELOW


def gap(label: Box, date: Box, line_height: float) -> float:
    """The least distance between the boxes, in lines. Centres would mislead, since labels are wide."""
    across = max(0, label.left - date.right, date.left - label.right)
    down = max(0, label.top - date.bottom, date.top - label.bottom)
    return math.hypot(across * _ALONG_A_ROW, down) / max(line_height, 1)


def distance(label: Box, date: Box, line_height: float) -> float:
    """The gap, with penalties for an unusual direction and for boxes that are not in line."""
    adjacent = share_a_row(label, date) or share_a_column(label, date)
    return gap(label, date, line_height) + side_of(label, date).value + _NOT_ADJACENT * (not adjacent)
