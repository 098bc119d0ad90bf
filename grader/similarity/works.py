"""What is compared, and what comes of it."""

from dataclasses import dataclass
from typing import Literal

from grader.model.submission import SourceFile

RarityKind = Literal["comment", "text", "number", "name", "wrong answer"]


@dataclass(frozen=True)
class WrongAnswer:
    """Two works have the same one where both fields are equal."""

    check: str
    answer: str
    """What the code did, in words for staff: "expected 2, got 3"."""


@dataclass(frozen=True, kw_only=True)
class Work:
    id: str
    """No two works of a comparison have the same."""
    files: tuple[SourceFile, ...]
    """A name's suffix tells the language. A notebook's text is its joined code cells."""
    wrong_answers: tuple[WrongAnswer, ...] = ()
    is_outside: bool = False
    """From `--against`. Two such works are no pair."""
    authors: frozenset[str] = frozenset()
    """Its students or its group. Two works with an author in common are no pair."""


@dataclass(frozen=True)
class Pair:
    a: str
    b: str
    """Ids. An outside work is always `b`."""
    score: float
    """From 0 to 1."""


@dataclass(frozen=True, order=True)
class Lines:
    file: str
    first: int
    last: int
    """Counted from 1. Both ends are included."""


@dataclass(frozen=True)
class Passage:
    """Code that both works have. Two passages may touch the same line."""

    a: Lines
    b: Lines


@dataclass(frozen=True)
class Rarity:
    """Something that both works have, and few others."""

    kind: RarityKind
    text: str
    works: int
    """How many works have it, these two included."""
    a: Lines | None = None
    b: Lines | None = None
    """None for a wrong answer."""


@dataclass(frozen=True)
class Evidence:
    passages: tuple[Passage, ...]
    """In the order of `a`."""
    rarities: tuple[Rarity, ...]
    """The most telling first."""
