"""The straight lines on a PDF page: a table's rules, and strokes through words, drawn or annotated."""

import ctypes
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise
from typing import Any, TypeAlias

import pypdfium2.raw as pdfium
from pypdfium2 import PdfMatrix

Rectangle: TypeAlias = tuple[float, float, float, float]  # left, bottom, right, top; in points

_THICKEST = 5.0
_MOST_OBJECTS, _MOST_LINES, _MOST_POINTS, _DEEPEST = 20_000, 1000, 200, 5


def straight_lines(page: Any) -> list[Rectangle]:
    objects = (pdfium.FPDFPage_GetObject(page.raw, n) for n in range(pdfium.FPDFPage_CountObjects(page.raw)))
    drawn = (line for each in islice(objects, _MOST_OBJECTS) for line in _drawn(each, PdfMatrix(), 0))
    return [*islice(_annotated(page), _MOST_LINES), *islice(drawn, _MOST_LINES)]


def _drawn(thing: Any, outer: Any, depth: int) -> Iterator[Rectangle]:
    kind = pdfium.FPDFPageObj_GetType(thing)
    if kind not in (pdfium.FPDF_PAGEOBJ_PATH, pdfium.FPDF_PAGEOBJ_FORM) or depth > _DEEPEST:
        return
    own = pdfium.FS_MATRIX()
    pdfium.FPDFPageObj_GetMatrix(thing, own)
    matrix = PdfMatrix.from_raw(own).multiply(outer)
    if kind == pdfium.FPDF_PAGEOBJ_FORM:
        for n in range(min(pdfium.FPDFFormObj_CountObjects(thing), _MOST_OBJECTS)):
            yield from _drawn(pdfium.FPDFFormObj_GetObject(thing, n), matrix, depth + 1)
    elif (count := pdfium.FPDFPath_CountSegments(thing)) <= _MOST_POINTS:  # more make a drawing
        yield from _strokes(thing, count, matrix)


def _strokes(path: Any, count: int, matrix: Any) -> Iterator[Rectangle]:
    """One path may hold several shapes, each from where the pen is put down. A box gives its four sides."""
    points, kinds, x, y = [], [], ctypes.c_float(), ctypes.c_float()
    for n in range(count):
        segment = pdfium.FPDFPath_GetPathSegment(path, n)
        kinds.append(pdfium.FPDFPathSegment_GetType(segment))
        if kinds[-1] == pdfium.FPDF_SEGMENT_BEZIERTO:
            return
        pdfium.FPDFPathSegment_GetPoint(segment, x, y)
        points.append(matrix.on_point(x.value, y.value))
    starts = [n for n, kind in enumerate(kinds) if kind == pdfium.FPDF_SEGMENT_MOVETO]
    for start, end in pairwise([*starts, count]):
        shape = points[start:end]
        sides = [shape] if _is_thin(_bounds(shape)) else pairwise(shape)
        yield from filter(_is_thin, map(_bounds, sides))


def _bounds(points: Sequence[tuple[float, float]]) -> Rectangle:
    xs, ys = zip(*points, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def _is_thin(line: Rectangle) -> bool:
    return min(line[2] - line[0], line[3] - line[1]) < _THICKEST


def _annotated(page: Any) -> Iterator[Rectangle]:
    quad = pdfium.FS_QUADPOINTSF()
    for n in range(pdfium.FPDFPage_GetAnnotCount(page.raw)):
        note = pdfium.FPDFPage_GetAnnot(page.raw, n)
        if pdfium.FPDFAnnot_GetSubtype(note) == pdfium.FPDF_ANNOT_STRIKEOUT:
            for part in range(pdfium.FPDFAnnot_CountAttachmentPoints(note)):
                pdfium.FPDFAnnot_GetAttachmentPoints(note, part, quad)
                xs, middle = (quad.x1, quad.x2, quad.x3, quad.x4), (quad.y1 + quad.y2 + quad.y3 + quad.y4) / 4
                yield min(xs), middle, max(xs), middle
        pdfium.FPDFPage_CloseAnnot(note)
