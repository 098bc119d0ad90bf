"""A class diagram, as far as it could be read."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from grader.checks.diagram.cells import Area
from grader.checks.diagram.notation import Member


class Head(StrEnum):
    """What a line ends in, worded for a report."""

    NONE = "nothing"
    TRIANGLE = "a hollow triangle"
    HOLLOW_DIAMOND = "a hollow diamond"
    FILLED_DIAMOND = "a filled diamond"
    OPEN_ARROW = "an open arrowhead"
    FILLED_ARROW = "a filled arrowhead"
    OTHER = "a mark that is not UML's"


@dataclass(frozen=True, kw_only=True, eq=False)
class Box:
    """A class."""

    name: str
    abstract: bool
    members: tuple[Member, ...]
    text: str
    area: Area
    collapsed: bool
    beside: Mapping[str, float]
    """Text that lies near the box and belongs to nothing, with its distance."""


@dataclass(frozen=True)
class End:
    box: Box
    head: Head
    labels: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class Link:
    """A line that is attached to a class at both ends."""

    ends: tuple[End, End]
    dashed: bool
    labels: tuple[str, ...]
    """Those that belong to neither end."""

    def seen_from(self, box: Box) -> tuple[End, End]:
        first, second = self.ends
        return (first, second) if first.box is box else (second, first)


@dataclass(frozen=True)
class Loose:
    """A line with a free end, or an arrowhead drawn as a shape of its own."""

    near: tuple[Box, ...]


@dataclass(frozen=True, kw_only=True)
class Drawing:
    boxes: tuple[Box, ...]
    links: tuple[Link, ...]
    loose: tuple[Loose, ...]
    stray_text: tuple[str, ...]
    """Text in notes, in other shapes, or in none."""
    has_pictures: bool
