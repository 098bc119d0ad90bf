"""The public Python API. The commands are thin doors to these functions."""

import os
import warnings
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from grader import answers, engine, intake
from grader.model.assignment import Assignment
from grader.model.errors import GraderError
from grader.model.report import Report
from grader.redaction import redact
from grader.scoring import score

# Imported in the functions: `check` must start fast, and kits hold no classroom or authoring.
if TYPE_CHECKING:
    from grader.authoring.new import Created
    from grader.authoring.validate import TrialResult, Validation
    from grader.classroom.export import ExportedSheet
    from grader.classroom.run import GradedClass
    from grader.similarity.run import SimilarWork

StrPath = str | os.PathLike[str]


def load_assignment(name_or_folder: StrPath) -> Assignment:
    """Load a bundled assignment, or a folder with an assignment.yaml, with its answer key."""
    return answers.load(name_or_folder)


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
    assignment = _loaded(assignment)
    report = score(engine.run(assignment, intake.read(Path(submission), assignment), level))
    return report if show_hidden else redact(report)


def write_reports(report: Report, folder: StrPath) -> None:
    """Write report.html, report.json and junit.xml."""
    from grader import render

    render.write_reports(report, Path(folder))


def grade(
    assignment: Assignment | StrPath,
    submissions: StrPath,
    out: StrPath,
    *,
    jobs: int | None = None,
    scheduler: str | None = None,
    level: str | None = None,
    layout: str | None = None,
    deadline: str | None = None,
    late_penalty: float | None = None,
    extensions: StrPath | None = None,
    allow_unconfined: bool = False,
    add: bool = False,
    students: str | Sequence[str] = (),
    roster: StrPath | None = None,
    confirm: Callable[[str], bool] = lambda loss: True,
    on_warning: Callable[[str], None] = warnings.warn,
    on_progress: Callable[[int, int], None] = lambda done, total: None,
) -> "GradedClass":
    """Grade a download or a folder of submissions, and write the results to `out`.

    `add` keeps the class that is there and its late policy, and `students` then says whose the work
    is. Without `add`, `confirm` is asked before most of a class is dropped. `roster` is a sheet
    with real names.
    """
    from grader.classroom import downloads, late, run

    options = run.Options(
        level=level,
        layout=layout and _one_of(downloads.LAYOUTS, layout),
        late=late.read_policy(
            deadline,
            late_penalty,
            _found(extensions) if extensions else None,
            run.late_policy_of(Path(out)) if add else None,
        ),
        jobs=_jobs(jobs),
        scheduler=scheduler,
        allow_unconfined=allow_unconfined,
        add=add,
        students=(students,) if isinstance(students, str) else tuple(students),
        roster=_found(roster) if roster else None,
        confirm=confirm,
        on_warning=on_warning,
        on_progress=on_progress,
    )
    return run.grade_class(_loaded(assignment), _found(submissions), Path(out), options)


def similar(
    submissions: StrPath,
    out: StrPath,
    *,
    assignment: Assignment | StrPath | None = None,
    against: StrPath | Sequence[StrPath] = (),
    groups: StrPath | None = None,
) -> "SimilarWork":
    """Rank pairs that may be copied, and write similar.html and pairs.csv to `out`.

    `submissions` is a download, a folder or a results folder. `against` adds earlier terms or
    single solutions. `groups` is a sheet of partners, who are no pair. No code is run.
    """
    from grader import spec
    from grader.similarity.run import find_similar

    if assignment is not None and not isinstance(assignment, Assignment):
        # Without its answer key, for which the reference would run.
        assignment = spec.load(assignment)
    return find_similar(
        _found(submissions),
        Path(out),
        assignment,
        _all_found(against),
        _found(groups) if groups else None,
    )


def export(
    results: StrPath,
    platform: str,
    roster: StrPath,
    out: StrPath,
    *,
    column: str | None = None,
    match: Mapping[str, str] | None = None,
    groups: StrPath | None = None,
    scale: bool = False,
    part: bool = False,
    feedback: StrPath | None = None,
) -> "ExportedSheet":
    """Write the platform's `roster` to `out`, with the grades of the folder `results`.

    `feedback` is a zip to write as well, with each student's report as the platform takes it back.
    """
    from grader.classroom import export as sheets
    from grader.classroom import guards
    from grader.classroom.export.platforms import PLATFORMS
    from grader.classroom.results import open_results

    platform, roster = _one_of(PLATFORMS, platform), _found(roster)
    guards.require_outside_results(Path(out), Path(results))
    archive = None if feedback is None else Path(feedback)
    if archive:
        guards.require_outside_reports(archive, Path(results))
    with open_results(Path(results)) as opened:
        course, records = opened.course, opened.final_records()
        options = sheets.Options(
            column=column,
            pairs=match or {},
            groups=_found(groups) if groups else None,
            scale=scale,
            part=part,
            student_copy=opened.student_copy,
            feedback=archive,
        )
        exported = sheets.export(course, records, platform, roster, Path(out), options)
    if platform == course.layout == "canvas":
        # The sheet is written, also where the results cannot be.
        with suppress(GraderError, OSError), open_results(Path(results)) as opened:
            opened.learn_names(roster)
    return exported


def new(
    folder: StrPath,
    reference: StrPath,
    *,
    starter: StrPath | None = None,
    tests: StrPath | Sequence[StrPath] = (),
    inputs: StrPath | Sequence[StrPath] = (),
) -> "Created":
    """Write an assignment into `folder`, from files or folders that an instructor has.

    `inputs` are files of what is typed into the reference, and make it a console program.
    """
    from grader.authoring import console
    from grader.authoring.new import create

    tested, typed = _all_found(tests), _all_found(inputs)
    if tested and typed:
        raise GraderError(
            "Give tests for functions and classes, or inputs for a console program, but not both."
        )
    write = console.create if typed else create
    stub = _found(starter) if starter else None
    return write(Path(folder), _found(reference), stub, typed or tested)


def validate(
    assignment: Assignment | StrPath,
    *,
    mutants: bool = False,
    jobs: int | None = None,
    on_result: Callable[["TrialResult"], None] = lambda result: None,
) -> "Validation":
    """Test a suite on its references, starters and samples, and on `mutants` if those hold."""
    from grader.authoring import validate as trials

    results = []
    for result in trials.validate(_loaded(assignment), _jobs(jobs), mutants):
        on_result(result)
        results.append(result)
    return trials.Validation(tuple(results))


def package(
    assignment: Assignment | StrPath, target: str, out: StrPath, *, min_score: float | None = None
) -> Path:
    """Write the package for "students", "github" or "gradescope", and return its path."""
    from grader.delivery import packages

    target = _one_of(("students", "github", "gradescope"), target)
    return packages.write(_loaded(assignment), target, Path(out), min_score)


def _loaded(assignment: Assignment | StrPath) -> Assignment:
    return assignment if isinstance(assignment, Assignment) else load_assignment(assignment)


def _found(path: StrPath) -> Path:
    if not os.path.exists(path):
        raise GraderError(f"{os.fspath(path)} does not exist.")
    return Path(path)


def _all_found(paths: StrPath | Sequence[StrPath]) -> list[Path]:
    return [_found(one) for one in ([paths] if isinstance(paths, str | os.PathLike) else paths)]


def _one_of(choices: Collection[str], name: str) -> str:
    if name.lower() not in choices:
        raise GraderError(f"'{name}' is not one of {', '.join(choices)}.")
    return name.lower()


def _jobs(count: int | None) -> int | None:
    if count is not None and count < 1:
        raise GraderError(f"jobs must be at least 1, not {count}.")
    return count
