"""Finding a paper's list of references, and where each entry begins."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import islice, pairwise, takewhile

from confcrawl.documents.draft.lines import Line, joined
from confcrawl.documents.draft.reference import SHORT_YEAR, YEAR, looks_like_a_reference

_HEADING = re.compile(
    r"[\s#]*(?:[\dIVX]+\.?\s+)?(?:r ?eferences?(?: cited)?"
    r"|b ?ibliography|literature(?: cited)?|works cited):?",
    re.IGNORECASE,
)
_APPENDIX = re.compile(
    r"(?:[A-Z]\.?\s+)?(?:A ?ppendi|A ?PPENDI|Supplementa|SUPPLEMENTA|Acknowledg|Checklist)"
)
_NUMBERS = [
    re.compile(form) for form in (r"\[(\d{1,3})\]\s*", r"(\d{1,3})[.)]\s*(?=\D)", r"(\d{1,3})\s+(?=\D)")
]
_KEY = re.compile(r"\[[^\]]{1,60}\d\d[a-z]?\]\s*")  # such as [Knu74]
_LONGEST_ENTRY, _LONGEST_BREAK = 60, 150  # lines


def split_off_references(lines: Sequence[Line], is_typeset: bool) -> tuple[Sequence[Line], list[str]]:
    """Return the lines before the list, and its entries."""
    headings = [n for n, line in enumerate(lines) if _HEADING.fullmatch(line.text)][-5:]
    lists = [(_entries(lines[n + 1 :]), n) for n in headings]
    if not lists:  # a pasted bibliography has no heading, and a few papers have none
        starts = [n for n, line in enumerate(lines) if re.match(r"\[1\]|1\.?\s+[A-Z]", line.text)][-10:]
        likely = (
            n
            for n in range(len(lines))
            if _begins_an_entry(lines, n) and (not n or _is_finished(lines[n - 1]))
        )
        starts += [] if is_typeset else islice(likely, 1)
        lists = [(entries, n) for n in starts if _are_dated(entries := _entries(lines[n:]))]
    entries, start = max(lists, key=lambda each: (len(each[0]), each[1]), default=([], 0))
    return (lines[:start], entries) if entries else (lines, [])


def _are_dated(texts: Sequence[str], share: float = 0.4) -> bool:
    return sum(bool(YEAR.search(text) or SHORT_YEAR.search(text)) for text in texts) >= share * len(texts)


def _entries(lines: Sequence[Line]) -> list[str]:
    if not lines:
        return []
    size = Counter(line.size for line in lines[:10]).most_common(1)[0][0]
    for number in _NUMBERS:
        for n, line in enumerate(lines[:3]):
            if (first := number.match(line.text)) and (n == 0 or first[1] == "1"):  # a part may be pasted
                return _numbered(lines[n:], number, int(first[1]), size)
    before_the_end = takewhile(lambda line: not _ends_the_list(line, size), lines)
    listed = [line for line in before_the_end if abs(line.size - size) <= 1]
    if listed and _KEY.match(listed[0].text):
        entries = _split(listed, [bool(_KEY.match(line.text)) for line in listed])
        return [_KEY.sub("", text, count=1) for text in entries]
    starts = _by_indent(listed) or _by_line(listed) or _by_spacing(listed)
    return [text for text in _split(listed, starts) if YEAR.search(text) or "http" in text]


def _split(lines: Sequence[Line], starts: Sequence[bool]) -> list[str]:
    edges = [n for n, is_start in enumerate(starts) if is_start or not n]
    return [joined(lines[start:end][:_LONGEST_ENTRY]) for start, end in pairwise([*edges, len(lines)])]


def _numbered(lines: Sequence[Line], number: re.Pattern[str], first: int, size: int) -> list[str]:
    """Only the next number begins an entry, so tables and appendices in between do no harm."""
    entries: list[list[Line]] = []
    last, skipped = first - 1, 0
    for line in lines:
        match = number.match(line.text)
        is_bracketed = line.text.startswith("[")
        if match and last < int(match[1]) <= last + 1 + 2 * is_bracketed and abs(line.size - size) <= 1:
            entries.append([line._replace(text=line.text[match.end() :])])
            last, skipped = int(match[1]), 0
        elif skipped or _ends_the_list(line, size) or (entries and len(entries[-1]) > _LONGEST_ENTRY):
            if (skipped := skipped + 1) > _LONGEST_BREAK:
                break
        elif entries and abs(line.size - size) <= 1:
            entries[-1].append(line)
    return [joined(entry) for entry in entries]


def _ends_the_list(line: Line, size: int) -> bool:
    is_short = len(line.text.split()) <= 10 and not YEAR.search(line.text)
    is_a_heading = (line.size > size + 1 or line.bold) and re.match(r"[A-Z]\.?\s+[A-Z]", line.text)
    return bool(is_short and (is_a_heading or _APPENDIX.match(line.text)))


def _by_indent(lines: Sequence[Line]) -> list[bool] | None:
    """An entry's further lines are indented. Each column has a margin of its own."""
    steps = Counter(
        round(line.left)
        for line, below in pairwise(lines)
        if 0.4 * line.size < below.left - line.left < 5 * line.size and below.baseline > line.baseline
    )
    margins = [left for left, times in steps.items() if times >= min(2, len(lines) // 4)]
    starts = [any(abs(line.left - margin) <= 2 for margin in margins) for line in lines]
    return starts if steps.total() >= max(len(lines) / 8, 1) and any(starts) else None


def _by_line(lines: Sequence[Line]) -> list[bool] | None:
    """Unwrapped text has one entry on each line."""
    return [True] * len(lines) if _are_dated([line.text for line in lines], 0.8) else None


def _by_spacing(lines: Sequence[Line]) -> list[bool]:
    """Entries are set apart, or else each begins as one does after a line that ends as one does."""
    gaps = [below.baseline - line.baseline for line, below in pairwise(lines)]
    least = min((gap for gap in gaps if gap >= 0.9 * lines[0].size), default=0)
    is_spaced = sum(gap > 1.1 * least + 0.5 for gap in gaps) > len(gaps) / 8
    starts = [True]
    for n, (line, gap) in enumerate(zip(lines, gaps, strict=False), 1):
        if is_spaced and 0 <= gap <= 5 * line.size:
            starts.append(gap > min(1.1 * least + 0.5, 1.9 * line.size))
        else:  # as at the top of a column
            starts.append(
                line.size * 1.9 < gap < 3 * line.size or (_is_finished(line) and _begins_an_entry(lines, n))
            )
    return starts[: len(lines)]


def _is_finished(line: Line) -> bool:
    is_an_initial = re.search(r"\b[A-Z]\.$", line.text)
    return "http" in line.text or line.text[-1].isdigit() or (line.text[-1] in ".):" and not is_an_initial)


def _begins_an_entry(lines: Sequence[Line], n: int) -> bool:
    return looks_like_a_reference(joined(lines[n : n + 8])[:600])
