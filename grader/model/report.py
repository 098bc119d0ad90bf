"""A scored submission, ready for any renderer."""

from dataclasses import dataclass
from decimal import Decimal

from grader.model.marks import Comment
from grader.model.outcomes import Fault, Outcome, Status, Subject, Suspect


def format_points(points: Decimal) -> str:
    """Every digit that counts and no more, so 66.99 never reads as 67."""
    return f"{points.normalize() + 0:f}"


@dataclass(frozen=True, kw_only=True)
class LevelScore:
    name: str
    title: str
    score: Decimal
    max_score: Decimal
    pending: Decimal


@dataclass(frozen=True, kw_only=True)
class Adjustment:
    points: Decimal
    reason: str
    by: str = ""
    rate: str = ""
    """How a penalty was worked out, such as `25% of 8`."""


@dataclass(frozen=True, kw_only=True)
class Cause:
    """One thing to fix, and the checks that it costs."""

    id: str
    level: str
    fault: Fault
    """The clearest of its failures: the lowest level's shortest."""
    hint: str
    checks: tuple[str, ...]
    points: Decimal
    hidden: bool
    """Its fault is a hidden check's. It then holds no public check."""
    rule: str = ""
    """What is right: the sentence of the check whose scenario is shown, if it is about this."""
    when: str = ""
    """Such as `only when isPlayingTiebreaks is true`."""
    suspects: tuple[Suspect, ...] = ()
    """Likeliest first, and six lines in all at most. Empty where the grader cannot tell."""


@dataclass(frozen=True, kw_only=True)
class Report:
    """`score` is the sum of the checks' scores and the adjustments."""

    subject: Subject
    score: Decimal
    max_score: Decimal
    pending: Decimal
    levels: tuple[LevelScore, ...]
    checks: tuple[Outcome, ...]
    causes: tuple[Cause, ...]
    adjustments: tuple[Adjustment, ...]
    comments: tuple[Comment, ...]
    notices: tuple[str, ...]

    @property
    def exit_status(self) -> int:
        """0 if nothing failed, 1 if the submission fell short, 2 if the grader did."""
        if any(outcome.status is Status.ERROR for outcome in self.checks):
            return 2
        lost = any(outcome.status.lost for outcome in self.checks)
        return int(lost or bool(self.causes) or self.subject.refused)
