"""`grader check`."""

import atexit
import gc
import sys
from importlib import import_module
from pathlib import Path

import click

import grader
from grader.cli import load


@click.command("check")
@click.argument("assignment")
@click.argument("submission", type=click.Path(exists=True, path_type=Path))
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    default="grader-report",
    show_default=True,
    help="The folder for report.html, report.json and junit.xml.",
)
@click.option("--level", metavar="LEVEL", help="Stop after this level, such as L2.")
@click.option("--show-hidden", is_flag=True, help="For staff: show what hidden checks found.")
@click.option(
    "--min-score",
    type=click.FloatRange(0, 100),
    metavar="PERCENT",
    help="Succeed with this share of the points that can be checked here, even if a check fails.",
)
@click.option("--github", is_flag=True, help="Write a job summary and annotations for Actions.")
def command(
    assignment: str,
    submission: Path,
    out: Path,
    level: str | None,
    show_hidden: bool,
    min_score: float | None,
    github: bool,
) -> None:
    """Grade one submission, and say what to fix first.

    ASSIGNMENT is a bundled name or a folder with an assignment.yaml. SUBMISSION is a file,
    a folder, a zip or a git repository.

    The exit status is 0 if nothing failed, 1 if a check failed or the submission could not be
    graded, and 2 if the call, the assignment or the grader is at fault.
    """
    _hurry(submission)
    from grader.render import terminal, write_reports
    from grader.render.threshold import Threshold

    threshold = Threshold.of(min_score)
    report = grader.check(load(assignment), submission, level=level, show_hidden=show_hidden)
    page = write_reports(report, out)
    screen = terminal.Screen.of(sys.stdout)
    verdict = threshold.verdict(report)
    text = terminal.render(report, screen, f"{verdict}\nFull report: {page}")
    if github:
        from grader.render.github import publish

        text = publish(report, submission, text, verdict)
    click.echo(text, color=screen.colour)
    sys.exit(threshold.exit_status(report))


def _hurry(submission: Path) -> None:
    """Most of a check's time goes on importing, so slow things start beside it."""
    # Nearly every object lives to the end, and searching them for garbage is time lost.
    gc.set_threshold(500_000)
    atexit.register(gc.freeze)
    from grader import sandbox

    sandbox.prepare()
    from grader.languages import likely_language

    if language := likely_language(submission):
        language.prewarm()
    # Needed only at the end, but a compiler is still starting now.
    import_module("grader.render.html")
