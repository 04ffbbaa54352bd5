"""Reading a user's text file, whatever encoding and line ends it was saved with."""

import codecs
import re
from pathlib import Path

from charset_normalizer import from_bytes

from confcrawl.errors import InputError

MAX_BYTES = 50 * 1024 * 1024


def read_text(path: Path, format_name: str) -> str:
    try:
        with path.open("rb") as file:
            raw = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    if len(raw) > MAX_BYTES:
        raise InputError(f"{path} is over {MAX_BYTES // 2**20} MB. Split it into smaller files.")
    text = _decode(raw)
    if text is None or "\0" in text:
        raise InputError(f"{path} is not a text file. Save it as {format_name} (UTF-8).")
    return re.sub("\r\n?", "\n", text.rstrip("\x1a"))


def _decode(raw: bytes) -> str | None:
    if raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return raw.decode("utf-16", errors="replace")
    try:
        text = raw.decode("utf-8-sig")
        if "\0" not in text:
            return text
    except UnicodeDecodeError:
        # A few stray bytes give a detector too little to go on, and are nearly always Western.
        if b"\0" not in raw and not re.search(rb"[\x80-\xff]{3}", raw):
            return raw.decode("cp1252", errors="replace")
    best = from_bytes(raw).best()
    return str(best) if best else None
