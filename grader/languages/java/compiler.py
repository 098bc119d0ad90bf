"""The confined compiler, which stays warm and serves every submission of this process."""

import atexit
import json
import os
import threading
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from grader import sandbox
from grader.languages.java.classes import Classes
from grader.languages.java.jvm import OVERHEAD_MB, Jvm
from grader.languages.java.sources import Unit
from grader.languages.protocol import encode_line
from grader.model.errors import GraderError
from grader.model.outcomes import Finding

_HEAP_MB = 256
_MOST_ANSWER_BYTES = 32 << 20
_TOO_MUCH = {
    "OutOfMemoryError": "ran out of memory",
    "StackOverflowError": "met an expression or statement that is nested too deeply",
}


@dataclass(frozen=True)
class Compiled:
    classes: Mapping[str, str] = field(default_factory=dict)
    """Class files in Base64, by binary name."""
    outline: Classes = field(default_factory=lambda: Classes(()))


@dataclass(frozen=True)
class Rejected:
    """The first error, as javac words it."""

    file: str
    line: int
    code: str
    message: str
    errors: Sequence[tuple[str, int, int, str]] = field(default=(), compare=False)
    """The file, line, position and message of every error."""
    position: int = -1
    """In the file, in UTF-16 code units."""

    @property
    def places(self) -> list[tuple[str, int]]:
        return [(file, line) for file, line, _, _ in self.errors]


def compile_units(
    jvm: Jvm, units: Sequence[Unit], release: int, seconds: float, *, bare: bool = False
) -> Compiled | Rejected | Finding:
    """A finding says that the code was too much for the compiler. `bare` saves the outline."""
    files, jars = {unit.name: unit.text for unit in units}, [jar.name for jar in jvm.libraries]
    request = encode_line({"release": release, "files": files, "jars": jars, "bare": bare})
    answer = _compiler(jvm.plain, os.getpid()).ask(request, seconds, jvm.libraries)
    if "refused" in answer:
        raise GraderError(
            f"The JDK in {jvm.jdk.home} cannot compile for Java {release} ({answer['refused']}). "
            "Set JAVA_HOME to a JDK that can, or change `release` in assignment.yaml."
        )
    if error := answer.get("error"):
        if not error["file"]:
            raise GraderError(f"The Java compiler cannot work: {error['message']}")
        return Rejected(**error)
    if trouble := answer.get("trouble"):
        return Finding(f"The compiler {trouble}. Make the code smaller or simpler.")
    return Compiled(answer["classes"], Classes(answer["outline"]))


def start_compiler(jvm: Jvm) -> None:
    """Let it start up in the background, if it is not running."""
    _compiler(jvm.plain, os.getpid()).start()


@cache
def _compiler(jvm: Jvm, owner: int) -> "_Compiler":
    """A forked worker has another process id, and so gets a compiler of its own."""
    compiler = _Compiler(jvm)
    atexit.register(lambda: compiler.close() if os.getpid() == owner else None)
    return compiler


class _Compiler:
    def __init__(self, jvm: Jvm) -> None:
        self._jvm = jvm
        self._lock = threading.Lock()
        self._running: tuple[sandbox.Process, sandbox.Scratch] | None = None
        self._used = False

    def start(self) -> None:
        with self._lock:
            self._process()

    def ask(self, request: bytes, seconds: float, jars: Sequence[Path]) -> dict[str, Any]:
        with self._lock:
            if self._used:
                # Only a new compiler's failure is surely not the doing of an earlier submission.
                try:
                    answer = self._exchange(request, seconds, jars)
                except GraderError:
                    pass
                else:
                    if answer.get("trouble") != _TOO_MUCH["OutOfMemoryError"]:
                        return answer
            return sandbox.again_if_killed(lambda: self._exchange(request, seconds, jars))

    def close(self) -> None:
        running, self._running, self._used = self._running, None, False
        for part in running or ():
            part.close()

    def _exchange(self, request: bytes, seconds: float, jars: Sequence[Path]) -> dict[str, Any]:
        try:
            process = self._process()
            self._used = True
            self._hand_over(jars)
            process.send(request)
            answer = _read_answer(process, seconds)
        except BaseException:
            self.close()
            raise
        if "trouble" in answer:
            self.close()
        return answer

    def _hand_over(self, jars: Sequence[Path]) -> None:
        """It was confined before any assignment was known, so it gets copies in its folder."""
        assert self._running
        scratch = self._running[1]
        for jar in jars:
            if not (scratch.path / jar.name).exists():
                scratch.write(jar.name, jar.read_bytes())

    def _process(self) -> sandbox.Process:
        if self._running is None:
            scratch = sandbox.Scratch()
            try:
                command = self._jvm.command("Compiler", scratch.path, _HEAP_MB)
                policy = sandbox.Policy(
                    scratch=scratch.path,
                    readable=self._jvm.readable,
                    memory_mb=_HEAP_MB + OVERHEAD_MB,
                )
                self._running = sandbox.start(command, policy), scratch
            except OSError as error:
                scratch.close()
                raise GraderError(f"Java could not be started: {error}") from error
            except BaseException:
                scratch.close()
                raise
        return self._running[0]


def _read_answer(process: sandbox.Process, seconds: float) -> dict[str, Any]:
    stopwatch = sandbox.Stopwatch(process)
    line, errors = bytearray(), b""
    while not line.endswith(b"\n"):
        output = process.read()
        if output is None:
            ending = sandbox.ending_of(process)
            if ending.limit == "memory":
                return {"trouble": _TOO_MUCH["OutOfMemoryError"]}
            said = (line + errors).decode("utf-8", "replace")
            said += f"\n{sandbox.inherited_limits()}"
            raise GraderError(f"The Java compiler {ending.description}.\n{said}".strip())
        line += output[0]
        errors = (errors + output[1])[-2000:]
        if stopwatch.read() > seconds:
            return {"trouble": f"was still running after {seconds:g} s"}
        if len(line) > _MOST_ANSWER_BYTES:
            return {"trouble": f"wrote more than {_MOST_ANSWER_BYTES >> 20} MB of classes"}
    try:
        answer: dict[str, Any] = json.loads(line)
    except ValueError:
        raise GraderError(f"The Java compiler said: {line.decode('utf-8', 'replace')}") from None
    if thrown := answer.get("threw"):
        if thrown not in _TOO_MUCH:
            raise GraderError(f"The Java compiler failed with {thrown}. Try another JDK.")
        return {"trouble": _TOO_MUCH[thrown]}
    return answer
