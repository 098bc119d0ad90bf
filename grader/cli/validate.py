"""`grader validate`."""

import os
import sys
from collections.abc import Sequence
from pathlib import Path

import click

import grader
from grader.authoring import validate
from grader.model.assignment import Assignment
from grader.model.errors import GraderError
from grader.model.report import format_points
from grader.render.text import shown, visible

_MOST_PROBLEMS = 8
_LONGEST_PROBLEM = 300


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

    Every reference must get all automatic points, every sample its declared verdict, and the
    starter files nothing for their behaviour. Each is graded twice, and the runs must agree.

    The exit status is 0 if all of that holds, 1 if the suite falls short, and 2 if the call,
    the assignment or the grader is at fault.
    """
    loaded = grader.load_assignment(assignment)
    click.echo(
        f"{loaded.title}: {len(loaded.checks)} checks, {format_points(loaded.max_score)} points"
    )
    held = _grade_examples(loaded, jobs)
    if (problems := validate.key_problems(loaded)) is not None:
        held.append(_show("answer key", "recorded twice", problems))
    if mutants and all(held):
        held.append(_try_mutants(loaded, jobs))
    elif mutants:
        click.echo("No mutant was tried. Fix the failures above first.")
    if not held:
        click.echo("Nothing tests this suite. Add `references` or `samples` to assignment.yaml.")
    elif all(held):
        click.echo(f"The suite holds: {len(held)} of {len(held)} are as declared.")
    else:
        click.echo(f"The suite falls short: {held.count(False)} of {len(held)} failed.")
    sys.exit(0 if held and all(held) else 1)


def _grade_examples(assignment: Assignment, jobs: int | None) -> list[bool]:
    held: list[bool] = []
    errors: list[str] = []
    for result in validate.validate(assignment, jobs):
        trial = result.trial
        name = trial.verdict.path if trial.role == "sample" and trial.verdict else _near(trial.path)
        score = f"{format_points(result.score)}/{format_points(result.automatic)}"
        held.append(_show(trial.role, f"{score:>9}  {name}", result.errors or result.problems))
        errors += result.errors
    if errors:
        raise GraderError(f"Some checks could not be run. {shown(errors[0], _LONGEST_PROBLEM)}")
    return held


def _try_mutants(assignment: Assignment, jobs: int | None) -> bool:
    from grader.authoring.mutants import try_mutants

    result = try_mutants(assignment, jobs)
    click.echo(f"\n{visible(result.text()).rstrip()}\n")
    return result.sound


def _show(role: str, subject: str, problems: Sequence[str]) -> bool:
    """Print one result, and return whether it is sound."""
    mark, colour = ("FAIL", "red") if problems else ("ok", "green")
    mark = f"{mark:<4}" if os.environ.get("NO_COLOR") else click.style(f"{mark:<4}", fg=colour)
    click.echo(f"{mark} {role:<10} {shown(subject, _LONGEST_PROBLEM)}")
    for problem in problems[:_MOST_PROBLEMS]:
        click.echo(f"       {shown(' '.join(problem.splitlines()), _LONGEST_PROBLEM)}")
    if len(problems) > _MOST_PROBLEMS:
        click.echo(f"       and {len(problems) - _MOST_PROBLEMS} more")
    return not problems


def _near(path: Path) -> Path:
    """From the working folder, where that is shorter."""
    return path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path
