"""What people add to the automatic outcomes."""

from dataclasses import dataclass
from decimal import Decimal


@dataclass(frozen=True, kw_only=True)
class Mark:
    """A score for a check. It settles a pending check and overrules any other."""

    check: str
    score: Decimal
    reason: str = ""
    by: str = ""


@dataclass(frozen=True, kw_only=True)
class Dismissal:
    """An automatic finding that a TA overruled."""

    check: str
    finding: str
    reason: str
    by: str = ""


REPAIR_PENALTY = "repair-penalty"
"""The finding of a `Dismissal` that overrules the penalty for a repair. It names no check."""


@dataclass(frozen=True, kw_only=True)
class Comment:
    text: str
    file: str | None = None
    line: int | None = None
    points: Decimal = Decimal(0)
    """Added to the total, so a deduction is negative."""
    by: str = ""


@dataclass(frozen=True, kw_only=True)
class Penalty:
    """A percentage of what was earned, for lateness or by a TA."""

    percent: Decimal
    reason: str
    by: str = ""


@dataclass(frozen=True, kw_only=True)
class Marks:
    scores: tuple[Mark, ...] = ()
    dismissals: tuple[Dismissal, ...] = ()
    comments: tuple[Comment, ...] = ()
    penalties: tuple[Penalty, ...] = ()
    stale: bool = False
    """The student's files changed after these marks were made."""


NO_MARKS = Marks()
