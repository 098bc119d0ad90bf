"""A download, sorted by whose work each file is."""

from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum

from grader.classroom.downloads.listing import Item


class IdKind(StrEnum):
    USUAL = "usual"
    """The id that this layout has as a rule."""
    LOGIN = "login"
    """A login, where the platform usually gives a number of its own."""
    UNSURE = "unsure"
    """It may be no user's id: the file's name has two readings, or is anonymous."""


@dataclass(frozen=True)
class Student:
    id: str
    name: str
    aliases: tuple[str, ...] = ()
    """Other ids by which a gradebook may know the student."""
    id_kind: IdKind = IdKind.USUAL


@dataclass(frozen=True)
class Part:
    item: Item
    name: str
    """What the student called it. Empty for a folder that the platform made."""


@dataclass(frozen=True, kw_only=True)
class Handin:
    """One attempt, by a student or a group."""

    students: tuple[Student, ...]
    parts: tuple[Part, ...]
    time: datetime | None = None
    """Without a zone where the platform writes local time."""
    marked_late: bool = False

    @property
    def id(self) -> str:
        return min(student.id for student in self.students)


@dataclass(frozen=True)
class Leftover:
    """A file that is not graded."""

    name: str
    reason: str


@dataclass
class Download:
    handins: list[Handin] = field(default_factory=list)
    strays: list[Leftover] = field(default_factory=list)
    """What belongs to nobody."""
    set_aside: list[Leftover] = field(default_factory=list)
    """Earlier attempts, and the platform's own files."""

    def stray(self, item: Item, reason: str = "Its name points to no student.") -> None:
        self.strays.append(Leftover(item.name, reason))

    def put_aside(self, item: Item, reason: str) -> None:
        self.set_aside.append(Leftover(item.name, reason))


def shared_prefix(names: Collection[str], separators: str) -> str:
    """The longest start of all the names that ends in one of the separators."""
    first, last = min(names, default=""), max(names, default="")
    ends = (end for end in range(len(first), 0, -1) if first[end - 1] in separators)
    return next((first[:end] for end in ends if last.startswith(first[:end])), "")
