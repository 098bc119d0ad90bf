"""`grader new`."""

import shlex
from pathlib import Path

import click

from grader import api
from grader.answers import read_reference
from grader.authoring import schemas
from grader.authoring.mutants import mutated_language
from grader.model.report import format_points
from grader.render.text import visible


@click.command("new")
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@click.option(
    "--reference",
    type=click.Path(exists=True, path_type=Path),
    help="A model solution: a source file or a folder.",
)
@click.option(
    "--starter",
    type=click.Path(exists=True, path_type=Path),
    help="The file or folder that students start from. It defines the API.",
)
@click.option(
    "--tests",
    multiple=True,
    type=click.Path(exists=True, path_type=Path),
    help="A file or folder of your own tests. May be repeated.",
)
@click.option(
    "--input",
    "inputs",
    multiple=True,
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="What is typed in one run of a console program. May be repeated.",
)
@click.option(
    "--schemas-only",
    is_flag=True,
    help="Write just the JSON Schemas for editors, as for an assignment that exists already.",
)
def command(
    folder: Path,
    reference: Path | None,
    starter: Path | None,
    tests: tuple[Path, ...],
    inputs: tuple[Path, ...],
    schemas_only: bool,
) -> None:
    """Start an assignment from a model solution, and any starter and tests that you have.

    DIR gets the API, your tests as checks, checks that explore the model on inputs like those
    of the tests, and a handout to fill in. With --input, the checks run the whole program, on
    the samples and on both sides of each boundary that is found in the model.
    """
    if schemas_only == (reference is not None) or (schemas_only and (starter or tests or inputs)):
        raise click.UsageError("Give --reference FILE, or else --schemas-only.")
    if reference is None:
        click.echo(f"Wrote the schemas to {schemas.write_schemas(folder)}.")
        return
    created = api.new(folder, reference, starter=starter, tests=tests, inputs=inputs)
    assignment = created.assignment
    points = format_points(assignment.max_score)
    click.echo(f"Wrote {folder}: {len(assignment.checks)} checks, {points} points.")
    for remark in created.remarks:
        click.echo(f"  {visible(remark)}")
    if created.problems:
        click.echo("It does not validate yet:")
    for problem in created.problems:
        click.echo(f"  {visible(problem)}")
    quoted = shlex.quote(str(folder))
    click.echo(f"Next, say in {folder / 'README.md'} what the code must do, and try:")
    mutants = " --mutants    # shows faults that no check catches yet"
    click.echo(f"  grader check {quoted} SUBMISSION")
    language = mutated_language(read_reference(assignment))
    click.echo(f"  grader validate {quoted}{mutants * bool(language)}")
