"""What `grader new` learns from a model solution, in any language."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from enum import Flag, auto

from grader.model.assignment import Method

TO_STRING = "toString"


class Effect(Flag):
    """What a method may do beside returning a value."""

    NONE = 0
    CHANGES = auto()
    RAISES = auto()
    PRINTS = auto()


def reached_effects(
    name: str, own: Mapping[str, Effect], calls: Mapping[str, Collection[str]]
) -> Effect:
    """Those of a method and of every method that it calls, however indirectly."""
    effects, reached = Effect.NONE, [name]
    for method in reached:
        effects |= own[method]
        reached.extend(one for one in calls[method] if one in own and one not in reached)
    return effects


class Unusable(Exception):
    """Checks cannot call this member. The message completes "it is left out: ..."."""


@dataclass(frozen=True, kw_only=True)
class Member:
    """A constructor, method or function, in the types of assignment.yaml."""

    name: str
    method: Method
    guessed: tuple[str, ...] = ()
    """The parameters whose types the source does not state."""
    characters: tuple[str, ...] = ()
    """The parameters of type text that take a single character."""
    effects: Effect = Effect.NONE

    @property
    def is_accessor(self) -> bool:
        looks = self.method.returns != "void" and not (self.method.params or self.method.static)
        return looks and not self.effects & (Effect.CHANGES | Effect.PRINTS)

    @property
    def is_observable(self) -> bool:
        """A call of it shows something, so a check on it can fail."""
        return self.method.returns != "void" or bool(self.effects & (Effect.RAISES | Effect.PRINTS))


@dataclass(frozen=True, kw_only=True)
class ClassOutline:
    name: str
    constructor: Member | None
    """None where checks cannot make an object of it."""
    members: tuple[Member, ...]
    """Inherited ones too."""
    public: bool = True


@dataclass(frozen=True, kw_only=True)
class Outline:
    language: str
    file: str
    """The name that students hand their work in under."""
    settings: Mapping[str, str] = field(default_factory=dict)
    """More keys for the language in assignment.yaml, with their values as YAML."""
    classes: tuple[ClassOutline, ...]
    functions: tuple[Member, ...]
    starter: str
    """The source with the same declarations and none of the solution."""
    left_out: tuple[str, ...]
    """A sentence for each public thing that checks cannot call."""
