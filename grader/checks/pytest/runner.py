"""Runs pytest in the sandbox and reads its report. A test that stops the process is left out.

The report comes from the student's process, so it may be anything.
"""

import json
import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import starmap
from typing import Any

from grader import sandbox
from grader.checks.file_of_tests import (
    SKIPPED,
    TAMPERED,
    Result,
    Suite,
    Unfinished,
    count_hang,
    not_run_after,
    several_lines,
)
from grader.checks.pytest.source import expected_side, statement
from grader.languages.launch import Launch
from grader.languages.protocol import decode_remark
from grader.languages.python import PYTHON
from grader.languages.python.packages import locate
from grader.languages.python.program import (
    MALFORMED,
    ONE_THREAD,
    PythonProgram,
    importable,
    require_modules,
)
from grader.model.assignment import Assignment, Limits
from grader.model.errors import GraderError
from grader.model.outcomes import Blocked, Check, Location
from grader.model.submission import SubmittedFile
from grader.workspace import Workspace

_PASSING = ("passed", "xfailed", "xpassed", "subtests passed")
_FRAME = re.compile(r"^(.+\.py):(\d{1,9}): in ", re.MULTILINE)
_NOISE = re.compile(r" at 0x[0-9a-fA-F]+|\n \+ {3,}(where|and) .*|\n *Use -v .*|^AssertionError: ")
_EXPLANATION = re.compile(r"\n \+  (where|and)")
_IMPORT_ERROR = re.compile(r"(?:ModuleNotFound|Import)Error: (.*)")
_ADDRESS = re.compile(r" at 0x[0-9a-fA-F]+")
_HOST = "grader.languages.python.pytest_host"
_PYTEST = ("pytest", "pytest_jsonreport")
_PYTEST_MB = 64
_NOT_FROM_STUDENTS = ("conftest.py", "__init__.py")
"""pytest would take them for part of the test suite."""


def short_name(node_id: str) -> str:
    return decode_remark(node_id.partition("::")[2])


def read_test(test: dict[str, Any], suite: Suite, student_files: Mapping[str, str]) -> Result:
    name = short_name(test["nodeid"])
    if test["outcome"] in _PASSING:
        return Result(name)
    if test["outcome"] == "skipped":
        return Result(name, SKIPPED)
    if test["outcome"] == "interrupted":
        return Result(name, "ended the whole run.")
    stages = (test.get(when, {}) for when in ("setup", "call", "teardown"))
    stage: dict[str, Any] = next((one for one in stages if one.get("outcome") == "failed"), {})
    message = stage["crash"]["message"] if "crash" in stage else _error(stage.get("longrepr", ""))
    frames = [(frame["path"], frame["lineno"]) for frame in stage.get("traceback", ())]
    location = _innermost(frames, student_files)
    _require_module(message, location, student_files)
    problem, source = f"failed: {_brief(message)}", suite.files[suite.file]
    lines = [int(line) for path, line in frames if path == suite.file]
    if not lines:
        return Result(name, problem, location)
    result = Result(name, problem, location, statement(source, lines[0]))
    side = expected_side(source, lines[-1])
    if side is None or not test.get("compared"):
        return result
    due, got = (test["compared"][at] for at in (side, 1 - side))
    values = (_value(due["code"]), _value(got["code"]))
    note = f"{_brief(test['note'])}: " if test.get("note") else ""
    are_texts = isinstance(due["text"], str) and isinstance(got["text"], str)
    return replace(
        result,
        problem=f"failed: {note}expected {values[0]}, got {values[1]}",
        values=values,
        texts=several_lines(due["text"], got["text"]) if are_texts else None,
    )


def _require_module(message: str, at: Location | None, files: Mapping[str, str]) -> None:
    """A standard module that this machine lacks is not the student's fault."""
    if at and (error := _IMPORT_ERROR.match(message)):
        require_modules(error[1], at, dict(files))


def read_loading_error(text: str, student_files: Mapping[str, str]) -> tuple[str, Location | None]:
    """From what pytest says of a file that it could not import."""
    location = _innermost(_FRAME.findall(text), student_files)
    _require_module(_error(text), location, student_files)
    return _brief(_error(text)), location


def _error(text: str) -> str:
    marked = [line[1:].strip() for line in text.splitlines() if line.startswith("E ")]
    return "\n".join(marked) or text.strip().rpartition("\n")[2]


def _brief(message: str) -> str:
    """On one line, and the same on every run."""
    text = _EXPLANATION.sub(r", \1", _NOISE.sub("", message))
    return decode_remark(" ".join(text.split()))


def _value(code: str) -> str:
    """Its spaces stay, since they may be the difference."""
    return decode_remark(_ADDRESS.sub("", code))


def _innermost(frames: Iterable[tuple[str, Any]], files: Collection[str]) -> Location | None:
    own = [Location(path, int(line)) for path, line in frames if path in files]
    return own[-1] if own else None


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
    try:
        return _run_around_stops(suite, check, workspace)
    except (*MALFORMED, RecursionError):
        raise Unfinished(TAMPERED) from None


def _run_around_stops(suite: Suite, check: Check, workspace: Workspace) -> list[Result]:
    most_stops = workspace.assignment.limits.hangs_per_level
    stopped: dict[str, str] = {}
    while (attempt := _attempt(suite, list(stopped), check, workspace)).report is None:
        if not attempt.ready or ("INTERNALERROR>" in attempt.errors and not attempt.started):
            raise GraderError(f"pytest {attempt.stop} before any test. {attempt.errors[-300:]}")
        if attempt.timed_out:
            count_hang(check, workspace, attempt.stop)
        if not attempt.started:
            raise Unfinished(*_why_nothing_ran(attempt, workspace))
        if len(stopped) >= most_stops:
            raise Unfinished(f"Tests kept stopping the program. The last {attempt.stop}.")
        stopped[attempt.started[-1]] = f"{attempt.stop}."
        if len(stopped) == most_stops:
            excuse = not_run_after(most_stops)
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
    results = {test["nodeid"]: read_test(test, suite, files) for test in attempt.report["tests"]}
    return [
        results.get(node_id) or Result(short_name(node_id), stopped.get(node_id, "did not run."))
        for node_id in attempt.collected
    ]


def _why_nothing_ran(attempt: _Attempt, workspace: Workspace) -> tuple[str, Location | None]:
    if "while loading conftest" in attempt.errors:
        return read_loading_error(attempt.errors, _student_sources(workspace))
    return f"While the tests were loading, the code {attempt.stop}.", None


def _attempt(suite: Suite, left_out: Sequence[str], check: Check, workspace: Workspace) -> _Attempt:
    assignment = workspace.assignment
    packages = locate((*_PYTEST, *assignment.languages["python"].allow))
    setup = {
        "file": suite.file,
        "compiled": _compiled(assignment, suite.file, suite.files[suite.file]),
        "selected": suite.selected,
        "left_out": left_out,
        "packages": importable(packages),
    }
    files = [
        *_submitted_files(suite, check, workspace),
        *starmap(SubmittedFile, suite.files.items()),
    ]
    launch = Launch(assignment, files, packages, _PYTEST_MB, ONE_THREAD)
    return _run(launch, setup, suite.seconds, assignment.limits)


@lru_cache(maxsize=32)
def _compiled(assignment: Assignment, name: str, source: bytes) -> str:
    """Made once for a class, by a process that has no student's file. Empty if that fails."""
    packages, limits = locate(_PYTEST), assignment.limits
    launch = Launch(assignment, [SubmittedFile(name, source)], packages, _PYTEST_MB)
    setup = {"file": name, "packages": importable(packages)}
    report = _run(launch, setup, limits.build_seconds, limits).report
    return report["compiled"] if report else ""


def _run(launch: Launch, setup: Mapping[str, Any], test_seconds: float, limits: Limits) -> _Attempt:
    host = sandbox.PythonMain(_HOST, tuple(importable(locate(_PYTEST)).items()))

    def run() -> _Attempt:
        with closing(launch), closing(launch.start(lambda folder: host)) as process:
            process.send(json.dumps(setup).encode(), last=True)
            return _follow(process, test_seconds, limits)

    return sandbox.again_if_killed(run)


def _follow(process: sandbox.Process, test_seconds: float, limits: Limits) -> _Attempt:
    attempt = _Attempt()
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
                stopwatch, seconds = sandbox.Stopwatch(process), test_seconds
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
    attempt.stop = sandbox.ending_of(process).description


def _student_sources(workspace: Workspace) -> dict[str, str]:
    submission = workspace.submission
    extras = (one for one in submission.extras if one.name not in _NOT_FROM_STUDENTS)
    return {source.name: source.text for source in (*extras, *submission.sources)}


def _submitted_files(suite: Suite, check: Check, workspace: Workspace) -> list[SubmittedFile]:
    """With the files that the assignment gives, which replace the student's."""
    code = _student_sources(workspace)
    with suppress(Blocked):  # Tests that only start a script do not need it to load.
        program = workspace.program(check)
        assert isinstance(program, PythonProgram)
        code |= program.without_unused_imports()
        code |= program.notebooks_as_loaded(suite.files[suite.file].decode(errors="replace"))
    code |= PYTHON.given_code(workspace.assignment)
    data = PYTHON.data_files(workspace.assignment, workspace.submission)
    return [*data, *(SubmittedFile(name, text.encode()) for name, text in code.items())]
