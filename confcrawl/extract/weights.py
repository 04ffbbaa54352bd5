"""The model's weights, in a file that a person can read."""

import math
from functools import cache
from pathlib import Path

from confcrawl.base.data_files import KEYWORDS, read_toml
from confcrawl.base.errors import InputError

SHIPPED = KEYWORDS / "weights.toml"
_LARGEST = 100


@cache
def load_weights(configured: str = "") -> dict[str, float]:
    """The shipped weights, overlaid with the user's file, which so stays usable when features are added."""
    weights = _read(SHIPPED)
    if configured:
        own = _read(Path(configured).expanduser())
        if not own.keys() & weights.keys():
            raise InputError(f"{configured} holds no weights. `confcrawl train` writes such a file.")
        weights |= {name: weight for name, weight in own.items() if name in weights}
    return weights


def _read(path: Path) -> dict[str, float]:
    weights = {}
    for section, entries in read_toml(path).items():
        for name, weight in entries.items() if isinstance(entries, dict) else ():
            if not (isinstance(weight, int | float) and math.isfinite(weight) and abs(weight) <= _LARGEST):
                raise InputError(f"{path}: {section}.{name} must be a number from -{_LARGEST} to {_LARGEST}.")
            weights[f"{section}.{name}"] = float(weight)
    return weights


def format_weights(weights: dict[str, float], comment: str) -> str:
    lines, section = [f"# {line}" for line in comment.splitlines()], ""
    for full_name, weight in weights.items():
        its_section, _, name = full_name.partition(".")
        if its_section != section:
            section = its_section
            lines += ["", f"[{section}]"]
        lines.append(f"{name} = {weight:.2f}")
    return "\n".join([*lines, ""])
