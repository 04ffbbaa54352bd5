"""A digest of the program's own files, by which a cache can tell that other code has made it."""

import hashlib
from functools import cache

from confcrawl.data_files import PACKAGE

# These come after a page is rendered or a document read. A folder that is not listed always counts.
AFTER_RENDERING = (
    *("commands", "discovery", "extract", "formats", "keywords", "learning", "lexicon", "navigation"),
    *("alerts", "pipelines", "reports", "store", "suggestions", "sync", "systems", "topics", "web"),
)


@cache
def code_digest(without: tuple[str, ...] = ()) -> bytes:
    """Of every file in the package, except those in the top-level folders that are named."""
    digest = hashlib.sha256()
    for path in sorted(PACKAGE.rglob("*")):
        parts = path.relative_to(PACKAGE).parts
        if parts[0] not in without and "__pycache__" not in parts and path.is_file():
            digest.update(path.read_bytes())
    return digest.digest()
