"""Makes the mutants of a Python file: each has one small mistake, and little text changed."""

import ast
import re
import warnings
from collections.abc import Iterator
from copy import deepcopy

from grader.languages.base import Mutant
from grader.languages.python.host.variants import Function, Names, condition_variants, variants
from grader.model.submission import SourceFile

TOP_LEVEL = "(top level)"
_NOT_BEHAVIOUR = ("annotation", "returns", "decorator_list", "bases", "exc", "cause", "msg")
"""Fields of syntax that are left alone: types, and the wording of exceptions."""
_OPERATIONS = (ast.BinOp, ast.BoolOp, ast.UnaryOp, ast.Compare, ast.IfExp)
Ancestors = tuple[ast.AST, ...]


def mutants_of(source: SourceFile) -> list[Mutant]:
    """In the order of the source. Each compiles, and no two are alike."""
    module = ast.parse(source.text)
    lines = source.text.split("\n")
    names = Names(module)
    found: dict[Mutant, None] = {}
    for node, ancestors in _nodes(module, ()):
        for variant in _variants(node, ancestors, names):
            if ast.dump(variant) != ast.dump(node):
                found[_written(source.name, lines, node, variant, ancestors)] = None
    return [one for one in found if one.was != one.becomes and _compiles(one.apply(source.text))]


def _nodes(node: ast.AST, ancestors: Ancestors) -> Iterator[tuple[ast.AST, Ancestors]]:
    match node:
        case ast.Expr(value=ast.Constant()) | ast.If(test=ast.Compare(left=ast.Name("__name__"))):
            return
    if isinstance(node, ast.expr | ast.stmt):
        yield node, ancestors
    for field, value in ast.iter_fields(node):
        for child in value if isinstance(value, list) else [value]:
            if isinstance(child, ast.AST) and field not in _NOT_BEHAVIOUR:
                yield from _nodes(child, (*ancestors, node))


def _variants(node: ast.AST, ancestors: Ancestors, names: Names) -> Iterator[ast.AST]:
    yield from variants(node)
    parent = ancestors[-1]
    if isinstance(parent, ast.If | ast.IfExp | ast.While) and node is parent.test:
        yield from condition_variants(parent.test)
    functions = [one for one in ancestors if isinstance(one, Function)]
    yield from names.swaps(node, functions[-1] if functions else None)


def _written(
    file: str, lines: list[str], node: ast.AST, variant: ast.AST, ancestors: Ancestors
) -> Mutant:
    # Before Python 3.12, places inside an f-string are not to be trusted: write it all anew.
    if outer := next((one for one in ancestors if isinstance(one, ast.JoinedStr)), None):
        node, variant = outer, deepcopy(outer, {id(node): variant})
    text = _with_double_quotes(ast.unparse(variant))
    binds_tighter = isinstance(ancestors[-1], (*_OPERATIONS, ast.Attribute))
    if binds_tighter and (
        isinstance(variant, ast.BinOp | ast.BoolOp | ast.IfExp) or text[0] == "-"
    ):
        text = f"({text})"

    assert isinstance(node, ast.expr | ast.stmt) and node.end_lineno
    was = lines[node.lineno - 1 : node.end_lineno]
    # Columns count bytes.
    before = was[0].encode()[: node.col_offset].decode()
    after = was[-1].encode()[node.end_col_offset :].decode()
    scope = ".".join(one.name for one in ancestors if isinstance(one, Function | ast.ClassDef))
    return Mutant(file, scope or TOP_LEVEL, node.lineno, "\n".join(was), before + text + after)


def _with_double_quotes(text: str) -> str:
    return text if re.search(r'["\\]', text) else text.replace("'", '"')


def _compiles(text: str) -> bool:
    with warnings.catch_warnings(action="ignore"):
        try:
            compile(text, "mutant", "exec")
        except SyntaxError:
            return False
    return True
