"""Looks for the API's classes and members in the submission, without calling any."""

import sys
from collections.abc import Sequence
from types import FunctionType, MemberDescriptorType, ModuleType
from typing import Any

Report = dict[str, Any]
"""`name` where it is usable, `problem` where it is wrong, and `at`; see `lookup.Lookup`."""

_VARIADIC = 0x04
_ABSENT: Any = object()
_MAKERS_OF_ATTRIBUTES = frozenset({"setattr", "__setattr__", "__dict__", "vars"})


def find_class(modules: Sequence[ModuleType], name: str) -> Any:
    for module in modules:
        if callable(found := vars(module).get(name)):
            return found
    return None


def survey(modules: Sequence[ModuleType], owner: str, wanted: dict[str, Any]) -> Report:
    """Describe one owner of the API. The functions' owner has no name."""
    if not owner:
        names = {name: value for module in modules[::-1] for name, value in vars(module).items()}
        members = {key: _function(names, member) for key, member in wanted["members"].items()}
        return {"name": "", "others": _callables(names), "members": members}
    kind = find_class(modules, owner)
    if kind is None:
        classes = {n: None for m in modules for n, v in vars(m).items() if isinstance(v, type)}
        return {"others": classes, "members": {}}
    if not isinstance(kind, type):  # A factory, whose products cannot be seen from here.
        members = {key: _late(member["spellings"][0]) for key, member in wanted["members"].items()}
        return {"name": owner, "members": members}
    ancestors = kind.__mro__[:-1]
    names = {name: value for base in ancestors[::-1] for name, value in vars(base).items()}
    return {
        "name": owner,
        "ancestors": [base.__name__ for base in ancestors],
        "others": _callables(names),
        "members": {
            key: _constructor(kind, names, member) if key == "new" else _method(names, member)
            for key, member in wanted["members"].items()
        },
    }


def _function(names: dict[str, Any], member: dict[str, Any]) -> Report:
    present = [name for name in member["spellings"] if name in names]
    if member["attribute"]:
        return _best([_attribute(name, names[name]) for name in present])
    return _best([_fit(name, names[name], member, bound=False) for name in present])


def _constructor(kind: type, names: dict[str, Any], member: dict[str, Any]) -> Report:
    if "__init__" in names and type(kind).__call__ is type.__call__:
        report = _fit("__init__", names["__init__"], member, bound=True)
        return report | {"name": kind.__name__} if "name" in report else report
    built_elsewhere = "__new__" in names or type(kind).__call__ is not type.__call__
    return {"name": kind.__name__} if built_elsewhere or not member["arity"] else _best([])


def _method(names: dict[str, Any], member: dict[str, Any]) -> Report:
    spellings = member["spellings"]
    if member["attribute"]:
        return _field(names, spellings)
    reports = []
    for name in spellings:
        value = names.get(name, _ABSENT)
        if isinstance(value, staticmethod | classmethod):
            bound = isinstance(value, classmethod)
            reports.append(_fit(name, value.__func__, member, bound))
        elif value is not _ABSENT and not isinstance(value, MemberDescriptorType):
            reports.append(_fit(name, value, member, bound=not member["static"]))
    best = _best(reports)
    if best.get("problem") in ("missing", "value") and not spellings[0].startswith("__"):
        return _made_at_run_time(names, spellings) or best
    return best


def _field(names: dict[str, Any], spellings: Sequence[str]) -> Report:
    reports = [_attribute(name, names[name]) for name in spellings if name in names]
    best = _best(reports)
    return best if "name" in best else _made_at_run_time(names, spellings) or best


def _attribute(name: str, value: Any) -> Report:
    if isinstance(value, FunctionType):
        return {"problem": "method", "written": name, "at": _place(value)}
    return {"name": name}


def _fit(name: str, value: Any, member: dict[str, Any], bound: bool) -> Report:
    if isinstance(value, property) or type(value).__name__ == "cached_property":
        getter = getattr(value, "fget", None) or getattr(value, "func", None)
        return {"problem": "property", "written": name, "at": _place(getter)}
    if not callable(value) and not hasattr(type(value), "__get__"):
        return {"problem": "value", "written": name}
    if not isinstance(value, FunctionType):
        return {"name": name}
    arity, code = member["arity"], value.__code__
    if named := member.get("passing", {}).get("keywords"):
        return _fit_keywords(name, value, arity + bound - len(named), named)
    least = code.co_argcount - len(value.__defaults__ or ())
    most = sys.maxsize if code.co_flags & _VARIADIC else code.co_argcount
    keywords = code.co_kwonlyargcount - len(value.__kwdefaults__ or ())
    if least <= arity + bound <= most and not keywords:
        return {"name": name}
    report = {"written": name, "at": _place(value)}
    first = code.co_varnames[0] if code.co_argcount else ""
    if keywords:
        return report | {"problem": "keywords"}
    if bound and first not in ("self", "cls") and most in (0, arity):
        return report | {"problem": "self"}
    if not bound and first == "self":
        return report | {"problem": "static"}
    takes = least if least > arity + bound else most
    return report | {"problem": "arity", "takes": takes - bound}


def _fit_keywords(name: str, function: FunctionType, placed: int, named: list[str]) -> Report:
    from inspect import signature

    try:
        signature(function, follow_wrapped=False).bind(*range(placed), **dict.fromkeys(named))
    except TypeError:
        return {"problem": "names", "written": name, "at": _place(function)}
    return {"name": name}


def _best(reports: list[Report]) -> Report:
    usable = [report for report in reports if "name" in report]
    return (usable or reports or [{"problem": "missing"}])[0]


def _made_at_run_time(names: dict[str, Any], spellings: Sequence[str]) -> Report | None:
    """A method that only an object has, such as one that the constructor assigns."""
    from dis import get_instructions

    functions = [value for value in names.values() if isinstance(value, FunctionType)]
    for function in functions:
        if not set(spellings).isdisjoint(function.__code__.co_names):
            for instruction in get_instructions(function):
                if instruction.opname == "STORE_ATTR" and instruction.argval in spellings:
                    return _late(instruction.argval)
    constructor = names.get("__init__")
    uses = constructor.__code__.co_names if isinstance(constructor, FunctionType) else ()
    fields = names.get("__dataclass_fields__", {})  # A frozen one stores them out of sight.
    if declared := [name for name in spellings if name in fields]:
        return _late(declared[0])
    if {"__getattr__", "__getattribute__"} & names.keys() or _MAKERS_OF_ATTRIBUTES & set(uses):
        return _late(spellings[0])
    return None


def _late(name: str) -> Report:
    return {"name": name, "late": True}


def _callables(names: dict[str, Any]) -> dict[str, object]:
    wrappers = (staticmethod, classmethod)
    bare = {name: v.__func__ if isinstance(v, wrappers) else v for name, v in names.items()}
    return {name: place for name, value in bare.items() if (place := _place(value))}


def _place(function: object) -> tuple[str, int] | None:
    if not isinstance(function, FunctionType):
        return None
    return function.__code__.co_filename, function.__code__.co_firstlineno
