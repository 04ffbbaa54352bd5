"""A DOCX file as HTML, so that the browser sets its tables and paragraphs."""

import html
import io
import re
import zipfile

import mammoth

from confcrawl.documents.kinds import Unreadable

_MOST_XML = 20 * 1024 * 1024  # bytes, unpacked
_STYLES = "p[style-name='Title'] => h1:fresh\np[style-name='Subtitle'] => h2:fresh"
_STRIKE = re.compile(rb'<w:strike(?: w:val="(?:1|true|on)")? ?/>')
_STYLE_ID = re.compile(rb'w:styleId="([\w-]+)"')
_FIRST_LINES = re.compile(r"<(?:h\d|p)>(.{0,2000}?)</(?:h\d|p)>")
_TITLE_LINES = 2


def word_file_as_html(body: bytes) -> str:
    try:
        package, style_map = _prepared(body)
        markup: str = mammoth.convert_to_html(
            package, style_map=style_map, include_embedded_style_map=False, convert_image=lambda _: []
        ).value
    except (Unreadable, MemoryError):
        raise
    except Exception:  # mammoth names no errors of its own
        raise Unreadable("it is damaged") from None
    lines = (html.unescape(re.sub("<[^>]*>", "", line[1])) for line in _FIRST_LINES.finditer(markup[:5000]))
    title = " ".join([line for line in lines if len(line) < 120 and ":" not in line][:_TITLE_LINES])
    # A tab parts a label from its date, as a column's gap does.
    style = "p { white-space: pre-wrap; tab-size: 4em } td { padding: 0 1em }"
    return f"<!doctype html><title>{html.escape(title)}</title><style>{style}</style>{markup}"


def _prepared(body: bytes) -> tuple[io.BytesIO, str]:
    """Its text alone, and a map of its styles. Mammoth sees neither double strikes nor those of a style."""
    package, styles = io.BytesIO(), [_STYLES]
    with zipfile.ZipFile(io.BytesIO(body)) as archive, zipfile.ZipFile(package, "w") as copy:
        parts = {
            part.filename: part for part in archive.infolist() if part.filename.endswith((".xml", ".rels"))
        }
        if sum(part.file_size for part in parts.values()) > _MOST_XML:
            raise Unreadable(f"its text unpacks to over {_MOST_XML // 2**20} MB")
        for name, part in parts.items():
            xml = archive.read(part).replace(b"w:dstrike", b"w:strike")
            copy.writestr(name, xml)
            for style in xml.split(b"<w:style ")[1:]:
                if _STRIKE.search(style) and (named := _STYLE_ID.search(style)):
                    styles += [f"r.{named[1].decode()} => s", f"p.{named[1].decode()} => p:fresh > s"]
    return package, "\n".join(styles)
