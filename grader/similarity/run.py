"""One run of `grader similar`: gather the works, compare them, and write both files."""

import csv
import io
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from grader.classroom import database
from grader.classroom.files import write_whole
from grader.classroom.guards import SIMILAR, STUDENTS
from grader.classroom.results import refresh_class_page
from grader.classroom.sheet import as_text
from grader.model.assignment import Assignment
from grader.model.errors import GraderError
from grader.overwriting import real, require_replaceable, same, within
from grader.render import PAGE_START
from grader.render.text import visible
from grader.similarity import gathering, page
from grader.similarity.code_files import ANY_ASSIGNMENT, CodeFiles
from grader.similarity.comparison import Comparison
from grader.similarity.works import Pair

PAIRS = "pairs.csv"
MOST_PAIRS = 5000
_STARTS = {
    SIMILAR: PAGE_START + rb"; script-src [^\n]*\n<title>Similar work\b",
    PAIRS: rb"a,b,score\r?\n",
}


@dataclass(frozen=True, kw_only=True)
class SimilarWork:
    pairs: tuple[Pair, ...]
    """The rows of `pairs.csv`, closest first. Each has `a`, `b` and `score`."""
    compared: int
    outside: int
    """How many works came from `against`."""
    left_out: tuple[str, ...]
    """What was not compared, each with the reason."""
    assignment: str | None
    """The name of the one whose starter and given files counted for nothing."""
    page: Path
    sheet: Path
    ungrouped: tuple[str, ...] = ()
    """Rows of `groups` that fit no submission, or several."""


def find_similar(
    submissions: Path,
    out: Path,
    assignment: Assignment | None,
    against: Sequence[Path],
    groups: Path | None = None,
) -> SimilarWork:
    if any(same(path, submissions) for path in against):
        raise GraderError(f"--against {submissions} is the class itself. Leave it out.")
    _require_staff_folder(out, (submissions, *against))
    title = assignment.title if assignment else ""
    if not assignment and gathering.is_results(submissions):
        title, assignment = gathering.graded_with(submissions)
    code = CodeFiles(assignment or ANY_ASSIGNMENT)
    gathered = gathering.gather(submissions, code, out, against)
    compared = len(gathered.works)
    if compared < (1 if against else 2):
        raise GraderError(
            f"{submissions} holds {'only one' if compared else 'no'} submission with code, so "
            "there is nothing to compare. Give the platform's download, a results folder, or a "
            "folder with a file, a folder or a zip for each student."
            + "".join(f"\n  {visible(line)}" for line in gathered.left_out[:5])
        )
    ungrouped = gathered.add_partners(groups) if groups else []
    gathering.add_outside(gathered, against, code, out)
    comparison = Comparison(gathered.works, code.handed_out, MOST_PAIRS)
    text = page.render(title, gathered, comparison, knows_starter=assignment is not None)
    write_whole(real(out) / PAIRS, _sheet(comparison.pairs).encode())
    write_whole(real(out) / SIMILAR, text.encode())
    refresh_class_page(out)
    return SimilarWork(
        pairs=tuple(comparison.pairs),
        compared=compared,
        outside=len(gathered.works) - compared,
        left_out=tuple(gathered.left_out),
        assignment=assignment.name if assignment else None,
        page=out / SIMILAR,
        sheet=out / PAIRS,
        ungrouped=tuple(ungrouped),
    )


def _require_staff_folder(out: Path, read: Iterable[Path]) -> None:
    """The page holds other students' code, so it never goes where a student's files are."""
    home = real(out)
    if home.exists() and not home.is_dir():
        raise GraderError(f"{out} is a file. Give a folder for --out.")
    if any(one.name == STUDENTS and database.is_in(one.parent) for one in (home, *home.parents)):
        raise GraderError(
            f"{out} is among the students' reports, and the page is for staff only. "
            "Give the results folder itself for --out."
        )
    for path in read:
        if gathering.is_results(path) or not within(home, path):
            continue
        names = {one.name for one in home.glob("[!.]*")} - _STARTS.keys()
        if not same(home.parent, path) or (names and not database.is_in(home)):
            raise GraderError(
                f"{out} is among the submissions in {path}, and the page is for staff only. "
                "Choose a folder of its own for --out."
            )
    require_replaceable(out, _STARTS)


def _sheet(pairs: Iterable[Pair]) -> str:
    text = io.StringIO()
    rows = ((as_text(visible(p.a)), as_text(visible(p.b)), f"{p.score:.4f}") for p in pairs)
    csv.writer(text).writerows([("a", "b", "score"), *rows])
    return text.getvalue()
