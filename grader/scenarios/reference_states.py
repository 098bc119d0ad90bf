"""How the reference's state stood after each call of a scenario, and words for its changes.

No points depend on them. They show where a failing submission first went astray.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, Self

from grader.languages.base import Program
from grader.model.assignment import CONSTRUCTOR, Api, Method
from grader.model.calls import Call, Opaque, Raised, Script, Stopped

WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]|\d+")
NUMBER = re.compile(r"-?\d+(\.\d+)?")
View = Sequence[Any]


@lru_cache(maxsize=1024)
def family(member: str) -> str:
    """One name for accessors that differ in a lone letter or digit, as `getX` and `getY` do."""
    return " ".join("?" if len(word) == 1 else word.lower() for word in WORD.findall(member))


def is_message(method: Method) -> bool:
    """Text alone is taken to describe an object's state, and anything else to be part of it."""
    return method.result.name == "text"


def amount(value: Any) -> float | None:
    """A number's value, written as text or not, or a collection's size."""
    if isinstance(value, str):
        return _number_in(value)
    if isinstance(value, list | dict):
        return len(value)
    return value if type(value) in (int, float) else None


@lru_cache(maxsize=1024)
def _number_in(text: str) -> float | None:
    return float(text) if NUMBER.fullmatch(text.strip()) else None


def movement(before: Any, after: Any) -> str:
    if before == after:
        return "same"
    old, new = amount(before), amount(after)
    if new == 0:
        return "reset"
    if old is None or new is None or old == new:
        return "changed"
    return "up" if new > old else "down"


def shape(value: Any) -> str:
    """The value without its particulars: numbers keep their sign, and text loses its digits."""
    if isinstance(value, Raised):
        return f"raised {value.types[0]}"
    if isinstance(value, Opaque | Stopped):
        return type(value).__name__
    if isinstance(value, str):
        return _wording(value)
    if isinstance(value, list | dict):
        return f"{min(len(value), 3)} items"
    if type(value) in (int, float):
        return str(sign(value))
    return str(value)


@lru_cache(maxsize=4096)
def _wording(text: str) -> str:
    return " ".join(re.sub(r"\d+(\.\d+)?", "#", text).split())


def sign(number: float) -> int:
    return (number > 0) - (number < 0)


@dataclass(frozen=True)
class ReferenceStates:
    accessors: tuple[Call, ...]
    opening: int
    """How many calls come before the first view."""
    changes: Sequence[Sequence[Any]]
    """For each view, the places that changed and their new values, alternately."""

    @classmethod
    def decode(cls, data: Sequence[Any]) -> Self:
        accessors, opening, changes = data
        return cls(tuple(map(Call.decode, accessors)), opening, changes)

    @cached_property
    def views(self) -> Sequence[View]:
        views = []
        view: list[Any] = [None] * len(self.accessors)
        for change in self.changes:
            for place, value in zip(change[::2], change[1::2], strict=True):
                view[place] = value
            views.append(tuple(view))
        return views


def accessors_of(api: Api, owner: str, receiver: str) -> list[Call]:
    """The methods that take nothing and return plain data."""
    return [
        Call(owner, member, receiver)
        for member, method in api.members(owner).items()
        if member != CONSTRUCTOR
        and not (method.params or method.static)
        and method.returns not in ("void", *api.classes)
    ]


def changes_in(views: Sequence[View]) -> list[list[Any]]:
    """A result that is no plain value is written as None, which stands for unknown."""
    before: View = [None] * len(views[0])
    changes = []
    for view in views:
        plain = [None if isinstance(value, Opaque | Raised) else value for value in view]
        changes.append([x for at, new in enumerate(plain) if new != before[at] for x in (at, new)])
        before = plain
    return changes


def record_states(program: Program, api: Api, actions: Sequence[Call]) -> list[Any] | None:
    """For `decode`: the state of the object that the first action constructs, if any."""
    if not actions or actions[0].member != CONSTRUCTOR or not actions[0].bind:
        return None
    if not all(program.find(call.owner, call.member).name for call in actions):
        return None
    members = api.members(actions[0].owner)
    accessors = [
        call
        for call in accessors_of(api, actions[0].owner, actions[0].bind)
        if not is_message(members[call.member]) and program.find(call.owner, call.member).name
    ]
    # Reading twice gives away a method such as `pop`, which only looks like an accessor.
    calls = tuple(call for action in actions for call in (action, *accessors, *accessors))
    replies = program.run(Script((calls,)))[0].replies
    if not accessors or isinstance(replies[-1], Stopped):
        return None
    width = len(accessors)
    rows = [replies[at + 1 : at + 1 + 2 * width] for at in range(0, len(calls), 1 + 2 * width)]
    if any(row[:width] != row[width:] for row in rows):
        return None
    written = [call.encode() for call in accessors]
    return [written, 1, changes_in([row[:width] for row in rows])]
