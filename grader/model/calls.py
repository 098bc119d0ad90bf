"""Questions for a submission, and its answers. No expected value is among them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias

from grader.model.outcomes import Location

Value: TypeAlias = bool | int | float | str | list[Any] | dict[str, Any] | None
"""Plain data. Tuples and arrays arrive as lists, sets as sorted lists, map keys as text."""


@dataclass(frozen=True)
class Handle:
    """As an argument: the result that an earlier call of the scenario bound to this name."""

    name: str


@dataclass(frozen=True)
class Call:
    owner: str
    """The class of the API that the receiver is known as, or `FUNCTIONS`."""
    member: str
    """The name in the API, or `CONSTRUCTOR`."""
    receiver: str | None = None
    """A bound name. None for a constructor, a static method or a function."""
    args: tuple[Value | Handle, ...] = ()
    """Lists and maps may hold handles too."""
    bind: str | None = None


@dataclass(frozen=True, eq=False)
class Script:
    """Scenarios to run in one batch, each from fresh state.

    It hashes by identity, so a language can encode it once for a whole class. Long
    scripts reuse their `Call` objects.
    """

    scenarios: tuple[tuple[Call, ...], ...]


@dataclass(frozen=True)
class Opaque:
    """A result that is not plain data, or is too large to send."""

    description: str
    """Completes "got ...": `an object of class Score`, `text of 9,000,000 characters`."""


@dataclass(frozen=True)
class Raised:
    """The call threw an exception. The scenario goes on."""

    types: tuple[str, ...]
    """The simple name of its class, then those of its ancestors."""
    message: str
    location: Location | None = None


@dataclass(frozen=True)
class Stopped:
    """The call never came back. The script ends here."""

    reason: Literal["timeout", "input", "recursion", "memory", "output", "exit", "crash"]
    description: str
    """Completes "the call ...": `was still running after 1 s`."""
    location: Location | None = None
    slow: bool = False
    """Finding this out took a long time, so it counts as a hang. A timeout always does."""
    cumulative: bool = False
    """It was the script's time that ran out, and not the call's own."""


Reply: TypeAlias = Value | Opaque | Raised | Stopped


@dataclass(frozen=True)
class Trace:
    """What one scenario did."""

    replies: Sequence[Reply]
    """One for each call, up to and including one that was `Stopped`."""
    printed: Mapping[int, str] = field(default_factory=dict)
    """The start of what a call printed to standard output, by its index."""
