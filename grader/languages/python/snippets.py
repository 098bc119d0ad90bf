"""Writes values and calls as Python."""

import math
from collections.abc import Callable, Container, Sequence

from grader.languages.base import Snippet
from grader.model.assignment import CONSTRUCTOR, FUNCTIONS, Api
from grader.model.calls import Call, Handle

_SYNTAX = {
    "__str__": "str({})",
    "__repr__": "repr({})",
    "__len__": "len({})",
    "__eq__": "{} == {}",
    "__getitem__": "{}[{}]",
    "__contains__": "{1} in {0}",
}
_GUARDED = "try:\n    {}\nexcept Exception:\n    pass"


def literal(value: object) -> str:
    match value:
        case Handle(name):
            return name
        case str():
            return '"' + "".join(map(_escaped, value)) + '"'
        case float() if not math.isfinite(value):
            return f'float("{value}")'
        case tuple():
            return f"({', '.join(map(literal, value))}{',' * (len(value) == 1)})"
        case list():
            return f"[{', '.join(map(literal, value))}]"
        case dict():
            pairs = (f"{literal(key)}: {literal(item)}" for key, item in value.items())
            return f"{{{', '.join(pairs)}}}"
    return repr(value)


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
    attributes = {
        (owner, name)
        for owner in {call.owner for call in calls} & api.classes.keys()
        for name, method in api.members(owner).items()
        if method.attribute
    }
    expressions = [
        _expression(call, spell(call.owner, call.member), (call.owner, call.member) in attributes)
        for call in calls
    ]
    lines = [
        f"{call.bind} = {expression}" if call.bind else expression
        for call, expression in zip(calls[:-1], expressions, strict=False)
    ]
    names = dict.fromkeys(
        call.owner or spell(FUNCTIONS, call.member) for call in calls if call.receiver is None
    )
    shown = [f"print({expression})" for expression in expressions[-1:]]
    guarded = [_GUARDED.format(line) if at in threw else line for at, line in enumerate(lines)]
    program = [*dict.fromkeys(map(fetch, names)), "", *guarded, *shown, ""]
    noted = [f"{line}  # raises" if at in threw else line for at, line in enumerate(lines)]
    return Snippet((*noted, *expressions[-1:]), "\n".join(program))


def _expression(call: Call, name: str, is_attribute: bool) -> str:
    arguments = ", ".join(map(literal, call.args))
    if call.member == CONSTRUCTOR:
        return f"{call.owner}({arguments})"
    if call.member == "toString":
        return f"str({call.receiver})"
    if name in _SYNTAX and call.receiver:
        return _SYNTAX[name].format(call.receiver, arguments)
    target = call.receiver or call.owner
    member = f"{target}.{name}" if target else name
    return member if is_attribute else f"{member}({arguments})"
