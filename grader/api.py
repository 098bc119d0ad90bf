"""The public Python API. The commands are thin doors to these functions."""

import os
from pathlib import Path

from grader import answers, engine, intake, spec
from grader.model.assignment import Assignment
from grader.model.report import Report
from grader.redaction import redact
from grader.scoring import score

StrPath = str | os.PathLike[str]


def load_assignment(name_or_folder: StrPath) -> Assignment:
    """Load a bundled assignment, or a folder with an assignment.yaml, with its answer key."""
    assignment = spec.load(name_or_folder)
    return answers.attach(assignment, answers.find(assignment))


def check(
    assignment: Assignment | StrPath,
    submission: StrPath,
    level: str | None = None,
    show_hidden: bool = False,
) -> Report:
    """Grade a file, folder, zip or git repository.

    `level` stops after that level. The report is the student's copy unless `show_hidden`
    is set. Raises `GraderError` where the call or the assignment is at fault.
    """
    if not isinstance(assignment, Assignment):
        assignment = load_assignment(assignment)
    report = score(engine.run(assignment, intake.read(Path(submission), assignment), level))
    return report if show_hidden else redact(report)


def write_reports(report: Report, folder: StrPath) -> None:
    """Write report.html, report.json and junit.xml."""
    from grader import render

    render.write_reports(report, Path(folder))
