"""Tells the statements that try out a module from those that build it.

A statement that may change what the API's code reads is never part of the demo, so a table or
an alias may follow the class. The demo runs once; everything else runs for every scenario.
"""

import ast
from collections.abc import Collection, Iterable, Sequence

_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
_DEFINITIONS = (*_FUNCTIONS, ast.ClassDef)
_IMPORTS = (ast.Import, ast.ImportFrom)
_HEADERS = (("class", ":"), ("class", "("), ("def", "("))
_SHOWY_CALLS = frozenset({"print", "input", "exit", "quit", "sleep", "help", "main", "testmod"})


def ends_with_api(text: str, api_names: Collection[str]) -> bool:
    """Whether at most a main guard follows the first definition of the API. If unsure, False.

    Most files do, and this spares them a syntax tree, which takes longer than compiling.
    """
    unindented = [line for line in text.split("\n") if line[:1] not in " \t#"]
    if unindented and unindented[-1].rstrip().replace("'", '"') == 'if __name__ == "__main__":':
        unindented.pop()
    headers = tuple(f"{word} {name}{after}" for name in api_names for word, after in _HEADERS)
    found = [line.startswith(headers) for line in unindented]
    return found.count(True) == 1 and found[-1]


def first_optional(body: Sequence[ast.stmt], api_names: Collection[str]) -> int:
    """The index from which a statement can fail without taking the whole module with it."""
    defining = [index for index, node in enumerate(body) if isinstance(node, _DEFINITIONS)]
    named = [index for index, node in enumerate(body) if any(n in api_names for n in _names(node))]
    return (named or defining or [len(body)])[0] + 1


def is_main_guard(node: ast.stmt) -> bool:
    match node:
        case ast.If(
            ast.Compare(ast.Name("__name__"), [ast.Eq()], [ast.Constant("__main__")]), _, []
        ):
            return True
    return False


def find_demo(
    body: Sequence[ast.stmt], start: int, api_calls: Collection[str], exported: Iterable[str]
) -> set[int]:
    """The indexes of the demo's statements, all from `start` on.

    `api_calls` are the names of the API's classes, functions and methods. `exported` are the
    names that the grader or another module may use.
    """
    if all(
        isinstance(node, _DEFINITIONS + _IMPORTS) or is_main_guard(node) for node in body[start:]
    ):
        return set()
    effects = _effects(body, api_calls)
    needed = set(exported)
    essential: set[int] = set()
    while found := {
        index
        for index, effect in enumerate(effects)
        if index not in essential and not needed.isdisjoint(effect.changes)
    }:
        essential |= found
        needed.update(*(effects[index].reads for index in found))

    demo: set[int] = set()
    demo_names: set[str] = set()
    for index in range(start, len(body)):
        node, effect = body[index], effects[index]
        if index in essential or is_main_guard(node):
            continue
        showy = any(name in api_calls or name in _SHOWY_CALLS for name in effect.calls)
        idle_loop = effect.loops and needed.isdisjoint(effect.reads)
        runs_now = not isinstance(node, _DEFINITIONS)
        if (runs_now and (showy or idle_loop)) or not demo_names.isdisjoint(effect.reads):
            demo.add(index)
            demo_names |= effect.changes
    # An object that is made and never tried out may have entered itself in a table.
    classes = {node.name for node in body if isinstance(node, ast.ClassDef)}
    return {
        index
        for index in demo
        if not (effects[index].calls and effects[index].calls <= classes)
        or any(effects[index].changes & effects[other].reads for other in demo - {index})
        or any(effects[index].reads & effects[other].changes for other in demo - {index})
    }


def find_demo_in_cells(body: Sequence[ast.stmt], demo: set[int], failed: set[int]) -> set[int]:
    """Adds the statements that need a name which only a failed one would have made.

    A table that was read from the student's own drive takes many cells with it.
    """
    demo, known, lost = set(demo), set[str](), set[str]()
    for index, node in enumerate(body):
        effect = _Effect([node])
        binds = set(_names(node)) if isinstance(node, _DEFINITIONS) else effect.binds
        # `n` in `[n for n in ...]` is not the module's, while `table = table.dropna()` reads it.
        own = _Effect([node.value]).binds if isinstance(node, ast.Assign) else binds
        if index in failed:
            lost |= binds - known
        elif not isinstance(node, _DEFINITIONS) and lost & (effect.reads - own):
            demo.add(index)
            lost |= binds - known
        else:
            known |= binds
            lost -= binds
    return demo


class _Effect(ast.NodeVisitor):
    """What a piece of code does with the module's names."""

    def __init__(self, nodes: Iterable[ast.AST]) -> None:
        self.reads: set[str] = set()
        self.binds: set[str] = set()
        self.changes: set[str] = set()
        self.receivers: set[str] = set()
        self.calls: set[str] = set()
        self.passed: set[tuple[str, int | str | None, str]] = set()
        """A function, the position or keyword of an argument, and the name given there."""
        self.fills: set[int | str] = set()
        """The parameters that a function may change, by position and by name."""
        self.globals: set[str] = set()
        self.loops = False
        for node in nodes:
            self.visit(node)

    def absorb(self, other: "_Effect") -> None:
        self.reads |= other.reads
        self.changes |= other.changes
        self.receivers |= other.receivers
        self.calls |= other.calls
        self.passed |= other.passed
        self.loops |= other.loops

    def generic_visit(self, node: ast.AST) -> None:
        match node:
            case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.Lambda():
                self.binds.update(_names(node))
                self.reads |= _called(node).reads
                return
            case ast.Name(name, ast.Load()):
                self.reads.add(name)
            case ast.Name(name) | ast.arg(name) | ast.ClassDef(name):
                self.binds.add(name)
            case ast.Import() | ast.ImportFrom():
                self.binds.update(_names(node))
            case ast.Global(names):
                self.globals.update(names)
            case ast.Attribute(ctx=ast.Store()) | ast.Subscript(ctx=ast.Store()):
                self.changes.update(_root(node))
            case ast.Call(ast.Name("setattr"), [target, *_]):
                self.changes.update(_root(target))
            case ast.Call(ast.Name(name), args, keywords):
                self.calls.add(name)
                given = [*enumerate(args), *((one.arg, one.value) for one in keywords)]
                self.passed.update((name, key, root) for key, arg in given for root in _root(arg))
            case ast.Call(ast.Attribute(receiver, name)):
                self.calls.add(name)
                self.receivers.update(_root(receiver))
            case ast.For() | ast.While() | ast.comprehension():
                self.loops = True
        super().generic_visit(node)


def _called(function: ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda) -> _Effect:
    """The effect of calling a function, without its local names."""
    effect = _Effect(ast.iter_child_nodes(function))
    for position, parameter in enumerate([*function.args.posonlyargs, *function.args.args]):
        if parameter.arg in effect.changes | effect.receivers:
            effect.fills |= {position, parameter.arg}
    effect.changes |= effect.binds
    local = effect.binds - effect.globals
    for names in (effect.reads, effect.changes, effect.receivers):
        names -= local
    effect.passed = {passed for passed in effect.passed if passed[2] not in local}
    return effect


def _effects(body: Sequence[ast.stmt], api_calls: Collection[str]) -> list[_Effect]:
    """Each statement's effect, with that of the module's helper functions that it calls."""
    helpers = {
        node.name: _called(node)
        for node in body
        if isinstance(node, _FUNCTIONS) and node.name not in api_calls
    }
    fixed = {n for node in body if isinstance(node, _DEFINITIONS + _IMPORTS) for n in _names(node)}
    effects = []
    for node in body:
        effect = _Effect([] if is_main_guard(node) else [node])
        if isinstance(node, _DEFINITIONS):
            effect.changes = {node.name}
        else:
            followed: set[str] = set()
            while pending := (effect.calls & helpers.keys()) - followed:
                followed |= pending
                for name in pending:
                    effect.absorb(helpers[name])
            for helper, key, name in effect.passed:
                if helper in helpers and key in helpers[helper].fills:
                    effect.receivers.add(name)
            effect.changes |= effect.binds | (effect.receivers - fixed)
        effects.append(effect)
    return effects


def _names(node: ast.AST) -> list[str]:
    """The names that a simple statement defines."""
    if isinstance(node, _DEFINITIONS):
        return [node.name]
    if isinstance(node, _IMPORTS):
        return [(alias.asname or alias.name).partition(".")[0] for alias in node.names]
    if isinstance(node, ast.Assign):
        return [target.id for target in node.targets if isinstance(target, ast.Name)]
    return []


def _root(node: ast.AST) -> list[str]:
    """The name, if any, that `a.b[c].d` starts with."""
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    return [node.id] if isinstance(node, ast.Name) else []
