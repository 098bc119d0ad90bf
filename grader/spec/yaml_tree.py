"""YAML text to plain data and line numbers, without YAML's surprises.

Only `true`, `false`, `null` and ordinary decimal numbers are anything but text, so `no`,
`on`, `1:30` and `010` stay as typed. Keys are always text. A repeated key is a mistake,
and nesting and the expansion of aliases are limited.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

from grader.spec.errors import Mistake, SpecError

MAX_DEPTH = 40
MAX_SIZE = 8_000_000
"""Characters in a file once its aliases are expanded."""

QUOTE_HINT = 'Put text that holds ": ", "," or " #" in double quotes.'

_NODE_SIZE = 16
_INTEGER = re.compile(r"-?(0|[1-9][0-9]{0,99})")
_FLOAT = re.compile(r"-?(0|[1-9][0-9]{0,99})(\.[0-9]{1,99})?([eE][-+]?[0-9]{1,2})?")
_WORDS: dict[str, bool | None] = {
    **dict.fromkeys(("true", "True", "TRUE"), True),
    **dict.fromkeys(("false", "False", "FALSE"), False),
    **dict.fromkeys(("", "~", "null", "Null", "NULL")),
}


@dataclass(frozen=True)
class Node:
    value: Any
    line: int
    children: dict[str | int, "Node"]
    size: int
    height: int = 1


def parse(path: Path, text: str, mistakes: list[Mistake]) -> Node:
    """Raises `SpecError` where reading cannot go on, and adds lesser mistakes to the list."""
    loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
    try:
        return _Builder(path, yaml.parse(text, loader), mistakes).document()
    except yaml.MarkedYAMLError as error:
        raise SpecError([_syntax_mistake(path, text, error)]) from None
    except (yaml.YAMLError, ValueError):
        found = yaml.reader.Reader.NON_PRINTABLE.search(text)
        line = text.count("\n", 0, found.start()) + 1 if found else 1
        what = f"the control character U+{ord(found[0]):04X}" if found else "a character"
        raise SpecError([Mistake(path, line, f"YAML cannot hold {what}. Delete it.")]) from None


def _syntax_mistake(path: Path, text: str, error: yaml.MarkedYAMLError) -> Mistake:
    lines = text.split("\n")
    line = min(error.problem_mark.line + 1 if error.problem_mark else 1, len(lines))
    has_tab = "\t" in lines[line - 1]
    remedy = "Indent with spaces, not tabs." if has_tab else f"Check the indentation. {QUOTE_HINT}"
    if "\u00a0" in "".join(lines[max(0, line - 2) : line]):
        remedy = "There is a no-break space (U+00A0) here or one line up. Type a plain space."
    start = error.context_mark.line + 1 if error.context_mark else line
    context = f" ({error.context} from line {start})" if start != line else ""
    return Mistake(path, line, f"This is not valid YAML: {error.problem}{context}. {remedy}")


class _Builder:
    """Works on parser events, since the library's own tree builder has no limits."""

    def __init__(self, path: Path, events: Iterator[Any], mistakes: list[Mistake]) -> None:
        self.path = path
        self.events = events
        self.mistakes = mistakes
        self.anchors: dict[str, Node] = {}

    def document(self) -> Node:
        root = None
        for event in self.events:
            if isinstance(event, yaml.DocumentStartEvent):
                node = self.node(next(self.events), 0)
                if root is None:
                    root = node
                elif node.value is not None:
                    raise self.fatal(event, "A file holds one document. Remove this `---`.")
        return root or Node(None, 1, {}, 0)

    def node(self, event: Any, depth: int) -> Node:
        too_deep = f"This is nested more than {MAX_DEPTH} deep. Flatten it."
        if depth > MAX_DEPTH:
            raise self.fatal(event, too_deep)
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                raise self.fatal(event, f"No &{event.anchor} is defined above. Define or quote it.")
            node = self.anchors[event.anchor]
            if depth + node.height > MAX_DEPTH:
                raise self.fatal(event, too_deep)
            return node
        if event.tag is not None:
            self.complain(event, "Text that starts with ! needs double quotes. Tags are not read.")
        if isinstance(event, yaml.ScalarEvent):
            value = event.value if event.style else _resolve(event.value)
            node = Node(value, _line(event), {}, _NODE_SIZE + len(event.value))
        elif isinstance(event, yaml.SequenceStartEvent):
            items: dict[str | int, Node] = dict(enumerate(self.items(depth)))
            node = self.collection(event, [item.value for item in items.values()], items)
        else:
            entries = self.entries(depth)
            node = self.collection(event, {key: one.value for key, one in entries.items()}, entries)
        if event.anchor:
            self.anchors[event.anchor] = node
        return node

    def items(self, depth: int) -> Iterator[Node]:
        while not isinstance(event := next(self.events), yaml.SequenceEndEvent):
            yield self.node(event, depth + 1)

    def entries(self, depth: int) -> dict[str | int, Node]:
        entries: dict[str | int, Node] = {}
        inherited: dict[str | int, Node] = {}
        while not isinstance(key := next(self.events), yaml.MappingEndEvent):
            if not isinstance(key, yaml.ScalarEvent):
                raise self.fatal(key, f"A key must be plain text. {QUOTE_HINT}")
            node = self.node(event := next(self.events), depth + 1)
            if node.value is None and getattr(event, "value", None) == "":
                # Far more often an oversight, or text that starts with #, than a way to say null.
                self.complain(key, f"'{key.value}' has no value. Write one, or null. {QUOTE_HINT}")
            if key.value == "<<" and isinstance(node.value, dict):
                inherited = node.children | inherited
            elif key.value in entries:
                first = entries[key.value].line
                self.complain(key, f"'{key.value}' is already set on line {first}. Keep one.")
            else:
                size = node.size + len(key.value)
                entries[key.value] = Node(node.value, _line(key), node.children, size, node.height)
        return inherited | entries

    def collection(self, event: Any, value: Any, children: dict[str | int, Node]) -> Node:
        size = _NODE_SIZE + sum(child.size for child in children.values())
        if size > MAX_SIZE:
            limit = f"{MAX_SIZE // 1_000_000} MB"
            raise self.fatal(event, f"This expands to more than {limit}. Use fewer aliases.")
        height = 1 + max((child.height for child in children.values()), default=0)
        return Node(value, _line(event), children, size, height)

    def complain(self, event: Any, message: str) -> None:
        self.mistakes.append(Mistake(self.path, _line(event), message))

    def fatal(self, event: Any, message: str) -> SpecError:
        return SpecError([Mistake(self.path, _line(event), message)])


def _line(event: Any) -> int:
    return int(event.start_mark.line) + 1


def _resolve(text: str) -> Any:
    if text in _WORDS:
        return _WORDS[text]
    if _INTEGER.fullmatch(text):
        return int(text)
    return float(text) if _FLOAT.fullmatch(text) else text
