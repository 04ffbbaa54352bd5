"""A call as plain text or as a mail, set on a grid as a terminal would show it."""

import email
import email.policy
import re
import unicodedata
from collections.abc import Iterator, Sequence

from w3lib.encoding import html_to_unicode

from confcrawl.documents.kinds import Unreadable
from confcrawl.documents.typeset import PlacedWord, Row, Segment, clean_word, typeset
from confcrawl.model.layout import Box, Layout, Medium

_WIDTH, _HEIGHT, _SIZE = 8, 16, 13  # of a character, in pixels
_HEADING_SIZE = 15
_TITLE_LINES, _TITLE_LENGTH = 3, 100
_COLUMN_GAP = 3  # spaces
_MOST_BYTES_PER_WORD = 40

_MAIL_HEADER = re.compile(
    r"^(?:from|to|subject|date|message-id|received|return-path):", re.IGNORECASE | re.MULTILINE
)
_SENT = re.compile(
    r"[>\s]*(?:(?:Date|Sent): .*\d:\d\d.*|On .*\d.* wrote:|\w{3} \w{3} +\d+ [\d:]{8} .*\d{4})\s*"
)
_QUOTED = re.compile(r"^(?:> ?)+")
# Dot leaders, rules and the edges of boxes, all of which part cells as spaces do.
_FILLING = re.compile(r"(?:\. ?){3,}|[…·_]{2,}|[-=*#+~]{3,}|[|│║─═]|(?<!\S)[*#=]{2}(?!\S)")
_UNDERLINE = re.compile(r"\s*([-=~^*])\1{2,}\s*")
_DECORATED = re.compile(r"\s*(?:#+ |[-=*]{2,} ).*")
_WORD = re.compile(r"[^\s，。、；]{1,200}[，。、；]?")
_STRUCK = re.compile(r"~~.+?~~")


def read_text(body: bytes, content_type: str, max_words: int) -> Layout:
    if len(body) > _MOST_BYTES_PER_WORD * max_words:
        raise Unreadable(f"it is too long for a text of at most {max_words} words (PAGE_MAX_WORDS)")
    subject, text = _unpacked(body, content_type)
    if subject.lower().startswith("re:"):  # what a reply quotes is what it corrects
        text = re.sub(r"(?m)^>.*", "", text)
    lines = [
        _QUOTED.sub("", line).expandtabs() for line in text.splitlines() if not _SENT.fullmatch(line[:200])
    ]
    rows = [row for n, line in enumerate(lines) if (row := list(_cells(line, n, _is_heading(lines, n))))]
    if not rows:
        raise Unreadable("it has no text")
    return typeset([rows], Medium.TEXT, " ".join(map(clean_word, subject.split())) or _title(rows), max_words)


def _unpacked(body: bytes, content_type: str) -> tuple[str, str]:
    """The subject, if it is a mail, and the text. A mail's own date is no date of the conference's."""
    text = html_to_unicode(content_type, body)[1].replace("\0", "")
    head = re.split(r"\r?\n\r?\n", text[:65536], maxsplit=1)[0]
    if len(_MAIL_HEADER.findall(head)) < 2 or not re.match(r"[\w-]+: |From ", head):
        return "", text
    is_declared = "content-type:" in head.lower() and not body.startswith((b"\xff", b"\xfe", b"\xef"))
    message = email.message_from_bytes(body if is_declared else text.encode(), policy=email.policy.default)
    part = message.get_body(("plain",))
    if part is None:
        raise Unreadable("it is a mail without a plain-text part")
    payload = part.get_payload(decode=True)
    assert isinstance(payload, bytes)
    declared = str(part["content-type"] or "") if is_declared else "text/plain; charset=utf-8"
    return str(message["subject"] or ""), html_to_unicode(declared, payload)[1]


def _is_heading(lines: list[str], n: int) -> bool:
    line = lines[n]
    if len(line) > 100 or len(line.split()) > 8 or re.search(r"\d\d", line):
        return False
    is_underlined = n + 1 < len(lines) and bool(_UNDERLINE.fullmatch(lines[n + 1]))
    return is_underlined or bool(_DECORATED.fullmatch(line)) or (line.isupper() and "   " not in line.strip())


def _cells(line: str, number: int, is_heading: bool) -> Iterator[Segment]:
    struck = [range(*match.span()) for match in _STRUCK.finditer(line[:1000])]
    parted = {at for match in _FILLING.finditer(line) for at in range(*match.span())}
    line = _FILLING.sub(lambda match: " " * len(match[0]), line).replace("~~", "  " if struck else "~~")
    tokens: list[PlacedWord] = []
    done = left = 0
    for match in _WORD.finditer(line):
        gap = range(done, match.start())
        is_wide = len(gap) >= _COLUMN_GAP and not any(
            at in span for span in struck for at in (gap.start, gap.stop)
        )
        # A bullet makes no column.
        if tokens and (is_wide or not parted.isdisjoint(gap)) and any(c.isalnum() for c in tokens[-1].text):
            yield Segment(tokens)
            tokens = []
        left += len(gap)
        right = left + _width(match[0])
        box = Box(left * _WIDTH, number * _HEIGHT, right * _WIDTH, (number + 1) * _HEIGHT)
        if text := clean_word(match[0]):
            is_struck = any(match.start() in span for span in struck)
            tokens.append(
                PlacedWord(text, box, _HEADING_SIZE if is_heading else _SIZE, is_heading, is_struck)
            )
        done, left = match.end(), right
    if any(c.isalnum() for token in tokens for c in token.text):
        yield Segment(tokens)


def _width(word: str) -> int:
    return len(word) if word.isascii() else sum(1 + (unicodedata.east_asian_width(c) in "WF") for c in word)


def _title(rows: Sequence[Row]) -> str:
    """Its first lines, less any apology for cross-posting."""
    lines = [" ".join(cell.text for cell in row) for row in rows[: _TITLE_LINES + 2]]
    title = ""
    for line in [line for line in lines if not line.startswith(("[", "("))][:_TITLE_LINES]:
        if len(title) + len(line) > _TITLE_LENGTH or (title and re.search(r": .*\d\d", line)):
            break
        title += f" {line}"
    return title.strip()
