"""Finding the system's PostgreSQL server programs, which distributions keep off PATH."""

import re
import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path

from confcrawl.errors import ConfcrawlError

_USUAL_PLACES = (
    "usr/lib/postgresql/*/bin",  # Debian, Ubuntu
    "usr/pgsql-*/bin",  # Red Hat
    "usr/libexec/postgresql*",  # Alpine
    "opt/homebrew/opt/postgresql*/bin",
    "usr/local/opt/postgresql*/bin",
    "usr/local/pgsql/bin",
)


def find_binaries(configured: str, major: str | None) -> Path:
    """The folder with initdb and pg_ctl: of that major version if one is given, else the newest."""
    folders = [Path(configured).expanduser()] if configured else list(_candidates())
    found = {_major(folder): folder for folder in reversed(folders) if _has_server(folder)}
    if not found:
        where = f"in POSTGRES_BIN ({configured})" if configured else "on this machine"
        raise ConfcrawlError(
            f"PostgreSQL's server programs were not found {where}. Install them (`apt-get install "
            "postgresql`, `brew install postgresql@17`), name their folder in the setting POSTGRES_BIN, "
            "or set CONFCRAWL_DATABASE_URL to a database that you already run."
        )
    if major is None:
        return found[max(found, key=int)]
    if major not in found:
        raise ConfcrawlError(
            f"The private database was made by PostgreSQL {major}, but only version "
            f"{', '.join(sorted(found))} was found. The data is intact: "
            f"install PostgreSQL {major} "
            "beside it, or name its folder in POSTGRES_BIN. See docs/how-to/manage-the-database.md."
        )
    return found[major]


def _candidates() -> Iterator[Path]:
    if on_path := shutil.which("pg_ctl"):
        yield Path(on_path).resolve().parent
    for pattern in _USUAL_PLACES:
        yield from Path("/").glob(pattern)


def _has_server(folder: Path) -> bool:
    return all(shutil.which(folder / program) for program in ("initdb", "pg_ctl", "postgres"))


def _major(folder: Path) -> str:
    answer = subprocess.run([folder / "pg_ctl", "--version"], capture_output=True, text=True, check=False)
    match = re.search(r"\) (\d+)", answer.stdout)
    return match[1] if match else "0"
