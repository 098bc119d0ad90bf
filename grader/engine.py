"""Runs an assignment's checks on a submission."""

from collections.abc import Callable
from dataclasses import replace
from decimal import Decimal
from itertools import accumulate

from grader.kinds import kind_of
from grader.languages import LANGUAGES
from grader.model.assignment import Assignment
from grader.model.errors import GraderError
from grader.model.outcomes import (
    STUB_MESSAGE,
    Blocked,
    Check,
    Fault,
    Outcome,
    Outcomes,
    Repair,
    Status,
    Subject,
    Suspect,
    failed,
    fault_id,
    needs_review,
)
from grader.model.submission import SourceFile, Submission
from grader.sandbox import explain, isolation
from grader.typos import unknown_name
from grader.version import VERSION
from grader.workspace import Workspace

_EXTRA_CHARACTERS = 100_000

Gate = Callable[[Check], None]
"""Is asked just before a check starts, and raises `Blocked` to keep it from running."""


def run(
    assignment: Assignment,
    submission: Submission,
    level: str | None = None,
    gate: Gate | None = None,
) -> Outcomes:
    """Run every check, or those up to and including `level`."""
    wanted = levels_up_to(assignment, level)
    if submission.language and not submission.refusal:
        submission = LANGUAGES[submission.language].screen(assignment, submission)
    upcoming = [check for check in assignment.checks if check.level in wanted]

    def grade(workspace: Workspace) -> Outcomes:
        grading = Grading(workspace, gate)
        checks = tuple(
            grading.outcome(check)
            if check.level in wanted
            else Outcome(check, Status.NOT_RUN, message=f"Checking stopped after {level}.")
            for check in assignment.checks
        )
        if any(one.fault and one.fault.evidence for one in checks):
            from grader.scenarios.diagnosis import diagnosed

            checks = diagnosed(checks, workspace)
        for step in workspace.afterwards:
            checks = step(checks, workspace)
        return Outcomes(
            subject=_subject(assignment, submission, tuple(workspace.shown.values())),
            levels=assignment.levels,
            checks=checks,
            notices=workspace.notices,
        )

    with Workspace(assignment, submission, upcoming) as workspace:
        repaired = workspace.repair()
        if repaired is None or assignment.repair_penalty is None:
            return grade(workspace)
        with Workspace(assignment, repaired.submission, upcoming, repaired) as copy:
            lines = [patch.location for patch in repaired.patches if assignment.suspects]
            fault = replace(repaired.fault, suspects=Suspect.at(lines))
            repair = Repair(fault=fault, penalty=assignment.repair_penalty)
            outcomes = replace(grade(copy), repair=repair)
        if not repaired.ran:
            return outcomes
        # The slip may cost less than the penalty, as in a method that few checks call.
        as_written = grade(workspace)
        kept = _within_reach(outcomes) * (100 - repair.penalty) / 100
        return outcomes if kept > _within_reach(as_written) else as_written


def _within_reach(outcomes: Outcomes) -> Decimal:
    """The points that are earned or still pending."""
    points = (one.check.points if one.status.pending else one.score for one in outcomes.checks)
    return sum(points, Decimal(0))


def levels_up_to(assignment: Assignment, level: str | None) -> list[str]:
    names = [one.name for one in assignment.levels]
    if level is None:
        return names
    if level not in names:
        raise GraderError(unknown_name("level", level, names))
    return names[: names.index(level) + 1]


class Grading:
    """Runs checks in order, and remembers which one reported each fault first."""

    def __init__(self, workspace: Workspace, gate: Gate | None = None) -> None:
        self._workspace = workspace
        self._gate = gate
        self._earlier: dict[str, Outcome] = {}
        self._reporters: dict[tuple[str, bool], str] = {}

    def outcome(self, check: Check) -> Outcome:
        outcome = self._unmet_need(check) or self._blame_stub(self._attempt(check))
        self._earlier[check.name] = outcome
        if outcome.status is Status.FAILED and outcome.fault:
            for reported in (outcome.fault.id, *(finding.id for finding in outcome.findings)):
                self._reporters.setdefault((reported, check.hidden), check.name)
        return outcome

    def _unmet_need(self, check: Check) -> Outcome | None:
        needed = [self._earlier[name] for name in check.needs if name in self._earlier]
        if repaired := self._workspace.repaired:
            # What such a check asks for is true of the copy.
            needed = [one for one in needed if one.fault is not repaired.fault]
        for earlier in needed:
            if earlier.status.lost and earlier.fault:
                return _blocked(check, earlier.fault, earlier.blocked_by or earlier.check.name)
        for earlier in needed:
            if earlier.status.pending:
                return Outcome(check, earlier.status, message=f"Waits for {earlier.check.name}.")
        return None

    def _attempt(self, check: Check) -> Outcome:
        workspace = self._workspace
        refusal = workspace.submission.refusal
        if refusal and kind_of(check).automatic:
            if refusal.needs_review:
                return needs_review(check, refusal.detail)
            fault = Fault(id=fault_id(refusal.id), summary=refusal.summary, detail=refusal.detail)
            # The check's hint is about code, and there is none.
            return self._shared_fault(replace(check, hint=""), fault)
        try:
            if self._gate:
                self._gate(check)
            return workspace.assignment.procedures[check.name].run(check, workspace)
        except Blocked as blocked:
            is_off_topic = blocked.fault.is_off_topic or kind_of(check).behaviour
            return self._shared_fault(check, replace(blocked.fault, is_off_topic=is_off_topic))
        except Exception as error:  # A full disk or a bug of ours is never a student's zero.
            return Outcome(check, Status.ERROR, message=explain(error))

    def _blame_stub(self, outcome: Outcome) -> Outcome:
        """A check that met a stubbed method fails for the error in that method."""
        repaired, fault = self._workspace.repaired, outcome.fault
        if not (repaired and fault and STUB_MESSAGE in f"{fault.detail} {fault.actual}"):
            return outcome
        blamed = self._shared_fault(outcome.check, replace(repaired.fault))
        return replace(blamed, score=outcome.score)

    def _shared_fault(self, check: Check, fault: Fault) -> Outcome:
        # A public check is never blocked by a hidden one, whose fault the student cannot see.
        for hidden in (False, check.hidden):
            if reporter := self._reporters.get((fault.id, hidden)):
                return _blocked(check, fault, reporter)
        return failed(check, fault)


def _blocked(check: Check, fault: Fault, reporter: str) -> Outcome:
    message = f"Not run, because {reporter} failed. {fault.summary.rstrip('.')}."
    brief = replace(fault, transcript=(), reproduce="", pictures=(), evidence=None)
    return Outcome(check, Status.BLOCKED, message=message, fault=brief, blocked_by=reporter)


def _shown(extras: tuple[SourceFile, ...]) -> tuple[SourceFile, ...]:
    """Helper files belong in a report. A library that was copied in would drown it."""
    totals = accumulate(len(file.text) + 1000 for file in extras)
    return extras[: sum(total <= _EXTRA_CHARACTERS for total in totals)]


def _subject(
    assignment: Assignment, submission: Submission, programs: tuple[SourceFile, ...]
) -> Subject:
    return Subject(
        assignment=assignment.name,
        title=assignment.title,
        suite_sha256=assignment.sha256,
        grader_version=VERSION,
        submission_id=submission.id,
        submission_sha256=submission.sha256,
        language=submission.language,
        isolation=isolation(),
        sources=submission.sources + _shown(submission.extras) or _shown(programs),
        commit=submission.commit,
        refused=submission.refusal is not None,
        undecided=submission.undecided,
    )
