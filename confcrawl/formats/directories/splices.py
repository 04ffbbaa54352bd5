"""Editing YAML as text, and writing new YAML in the style of the existing text."""

import re
from collections.abc import Iterable, Iterator, Mapping
from datetime import date
from typing import Any, NamedTuple

import yaml

from confcrawl.formats.directories.nodes import Node
from confcrawl.text import printable

_LINE_END = re.compile(r"\r\n?|\n|\Z")
_NEEDS_QUOTES = re.compile(r"""^[-?:,\[\]{}#&*!|>'"%@`\s]|: | #|[:\s]$|^$|^[yYnN=]$|^<<$""")
_TEXT = "tag:yaml.org,2002:str"


class Splice(NamedTuple):
    start: int
    end: int
    text: str


def spliced(text: str, splices: Iterable[Splice]) -> str:
    """Apply the splices. Insertions at the same position keep their order."""
    newline = match[0] if (match := _LINE_END.search(text)) and match[0] else "\n"
    parts, at = [], 0
    for splice in sorted(splices, key=lambda splice: splice[:2]):
        parts += [text[at : splice.start], splice.text.replace("\n", newline)]
        at = max(at, splice.end)
    return "".join([*parts, text[at:]])


def replace_scalar(text: str, node: Node, value: Any) -> Splice:
    space = " " * (text[node.start - 1] == ":")  # after a key that had no value
    return Splice(node.start, node.end, space + _scalar(value, node, in_flow=_is_in_flow(text, node)))


def add_pair(text: str, mapping: Node, key: str, value: Any, like: Node | None, after: str = "") -> Splice:
    """Add a key after the key `after`, or at the end. The value is written in the style of `like`."""
    pairs = {name: node for name, node in (mapping.pairs or {}).items() if name in mapping.keys}
    previous = pairs.get(after) or max(pairs.values(), key=lambda node: node.end)
    if mapping.opener:
        return Splice(previous.end, previous.end, f", {key}: {_flow(value, like)}")
    indent = next(iter(mapping.keys.values())).column
    at = _end_of_line(text, previous.end)
    return Splice(at, at, "\n" + "\n".join(_pair(key, value, like, indent, 2)))


def add_item(text: str, list_: Node, index: int, value: Any, like: Node | None = None) -> Splice:
    """Insert an item at `index`, set off by a blank line if the existing items are."""
    items = list_.items or []
    like = like or (items[max(index - 1, 0)] if items else None)
    if list_.opener:
        new = _flow(value, like)
        if index and items:
            return Splice(items[index - 1].end, items[index - 1].end, f", {new}")
        return Splice(list_.start + 1, list_.start + 1, new + ", " * bool(items))
    dashes = [text.rindex("-", 0, item.start) for item in items[:1] + items[-1:]]
    indent = dashes[0] - _start_of_line(text, dashes[0])
    is_spaced = bool(items[1:] and re.search(r"\n[ \t]*\r?\n", text[items[-2].end : dashes[1]]))
    new, gap = "\n".join(_item(value, like, indent)), "\n" * (1 + is_spaced)
    if index:
        at = _end_of_line(text, items[index - 1].end)
        return Splice(at, at, gap + new)
    at = _start_of_line(text, dashes[0])
    return Splice(at, at, new + gap)


def replace_list(text: str, list_: Node, values: list[Any]) -> Splice:
    """Replace a list's items with these scalars."""
    items = list_.items or []
    if list_.opener or not items:
        return Splice(list_.start, list_.end, _flow(values, list_))
    indent = text.rindex("-", 0, items[0].start) - _start_of_line(text, items[0].start)
    separator = f"\n{' ' * indent}- "
    return Splice(items[0].start, items[-1].end, separator.join(_scalar(v, items[0]) for v in values))


def fill_list(text: str, mapping: Node, key: str, values: list[Any], like: Node | None) -> Splice:
    """Fill the empty list under `key`. A comment beside it stays on the key's line."""
    name, empty = mapping.keys[key], mapping.get(key) or mapping.keys[key]
    if mapping.opener:
        return Splice(empty.start, empty.end, _flow(values, like))
    head, *items = _pair(key, values, like, name.column, 2)
    end = _end_of_line(text, empty.end)
    return Splice(name.start, end, "\n".join([head.lstrip() + text[empty.end : end], *items]))


def remove_item(text: str, list_: Node, item: Node) -> Splice:
    if list_.opener:
        comma = re.compile(r"(\s*,\s*)?").match(text, item.end)
        return Splice(item.start, comma.end() if comma else item.end, "")
    line = _start_of_line(text, text.rindex("-", 0, item.start))
    return Splice(len(text[:line].rstrip("\r\n")), _end_of_line(text, item.end), "")


def document(items: Iterable[Mapping[str, Any]], like: Node) -> Iterator[str]:
    """Yield the text of a whole YAML list, one item at a time."""
    texts = ("".join(f"{line}\n" for line in _item(item, like, 0)) for item in items)
    yield next(texts, "[]\n")
    yield from (f"\n{text}" for text in texts)


def _end_of_line(text: str, at: int) -> int:
    match = _LINE_END.search(text, at)
    return match.start() if match else len(text)


def _start_of_line(text: str, at: int) -> int:
    return max(text.rfind("\n", 0, at), text.rfind("\r", 0, at), text.startswith("\ufeff") - 1) + 1


def _is_in_flow(text: str, node: Node) -> bool:
    return text[node.end : _end_of_line(text, node.end)].lstrip().startswith((",", "]", "}"))


def _item(value: Any, like: Node | None, indent: int) -> list[str]:
    if not isinstance(value, Mapping) or (like and like.opener == "{"):
        text = _flow(value, like) if isinstance(value, Mapping) else _scalar(value, like)
        return [f"{' ' * indent}- {text}"]
    first, *rest = _mapping(value, like, indent + 2)
    return [f"{' ' * indent}- {first.lstrip()}", *rest]


def _mapping(value: Mapping[str, Any], like: Node | None, indent: int) -> list[str]:
    lines = []
    for key in _in_order(value, like):
        model = like.get(key) if like else None
        step = model.column - like.keys[key].column if like and model and key in like.keys else 2
        if model and model.items and not model.opener:
            step = model.items[0].column - 2 - (model.column - step)
        lines += _pair(key, value[key], model, indent, step)
    return lines


def _in_order(value: Mapping[str, Any], like: Node | None) -> list[str]:
    """Order the keys as in `like`. A key that it lacks stays before the key that followed it."""
    order = [key for key in (like.pairs or {} if like else {}) if key in value]
    following = len(order)
    for key in reversed(list(value)):
        if key not in order:
            order.insert(following, key)
        following = order.index(key)
    return order


def _pair(key: str, value: Any, like: Node | None, indent: int, step: int) -> list[str]:
    head = f"{' ' * indent}{_scalar(key, None)}:"
    if not isinstance(value, Mapping | list):
        return [f"{head} {_scalar(value, like)}"]
    if not value or (like and like.opener in ("[", "{")):
        return [f"{head} {_flow(value, like)}"]
    if isinstance(value, Mapping):
        return [head, *_mapping(value, like, indent + (step if 0 < step < 9 else 2))]
    model = like.items[0] if like and like.items else None
    indent += step if 0 <= step < 9 else 2
    return [head, *(line for item in value for line in _item(item, model, indent))]


def _flow(value: Any, like: Node | None) -> str:
    if isinstance(value, Mapping):
        pairs = (
            f"{_scalar(k, None, True)}: {_flow(value[k], like and like.get(k))}"
            for k in _in_order(value, like)
        )
        return f"{{{', '.join(pairs)}}}"
    if isinstance(value, list):
        return f"[{', '.join(_flow(item, like.items[0] if like and like.items else like) for item in value)}]"
    return _scalar(value, like, in_flow=True)


def _scalar(value: Any, like: Node | None, in_flow: bool = False) -> str:
    """Quote a scalar as `like` is quoted, and wherever YAML would otherwise misread it."""
    text, quote = printable(str(value)), like.opener if like and like.opener in ("'", '"') else ""
    if not quote:
        is_same_type = like and like.text and not like.opener and _type_of(text) == _type_of(like.text)
        is_safe = isinstance(value, int | date) or is_same_type or _type_of(text) == _TEXT
        if is_safe and not _NEEDS_QUOTES.search(text) and not (in_flow and re.search(r"[,\[\]{}?]", text)):
            return text
    if quote == '"':
        return '"{}"'.format(text.replace("\\", "\\\\").replace('"', '\\"'))
    return "'{}'".format(text.replace("'", "''"))


def _type_of(text: str) -> str:
    return str(yaml.resolver.Resolver().resolve(yaml.ScalarNode, text, (True, False)))  # type: ignore[no-untyped-call]
