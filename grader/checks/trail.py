"""How the reference's state stood after each call of a scenario.

No points depend on a trail. It shows where a failing submission first went astray.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Self

from grader.checks.changes import is_message
from grader.languages.base import Program
from grader.model.assignment import CONSTRUCTOR, Api
from grader.model.calls import Call, Opaque, Raised, Script, Stopped

View = Sequence[Any]


@dataclass(frozen=True)
class Trail:
    accessors: tuple[Call, ...]
    opening: int
    """How many calls come before the first view."""
    changes: Sequence[Sequence[Any]]
    """For each view, the places that changed and their new values, alternately."""

    @classmethod
    def decode(cls, data: Sequence[Any]) -> Self:
        accessors, opening, changes = data
        return cls(tuple(Call(*accessor) for accessor in accessors), opening, changes)

    def views(self) -> Iterator[View]:
        view: list[Any] = [None] * len(self.accessors)
        for change in self.changes:
            for place, value in zip(change[::2], change[1::2], strict=True):
                view[place] = value
            yield tuple(view)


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
    """A result that is no plain value is written as None, which a trail takes for unknown."""
    before: View = [None] * len(views[0])
    changes = []
    for view in views:
        plain = [None if isinstance(value, Opaque | Raised) else value for value in view]
        changes.append([x for at, new in enumerate(plain) if new != before[at] for x in (at, new)])
        before = plain
    return changes


def record_trail(program: Program, api: Api, actions: Sequence[Call]) -> list[Any] | None:
    """For `Trail.decode`: the state of the object that the first action constructs, if any."""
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
    written = [[call.owner, call.member, call.receiver] for call in accessors]
    return [written, 1, changes_in([row[:width] for row in rows])]
