"""Questions about a Python syntax tree, and the starter file that it gives."""

import ast
import copy
from collections.abc import Iterator

from grader.authoring.outline import Effect
from grader.authoring.python_types import is_none, last_name

_MUTATORS = {
    *("append", "appendleft", "extend", "insert", "add", "update", "setdefault"),
    *("pop", "popleft", "popitem", "remove", "discard", "clear", "sort", "reverse", "rotate"),
}
_MUTATING_FUNCTIONS = {"next", "setattr", "heappush", "heappop", "shuffle"}
_GIVEN_BASES = ("Error", "Exception", "Enum", "Flag", "Protocol")


def decorators(node: ast.FunctionDef | ast.ClassDef) -> set[str]:
    return {last_name(decorator) for decorator in node.decorator_list}


def is_public(node: ast.FunctionDef | ast.ClassDef) -> bool:
    return not node.name.startswith("_") and node.name != "main"


def is_exercise(node: ast.ClassDef) -> bool:
    """Exceptions, enumerations and protocols are given to students whole."""
    return is_public(node) and not _is_given(node)


def called_names(function: ast.FunctionDef) -> set[str]:
    return {last_name(node.func) for node in ast.walk(function) if isinstance(node, ast.Call)}


def returned_values(function: ast.FunctionDef) -> list[ast.expr]:
    """Not those of functions inside it, and not a plain None."""
    values, nodes = [], list(ast.iter_child_nodes(function))
    for node in nodes:
        if isinstance(node, ast.Return) and node.value and not is_none(node.value):
            values.append(node.value)
        elif not isinstance(node, ast.FunctionDef):
            nodes.extend(ast.iter_child_nodes(node))
    return values


def stored_attributes(tree: ast.AST) -> Iterator[str]:
    """The attributes that are assigned, or whose contents are changed."""
    for node in ast.walk(tree):
        match node:
            case ast.Attribute(attr=name, ctx=ast.Store() | ast.Del()):
                yield name
            case ast.Subscript(ast.Attribute(attr=name), ctx=ast.Store() | ast.Del()):
                yield name
            case ast.Call(ast.Attribute(ast.Attribute(attr=name), method)) if method in _MUTATORS:
                yield name


def own_effects(function: ast.FunctionDef) -> Effect:
    effects, called = Effect.NONE, called_names(function)
    if any(stored_attributes(function)) or called & (_MUTATORS | _MUTATING_FUNCTIONS):
        effects |= Effect.CHANGES
    if any(isinstance(node, ast.Raise | ast.Assert) for node in ast.walk(function)):
        effects |= Effect.RAISES
    if "print" in called:
        effects |= Effect.PRINTS
    return effects


def starter(module: ast.Module) -> str:
    """Public declarations with their docstrings, and the imports and constants that they name."""
    kept: list[ast.stmt] = []
    for node in reversed(copy.deepcopy(module).body):
        if isinstance(node, ast.ClassDef) and _is_given(node):
            kept.append(node)
        elif isinstance(node, ast.FunctionDef | ast.ClassDef):
            if is_public(node) or _is_needed(node, kept):
                kept.append(_stub(node))
        elif _is_needed(node, kept):
            kept.append(node)
    parts = [ast.unparse(node) for node in reversed(kept)]
    if ast.get_docstring(module):
        parts.insert(0, ast.unparse(ast.Module(module.body[:1], [])))
    return "\n\n\n".join(parts) + "\n"


def _is_given(node: ast.ClassDef) -> bool:
    return any(last_name(base).endswith(_GIVEN_BASES) for base in node.bases)


def _is_needed(statement: ast.stmt, later: list[ast.stmt]) -> bool:
    used = {node.id for one in later for node in ast.walk(one) if isinstance(node, ast.Name)}
    match statement:
        case ast.ImportFrom(module="__future__"):
            return True
        case ast.Import(names) | ast.ImportFrom(names=names):
            bound = {(alias.asname or alias.name).partition(".")[0] for alias in names}
            return bool(bound & {*used, "*"})
        case ast.Assign([ast.Name(name)]) | ast.AnnAssign(ast.Name(name)):
            return name in used
        case ast.FunctionDef(name) | ast.ClassDef(name):
            return name in used
    return False


def _stub(node: ast.FunctionDef | ast.ClassDef) -> ast.stmt:
    docstring = node.body[:1] if ast.get_docstring(node) else []
    if isinstance(node, ast.FunctionDef):
        node.body = [*docstring, ast.Raise(ast.Name("NotImplementedError"), None)]
        return node
    members = [
        _stub(one) if isinstance(one, ast.FunctionDef) else one
        for one in node.body
        if isinstance(one, ast.Assign | ast.AnnAssign)
        or (isinstance(one, ast.FunctionDef) and (is_public(one) or one.name.endswith("__")))
    ]
    node.body = [*docstring, *members] or [ast.Pass()]
    return node
