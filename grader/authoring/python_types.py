"""Python annotations as the types of assignment.yaml."""

import ast
from collections.abc import Collection

_SCALARS = {"int": "int", "float": "float", "bool": "bool", "str": "text"}
_LISTS = {"list", "List", "Sequence", "Iterable", "Collection", "MutableSequence"}
_MAPS = {"dict", "Dict", "Mapping", "MutableMapping"}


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
        case ast.Subscript(slice=inner) if name == "Optional":
            return declared_type(inner, classes)
        case ast.Subscript(slice=inner) if name in _LISTS:
            item = declared_type(inner, classes)
            return item and f"list[{item}]"
        case ast.Subscript(slice=ast.Tuple([key, value])) if name in _MAPS:
            item = declared_type(value, classes)
            return f"map[text, {item}]" if item and last_name(key) == "str" else None
    return name if name in classes else _SCALARS.get(name)


def _either(choices: list[ast.expr], classes: Collection[str]) -> str | None:
    types = [declared_type(choice, classes) for choice in choices if not is_none(choice)]
    return None if None in types else " | ".join(filter(None, types))
