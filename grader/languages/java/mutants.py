"""Makes the mutants of a Java file, out of the edits that the probe would try in it."""

from collections.abc import Iterator

from tree_sitter import Node

from grader.languages.base import Mutant
from grader.languages.java.edits import Change
from grader.languages.java.instrument import changes_in
from grader.languages.java.rewriting import TooManySites
from grader.languages.java.scopes import CLASSES
from grader.languages.java.sources import Unit
from grader.languages.java.syntax import modifiers_of, name_of, parse, text_of
from grader.model.errors import GraderError
from grader.model.submission import SourceFile

_NAMED = (*CLASSES, "method_declaration", "constructor_declaration")


def mutants_of(source: SourceFile) -> list[Mutant]:
    """In the order of the source, and no two alike. Now and then one does not compile."""
    data = source.text.encode(errors="replace")
    root = parse(data)
    if root.has_error:
        raise GraderError(
            f"{source.name} has syntax that is too new to make mutants of. Leave out --mutants."
        )
    try:
        changes = changes_in(Unit(source.name, source.text))
    except (TooManySites, RecursionError):
        raise GraderError(
            f"{source.name} is too large to make mutants of. Split it, or leave out --mutants."
        ) from None
    found: dict[Mutant, None] = {}
    for change in sorted(changes, key=lambda each: (each.start, each.end, each.text)):
        around = list(_outwards(root.descendant_for_byte_range(change.start, change.end)))
        # What is only put in, such as an exchange of parameters, is no slip of a student's pen.
        if change.start < change.end and all(map(_is_behaviour, around)):
            found[_written(source.name, data, change, around)] = None
    return [one for one in found if one.was != one.becomes]


def _outwards(node: Node | None) -> Iterator[Node]:
    while node:
        yield node
        node = node.parent


def _is_behaviour(node: Node) -> bool:
    """The wording of an exception is not, and nor is a demonstration in `main`."""
    if node.type == "method_declaration":
        return name_of(node) != "main" or "static" not in modifiers_of(node)
    return not (node.parent and node.parent.type == "throw_statement")


def _written(file: str, data: bytes, change: Change, around: list[Node]) -> Mutant:
    start = data.rfind(b"\n", 0, change.start) + 1
    before = data[start : change.start].decode()
    after = data[change.end :].partition(b"\n")[0].decode()
    was = before + data[change.start : change.end].decode() + after
    scope = ".".join(name_of(node) for node in reversed(around) if node.type in _NAMED)
    becomes = before + _plain(change.text, around[0]) + after
    return Mutant(file, scope, data.count(b"\n", 0, start) + 1, was, becomes)


def _plain(text: str, node: Node) -> str:
    """`7` for `(6 + 1)`."""
    number = text_of(node)
    if node.type != "decimal_integer_literal" or not number.isdigit() or number == "0":
        return {"(0 + 1)": "1", "(0 - 1)": "(-1)"}.get(text, text)
    steps = {f"({number} + 1)": int(number) + 1, f"({number} - 1)": int(number) - 1}
    return str(steps.get(text, text))
