"""Small changes to a node of Python's syntax tree. Mutants and probes are both made of them."""

import ast
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any, TypeVar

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


def changed(node: N, **fields: Any) -> N:
    twin = type(node).__new__(type(node))
    vars(twin).update(vars(node), **fields)
    return twin


def walk(root: ast.AST) -> list[ast.AST]:
    """As `ast.walk`, which takes three times as long."""
    nodes = [root]
    for node in nodes:
        for name in node._fields:
            value = getattr(node, name, None)
            if type(value) is list:
                nodes += [one for one in value if isinstance(one, ast.AST)]
            elif isinstance(value, ast.AST):
                nodes.append(value)
    return nodes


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
        nodes = walk(module)
        top = [one for one in module.body if isinstance(one, ast.Assign | ast.AnnAssign)]
        self._constants = _assigned(node for one in top for node in walk(one))
        self.fields = {
            node.attr
            for node in nodes
            if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store)
        }
        self._arities = {
            node.name: len(node.args.args) for node in nodes if isinstance(node, Function)
        }
        docs = {id(node.value) for node in nodes if isinstance(node, ast.Expr)}
        literals = (
            node for node in nodes if isinstance(node, ast.Constant) and id(node) not in docs
        )
        self._texts = {node.value: None for node in literals if isinstance(node.value, str)}
        self._twins: dict[str, list[str]] = {}

    def texts_like(self, node: ast.AST) -> list[str]:
        """The file's other text literals that share most characters with this one."""
        if not isinstance(node, ast.Constant) or not isinstance(text := node.value, str):
            return []
        others = [other for other in self._texts if other != text]
        return sorted(others, key=lambda other: len({*text} ^ {*other}))[:MOST_SWAPS]

    def swaps(self, node: ast.AST, function: Function | None) -> Iterator[ast.AST]:
        if isinstance(node, ast.Attribute):
            if (name := node.attr) not in self._twins:
                sort = self.fields if name in self.fields else self._routines_like(name)
                self._twins[name] = _nearest(name, sort)
            yield from (changed(node, attr=twin) for twin in self._twins[name])
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load):
            sorts = (_locals(function), self._constants, self._routines_like(node.id))
            sort = next((sort for sort in sorts if node.id in sort), set())
            yield from (changed(node, id=name) for name in _nearest(node.id, sort))
            if not sort and node.id in BUILT_IN_TWINS:
                yield changed(node, id=BUILT_IN_TWINS[node.id])

    def _routines_like(self, name: str) -> set[str]:
        if (arity := self._arities.get(name)) is None:
            return set()
        return {other for other, count in self._arities.items() if count == arity}


def _assigned(nodes: Iterable[ast.AST]) -> set[str]:
    return {one.id for one in nodes if isinstance(one, ast.Name) and isinstance(one.ctx, ast.Store)}


@lru_cache(maxsize=2)
def _locals(function: Function | None) -> set[str]:
    if function is None:
        return set()
    parameters = {parameter.arg for parameter in function.args.args} - {"self", "cls"}
    return parameters | _assigned(walk(function))


def _nearest(name: str, sort: set[str]) -> list[str]:
    """Those that share most words with it, the longer words counting for more."""
    words = set(name.split("_"))

    def distance(other: str) -> tuple[int, str]:
        return sum(map(len, words.symmetric_difference(other.split("_")))), other

    return sorted(sort - {name}, key=distance)[:MOST_SWAPS] if name in sort else []
