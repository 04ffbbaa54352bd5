"""Reading a user's text file, whatever encoding and line ends it was saved with."""

import re
from pathlib import Path

from w3lib.encoding import html_encoding

from confcrawl.errors import InputError

MAX_BYTES = 50 * 1024 * 1024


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
    return plain_text(decode(read_bytes(path), path, format_name)[0])


def plain_text(text: str) -> str:
    """Remove any byte order mark, and normalise the line ends."""
    return re.sub("\r\n?", "\n", text.removeprefix("\ufeff").rstrip("\x1a"))


def decode(raw: bytes, path: Path, format_name: str, encoding: str = "") -> tuple[str, str]:
    """Return the unaltered text and its encoding, which is detected unless it is given."""
    used = encoding or html_encoding(None, raw)
    try:
        text = raw.decode(used)
    except LookupError:
        raise InputError(f"There is no encoding {used!r}. Try utf-8, windows-1252 or shift_jis.") from None
    except UnicodeError as error:
        if encoding:
            line = raw.count(b"\n", 0, getattr(error, "start", 0)) + 1
            raise InputError(f"{path}:{line}: this is not {encoding}. Name another encoding.") from None
        text = "\0"
    if "\0" in text:
        raise InputError(f"{path} is not a text file. Save it as {format_name} (UTF-8).")
    return text, used


def doubtful(encoding: str) -> str:
    """Name a detected encoding for a warning, or return "" for Unicode, whose detection is reliable."""
    return "" if encoding.startswith("utf") else re.sub("^cp(?=125)", "windows-", encoding)
