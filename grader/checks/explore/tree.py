"""The scenarios tried so far. Those that begin alike share their first nodes."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Any

from grader.model.calls import Call, Reply


@dataclass(slots=True, eq=False, kw_only=True)
class Node:
    """One call, and how the reference stood after it."""

    parent: "Node | None"
    opening: tuple[Call, ...]
    """The calls that make the scenario's objects."""
    call: Call | None
    """None at a root, which stands for the opening."""
    reply: Reply
    printed: str
    view: tuple[Any, ...]
    """What each accessor returned. Empty where the constructor threw."""
    depth: int = 0
    phase: int = 0
    over: bool = False
    inside: bool = False
    """Whether `through` holds here."""
    passes: int = 0
    """How many times `through` has come to hold."""
    left_by: str = ""
    """The method that last made `through` cease to hold."""
    levels: tuple[Hashable, ...] = ()
    """Roughly how each family of accessors stands."""
    milestone: bool = False
    """The call moved two families of counts or more, as when one carries into the next."""
    recent: tuple[int, ...] = ()
    """The first calls since the last milestone or change of phase, each as its event."""
    stretch: int = 0
    """How many calls there have been since then."""
    effect: int = 0
    event: int = 0
    """What the call did, as a number that every node with that outcome shares."""
    features: tuple[int, ...] = ()
    children: "dict[str, Node | None]" = field(default_factory=dict)
    """By `name_of` the call. None marks a call that no scenario may make here."""

    @property
    def last_call(self) -> Call | None:
        """At a root, the construction of the explored object, if there is one."""
        return self.call or (self.opening[-1] if self.opening else None)

    @property
    def member(self) -> str:
        return call.member if (call := self.last_call) else ""

    @property
    def central(self) -> bool:
        """Whether `through` holds before or after the call."""
        return self.inside or bool(self.parent and self.parent.inside)

    def path(self) -> list["Node"]:
        """From the root to this node."""
        nodes = [self]
        while parent := nodes[-1].parent:
            nodes.append(parent)
        return nodes[::-1]

    def calls(self) -> list[Call]:
        """Those after the opening."""
        return [node.call for node in self.path() if node.call]


def name_of(call: Call) -> str:
    """Tells calls apart, as equality does not: `1 == True`, and lists cannot be hashed."""
    return f"{call.receiver}.{call.member}{call.args!r}"
