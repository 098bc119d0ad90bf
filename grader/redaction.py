"""The student's copy of a report. Every output for students passes through here first."""

from dataclasses import replace

from grader.model.outcomes import Fault, Outcome, Status, fault_id
from grader.model.report import Cause, Report

HIDDEN_ABOUT = "A hidden check"

_MESSAGES = {
    Status.PASSED: "",
    Status.FAILED: "Its inputs and values are not shown.",
    Status.BLOCKED: "Not run, because an earlier check failed.",
    Status.NEEDS_REVIEW: "A person will grade this check.",
    Status.NOT_RUN: "Course staff run this hidden check.",
    Status.ERROR: "The grader could not run this check. Course staff can see why.",
}


def redact(report: Report) -> Report:
    """Leave of a hidden check its name, hint and points, and drop the notes for staff."""
    hints = {outcome.check.name: outcome.check.hint for outcome in report.checks}
    return replace(
        report,
        checks=tuple(map(_redact_outcome, report.checks)),
        causes=tuple(_redact_cause(cause, hints) for cause in report.causes),
    )


def _redact_outcome(outcome: Outcome) -> Outcome:
    check, status = outcome.check, outcome.status
    if check.hidden:
        # Built anew, so that a field added to Outcome stays hidden until it is listed here.
        message = _MESSAGES[status]
        if outcome.blocked_by:
            message = f"Not run, because {outcome.blocked_by} failed."
        return Outcome(
            replace(check, about=HIDDEN_ABOUT),
            status,
            outcome.score,
            message,
            _hidden_fault(check.name) if status.lost else None,
            blocked_by=outcome.blocked_by,
        )
    if not outcome.findings:
        return outcome
    return replace(outcome, findings=tuple(one for one in outcome.findings if not one.staff_only))


def _redact_cause(cause: Cause, hints: dict[str, str]) -> Cause:
    if not cause.hidden:
        return cause
    fault = _hidden_fault(cause.checks[0])
    # With the fault withheld, the hint is all there is to go by, whatever the fault was.
    hint = cause.hint or next(filter(None, map(hints.get, cause.checks)), "")
    return replace(cause, id=fault.id, fault=fault, hint=hint, rule="", when="", suspects=())


def _hidden_fault(name: str) -> Fault:
    return Fault(
        id=fault_id("hidden", name),
        summary=f"{HIDDEN_ABOUT} failed",
        detail=_MESSAGES[Status.FAILED],
    )
