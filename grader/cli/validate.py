"""`grader validate`."""

import os
import sys

import click

import grader
from grader.cli import load
from grader.model.report import format_points
from grader.render.text import shown, visible

_MOST_PROBLEMS = 8
_LONGEST_PROBLEM = 400


@click.command("validate")
@click.argument("assignment")
@click.option(
    "--mutants",
    is_flag=True,
    help="Also seed faults into the reference, and show each that no check catches.",
)
@click.option(
    "--jobs",
    type=click.IntRange(min=1),
    metavar="N",
    help="How many submissions to grade at once. By default, one for each core.",
)
def command(assignment: str, mutants: bool, jobs: int | None) -> None:
    """Test an assignment's suite.

    Every reference must get all automatic points, every sample its declared verdict. The
    starter must build, and not earn most of any check of behaviour. Each is graded twice, and the
    runs must agree. The checks must call all of the API, and a constant answer must fail them.

    The exit status is 0 if all of that holds, 1 if the suite falls short, and 2 if the call,
    the assignment or the grader is at fault.
    """
    loaded = load(assignment)
    click.echo(
        f"{loaded.title}: {len(loaded.checks)} checks, {format_points(loaded.max_score)} points"
    )
    done = grader.validate(loaded, mutants=mutants, jobs=jobs, on_result=_show)
    total, failed = len(done.results), sum(bool(one.problems) for one in done.results)
    if mutants and done.results[-1].role != "mutants":
        click.echo("No mutant was tried. Fix the failures above first.")
    if not total:
        click.echo("Nothing tests this suite. Add `references` or `samples` to assignment.yaml.")
    elif done.holds:
        click.echo(f"The suite holds: {total} of {total} are as declared.")
    else:
        click.echo(f"The suite falls short: {failed} of {total} failed.")
    sys.exit(0 if done.holds else 1)


def _show(result: grader.TrialResult) -> None:
    role, subject, problems = result.role, result.name, result.errors or result.problems
    if role == "mutants":
        click.echo("\n" + visible("\n\n".join([*problems, subject])) + "\n")
        return
    if result.score is not None:
        score = f"{format_points(result.score)}/{format_points(result.automatic)}"
        subject = f"{score:>9}  {subject.removeprefix(os.getcwd() + os.sep)}"
    mark, colour = ("FAIL", "red") if problems else ("ok", "green")
    mark = f"{mark:<4}" if os.environ.get("NO_COLOR") else click.style(f"{mark:<4}", fg=colour)
    click.echo(f"{mark} {role:<10} {shown(subject, _LONGEST_PROBLEM)}")
    for problem in problems[:_MOST_PROBLEMS]:
        click.echo(f"       {shown(' '.join(problem.splitlines()), _LONGEST_PROBLEM)}")
    if len(problems) > _MOST_PROBLEMS:
        click.echo(f"       and {len(problems) - _MOST_PROBLEMS} more")
