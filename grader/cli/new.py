"""`grader new`."""

import shlex
from pathlib import Path

import click

from grader import spec
from grader.authoring import drafts, new, schemas
from grader.languages import LANGUAGES
from grader.model.report import format_points
from grader.render.text import visible


@click.command("new")
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@click.option(
    "--reference",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="A model solution: a source file with a class, or with functions.",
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
    created = new.create(folder, reference)
    assignment = spec.load(folder)
    points = format_points(assignment.max_score)
    click.echo(f"Wrote {folder}: {len(assignment.checks)} checks, {points} points.")
    for remark in _remarks(created):
        click.echo(f"  {visible(remark)}")
    quoted = shlex.quote(str(folder))
    click.echo(f"Next, say in {folder / 'README.md'} what the code must do, and try:")
    mutants = " --mutants    # shows faults that no check catches yet"
    click.echo(f"  grader check {quoted} SUBMISSION")
    has_mutants = LANGUAGES[created.outline.language].has_mutants
    click.echo(f"  grader validate {quoted}{mutants * has_mutants}")


def _remarks(created: new.Created) -> list[str]:
    outline = created.outline
    members = [*outline.functions]
    for owner in outline.classes:
        members += filter(None, (owner.constructor, *owner.members))
    guesses = dict.fromkeys(
        f"{name}: {member.method.params[name]}" for member in members for name in member.guessed
    )
    remarks = list(outline.left_out)
    if guesses:
        remarks.append(f"Check the guessed types in assignment.yaml: {', '.join(guesses)}.")
    if attributes := [member.name for member in members if member.method.attribute]:
        remarks.append(f"Students must use these attribute names: {', '.join(attributes)}.")
    remarks += [f"{name} is switched off. {why}" for name, why in created.switched_off.items()]
    if names := drafts.unwatched(outline):
        remarks.append(
            f"Nothing checks what these do, as they show no plain value: {', '.join(names)}. "
            "Write `steps` or `pytest` checks for them."
        )
    if any(member.method.params for member in members):
        remarks.append(
            "Arguments include negative numbers and empty text. Rule out what the handout leaves "
            "open with `ranges` or `arguments`."
        )
    return remarks
