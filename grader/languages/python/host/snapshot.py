"""Proves that a scenario left the submission's modules as they were, so they need no new run.

It vouches only for modules made of functions, plain classes and plain data. In those, all state
is in references, which the garbage collector can list.
"""

import types
from collections.abc import Sequence
from gc import get_referents
from itertools import chain
from operator import is_
from typing import Any

# fmt: off
_UNCHANGING = frozenset({
    type(None), bool, int, float, complex, str, bytes, range, types.CodeType, types.GenericAlias,
    types.UnionType, types.GetSetDescriptorType, types.MemberDescriptorType,
})
_HOLDERS = frozenset({
    dict, list, set, tuple, frozenset, staticmethod, classmethod, property, types.CellType,
})
# fmt: on
_STATELESS_MODULES = frozenset({"__future__", "builtins", "math", "string", "typing"})
_MOST_REFERENCES = 3000
"""Beyond this, comparing takes longer than running the modules."""
_HEAP_TYPE = 1 << 9


class Snapshot:
    def __init__(self, holders: list[Any]) -> None:
        self._holders = holders
        self._sized = [one for one in holders if type(one) in (dict, list, set)]
        self._dicts = [one for one in holders if type(one) is dict]
        self._sizes = list(map(len, self._sized))
        self._references = self._list_references()

    def holds(self) -> bool:
        if list(map(len, self._sized)) != self._sizes:
            return False
        now = self._list_references()
        return len(now) == len(self._references) and all(map(is_, now, self._references))

    def _list_references(self) -> list[object]:
        """The collector leaves out keys that are text."""
        return [*get_referents(*self._holders), *chain.from_iterable(self._dicts)]


def take(modules: Sequence[types.ModuleType], ignored: Sequence[object]) -> Snapshot | None:
    """None where the modules hold anything else. `ignored` objects are not theirs."""
    names = {module.__name__ for module in modules}
    seen = set(map(id, (*modules, *ignored)))
    holders: list[Any] = []
    pending: list[Any] = [vars(module) for module in modules]
    room = _MOST_REFERENCES
    while pending:
        value = pending.pop()
        kind = type(value)
        if kind in _UNCHANGING or id(value) in seen:
            continue
        seen.add(id(value))
        if kind in _HOLDERS or (kind in (type, types.FunctionType) and value.__module__ in names):
            holders.append(value)
            references = get_referents(value)
            pending += references
            if (room := room - len(references)) < 0:
                return None
        elif not _is_stateless(value):
            return None
    return Snapshot(holders)


def _is_stateless(value: Any) -> bool:
    kind = type(value)
    if kind is type and not value.__flags__ & _HEAP_TYPE:
        return True
    if kind is types.BuiltinFunctionType:
        value = value.__self__
    if type(value) is types.ModuleType:
        return value.__name__ in _STATELESS_MODULES
    return kind.__module__ in ("typing", "__future__")
