"""What `grade`, `review` and `export` refuse to write over."""

import os
from collections.abc import Iterable
from pathlib import Path

from grader import render
from grader.classroom import database
from grader.classroom.student_reports import REPORTS
from grader.model.errors import GraderError
from grader.overwriting import real, require_replaceable, same, within

PAGE = "index.html"
GRADEBOOK = "gradebook.csv"
STUDENTS = "students"
SIMILAR = "similar.html"
CLASS_STARTS = {
    PAGE: render.PAGE_START + rb"; script-src [^\n]*\n<title>.*?: the class</title>",
    GRADEBOOK: rb"student,name,score,max_score,pending,[^\n]*adjustments,comments\r?\n",
}
REPORT_STARTS = {name: render.STARTS[name] for name in REPORTS}


def require_own_folder(out: Path, submissions: Path) -> None:
    """Raises unless `grade` can write to `out` and neither replace nor leave out anyone's work."""
    home = real(out)
    if same(home, submissions):
        raise GraderError("--out is the folder of submissions. Choose a folder of its own.")
    if within(submissions, home / STUDENTS):
        raise GraderError(
            f"The reports would go to {out / STUDENTS}, among the submissions. "
            "Choose another --out."
        )
    if within(home, submissions) and home.is_dir() and not database.is_in(home):
        names = {name for name in os.listdir(home) if not name.startswith(".")}
        if names - {database.FILE_NAME, PAGE, GRADEBOOK, STUDENTS}:
            raise GraderError(
                f"{out} is among the submissions and holds files, so it may be a student's work, "
                "which would not be graded. Choose a new folder for --out."
            )
    require_replaceable(out, CLASS_STARTS)
    beside = (PAGE, database.FILE_NAME)
    if (home / GRADEBOOK).exists() and not any((home / name).exists() for name in beside):
        raise GraderError(
            f"{out / GRADEBOOK} has no results beside it, so it may be a copy that was kept. "
            "Move it away, or choose another --out."
        )


def require_own_reports(out: Path, folders: Iterable[str], submissions: Path) -> None:
    handed_in = real(submissions)
    for folder in (out / STUDENTS / name for name in sorted(folders)):
        if folder.is_symlink() and within(folder, handed_in):
            raise GraderError(f"{folder} is a link into the submissions. Remove the link.")
        require_replaceable(folder, REPORT_STARTS)


def has_reports(folder: Path) -> bool:
    pages = ((folder / name).is_file() for name in CLASS_STARTS)
    return any(pages) or any(folder.glob(f"{STUDENTS}/*/report.*"))


def require_outside_reports(archive: Path, results: Path) -> None:
    """The zip holds everyone's report, and a student's folder may be handed out."""
    if within(archive, results / STUDENTS):
        raise GraderError(
            f"{archive} is among the students' own folders. "
            "Choose another --feedback, such as feedback.zip."
        )
    require_outside_results(archive, results, "--feedback, such as feedback.zip")


def require_outside_results(
    out: Path, results: Path, option: str = "--out, such as upload.csv"
) -> None:
    """Also of names that are free now, since the grader would later write over the sheet."""
    path = real(out)
    stores = (database.FILE_NAME + end for end in ("", "-journal", "-wal", "-shm"))
    names = (PAGE, GRADEBOOK, ".lock", *stores)
    if any(same(path, results / name) for name in names) or (
        path.name.casefold() in REPORTS and within(path, results / STUDENTS)
    ):
        raise GraderError(
            f"{out} is one of the grader's own files in {results}. Choose another {option}."
        )
