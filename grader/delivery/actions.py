"""Tells a GitHub Actions run what `grader check --github` found."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from grader.intake.clutter import is_clutter
from grader.intake.text import decode
from grader.model.report import Report
from grader.model.submission import SourceFile
from grader.render import github


def publish(report: Report, submission: Path, log: str, verdict: str) -> str:
    """Add to the job's summary, and return what the step should print in place of `log`."""
    if summary := os.environ.get("GITHUB_STEP_SUMMARY"):
        with open(summary, "a", encoding="utf-8") as file:
            file.write(github.summary(report, verdict))
    workspace = os.environ.get("GITHUB_WORKSPACE", ".")
    files = list(_files(submission))
    paths = {}
    for source in report.subject.sources:
        if path := _origin(source, files):
            # On Windows no relative path leads to another drive.
            with suppress(ValueError):
                paths[source.name] = Path(os.path.relpath(path, workspace)).as_posix()
    return "\n".join([github.inert(log), *github.annotations(report, paths)])


def _files(submission: Path) -> Iterator[Path]:
    if submission.is_file():
        yield submission
    for folder, subfolders, names in os.walk(submission):
        subfolders[:] = sorted(name for name in subfolders if not is_clutter(name))
        yield from (Path(folder, name) for name in sorted(names))


def _origin(source: SourceFile, files: list[Path]) -> Path | None:
    """The file that was graded may lie in any folder, under any name, beside other versions."""
    name = Path(source.name)
    code = [path for path in files if path.suffix == name.suffix and path.is_file()]
    same = (path for path in code if decode(path.read_bytes()).text == source.text)
    return next(same, None) or next((path for path in code if path.name == name.name), None)
