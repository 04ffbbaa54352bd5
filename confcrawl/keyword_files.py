"""Where the data files of keywords/ are, and how one is read."""

import tomllib
from pathlib import Path
from typing import Any

from confcrawl.errors import InputError

# A wheel has the folder inside the package; a checkout has it at the top.
_PACKAGE = Path(__file__).parent
KEYWORDS = _PACKAGE / "keywords" if (_PACKAGE / "keywords").is_dir() else _PACKAGE.parent / "keywords"


def read_toml(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    except ValueError as error:
        raise InputError(f"{path} is not valid UTF-8 TOML: {error}.") from None
