"""An exploration as an instructor writes it, under `explorations:` in assignment.yaml."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from grader.model.assignment import Form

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
