"""Starts an assignment from an instructor's files, and tries the draft before it is written."""

import os
import re
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from grader import answers, engine, intake
from grader.authoring import watched
from grader.authoring.drafts import Draft, drafts
from grader.authoring.hollow import find_hollows
from grader.authoring.materials import gather
from grader.authoring.plans import explorations, remarks
from grader.authoring.schemas import write_schemas
from grader.authoring.validate import Trial, endings, judge
from grader.kinds import Recorded
from grader.languages.base import Language
from grader.model.assignment import Assignment, Procedure
from grader.model.errors import GraderError
from grader.model.outcomes import Blocked, Check, Outcome, Status
from grader.overwriting import real
from grader.spec.loader import read_assignment
from grader.workspace import Workspace

_CHANCE = (
    "The reference answers differently each time. For chance, write a `statistics` check instead."
)
_PATIENT_SECONDS = 30


@dataclass(frozen=True)
class Created:
    assignment: Assignment
    remarks: tuple[str, ...]
    """What was guessed, left out or switched off."""
    problems: tuple[str, ...]
    """What must be fixed before it validates, each with the remedy."""


def create(
    folder: Path, reference: Path, starter: Path | None = None, tests: Sequence[Path] = ()
) -> Created:
    """Write an assignment into `folder`. No file that is there is ever replaced."""
    language, materials = gather(reference, starter, tests)
    outline = language.outline(materials)
    if not (outline.functions or outline.tests or any(one.members for one in outline.classes)):
        reasons = "".join(f" {sentence}" for sentence in outline.left_out)
        asked = " and the starter asks for" * bool(starter)
        raise GraderError(
            f"{reference} has no public method or function that checks can call{asked}.{reasons} "
            "Give its tests with --tests, or for a console program, what is typed with --input."
        )
    draft = Draft(assignment_name(folder), outline, materials)
    _new_files(draft, folder)
    draft = _sound(_watched(_passed(draft), language))
    off = (f"{name} is switched off. {why}" for name, why in draft.switched_off.items())
    said = (*remarks(draft.outline, draft.explorations), *off)
    return finish(folder, _new_files(draft, folder), said)


def finish(folder: Path, files: Mapping[str, bytes], said: Sequence[str]) -> Created:
    """Write the files, and see whether the assignment gives points for no work."""
    write_schemas(folder)
    write_files(files, folder)
    assignment = answers.load(folder)
    tried = (judge(assignment, Trial("starter", path, None)) for path in assignment.starters)
    problems = [problem for one in tried for problem in one.problems]
    problems += [one.problem for one in find_hollows(assignment)]
    return Created(assignment, tuple(said), tuple(problems))


def _new_files(draft: Draft, folder: Path) -> dict[str, bytes]:
    given = draft.materials
    return unwritten(drafts(draft), folder, [*given.model, *given.starter, *given.tests])


def unwritten(wanted: Mapping[str, bytes], folder: Path, given: Sequence[Path]) -> dict[str, bytes]:
    """The instructor's own files may lie where their copies would. Nothing else may."""
    own = {path.resolve() for path in given}
    files = {n: data for n, data in wanted.items() if (folder / n).resolve() not in own}
    if taken := [name for name in files if os.path.lexists(real(folder) / name)]:
        raise GraderError(f"{folder} already has {', '.join(taken)}. Choose another folder.")
    return files


def write_files(files: Mapping[str, bytes], folder: Path) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(exist_ok=True, parents=True)
        (folder / name).write_bytes(content)


def assignment_name(folder: Path) -> str:
    return "-".join(re.findall(r"\w+", Path(os.path.abspath(folder)).name)) or "assignment"


@contextmanager
def _trial(draft: Draft) -> Iterator[Workspace]:
    """The reference, in a copy of the assignment."""
    with tempfile.TemporaryDirectory() as folder:
        write_files(drafts(draft), Path(folder))
        assignment = read_assignment(Path(folder))
        with Workspace(assignment, intake.read(assignment.references[0], assignment)) as workspace:
            yield workspace


def _passed(draft: Draft) -> Draft:
    """With tests that the model passes. Raises `GraderError` if it fails the instructor's."""
    with _trial(draft) as reference:
        grading = engine.Grading(reference)
        outcomes = map(grading.outcome, reference.assignment.checks)
        outcome = next((one for one in outcomes if one.status is not Status.PASSED), None)
    if outcome is None:
        return draft
    if not outcome.fault:
        raise GraderError(outcome.message)
    file = draft.test_checks.get(outcome.check.name)
    if file and "still running" in _said(outcome) and not draft.seconds:
        return _passed(replace(draft, seconds=_PATIENT_SECONDS))
    outline = draft.outline
    if file in outline.written_tests:
        why = f"The documented examples are left out, as the model fails them: {_said(outcome)}"
        outline = replace(outline, written_tests={}, left_out=(*outline.left_out, why))
        return _passed(replace(draft, outline=outline))
    if file:
        raise GraderError(
            f"The model solution does not pass {file}. {_said(outcome)}\n"
            "Fix the model or the test. Give any file that the tests need with --tests too."
        )
    at, models = outcome.fault.location, list(draft.materials.model)
    path = next((one for one in models if at and one.name == Path(at.file).name), models[0])
    line = f":{at.line}" if at and at.line else ""
    raise GraderError(f"{path}{line}: {outcome.fault.detail}\nFix the model solution first.")


def _said(outcome: Outcome) -> str:
    return outcome.fault.detail if outcome.fault else outcome.message


def _watched(draft: Draft, language: Language) -> Draft:
    calls: watched.Calls = {}
    if draft.test_checks:
        with _trial(draft) as reference:
            examples = language.watch(reference.assignment, draft.materials, draft.outline)
        calls = watched.by_member(examples)
    outline = watched.corrected(draft.outline, calls)
    return replace(draft, outline=outline, explorations=explorations(outline, calls))


def _sound(draft: Draft) -> Draft:
    """With the explored checks switched off that are unfair, or that need no work."""
    unsound = _unsound_checks(draft)
    # A model that is slow or stuck on other inputs still answers its examples.
    failed = {name for name, why in unsound.items() if why != _CHANCE}
    narrowed = tuple(
        one.unvaried() if failed.intersection(map(one.check_name, one.watched)) else one
        for one in draft.explorations
    )
    if narrowed != draft.explorations:
        draft = replace(draft, explorations=narrowed)
        unsound = _unsound_checks(draft)
    return replace(draft, switched_off=unsound)


def _unsound_checks(draft: Draft) -> dict[str, str]:
    unsound: dict[str, str] = {}
    answered: dict[str, Procedure] = {}
    with _trial(draft) as reference:
        assignment = reference.assignment
        with Workspace(assignment, intake.read(assignment.starters[0], assignment)) as starter:
            for check in assignment.checks:
                procedure = assignment.procedures[check.name]
                if not isinstance(procedure, Recorded):
                    continue
                try:
                    ready = procedure.with_answers(procedure.record(check, reference))
                    if endings(check, ready, reference) != {Status.PASSED}:
                        unsound[check.name] = _CHANCE
                    elif _passes(check, ready, starter):
                        unsound[check.name] = "The starter passes it already."
                    else:
                        answered[check.name] = ready
                except (Blocked, GraderError) as why:
                    unsound[check.name] = str(why)
        for hollow in find_hollows(assignment, answered):
            unsound |= dict.fromkeys(hollow.checks, hollow.problem)
    return unsound


def _passes(check: Check, procedure: Procedure, workspace: Workspace) -> bool:
    try:
        return procedure.run(check, workspace).status is Status.PASSED
    except Blocked:
        return False
