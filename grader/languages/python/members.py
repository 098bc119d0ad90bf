"""Finds the API's members by their Python spellings, and says how they differ."""

import re
from collections.abc import Collection
from functools import cache
from typing import Any

from grader.languages.base import Found
from grader.languages.protocol import decode_place, decode_remark
from grader.languages.python.snippets import literal
from grader.model.assignment import CONSTRUCTOR, FUNCTIONS, Api, Method
from grader.model.outcomes import Finding, Location
from grader.typos import nearest

_SPECIAL = {"new": ("__init__",), "toString": ("__str__", "__repr__")}
_WORD_START = re.compile(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])")
_NUMBER_START = re.compile(r"(?<=[A-Za-z])(?=[0-9])")


@cache
def spellings(member: str) -> tuple[str, ...]:
    """The API's own spelling first, then snake_case and camelCase."""
    if member in _SPECIAL:
        return _SPECIAL[member]
    snake = _WORD_START.sub("_", member).lower()
    camel = re.sub(r"(?<=[^_])_([a-z0-9])", lambda match: match[1].upper(), member)
    names = [member, snake, _NUMBER_START.sub("_", snake), camel]
    if member == "equals":
        names.append("__eq__")
    return tuple(dict.fromkeys(names))


def stand_ins(member: str, method: Method) -> tuple[str, ...]:
    """Special methods that do the job of a member so declared."""
    if member == "compareTo" and method.compare.sign:
        return "__lt__", "__gt__"
    return ("__iter__",) if member == "iterator" and method.returned.name == "iterator" else ()


class Lookup:
    """`survey` comes from `host.members`. One of another shape raises here, and never later."""

    def __init__(self, api: Api, survey: dict[str, Any], files: Collection[str], main: str) -> None:
        self._api = api
        self._files = files
        self._main = main
        self.found: dict[tuple[str, str | None], Found] = {}
        for owner in api.classes:
            report = survey[owner]
            itself = self.found[owner, None] = self._class(owner, report)
            for member in api.members(owner):
                self.found[owner, member] = (
                    itself if itself.name is None else self._member(owner, member, report)
                )

    def _class(self, owner: str, report: dict[str, Any]) -> Found:
        if "name" not in report:
            others = [name for name in report["others"] if name not in self._api.classes]
            message = f"There is no class {owner}."
            if guess := nearest(owner, others):
                message += f" You wrote {decode_remark(guess)}. Did you mean {owner}?"
            misspelt = (guess, owner) if guess else None
            return Found(None, (Finding(message, Location(self._main)),), misspelt)
        parents = self._api.classes[owner].extends
        missing = [name for name in parents if name not in report.get("ancestors", parents)]
        flaws = (
            Finding(
                f"{owner} must inherit from {name}: class {owner}({name}).", Location(self._main)
            )
            for name in missing
        )
        return Found(owner, tuple(flaws))

    def _member(self, owner: str, member: str, owner_report: dict[str, Any]) -> Found:
        report = owner_report["members"][member]
        if "name" in report:
            return Found(decode_remark(report["name"]))
        if report["problem"] == "missing":
            return self._missing(owner, member, owner_report["others"])
        message = self._explain(owner, member, report)
        return Found(None, (Finding(message, self._location(report.get("at"))),))

    def _missing(self, owner: str, member: str, others: dict[str, Any]) -> Found:
        names = spellings(member)
        wanted = names[0] if names[0].startswith("__") else " or ".join(names[:2])
        is_attribute = self._api.members(owner)[member].attribute
        if owner == FUNCTIONS:
            message = f"There is no {'variable' if is_attribute else 'function'} {wanted}."
        else:
            message = f"{owner} has no {'attribute' if is_attribute else 'method'} {wanted}."
        taken = {name for other in self._api.members(owner) for name in spellings(other)}
        spare = [name for name in others if name not in taken]
        decoys = (owner, "constructor") if member == CONSTRUCTOR else (member,)
        guess = next(filter(None, (nearest(name, spare) for name in (names[0], *decoys))), None)
        if guess is None:
            return Found(None, (Finding(message, Location(self._main)),))
        remedy = names[1] if "_" in guess and wanted != names[0] else names[0]
        message += f" You wrote {decode_remark(guess)}. Did you mean {remedy}?"
        return Found(None, (Finding(message, self._location(others[guess])),), (guess, remedy))

    def _explain(self, owner: str, member: str, report: dict[str, Any]) -> str:
        method = self._api.members(owner)[member]
        name = decode_remark(report["written"])
        on_object = owner != FUNCTIONS and not method.static
        params = [
            f"{one}={literal(method.defaults[one])}" if one in method.defaults else one
            for one in method.params
        ]
        header = f"def {name}({', '.join(['self'] * on_object + params)}):"
        match report["problem"]:
            case "self":
                return f"{name} lacks self, which is a method's first parameter. Write {header}"
            case "property":
                return f"{name} is a property, but is called as {name}(). Remove its @property."
            case "method":
                return (
                    f"{name} is defined with def, but is read without (). "
                    "Store it in a variable, or put @property above the def."
                )
            case "value":
                return f"{name} is a variable, but must be something to call. Write {header}"
            case "static":
                decorator = "@staticmethod and " if owner != FUNCTIONS else ""
                return (
                    f"{name} is called without an object, so has no self. Write {decorator}{header}"
                )
            case "names":
                return f"{name} is given {' and '.join(method.keywords)} by name. Write {header}"
            case "keywords":
                return f"{name} must take its arguments by position. Write {header}"
        takes = int(report["takes"])
        count = f"{takes} argument{'s' * (takes != 1)}{' besides self' * on_object}"
        return f"{name} takes {count}, but is given {len(method.params)}. Write {header}"

    def _location(self, place: object) -> Location:
        location = decode_place(place)
        return location if location and location.file in self._files else Location(self._main)
