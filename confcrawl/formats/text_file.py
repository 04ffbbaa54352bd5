"""Reading a user's text file, whatever encoding and line ends it was saved with."""

import re
from pathlib import Path

from confcrawl.base.decoding import guess_encoding
from confcrawl.base.errors import InputError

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
    return plain_text(read_bytes(path), path, format_name)


def plain_text(raw: bytes, path: Path, format_name: str) -> str:
    """With no byte order mark, and one kind of line end."""
    text, _ = decode(raw, path, format_name)
    return re.sub("\r\n?", "\n", text.removeprefix("\ufeff").rstrip("\x1a"))


def decode(raw: bytes, path: Path, format_name: str) -> tuple[str, str]:
    """The text just as it stands, and its encoding."""
    encoding = guess_encoding(raw)
    if encoding is None or "\0" in (text := raw.decode(encoding, errors="replace")):
        raise InputError(f"{path} is not a text file. Save it as {format_name} (UTF-8).")
    return text, encoding
