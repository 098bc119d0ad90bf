"""An exploration with its names looked up: everything that the search may try."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from grader.checks.matchers import Matcher
from grader.model.assignment import CONSTRUCTOR, Api, Method, split_outside_brackets
from grader.model.calls import Call, Opaque, Raised


@dataclass(frozen=True)
class Parameter:
    type: str
    choices: tuple[Any, ...] = ()
    range: tuple[float, float] | None = None


@dataclass(frozen=True)
class Action:
    """A call whose arguments are yet to be drawn."""

    owner: str
    member: str
    receiver: str | None
    parameters: tuple[Parameter, ...]


@dataclass(frozen=True)
class Made:
    """An object that every scenario begins by constructing."""

    owner: str
    name: str
    parameters: tuple[Parameter, ...]


@dataclass(frozen=True)
class Test:
    """A condition on the reference's state."""

    matchers: Mapping[str, Matcher]

    def holds(self, facts: Mapping[str, Any]) -> bool:
        return all(
            name in facts
            and not isinstance(facts[name], Opaque | Raised)
            and matcher.fits(facts[name], {})
            for name, matcher in self.matchers.items()
        )


@dataclass(frozen=True, kw_only=True)
class Space:
    name: str
    api: Api
    owner: str
    peers: Mapping[str, Made]
    """By class: the objects that are passed as arguments."""
    subject: Made | None
    """None where functions or static methods are explored."""
    instances: tuple[Call, ...]
    """Constructions of the subject. With none, its arguments are drawn."""
    phases: tuple[tuple[Action, ...], ...]
    accessors: tuple[Call, ...]
    """The subject's come last."""
    avoid: Test | None
    through: Test | None
    over: Test | None
    depth: int
    budget: int
    effort: int

    def method(self, call: Call) -> Method:
        return self.api.members(call.owner)[call.member]

    def members(self) -> list[tuple[str, str]]:
        """All that the search calls, each as its owner and name."""
        objects = [*self.peers.values(), *filter(None, [self.subject])]
        actions = [action for phase in self.phases for action in phase]
        return [
            *[(made.owner, CONSTRUCTOR) for made in objects],
            *[(action.owner, action.member) for action in actions],
            *[(call.owner, call.member) for call in self.accessors],
        ]

    def phase_of(self, call: Call, earliest: int) -> int | None:
        for phase in range(earliest, len(self.phases)):
            for action in self.phases[phase]:
                if action.member == call.member:
                    return phase
        return None


def split_type(type_: str) -> list[tuple[str, list[str]]]:
    """Each alternative's name and inner types: `list[int]` is `[("list", ["int"])]`."""
    alternatives = []
    for alternative in split_outside_brackets(type_, "|"):
        name, _, inner = alternative.partition("[")
        default = {"list": "int", "map": "text, int"}.get(name.strip(), "")
        alternatives.append(
            (name.strip(), split_outside_brackets(inner.removesuffix("]") or default, ","))
        )
    return alternatives
