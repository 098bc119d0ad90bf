"""What runs inside Gradescope's container, from `setup.sh` and `run_autograder`."""

import sys
import time
from dataclasses import replace
from pathlib import Path

from grader import answers, engine, intake
from grader.kinds import kind_of
from grader.model.assignment import Limits
from grader.model.outcomes import Blocked, Check, Fault, Outcome, Outcomes, Status, fault_id
from grader.redaction import redact
from grader.render import gradescope, wording
from grader.scoring import score

SECONDS_IN_ALL = 570
"""Gradescope ends a run after ten minutes, and then shows nothing."""
SECONDS_FOR_RESULTS = 20
CPU_SHARE = 0.5


def grade(root: Path, seconds: float = SECONDS_IN_ALL) -> None:
    """Write `results/results.json`, and print for staff what the hidden checks found."""
    start = time.monotonic()
    assignment = answers.load(root / "source")
    submission = intake.read(root / "submission", assignment)
    outcomes = engine.run(assignment, submission, gate=_in_time(assignment.limits, start + seconds))
    report = score(outcomes)
    public = redact(score(_without_hidden(outcomes)))
    draft = root / "results" / "results.part"
    draft.write_bytes(gradescope.render(redact(report), public, time.monotonic() - start).encode())
    draft.replace(draft.with_suffix(".json"))

    print(f"{wording.headline(report)}. Isolation: {report.subject.isolation}.")
    for outcome in report.checks:
        if outcome.check.hidden and outcome.status in (Status.FAILED, Status.ERROR):
            print(f"\n{outcome.check.name}: {wording.explain(report, outcome)}")


def rehearse(root: Path) -> None:
    """Grade the starter files, and exit with an error if the grader is at fault."""
    assignment = answers.load(root / "source")
    for starter in assignment.starters:
        report = score(engine.run(assignment, intake.read(starter, assignment)))
        if errors := wording.grader_errors(report):
            sys.exit(f"Grading does not work in this image: {errors[0]}")
    print(f"Ready to grade {assignment.title}.")


def _in_time(limits: Limits, end: float) -> engine.Gate:
    """Blocks a check that might not end in time, so a slow submission keeps what it has earned."""
    longest = max(limits.check_seconds, limits.build_seconds) / CPU_SHARE
    last_start = end - SECONDS_FOR_RESULTS - min(longest, SECONDS_IN_ALL / 2)

    def gate(check: Check) -> None:
        if time.monotonic() > last_start and not kind_of(check).manual:
            detail = "The checks before this one used up all the time that Gradescope allows."
            raise Blocked(Fault(id=fault_id("slow"), summary="The code is too slow", detail=detail))

    return gate


def _without_hidden(outcomes: Outcomes) -> Outcomes:
    checks = (Outcome(o.check, Status.NOT_RUN) if o.check.hidden else o for o in outcomes.checks)
    return replace(outcomes, checks=tuple(checks))


if __name__ == "__main__":
    {"grade": grade, "rehearse": rehearse}[sys.argv[1]](Path(sys.argv[2]))
