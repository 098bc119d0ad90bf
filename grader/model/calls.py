"""Questions for a submission, and its answers. No expected value is among them."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, TypeAlias

from grader.model.outcomes import Location
from grader.model.types import as_key

Value: TypeAlias = bool | int | float | str | list[Any] | dict[Any, Any] | None
"""Plain data. Tuples and arrays arrive as lists, and sets as sorted lists."""

BROKEN_RULE = "a broken rule"
"""The type of a `Raised` for a call that returned, but did what its declaration forbids."""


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
    stdin: str | None = None
    """The lines that the call can read. With None, a call that reads is stopped."""

    def encode(self) -> list[Any]:
        """As hosts get it and answer keys store it: `[owner, member, receiver, args, bind]`.

        Among the arguments a handle is `{"ref": name}`, and a map `{"map": [[key, value], ...]}`.
        `stdin` follows, where there is one.
        """
        row = [self.owner, self.member, self.receiver, _encode(self.args), self.bind]
        return row if self.stdin is None else [*row, self.stdin]

    @cached_property
    def as_json(self) -> str:
        """Unlike equality, it tells True from 1."""
        return json.dumps(self.encode(), separators=(",", ":"))

    @classmethod
    def decode(cls, row: list[Any]) -> "Call":
        """Format 1 of the answer key has rows without the last two, and maps with text keys."""
        owner, member, receiver, args, bind, *stdin = row if len(row) > 3 else [*row, [], None]
        return cls(owner, member, receiver, tuple(_decode(args)), bind, *stdin)


def _encode(value: object) -> object:
    if isinstance(value, Handle):
        return {"ref": value.name}
    if isinstance(value, dict):
        return {"map": _encode(list(value.items()))}
    return list(map(_encode, value)) if isinstance(value, list | tuple) else value


def _decode(data: Any) -> Any:
    match data:
        case {"ref": name}:
            return Handle(name)
        case {"map": entries}:
            pairs = entries.items() if isinstance(entries, dict) else entries
            return {as_key(_decode(key)): _decode(item) for key, item in pairs}
    return list(map(_decode, data)) if isinstance(data, list) else data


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
