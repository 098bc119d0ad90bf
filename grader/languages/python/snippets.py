"""Writes values and calls as Python."""

import math
from collections.abc import Callable, Container, Sequence
from itertools import chain, repeat
from keyword import iskeyword

from grader.languages.base import Snippet, typed_remark
from grader.languages.protocol import MOST_ITEMS
from grader.model.assignment import CONSTRUCTOR, FUNCTIONS, Api, Method
from grader.model.calls import Call, Handle
from grader.model.types import ANY, SEQUENCES, Type

_SYNTAX = {
    "__str__": "str({})",
    "__repr__": "repr({})",
    "__len__": "len({})",
    "__bool__": "bool({})",
    "__iter__": "iter({})",
    "__reversed__": "reversed({})",
    "__abs__": "abs({})",
    "__neg__": "-{}",
    "__eq__": "{} == {}",
    "__ne__": "{} != {}",
    "__lt__": "{} < {}",
    "__le__": "{} <= {}",
    "__gt__": "{} > {}",
    "__ge__": "{} >= {}",
    "__add__": "{} + {}",
    "__sub__": "{} - {}",
    "__mul__": "{} * {}",
    "__truediv__": "{} / {}",
    "__floordiv__": "{} // {}",
    "__mod__": "{} % {}",
    "__pow__": "{} ** {}",
    "__getitem__": "{}[{}]",
    "__contains__": "{1} in {0}",
}
_FUNCTIONS = {
    "identity": "lambda x: x",
    "negate": "lambda x: -x",
    "increment": "lambda x: x + 1",
    "double": "lambda x: x * 2",
    "square": "lambda x: x * x",
    "is_even": "lambda x: x % 2 == 0",
    "is_odd": "lambda x: x % 2 != 0",
    "is_positive": "lambda x: x > 0",
    "always": "lambda x: True",
    "never": "lambda x: False",
    "length": "len",
    "upper": "lambda x: x.upper()",
    "add": "lambda a, b: a + b",
    "subtract": "lambda a, b: a - b",
    "multiply": "lambda a, b: a * b",
    "ascending": "lambda a, b: (a > b) - (a < b)",
    "descending": "lambda a, b: (a < b) - (a > b)",
}
_GUARDED = "try:\n    {}\nexcept Exception:\n    pass"


def literal(value: object, type_: Type = ANY, hashable: bool = False) -> str:
    match value:
        case Handle(name):
            return name
        case str() if type_.names.isdisjoint(("text", "any")) and (
            named := next((one for one in type_.options if value in one.choices), None)
        ):
            return f"{named.label}.{value}" if named.label else _FUNCTIONS[value]
        case str():
            return '"' + "".join(map(_escaped, value)) + '"'
        case float() if not math.isfinite(value):
            return f'float("{value}")'
        case list() | tuple():
            return _collection(list(value), type_, hashable or isinstance(value, tuple))
        case dict():
            pairs = (
                f"{literal(key, type_.key)}: {literal(item, type_.value)}"
                for key, item in value.items()
            )
            return f"{{{', '.join(pairs)}}}"
    return repr(value)


def _collection(items: list[object], type_: Type, hashable: bool) -> str:
    lists = (one for one in type_.options if one.name in SEQUENCES and one.accepts(items))
    kind = next(lists, ANY)
    frozen = repeat(hashable or kind.name == "set")
    inner = ", ".join(map(literal, items, kind.items(len(items)), frozen))
    if kind.name == "record":
        return f"{kind.label}({inner})"
    if kind.name == "set":
        return f"frozenset([{inner}])" if hashable else f"{{{inner}}}" if items else "set()"
    if kind.name == "iterator":
        return f"iter([{inner}])"
    return (
        f"({inner}{',' * (len(items) == 1)})" if hashable or kind.name == "tuple" else f"[{inner}]"
    )


def _escaped(character: str) -> str:
    return '\\"' if character == '"' else repr(character)[1:-1]


def snippet(
    calls: Sequence[Call],
    threw: Container[int],
    api: Api,
    spell: Callable[[str, str], str],
    fetch: Callable[[str], str],
) -> Snippet:
    """`spell` names an owner's member, and `fetch` writes the import of a class or function."""
    members = {owner: api.members(owner) for owner in {c.owner for c in calls} & api.classes.keys()}
    unknown = Method()
    methods = [members.get(call.owner, {}).get(call.member, unknown) for call in calls]
    written: dict[int, str] = {}  # A long scenario repeats a few calls.
    lines: list[str] = []
    guarded: list[str] = []
    last: list[str] = []
    for at, (call, method) in enumerate(zip(calls, methods, strict=True)):
        name = spell(call.owner, call.member)
        typed = typed_remark(call, "#", literal)
        if call.stdin is not None:
            guarded.append(f"sys.stdin = io.StringIO({literal(call.stdin)})")
        if at == len(calls) - 1:
            *before, shown = last = _last_lines(call, name, method)
            guarded += [*before, f"print({shown})"]
            last[-2 if method.changes else -1] += typed
        else:
            if (line := written.get(id(call))) is None:
                line = written[id(call)] = _expression(call, name, method, _arguments(call, method))
            line = f"{call.bind} = {line}" if call.bind else line
            lines.append(line + typed + "  # raises" * (at in threw))
            guarded.append(_GUARDED.format(line) if at in threw else line)
    names = [call.owner or spell(FUNCTIONS, call.member) for call in calls if call.receiver is None]
    names += [
        name for one in methods for type_ in one.parameters.values() for name in type_.labels()
    ]
    modules = ["import io", "import sys"] * any(call.stdin is not None for call in calls)
    program = [*modules, *dict.fromkeys(map(fetch, dict.fromkeys(names))), "", *guarded, ""]
    return Snippet((*lines, *last), "\n".join(program))


def _last_lines(call: Call, name: str, method: Method) -> list[str]:
    """The call, ending with an expression for what the check looked at."""
    arguments = _arguments(call, method)
    params = list(method.params)[: len(arguments)]
    taken = {name, call.receiver, "result"}
    watched = {
        param: f"{param}_" if param in taken or iskeyword(param) else param
        for param in (*method.changes, *method.keeps)
        if param in params
    }
    lines = []
    for param, variable in watched.items():
        lines.append(f"{variable} = {arguments[params.index(param)]}")
        arguments[params.index(param)] = variable
    expression = _expression(call, name, method, arguments)
    if method.returned.name == "iterator":
        expression = f"[item for _, item in zip(range({MOST_ITEMS}), {expression})]"
    if not method.changes:
        return [*lines, expression]
    shown = [watched[param] for param in method.changes]
    if method.returns != "void":
        expression, shown = f"result = {expression}", ["result", *shown]
    return [*lines, expression, shown[0] if len(shown) == 1 else f"[{', '.join(shown)}]"]


def _arguments(call: Call, method: Method) -> list[str]:
    return list(map(literal, call.args, chain(method.parameters.values(), repeat(ANY))))


def _expression(call: Call, name: str, method: Method, written: list[str]) -> str:
    params = chain(method.params, repeat(""))
    arguments = ", ".join(
        f"{param}={text}" if param in method.keywords else text
        for text, param in zip(written, params, strict=False)
    )
    if call.member == CONSTRUCTOR:
        return f"{call.owner}({arguments})"
    if call.member == "toString":
        return f"str({call.receiver})"
    if call.member == "compareTo" and name in _SYNTAX:
        return f"({call.receiver} > {arguments}) - ({call.receiver} < {arguments})"
    if name in _SYNTAX and call.receiver:
        return _SYNTAX[name].format(call.receiver, arguments)
    target = call.receiver or call.owner
    member = f"{target}.{name}" if target else name
    return member if method.attribute else f"{member}({arguments})"
