"""What every kind of report says about a score, so that all of them say the same."""

from decimal import Decimal

from grader.model.outcomes import Fault, Location, Outcome, Status
from grader.model.report import Cause, LevelScore, Report, format_points
from grader.model.submission import Commit

STATUS_LABELS = {
    Status.PASSED: "passed",
    Status.FAILED: "failed",
    Status.BLOCKED: "blocked",
    Status.NEEDS_REVIEW: "to be marked",
    Status.NOT_RUN: "not run",
    Status.ERROR: "grader error",
}


def counted(amount: int | Decimal, noun: str) -> str:
    """`1 check`, `2.5 points`."""
    return f"{format_points(Decimal(amount))} {noun}{'' if amount == 1 else 's'}"


def signed(points: Decimal) -> str:
    return f"{'+' if points > 0 else ''}{format_points(points)}"


def share(part: Decimal, whole: Decimal, steps: int = 50) -> int:
    """The percentage of a bar to fill. Less than all leaves a gap, and more than none shows."""
    if part <= 0 or whole <= 0:
        return 0
    if part >= whole:
        return 100
    return max(1, int(part * steps / whole)) * 100 // steps


def bar(scored: Report | LevelScore, steps: int = 50) -> tuple[int, int]:
    """The percentages to fill as earned and as pending. Only lost points leave a gap."""
    earned = share(scored.score, scored.max_score, steps)
    pending = share(scored.score + scored.pending, scored.max_score, steps) - earned
    if scored.pending and not pending and earned > 100 // steps:
        return earned - 100 // steps, 100 // steps
    return earned, pending


def checkable(scored: Report | LevelScore) -> Decimal:
    """The points that have been earned or lost, which leaves out the pending ones."""
    return scored.max_score - scored.pending


def headline(report: Report) -> str:
    if report.pending and not checkable(report):
        return "No points have been decided yet"
    score = f"{format_points(report.score)} of {counted(checkable(report), 'point')}"
    return f"{score} checked so far" if report.pending else score


def still_to_come(report: Report) -> str:
    """Says which points are pending and why. Empty where there are none."""
    reasons: dict[str, Decimal] = {}
    for outcome in report.checks:
        if outcome.status.pending and outcome.check.points:
            why = _why_pending(outcome)
            reasons[why] = reasons.get(why, Decimal(0)) + outcome.check.points
    if not reasons:
        return ""
    parts = ", ".join(f"{format_points(points)} {why}" for why, points in reasons.items())
    amount = f"{format_points(report.pending)} of the {counted(report.max_score, 'point')}"
    return f"Still to be graded: {amount} ({parts if len(reasons) > 1 else next(iter(reasons))})."


def _why_pending(outcome: Outcome) -> str:
    if outcome.status is Status.NEEDS_REVIEW:
        return "for course staff to mark"
    if outcome.status is Status.ERROR:
        return "in checks that the grader could not run"
    return "in hidden checks" if outcome.check.hidden else "in levels that were not run"


def all_clear(report: Report) -> str:
    """Good news, where there is some. It goes beside `still_to_come`, never in its place."""
    if report.exit_status or not any(each.status is Status.PASSED for each in report.checks):
        return ""
    if any(outcome.status.pending for outcome in report.checks):
        return "Nothing to fix in what has been checked so far."
    return "Full marks." if report.score >= report.max_score else "No check failed."


def grader_errors(report: Report) -> list[str]:
    """What went wrong on the grader's side, each said once."""
    errors = (outcome.message for outcome in report.checks if outcome.status is Status.ERROR)
    return list(dict.fromkeys(errors))


def why_not_graded(report: Report) -> str:
    """What keeps a whole submission waiting for a person. The student can often mend it."""
    if not report.subject.refused:
        return ""
    waiting = (each for each in report.checks if each.status is Status.NEEDS_REVIEW)
    return next((each.message for each in waiting if _has_own_message(each)), "")


def _has_own_message(outcome: Outcome) -> bool:
    return outcome.check.kind != "rubric" and not outcome.check.hidden


def level_score(level: LevelScore) -> str:
    if level.pending and not checkable(level):
        return f"{format_points(level.pending)} pending"
    score = f"{format_points(level.score)} / {format_points(checkable(level))}"
    return f"{score} so far" if level.pending else score


def level_title(level: LevelScore) -> tuple[str, str]:
    """Its name and title, unless the title says the name again: `review`, `Review by a TA`."""
    repeated = level.title.lower().split()[:1] == [level.name.lower()]
    return ("", level.title) if repeated else (level.name, level.title)


def is_complete(level: LevelScore) -> bool:
    return level.score >= level.max_score > 0


def is_clear(scored: Report | LevelScore) -> bool:
    """Something has been checked, and no point is lost."""
    return scored.score >= checkable(scored) > 0


def cost(cause: Cause) -> str:
    checks = counted(len(cause.checks), "hidden check" if cause.hidden else "check")
    return f"{checks}, {counted(cause.points, 'point')}"


def before_adjustments(report: Report) -> Decimal:
    return report.score - sum(adjustment.points for adjustment in report.adjustments)


def transcript(report: Report, fault: Fault) -> tuple[str, ...]:
    """Python's calls stand behind the prompt at which the student could type them."""
    prompt = ">>> " if report.subject.language == "python" and fault.reproduce else ""
    return tuple(prompt + line for line in fault.transcript)


def source_line(report: Report, location: Location | None) -> str:
    """The code at that place, if it is a line of a source file."""
    for source in report.subject.sources:
        if location and location.line and source.name == location.file:
            return "".join(source.text.split("\n")[location.line - 1 : location.line]).strip()
    return ""


def graded_commit(commit: Commit) -> str:
    subject = commit.message.strip().partition("\n")[0]
    return f"Graded commit {commit.sha[:10]} of {commit.time}: {subject}"


def values_say_it_all(fault: Fault) -> bool:
    """Whether the fault's detail would only repeat its expected and actual values."""
    return not fault.detail or fault.detail == f"expected {fault.expected}, got {fault.actual}"
