"""Makes the mutants of a Python file: each has one small mistake, and little text changed."""

import ast
import re
import warnings
from collections.abc import Iterable, Iterator
from copy import copy, deepcopy
from typing import Any, TypeVar

from grader.languages.base import Mutant
from grader.model.submission import SourceFile

N = TypeVar("N", bound=ast.AST)
ORDERINGS = (ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.Eq, ast.NotEq)
OPPOSITES: dict[type, type] = {
    ast.In: ast.NotIn,
    ast.NotIn: ast.In,
    ast.Is: ast.IsNot,
    ast.IsNot: ast.Is,
}
ARITHMETIC: dict[type, tuple[type, ...]] = {
    ast.Add: (ast.Sub, ast.Mult),
    ast.Sub: (ast.Add, ast.Mult),
    ast.Mult: (ast.Add, ast.Div),
    ast.Div: (ast.Mult, ast.FloorDiv),
    ast.FloorDiv: (ast.Div, ast.Mod),
    ast.Mod: (ast.FloorDiv, ast.Mult),
    ast.Pow: (ast.Mult,),
    ast.BitAnd: (ast.BitOr,),
    ast.BitOr: (ast.BitAnd,),
    ast.BitXor: (ast.BitOr,),
    ast.LShift: (ast.RShift,),
    ast.RShift: (ast.LShift,),
}
DROPPABLE = (ast.Assign, ast.AugAssign, ast.Expr, ast.Return, ast.Raise, ast.Break, ast.Continue)
MOST_SWAPS = 2
BUILT_IN_TWINS = {"min": "max", "max": "min", "any": "all", "all": "any"}
Function = ast.FunctionDef | ast.AsyncFunctionDef
TOP_LEVEL = "(top level)"
_NOT_BEHAVIOUR = ("annotation", "returns", "decorator_list", "bases", "exc", "cause", "msg")
"""Fields of syntax that are left alone: types, and the wording of exceptions."""
_OPERATIONS = (ast.BinOp, ast.BoolOp, ast.UnaryOp, ast.Compare, ast.IfExp)
Ancestors = tuple[ast.AST, ...]


def changed(node: N, **fields: Any) -> N:
    twin = copy(node)
    vars(twin).update(fields)
    return twin


def variants(node: ast.AST) -> Iterator[ast.AST]:
    """Other comparisons, constants and operators, and the statement dropped."""
    match node:
        case ast.Constant(value=value):
            yield from map(ast.Constant, _other_constants(value))
        case ast.Compare(ops=ops):
            for at, op in enumerate(ops):
                for other in ORDERINGS if type(op) in ORDERINGS else (OPPOSITES[type(op)],):
                    if other is not type(op):
                        yield changed(node, ops=[*ops[:at], other(), *ops[at + 1 :]])
        case ast.BinOp(op=op) | ast.AugAssign(op=op):
            yield from (changed(node, op=other()) for other in ARITHMETIC.get(type(op), ()))
        case ast.BoolOp(op=op, values=values):
            yield changed(node, op=ast.Or() if isinstance(op, ast.And) else ast.And())
            for at in range(len(values)):
                rest = [*values[:at], *values[at + 1 :]]
                yield changed(node, values=rest) if len(rest) > 1 else rest[0]
        case ast.UnaryOp(op=ast.Not() | ast.USub(), operand=operand):
            yield operand
        case ast.Call(func=ast.Name("min" | "max")):
            pass  # The order of their arguments means nothing.
        case ast.Call(args=[first, second, *rest]):
            yield changed(node, args=[second, first, *rest])
    if isinstance(node, ast.AugAssign):
        yield ast.Assign([node.target], node.value, lineno=node.lineno)
    if isinstance(node, DROPPABLE) or (isinstance(node, ast.AnnAssign) and node.value):
        yield ast.Pass()


def condition_variants(test: ast.expr) -> Iterator[ast.AST]:
    """The condition negated, always true and never true."""
    yield ast.UnaryOp(ast.Not(), test)
    yield ast.Constant(True)
    yield ast.Constant(False)


def _other_constants(value: object) -> tuple[Any, ...]:
    if isinstance(value, bool):
        return (not value,)
    if isinstance(value, int | float):
        return value + 1, value - 1
    if isinstance(value, str):
        return (f"X{value}", "") if value else ("X",)
    return ()


class Names:
    """A name is swapped only for one of its own sort: a field for a field, a local for a local."""

    def __init__(self, module: ast.Module) -> None:
        nodes = list(ast.walk(module))
        top = [one for one in module.body if isinstance(one, ast.Assign | ast.AnnAssign)]
        self._constants = _assigned(node for one in top for node in ast.walk(one))
        self._fields = {
            node.attr
            for node in nodes
            if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store)
        }
        self._arities = {
            node.name: len(node.args.args) for node in nodes if isinstance(node, Function)
        }

    def swaps(self, node: ast.AST, function: Function | None) -> Iterator[ast.AST]:
        if isinstance(node, ast.Attribute):
            sort = self._fields if node.attr in self._fields else self._routines_like(node.attr)
            yield from (changed(node, attr=name) for name in _nearest(node.attr, sort))
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load):
            sorts = (_locals(function), self._constants, self._routines_like(node.id))
            sort = next((sort for sort in sorts if node.id in sort), set())
            yield from (changed(node, id=name) for name in _nearest(node.id, sort))
            if not sort and node.id in BUILT_IN_TWINS:
                yield changed(node, id=BUILT_IN_TWINS[node.id])

    def _routines_like(self, name: str) -> set[str]:
        arity = self._arities.get(name)
        return {other for other, count in self._arities.items() if count == arity}


def _assigned(nodes: Iterable[ast.AST]) -> set[str]:
    return {one.id for one in nodes if isinstance(one, ast.Name) and isinstance(one.ctx, ast.Store)}


def _locals(function: Function | None) -> set[str]:
    if function is None:
        return set()
    parameters = {parameter.arg for parameter in function.args.args} - {"self", "cls"}
    return parameters | _assigned(ast.walk(function))


def _nearest(name: str, sort: set[str]) -> list[str]:
    """Those that share most words with it, the longer words counting for more."""
    words = set(name.split("_"))

    def distance(other: str) -> tuple[int, str]:
        return sum(map(len, words.symmetric_difference(other.split("_")))), other

    return sorted(sort - {name}, key=distance)[:MOST_SWAPS] if name in sort else []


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
