"""The small mistakes that can be made of one piece of Python syntax."""

import ast
from collections.abc import Iterator
from copy import copy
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
