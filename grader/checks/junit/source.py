"""Reads a file of JUnit tests: its classes, its tests and its statements."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache

from tree_sitter import Node

from grader.checks.file_of_tests import Suite
from grader.intake.text import decode
from grader.languages.base import blank
from grader.languages.java.junit import enabled
from grader.languages.java.sources import Unit
from grader.languages.java.syntax import children_of, name_of, parse, text_of, walk

CLASSES = ("class_declaration", "interface_declaration", "enum_declaration", "record_declaration")
_MARKS = {"Test", "ParameterizedTest", "RepeatedTest", "TestFactory", "TestTemplate", "Theory"}
_STATEMENTS = ("expression_statement", "local_variable_declaration", "assert_statement")


class Source:
    def __init__(self, unit: Unit) -> None:
        self.unit = unit
        self.root = parse(unit.text.encode(errors="replace"))

    @cached_property
    def tests(self) -> list[Node]:
        return [node for node in walk(self.root) if self.is_test(node)]

    @cached_property
    def order(self) -> dict[str, int]:
        """Each test's place in the file, by its path."""
        return {self.path(test): at for at, test in enumerate(self.tests)}

    def is_test(self, node: Node) -> bool:
        if node.type != "method_declaration":
            return False
        by_name = name_of(node).startswith("test") and "junit.framework" in self.unit.code
        return by_name or any(_mark(one) in _MARKS for one in _annotations(node))

    def path(self, node: Node) -> str:
        """`Nested::method`. The class that the file is named after is left out."""
        names = [name_of(one) for one in around(node) if one.type in CLASSES or one == node]
        return "::".join(reversed(names)).removeprefix(f"{self.unit.stem}::")

    def names(self, sources: Sequence["Source"]) -> list[str]:
        """What may be named. JUnit decides what runs, since a class can inherit its tests."""
        names = [self.path(test) for test in self.tests]
        inheritable = [name_of(test) for source in sources for test in source.tests]
        for node in walk(self.root):
            if node.type in CLASSES and children_of(node, "superclass", "super_interfaces"):
                names += [f"{self.path(node)}::{name}" for name in inheritable]
        main = f"{self.unit.stem}::"
        names = [name.removeprefix(main) for name in names]
        names += [name[: cut.start()] for name in names for cut in re.finditer("::", name)]
        return list(dict.fromkeys([*names, *(main + name for name in names)]))

    def statement(self, line: int) -> str:
        """The outermost simple statements on a line, which may go on for several."""
        found = [node for node, first, last in self._statements if first < line <= last + 1]
        return re.sub(r"\s*\n\s*(?=\.)", "", " ".join(map(text_of, found)))

    @cached_property
    def _statements(self) -> list[tuple[Node, int, int]]:
        outermost: list[Node] = []
        for node in walk(self.root):
            is_inside = outermost and node.start_byte < outermost[-1].end_byte
            if node.type in _STATEMENTS and not is_inside:
                outermost.append(node)
        return [(node, node.start_point[0], node.end_point[0]) for node in outermost]

    def edited(self, edits: Sequence[tuple[Node, str]]) -> "Source":
        """Every line keeps its number. An edit inside another is dropped."""
        data, parts, end = self.unit.text.encode(errors="replace"), [], 0
        for node, text in sorted(edits, key=lambda edit: (edit[0].start_byte, -edit[0].end_byte)):
            if node.start_byte >= end:
                parts += [data[end : node.start_byte].decode(), text, blank(text_of(node))]
                end = node.end_byte
        return Source(Unit(self.unit.name, "".join(parts) + data[end:].decode()))


def read_sources(suite: Suite) -> list[Source]:
    """The test file first, then its helpers."""
    return [_enabled(name, data) for name, data in suite.files.items() if name.endswith(".java")]


@lru_cache(maxsize=64)
def _enabled(name: str, data: bytes) -> Source:
    return Source(Unit(name, enabled(decode(data).text)))


def around(node: Node | None) -> Iterator[Node]:
    """The node, then each that holds it."""
    while node:
        yield node
        node = node.parent


def _annotations(node: Node) -> list[Node]:
    lists = children_of(node, "modifiers")
    return [one for each in lists for one in children_of(each, "annotation", "marker_annotation")]


def _mark(annotation: Node) -> str:
    return name_of(annotation).rpartition(".")[2]
