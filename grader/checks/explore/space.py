"""An exploration as assignment.yaml writes it, and with its names looked up."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from grader.checks.explore.assumed import Assumption
from grader.model.assignment import CONSTRUCTOR, Api, Form, Method
from grader.model.calls import Call, Opaque, Raised
from grader.model.types import Type
from grader.scenarios.matchers import Matcher

Condition: TypeAlias = Mapping[str, Any]
"""What accessors return, or what the constructor was given, by name. Every entry must hold."""


@dataclass(frozen=True, kw_only=True)
class Exploration(Form):
    """The calls that may be made. The grader finds the scenarios worth keeping."""

    of: str | None = None
    """The class to explore, with constructor arguments drawn from their types."""
    instances: tuple[str, ...] = ()
    """Start from these instead. With neither key, the assignment's functions are explored."""
    calls: tuple[str, ...] = ()
    """The methods or functions that may be called, in any order."""
    phases: tuple[tuple[str, ...], ...] = ()
    """Instead of `calls`: a scenario may skip a phase, but never returns to an earlier one."""
    arguments: Mapping[str, tuple[Any, ...]] = field(default_factory=dict)
    """The only values to pass for a parameter, by `parameter` or `method.parameter`."""
    ranges: Mapping[str, tuple[float, float]] = field(default_factory=dict)
    """The least and greatest number to pass for a parameter, named in the same way."""
    examples: Mapping[str, tuple[tuple[Any, ...], ...]] = field(default_factory=dict)
    """By method or function: the arguments of calls that the handout allows. They are varied."""
    assume: Mapping[str, Assumption] = field(default_factory=dict)
    """What the handout promises, by `parameter`, `method.parameter` or `method`."""
    avoid: Condition = field(default_factory=dict)
    """No scenario reaches a state like this."""
    through: Condition = field(default_factory=dict)
    """Every scenario reaches a state like this, and nothing is watched before it does."""
    over: Condition = field(default_factory=dict)
    """From a state like this on, the calls of every phase may be made."""
    depth: int | None = None
    """The most calls in one scenario. By default 12 on an object, and 1 of a function."""
    budget: int = 600
    """The most calls that one check makes of a submission, unless the check says."""
    effort: int = 4000
    """How many calls are tried on the reference, to choose those from."""

    def __post_init__(self) -> None:
        if self.of is not None and self.instances:
            raise ValueError("give either `of` or `instances`, not both")
        if self.calls and self.phases:
            raise ValueError("give either `calls` or `phases`, not both")
        if self.depth is not None and not 1 <= self.depth <= 1000:
            raise ValueError("depth must be from 1 to 1000")
        verify_count("budget", self.budget)
        verify_count("effort", self.effort)
        for name, values in self.arguments.items():
            if not values:
                raise ValueError(f"list at least one value for {name}")
        for name, (least, greatest) in self.ranges.items():
            if not least <= greatest:
                raise ValueError(f"write the range of {name} as [least, greatest]")


def verify_count(key: str, calls: int) -> None:
    if not 10 <= calls <= 100_000:
        raise ValueError(f"{key} must be from 10 to 100000")


@dataclass(frozen=True)
class Parameter:
    type: Type
    choices: tuple[Any, ...] = ()
    range: tuple[float, float] | None = None
    has_default: bool = False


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


@dataclass(frozen=True)
class Domain:
    """The calls of one member that are inside the handout."""

    names: tuple[str, ...]
    """Of its parameters."""
    examples: tuple[tuple[Any, ...], ...]
    assumed: Mapping[str, Assumption]
    """By parameter."""
    call: Assumption
    not_when: Test | None
    may_give_null: bool

    def is_refusal(self, reply: Any) -> bool:
        """Null in place of a value, as from `pop` when empty, says no as an exception does."""
        return isinstance(reply, Raised) or (reply is None and not self.may_give_null)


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
    domains: Mapping[tuple[str, str], Domain]
    """By owner and member. Empty with neither `examples` nor `assume`."""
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
