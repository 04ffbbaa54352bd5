"""Reading a user's text file, whatever encoding and line ends it was saved with."""

import codecs
import re
from pathlib import Path

from charset_normalizer import from_bytes

from confcrawl.errors import InputError

MAX_BYTES = 50 * 1024 * 1024

_MARKS = {codecs.BOM_UTF8: "utf-8", codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            raw = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    if len(raw) > MAX_BYTES:
        raise InputError(f"{path} is over {MAX_BYTES // 2**20} MB. Split it into smaller files.")
    return raw


def read_text(path: Path, format_name: str) -> str:
    return plain_text(read_bytes(path), path, format_name)


def plain_text(raw: bytes, path: Path, format_name: str) -> str:
    """With no byte order mark, and one kind of line end."""
    text, _ = decode(raw, path, format_name)
    return re.sub("\r\n?", "\n", text.removeprefix("\ufeff").rstrip("\x1a"))


def decode(raw: bytes, path: Path, format_name: str) -> tuple[str, str]:
    """The text just as it stands, and its encoding."""
    encoding = _encoding_of(raw)
    if encoding is None or "\0" in (text := raw.decode(encoding, errors="replace")):
        raise InputError(f"{path} is not a text file. Save it as {format_name} (UTF-8).")
    return text, encoding


def _encoding_of(raw: bytes) -> str | None:
    if marked := next((name for mark, name in _MARKS.items() if raw.startswith(mark)), None):
        return marked
    try:
        if "\0" not in raw.decode():
            return "utf-8"
    except UnicodeDecodeError:
        # A few stray bytes give a detector too little to go on, and are nearly always Western.
        if b"\0" not in raw and not re.search(rb"[\x80-\xff]{3}", raw):
            return "cp1252"
    best = from_bytes(raw).best()
    return best.encoding if best else None
