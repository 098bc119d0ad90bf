"""Reads a Python model solution without running it, and makes its starter file."""

import ast
import copy
import sys
from collections.abc import Iterator
from pathlib import Path

from grader.languages.outline import (
    TO_STRING,
    ClassOutline,
    Effect,
    Member,
    Outline,
    Unusable,
    reached_effects,
)
from grader.languages.python.inference import Inference, declared_type, is_none, is_vague, last_name
from grader.model.assignment import CONSTRUCTOR, Method
from grader.model.errors import GraderError

_SPECIAL_METHODS = ("__str__", "__len__", "__contains__", "__getitem__", "__eq__", "__lt__")
_MUTATORS = {
    *("append", "appendleft", "extend", "insert", "add", "update", "setdefault"),
    *("pop", "popleft", "popitem", "remove", "discard", "clear", "sort", "reverse", "rotate"),
}
_MUTATING_FUNCTIONS = {"next", "setattr", "heappush", "heappop", "shuffle"}
_GIVEN_BASES = ("Error", "Exception", "Enum", "Flag", "Protocol")


def read(path: Path, text: str) -> Outline:
    try:
        module = ast.parse(text)
    except (SyntaxError, ValueError) as error:
        line, why = getattr(error, "lineno", None) or 1, getattr(error, "msg", error)
        raise GraderError(f"{path}:{line}: {why}. Fix the model solution first.") from None
    reader = _Reader(module)
    functions = [node for node in module.body if isinstance(node, ast.FunctionDef)]
    packages = sorted(set(_imported(module)) - sys.stdlib_module_names)
    for package in packages:
        if path.with_name(f"{package}.py").exists():
            remedy = "Start from a solution in one file, then list the other under `files`."
            raise GraderError(f"{path} imports {package}.py. {remedy}")
    return Outline(
        language="python",
        file=path.name,
        settings={"allow": f"[{', '.join(packages)}]"} if packages else {},
        classes=tuple(map(reader.class_outline, reader.classes.values())),
        functions=reader.members(functions, owner=None),
        starter=starter(module),
        left_out=tuple(reader.left_out),
    )


def _imported(module: ast.Module) -> Iterator[str]:
    for node in ast.walk(module):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module:
            yield node.module.partition(".")[0]


class _Reader:
    def __init__(self, module: ast.Module) -> None:
        self._declared = {node.name: node for node in module.body if isinstance(node, ast.ClassDef)}
        self.classes = {name: node for name, node in self._declared.items() if is_exercise(node)}
        self.left_out: list[str] = []
        owners = {
            name: owner.name
            for owner in reversed(self.classes.values())
            for name in (*stored_attributes(owner), *self._methods(owner))
        }
        self._inference = Inference(module, owners)
        self._functions = {n.name: n for n in module.body if isinstance(n, ast.FunctionDef)}

    def class_outline(self, owner: ast.ClassDef) -> ClassOutline:
        methods = self._methods(owner)
        members = self.members(list(methods.values()), owner)
        if not any(one.is_accessor and one.name != TO_STRING for one in members):
            attributes = tuple(self._bare_attributes(owner))
            # A list or map is the model's own way of keeping things, so it is the last resort.
            simple = tuple(one for one in attributes if one.method.returns != "any")
            shows_state = any(one.method.returns != "void" for one in members)
            members += simple if simple or shows_state else attributes
        is_static = bool(members) and all(one.method.static for one in members)
        try:
            constructor = None if is_static else self._constructor(owner)
        except Unusable as why:
            self.left_out.append(f"The constructor of {owner.name} is left out: {why}.")
            constructor = None
        return ClassOutline(name=owner.name, constructor=constructor, members=members)

    def members(
        self, functions: list[ast.FunctionDef], owner: ast.ClassDef | None
    ) -> tuple[Member, ...]:
        members: dict[str, Member] = {}
        for function in functions:
            if function.name in _SPECIAL_METHODS or is_public(function):
                try:
                    members[function.name] = self._member(function, owner)
                except Unusable as why:
                    self.left_out.append(f"{function.name} is left out: {why}.")
        return tuple(members.values())

    def _lineage(self, owner: ast.ClassDef) -> list[ast.ClassDef]:
        """The class and its ancestors in this file, the most distant first."""
        lineage = [owner]
        for one in lineage:
            parents = (self._declared.get(last_name(base)) for base in one.bases)
            lineage.extend(parent for parent in parents if parent and parent not in lineage)
        return lineage[::-1]

    def _methods(self, owner: ast.ClassDef) -> dict[str, ast.FunctionDef]:
        return {
            node.name: node
            for one in self._lineage(owner)
            for node in one.body
            if isinstance(node, ast.FunctionDef) and not decorators(node) & {"setter", "deleter"}
        }

    def _constructor(self, owner: ast.ClassDef) -> Member:
        methods = self._methods(owner)
        if any("abstractmethod" in decorators(method) for method in methods.values()):
            raise Unusable("the class is abstract")
        if initialiser := methods.get("__init__"):
            return self._member(initialiser, owner)
        params = {
            field.target.id: self._stated(field.annotation, field.target.id)
            or self._inference.attribute(field.target.id).type(field.target.id)
            for one in self._lineage(owner)
            if "dataclass" in decorators(one)
            for field in one.body
            if isinstance(field, ast.AnnAssign) and isinstance(field.target, ast.Name)
            if not isinstance(field.value, ast.Call) and last_name(field.annotation) != "ClassVar"
        }
        return Member(name=CONSTRUCTOR, method=Method(params=params))

    def _member(self, function: ast.FunctionDef, owner: ast.ClassDef | None) -> Member:
        arguments, marks = function.args, decorators(function)
        if None in arguments.kw_defaults:
            raise Unusable("it has a keyword-only parameter, and checks pass arguments by position")
        if arguments.vararg:
            raise Unusable("it takes any number of arguments")
        if "input" in called_names(function):
            raise Unusable("it reads the keyboard")
        if "open" in {last_name(n) for n in ast.walk(function) if isinstance(n, ast.Name)}:
            raise Unusable("it opens a file")
        if arguments.defaults:
            self.left_out.append(
                f"The default values in {function.name} are not checked: every argument is passed."
            )
        has_receiver = owner is not None and "staticmethod" not in marks
        params, guessed = {}, []
        for parameter in [*arguments.posonlyargs, *arguments.args][has_receiver:]:
            name = parameter.arg
            stated = self._stated(parameter.annotation, name)
            params[name] = stated or self._inference.variable(function, name).type(name)
            guessed += [] if stated else [name]
        known = self._functions | (self._methods(owner) if owner else {})
        return Member(
            name={"__init__": CONSTRUCTOR, "__str__": TO_STRING}.get(function.name, function.name),
            method=Method(
                params=params,
                returns=self._returns(function),
                static=bool(marks & {"staticmethod", "classmethod"}),
                attribute=bool(marks & {"property", "cached_property"}),
            ),
            guessed=tuple(guessed),
            effects=reached_effects(
                function.name,
                {name: own_effects(one) for name, one in known.items()},
                {name: called_names(one) for name, one in known.items()},
            ),
        )

    def _stated(self, annotation: ast.expr | None, name: str) -> str | None:
        if annotation is None or is_vague(annotation):
            return None
        if type_ := declared_type(annotation, self.classes):
            return type_
        raise Unusable(f"checks cannot pass a {ast.unparse(annotation)} for {name}")

    def _returns(self, function: ast.FunctionDef) -> str:
        if any(isinstance(node, ast.Yield | ast.YieldFrom) for node in ast.walk(function)):
            raise Unusable("it is a generator")
        if is_none(function.returns) or not returned_values(function):
            return "void"
        if function.returns and (stated := declared_type(function.returns, self.classes)):
            return stated
        if function.name == "__str__":
            return "text"
        kind = self._inference.result(function).kind
        return kind if kind in self.classes else _loose(kind)

    def _bare_attributes(self, owner: ast.ClassDef) -> Iterator[Member]:
        """Public attributes that change, where nothing else shows their values."""
        methods = self._methods(owner)
        shown = {
            node.attr
            for method in methods.values()
            for value in returned_values(method)
            for node in ast.walk(value)
            if isinstance(node, ast.Attribute)
        }
        changed = dict.fromkeys(
            attribute
            for name, method in methods.items()
            if name != "__init__"
            for attribute in stored_attributes(method)
        )
        for name in changed:
            if name not in shown and not name.startswith("_"):
                returns = _loose(self._inference.attribute(name).kind)
                yield Member(name=name, method=Method(returns=returns, attribute=True))


def _loose(kind: str) -> str:
    """A type for a result that the source does not promise: 5 and 5.0 are both right."""
    if kind in ("int", "float"):
        return "int | float"
    return kind if kind in ("bool", "text") else "any"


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
