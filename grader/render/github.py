"""GitHub Actions: a job summary, and annotations on the student's lines."""

import os
import re
import secrets
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import islice
from pathlib import Path

from grader.intake.entries import is_clutter
from grader.intake.text import decode
from grader.model.cells import has_cells
from grader.model.outcomes import Location, Suspect
from grader.model.report import Report
from grader.model.submission import SourceFile
from grader.render import wording
from grader.render.text import shown

MAX_ANNOTATIONS = 10
"""Of each kind. GitHub shows no more for one step."""
MAX_CAUSES = 10
MAX_NOTICES = 10
_IN_MESSAGE = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_IN_PROPERTY = _IN_MESSAGE | str.maketrans({":": "%3A", ",": "%2C"})


def inert(log: str) -> str:
    """Fence text that holds a submission's output, so that the runner obeys none of it."""
    token = secrets.token_hex(16)
    return f"::stop-commands::{token}\n{log}\n::{token}::"


def annotations(report: Report, paths: Mapping[str, str]) -> list[str]:
    """Workflow commands. `paths` gives each source's path in the repository, by its name."""
    first_file = next((Location(source.name) for source in report.subject.sources), None)
    errors = (
        _command(
            "error",
            f"{position}. {wording.heading(cause)} ({wording.cost(cause)})",
            wording.describe(report, cause),
            _span(cause.suspects[0], paths)
            if cause.suspects and not cause.fault.location
            else _place(cause.fault.location or first_file, paths),
        )
        for position, cause in enumerate(wording.to_fix(report), 1)
    )
    covered = {(cause.fault.location, cause.fault.detail) for cause in report.causes}
    warnings = (
        _command("warning", outcome.check.about, finding.message, _place(finding.location, paths))
        for outcome in report.checks
        for finding in outcome.findings
        if finding.location and (finding.location, finding.message) not in covered
    )
    notices = (
        _command("notice", f"{wording.LOOK} for fix {position}", wording.heading(cause), place)
        for position, cause in enumerate(wording.to_fix(report), 1)
        for suspect in wording.suspects(cause)[0 if cause.fault.location else 1 :]
        if (place := _span(suspect, paths))
    )
    return [line for kind in (errors, warnings, notices) for line in islice(kind, MAX_ANNOTATIONS)]


def _span(suspect: Suspect, paths: Mapping[str, str]) -> dict[str, str]:
    place = _place(Location(suspect.file, suspect.line), paths)
    return place and place | {"endLine": str(suspect.end_line)}


def _place(location: Location | None, paths: Mapping[str, str]) -> dict[str, str]:
    if location is None or location.file not in paths:
        return {}
    return {"file": paths[location.file]} | ({"line": str(location.line)} if location.line else {})


def _command(kind: str, title: str, message: str, place: dict[str, str]) -> str:
    properties = ",".join(
        f"{key}={shown(value, 500).translate(_IN_PROPERTY)}"
        for key, value in (place | {"title": title}).items()
    )
    line = f"::{kind} {properties}::{shown(message, 3000).translate(_IN_MESSAGE)}"
    # The runner's older syntax is obeyed anywhere in a line.
    return line.replace("##[", "## [")


def summary(report: Report, verdict: str = "") -> str:
    """Markdown, far below the 1 MiB that a step may write."""
    return "\n\n".join(filter(None, _blocks(report, verdict))) + "\n"


def _blocks(report: Report, verdict: str) -> Iterator[str]:
    yield f"# {_text(report.subject.title)}: {wording.headline(report)}"
    yield " ".join([wording.all_clear(report), wording.still_to_come(report), verdict]).strip()
    for message in wording.grader_errors(report)[:1]:
        yield f"**The grader could not check everything.** {_text(message)}"
    if why := wording.why_not_graded(report):
        yield f"**Not graded.** {_text(why)}"
    if report.subject.commit:
        yield _text(wording.graded_commit(report.subject.commit))
    rows = (
        f"| {_text(level.name)} | {_text(level.title)} | "
        f"{'✓ ' if wording.is_complete(level) else ''}{wording.level_score(level)} |"
        for level in report.levels
    )
    yield "\n".join(["| Level | Covers | Points |", "|---|---|--:|", *rows])
    yield from map(_text, wording.adjustments(report))
    yield "\n".join(f"- {_text(notice)}" for notice in report.notices[:MAX_NOTICES])
    if causes := wording.to_fix(report):
        yield "## What to fix first"
    for position, cause in enumerate(causes[:MAX_CAUSES], 1):
        yield f"### {position}. {_text(wording.heading(cause))} ({wording.cost(cause)})"
        yield _code(shown(wording.describe(report, cause), 5000))
    yield "Every check is in `report.html`, in this run's `grader-report` artifact."


def _text(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>&|~#@:!$]", r"\\\g<0>", " ".join(shown(text, 500).split()))


def _code(text: str) -> str:
    fence = "`" * max(map(len, re.findall("`+", text)), default=0) + "```"
    return f"{fence}text\n{text}\n{fence}"


def publish(report: Report, submission: Path, log: str, verdict: str) -> str:
    """Add to the job's summary, and return what the step should print in place of `log`."""
    if page := os.environ.get("GITHUB_STEP_SUMMARY"):
        with open(page, "a", encoding="utf-8") as file:
            file.write(summary(report, verdict))
    workspace = os.environ.get("GITHUB_WORKSPACE", ".")
    files = list(_files(submission))
    paths = {}
    for source in report.subject.sources:
        # The lines of a notebook's file are not those of its code.
        if not has_cells(source.text) and (path := _origin(source, files)):
            # On Windows no relative path leads to another drive.
            with suppress(ValueError):
                paths[source.name] = Path(os.path.relpath(path, workspace)).as_posix()
    return "\n".join([inert(log), *annotations(report, paths)])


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
