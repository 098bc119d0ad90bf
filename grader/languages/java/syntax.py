"""A Java file as tree-sitter reads it: its nodes, lines and doc comments."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate

import tree_sitter_java
from tree_sitter import Language, Node, Parser

from grader.languages.facts import Line, Place, indent_of
from grader.languages.java import JAVA
from grader.model.submission import SourceFile

COMMENTS = frozenset({"line_comment", "block_comment"})
_BEFORE_CODE = re.compile(rf"(?:\s+|{JAVA.comment})*+".encode(), re.DOTALL)
_LONGEST_CHAIN = 50
_BLANKED = re.compile(
    rb"\bimport\s+(module)\s+(?=[\w$])"
    rb"|\bcase\s+(final)\s"
    rb"|\bcase\s+[\w$.]+\s+_((?:\s*,\s*[\w$.]+\s+_\b)+)"
)
_CONSTRUCTOR_CALL = re.compile(rb"(?<![\w$.])(?:s(?=uper\s*\()|t(?=his\s*\())")


class Text:
    def __init__(self, source: SourceFile) -> None:
        self.name = source.name
        self.data = source.text.encode(errors="replace")
        self._indents = [indent_of(line) for line in source.text.split("\n")]
        self._starts = [0, *accumulate(len(line) + 1 for line in self.data.split(b"\n"))]
        self.comments_before: dict[int, list[str]] = {}
        """By the offset of the code that follows them. Asking the tree for siblings is slow."""
        self._code_at = 0

    def pass_comment(self, node: Node) -> int:
        """Comments must come in their order. Returns the offset of the next code."""
        if node.start_byte >= self._code_at:
            gap = _BEFORE_CODE.match(self.data, node.end_byte)
            self._code_at = gap.end() if gap else node.end_byte
        self.comments_before.setdefault(self._code_at, []).append(self.of(node))
        return self._code_at

    def of(self, node: Node | None) -> str:
        return self.data[node.start_byte : node.end_byte].decode() if node else ""

    def squeezed(self, node: Node, first_line_only: bool = False) -> str:
        """Without white space."""
        end = node.end_byte
        if first_line_only:
            end = min(end, self._starts[self.line_at(node.start_byte)])
        return "".join(self.data[node.start_byte : end].decode().split())

    def line_at(self, offset: int) -> int:
        return bisect_right(self._starts, offset)

    def place(self, node: Node, scope: Place) -> Place:
        return Place(self.name, self.line_at(node.start_byte), scope.owner, scope.method)

    def line(self, node: Node, scope: Place) -> Line:
        place = self.place(node, scope)
        return Line(place, self._indents[place.line - 1])

    def starts_line(self, node: Node) -> bool:
        index = self.line_at(node.start_byte) - 1
        return node.start_byte == self._starts[index] + len(self._indents[index])


def parse(data: bytes) -> Node:
    return Parser(Language(tree_sitter_java.language())).parse(data).root_node


def in_older_forms(data: bytes) -> bytes:
    """Forms of Java 21 to 25 that the grammar lacks, as ones that it has. No byte moves."""

    def blanked(found: re.Match[bytes]) -> bytes:
        start, end = found.span(found.lastindex or 0)
        gap = re.sub(rb"\S", b" ", data[start:end])
        return data[found.start() : start] + gap + data[end : found.end()]

    # As the call of a method, `super(...)` may follow other statements.
    return _CONSTRUCTOR_CALL.sub(b"$", _BLANKED.sub(blanked, data))


def walk(node: Node) -> Iterator[Node]:
    nodes = [node]
    while nodes:
        yield (node := nodes.pop())
        nodes.extend(reversed(node.children))


def is_long_chain(node: Node) -> bool:
    """A sum or a chain of calls that is too deep to recurse into."""
    for _ in range(_LONGEST_CHAIN):
        inner = node.child_by_field_name("left") or node.child_by_field_name("object")
        if inner is None:
            return False
        node = inner
    return True


def children_of(node: Node, *types: str) -> list[Node]:
    return [child for child in node.named_children if child.type in types]


def field_of(node: Node, name: str) -> Node:
    child = node.child_by_field_name(name)
    assert child is not None
    return child


def modifiers_of(node: Node) -> set[str]:
    return {one.type for listed in children_of(node, "modifiers") for one in listed.children}


def name_of(node: Node) -> str:
    return text_of(field_of(node, "name"))


def text_of(node: Node) -> str:
    return (node.text or b"").decode()


def code_children(node: Node) -> list[Node]:
    return [child for child in node.named_children if child.type not in COMMENTS]
