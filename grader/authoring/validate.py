"""Tests a suite on the submissions that its assignment lists."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from functools import partial
from pathlib import Path
from time import monotonic
from typing import Literal

from grader import answers, engine, intake, spec
from grader.authoring.hollow import find_hollows
from grader.authoring.verdicts import Verdict, describe, read_excused, read_verdicts
from grader.classroom import pool
from grader.kinds import kind_of
from grader.model.assignment import Assignment, Procedure
from grader.model.errors import GraderError
from grader.model.outcomes import Blocked, Check, Outcome, Status
from grader.model.report import Report, format_points
from grader.model.submission import Submission
from grader.render.text import shown
from grader.scoring import score
from grader.workspace import Workspace

_FULL_MARKS = Verdict(path="", about="A reference gets every automatic point.")
_RUNS = 100
"""A second run is not enough: a tossed coin agrees with the first half of the time."""
_SECONDS = 1.0
"""A slow check is run less often. No answer key or grade depends on this."""


@dataclass(frozen=True)
class Trial:
    """A submission to grade, and what it must get."""

    role: Literal["reference", "starter", "sample"]
    path: Path
    verdict: Verdict | None
    """None for a starter that declares none: it must build, and not earn most of any behaviour."""


@dataclass(frozen=True)
class TrialResult:
    role: Literal["reference", "starter", "sample", "answer key", "suite", "mutants"]
    name: str
    problems: tuple[str, ...]
    errors: tuple[str, ...] = ()
    """Why the grader could not run some checks, as with no JDK. Nothing else is judged then."""
    score: Decimal | None = None
    automatic: Decimal = Decimal(0)
    """The points that need no TA."""


@dataclass(frozen=True)
class Validation:
    results: tuple[TrialResult, ...]

    @property
    def holds(self) -> bool:
        """False, too, where nothing tests the suite."""
        return bool(self.results) and not any(one.problems for one in self.results)


def trials(assignment: Assignment) -> list[Trial]:
    verdicts = read_verdicts(assignment)
    found = [Trial("reference", path, _FULL_MARKS) for path in assignment.references]
    found += [
        Trial("starter", path, verdicts.pop(path.resolve(), None)) for path in assignment.starters
    ]
    return found + [Trial("sample", path, verdict) for path, verdict in verdicts.items()]


def validate(
    assignment: Assignment, jobs: int | None = None, mutants: bool = False
) -> Iterator[TrialResult]:
    """Every reference, starter and sample in order, the answer key, and if all hold the mutants.

    The suite itself is a result only where it is hollow.
    """
    if mutants:
        from grader.authoring.mutants import Bench

        Bench.of(assignment)  # With no reference to mutate, say so before the long part.
    results = []
    for result in pool.in_order(partial(judge, assignment), trials(assignment), jobs):
        results.append(result)
        yield result
    if errors := [error for one in results for error in one.errors]:
        raise GraderError(f"Some checks could not be run. {shown(errors[0], 300)}")
    if (problems := key_problems(assignment)) is not None:
        yield TrialResult("answer key", "recorded twice", tuple(problems))
        for remark in answers.remarks(spec.load(assignment.folder)):
            yield TrialResult("answer key", remark, ())
    excused = read_excused(assignment)
    if hollows := [one.problem for one in find_hollows(assignment) if one.part not in excused]:
        yield TrialResult("suite", "gives points for no work", tuple(hollows))
    if mutants and not problems and not hollows and not any(one.problems for one in results):
        from grader.authoring.mutants import try_mutants

        *problems, counts = try_mutants(assignment, jobs).paragraphs()
        yield TrialResult("mutants", counts, tuple(problems))


def judge(assignment: Assignment, trial: Trial) -> TrialResult:
    submission = intake.read(trial.path, assignment)
    first, second = (score(engine.run(assignment, submission)) for _ in range(2))
    name = trial.verdict.path if trial.role == "sample" and trial.verdict else str(trial.path)
    automatic = sum(
        (one.points for one in assignment.checks if not kind_of(one).manual), Decimal(0)
    )
    errors = [one.message for one in first.checks + second.checks if one.status is Status.ERROR]
    if errors:
        return TrialResult(trial.role, name, (), (*dict.fromkeys(errors),), first.score, automatic)
    if trial.verdict:
        problems = trial.verdict.breaches(first)
    else:
        problems = _unbuilt(assignment, submission, first) + _unearned(first)
    found = (*problems, *_differences(first, second))
    return TrialResult(trial.role, name, found, (), first.score, automatic)


def key_problems(assignment: Assignment) -> list[str] | None:
    """Record the answer key again, and replay it. None where there is no key to record."""
    unanswered = spec.load(assignment.folder)
    key = answers.find(unanswered)
    if not key or not assignment.references:
        return None
    again = answers.record(unanswered)
    with Workspace(assignment, answers.read_reference(assignment)) as reference:
        return [
            f"{check.name} records other answers each time. "
            "Does the reference use chance or the clock?"
            for check in assignment.checks
            if check.name in key
            # As text, since NaN does not equal itself and JSON turns tuples into lists.
            if json.dumps(key[check.name]) != json.dumps(again[check.name])
            or len(endings(check, assignment.procedures[check.name], reference)) > 1
        ]


def _unbuilt(assignment: Assignment, starter: Submission, report: Report) -> list[str]:
    """Asked apart from its report, in which a repair can hide the error."""
    # A whole program is never repaired. One that is only missing has no place to point at.
    first = next((one for one in report.checks if kind_of(one.check).runs_programs), None)
    is_blocked = first and first.status is Status.BLOCKED
    fault = first.fault if is_blocked and first and first.fault and first.fault.location else None
    if not starter.refusal and starter.language and assignment.api.classes:
        with Workspace(assignment, starter) as workspace:
            try:
                workspace.program(assignment.checks[0])
            except Blocked as blocked:
                fault = blocked.fault
    if fault is None:
        return []
    at = fault.location
    where = f"{at.file}:{at.line}: " if at and at.line else ""
    return [
        "The starter does not build. Fix it, or declare its verdict if students are "
        f"meant to. {where}{fault.detail}"
    ]


def _unearned(report: Report) -> list[str]:
    return [
        f"{one.check.name} ({one.check.level}) gives points to the starter. Make it expect "
        "something that a stub does not return, or declare the starter's verdict."
        for one in report.checks
        if kind_of(one.check).behaviour and 2 * one.score > one.check.points
    ]


def _differences(first: Report, second: Report) -> list[str]:
    return [
        f"Two runs disagree: {_ending(before)}, then {_ending(after)}. "
        + describe(after if before.status is Status.PASSED else before)
        for before, after in zip(first.checks, second.checks, strict=True)
        if (before.status, before.score) != (after.status, after.score)
    ]


def _ending(outcome: Outcome) -> str:
    return f"{outcome.status} with {format_points(outcome.score)}"


def endings(check: Check, procedure: Procedure, reference: Workspace) -> set[Status]:
    """How the runs ended. They stop as soon as two differ."""

    def run() -> Status:
        try:
            return procedure.run(check, reference).status
        except Blocked:
            return Status.FAILED

    seen = {run()}
    deadline = monotonic() + _SECONDS
    for _ in range(_RUNS - 1):
        seen.add(run())
        if len(seen) > 1 or monotonic() > deadline:
            break
    return seen
