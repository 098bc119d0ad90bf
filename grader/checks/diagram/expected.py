"""What an instructor asks to see in a diagram, read from the YAML's short notation."""

import re
from dataclasses import dataclass

from grader.checks.diagram.drawing import Head
from grader.checks.diagram.notation import DrawnMember, LabelLine, read_members

ANY_NAME = "any"
"""In place of a member's name: the student chooses it."""

_RELATION = re.compile(r"(\w+) +(\w+) +(?:([\d*][\d.*]*) +)?(\w+)")


@dataclass(frozen=True)
class Notation:
    """How one kind of relation is drawn."""

    head: Head
    at_subject: bool
    """Whether the head is at the class that the sentence starts with."""
    dashed: bool = False


NOTATIONS = {
    "inherits": Notation(Head.TRIANGLE, at_subject=False),
    "implements": Notation(Head.TRIANGLE, at_subject=False, dashed=True),
    "aggregates": Notation(Head.HOLLOW_DIAMOND, at_subject=True),
    "composes": Notation(Head.FILLED_DIAMOND, at_subject=True),
    "knows": Notation(Head.OPEN_ARROW, at_subject=False),
    "uses": Notation(Head.OPEN_ARROW, at_subject=False, dashed=True),
}


@dataclass(frozen=True)
class Relation:
    subject: str
    verb: str
    multiplicity: str | None
    object: str

    @property
    def notation(self) -> Notation:
        return NOTATIONS[self.verb]

    @property
    def ends(self) -> tuple[str, str]:
        """The class with the head, then the other."""
        pair = self.subject, self.object
        return pair if self.notation.at_subject else pair[::-1]

    def __str__(self) -> str:
        return f"{self.subject} {self.verb} {self.object}"


@dataclass(frozen=True, kw_only=True)
class Expected:
    classes: tuple[str, ...] = ()
    members: tuple[tuple[str, DrawnMember], ...] = ()
    """Each with the name of its class."""
    abstract: tuple[tuple[str, str], ...] = ()
    """A class and one of its operations, or "" for the class itself."""
    relations: tuple[Relation, ...] = ()

    def __add__(self, other: "Expected") -> "Expected":
        return Expected(
            classes=self.classes + other.classes,
            members=self.members + other.members,
            abstract=self.abstract + other.abstract,
            relations=self.relations + other.relations,
        )

    @property
    def names(self) -> tuple[str, ...]:
        """Every class that is mentioned."""
        owners = (owner for owner, _ in (*self.members, *self.abstract))
        ends = (name for relation in self.relations for name in relation.ends)
        return tuple(dict.fromkeys((*self.classes, *owners, *ends)))

    def members_of(self, name: str) -> list[DrawnMember]:
        return [member for owner, member in self.members if owner == name]


def read_member(text: str) -> DrawnMember:
    members = read_members(LabelLine(text))
    if len(members) != 1:
        raise ValueError(f"'{text}' is not one member. Write 'size: Integer' or 'grow(amount)'.")
    return members[0]


def read_relation(text: str) -> Relation:
    found = _RELATION.fullmatch(text.strip())
    if found is None or found[2] not in NOTATIONS:
        raise ValueError(
            f"'{text}' is not a relation. Write 'Car aggregates 4 Wheel', with or without "
            f"the number, and one of these verbs: {', '.join(NOTATIONS)}."
        )
    return Relation(*found.groups())
