"""`grader grade`."""

import errno
import signal
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import click

import grader
from grader.classroom.downloads import LAYOUTS, PLAIN
from grader.classroom.guards import GRADEBOOK, PAGE
from grader.cli import load
from grader.model.errors import GraderError
from grader.model.report import format_points
from grader.render.text import visible
from grader.render.wording import counted

_INTERRUPTED = 130
_LONGEST_LIST = 20


@click.command("grade")
@click.argument("assignment")
@click.argument("submissions", type=click.Path(exists=True, path_type=Path))
@click.option(
    "--out",
    required=True,
    type=click.Path(file_okay=False, path_type=Path),
    help="The folder for the results. Give the same one again to carry on or to regrade.",
)
@click.option(
    "--add", is_flag=True, help="Add or replace the students given, and keep the rest of the class."
)
@click.option(
    "--student",
    "students",
    multiple=True,
    metavar="ID",
    help="With --add: whose work it is, where its name does not say. Repeat it for a group.",
)
@click.option(
    "--roster",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="A sheet with the students' real names, such as Canvas's gradebook.",
)
@click.option("--jobs", type=click.IntRange(min=1), help="How many at once. [default: all cores]")
@click.option("--scheduler", metavar="ADDRESS", help="Grade on the Dask cluster at this address.")
@click.option("--level", metavar="LEVEL", help="Stop after this level, such as L2.")
@click.option("--layout", type=click.Choice(LAYOUTS), help="Say what SUBMISSIONS is.")
@click.option("--deadline", metavar="TIME", help="Such as '2026-03-01 23:59 Europe/Oslo'.")
@click.option(
    "--late-penalty",
    type=click.FloatRange(0, 100),
    metavar="PERCENT",
    help="Taken off the score for each day begun after the deadline.",
)
@click.option(
    "--extensions",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="A sheet with the columns `student` and `days`, `deadline` or `submitted`.",
)
@click.option(
    "--allow-unconfined",
    is_flag=True,
    help="Grade even where submissions cannot be confined, and could reach your files.",
)
def command(assignment: str, submissions: Path, out: Path, **choices: Any) -> None:
    """Grade a class, and write its gradebook, its reports and a page about it.

    ASSIGNMENT is a bundled name or a folder with an assignment.yaml. SUBMISSIONS is the download
    of Canvas, Moodle, Gradescope, Blackboard or D2L, or a folder with a file, a folder, a zip or
    a git clone for each student. With --add, it may also be one student's file, folder or zip.

    The exit status is 0 whatever the scores, and 2 if the grader could not run some check.
    """
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with Terminal() as terminal:
            choices |= {"on_warning": terminal.warn, "on_progress": terminal.progress}
            run = grader.grade(
                load(assignment), submissions, out, confirm=terminal.confirm, **choices
            )
    except KeyboardInterrupt:
        click.echo("\nStopped. What was graded is saved: the same command carries on.", err=True)
        sys.exit(_INTERRUPTED)
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT):
            raise
        raise GraderError(
            f"{error.filename or out}: {error.strerror}. What was graded is saved: make room, "
            "and the same command carries on."
        ) from error
    for line in _account(run, out):
        click.echo(visible(line))
    errors = Counter(error for grade in run.grades for error in grade.errors[:1])
    if errors:
        lines = [f"{counted(count, 'submission')}: {error}" for error, count in errors.items()]
        for line in _listed("The grader failed, and the same command will try again", lines):
            click.echo(line, err=True)
        sys.exit(2)


class Terminal(ExitStack):
    """Shows a bar on a terminal, and a line for each tenth of the work in a log."""

    _bar: Any = None
    _tenths = 0

    def warn(self, message: str) -> None:
        click.echo(visible(message), err=True)

    def confirm(self, loss: str) -> bool:
        """A script has nobody to ask, and carries on."""
        self.warn(loss)
        if not (sys.stdin and sys.stdin.isatty() and sys.stderr.isatty()):
            return True
        try:
            return click.confirm("Drop them?", default=False, err=True)
        except click.Abort:
            return False

    def progress(self, done: int, total: int) -> None:
        if not total:
            return
        if not sys.stderr.isatty():
            if done * 10 // total > self._tenths:
                self._tenths = done * 10 // total
                click.echo(f"{done} of {total}", err=True)
            return
        if self._bar is None:
            bar = click.progressbar(length=total, label="Grading", show_pos=True, file=sys.stderr)
            self._bar = self.enter_context(bar)
        self._bar.update(done - self._bar.pos)


def _account(run: grader.GradedClass, out: Path) -> Iterator[str]:
    total = len(run.grades)
    source = "the folder" if run.layout == PLAIN else f"the {run.layout.title()} download"
    yield (
        f"{run.title}: {counted(total, 'submission')} in "
        f"{'the class' if run.added or run.replaced else source}, "
        f"{run.graded} graded, {total - run.graded} unchanged."
    )
    yield from _listed("New in the class", list(map(_with_score, run.added)))
    yield from _listed("In place of their earlier work", list(map(_with_score, run.replaced)))
    moves = [
        f"{_who(one)}: {format_points(one.moved_from)} -> {format_points(one.score)}"
        for one in run.grades
        if one.moved_from is not None and one.score is not None
    ]
    # Said only here, so never cut short.
    yield from _listed("Scores that moved", moves, limit=len(moves))
    gone = [_who(one) for one in run.gone]
    yield from _listed("No longer in the download, so left out (their marks are kept)", gone)
    yield from _listed("Files that belong to nobody", run.strays)
    yield from _listed("Changed since they were marked", [_who(g) for g in run.grades if g.stale])
    yield f"Class page: {out / PAGE}"
    yield f"Gradebook:  {out / GRADEBOOK}"
    if waiting := sum(not one.reviewed for one in run.grades):
        yield f"To review:  {counted(waiting, 'submission')}, with `grader review {out}`"


def _who(grade: grader.Grade) -> str:
    return ", ".join(id if name == id else f"{name} ({id})" for id, name in grade.students.items())


def _with_score(grade: grader.Grade) -> str:
    pending = f", and {format_points(grade.pending)} pending" if grade.pending else ""
    return f"{_who(grade)}: {counted(grade.score or 0, 'point')}{pending}"


def _listed(heading: str, lines: Sequence[str], limit: int = _LONGEST_LIST) -> Iterator[str]:
    if lines:
        yield f"{heading}:"
    yield from (f"  {line}" for line in lines[:limit])
    if len(lines) > limit:
        yield f"  and {len(lines) - limit} more"
