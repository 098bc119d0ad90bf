"""Reads a file of Python tests: their names, their statements, and which value is expected."""

import ast
import re
from functools import lru_cache

from grader.intake.text import decode

_EXPECTED = re.compile(r"(?i)expect|want|correct")
_REMEMBERED_LINES = 4096
"""A class fails on the same lines again and again."""


@lru_cache(maxsize=16)
def parse(source: bytes) -> tuple[str, ast.Module]:
    text = decode(source).text
    return text, ast.parse(text)


def definitions(source: bytes) -> list[str]:
    """What may be named. pytest decides what runs, since a class can inherit its tests."""
    module = parse(source)[1]
    names = []
    for node in module.body:
        if isinstance(node, ast.ClassDef):
            names += [node.name, *(f"{node.name}::{one.name}" for one in _tests(node.body))]
    return [one.name for one in _tests(module.body)] + names


@lru_cache(maxsize=16)
def imported(source: bytes) -> set[str]:
    """Every word of its import statements."""
    statements = re.findall(r"^\s*(?:from|import)\s.*", decode(source).text, re.MULTILINE)
    return set(re.findall(r"\w+", " ".join(statements)))


def _tests(body: list[ast.stmt]) -> list[ast.FunctionDef]:
    return [one for one in body if isinstance(one, ast.FunctionDef) and one.name.startswith("test")]


@lru_cache(maxsize=_REMEMBERED_LINES)
def statement(source: bytes, line: int) -> str:
    """The innermost one on a line. Of a `with` or a loop, only its heading."""
    node = _at(source, line)
    code = _segment(source, node) if node else ""
    # `with raises(ValueError):` says little without the call below it.
    keeps_body = isinstance(node, ast.With) or not hasattr(node, "body")
    return code if keeps_body else code.partition("\n")[0]


@lru_cache(maxsize=_REMEMBERED_LINES)
def expected_side(source: bytes, line: int) -> int | None:
    """0 or 1, where the line compares two values. Tests are written both ways round."""
    match _at(source, line):
        case ast.Assert(test=ast.Compare(left=left, comparators=[right])):
            pass
        case ast.Expr(value=ast.Call(args=[left, right, *_])):
            pass
        case _:
            return None
    return 0 if _looks_expected(left, source) > _looks_expected(right, source) else 1


def _looks_expected(node: ast.expr, source: bytes) -> tuple[bool, bool]:
    """Whether it is a literal or a name for one, and whether it is named so."""
    values = _assigned(source).get(ast.unparse(node), [])
    parts = (part for value in values or [node] for part in ast.walk(value))
    # A named list may be there for the student's code to change.
    is_filled = any(isinstance(value, ast.List | ast.Dict | ast.Set) for value in values)
    return (
        not is_filled and not any(isinstance(one, ast.Name) for one in parts),
        isinstance(node, ast.Name) and bool(_EXPECTED.search(node.id)),
    )


def _at(source: bytes, line: int) -> ast.stmt | None:
    around = [node for node in _statements(source) if node.lineno <= line <= (node.end_lineno or 0)]
    return around[-1] if around else None


@lru_cache(maxsize=16)
def _statements(source: bytes) -> list[ast.stmt]:
    """Outer ones first."""
    return [node for node in ast.walk(parse(source)[1]) if isinstance(node, ast.stmt)]


@lru_cache(maxsize=16)
def _assigned(source: bytes) -> dict[str, list[ast.expr]]:
    """The values that each target is given, anywhere in the file."""
    values: dict[str, list[ast.expr]] = {}
    for node in _statements(source):
        if isinstance(node, ast.Assign):
            values.setdefault(ast.unparse(node.targets[0]), []).append(node.value)
    return values


def _segment(source: bytes, node: ast.stmt) -> str:
    """`ast.get_source_segment` takes milliseconds, since it splits the file by character."""
    lines = parse(source)[0].encode().splitlines(keepends=True)[node.lineno - 1 : node.end_lineno]
    lines[-1] = lines[-1][: node.end_col_offset]
    return b"".join(lines)[node.col_offset :].decode()
