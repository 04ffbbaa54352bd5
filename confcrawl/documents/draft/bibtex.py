"""The references in a BibTeX or BibLaTeX file."""

import logging
import re
from collections.abc import Mapping
from contextlib import suppress

from bibtexparser.entrypoint import parse_string
from bibtexparser.model import Entry
from pylatexenc.latex2text import LatexNodes2Text

from confcrawl.documents.draft.reference import YEAR
from confcrawl.documents.kinds import Unreadable
from confcrawl.model.draft import Reference
from confcrawl.text import printable

_LATEX = LatexNodes2Text()
# Both would quote the draft in the log.
for _name in ("bibtexparser", "pylatexenc"):
    logging.getLogger(_name).setLevel(logging.CRITICAL)


def is_bibtex(text: str) -> bool:
    return bool(re.search(r"(?m)^[ \t]*@\w+[ \t]*[{(]", text))


def read_bibtex(text: str) -> tuple[Reference, ...]:
    library = parse_string(text)
    entries = list(library.entries)
    for failed in library.failed_blocks:
        if not (block := failed.ignore_error_block):  # a repeated key or field is no reason to refuse
            line = (failed.start_line or 0) + 1
            raise Unreadable(f"the entry on line {line} is broken; check its braces, quotes and commas")
        if isinstance(block, Entry) and block.key not in library.entries_dict:
            entries.append(block)
    strings = {string.key.lower(): string.value for string in library.strings}
    fields = {
        entry.key.lower(): {field.key.lower(): str(field.value) for field in entry.fields}
        for entry in entries
    }
    parents = {each["crossref"].lower() for each in fields.values() if "crossref" in each}
    return tuple(
        _reference(own, fields.get(own.get("crossref", "").lower(), {}), strings)
        for key, own in fields.items()
        if key not in parents
    )


def _reference(own: Mapping[str, str], parent: Mapping[str, str], strings: Mapping[str, str]) -> Reference:
    given = {"booktitle": parent.get("title", ""), **parent, **own}

    def words(*names: str) -> str:
        text = next(filter(None, map(given.get, names)), "")[:1000]
        text = "".join(strings.get(part.lower(), part.strip('"')) for part in re.split(r"\s+#\s+", text))
        if "\\" in text:
            with suppress(RecursionError):
                text = _LATEX.latex_to_text(re.sub(r"(?<!\\)([&%])", r"\\\1", text))
        return " ".join(printable(re.sub("[{}]", "", text)).split())

    names = (" ".join(reversed(name.split(", ", 1))) for name in words("author", "editor").split(" and "))
    venue, series = words("booktitle", "eventtitle", "journal", "journaltitle"), words("series")
    year = YEAR.match(words("year", "date")[:4])
    return Reference(
        tuple(name for name in names if name not in ("", "others"))[:20],
        words("title"),
        f"{venue} ({series})" if venue and series else venue,
        int(year[1]) if year else None,
    )
