"""Rewrites a module's functions as `grader.languages.probe` describes, and drives their switches.

The names that the new code uses start with `#`, so none can be the student's.
"""

import ast
import builtins
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations
from typing import Any, TypeVar

from grader.languages.python.host.variants import (
    DROPPABLE,
    Function,
    Names,
    changed,
    condition_variants,
    variants,
    walk,
)

N = TypeVar("N", bound=ast.AST)
Edits = list[tuple[str, Any]]
"""The name of each edit, with the code that it puts in place."""

_PLACE: dict[str, Any] = {"lineno": 1, "col_offset": 0}
_LOAD = ast.Load()
_SWITCH = ast.Name("#switch", _LOAD, **_PLACE)
_OFF = ast.Constant(0, **_PLACE)
_STEP = ast.Expr(ast.Call(ast.Name("#step", _LOAD, **_PLACE), [], [], **_PLACE), **_PLACE)
_COPY = "#copy"
_JUMPS = (ast.Return, ast.Raise, ast.Break, ast.Continue)
_UNTOUCHED = frozenset({"annotation", "pattern", "format_spec", "type", "ctx", "op", "ops"})
_MOST_PARAMETERS = 6


class Probe:
    def __init__(self, most_steps: int) -> None:
        self.sites: list[list[Any]] = []
        """The fields of each `Site`."""
        self._switches: dict[int, int] = {}
        """Reading a site's switch adds its key, which records that it was reached."""
        self._on: dict[int, int] = {}
        self._most_steps = self._steps = most_steps
        # `setdefault` adds a key in a third of the time that a `defaultdict` takes.
        vars(builtins).update({_SWITCH.id: self._switches.setdefault, "#step": self._step})

    def rewrite(self, module: ast.Module, file: str) -> None:
        _Rewriter(self.sites, file, module).definitions(module.body)

    def rewrite_script(self, module: ast.Module, file: str) -> None:
        """The statements at its top level too."""
        _Rewriter(self.sites, file, module, is_script=True).script(module)

    def answer(self, member: str, args: Sequence[int]) -> Callable[[Any], str | None]:
        return (lambda _: self._edit(*args)) if member == "edit" else self._reached

    def limited(self, invoke: Callable[[Any], object]) -> Callable[[Any], object]:
        def call(receiver: Any) -> object:
            self._steps = self._most_steps
            try:
                return invoke(receiver)
            except (RecursionError, SystemExit):
                raise RuntimeError from None

        return call

    def reset(self) -> None:
        self._on.clear()
        self._switches.clear()
        self._steps = self._most_steps

    def _edit(self, site: int, number: int) -> None:
        self._on[site] = self._switches[site] = number

    def _reached(self, receiver: None) -> str:
        reached = "".join(map(chr, self._switches))
        self._switches.clear()
        self._switches.update(self._on)
        return reached

    def _step(self) -> None:
        self._steps -= 1
        if self._steps < 0:
            raise TimeoutError


class _Rewriter:
    def __init__(
        self, sites: list[list[Any]], file: str, module: ast.Module, is_script: bool = False
    ) -> None:
        self._sites = sites
        self._file = file
        self._names = Names(module)
        self._constants: dict[str, tuple[int, object]] = {}
        """By name: the site, and the value if it is a literal."""
        self._function: Function | None = None
        self._function_site = -1
        self._in_method = False
        self._movable: dict[str, tuple[int, ast.stmt]] = {}
        self._fields = self._names.fields
        for body in (module.body, *(x.body for x in module.body if isinstance(x, ast.ClassDef))):
            # A script's names are variables, and the statements that set them have edits.
            for node in () if is_script and body is module.body else body:
                self._note_constant(node)

    def script(self, module: ast.Module) -> None:
        self.definitions(module.body)
        self._in_method = False
        module.body = module.body and self._block(module.body)

    def definitions(self, body: list[ast.stmt], in_class: bool = False) -> None:
        for node in body:
            if isinstance(node, ast.ClassDef):
                outer, self._movable = self._movable, {}
                self.definitions(node.body, in_class=True)
                node.body.append(_copier(list(self._movable.values())))
                self._movable = outer
            elif isinstance(node, Function):
                self._in_method = in_class and [a.arg for a in node.args.args[:1]] == ["self"]
                self._rewrite_function(node)

    def _note_constant(self, node: ast.stmt) -> None:
        match node:
            case ast.Assign([ast.Name(name)], value) | ast.AnnAssign(ast.Name(name), _, value) if (
                value and name not in self._fields
            ):
                plain = value.value if isinstance(value, ast.Constant) else None
                edits = ["constant"] * len(_nudged(plain))
                self._constants[name] = (
                    self._site("constant", node, edits, text=_text(value)),
                    plain,
                )

    def _site(self, sort: str, node: Any, edits: Sequence[str] = (), **more: Any) -> int:
        # A compound statement stands for its head.
        last = node.lineno if hasattr(node, "body") and isinstance(node, ast.stmt) else None
        fields = {"reads": (), "writes": (), "movable": False, "text": ""} | more
        place = [self._file, node.lineno, last or node.end_lineno, self._function_site]
        self._sites.append([sort, *place, edits, *fields.values()])
        return len(self._sites) - 1

    def _rewrite_function(self, node: Function) -> None:
        edits: Edits = [("swap", swap) for swap in _parameter_orders(node, self._in_method)]
        if not any(isinstance(one, ast.Return) and one.value for one in walk(node)):
            edits.append(("return", ast.Return(None, **_PLACE)))
        self._function, self._function_site = node, -1
        site = self._site("function", node, [name for name, _ in edits], text=node.name)
        self._function_site = site
        head = _choose_statement(site, ast.Pass(**_PLACE), edits)
        body = node.body[1:] if _is_idle(node.body[0]) and node.body[1:] else node.body
        node.body = [_STEP, head, *self._block(body)]
        self._function, self._function_site = None, -1

    def _block(self, body: list[ast.stmt]) -> list[ast.stmt]:
        *earlier, last = body
        if isinstance(last, _JUMPS):
            start = [self._gap(body[0]), *map(self._statement, earlier)] if earlier else []
            return [*start, self._gap(last), self._statement(last)]
        return [self._gap(body[0]), *map(self._statement, body), self._gap(last)]

    def _gap(self, beside: ast.stmt) -> ast.stmt:
        switch = _switch(self._site("gap", beside))
        if not self._in_method:
            return ast.Expr(switch, **_PLACE)
        copier = ast.Attribute(ast.Name("self", _LOAD, **_PLACE), _COPY, _LOAD, **_PLACE)
        return _if(switch, ast.Expr(ast.Call(copier, [switch], [], **_PLACE), **_PLACE))

    def _statement(self, node: ast.stmt) -> ast.stmt:
        if isinstance(node, Function | ast.ClassDef) or _is_idle(node):
            return node
        if not isinstance(node, (*DROPPABLE, ast.AnnAssign)):
            rewritten = self._parts(node)
            if isinstance(rewritten, ast.For | ast.While):
                rewritten.body = [_STEP, *rewritten.body]
            return rewritten
        edits: Edits = [
            ("skip" if isinstance(other, ast.Pass) else "operator", _placed(other))
            for other in variants(node)
        ]
        edits += [("name", other) for other in self._other_targets(node)]
        edits += [("name", other) for other in self._other_parameters(node)]
        reads, writes, free = self._uses(node)
        movable = self._in_method and not free and not isinstance(node, _JUMPS)
        # A statement that stands in several places is offered once.
        movable = movable and (key := ast.dump(node)) not in self._movable
        names = [name for name, _ in edits]
        site = self._site("statement", node, names, reads=reads, writes=writes, movable=movable)
        if movable:
            self._movable[key] = site, node
        return _choose_statement(site, self._parts(node), edits)

    def _other_targets(self, node: ast.stmt) -> Iterator[ast.stmt]:
        if isinstance(node, ast.AugAssign):
            yield from (changed(node, target=one) for one in self._names.swaps(node.target, None))
        elif isinstance(node, ast.Assign) and len(node.targets) == 1:
            others = self._names.swaps(node.targets[0], None)
            yield from (changed(node, targets=[one]) for one in others)

    def _other_parameters(self, node: ast.stmt) -> Iterator[ast.stmt]:
        """A field that is set to a parameter or a constant may have been meant to get another."""
        match node:
            case ast.Assign([ast.Attribute()], ast.Name() | ast.Constant(bool())) if self._function:
                for parameter in self._function.args.args[self._in_method :][:_MOST_PARAMETERS]:
                    if parameter.arg != getattr(node.value, "id", None):
                        yield changed(node, value=ast.Name(parameter.arg, _LOAD, **_PLACE))

    def _uses(self, node: ast.AST) -> tuple[list[str], list[str], bool]:
        """The fields that it reads and assigns, and whether it uses a name other than `self`."""
        reads: dict[str, None] = {}
        writes: dict[str, None] = {}
        free = False
        for one in walk(node):
            match one:
                case ast.Attribute(_, name, ast.Store()) | ast.Subscript(
                    ast.Attribute(_, name), _, ast.Store()
                ):
                    writes[name] = None
                case ast.Attribute(_, name) if name in self._fields:
                    reads[name] = None
                case ast.Name(name):
                    free |= name != "self" and name not in self._constants
        return list(reads), list(writes), free

    def _parts(self, node: N) -> N:
        """A copy, with all that it holds rewritten. The edits keep the original."""
        fields: dict[str, Any] = {}
        for name in node._fields:
            value = getattr(node, name, None)
            if name in _UNTOUCHED or not value:
                continue
            if isinstance(value, ast.AST):
                fields[name] = self._part(value, is_condition=name == "test")
            elif isinstance(value, list) and _is_elif(node, value):
                fields[name] = [self._statement(value[0])]
            elif isinstance(value, list) and isinstance(value[0], ast.stmt):
                fields[name] = self._block(value)
            elif isinstance(value, list):
                fields[name] = [self._part(x) if isinstance(x, ast.AST) else x for x in value]
        return changed(node, **fields) if fields else node

    def _part(self, node: ast.AST, is_condition: bool = False) -> ast.AST:
        if not isinstance(node, ast.expr) or not isinstance(getattr(node, "ctx", _LOAD), ast.Load):
            return self._parts(node)
        if is_condition:
            named = zip(("negate", "always", "never"), condition_variants(node), strict=True)
            edits: Edits = [(name, _placed(other)) for name, other in named]
            names = [name for name, _ in edits]
            site = self._site("condition", node, names, reads=self._uses(node)[0])
            return _choose_value(site, self._part(node), edits)
        edits = [(_name_of(node), _placed(other)) for other in variants(node)]
        if text := _text(node) if isinstance(node, ast.Constant | ast.JoinedStr) else "":
            edits = [("constant", _constant(other)) for other in self._names.texts_like(node)]
        elif isinstance(node, ast.Constant):
            edits = [("constant", _constant(other)) for other in _nudged(node.value)]
        edits += [("name", other) for other in self._names.swaps(node, self._function)]
        site = self._site("value", node, [n for n, _ in edits], text=text) if edits or text else -1
        rewritten = self._leaf(node)
        return rewritten if site < 0 else _choose_value(site, rewritten, edits)

    def _leaf(self, node: ast.expr) -> ast.expr:
        if isinstance(node, ast.JoinedStr):
            pieces = [x if isinstance(x, ast.Constant) else self._parts(x) for x in node.values]
            return changed(node, values=pieces)
        name = getattr(node, "id", None) or getattr(node, "attr", None)
        if name not in self._constants:
            return node if isinstance(node, ast.Name | ast.Constant) else self._parts(node)
        site, value = self._constants[name]
        return _choose_value(site, node, [("constant", _constant(x)) for x in _nudged(value)])


def _name_of(node: ast.expr) -> str:
    return {ast.Constant: "constant", ast.Call: "swap"}.get(type(node), "operator")


def _nudged(value: object) -> list[object]:
    if isinstance(value, bool):
        return [not value]
    if not isinstance(value, int | float):
        return []
    return [value + 1, value - 1, *[value - 2] * (value > 3)]


def _text(node: ast.AST) -> str:
    values = (one.value for one in walk(node) if isinstance(one, ast.Constant))
    return "\n".join(value for value in values if isinstance(value, str))[:500]


def _is_idle(node: ast.stmt) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


def _is_elif(parent: ast.AST, body: list[Any]) -> bool:
    return isinstance(parent, ast.If) and body is parent.orelse and [*map(type, body)] == [ast.If]


def _parameter_orders(function: Function, is_method: bool) -> Iterator[ast.stmt]:
    """Assignments that exchange two parameters, or rotate three."""
    names = [one.arg for one in function.args.args[is_method:]][:_MOST_PARAMETERS]
    orders = [((a, b), (b, a)) for a, b in combinations(names, 2)]
    rotations: list[tuple[Sequence[str], Sequence[str]]] = [*orders]
    for a, b, c in zip(names, names[1:], names[2:], strict=False):
        rotations += [((a, b, c), (b, c, a)), ((a, b, c), (c, a, b))]
    for targets, values in rotations:
        yield ast.Assign([_tuple(targets, ast.Store())], _tuple(values, _LOAD), **_PLACE)


def _tuple(names: Sequence[str], context: ast.expr_context) -> ast.Tuple:
    return ast.Tuple([ast.Name(name, context, **_PLACE) for name in names], context, **_PLACE)


def _copier(movable: list[tuple[int, ast.stmt]]) -> ast.stmt:
    """The method through which a gap runs a copy of another statement."""
    method: Any = ast.parse("def copy(self, site): pass").body[0]
    number = ast.Name("site", _LOAD, **_PLACE)
    method.name = _COPY
    method.body += [_if(_equals(number, site), statement) for site, statement in movable]
    copier: ast.stmt = method
    return copier


def _placed(node: Any) -> Any:
    """`compile` wants a place on every node. Only a new one lacks it."""
    if not hasattr(node, "col_offset"):
        vars(node).update(_PLACE)
    return node


def _constant(value: Any) -> ast.expr:
    return ast.Constant(value, **_PLACE)


def _switch(site: int) -> ast.expr:
    return ast.Call(_SWITCH, [_constant(site), _OFF], [], **_PLACE)


def _equals(left: ast.expr, number: int) -> ast.expr:
    return ast.Compare(left, [ast.Eq()], [_constant(number)], **_PLACE)


def _if(test: ast.expr, then: ast.stmt, *otherwise: ast.stmt) -> ast.stmt:
    return ast.If(test, [then], list(otherwise), **_PLACE)


def _choose_value(site: int, original: Any, edits: Edits) -> ast.expr:
    switch = _switch(site)
    chosen = edits[-1][1] if edits else _constant(None)
    for number in range(len(edits) - 1, 0, -1):
        chosen = ast.IfExp(_equals(switch, number), edits[number - 1][1], chosen, **_PLACE)
    return ast.IfExp(switch, chosen, original, **_PLACE)


def _choose_statement(site: int, original: ast.stmt, edits: Edits) -> ast.stmt:
    switch = _switch(site)
    chosen = edits[-1][1] if edits else ast.Pass(**_PLACE)
    for number in range(len(edits) - 1, 0, -1):
        chosen = _if(_equals(switch, number), edits[number - 1][1], chosen)
    return _if(switch, chosen, original)
