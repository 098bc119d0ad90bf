"""`grader new`."""

import shlex
from pathlib import Path

import click

import grader
from grader.authoring import scaffold, schemas
from grader.authoring.outline import Outline
from grader.model.errors import GraderError
from grader.model.report import format_points


@click.command("new")
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@click.option(
    "--reference",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="A model solution: a Python class or module of functions, or a Java class.",
)
@click.option(
    "--schemas-only",
    is_flag=True,
    help="Write just the JSON Schemas for editors, as for an assignment that exists already.",
)
def command(folder: Path, reference: Path | None, schemas_only: bool) -> None:
    """Start an assignment from a model solution.

    DIR gets the API, checks that explore the reference, a starter file and a handout to fill
    in. It grades as it stands.
    """
    if schemas_only == (reference is not None):
        raise click.UsageError("Give --reference FILE, or else --schemas-only.")
    if reference is None:
        click.echo(f"Wrote the schemas to {schemas.write_schemas(folder)}.")
        return
    outline = scaffold.create(folder, reference)
    try:
        assignment = grader.load_assignment(folder)
    except GraderError as error:
        raise GraderError(f"{folder} is written, but does not grade yet.\n{error}") from None
    points = format_points(assignment.max_score)
    click.echo(f"Wrote {folder}: {len(assignment.checks)} checks, {points} points.")
    for remark in _remarks(outline, explored=len(assignment.levels) > 1):
        click.echo(f"  {remark}")
    quoted = shlex.quote(str(folder))
    click.echo(f"Next, say in {folder / 'README.md'} what the code must do, and try:")
    click.echo(f"  grader check {quoted} SUBMISSION\n  grader validate {quoted}")


def _remarks(outline: Outline, explored: bool) -> list[str]:
    members = [*outline.functions]
    for owner in outline.classes:
        members += filter(None, (owner.constructor, *owner.members))
    guesses = dict.fromkeys(
        f"{name}: {member.method.params[name]}" for member in members for name in member.guessed
    )
    remarks = list(outline.left_out)
    if guesses:
        remarks.append(f"Check the guessed types in assignment.yaml: {', '.join(guesses)}.")
    if not explored:
        remarks.append("No call shows a result, so only the API is checked. Add an accessor.")
    return remarks
