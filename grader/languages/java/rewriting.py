"""The text of a Java file while it is rewritten, and the sites that are put into it."""

import re
from collections.abc import Callable, Container, Sequence
from typing import Any

from tree_sitter import Node

from grader.languages.java import JAVA
from grader.languages.java.edits import Change
from grader.languages.java.scopes import (
    Class,
    Variable,
)
from grader.languages.java.sources import Unit
from grader.languages.java.syntax import (
    COMMENTS,
    Text,
    code_children,
    text_of,
    walk,
)
from grader.languages.probe import MOST_SITES, Site
from grader.model.submission import SourceFile

TEXTS = ("string_literal", "character_literal")
_LONGEST_COPY = 400
# Stands before a site's number until all are sorted. Text that was decoded cannot hold it.
MARK = "\ud800"
_ESCAPES = {"n": "\n", "t": "\t", "r": "\r", "b": "\b", "f": "\f", "s": " ", "0": "\0"}

Parts = list[tuple[Node, str]]
"""Nodes in the order of the source, each with its new text."""


class TooManySites(Exception):
    pass


class Sites:
    """What the files share."""

    def __init__(self) -> None:
        self.all: list[Site] = []
        self.places: list[tuple[int, int]] = []
        self.classes: dict[str, Class] = {}
        self.constants: dict[Variable, str] = {}


class Rewriter:
    """Its methods return new text for a node, in which `MARK` stands before each site's number."""

    def __init__(
        self, unit: Unit, index: int, sites: Sites, untouched: Container[tuple[str, int]]
    ) -> None:
        self._text = Text(SourceFile(unit.name, unit.text))
        self._index, self._sites, self._untouched = index, sites, untouched
        self.changes: list[Change] = []
        self._function = -1
        self._literals: list[str] = []

    def _site(self, sort: Any, node: Node, changes: Sequence[Change] = (), **more: Any) -> str:
        """Returns what stands for its number. `at` is its place, where that is not the node's."""
        sites, text = self._sites, self._text
        if len(sites.all) >= MOST_SITES - 1:
            raise TooManySites
        sites.places.append((self._index, more.pop("at", node.start_byte)))
        end = _end_of_head(node) if sort in ("function", "gap") else node.end_byte
        lines = text.line_at(node.start_byte), text.line_at(max(node.start_byte, end - 1))
        function = more.pop("function", self._function)
        self.changes += changes
        kinds = tuple(change.edit for change in changes)
        sites.all.append(Site(sort, text.name, *lines, function, kinds, **more))
        return f"{MARK}{len(sites.all) - 1}"

    def _is_untouched(self, offset: int) -> bool:
        return (self._text.name, self._text.line_at(offset)) in self._untouched

    def _between(self, start: int, end: int, parts: Parts) -> str:
        data, pieces = self._text.data, []
        for node, text in parts:
            pieces += [data[start : node.start_byte].decode(), text]
            start = node.end_byte
        return "".join((*pieces, data[start:end].decode()))

    def _with(self, node: Node, parts: Parts) -> str:
        return self._between(node.start_byte, node.end_byte, parts)

    def _each(self, node: Node, rewrite: Callable[[Node], str]) -> str:
        return self._with(node, [(child, rewrite(child)) for child in code_children(node)])

    def _copy(self, node: Node, change: Change) -> str:
        data = self._text.data
        before, after = data[node.start_byte : change.start], data[change.end : node.end_byte]
        return one_line(f"{before.decode()}{change.text}{after.decode()}")

    def _choice(self, site: str, node: Node, text: str, changes: Sequence[Change]) -> str:
        *first, last = [text, *(self._copy(node, change) for change in changes)]
        if not first:  # It is only reached.
            return f"($({site})==0?{text}:{one_line(text_of(node)) if is_short(node) else 'null'})"
        return f"({''.join(f'$({site})=={n}?{each}:' for n, each in enumerate(first))}{last})"

    def _branches(self, site: str, node: Node, text: str, changes: Sequence[Change]) -> str:
        """As `_choice`, for a statement."""
        if not changes:
            return f"$({site});{text}"
        others = "".join(
            f"else if($({site})=={n}){self._copy(node, change)}"
            for n, change in enumerate(changes, 1)
            if change.edit != "skip"
        )
        return f"if($({site})==0){{{text}}}{others}"


def _end_of_head(node: Node) -> int:
    body = node.child_by_field_name("consequence") or node.child_by_field_name("body")
    before = [each for each in node.children if body and each.end_byte <= body.start_byte]
    before = [each for each in before if each.type not in COMMENTS]
    if before:
        return before[-1].end_byte
    return node.start_byte if node.type == "block" else node.end_byte


def is_short(node: Node) -> bool:
    """Whether copies of it may be made. One line cannot hold a text block."""
    return node.end_byte - node.start_byte <= _LONGEST_COPY and b'"""' not in (node.text or b"")


def one_line(code: str) -> str:
    if "\n" not in code and "\r" not in code:
        return code
    pieces = rf"""("(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*')|(?:\s|{JAVA.comment})+"""
    return re.sub(pieces, lambda found: found[1] or " ", code, flags=re.DOTALL)


def texts_in(node: Node) -> str:
    def unescape(found: re.Match[str]) -> str:
        return chr(int(found[1], 16)) if found[1] else _ESCAPES.get(found[2], found[2])

    literals = (text_of(each) for each in walk(node) if each.type in TEXTS)
    inner = (each[3:-3] if each.startswith('"""') else each[1:-1] for each in literals)
    return "\n".join(re.sub(r"\\(?:u+([0-9a-fA-F]{4})|(.))", unescape, each) for each in inner)
