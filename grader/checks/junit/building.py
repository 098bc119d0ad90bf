"""Compiles tests with a submission. What does not compile costs only the tests that need it."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from tree_sitter import Node

from grader.checks.file_of_tests import Result, Unfinished
from grader.checks.junit.source import CLASSES, Source, around
from grader.languages.java.building import Build, one_line
from grader.languages.java.compiler import Compiled, Rejected, compile_units
from grader.languages.java.jvm import Jvm
from grader.languages.java.sources import Unit
from grader.languages.java.syntax import children_of, name_of, text_of, walk
from grader.model.outcomes import Finding

LACKS = "does not compile with your code: "
"""Starts the message of the error that a method throws in place of its body."""
_MOST_ROUNDS = 20
_HOLDERS = ("program", "class_body", "interface_body", "enum_body_declarations")
_SYMBOL = re.compile(r"symbol: +(\w+) ([\w$]+)(\(.*\))?(?:\s+location: (?:.* of type|\w+) (.+))?")


@dataclass(frozen=True)
class Built:
    classes: Mapping[str, str]
    lost: tuple[Result, ...]
    """The tests that had to be left out whole."""


class Tests:
    """The sources of one suite, which lose what does not compile."""

    def __init__(self, sources: Sequence[Source], blames: Mapping[str, Finding]) -> None:
        self.sources = {source.unit.name: source for source in sources}
        self.lost: list[Result] = []
        self._why = {name: error.message for name, error in blames.items()}
        """For each name that is gone, the error that is to blame."""

    def leave_out(self, error: Rejected) -> None:
        edits: dict[str, dict[Node, str]] = {}
        for file, _, position, message in error.errors:
            if source := self.sources.get(file):
                before = source.unit.text.encode("utf-16-le")[: 2 * max(position, 0)]
                at = len(before.decode("utf-16-le", "ignore").encode())
                node = source.root.descendant_for_byte_range(at, at + 1) or source.root
                done = edits.setdefault(file, {})
                if not any(one in done for one in around(node)):
                    done.update([self._edit(source, node, self._explain(message))])
        if not edits:
            raise Unfinished(f"The tests do not compile with your code: {one_line(error.message)}.")
        for file, changes in edits.items():
            self.sources[file] = self.sources[file].edited(list(changes.items()))

    def _explain(self, message: str) -> str:
        message = re.sub(r"\bjava\.(?:lang|util)\.(?=[A-Z])", "", message)
        symbol = _SYMBOL.search(message)
        if not symbol:
            return one_line(message)
        sort, name, parameters, owner = symbol.groups("")
        if name in self._why:
            return self._why[name]
        if not owner or any(
            owner.rpartition(".")[2] in s.unit.classes for s in self.sources.values()
        ):
            return f"there is no {sort if sort == 'method' else 'class'} {name}{parameters}"
        return f"{owner} has no {sort} {name}{parameters}"

    def _edit(self, source: Source, node: Node, why: str) -> tuple[Node, str]:
        member = _member(node)
        if member.type == "program":
            raise Unfinished(f"{source.unit.name} {LACKS}{why}.")
        path = set(around(node))
        throw = f"{{ throw new java.lang.LinkageError({json.dumps(LACKS + why)}); }}"
        if member.type in ("method_declaration", "constructor_declaration"):
            body = member.child_by_field_name("body")
            if body in path and body and "java.lang.LinkageError" not in text_of(body):
                return body, throw
            for clause in path.intersection(children_of(member, "throws")):
                return clause, "throws java.lang.Exception"
        tests = [one for one in walk(member) if source.is_test(one)]
        if source is next(iter(self.sources.values())):
            self.lost += [Result(source.path(test), f"{LACKS}{why}.") for test in tests]
        elif tests:  # There is no telling which classes inherit them.
            raise Unfinished(f"{source.unit.name} {LACKS}{why}.")
        for named in (member, *children_of(member, "variable_declarator")):
            if named.child_by_field_name("name"):
                self._why.setdefault(name_of(named), why)
        return member, ""


def _member(node: Node) -> Node:
    """The import, class, field or method that holds the node. Local classes are not entered."""
    chain = list(around(node))[::-1]
    member = chain[0]
    for holder, inner in pairwise(chain):
        if holder.type in _HOLDERS and inner.is_named and inner.type not in _HOLDERS:
            member = inner
            if member.type not in CLASSES:
                break
    return member


def build(
    jvm: Jvm, program: Build, sources: Sequence[Source], release: int, seconds: float
) -> Built:
    """Raises `Unfinished`."""

    # A student's own copy of the tests, or of their helpers, gives way to the course's.
    def taken(package: str) -> frozenset[str]:
        return frozenset[str]().union(
            *(s.unit.classes for s in sources if s.unit.package == package)
        )

    names = {source.unit.name for source in sources}
    own = tuple(one.without(taken(one.package)) for one in program.units if one.name not in names)
    return _build(jvm, own, tuple(program.lost.items()), tuple(sources), release, seconds)


@lru_cache(maxsize=4)
def _build(
    jvm: Jvm,
    own: tuple[Unit, ...],
    blames: tuple[tuple[str, Finding], ...],
    sources: tuple[Source, ...],
    release: int,
    seconds: float,
) -> Built:
    """Remembered, since several checks may share a file."""
    tests = Tests(sources, dict(blames))
    for _ in range(_MOST_ROUNDS):
        units = [*own, *(source.unit for source in tests.sources.values())]
        result = compile_units(jvm, units, release, seconds)
        if isinstance(result, Compiled):
            return Built(result.classes, tuple(tests.lost))
        if isinstance(result, Finding):
            raise Unfinished(result.message)
        tests.leave_out(result)
    raise Unfinished("The tests do not compile with your code. Compare it with the starter file.")
