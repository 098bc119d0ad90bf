"""Facts about Python source, from `ast`."""

import ast
import re
import sys
import warnings
from collections import Counter
from typing import NamedTuple

from grader.languages.facts import (
    DEMO,
    Class,
    Construct,
    ConstructKind,
    Doc,
    Facts,
    Field,
    FieldUse,
    Function,
    Import,
    Invocation,
    Place,
    Unparsed,
    Variable,
)
from grader.languages.python.host.demo import is_main_guard
from grader.languages.python.layout import PythonLayout
from grader.model.assignment import CONSTRUCTOR
from grader.model.outcomes import Location
from grader.model.submission import SourceFile

_NO_FIELD = re.compile(r"ClassVar|InitVar|KW_ONLY")
_CONSTRUCTS: dict[type[ast.AST], ConstructKind] = {
    ast.For: "for",
    ast.AsyncFor: "for",
    ast.While: "while",
    ast.ListComp: "comprehension",
    ast.SetComp: "comprehension",
    ast.DictComp: "comprehension",
    ast.GeneratorExp: "comprehension",
    ast.If: "if",
    ast.IfExp: "conditional",
    ast.Match: "switch",
    ast.Break: "break",
    ast.Continue: "continue",
    ast.Try: "try",
    ast.TryStar: "try",
    ast.Raise: "throw",
    ast.Lambda: "lambda",
    ast.Global: "global",
}
_API_NAMES = {
    "__init__": CONSTRUCTOR,
    "__str__": "toString",
    "__repr__": "toString",
    "__eq__": "equals",
}
_CONSOLE = ("sys.stdout", "sys.stderr", "sys.__stdout__", "sys.__stderr__")
_PRINTERS = ("print", "builtins.print", "pprint.pprint", "pprint.pp")
_WRITERS = {
    f"{stream}.{method}"
    for stream in _CONSOLE
    for method in ("write", "writelines", "buffer.write")
}


def read(source: SourceFile) -> Facts | Unparsed:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            module = ast.parse(source.text)
    except (SyntaxError, ValueError) as error:
        return Unparsed(Location(source.name, getattr(error, "lineno", None)))
    return PythonReader(source).read(module)


class Fields:
    def __init__(self) -> None:
        self._assigned: list[tuple[Place, str]] = []
        self._in_class_body: list[tuple[Place, str]] = []
        self._copies: list[tuple[str, str]] = []

    def note_assignment(self, place: Place, name: str) -> None:
        self._assigned.append((place, name))

    def note_copy(self, name: str, original: str) -> None:
        self._copies.append((name, original))

    def note_class(self, node: ast.ClassDef, place: Place, is_record: bool) -> None:
        """Outside a record, a name in a class's body is a constant until a method changes it."""
        for statement in node.body:
            here = place._replace(line=statement.lineno)
            match statement:
                case ast.AnnAssign(ast.Name(name), annotation) if is_record:
                    if not _NO_FIELD.search(ast.unparse(annotation)):
                        self.note_assignment(here, name)
                case ast.AnnAssign(ast.Name(name)) | ast.Assign([ast.Name(name)]):
                    self._in_class_body.append((here, name))

    def among(self, facts: Facts) -> list[Field]:
        """Each field at its first assignment. A property or a method's other name is none."""
        methods = {function.place.method for function in facts.functions}
        aliases = {name for name, original in self._copies if original in methods}
        properties = {one.place.method for one in facts.functions if one.is_property}
        changed = {use.name for use in facts.field_uses if use.assigns}
        assigned = [one for one in self._in_class_body if one[1] in changed] + self._assigned
        times = Counter(name for _, name in assigned)
        fields: dict[tuple[str, str], Field] = {}
        for place, name in sorted(assigned, key=lambda one: one[0].method not in ("", "__init__")):
            is_constant = name.isupper() and times[name] == 1
            if not (is_constant or name in aliases or name in properties):
                fields.setdefault((place.owner, name), Field(place, name, name.startswith("_")))
        return list(fields.values())


class Scope(NamedTuple):
    owner: str = ""
    method: str = ""
    receiver: str = ""
    """What the method calls its object or class: `self`, `cls`."""


class PythonReader:
    def __init__(self, source: SourceFile) -> None:
        self._file = source.name
        self._facts = Facts()
        self._layout = PythonLayout(source, self._facts)
        self._fields = Fields()
        self._imported: dict[str, str] = {}
        self._calls: list[tuple[ast.Call, Scope]] = []
        self._defined: set[tuple[str, str]] = set()

    def read(self, module: ast.Module) -> Facts:
        self._children(module, Scope())
        # Only now is every import and definition known.
        self._defined = {function.place.scope for function in self._facts.functions}
        for call, scope in self._calls:
            self._call(call, scope)
        self._facts.fields += self._fields.among(self._facts)
        self._layout.note_comments()
        return self._facts

    def _place(self, line: int, scope: Scope) -> Place:
        return Place(self._file, line, scope.owner, scope.method)

    def _children(self, node: ast.AST, scope: Scope) -> None:
        for name in node._fields:
            child = getattr(node, name, None)
            if type(child) is list:
                if child and isinstance(child[0], ast.stmt | ast.match_case):
                    self._layout.note_block(node, child, self._place(0, scope))
                for each in child:
                    if isinstance(each, ast.AST):
                        self._visit(each, scope)
            elif isinstance(child, ast.AST) and child._fields:
                self._visit(child, scope)

    def _visit(self, node: ast.AST, scope: Scope) -> None:
        match node:
            case ast.Name():
                self._facts.names.append(node.id)
                return
            case ast.Constant():
                self._layout.note_literal(node)
                return
            case ast.Attribute():
                self._attribute(node, scope)
            case ast.Call():
                self._calls.append((node, scope))
            case ast.Subscript(ctx=ast.Store() | ast.Del()):
                self._assigns_part(node.value, scope)
            case ast.JoinedStr():
                self._layout.note_literal(node)
            case ast.Assign() | ast.AnnAssign():
                self._assignment(node, scope)
            case ast.FunctionDef() | ast.AsyncFunctionDef():
                scope = self._function(node, scope)
            case ast.ClassDef():
                scope = self._class(node, scope)
            case ast.Import() | ast.ImportFrom():
                self._import(node, scope)
            case ast.If() if scope == Scope() and is_main_guard(node):
                scope = Scope(method=DEMO)
            case ast.stmt() | ast.expr() if kind := _CONSTRUCTS.get(type(node)):
                self._facts.constructs.append(Construct(self._place(node.lineno, scope), kind))
        self._children(node, scope)

    def _class(self, node: ast.ClassDef, scope: Scope) -> Scope:
        parents = tuple(_dotted(base).rpartition(".")[2] for base in node.bases)
        place = self._place(node.lineno, scope)
        self._facts.classes.append(Class(place, node.name, _doc(node), parents))
        inner = Scope(node.name, scope.method)
        is_record = "dataclass" in _decorators(node) or "NamedTuple" in parents
        self._fields.note_class(node, self._place(0, inner), is_record)
        return inner

    def _function(self, node: ast.FunctionDef | ast.AsyncFunctionDef, scope: Scope) -> Scope:
        if scope.method:
            return scope
        decorators = _decorators(node)
        given = [*node.args.posonlyargs, *node.args.args]
        is_bound = scope.owner and given and "staticmethod" not in decorators
        scope = Scope(scope.owner, node.name, given.pop(0).arg if is_bound else "")
        given += node.args.kwonlyargs
        self._facts.variables += [Variable(self._place(p.lineno, scope), p.arg) for p in given]
        self._layout.note_method(node, self._place(node.lineno, scope))
        # These share the name and the docstring of another definition.
        if decorators.isdisjoint({"setter", "deleter", "overload"}):
            self._facts.functions.append(
                Function(
                    self._place(node.lineno, scope),
                    last_line=node.end_lineno or node.lineno,
                    api_name=_API_NAMES.get(node.name, node.name),
                    doc=_doc(node),
                    parameters=len(given),
                    public=not node.name.startswith("_"),
                    returns=_returns(node.body),
                    is_property="property" in decorators,
                )
            )
        return scope

    def _assignment(self, node: ast.Assign | ast.AnnAssign, scope: Scope) -> None:
        for target in node.targets if isinstance(node, ast.Assign) else [node.target]:
            for part in target.elts if isinstance(target, ast.Tuple | ast.List) else [target]:
                if isinstance(part, ast.Name) and scope.method:
                    self._facts.variables.append(Variable(self._place(part.lineno, scope), part.id))
                elif isinstance(part, ast.Attribute) and isinstance(node.value, ast.Attribute):
                    self._fields.note_copy(part.attr, node.value.attr)

    def _attribute(self, node: ast.Attribute, scope: Scope) -> None:
        place = self._place(node.lineno, scope)
        reads = isinstance(node.ctx, ast.Load)
        assigns = not reads and _is_own(node.value, scope)
        self._facts.names.append(node.attr)
        self._facts.field_uses.append(FieldUse(place, node.attr, reads, assigns))
        if assigns:
            self._fields.note_assignment(place, node.attr)
        elif not reads:
            self._assigns_part(node.value, scope)

    def _assigns_part(self, whole: ast.expr, scope: Scope) -> None:
        """`self.cells[0] = 1` assigns to the field `cells`."""
        while isinstance(whole, ast.Attribute | ast.Subscript):
            if isinstance(whole, ast.Attribute) and _is_own(whole.value, scope):
                place = self._place(whole.lineno, scope)
                self._facts.field_uses.append(FieldUse(place, whole.attr, False, True))
                return
            whole = whole.value

    def _import(self, node: ast.Import | ast.ImportFrom, scope: Scope) -> None:
        module = node.module or "" if isinstance(node, ast.ImportFrom) else ""
        for alias in node.names:
            name = f"{module}.{alias.name}".strip(".").removesuffix(".*")
            standard = name.split(".")[0] in sys.stdlib_module_names
            self._facts.imports.append(Import(self._place(node.lineno, scope), name, standard))
            if scope.method != DEMO:
                self._facts.links += name.split(".")
            if module or alias.asname:
                self._imported[alias.asname or alias.name] = name

    def _call(self, call: ast.Call, scope: Scope) -> None:
        place, name = self._place(call.lineno, scope), self._resolved(call.func)
        if isinstance(call.func, ast.Attribute):
            direct = _is_own(call.func.value, scope)
        else:
            # Inside a class, a bare name never reaches one of its methods.
            is_namesake = (scope.owner, name) in self._defined and ("", name) not in self._defined
            direct = name == _dotted(call.func) and not is_namesake
        self._facts.calls.append(Invocation(place, name, direct))
        if name in _WRITERS or (name in _PRINTERS and self._reaches_console(call, name)):
            self._facts.constructs.append(Construct(place, "print"))

    def _reaches_console(self, call: ast.Call, name: str) -> bool:
        if ("", name) in self._defined:
            return False
        streams = [keyword.value for keyword in call.keywords if keyword.arg in ("file", "stream")]
        if name.startswith("pprint."):
            streams += call.args[1:2]
        return all(self._resolved(stream) in _CONSOLE for stream in streams)

    def _resolved(self, node: ast.expr) -> str:
        first, dot, rest = _dotted(node).partition(".")
        return self._imported.get(first, first) + dot + rest


def _is_own(node: ast.expr, scope: Scope) -> bool:
    """Whether this is the method's own object or class."""
    match node:
        case ast.Name(name):
            return name in (scope.receiver, scope.owner)
        case ast.Call(ast.Name("type"), [inner]) | ast.Attribute(inner, "__class__"):
            return _is_own(inner, scope)
    return False


def _dotted(node: ast.expr) -> str:
    if isinstance(node, ast.Attribute):
        return f"{_dotted(node.value)}.{node.attr}"
    return node.id if isinstance(node, ast.Name) else "?"


def _decorators(node: ast.ClassDef | ast.FunctionDef | ast.AsyncFunctionDef) -> set[str]:
    named = (one.func if isinstance(one, ast.Call) else one for one in node.decorator_list)
    return {_dotted(one).rpartition(".")[2] for one in named}


def _doc(node: ast.ClassDef | ast.FunctionDef | ast.AsyncFunctionDef) -> Doc | None:
    return Doc() if (ast.get_docstring(node, clean=False) or "").strip() else None


def _returns(body: list[ast.stmt]) -> bool:
    for node in body:
        if isinstance(node, ast.Return) and node.value:
            return True
        if not isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            parts = ("body", "orelse", "cases", "handlers")
            if any(_returns(getattr(node, part, [])) for part in parts):
                return True
    return False
