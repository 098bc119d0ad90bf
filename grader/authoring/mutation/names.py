"""Which name a hurried student might type for another."""

import ast
from collections.abc import Iterable, Iterator

from grader.authoring.mutation.operators import changed

MOST_SWAPS = 2
BUILT_IN_TWINS = {"min": "max", "max": "min", "any": "all", "all": "any"}

Function = ast.FunctionDef | ast.AsyncFunctionDef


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
