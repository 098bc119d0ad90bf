"""Statements, blocks and comments: how Python code lies on the page."""

import ast
import re
from collections import defaultdict
from collections.abc import Sequence
from typing import Literal

from grader.languages.facts import Block, Comment, Facts, Line, Place, Statement, indent_of
from grader.model.submission import SourceFile

_FOR_A_TOOL = re.compile(rb"#\s*(noqa|nosec|pragma\b|(type|pylint|pyright|fmt|ruff|mypy):)", re.I)
_DECLARATIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom)


class PythonLayout:
    def __init__(self, source: SourceFile, facts: Facts) -> None:
        self._lines = ["", *source.text.split("\n")]
        self._indents = list(map(indent_of, self._lines))
        self._facts = facts
        self._literals: defaultdict[int, list[slice]] = defaultdict(list)
        """The columns of each line that lie in a literal. Like all columns, they count bytes."""
        self._methods: list[tuple[Place, int]] = []

    def note_literal(self, node: ast.expr) -> None:
        last = node.end_lineno or node.lineno
        for line in range(node.lineno, last + 1):
            start = node.col_offset if line == node.lineno else 0
            end = node.end_col_offset if line == last else None
            self._literals[line].append(slice(start, end))

    def note_method(self, node: ast.stmt, place: Place) -> None:
        self._methods.append((place, node.end_lineno or node.lineno))

    def note_block(
        self, parent: ast.AST, body: Sequence[ast.stmt | ast.match_case], scope: Place
    ) -> None:
        lines = []
        for node in body:
            line = self._line(_line_number(node), scope)
            if isinstance(node, ast.FunctionDef) and not scope.method:
                line = Line(line.place._replace(method=node.name), line.indent)
            if isinstance(node, ast.stmt):
                self._facts.statements.append(Statement(line.place, self._text(node), _role(node)))
            if isinstance(node, ast.match_case) or node.col_offset == len(line.indent):
                lines.append(line)
        if lines and isinstance(parent, ast.stmt | ast.excepthandler | ast.match_case):
            head = self._line(_line_number(parent), scope)
            # An `elif` is the one body that is not indented.
            if lines[0].indent != head.indent:
                self._facts.blocks.append(Block(tuple(lines), (head,)))

    def note_comments(self) -> None:
        """The tree holds none, but any `#` outside a literal starts one."""
        for place, last in self._methods:
            next_code = last + 1
            found = []
            for number in range(last, place.line - 1, -1):
                text = self._lines[number]
                comment = self._comment(number) if "#" in text else b""
                is_alone = bool(comment) and text.lstrip().startswith("#")
                if comment and not _FOR_A_TOOL.match(comment):
                    indent = self._indents[number] if is_alone else None
                    found.append(Comment(place._replace(line=number), indent, next_code))
                if text.strip() and not is_alone:
                    next_code = number
            self._facts.comments += reversed(found)

    def _comment(self, number: int) -> bytes:
        line = self._lines[number].encode()
        code = bytearray(line)
        for columns in self._literals[number]:
            code[columns] = bytes(len(code[columns]))
        return line[code.index(b"#") :] if b"#" in code else b""

    def _line(self, number: int, scope: Place) -> Line:
        place = Place(scope.file, number, scope.owner, scope.method)
        return Line(place, self._indents[number])

    def _text(self, node: ast.stmt) -> str:
        is_compound = hasattr(node, "body") or isinstance(node, ast.Match)
        last = node.lineno if is_compound else node.end_lineno or node.lineno
        lines = self._lines[node.lineno : last + 1]
        if not is_compound and len(lines) == 1:
            lines = [lines[0].encode()[node.col_offset : node.end_col_offset].decode()]
        return "".join("".join(lines).split())


def _line_number(node: ast.stmt | ast.excepthandler | ast.match_case) -> int:
    return node.pattern.lineno if isinstance(node, ast.match_case) else node.lineno


def _role(node: ast.stmt) -> Literal["declaration", "placeholder", "work"]:
    match node:
        case ast.Pass() | ast.Expr(ast.Constant()) | ast.Return(None):
            return "placeholder"
        case ast.Return(ast.Constant(value)) if not value:
            return "placeholder"
        case ast.Raise(ast.Name("NotImplementedError") | ast.Call(ast.Name("NotImplementedError"))):
            return "placeholder"
    return "declaration" if isinstance(node, _DECLARATIONS) else "work"
