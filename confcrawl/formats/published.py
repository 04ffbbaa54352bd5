"""A table or a directory's file that was fetched from a URL."""

import re
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

from confcrawl.errors import InputError
from confcrawl.formats.directories.files import YAML_ENDINGS, read_file
from confcrawl.formats.tables import read_tables
from confcrawl.model.listing import Source
from confcrawl.text import printable

_WEB_PAGE = re.compile(rb"(\xef\xbb\xbf)?\s*<(!doctype|html)", re.IGNORECASE)
_YAML_LIST = re.compile(rb"(?m)^- \w+:\s")


def read_published(url: str, raw: bytes, encoding: str) -> list[Source]:
    if _WEB_PAGE.match(raw):
        raise InputError(
            f"{url} is a web page. Give the address of the file itself, such as GitHub's Raw link, "
            "or that of a sheet published as CSV."
        )
    parts = urlsplit(url)
    name = re.sub(r"[^\w.-]", "", parts.path.rpartition("/")[2])[-100:].strip(".") or "download"
    with TemporaryDirectory() as folder:
        path = Path(folder).resolve() / name
        path.write_bytes(raw)
        try:
            is_yaml = name.lower().endswith(YAML_ENDINGS) or _YAML_LIST.search(raw[:5000])
            sources = (
                [read_file(path, raw, encoding=encoding).source] if is_yaml else read_tables(path, encoding)
            )
        except InputError as error:
            raise InputError(str(error).replace(str(path), url)) from None
    for source in sources:
        source.location = source.location.replace(str(path), printable(url))
        source.shown_as = source.shown_as.replace(str(path), url)
    return sources
