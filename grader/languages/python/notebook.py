"""A notebook's code cells as one module. What only a notebook can run becomes a comment.

Every line keeps its place in its cell.
"""

import ast
import re
import warnings
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import islice
from typing import Any

from grader.languages.python import PYTHON
from grader.languages.python.needs import RUNNING, needs_of
from grader.languages.python.program import syntax_message
from grader.model.cells import HEADING, TITLE, Places, heading
from grader.model.errors import GraderError
from grader.model.outcomes import Finding, Location
from grader.model.submission import SourceFile

_TOKEN = re.compile(rf"{PYTHON.comment}|{PYTHON.string}|\\\n|[][(){{}}\n]", re.DOTALL)
_MAGIC = re.compile(
    r"[ \t]*(?:[%!?]|[\w.]+(?:, *\w+)* *= *[%!]|[\w.*()\[\]]+\?\??[ \t]*$"
    r"|(?:pip3?|conda) +(?:install|list|show)\b|(?:ls|pwd)$|(?:cd|ls|mkdir|cat) +[\w/~\"'])"
    r"(?:\\\n|.)*",
    re.MULTILINE,
)
_TIMED = re.compile(r"([ \t]*)%time +(?=\S)")
_CELL_MAGIC = re.compile(r"(?:[ \t]*(?:#.*)?\n)*[ \t]*%%(.*)")
_RUNS_ITS_CELL = re.compile(r"(time|capture|prun)\b|(writefile|file) .*\.py\s*$")
_ONLY_IN_NOTEBOOKS = re.compile(r"(google\.colab|IPython|ipywidgets)\b")
_UNREADABLE = (SyntaxError, ValueError, RecursionError, MemoryError)
_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_MOST_NOTICES = 5
_LEFT_OUT = "# "
_MAY_FAIL = 'with __import__("contextlib").suppress(Exception): '


def join_cells(cells: Mapping[int, str]) -> str:
    codes = {number: _without_magics(code) for number, code in cells.items()}
    trees = {number: _parse(code) for number, code in codes.items()}
    # With nothing else to grade, a syntax error is reported and repaired as in any file.
    has_code = any(isinstance(tree, ast.Module) and tree.body for tree in trees.values())
    tools = _Tools()
    parts = []
    for number, code in codes.items():
        tree, lines, left_out = trees[number], code.split("\n"), False
        if isinstance(tree, ast.Module):
            for node in tools.statements(tree):
                _leave_out(lines, node)
        elif left_out := has_code and not _is_too_new(code):
            lines = [_LEFT_OUT + line for line in lines]
        body = HEADING.sub(r"\g<0>.", "\n".join(lines))
        parts.append(f"{heading(number, left_out)}\n{body}\n")
    return TITLE + tools.imports() + "".join(parts)


def unparsed_cells(notebook: SourceFile) -> Iterator[tuple[Finding, str]]:
    """The error and the code of each cell that was left out."""
    text = notebook.text
    headings = list(HEADING.finditer(text))
    for found, end in zip(headings, [*(one.start() for one in headings[1:]), None], strict=False):
        code = re.sub(f"(?m)^{_LEFT_OUT}", "", text[found.end() + 1 : end]) if found[2] else ""
        if isinstance(error := _parse(code), Exception):
            lines = code.removesuffix("\n").split("\n")
            number = min(getattr(error, "lineno", None) or 1, len(lines))
            why = getattr(error, "msg", "the cell cannot be read")
            message = syntax_message(why, lines[number - 1], getattr(error, "offset", None))
            start = text.count("\n", 0, found.start()) + 1
            yield Finding(message, Location(notebook.name, start + number)), code


def notices(notebooks: Iterable[SourceFile], errors: Iterable[Finding]) -> list[str]:
    places = Places(notebooks)
    return [
        f"Left out ({places.name(error.location)}): {error.message}"
        for error in islice(errors, _MOST_NOTICES)
        if error.location
    ]


def as_loaded(text: str, file: str, setup: dict[str, Any], tests: str) -> str:
    """For pytest: without the statements that failed, and those that only try the code out."""
    from grader.languages.python.host import demo

    body, lines = ast.parse(text).body, text.split("\n")
    others = " ".join(code for name, code in setup["files"].items() if name != file)
    exported = [*setup["api_names"], *re.findall(r"\w+", others)]
    trials = demo.find_demo(body, 0, setup["api_calls"], exported)
    # Tests may use more than the API declares, such as `answer = solve()`.
    unwanted = demo.find_demo(body, 0, setup["api_calls"], [*exported, *re.findall(r"\w+", tests)])
    failed = {index for name, index in setup["skipped"] if name == file}
    unwanted = demo.find_demo_in_cells(body, unwanted, failed) | failed
    for index, node in reversed(list(enumerate(body))):
        if index in unwanted:
            _leave_out(lines, node)
        elif index in trials and isinstance(node, ast.Assign | ast.Expr) and not node.col_offset:
            lines[node.lineno - 1] = _MAY_FAIL + lines[node.lineno - 1]
    return "\n".join(lines)


def _without_magics(code: str) -> str:
    code = code.rstrip()
    magic = _CELL_MAGIC.match(code)
    if magic and not _RUNS_ITS_CELL.match(magic[1]):
        return re.sub("(?m)^", _LEFT_OUT, code)
    # A notebook takes the first line's indentation off every line.
    if indent := re.match(r"\n*([ \t]+)[^\s#]", code):
        code = re.sub(f"(?m)^{indent[1]}", "", code)
    parts, at = [], 0
    while at < len(code):
        if timed := _TIMED.match(code, at):
            parts.append(timed[1])
            at = timed.end()
        end = _end_of_statement(code, at)
        line = code[at:end]
        # `cat in pets` is Python, and `ls` alone may be a list.
        if (magic := _MAGIC.match(code, at)) and not _is_python(line):
            end = magic.end() + 1
            line = _comment(code[at:end])
        parts.append(line)
        at = end
    return "".join(parts)


def _is_python(line: str) -> bool:
    word = line.strip()
    return word not in ("ls", "pwd") and isinstance(_parse(word), ast.Module)


def _end_of_statement(code: str, at: int) -> int:
    """Inside brackets or a string, a line may start with `%` or `!=`."""
    depth = 0
    for token in _TOKEN.finditer(code, at):
        depth += (token[0] in "([{") - (token[0] in ")]}")
        if token[0] == "\n" and depth <= 0:
            return token.end()
    return len(code)


def _comment(code: str) -> str:
    """An indented line may be all that its block holds."""
    rest = code.lstrip(" \t")
    indent = code[: len(code) - len(rest)]
    return indent + "pass  " * bool(indent) + re.sub(r"(?m)^(?=.)", _LEFT_OUT, rest)


def _leave_out(lines: list[str], node: ast.stmt) -> None:
    decorators = getattr(node, "decorator_list", ())
    first, last = min(one.lineno for one in (node, *decorators)) - 1, node.end_lineno or 0
    before = lines[first].encode()[: node.col_offset].decode()
    after = lines[last - 1].encode()[node.end_col_offset :].decode()
    if before.strip() or after.lstrip().startswith(";"):
        # It shares a line. The brackets keep what follows it on that line in the same block.
        stand_in = "(" + "\n" * (last - first - 1) + ")"
        lines[first:last] = f"{before}{stand_in}{after}".split("\n")
    else:
        lines[first:last] = _comment("\n".join(lines[first:last])).split("\n")


def _parse(code: str) -> ast.Module | Exception:
    try:
        with warnings.catch_warnings(action="ignore"):
            # Only compiling finds a `return` outside a function.
            compile(code, "cell", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT, dont_inherit=True)
            return ast.parse(code)
    except _UNREADABLE as error:
        return error


def _is_too_new(code: str) -> bool:
    """Then this Python is at fault, which `versions` says."""
    with suppress(GraderError):
        return any(need.is_decisive and need.version > RUNNING for need in needs_of(code))
    return True


class _Tools:
    """Follows what the cells import from Colab and IPython, such as `drive`."""

    def __init__(self) -> None:
        self._names = {"get_ipython"}
        self._futures: set[str] = set()
        self._displays = False

    def imports(self) -> str:
        """What must stand before the first cell."""
        lines = [f"from __future__ import {name}\n" for name in sorted(self._futures)]
        return "".join(lines) + "from builtins import print as display\n" * self._displays

    def statements(self, tree: ast.Module) -> list[ast.stmt]:
        """Those that need a notebook, from the last to the first."""
        self._displays |= "display" in _names(tree)
        return list(self._find(tree, is_top=True))[::-1]

    def _find(self, parent: ast.AST, is_top: bool) -> Iterator[ast.stmt]:
        for node in ast.iter_child_nodes(parent):
            if isinstance(node, ast.stmt) and self._needs_notebook(node, is_top):
                yield node
            elif not isinstance(node, ast.expr):
                yield from self._find(node, is_top and not isinstance(node, _DEFINITIONS))

    def _needs_notebook(self, node: ast.stmt, is_top: bool) -> bool:
        match node:
            case ast.ImportFrom("__future__", aliases):
                self._futures.update(alias.name for alias in aliases)
                return True
            case ast.ImportFrom() | ast.Import():
                module = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
                if not all(_ONLY_IN_NOTEBOOKS.match(module + one.name) for one in node.names):
                    return False
                bound = {one.asname or one.name.partition(".")[0] for one in node.names}
                # From IPython itself, `display` is a module.
                self._names |= bound - ({"display"} if module != "IPython." else set())
                return True
            case ast.Expr(value) | ast.Assign(_, value) if is_top:
                awaits = any(isinstance(one, ast.Await) for one in ast.walk(value))
                if awaits or self._uses_tool(value):
                    return True
                # A name that the student takes over is no tool from here on.
                targets = node.targets if isinstance(node, ast.Assign) else []
                self._names -= {one.id for one in targets if isinstance(one, ast.Name)}
            case ast.FunctionDef(name) | ast.ClassDef(name) if is_top:
                self._names.discard(name)
            case ast.Expr(ast.Call(ast.Name()) as call):
                # In a function, `files.append(x)` may well be about a local list.
                return any(name in self._names for name in _called(call))
        return False

    def _uses_tool(self, value: ast.expr) -> bool:
        functions = (one.func for one in ast.walk(value) if isinstance(one, ast.Call))
        return any(not self._names.isdisjoint(_names(one)) for one in functions)


def _names(tree: ast.AST) -> set[str]:
    return {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}


def _called(tree: ast.AST) -> set[str]:
    functions = (node.func for node in ast.walk(tree) if isinstance(node, ast.Call))
    return {one.id for one in functions if isinstance(one, ast.Name)}
