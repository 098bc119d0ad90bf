"""`grader export`."""

from pathlib import Path
from typing import Any

import click

import grader
from grader.classroom.export.platforms import PLATFORMS
from grader.render.text import visible
from grader.render.wording import counted

_UPLOADS = {
    "canvas": "Upload it with 'Re-Upload Submissions'. Canvas shows each report under the name of "
    "the student's own file, so tell them to save it as report.html.",
    "moodle": "Upload it with 'Upload multiple feedback files in a zip'.",
    "d2l": "Upload it with 'Add Feedback Files'.",
}


def _pairs(ctx: click.Context, param: click.Parameter, given: tuple[str, ...]) -> dict[str, str]:
    pairs = {row: student for row, _, student in (each.partition("=") for each in given)}
    if not all(pairs) or not all(pairs.values()):
        raise click.BadParameter("Write it as ROW=STUDENT.")
    return pairs


@click.command("export")
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.option(
    "--to",
    "platform",
    required=True,
    type=click.Choice(list(PLATFORMS), case_sensitive=False),
    help="The platform that the sheet is from.",
)
@click.option(
    "--roster",
    required=True,
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="The gradebook or worksheet that the platform exported.",
)
@click.option(
    "--out",
    required=True,
    type=click.Path(dir_okay=False, path_type=Path),
    help="Where to write the sheet to upload.",
)
@click.option(
    "--feedback",
    metavar="ZIP",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Also write the students' reports, as Canvas, Moodle or D2L takes files back.",
)
@click.option("--column", metavar="TITLE", help="The column to fill, where the sheet has several.")
@click.option(
    "--match",
    multiple=True,
    metavar="ROW=STUDENT",
    callback=_pairs,
    help="Give the row with this id the grade of this student of gradebook.csv. May be repeated.",
)
@click.option(
    "--groups",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="A sheet with the columns `group` and `student`. Every member gets the group's grade.",
)
@click.option("--scale", is_flag=True, help="Convert the grades to the maximum of the column.")
@click.option("--part", is_flag=True, help="Export a class graded with --level as it stands.")
def command(folder: Path, platform: str, roster: Path, out: Path, **choices: Any) -> None:
    """Fill in the grades in a platform's own sheet.

    DIR is the --out of `grader grade`. A grade stays blank while any of it is pending.
    """
    done = grader.export(folder, platform, roster, out, **choices)
    for heading, students in done.lists.items():
        click.echo(f"Warning: {heading} ({len(students)}):", err=True)
        for student in students:
            click.echo(f"  {visible(student)}", err=True)
    click.echo(f"Wrote {counted(done.filled, 'grade')} under '{visible(done.column)}' in {out}")
    if archive := choices["feedback"]:
        click.echo(f"Wrote {counted(done.reports, 'report')} in {archive}")
    if done.reports:
        click.echo(_UPLOADS[platform])
    # Last, where a long list of students does not push it out of sight.
    for warning in done.warnings:
        click.echo(f"Warning: {warning}", err=True)
