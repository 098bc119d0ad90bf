"""Reads a Python model solution without running it, and makes its starter file."""

import ast
import copy
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from grader.languages.outline import (
    TO_STRING,
    ClassOutline,
    Effect,
    Materials,
    Member,
    Outline,
    Unusable,
    reached_effects,
)
from grader.languages.python.docstrings import as_tests
from grader.languages.python.inference import (
    Inference,
    aliases,
    declared_type,
    expanded,
    is_none,
    is_vague,
    last_name,
)
from grader.languages.python.materials import Module, mentioned, sort
from grader.model.assignment import CONSTRUCTOR, Method

_BINARY = {
    f"__{name}__"
    for name in (
        *("eq", "ne", "lt", "le", "gt", "ge", "add", "sub", "mul", "truediv", "floordiv", "mod"),
        *("pow", "and", "or", "xor", "matmul"),
    )
}
_SPECIAL_METHODS = {
    *_BINARY,
    *("__str__", "__len__", "__contains__", "__getitem__", "__setitem__", "__delitem__"),
    *("__iter__", "__neg__", "__abs__", "__bool__", "__call__"),
}
_MACHINERY = ("__init__", "__post_init__", "__hash__", "__next__")
"""Other members show whether these work."""
_MUTATORS = {
    *("append", "appendleft", "extend", "insert", "add", "update", "setdefault"),
    *("pop", "popleft", "popitem", "remove", "discard", "clear", "sort", "reverse", "rotate"),
}
_MUTATING_FUNCTIONS = {"next", "setattr", "heappush", "heappop", "shuffle"}
_GIVEN_BASES = ("Error", "Exception", "Enum", "Flag", "Protocol")


def read(materials: Materials) -> Outline:
    files = sort(materials)
    (name, model), *more = files.models.items()
    given = files.starters.get(name)
    reader = _Reader(model.tree, given.tree if given else None, mentioned(files.tests))
    functions = [node for node in model.tree.body if isinstance(node, ast.FunctionDef)]

    def starter_of(file: str, solved: Module) -> str:
        if file in files.starters:
            return files.starters[file].text
        return starter(solved.tree, reader.helpers if solved is model else set())

    outline = Outline(
        language="python",
        file=name,
        settings={"allow": f"[{', '.join(files.packages)}]"} if files.packages else {},
        classes=tuple(map(reader.class_outline, reader.classes.values())),
        functions=reader.members(functions, owner=None),
        starter=starter_of(name, model),
        left_out=tuple(reader.left_out),
        reference=model.text,
        more_files={file: (one.text, starter_of(file, one)) for file, one in more},
        given={file: one.text for file, one in files.given.items()},
        helpers={file: one.text for file, one in files.helpers.items()},
        tests=tuple(one.path for one in files.tests),
        support={file: one.text for file, one in files.support.items()},
    )
    trees = [one.tree for one in (given, model) if one]
    private = _defined(model.tree) - _defined(ast.parse(outline.starter))
    private -= {member.name for _, member in outline.members()}
    examples = as_tests(Path(name).stem, trees, private)
    return replace(outline, written_tests={"test_docstrings.py": examples} if examples else {})


def _defined(tree: ast.AST) -> set[str]:
    return {n.name for n in ast.walk(tree) if isinstance(n, ast.FunctionDef | ast.ClassDef)}


def _declarations(module: ast.Module) -> dict[tuple[str, str], ast.FunctionDef | ast.ClassDef]:
    """By the class that they are in, if any, and their name."""
    scopes = [("", module.body)]
    scopes += [(node.name, node.body) for node in module.body if isinstance(node, ast.ClassDef)]
    return {
        (owner, node.name): node
        for owner, body in scopes
        for node in reversed(body)
        if isinstance(node, ast.FunctionDef | ast.ClassDef)
    }


class _Reader:
    def __init__(self, module: ast.Module, starter: ast.Module | None, tested: set[str]) -> None:
        """`tested` has the names that the tests mention."""
        self._starter = None if starter is None else _declarations(starter)
        self._tested = tested
        used = {getattr(n, "id", None) or getattr(n, "attr", "") for n in ast.walk(module)}
        self.helpers = (used & _defined(module)) - tested if tested and starter is None else set()
        """With no starter: what the model uses itself, and the tests do not."""
        self._declared = {node.name: node for node in module.body if isinstance(node, ast.ClassDef)}
        self.classes = {
            name: node
            for name, node in self._declared.items()
            if is_exercise(node) and self._is_asked(node, None)
        }
        self.left_out: list[str] = []
        owners = {
            name: owner.name
            for owner in reversed(self.classes.values())
            for name in (*stored_attributes(owner), *self._methods(owner))
        }
        self._inference = Inference(module, owners)
        self._functions = {n.name: n for n in module.body if isinstance(n, ast.FunctionDef)}
        self._aliases = aliases(module)
        self._foreign = {
            node.attr for node in ast.walk(module) if isinstance(node, ast.Attribute)
        } - {*owners, *dir(str), *dir(list), *dir(dict), *dir(set), *dir(int), *dir(float)}
        if missing := [
            name
            for (owner, name), node in (self._starter or {}).items()
            if is_public(node) and name not in _defined(module) and not owner
        ]:
            self.left_out.append(f"The model lacks the starter's {', '.join(missing)}.")

    def _stub_of(self, name: str, owner: ast.ClassDef | None) -> ast.AST | None:
        owners = [one.name for one in self._lineage(owner)[::-1]] if owner else [""]
        stubs = ((self._starter or {}).get((one, name)) for one in owners)
        return next(filter(None, stubs), None)

    def _is_asked(self, node: ast.FunctionDef | ast.ClassDef, owner: ast.ClassDef | None) -> bool:
        """Whether students may have to write it."""
        if self._starter is None:
            return node.name not in self.helpers or node.name.startswith("__")
        if stub := self._stub_of(node.name, owner):
            return ast.dump(stub) != ast.dump(node)
        return node.name in self._tested or (bool(self._tested) and node.name in _SPECIAL_METHODS)

    def class_outline(self, owner: ast.ClassDef) -> ClassOutline:
        methods = self._methods(owner)
        members = self.members(list(methods.values()), owner)
        if self._tested:
            stored = (name for one in self._lineage(owner) for name in _own_attributes(one))
            read = (name for name in dict.fromkeys(stored) if name in self._tested - set(methods))
            members += tuple(self._attribute(name) for name in read if not name.startswith("_"))
        elif not any(one.is_accessor and one.name != TO_STRING for one in members):
            attributes = tuple(self._bare_attributes(owner))
            if self._starter is not None:
                stub = self._starter.get(("", owner.name), ast.Pass())
                attributes = tuple(one for one in attributes if one.name in ast.unparse(stub))
            # A list or map is the model's own way of keeping things, so it is the last resort.
            simple = tuple(one for one in attributes if not one.method.returns.startswith("any"))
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
            name = function.name
            if name in _MACHINERY or not self._is_asked(function, owner):
                continue
            stub = self._stub_of(name, owner)
            try:
                if name in _SPECIAL_METHODS or is_public(function) or (stub and name == "__repr__"):
                    if_called = self._starter is not None and not stub
                    members[name] = replace(self._member(function, owner), if_called=if_called)
                elif name.endswith("__"):
                    raise Unusable("only a test file can check this special method")
            except Unusable as why:
                self.left_out.append(f"{name} is left out: {why}.")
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
        if arguments.vararg or arguments.kwarg:
            raise Unusable("it takes any number of arguments")
        if "input" in called_names(function):
            raise Unusable("it reads the keyboard")
        if "open" in {last_name(n) for n in ast.walk(function) if isinstance(n, ast.Name)}:
            raise Unusable("it opens a file")
        has_receiver = owner is not None and "staticmethod" not in marks
        stub = self._stub_of(function.name, owner)
        params, guessed, defaults, unexplored = {}, [], {}, ""
        for parameter, shown, default in self._parameters(function, stub)[has_receiver:]:
            name = shown.arg
            try:
                if default:
                    defaults[name] = _plain(ast.literal_eval(default))
            except (ValueError, TypeError):
                self.left_out.append(f"In {function.name}, {name} always keeps its default.")
                break
            stated = self._stated(shown.annotation or parameter.annotation, name)
            guess = self._inference.variable(function, parameter.arg)
            if owner and function.name in _BINARY and name == "other" and not stated:
                stated = owner.name
            params[name] = stated or guess.type(parameter.arg)
            guessed += [] if stated else [name]
            if not stated and (use := self._foreign_use(function, parameter.arg)):
                params[name], unexplored = "any", f"its {name} is {use}"
        known = self._functions | (self._methods(owner) if owner else {})
        returns = self._returns(function)
        own = [one.arg for one in (*arguments.posonlyargs, *arguments.args)][has_receiver:]
        changed = [
            name
            for name, inner in zip(params, own, strict=False)
            if returns == "void" and not owner and _changes(function, inner)
        ]
        return Member(
            unexplored=unexplored,
            result_stated=function.returns is not None and not returns.startswith("any"),
            name={"__init__": CONSTRUCTOR, "__str__": TO_STRING}.get(function.name, function.name),
            method=Method(
                params=params,
                returns=returns,
                defaults=defaults,
                keywords=tuple(one.arg for one in arguments.kwonlyargs if one.arg in params),
                changes=tuple(changed),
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

    def _parameters(
        self, function: ast.FunctionDef, stub: ast.AST | None
    ) -> list[tuple[ast.arg, ast.arg, ast.expr | None]]:
        """Each as the model has it, as students see it, and its default."""
        own = _signature(function)
        shown = _signature(stub) if isinstance(stub, ast.FunctionDef) else own
        if len(shown) < len(own) and not self._tested and all(d for _, d in own[len(shown) :]):
            own = own[: len(shown)]
        shown = [*shown, *own[len(shown) :]][: len(own)]
        if len({one.arg for one, _ in shown}) < len(own):
            shown = own
        pairs = zip(own, shown, strict=True)
        return [(a, b, default if self._tested else asked) for (a, default), (b, asked) in pairs]

    def _foreign_use(self, function: ast.FunctionDef, name: str) -> str:
        """What the parameter must be, where that is no value that checks can make."""
        for node in ast.walk(function):
            match node:
                case ast.Attribute(ast.Name(id=used), attr) if used == name:
                    if attr in self._foreign:
                        return f"an object with `{attr}`"
                case ast.Call(ast.Name(id=used)) if used == name:
                    return "a function"
        return ""

    def _stated(self, annotation: ast.expr | None, name: str) -> str | None:
        annotation = annotation and expanded(annotation, self._aliases)
        if annotation is None or is_vague(annotation):
            return None
        if type_ := declared_type(annotation, self.classes):
            return type_
        if self._tested:
            return None
        raise Unusable(f"checks cannot pass a {ast.unparse(annotation)} for {name}")

    def _returns(self, function: ast.FunctionDef) -> str:
        yields = any(isinstance(node, ast.Yield | ast.YieldFrom) for node in ast.walk(function))
        if yields or function.name == "__iter__":
            return "iterator[any | float]"
        if is_none(function.returns) or not returned_values(function):
            return "void"
        hint = function.returns and expanded(function.returns, self._aliases)
        if hint and (stated := declared_type(hint, self.classes)):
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
                yield self._attribute(name)

    def _attribute(self, name: str) -> Member:
        returns = _loose(self._inference.attribute(name).kind)
        return Member(name=name, method=Method(returns=returns, attribute=True))


def _signature(function: ast.FunctionDef) -> list[tuple[ast.arg, ast.expr | None]]:
    arguments = function.args
    first = [*arguments.posonlyargs, *arguments.args]
    defaults = [*[None] * (len(first) - len(arguments.defaults)), *arguments.defaults]
    return [*zip(first + arguments.kwonlyargs, defaults + arguments.kw_defaults, strict=True)]


def _plain(value: object) -> Any:
    if isinstance(value, list | tuple):
        return list(map(_plain, value))
    if value is None or value == {} or isinstance(value, int | float | str):
        return value
    raise ValueError(value)


def _changes(function: ast.FunctionDef, name: str) -> bool:
    for node in ast.walk(function):
        match node:
            case ast.Subscript(ast.Name(id=used), ctx=ast.Store() | ast.Del()) if used == name:
                return True
            case ast.Attribute(ast.Name(id=used), method) if used == name and method in _MUTATORS:
                return True
    return False


def _own_attributes(owner: ast.ClassDef) -> Iterator[str]:
    for node in ast.walk(owner):
        match node:
            case ast.Attribute(ast.Name(id="self"), name, ast.Store()):
                yield name


def _loose(kind: str) -> str:
    """A type for a result that the source does not promise: 5 and 5.0 are both right."""
    if kind in ("int", "float"):
        return "int | float"
    return kind if kind in ("bool", "text") else "any | float"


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


def starter(module: ast.Module, helpers: set[str]) -> str:
    """Public declarations with their docstrings, and the imports and constants that they name."""
    kept: list[ast.stmt] = []
    for node in reversed(copy.deepcopy(module).body):
        if isinstance(node, ast.ClassDef) and _is_given(node):
            kept.append(node)
        elif isinstance(node, ast.FunctionDef | ast.ClassDef):
            if (is_public(node) and node.name not in helpers) or _is_needed(node, kept):
                kept.append(_stub(node, helpers))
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
    return not used.isdisjoint(aliases(ast.Module([statement], [])))


def _stub(node: ast.FunctionDef | ast.ClassDef, helpers: set[str]) -> ast.stmt:
    docstring = node.body[:1] if ast.get_docstring(node) else []
    if isinstance(node, ast.FunctionDef):
        node.body = [*docstring, ast.Raise(ast.Name("NotImplementedError"), None)]
        return node
    members = [
        _stub(one, helpers) if isinstance(one, ast.FunctionDef) else one
        for one in node.body
        if isinstance(one, ast.Assign | ast.AnnAssign)
        or (
            isinstance(one, ast.FunctionDef)
            and (one.name.endswith("__") or (is_public(one) and one.name not in helpers))
        )
    ]
    node.body = [*docstring, *members] or [ast.Pass()]
    return node
