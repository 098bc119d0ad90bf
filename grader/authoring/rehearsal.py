"""Tries a drafted assignment on its own reference, before anything is written for good."""

from pathlib import Path

from grader import engine, intake
from grader.authoring.repetition import endings
from grader.checks.base import Blocked, Recorded
from grader.checks.workspace import Workspace
from grader.model.errors import GraderError
from grader.model.outcomes import Outcome, Status
from grader.spec.loader import read_assignment

_CHANCE = (
    "The reference answers differently each time. For chance, write a `statistics` check instead."
)


def unsound_checks(folder: Path, shown_as: Path) -> dict[str, str]:
    """The explored checks that the reference cannot answer or does not pass, each with why.

    Raises `GraderError` if it fails any other, as when it does not compile.
    """
    assignment = read_assignment(folder)
    reference = intake.read(assignment.references[0], assignment)
    unsound = {}
    with Workspace(assignment, reference) as workspace:
        grading = engine.Grading(workspace)
        for check in assignment.checks:
            procedure = assignment.procedures[check.name]
            if not isinstance(procedure, Recorded):
                _require_pass(grading.outcome(check), shown_as)
                continue
            try:
                ready = procedure.with_answers(procedure.record(check, workspace))
                if endings(check, ready, workspace) != {Status.PASSED}:
                    unsound[check.name] = _CHANCE
            except (Blocked, GraderError) as why:
                unsound[check.name] = str(why)
    return unsound


def _require_pass(outcome: Outcome, reference: Path) -> None:
    if outcome.status is Status.ERROR:
        raise GraderError(outcome.message)
    if fault := outcome.fault:
        line = f":{fault.location.line}" if fault.location and fault.location.line else ""
        raise GraderError(f"{reference}{line}: {fault.detail}\nMend the model solution first.")
