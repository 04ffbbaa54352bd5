"""The model's weights, in a file that a person can read."""

import json
import math
from functools import cache
from itertools import groupby
from pathlib import Path

from confcrawl.data_files import KEYWORDS, read_toml
from confcrawl.errors import InputError
from confcrawl.extract.linear_model import WORD, Weights

SHIPPED = KEYWORDS / "weights.toml"
STARTING = KEYWORDS / "starting-weights.toml"

_FORMAT = 2  # goes up when the weights' meanings change
_LARGEST = 100


@cache
def load_weights(configured: str = "") -> dict[str, float]:
    """The shipped weights, or the user's. A feature that is newer than their file has its starting weight."""
    return _read(STARTING) | _read(Path(configured).expanduser() if configured else SHIPPED)


def _read(path: Path) -> dict[str, float]:
    weights, content = {}, read_toml(path)
    for section, entries in content.items():
        for name, weight in entries.items() if isinstance(entries, dict) else ():
            if not (isinstance(weight, int | float) and math.isfinite(weight) and abs(weight) <= _LARGEST):
                raise InputError(f"{path}: {section}.{name} must be a number from -{_LARGEST} to {_LARGEST}.")
            weights[f"{section}.{name}"] = float(weight)
    if not weights:
        raise InputError(f"{path} holds no weights. `confcrawl train` writes such a file.")
    if content.get("format") != _FORMAT:
        raise InputError(
            f"{path} has weights for another version of confcrawl. Make it again with "
            "`confcrawl train LABELS -o FILE`, or leave WEIGHTS unset to use the shipped weights."
        )
    return weights


def format_weights(weights: Weights, comment: str) -> str:
    lines = [*(f"# {line}" for line in comment.splitlines()), "", f"format = {_FORMAT}"]
    # Within a section, the named features come before the learnt words.
    entries = sorted((name.partition(".") for name in weights), key=lambda e: (e[0], WORD in e[2], e[2]))
    for section, its in groupby(entries, key=lambda entry: entry[0]):
        lines += ["", f"[{section}]"]
        for _, _, name in its:
            key = name if name.isascii() and name.isidentifier() else json.dumps(name, ensure_ascii=False)
            lines.append(f"{key} = {weights[f'{section}.{name}']:.2f}")
    return "\n".join([*lines, ""])
