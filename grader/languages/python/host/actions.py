"""Turns the calls of a script into functions."""

import operator
from collections.abc import Callable, Sequence
from functools import partial
from types import ModuleType
from typing import Any

from grader.languages.python.host.conversion import Builder, three_way
from grader.languages.python.host.loader import Loader
from grader.languages.python.host.members import Report, find_class
from grader.languages.python.host.passing import Passing
from grader.languages.python.host.probe import Probe

Action = tuple[Callable[[Any], object], str | None]
"""A function of the receiver, and the receiver's name."""

_OPERATORS: dict[str, Callable[..., Any]] = {
    "toString": str,
    "__str__": str,
    "__repr__": repr,
    "__len__": len,
    "__eq__": operator.eq,
    "__contains__": operator.contains,
}
"""Run as their syntax would, which falls back on other methods and checks the result."""
_MUTABLE = frozenset({list, dict})
_ABSENT = object()


class Actions:
    def __init__(
        self, loader: Loader, api: dict[str, Any], found: dict[str, Report], probe: Probe | None
    ) -> None:
        self._probe = probe
        self.modules: Sequence[ModuleType] = ()
        self.objects: dict[str | None, object] = {None: None}
        """The scenario's named results."""
        self._loader = loader
        self._spellings: dict[tuple[str, str], list[str]] = {}
        self._settled: dict[tuple[str, str], str] = {}
        self._attributes: set[tuple[str, str]] = set()
        self._builder = Builder(self.objects, self._class)
        self._passing: dict[tuple[str, str], Passing] = {}
        for owner, wanted in api.items():
            for member, declared in wanted["members"].items():
                if "passing" in declared:
                    self._passing[owner, member] = Passing(declared["passing"], self._builder)
                report = found[owner]["members"].get(member, {})
                written = [report["name"]] if "name" in report else []
                self._spellings[owner, member] = written + declared["spellings"]
                if declared["attribute"]:
                    self._attributes.add((owner, member))
                # An object of an interface may be of any class, each with its own spelling.
                elif written and "late" not in report and "new" in wanted["members"]:
                    self._settled[owner, member] = written[0]

    def forget(self) -> None:
        self.objects.clear()
        self.objects[None] = None
        if self._probe:
            self._probe.reset()

    def make(
        self, owner: str, member: str, receiver: str | None, args: list[Any], bind: str | None
    ) -> Action:
        if self._probe is None:
            return self._make(owner, member, receiver, args, bind)
        if owner == "#probe":
            return self._probe.answer(member, args), None
        return self._probe.limited(self._make(owner, member, receiver, args, bind)[0]), receiver

    def _make(
        self, owner: str, member: str, receiver: str | None, args: list[Any], bind: str | None
    ) -> Action:
        name = self._settled.get((owner, member))
        plain = _MUTABLE.isdisjoint(map(type, args))
        special = _OPERATORS.get(member) or _OPERATORS.get(name or "") if receiver else None
        spellings = self._spellings.get((owner, member), [member])
        if receiver and member == "compareTo" and spellings[0] in ("__lt__", "__gt__"):
            special = three_way
        passing = self._passing.get((owner, member))
        if receiver and plain and not (bind or passing):
            if special and not args:
                return special, receiver
            if name and not special:
                return operator.methodcaller(name, *args), receiver
        is_attribute = (owner, member) in self._attributes

        def function(target: Any) -> Any:
            if special:
                return partial(special, target)
            if member == "new":
                return self._class(owner)
            holders = [target] if receiver else [self._class(owner)] if owner else self.modules
            found = _member(holders, spellings)
            return (lambda *unused: found) if is_attribute else found

        def invoke(target: Any) -> object:
            if passing:
                result, seen = passing.call(function(target), target, args)
            else:
                given = args if plain else [self._builder.build(one) for one in args]
                result = seen = function(target)(*given)
            if bind:
                self.objects[bind] = result
            return None if member == "new" else seen

        return invoke, receiver

    def _class(self, name: str) -> Any:
        kind = find_class(self.modules, name)
        return find_class(self._loader.given_modules(), name) if kind is None else kind


def _member(holders: Sequence[Any], spellings: Sequence[str]) -> Any:
    for name in spellings:
        for holder in holders:
            if (found := getattr(holder, name, _ABSENT)) is not _ABSENT:
                return found
    return getattr(holders[0], spellings[0])
