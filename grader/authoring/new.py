"""Starts an assignment from a model solution, and tries the draft before it is written."""

import os
import re
import tempfile
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from grader import engine, intake
from grader.authoring.drafts import drafts
from grader.authoring.schemas import write_schemas
from grader.authoring.validate import endings
from grader.intake.text import decode
from grader.kinds import Recorded
from grader.languages import language_of, suffixes
from grader.languages.outline import Materials, Outline
from grader.model.errors import GraderError
from grader.model.outcomes import Blocked, Outcome, Status
from grader.overwriting import real
from grader.spec.loader import read_assignment
from grader.workspace import Workspace

_LARGEST_REFERENCE = 1 << 20
_CHANCE = (
    "The reference answers differently each time. For chance, write a `statistics` check instead."
)


@dataclass(frozen=True)
class Created:
    outline: Outline
    switched_off: Mapping[str, str]
    """The checks that are written as comments, each with the reason."""


def create(folder: Path, reference: Path) -> Created:
    """Write a working assignment into `folder`. No file that is there is ever replaced."""
    language = language_of(reference.name)
    if language is None:
        known = " or ".join(suffixes())
        raise GraderError(f"{reference}: give a model solution whose name ends in {known}.")
    if reference.stat().st_size > _LARGEST_REFERENCE:
        raise GraderError(f"{reference} is over 1 MB. Give the source file of a model solution.")
    text = decode(reference.read_bytes()).text
    outline = language.outline(Materials(model={reference: text}))
    if not outline.functions and not any(one.members for one in outline.classes):
        reasons = "".join(f" {sentence}" for sentence in outline.left_out)
        raise GraderError(
            f"{reference} has no public method or function that checks can call.{reasons} "
            "For a whole program, write `run` checks instead."
        )

    copy = f"reference/{outline.file}"
    code = {copy: text, f"starter/{outline.file}": outline.starter}
    with tempfile.TemporaryDirectory() as trial:
        _write(drafts(_name(folder), outline, {}) | code, Path(trial))
        switched_off = unsound_checks(Path(trial), shown_as=reference)
    files = drafts(_name(folder), outline, switched_off) | code
    if (folder / copy).exists() and (folder / copy).samefile(reference):
        del files[copy]
    if taken := [name for name in files if os.path.lexists(real(folder) / name)]:
        raise GraderError(f"{folder} already has {', '.join(taken)}. Choose another folder.")
    write_schemas(folder)
    _write(files, folder)
    return Created(outline, switched_off)


def _write(files: Mapping[str, str], folder: Path) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(content, encoding="utf-8", newline="\n")


def _name(folder: Path) -> str:
    return "-".join(re.findall(r"\w+", Path(os.path.abspath(folder)).name)) or "assignment"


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
