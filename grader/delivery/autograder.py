"""What runs inside Gradescope's container, from `setup.sh` and `run_autograder`."""

import sys
import time
from dataclasses import replace
from pathlib import Path

import grader
from grader import engine, intake
from grader.checks.base import Blocked, fault_id
from grader.model.assignment import Assignment, Procedure
from grader.model.outcomes import Fault, Outcome, Outcomes, Status
from grader.redaction import redact
from grader.render import gradescope, plain, wording
from grader.scoring import score

SECONDS_IN_ALL = 570
"""Gradescope ends a run after ten minutes, and then shows nothing."""
SECONDS_FOR_RESULTS = 20
CPU_SHARE = 0.5


class TimelyProcedures(dict[str, Procedure]):
    """Blocks a check that might not end in time, so a slow submission keeps what it has earned.

    The procedures are not wrapped, since checks and intake recognise them by their types.
    """

    def __init__(self, assignment: Assignment, end: float) -> None:
        super().__init__(assignment.procedures)
        longest = max(assignment.limits.check_seconds, assignment.limits.build_seconds) / CPU_SHARE
        self._last_start = end - SECONDS_FOR_RESULTS - min(longest, SECONDS_IN_ALL / 2)
        self._untimed = {check.name for check in assignment.checks if check.kind == "rubric"}

    def __getitem__(self, name: str) -> Procedure:
        if time.monotonic() > self._last_start and name not in self._untimed:
            detail = "The checks before this one used up all the time that Gradescope allows."
            raise Blocked(Fault(id=fault_id("slow"), summary="The code is too slow", detail=detail))
        return super().__getitem__(name)


def grade(root: Path, seconds: float = SECONDS_IN_ALL) -> None:
    """Write `results/results.json`, and print for staff what the hidden checks found."""
    start = time.monotonic()
    assignment = grader.load_assignment(root / "source")
    assignment = replace(assignment, procedures=TimelyProcedures(assignment, start + seconds))
    outcomes = engine.run(assignment, intake.read(root / "submission", assignment))
    report = score(outcomes)
    public = redact(score(_without_hidden(outcomes)))
    draft = root / "results" / "results.part"
    draft.write_bytes(gradescope.render(redact(report), public, time.monotonic() - start).encode())
    draft.replace(draft.with_suffix(".json"))

    print(f"{wording.headline(report)}. Isolation: {report.subject.isolation}.")
    for outcome in report.checks:
        if outcome.check.hidden and outcome.status in (Status.FAILED, Status.ERROR):
            print(f"\n{outcome.check.name}: {plain.explain(report, outcome)}")


def rehearse(root: Path) -> None:
    """Grade the starter files, and exit with an error if the grader is at fault."""
    assignment = grader.load_assignment(root / "source")
    for starter in assignment.starters:
        report = grader.check(assignment, starter, show_hidden=True)
        if errors := wording.grader_errors(report):
            sys.exit(f"Grading does not work in this image: {errors[0]}")
    print(f"Ready to grade {assignment.title}.")


def _without_hidden(outcomes: Outcomes) -> Outcomes:
    checks = (Outcome(o.check, Status.NOT_RUN) if o.check.hidden else o for o in outcomes.checks)
    return replace(outcomes, checks=tuple(checks))


if __name__ == "__main__":
    {"grade": grade, "rehearse": rehearse}[sys.argv[1]](Path(sys.argv[2]))
