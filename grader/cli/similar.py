"""`grader similar`."""

from pathlib import Path

import click

import grader
from grader.render.text import visible
from grader.render.wording import counted

_LONGEST_LIST = 10


@click.command("similar")
@click.argument("submissions", type=click.Path(exists=True, path_type=Path))
@click.option(
    "--out",
    required=True,
    metavar="DIR",
    type=click.Path(file_okay=False, path_type=Path),
    help="The folder for similar.html and pairs.csv. It may be the results folder.",
)
@click.option(
    "--assignment",
    metavar="NAME",
    help="A bundled name or a folder. Its starter and given files then count for nothing.",
)
@click.option(
    "--against",
    multiple=True,
    metavar="PATH",
    type=click.Path(exists=True, path_type=Path),
    help="An earlier term, or a solution found online. May be repeated.",
)
@click.option(
    "--groups",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="A sheet with the columns `group` and `student`. Members of one group are no pair.",
)
def command(
    submissions: Path,
    out: Path,
    assignment: str | None,
    against: tuple[Path, ...],
    groups: Path | None,
) -> None:
    """Find work that may be copied, for a person to judge.

    SUBMISSIONS is a platform's download, a folder with a file, a folder or a zip for each student,
    or the --out of `grader grade`. No code is run, and no score changes.
    """
    found = grader.similar(submissions, out, assignment=assignment, against=against, groups=groups)
    outside = f" and {counted(found.outside, 'outside work')}" * bool(found.outside)
    click.echo(f"Compared {counted(found.compared, 'submission')}{outside}.")
    if found.assignment:
        click.echo(f"The starter and given files of {found.assignment} count for nothing.")
    else:
        click.echo("If you handed out code, add --assignment so that it counts for nothing.")
    if found.left_out:
        click.echo(f"Not compared ({len(found.left_out)}):")
    for line in found.left_out[:_LONGEST_LIST]:
        click.echo(f"  {visible(line)}")
    if more := len(found.left_out[_LONGEST_LIST:]):
        click.echo(f"  and {more} more")
    if found.ungrouped:
        click.echo(f"In --groups, but not matched to one submission ({len(found.ungrouped)}):")
    for line in found.ungrouped:
        click.echo(f"  {visible(line)}")
    click.echo(f"Page:  {found.page}")
    click.echo(f"Pairs: {found.sheet} ({counted(len(found.pairs), 'pair')})")
