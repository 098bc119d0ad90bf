"""Runs JUnit in the sandbox. One JVM serves a submission's checks until a test stops it.

TestHost.java describes the messages. They come from the student's process, so may be anything.
"""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import PurePosixPath
from typing import Any
from weakref import WeakKeyDictionary

from grader import sandbox
from grader.checks.file_of_tests import (
    TAMPERED,
    Result,
    Suite,
    Unfinished,
    count_hang,
    is_named,
    not_run_after,
)
from grader.checks.junit.building import build
from grader.checks.junit.failures import read_failure
from grader.checks.junit.source import Source, read_sources
from grader.languages.java import JAVA, jars
from grader.languages.java.junit import request_for
from grader.languages.java.jvm import OVERHEAD_MB, Jvm
from grader.languages.java.program import compile_submission, jvm_for
from grader.languages.launch import Launch
from grader.languages.protocol import ProtocolError, decode_remark, encode_line
from grader.model.assignment import Limits
from grader.model.errors import GraderError
from grader.model.outcomes import Check
from grader.model.submission import SubmittedFile
from grader.workspace import Workspace

_MALFORMED = (ProtocolError, LookupError, TypeError, ValueError, AttributeError, RecursionError)
_LOADING_SECONDS = 2
"""Added for a JVM's first test, which loads the assertion library."""
_MOST_RESULTS = 20_000
_LEAVES_A_MESS = re.compile(r"timed out after|OutOfMemoryError")
"""JUnit's own timeout leaves the thread running, which would slow the tests that follow."""
_EXTENSION = SubmittedFile(
    "META-INF/services/org.junit.jupiter.api.extension.Extension", b"levelgrader.junit.Junit5\n"
)


class _Host:
    def __init__(self, jvm: Jvm, launch: Launch, limits: Limits) -> None:
        self._jvm, self._launch, self._limits = jvm, launch, limits
        self._process: sandbox.Process | None = None
        self.used = False
        """It has finished a test."""

    def process(self) -> sandbox.Process:
        if self._process is None:
            heap_mb = self._limits.memory_mb
            self._process = self._launch.start(
                lambda at: self._jvm.command("TestHost", at, heap_mb)
            )
        return self._process

    def close(self) -> None:
        process, self._process, self.used = self._process, None, False
        if process:
            process.close()
        self._launch.close()


_HOSTS: WeakKeyDictionary[Workspace, dict[object, _Host]] = WeakKeyDictionary()


def _host(jvm: Jvm, suite: Suite, check: Check, workspace: Workspace) -> _Host:
    """Hidden checks have their own, and so do checks with other data files."""
    assignment, hosts = workspace.assignment, _HOSTS.setdefault(workspace, {})
    data = tuple(item for item in suite.files.items() if not item[0].endswith(JAVA.suffix))
    key = (check.hidden, jvm, data)
    if key not in hosts:
        files = JAVA.data_files(assignment, workspace.submission)
        files += [_EXTENSION, *(SubmittedFile(*item) for item in data)]
        launch = Launch(assignment, files, jvm.readable, OVERHEAD_MB)
        hosts[key] = _Host(jvm, launch, assignment.limits)
        workspace.cleanup.callback(hosts[key].close)
    return hosts[key]


@dataclass
class _Progress:
    """What the JVMs have told so far."""

    sources: Sequence[Source]
    own: Mapping[str, str]
    collected: dict[str, None] = field(default_factory=dict)
    done: dict[str, Result | None] = field(default_factory=dict)
    """By JUnit's id. A group of tests has a result only if it failed as a whole."""
    running: dict[str, str] = field(default_factory=dict)
    """The names by id, from the outermost group to the test."""

    def results(self, excuse: str) -> list[Result]:
        told = [one for one in self.done.values() if one]
        main = self.sources[0].unit.stem
        cases: dict[str, list[Result]] = {}
        for one in told:
            cases.setdefault(one.function, []).append(one)

        def untold(name: str) -> Result:
            groups = (one for one in told if one.name == main or is_named(name, one.name))
            return replace(next((g for g in groups if g.problem), Result(name, excuse)), name=name)

        results = [one for name in self.collected for one in cases.get(name) or [untold(name)]]
        if not results and (failure := next((one for one in told if one.problem), None)):
            raise Unfinished(failure.message, failure.location)
        return results


def run_suite(suite: Suite, check: Check, workspace: Workspace) -> list[Result]:
    assignment = workspace.assignment
    release, seconds = assignment.languages["java"].release, assignment.limits.build_seconds
    sources = read_sources(suite)
    code = [source.unit.code for source in sources]
    jvm = jvm_for(assignment).with_libraries(jars.for_tests(assignment, code))
    host = _host(jvm, suite, check, workspace)
    host.process()  # It starts up while the compiler works.
    written, program, _ = compile_submission(jvm_for(assignment), assignment, workspace.submission)
    built = build(jvm, program, sources, release, seconds)
    request = request_for(jvm, sources[0].unit, code, built.classes, seconds)
    request["selected"] = suite.selected
    progress = _Progress(sources, {PurePosixPath(u.name).name: u.name for u in written.written})
    try:
        excuse = _run_around_stops(host, request, progress, suite, check, workspace)
    except _MALFORMED:
        host.close()
        raise Unfinished(TAMPERED) from None
    chosen = suite.selected
    lost = [one for one in built.lost if not chosen or any(is_named(one.name, n) for n in chosen)]
    order = sources[0].order
    return sorted([*progress.results(excuse), *lost], key=lambda one: order.get(one.function, -1))


def _run_around_stops(
    host: _Host,
    request: dict[str, Any],
    progress: _Progress,
    suite: Suite,
    check: Check,
    workspace: Workspace,
) -> str:
    """Returns what to say of tests that have no result."""
    limits = workspace.assignment.limits

    def attempt() -> tuple[str, bool] | None:
        progress.running.clear()
        try:
            host.process().send(encode_line(request | {"done": list(progress.done)}))
            return _follow(host, progress, suite.seconds, limits)
        except BaseException:
            host.close()
            raise

    for _ in range(limits.hangs_per_level):
        if (ending := sandbox.again_if_killed(attempt)) is None:
            return "did not run."
        host.close()
        stop, timed_out = ending
        if timed_out:
            count_hang(check, workspace, stop)
        if stop and not progress.running:
            raise Unfinished(f"While the tests were loading, the code {stop}.")
        if stop:
            key, name = progress.running.popitem()
            progress.done[key] = Result(name, f"{stop}.")
    return not_run_after(limits.hangs_per_level)


def _follow(
    host: _Host, progress: _Progress, test_seconds: float, limits: Limits
) -> tuple[str, bool] | None:
    """None if all tests ran. Else what stopped the one that runs, and whether that was time."""
    process, ready = host.process(), host.used
    stopwatch, seconds, extra = sandbox.Stopwatch(process), limits.build_seconds, 0
    for message in _messages(process, limits.output_mb << 20):
        match message:
            case {"ready": True}:
                ready = True
            case {"broken": str(why)} if not (progress.running or progress.done or host.used):
                raise GraderError(f"JUnit cannot start: {why}. Check the assignment's `jars`.")
            case {"collected": list(names)}:
                progress.collected |= dict.fromkeys(map(decode_remark, names))
            case {"started": str(key), "name": str(name), "test": bool(is_test)}:
                if key in progress.running or key in progress.done or len(progress.running) > 50:
                    raise ProtocolError
                progress.running[key] = decode_remark(name)
                stopwatch, extra = sandbox.Stopwatch(process), 0 if host.used else _LOADING_SECONDS
                seconds = test_seconds if is_test else limits.check_seconds
            case {"finished": str(key), "test": bool(is_test)}:
                name, thrown = progress.running.pop(key), message.get("thrown")
                passed = Result(name) if is_test else None
                progress.done[key] = (
                    read_failure(name, thrown, progress.sources, progress.own) if thrown else passed
                )
                if len(progress.done) > _MOST_RESULTS:
                    raise ProtocolError
                if thrown and _LEAVES_A_MESS.search(thrown["type"] + thrown["message"]):
                    return "", False
                host.used |= is_test
                stopwatch, seconds = sandbox.Stopwatch(process), limits.check_seconds
            case {"memory": True}:
                return "ran out of memory", False
            case {"broken": str(why)}:
                return f"stopped JUnit with {decode_remark(why)}", False
            case {"end": True}:
                return None
        if stopwatch.read() > seconds + extra:
            return f"was still running after {seconds:g} s", True
    ending = sandbox.ending_of(process).description
    if not ready:
        raise GraderError(f"Java {ending} before any test. {sandbox.inherited_limits()}".strip())
    return ending, False


def _messages(process: sandbox.Process, most_bytes: int) -> Iterator[Any]:
    """Each line of the host's, and None between them."""
    pending = b""
    while (output := process.read()) is not None:
        *lines, pending = (pending + output[0]).split(b"\n")
        if len(pending) > most_bytes:
            raise ProtocolError
        yield from map(json.loads, lines)
        yield None
