"""TOML files: those that ship in keywords/, and a user's own."""

import re
import tomllib
from pathlib import Path
from typing import Any

from w3lib.encoding import read_bom

from confcrawl.errors import InputError

PACKAGE = Path(__file__).parent
# A wheel has the folder inside the package; a checkout has it at the top.
KEYWORDS = PACKAGE / "keywords" if (PACKAGE / "keywords").is_dir() else PACKAGE.parent / "keywords"

_LARGEST_FILE = 1024 * 1024


def read_toml(path: Path, *, may_be_missing: bool = False) -> dict[str, Any]:
    try:
        if path.stat().st_size > _LARGEST_FILE:
            raise InputError(f"{path} is larger than 1 MB.")
        data = path.read_bytes()
        encoding, mark = read_bom(data)  # Windows' own tools save UTF-16
        return tomllib.loads(data.removeprefix(mark or b"").decode(encoding or "utf-8"))
    except OSError as error:
        if may_be_missing and isinstance(error, FileNotFoundError | NotADirectoryError):
            return {}
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise InputError(f"{path}, line {line}, is not UTF-8. Save the file in that encoding.") from None
    except (ValueError, RecursionError) as error:
        hint = " Text must be in quotes." if "Invalid value" in str(error) else ""
        problem = re.sub(r"://[^\s'\"]*", "://…", str(error))  # a key may be a URL with a secret in it
        raise InputError(f"{path} is not valid TOML: {problem}.{hint}") from None
