"""YAML as a tree of nodes, each with its position in the file.

No YAML library writes a file back byte for byte, so edits are made to the text itself. Nothing is converted
either: a bare 2027-05-01 or No stays what was typed.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import yaml

_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_DEEPEST = 30
_SPARE_NODES = 10_000  # how many nodes aliases may expand to, beyond one per character of the file
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")  # an escape can give these, and PostgreSQL takes neither
_NOTHING = ("~", "null", "Null", "NULL")


class YamlError(Exception):
    def __init__(self, line: int, problem: str) -> None:
        super().__init__(problem)
        self.line = line


@dataclass(eq=False, slots=True)
class Node:
    start: int = 0
    end: int = 0
    line: int = 0
    column: int = 0
    opener: str = ""  # a scalar's quotation mark, or a bracket; nothing for plain and for block style
    text: str = ""
    items: "list[Node] | None" = None
    pairs: "dict[str, Node] | None" = None
    keys: "dict[str, Node]" = field(default_factory=dict)

    def get(self, key: str) -> "Node | None":
        return self.pairs.get(key) if self.pairs else None

    def words(self, key: str) -> str:
        node = self.get(key)
        return "" if not node or (node.text in _NOTHING and not node.opener) else " ".join(node.text.split())

    def each(self, key: str) -> "list[Node]":
        """Return the items of the list under `key`. A single value counts as a list of one."""
        node = self.get(key)
        return [] if not node else node.items if node.items is not None else [node]

    def data(self, depth: int = 2) -> Any:
        """Convert to plain data, only to `depth`, since aliases can expand a small file enormously."""
        if self.items is not None:
            return [item.data(depth - 1) for item in self.items[:100]] if depth else []
        if self.pairs is not None:
            return {key: node.data(depth - 1) for key, node in self.pairs.items()} if depth else {}
        return self.text


def parse(text: str) -> Node:
    """`text` may begin with a byte order mark. Raises YamlError."""
    shift = int(text.startswith("\ufeff"))
    try:
        events = yaml.parse(text[shift:], _LOADER)
        builder = _Builder(text, shift, events)
        roots = [builder.node(event, 0) for event in events if isinstance(event, yaml.NodeEvent)]
    except yaml.MarkedYAMLError as error:
        mark = error.problem_mark or error.context_mark
        raise YamlError(mark.line + 1 if mark else 1, error.problem or "it is not YAML") from None
    except yaml.reader.ReaderError as error:
        line = text.encode(errors="replace")[: error.position].count(b"\n") + 1
        raise YamlError(line, "it has a control character") from None
    roots = [root for root in roots if root.items or root.pairs or root.text]
    if roots[1:]:
        raise YamlError(roots[1].line, "a second document begins here; remove the --- before it")
    return roots[0] if roots else Node()


class _Builder:
    def __init__(self, text: str, shift: int, events: Iterator[Any]) -> None:
        self._text, self._shift, self._events = text, shift, events
        self._anchors: dict[str, tuple[Node, int]] = {}  # with the number of nodes that each expands to
        self._unfolded = 0

    def node(self, event: Any, depth: int) -> Node:
        mark = event.start_mark
        node = Node(mark.index + self._shift, event.end_mark.index + self._shift, mark.line + 1, mark.column)
        if depth > _DEEPEST:
            raise YamlError(node.line, f"it is nested more than {_DEEPEST} deep")
        before = self._unfolded
        self._unfolded += 1
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self._anchors:
                raise YamlError(node.line, f"nothing is anchored as {event.anchor}")
            known, size = self._anchors[event.anchor]
            self._unfolded += size
            if self._unfolded > len(self._text) + _SPARE_NODES:
                raise YamlError(node.line, "its aliases repeat far more than the file holds")
            node.text, node.items, node.pairs, node.keys = known.text, known.items, known.pairs, known.keys
        elif isinstance(event, yaml.ScalarEvent):
            node.text, node.opener = _UNSTORABLE.sub(" ", event.value), event.style or ""
            node.end = node.start + len(self._text[node.start : node.end].rstrip())
        else:
            self._fill(node, event, depth)
        if event.anchor:
            self._anchors.setdefault(event.anchor, (node, self._unfolded - before))
        return node

    def _fill(self, node: Node, opening: Any, depth: int) -> None:
        children = []
        while not issubclass(type(event := next(self._events)), yaml.CollectionEndEvent):
            children.append(self.node(event, depth + 1))
        is_list = isinstance(opening, yaml.SequenceStartEvent)
        node.opener = "" if not opening.flow_style else "[" if is_list else "{"
        # A block's own end lies past any comments that follow it.
        node.end = event.end_mark.index + self._shift if node.opener else children[-1].end
        if is_list:
            node.items = children
            return
        node.pairs = {}
        for key, value in zip(children[::2], children[1::2], strict=True):
            if key.text == "<<":
                for merged in value.items or [value]:
                    node.pairs = (merged.pairs or {}) | node.pairs
            else:
                node.pairs[key.text], node.keys[key.text] = value, key
