"""Finds the lines that need a newer Python than the oldest. Runs none of the code."""

import ast
import builtins
import json
import re
import subprocess
import sys
import warnings
from collections.abc import Iterator
from typing import NamedTuple

from grader.model.errors import GraderError

OLDEST = 11
"""Versions are minor numbers: this is 3.11."""
RUNNING = sys.version_info.minor
_LAZY_ANNOTATIONS = 14
_RUFF_SECONDS = 30
_ADDED_SYNTAX = re.compile(r"(.+) on Python 3\.\d+ \(.*added in Python 3\.(\d+)\)")
_FEATURES = {"Cannot use ": "", "Cannot reuse ": "reusing the ", "Cannot set ": "setting a "}
# The additions that coursework is likely to meet, not all of them.
_LIBRARY = {
    12: "calendar.Day calendar.Month collections.abc.Buffer csv.QUOTE_NOTNULL csv.QUOTE_STRINGS "
    "itertools.batched math.sumprod random.binomialvariate typing.TypeAliasType typing.override",
    13: "base64.z85decode base64.z85encode copy.replace enum.EnumDict glob.translate math.fma "
    "os.process_cpu_count queue.ShutDown statistics.kde statistics.kde_random typing.NoDefault "
    "typing.ReadOnly typing.TypeIs typing.is_protocol warnings.deprecated",
    14: "annotationlib compression.zstd concurrent.interpreters functools.Placeholder "
    "heapq.heapify_max heapq.heappop_max heapq.heappush_max heapq.heappushpop_max "
    "heapq.heapreplace_max operator.is_none operator.is_not_none string.templatelib "
    "uuid.uuid6 uuid.uuid7 uuid.uuid8",
    15: "builtins.frozendict math.fmax math.fmin math.integer math.signbit typing.TypeForm",
}
ADDED = {name: version for version, names in _LIBRARY.items() for name in names.split()}
_GUARDS = {
    "AttributeError",
    "ImportError",
    "ModuleNotFoundError",
    "TYPE_CHECKING",
    "hasattr",
    "version_info",
}
_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)


class Need(NamedTuple):
    line: int
    version: int
    what: str
    is_decisive: bool
    """No older Python can load the file, and nothing suggests that the line is a mistake."""
    remedy: str = "Write it another way."


def needs_of(text: str) -> list[Need]:
    try:
        with warnings.catch_warnings(action="ignore"):
            module = ast.parse(text)
    except SyntaxError:
        return _syntax(text)
    except (ValueError, RecursionError, MemoryError):
        return []
    syntax = _syntax(text) if RUNNING > OLDEST else []
    return sorted({*syntax, *_annotations(module, text), *_library(module, text)})


def _syntax(text: str) -> list[Need]:
    """Ruff's parser knows every version's grammar, whichever Python runs it."""
    from ruff import find_ruff_bin  # type: ignore[import-untyped]

    options = "check --isolated --no-cache --ignore-noqa --select E902 --output-format json"
    try:
        command = [find_ruff_bin(), *options.split(), "--target-version", f"py3{OLDEST}", "-"]
        data = text.encode(errors="replace")
        done = subprocess.run(command, input=data, capture_output=True, timeout=_RUFF_SECONDS)
    except (OSError, subprocess.TimeoutExpired) as error:
        raise GraderError(f"Ruff could not tell which Python the code needs: {error}") from error
    # It prints nothing for code that is nested too deeply, which no Python reads either.
    errors = json.loads(done.stdout or "[]")
    added = [(one["location"]["row"], _ADDED_SYNTAX.search(one["message"])) for one in errors]
    is_valid = all(found for _, found in added)
    return sorted(
        {Need(line, int(found[2]), _feature(found[1]), is_valid) for line, found in added if found}
    )


def _feature(complaint: str) -> str:
    """Ruff says what cannot be done, and a need names the thing."""
    for start, noun in _FEATURES.items():
        if complaint.startswith(start):
            return noun + complaint.removeprefix(start)
    return f"before that, {complaint[0].lower()}{complaint[1:]}"


def _annotations(module: ast.Module, text: str) -> Iterator[Need]:
    """Before 3.14 an annotation is evaluated where it stands, so its names must exist by then."""
    imports = (node for node in module.body if isinstance(node, ast.ImportFrom))
    if any(alias.name in ("annotations", "*") for node in imports for alias in node.names):
        return
    known = {*dir(builtins), "__file__"}
    nodes = ast.walk(module) if "global" in text else ()
    known.update(n for node in nodes if isinstance(node, ast.Global) for n in node.names)
    remedy = "Put `from __future__ import annotations` above the file's other imports."
    for line, name in _too_early(module.body, known, known):
        what = f"`{name}` in an annotation, before it is defined"
        # A name that is defined nowhere is more likely misspelt.
        is_defined = any(name in _bound(node) for node in module.body)
        yield Need(line, _LAZY_ANNOTATIONS, what, is_defined, remedy)


def _too_early(body: list[ast.stmt], known: set[str], outer: set[str]) -> Iterator[tuple[int, str]]:
    """`known` gains the names of this body. A class inside it sees only the `outer` ones."""
    for node in body:
        generic = {parameter.name for parameter in getattr(node, "type_params", ())}
        annotations: list[ast.expr | None] = []
        if isinstance(node, ast.ClassDef):
            yield from _too_early(node.body, outer | generic, outer | generic)
        elif isinstance(node, _FUNCTIONS):
            parameters = (one for one in ast.walk(node.args) if isinstance(one, ast.arg))
            annotations = [node.returns, *(one.annotation for one in parameters)]
        elif isinstance(node, ast.AnnAssign):
            annotations = [node.annotation]
            known.update(_bound(node))
        for annotation in filter(None, annotations):
            seen = generic.union(_bound(annotation))
            for name in ast.walk(annotation):
                if isinstance(name, ast.Name) and name.id not in known and name.id not in seen:
                    yield name.lineno, name.id
        if not _is_for_type_checkers(node):
            known.update(_bound(node))


def _is_for_type_checkers(node: ast.stmt) -> bool:
    if not isinstance(node, ast.If) or node.orelse:
        return False
    return getattr(node.test, "id", getattr(node.test, "attr", "")) == "TYPE_CHECKING"


def _bound(statement: ast.AST) -> Iterator[str]:
    waiting = [statement]
    while waiting:
        node = waiting.pop()
        if isinstance(node, ast.alias):
            yield node.asname or node.name.partition(".")[0]
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            yield node.id
        elif name := getattr(node, "name", None):
            yield name if isinstance(name, str) else name.id
        if not isinstance(node, (*_FUNCTIONS, ast.ClassDef)):
            waiting.extend(ast.iter_child_nodes(node))


def _library(module: ast.Module, text: str) -> Iterator[Need]:
    if not any(name.rpartition(".")[2] in text for name in ADDED):
        return
    imports = (node for node in ast.walk(module) if isinstance(node, ast.Import))
    modules = {alias.asname or alias.name: alias.name for node in imports for alias in node.names}
    own = {name for node in module.body for name in _bound(node)}
    waiting: list[ast.AST] = [*module.body]
    while waiting:
        node = waiting.pop()
        names = []
        if isinstance(node, ast.Import):
            names = [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and not node.level:
            names = [f"{node.module}", *(f"{node.module}.{alias.name}" for alias in node.names)]
        elif isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name):
            names = [f"{modules.get(node.value.id)}.{node.attr}"]
        elif isinstance(node, ast.Name) and node.id not in own:
            names = [f"builtins.{node.id}"]
        for name in filter(ADDED.__contains__, names):
            what = f"`{name.removeprefix('builtins.')}`"
            yield Need(getattr(node, "lineno", 1), ADDED[name], what, node in module.body)
        if not _has_fallback(node):
            waiting.extend(ast.iter_child_nodes(node))


def _has_fallback(node: ast.AST) -> bool:
    """Code that asks for the version, or catches the error, works on older ones too."""
    if isinstance(node, ast.Try):
        asked: list[ast.expr | None] = [handler.type for handler in node.handlers]
    elif isinstance(node, ast.If | ast.IfExp):
        asked = [node.test]
    else:
        return False
    parts = (part for one in asked if one for part in ast.walk(one))
    words = {getattr(part, "id", getattr(part, "attr", "")) for part in parts}
    return bool(words & _GUARDS)
