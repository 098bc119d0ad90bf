"""`grader package`."""

from decimal import Decimal
from pathlib import Path

import click

import grader
from grader.delivery import files, packages
from grader.kinds import kind_of
from grader.model.report import format_points
from grader.render.threshold import Threshold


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
    percent = Threshold.of(min_score).percent
    if percent is not None and target != "github":
        raise click.UsageError("--min-score goes with --for github.")
    loaded = grader.load_assignment(assignment)
    if target == "students":
        files.write(packages.for_students(loaded), out, zip_folder=f"{loaded.name}/")
        click.echo(f"Wrote {out}. Hand it out whole: its README tells students what to run.")
    elif target == "github":
        files.write(packages.for_github(loaded, Decimal(100) if percent is None else percent), out)
        click.echo(f"Wrote {out}. Commit all of it, and push it as the template repository.")
    else:
        if out.is_dir():
            out /= f"{loaded.name}-autograder.zip"
        elif out.suffix.lower() != ".zip":
            out = out.with_name(f"{out.name}.zip")
        files.write(packages.for_gradescope(loaded), out)
        manual = sum((check.points for check in loaded.checks if kind_of(check).manual), Decimal())
        click.echo(
            f"Wrote {out}. Upload it with {format_points(loaded.max_score - manual)} autograder "
            f"points, and {format_points(manual)} for manual grading."
        )
