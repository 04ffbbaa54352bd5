"""Finding a directory's files, telling their format, and reading them."""

import os
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from confcrawl.errors import InputError
from confcrawl.formats.directories.ccfddl import Ccfddl
from confcrawl.formats.directories.dialect import Dialect
from confcrawl.formats.directories.entry import FileEntry
from confcrawl.formats.directories.huggingface import HuggingFace
from confcrawl.formats.directories.nodes import Node, YamlError, parse
from confcrawl.formats.directories.paperswithcode import PapersWithCode
from confcrawl.formats.directories.python_deadlines import PythonDeadlines
from confcrawl.formats.directories.sec_deadlines import SecDeadlines
from confcrawl.formats.text_file import decode, doubtful, read_bytes
from confcrawl.model.listing import Remark, Source
from confcrawl.text import printable

# In the order in which they are tried: Hugging Face's format grew out of paperswithcode's.
DIALECTS = {
    each.name: each for each in (Ccfddl(), PythonDeadlines(), SecDeadlines(), HuggingFace(), PapersWithCode())
}
YAML_ENDINGS = (".yml", ".yaml")

_NOT_DATA = ("node_modules", "_site", "vendor")


class NoDirectoryError(InputError):
    """YAML that lists no conferences, as the other files in a directory's folder do."""


@dataclass(frozen=True)
class DirectoryFile:
    path: Path
    raw: bytes
    text: str
    encoding: str
    dialect: Dialect
    entries: list[FileEntry]
    source: Source


def location_of(path: Path) -> str:
    return printable(str(path.resolve() if path.is_file() else path))


def files_in(folder: Path, endings: tuple[str, ...]) -> Iterator[Path]:
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if not name.startswith(".") and name not in _NOT_DATA)
        yield from (
            Path(parent, n) for n in sorted(names) if n.lower().endswith(endings) and n[0] not in ".~"
        )


def read_directory(path: Path, encoding: str = "") -> Iterator[DirectoryFile | InputError]:
    """Read a file, or every directory file under a folder. A broken file yields its error."""
    for each in files_in(path, YAML_ENDINGS) if path.is_dir() else [path]:
        try:
            yield read_file(each, read_bytes(each), encoding=encoding)
        except InputError as error:
            if each == path or not isinstance(error, NoDirectoryError):
                yield error


def read_file(path: Path, raw: bytes, dialect: Dialect | None = None, encoding: str = "") -> DirectoryFile:
    text, used = decode(raw, path, "YAML", encoding)
    try:
        root = parse(text)
    except YamlError as error:
        kind = InputError if "year:" in text else NoDirectoryError
        raise kind(f"{path}:{error.line}: this is not valid YAML: {error}.") from None
    if not (dialect := dialect or _dialect_of(root)):
        raise NoDirectoryError(f"{path} is no list of conferences in a known format: {', '.join(DIALECTS)}.")
    source, entries = Source(dialect.name, location_of(path), str(path)), []
    for node, siblings, series in dialect.entries(root):
        try:
            entries.append(dialect.read(node, siblings, series, source.dropped))
        except ValueError as problem:
            message = str(problem).replace("acronym", "name").replace("no url", "no link")
            source.refused.append(Remark(node.line, message))
    source.listings = [entry.listing for entry in entries]
    source.guessed_encoding = "" if encoding else doubtful(used)
    return DirectoryFile(path, raw, text, used, dialect, entries, source)


def _dialect_of(root: Node) -> Dialect | None:
    votes = Counter(
        next((dialect for dialect in DIALECTS.values() if dialect.recognises(item.pairs or ())), None)
        for item in root.items or ()
    )
    return next((dialect for dialect, _ in votes.most_common() if dialect), None)
