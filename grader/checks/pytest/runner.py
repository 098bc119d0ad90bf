"""Runs pytest in the sandbox, and again without any test that stops the process."""

import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import Any

from grader import sandbox
from grader.checks.base import fault_id
from grader.checks.pytest.results import Result, read_loading_error, read_test, short_name
from grader.checks.workspace import Workspace
from grader.languages.python.loading import MALFORMED
from grader.languages.python.program import DATA_SUFFIXES, ONE_THREAD, importable
from grader.model.errors import GraderError
from grader.model.outcomes import Check, Fault, Location

_HOST = sandbox.PythonMain("grader.languages.python.pytest_host")
_PYTEST_MB = 64
_NOT_FROM_STUDENTS = ("conftest.py", "__init__.py")
"""pytest would take them for part of the test suite."""


@dataclass(frozen=True)
class Suite:
    file: str
    files: Mapping[str, bytes]
    """The test file and its support, by their paths beside the submission."""
    selected: tuple[str, ...]
    seconds: float


class Unfinished(Exception):
    """The submission kept pytest from giving any result."""

    def __init__(self, problem: str, location: Location | None = None) -> None:
        super().__init__(problem)
        self.problem = problem
        self.location = location


@dataclass
class _Attempt:
    """What one process has told so far."""

    ready: bool = False
    """pytest is imported, and nothing of the student's has run yet."""
    collected: list[str] | None = None
    started: list[str] = field(default_factory=list)
    report: dict[str, Any] | None = None
    stop: str = ""
    """Completes "the test ...", where no report came."""
    timed_out: bool = False
    errors: str = ""


def run_suite(suite: Suite, check: Check, workspace: Workspace) -> list[Result]:
    """In the order of the file. Raises `Unfinished`."""
    workspace.hangs(check).guard(check)
    try:
        return _run_around_stops(suite, check, workspace)
    except (*MALFORMED, RecursionError):
        raise Unfinished("The code wrote over the channel that carries results.") from None


def _run_around_stops(suite: Suite, check: Check, workspace: Workspace) -> list[Result]:
    most_stops = workspace.assignment.limits.hangs_per_level
    stopped: dict[str, str] = {}
    while (attempt := _attempt(suite, list(stopped), workspace)).report is None:
        if not attempt.ready or ("INTERNALERROR>" in attempt.errors and not attempt.started):
            raise GraderError(f"pytest {attempt.stop} before any test. {attempt.errors[-300:]}")
        if attempt.timed_out:
            hang = Fault(id=fault_id("pytest", "hang"), summary=check.about, detail=attempt.stop)
            workspace.hangs(check).add(check, hang)
        if not attempt.started:
            raise Unfinished(*_why_nothing_ran(attempt, workspace))
        if len(stopped) >= most_stops:
            raise Unfinished(f"Tests kept stopping the program. The last {attempt.stop}.")
        stopped[attempt.started[-1]] = f"{attempt.stop}."
        if len(stopped) == most_stops:
            excuse = f"was not run, after {most_stops} tests had stopped the program."
            untried = set(attempt.collected or ()) - {*attempt.started, *stopped}
            stopped |= dict.fromkeys(untried, excuse)

    files = _student_sources(workspace)
    for collector in attempt.report.get("collectors", ()):
        if collector["outcome"] == "skipped":
            raise Unfinished("They were all skipped, which earns nothing.")
        if collector["outcome"] == "failed":
            raise Unfinished(*read_loading_error(collector["longrepr"], files))
    if attempt.collected is None:
        raise Unfinished("While the tests were loading, the code ended the program.")
    results = {test["nodeid"]: read_test(test, files) for test in attempt.report["tests"]}
    return [
        results.get(node_id) or Result(short_name(node_id), stopped.get(node_id, "did not run."))
        for node_id in attempt.collected
    ]


def _why_nothing_ran(attempt: _Attempt, workspace: Workspace) -> tuple[str, Location | None]:
    if "while loading conftest" in attempt.errors:
        return read_loading_error(attempt.errors, _student_sources(workspace))
    return f"While the tests were loading, the code {attempt.stop}.", None


def _attempt(suite: Suite, left_out: Sequence[str], workspace: Workspace) -> _Attempt:
    from grader.languages.python.packages import locate

    assignment = workspace.assignment
    packages = locate(("pytest", "pytest_jsonreport", *assignment.languages["python"].allow))
    setup = {
        "file": suite.file,
        "selected": suite.selected,
        "left_out": left_out,
        "packages": importable(packages),
    }
    with sandbox.Scratch() as scratch:
        for name, data in (_submitted_files(workspace) | dict(suite.files)).items():
            scratch.write(name, data)
        policy = sandbox.Policy(
            scratch=scratch.path,
            readable=packages,
            hidden=(assignment.folder, *assignment.references),
            memory_mb=assignment.limits.memory_mb + _PYTEST_MB,
            env=ONE_THREAD,
        )
        with closing(sandbox.start(_HOST, policy)) as process:
            process.send(json.dumps(setup).encode(), last=True)
            return _follow(process, suite, workspace)


def _follow(process: sandbox.Process, suite: Suite, workspace: Workspace) -> _Attempt:
    limits, attempt = workspace.assignment.limits, _Attempt()
    stopwatch, seconds = sandbox.Stopwatch(process), limits.build_seconds
    for message in _messages(process, attempt, limits.output_mb << 20):
        match message:
            case {"ready": True} if not attempt.ready:
                attempt.ready = True
                stopwatch, seconds = sandbox.Stopwatch(process), limits.check_seconds
            case {"collected": list(node_ids)} if attempt.collected is None:
                attempt.collected = node_ids
            case {"started": str(node_id)} if len(attempt.started) < len(attempt.collected or ()):
                attempt.started.append(node_id)
                stopwatch, seconds = sandbox.Stopwatch(process), suite.seconds
            case {"report": dict(report)}:
                attempt.report = report
                break
        if stopwatch.read() > seconds:
            attempt.stop, attempt.timed_out = f"was still running after {seconds:g} s", True
            break
    return attempt


def _messages(process: sandbox.Process, attempt: _Attempt, most_bytes: int) -> Iterator[Any]:
    """Each line of the host's, and None between them. Says in `attempt` why they end."""
    pending, received = b"", 0
    while (output := process.read()) is not None:
        received += sum(map(len, output))
        if received > most_bytes:
            attempt.stop = f"printed more than {most_bytes >> 20} MB"
            return
        attempt.errors = (attempt.errors + output[1].decode(errors="replace"))[-2000:]
        *lines, pending = (pending + output[0]).split(b"\n")
        yield from map(json.loads, lines)
        yield None
    assert process.ending is not None
    attempt.stop = process.ending.description


def _student_sources(workspace: Workspace) -> dict[str, str]:
    submission = workspace.submission
    extras = (one for one in submission.extras if one.name not in _NOT_FROM_STUDENTS)
    return {source.name: source.text for source in (*extras, *submission.sources)}


def _submitted_files(workspace: Workspace) -> dict[str, bytes]:
    """With the files that the assignment gives, which replace the student's."""
    assignment, files = workspace.assignment, workspace.submission.files
    given = assignment.languages["python"].given
    return {
        **{file.path: file.data for file in files if file.path.endswith(DATA_SUFFIXES)},
        **{name: text.encode() for name, text in _student_sources(workspace).items()},
        **{PurePosixPath(path).name: assignment.resources[path] for path in given},
    }
