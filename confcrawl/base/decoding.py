"""The encoding of text that does not declare one."""

import codecs
import re

from charset_normalizer import from_bytes

_MARKS = {codecs.BOM_UTF8: "utf-8", codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}


def guess_encoding(raw: bytes) -> str | None:
    if marked := next((name for mark, name in _MARKS.items() if raw.startswith(mark)), None):
        return marked
    if b"\x1b$B" in raw and raw.isascii():
        return "iso2022_jp"  # as Japanese mail is
    try:
        if "\0" not in raw.decode():
            return "utf-8"
    except UnicodeDecodeError:
        # A few stray bytes give a detector too little to go on, and are nearly always Western.
        if b"\0" not in raw and not re.search(rb"[\x80-\xff]{3}", raw):
            return "cp1252"
    best = from_bytes(raw).best()
    return best.encoding if best else None
