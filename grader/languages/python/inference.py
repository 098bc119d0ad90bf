"""The types of Python code: from annotations, else guessed from how its values are used.

Values that are assigned to, added to or compared with each other share a `Guess`. So in
`self.total = 0` and `self.total += amount`, the literal tells that `amount` is a number.
"""

import ast
import copy
import re
from collections import defaultdict
from collections.abc import Collection, Mapping

_KINDS = ("", "condition", "sequence", "bool", "int", "float", "list", "tuple", "map", "text")
"""From the weakest evidence to the strongest. A class's name is stronger still."""
_TEXT_METHODS = set(dir(str)) - set(dir(list))
_LIST_METHODS = set(dir(list)) - set(dir(str)) - set(dir(dict))
_MAP_METHODS = set(dir(dict)) - set(dir(list))
_BUILT_INS = {"len": "int", "int": "int", "ord": "int", "float": "float", "str": "text"}
_TEXT_NAMES = re.compile(
    r"(^|_)(name|owner|holder|title|text|word|s|str|string|sentence|phrase|label|message|key|"
    r"line|letter|char|prefix|suffix|password|email|description|author)\d*$"
)
_SCALARS = {"int": "int", "float": "float", "bool": "bool", "str": "text"}
_LISTS = {"list", "List", "Sequence", "Iterable", "Collection", "MutableSequence"}
_OTHER_HOLDERS = {"set": "set", "Set": "set", "frozenset": "set", "Iterator": "iterator"}
_MAPS = {"dict", "Dict", "Mapping", "MutableMapping"}


class Guess:
    def __init__(self, kind: str = "", item: "Guess | None" = None) -> None:
        self._kind = kind
        self._item = item
        self._same_as: Guess | None = None

    @property
    def kind(self) -> str:
        return self._root()._kind

    @property
    def item(self) -> "Guess":
        """What a list holds, or a map's values."""
        root = self._root()
        root._item = root._item or Guess()
        return root._item

    def merge(self, other: "Guess") -> "Guess":
        kept, merged = self._root(), other._root()
        if kept is not merged:
            merged._same_as = kept
            kept._kind = max(kept._kind, merged._kind, key=_strength)
            if kept._item and merged._item:
                kept._item.merge(merged._item)
            else:  # A new item would never end where a value seems to hold itself.
                kept._item = kept._item or merged._item
        return kept

    def type(self, name: str, depth: int = 0) -> str:
        """Where use leaves the type open, the parameter's name decides."""
        name = re.sub(r"(?<=[a-z])(?=[A-Z])", "_", name).lower()
        is_vague = self.kind in ("", "condition", "sequence")
        if is_vague and _TEXT_NAMES.search(name):
            return "text"
        if self.kind == "sequence" and self.item.kind == "text" and not name.endswith("s"):
            return "text"
        if self.kind in ("sequence", "list", "tuple", "map"):
            item = self.item.type(name.removesuffix("s"), depth + 1) if depth < 2 else "int"
            holders = {"map": f"map[text, {item}]", "tuple": f"tuple[{item}, ...]"}
            return holders.get(self.kind, f"list[{item}]")
        if is_vague:
            return "bool" if self.kind or name.startswith(("is_", "has_")) else "int"
        return self.kind

    def _root(self) -> "Guess":
        root = self
        while root._same_as:
            root = root._same_as
        return root


def _strength(kind: str) -> int:
    return _KINDS.index(kind) if kind in _KINDS else len(_KINDS)


class Inference:
    """Reads a whole module. `members` gives the class that each attribute or method belongs to."""

    def __init__(self, module: ast.Module, members: Mapping[str, str]) -> None:
        built_in = {*dir(str), *dir(list), *dir(dict)}
        self._members = {name: owner for name, owner in members.items() if name not in built_in}
        self._functions = {n.name: n for n in ast.walk(module) if isinstance(n, ast.FunctionDef)}
        self._variables: defaultdict[tuple[ast.AST, str], Guess] = defaultdict(Guess)
        self._attributes: defaultdict[str, Guess] = defaultdict(Guess)
        self._sources: defaultdict[tuple[ast.AST, str], list[Guess]] = defaultdict(list)
        """What each loop variable runs over."""
        self._module = module
        self._classes = set(members.values())
        self._top_level = set(module.body)
        self._scope: ast.AST = module
        self._read(module)

    def variable(self, function: ast.AST, name: str) -> Guess:
        return self._variables[function, name]

    def attribute(self, name: str) -> Guess:
        return self._attributes[name]

    def result(self, function: ast.AST) -> Guess:
        return self._variables[function, "return"]

    def _read(self, node: ast.AST) -> None:
        outer = self._scope
        match node:
            case ast.FunctionDef(args=ast.arguments(posonlyargs=first, args=rest) as arguments):
                self._scope = node
                pairs = zip(reversed(first + rest), reversed(arguments.defaults), strict=False)
                for parameter, default in pairs:
                    self.variable(node, parameter.arg).merge(self._of(default))
            case ast.Assign([ast.Tuple(targets) | ast.List(targets)], ast.Name() as whole):
                for target in targets:
                    part = (
                        self._of(whole) if isinstance(target, ast.Starred) else self._item_of(whole)
                    )
                    self._of(getattr(target, "value", target)).merge(part)
            case ast.Assign([target, *_], value) | ast.AnnAssign(target, _, ast.expr() as value):
                self._of(target).merge(self._of(value))
            case ast.AugAssign(target, operator, value):
                self._of(target).merge(self._operation(target, operator, value))
            case ast.Return(ast.expr() as value):
                self.result(self._scope).merge(self._of(value))
            case ast.For(target, items) | ast.comprehension(target, items):
                self._of(target).merge(self._item_of(items))
                self._sources[self._scope, last_name(target)].append(self._of(items))
            case ast.If(test) | ast.IfExp(test) | ast.While(test) | ast.UnaryOp(ast.Not(), test):
                for operand in test.values if isinstance(test, ast.BoolOp) else [test]:
                    self._of(operand).merge(Guess("condition"))
            case ast.expr():
                self._of(node)
        for child in ast.iter_child_nodes(node):
            self._read(child)
        self._scope = outer

    def _of(self, node: ast.expr) -> Guess:
        match node:
            case ast.Constant(bool() | int() | float() as value):
                return Guess(type(value).__name__)
            case ast.Constant(str()) | ast.JoinedStr():
                return Guess("text")
            case ast.Name(name):
                is_global = (self._module, name) in self._variables and name.isupper()
                return self.variable(self._module if is_global else self._scope, name)
            case ast.Attribute(owner, name):
                if isinstance(owner, ast.Name) and name in self._members:
                    self._of(owner).merge(Guess(self._members[name]))
                return self.attribute(name)
            case ast.List(items) | ast.Set(items):
                return Guess("list", self._of(items[0]) if items else None)
            case ast.Dict(_, values):
                return Guess("map", self._of(values[0]) if values else None)
            case ast.Subscript(whole, ast.Slice()):
                return self._of(whole).merge(Guess("sequence"))
            case ast.Subscript(whole, key):
                if self._of(key).kind == "text":
                    self._of(whole).merge(Guess("map"))
                return self._item_of(whole)
            case ast.BinOp(left, operator, right):
                return self._operation(left, operator, right)
            case ast.UnaryOp(ast.USub(), operand):
                return self._of(operand).merge(Guess("int"))
            case ast.IfExp(_, body, otherwise):
                return self._of(body).merge(self._of(otherwise))
            case ast.Compare(left, operators, others):
                for pair in zip([left, *others], operators, others, strict=False):
                    self._compare(*pair)
                return Guess("bool")
            case ast.Call(function, arguments):
                return self._call(function, arguments)
        return Guess()

    def _item_of(self, node: ast.expr) -> Guess:
        whole = self._of(node).merge(Guess("sequence"))
        return Guess("text") if whole.kind == "text" else whole.item

    def _compare(self, left: ast.expr, operator: ast.cmpop, right: ast.expr) -> None:
        if not isinstance(operator, ast.In | ast.NotIn):
            self._of(left).merge(self._of(right))
        elif isinstance(right, ast.Tuple) and right.elts:
            self._of(left).merge(self._of(right.elts[0]))
        elif self._of(right).kind != "map":
            self._of(left).merge(self._item_of(right))

    def _operation(self, left: ast.expr, operator: ast.operator, right: ast.expr) -> Guess:
        first, second = self._of(left), self._of(right)
        if isinstance(operator, ast.Add) and isinstance(right, ast.Tuple):
            # What is copied into a tuple item by item is most likely a tuple itself.
            for item in right.elts:
                for whole in self._sources.get((self._scope, last_name(item)), ()):
                    whole.merge(Guess("tuple"))
            return first.merge(Guess("tuple"))
        if isinstance(operator, ast.Add):
            return first.merge(second)
        for operand in (first, second):
            if operand.kind in ("text", "list"):
                return operand
        first, second = first.merge(Guess("int")), second.merge(Guess("int"))
        if isinstance(operator, ast.Sub):
            return first.merge(second)
        is_float = isinstance(operator, ast.Div) or "float" in (first.kind, second.kind)
        return Guess("float" if is_float else "int")

    def _call(self, function: ast.expr, arguments: list[ast.expr]) -> Guess:
        name = last_name(function)
        if name in self._classes:
            return Guess(name)
        called = self._functions.get(name)
        # `Counter(words).most_common(n)` is no call of the module's own `most_common`.
        if called and (called in self._top_level) == isinstance(function, ast.Name):
            parameters = [one.arg for one in called.args.args if one.arg not in ("self", "cls")]
            for parameter, argument in zip(parameters, arguments, strict=False):
                self.variable(called, parameter).merge(self._of(argument))
            return self.result(called)
        if isinstance(function, ast.Attribute):
            return self._method(self._of(function.value), name, arguments)
        match name, arguments:
            case "range", _:
                for argument in arguments:
                    self._of(argument).merge(Guess("int"))
                return Guess("list", Guess("int"))
            case "sum", [items, *_]:
                return self._item_of(items).merge(Guess("int"))
            case "min" | "max", [items]:
                return self._item_of(items)
            case "min" | "max", [first, second]:
                return self._of(first).merge(self._of(second))
            case "abs" | "round", [number, *_]:
                return self._of(number).merge(Guess("int"))
            case "sorted" | "reversed" | "list" | "set", [items]:
                return Guess("list", self._item_of(items))
            case "len" | "enumerate" | "zip" | "any" | "all", _:
                for items in arguments[: None if name == "zip" else 1]:
                    self._item_of(items)
        return Guess(_BUILT_INS.get(name, ""))

    def _method(self, receiver: Guess, name: str, arguments: list[ast.expr]) -> Guess:
        if name in _TEXT_METHODS:
            receiver.merge(Guess("text"))
            if name == "join" and arguments:
                self._of(arguments[0]).merge(Guess("list", Guess("text")))
            if name.startswith("split"):
                return Guess("list", Guess("text"))
            return Guess("text" if name in ("lower", "upper", "strip", "replace", "join") else "")
        if name in _LIST_METHODS:
            appended = self._of(arguments[0]) if name == "append" and arguments else None
            receiver.merge(Guess("list", appended))
        elif name in _MAP_METHODS:
            receiver.merge(Guess("map"))
        return Guess()


def last_name(node: ast.expr) -> str:
    """`List` for `List`, `typing.List`, `List[int]` and `List()`."""
    match node:
        case ast.Name(name) | ast.Attribute(attr=name):
            return name
        case ast.Subscript(inner) | ast.Call(inner):
            return last_name(inner)
    return ""


def is_none(node: ast.expr | None) -> bool:
    return isinstance(node, ast.Constant) and node.value is None


def aliases(module: ast.Module) -> dict[str, ast.expr]:
    """`type Count = int` and `Row = list[int]`."""
    found = {}
    for node in module.body:
        match node:
            case ast.Assign([ast.Name(name)], value) | ast.AnnAssign(
                ast.Name(name), _, ast.expr() as value
            ):
                found[name] = value
            # Python 3.11 has no such class to match.
            case _ if type(node).__name__ == "TypeAlias":
                found[vars(node)["name"].id] = vars(node)["value"]
    return found


def expanded(annotation: ast.expr, known: Mapping[str, ast.expr]) -> ast.expr:
    class Expander(ast.NodeTransformer):
        def visit_Name(self, node: ast.Name) -> ast.expr:
            rest = {name: value for name, value in known.items() if name != node.id}
            return expanded(known[node.id], rest) if node.id in known else node

    whole: ast.expr = Expander().visit(copy.deepcopy(annotation))
    return whole


def is_vague(annotation: ast.expr) -> bool:
    """Whether it leaves open what to pass, as `Any` and a bare `list` do."""
    bare = not isinstance(annotation, ast.Subscript)
    return bare and last_name(annotation) in {"Any", "object", *_LISTS, *_MAPS}


def declared_type(annotation: ast.expr, classes: Collection[str]) -> str | None:
    """None where YAML has no such type. `X | None` is read as `X`."""
    name = last_name(annotation)
    match annotation:
        case ast.Constant(str(quoted)):
            try:
                return declared_type(ast.parse(quoted, mode="eval").body, classes)
            except SyntaxError:
                return None
        case ast.BinOp(left, ast.BitOr(), right):
            return _either([left, right], classes)
        case ast.Subscript(slice=ast.Tuple(choices)) if name == "Union":
            return _either(choices, classes)
        case ast.Subscript(slice=inner) if name in ("tuple", "Tuple"):
            parts = [
                "..." if ast.unparse(one) == "..." else declared_type(one, classes)
                for one in (inner.elts if isinstance(inner, ast.Tuple) else [inner])
            ]
            return f"tuple[{', '.join(filter(None, parts))}]" if parts and all(parts) else None
        case ast.Subscript(slice=inner) if name in _OTHER_HOLDERS:
            item = declared_type(inner, classes)
            return item and f"{_OTHER_HOLDERS[name]}[{item}]"
        case ast.Subscript(slice=inner) if name == "Optional":
            return declared_type(inner, classes)
        case ast.Subscript(slice=inner) if name in _LISTS:
            item = declared_type(inner, classes)
            return item and f"list[{item}]"
        case ast.Subscript(slice=ast.Tuple([key, value])) if name in _MAPS:
            item = declared_type(value, classes)
            keys = declared_type(key, ())
            return f"map[{keys}, {item}]" if item and keys else None
    return name if name in classes else _SCALARS.get(name)


def _either(choices: list[ast.expr], classes: Collection[str]) -> str | None:
    types = [declared_type(choice, classes) for choice in choices if not is_none(choice)]
    return None if None in types else " | ".join(filter(None, types))
