"""What a download or a file is. Servers mislabel types, so its first bytes count for most."""

import re

from confcrawl.model.layout import Medium

_PAGE_START = re.compile(rb"<!doctype html|<html")
_TAG = re.compile(
    rb"</?(?:html|head|body|title|meta|script|frameset|div|span|p|br|h\d|table|td|ul|li|a|b|pre)[\s/>]"
)
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_UTF_16 = (b"\xff\xfe", b"\xfe\xff")
_CONTROL = re.compile(rb"[\x00-\x08]")
_TEXT_ENDINGS = (".txt", ".text", ".eml", ".md")
_TEXT_TYPES = ("text/plain", "text/markdown", "message/rfc822")


class Unreadable(Exception):  # noqa: N818
    """With the reason, in a maintainer's words."""


def medium_of(body: bytes, content_type: str, name: str) -> Medium:
    """`content_type` is empty for a file. Raises Unreadable for anything else than the four kinds."""
    kind, name = content_type.partition(";")[0].strip().lower(), name.lower()
    start = body[:65536].lower()
    start = start.replace(b"\0", b"")[2:] if body.startswith(_UTF_16) else start.removeprefix(b"\xef\xbb\xbf")
    if _PAGE_START.match(start.lstrip()):
        return Medium.PAGE
    if b"%pdf-" in start[:1024] and (start.lstrip().startswith(b"%pdf-") or "html" not in kind):
        return Medium.PDF
    if body.startswith(b"PK") and (b"word/" in body or name.endswith(".docx")):
        return Medium.DOCX
    if body.startswith(_OLD_OFFICE):
        is_encrypted = "EncryptedPackage".encode("utf-16-le") in body
        raise Unreadable(
            "it is encrypted" if is_encrypted else "it is in Word's old format; only DOCX is read"
        )
    if "html" in kind or ("xml" in kind and b"<html" in start):
        return Medium.PAGE
    if not body:
        raise Unreadable("it is empty")
    is_text = len(_CONTROL.findall(start)) <= len(start) // 200 and not start.startswith((b"{\\rtf", b"%!ps"))
    if name.endswith((".pdf", ".docx")) and not (is_text and _TAG.search(start)):
        raise Unreadable(f"it is damaged, or no {name.rpartition('.')[2].upper()} at all")
    if is_text and name.endswith(_TEXT_ENDINGS):
        return Medium.TEXT
    if is_text and (not kind or kind in _TEXT_TYPES):
        return Medium.PAGE if _TAG.search(start) else Medium.TEXT
    raise Unreadable(f"it is no web page, PDF, DOCX or text{f' ({kind[:60]})' * bool(kind)}")
