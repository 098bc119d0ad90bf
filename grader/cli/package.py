"""`grader package`."""

from decimal import Decimal
from pathlib import Path

import click

import grader
from grader.cli import load
from grader.kinds import kind_of
from grader.model.report import format_points


@click.command("package")
@click.argument("assignment")
@click.option(
    "--for",
    "target",
    type=click.Choice(["students", "github", "gradescope"]),
    required=True,
    help="A kit for laptops, a repository with CI jobs, or an autograder.",
)
@click.option(
    "--out",
    type=click.Path(path_type=Path),
    required=True,
    help="A new folder, or a file whose name ends in .zip.",
)
@click.option(
    "--min-score",
    type=click.FloatRange(0, 100),
    metavar="PERCENT",
    help="For github: the share of the points checked there that makes a job green. [default: 100]",
)
def command(assignment: str, target: str, out: Path, min_score: float | None) -> None:
    """Write a package that carries the assignment and the grader.

    ASSIGNMENT is a bundled name or a folder with an assignment.yaml. Only the Gradescope
    package holds the hidden checks, and none holds a reference or a sample.
    """
    loaded = load(assignment)
    out = grader.package(loaded, target, out, min_score=min_score)
    if target == "students":
        click.echo(f"Wrote {out}. Hand it out whole: its README tells students what to run.")
    elif target == "github":
        click.echo(f"Wrote {out}. Commit all of it, and push it as the template repository.")
    else:
        manual = sum((check.points for check in loaded.checks if kind_of(check).manual), Decimal())
        click.echo(
            f"Wrote {out}. Upload it with {format_points(loaded.max_score - manual)} autograder "
            f"points, and {format_points(manual)} for manual grading."
        )
