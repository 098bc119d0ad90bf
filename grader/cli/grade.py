"""`grader grade`."""

import errno
import signal
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from decimal import Decimal
from pathlib import Path
from typing import Any

import click

import grader
from grader.classroom import late
from grader.classroom.downloads import LAYOUTS, PLAIN
from grader.classroom.records import Record
from grader.classroom.results import GRADEBOOK, PAGE
from grader.classroom.run import Options, Run, grade_class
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
def command(
    assignment: str,
    submissions: Path,
    out: Path,
    deadline: str | None,
    late_penalty: float | None,
    extensions: Path | None,
    **choices: Any,
) -> None:
    """Grade a class, and write its gradebook, its reports and a page about it.

    ASSIGNMENT is a bundled name or a folder with an assignment.yaml. SUBMISSIONS is the download
    of Canvas, Moodle, Gradescope, Blackboard or D2L, or a folder with a file, a folder, a zip or
    a git clone for each student.

    The exit status is 0 whatever the scores, and 2 if the grader could not run some check.
    """
    options = Options(late=_late_policy(deadline, late_penalty, extensions), **choices)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with Terminal() as terminal:
            run = grade_class(
                grader.load_assignment(assignment), submissions, out, options, terminal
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
    errors = Counter(error for r in run.records if r.summary for error in r.summary.errors[:1])
    if errors:
        lines = [f"{counted(count, 'submission')}: {error}" for error, count in errors.items()]
        for line in _listed("The grader failed, and the same command will try again", lines):
            click.echo(line, err=True)
        sys.exit(2)


def _late_policy(
    deadline: str | None, percent: float | None, extensions: Path | None
) -> late.LatePolicy | None:
    if deadline is None:
        if percent is not None or extensions:
            raise click.UsageError("--late-penalty and --extensions need a --deadline.")
        return None
    try:
        due = late.parse_deadline(deadline)
    except ValueError as error:
        raise click.BadParameter(str(error), param_hint="--deadline") from None
    per_day = Decimal(str(percent or 0))
    if per_day.is_nan():
        raise click.BadParameter("Give a number from 0 to 100.", param_hint="--late-penalty")
    return late.LatePolicy(
        due, per_day, late.read_extensions(extensions, due) if extensions else {}
    )


class Terminal(ExitStack):
    """Shows a bar on a terminal, and a line for each tenth of the work in a log."""

    _bar: Any = None
    _tenths = 0

    def warn(self, message: str) -> None:
        click.echo(visible(message), err=True)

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


def _account(run: Run, out: Path) -> Iterator[str]:
    course, total = run.course, len(run.records)
    source = "the folder" if course.layout == PLAIN else f"the {course.layout.title()} download"
    yield (
        f"{course.title}: {counted(total, 'submission')} in {source}, "
        f"{run.graded} graded, {total - run.graded} unchanged."
    )
    moves = [
        f"{_who(record)}: {format_points(before)} -> {format_points(after)}"
        for record, before, after in run.moved
    ]
    # Said only here, so never cut short.
    yield from _listed("Scores that moved", moves, limit=len(moves))
    gone = [_who(record) for record in run.gone]
    yield from _listed("No longer in the download, so left out (their marks are kept)", gone)
    strays = [f"{stray.name}: {stray.reason}" for stray in course.strays]
    yield from _listed("Files that belong to nobody", strays)
    summaries = [(record, record.summary) for record in run.records if record.summary]
    yield from _listed("Changed since they were marked", [_who(r) for r, s in summaries if s.stale])
    yield f"Class page: {out / PAGE}"
    yield f"Gradebook:  {out / GRADEBOOK}"
    if waiting := sum(not summary.reviewed for _, summary in summaries):
        yield f"To review:  {counted(waiting, 'submission')}, with `grader review {out}`"


def _who(record: Record) -> str:
    members = record.enrolment.members
    return ", ".join(m.id if m.name == m.id else f"{m.name} ({m.id})" for m in members)


def _listed(heading: str, lines: Sequence[str], limit: int = _LONGEST_LIST) -> Iterator[str]:
    if lines:
        yield f"{heading}:"
    yield from (f"  {line}" for line in lines[:limit])
    if len(lines) > limit:
        yield f"  and {len(lines) - limit} more"
