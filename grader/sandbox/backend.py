"""Starts a process, or runs it to its end, in the strongest way that this system offers."""

import errno
import os
import shutil
import sys
from contextlib import closing
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Literal

from grader.model.errors import GraderError
from grader.model.outcomes import Isolation
from grader.sandbox.policy import Command, Policy, PythonMain
from grader.sandbox.process import Process, Stopwatch, ending_of
from grader.sandbox.trouble import again_if_killed, full_disk
from grader.sandbox.turns import Turn, Typist, can_be_typed, flushing
from grader.sandbox.usage import TICK, Limit

_LEAST_FREE_BYTES = 1 << 20
_CANNOT_RUN = 127
_SHORTEST_WAIT = 0.001


if TYPE_CHECKING:
    from grader.sandbox.linux.client import LauncherClient


def prepare(main: PythonMain | None = None) -> None:
    """Begin to get ready in the background, so that the first `start` waits less."""
    if (launcher := _launcher(main)) and main:
        launcher.preload(main)


def isolation() -> Isolation:
    def confines() -> bool:
        launcher = _launcher()
        return bool(launcher and launcher.wait_until_ready())

    return "confined" if again_if_killed(confines) else "process"


def sees_reads() -> bool:
    """Whether this system shows when a process waits for input."""
    return again_if_killed(lambda: bool((launcher := _launcher()) and launcher.sees_reads()))


def start(command: Command, policy: Policy) -> Process:
    """Start a process, with pipes for its standard streams. The caller must close it."""
    # A program that fails for want of space would take the blame.
    if shutil.disk_usage(policy.scratch).free < _LEAST_FREE_BYTES:
        raise GraderError(full_disk(policy.scratch.parent))
    return again_if_killed(lambda: _start(command, policy))


def _start(command: Command, policy: Policy) -> Process:
    if launcher := _launcher(command):
        return launcher.start(command, policy)
    from grader.sandbox.portable import PortableProcess

    return PortableProcess(command, policy)


def _launcher(command: Command | None = None) -> "LauncherClient | None":
    chosen = os.environ.get("GRADER_ISOLATION", "")
    if chosen not in ("", "process"):
        raise GraderError(f"GRADER_ISOLATION is {chosen!r}. Set it to `process`, or unset it.")
    if chosen or sys.platform != "linux":
        return None
    from grader.sandbox.linux.client import shared_launcher

    return shared_launcher(command if isinstance(command, PythonMain) else None)


@dataclass(frozen=True)
class Written:
    """A file that was wanted of a program."""

    name: str
    data: bytes = b""
    problem: str = ""
    """Why it was not read. Completes "the file ...": `is a folder, not a file`."""
    is_missing: bool = False
    instead: str = ""
    """A new file with a name like the missing one's."""


@dataclass(frozen=True)
class Result:
    stdout: bytes
    stderr: bytes
    """The first `keep_bytes` of each."""
    truncated: bool
    """Standard output was longer than that."""
    status: int | None
    """The exit status, or minus a signal's number. None if a limit stopped it. As in a shell,
    a command that cannot be run has 127, and the reason in `stderr`."""
    limit: Limit | Literal["time", "output"] | None
    description: str
    """Completes "the program ...": `was still running after 10 s`."""
    written: tuple[Written, ...] = field(default=(), kw_only=True)
    turns: tuple[Turn, ...] | None = None
    """Each line that it read, with what it printed before. None where that is not known."""
    final: str = ""
    """With `turns`: what it printed after the last of them."""
    read_past_end: int | None = None
    """How much of `final` it had printed when it asked for input that there was not, if it did."""
    unread: str = ""
    """The lines that it never asked for."""


def run(
    command: Command,
    policy: Policy,
    *,
    seconds: float,
    stdin: bytes = b"",
    output_mb: int = 16,
    keep_bytes: int = 1 << 20,
    typed: bool = False,
) -> Result:
    """`seconds` counts as a `Stopwatch` does. Printing more than `output_mb` stops it.

    If `typed`, and this system shows when it reads, it gets a line each time that it waits for one.
    """
    typist = None
    if typed and can_be_typed(stdin) and sees_reads():
        typist = Typist(stdin)
        policy = replace(policy, env=flushing(policy.env))
    try:
        process = start(command, policy)
    except OSError as error:
        if error.errno not in (errno.ENOENT, errno.EACCES, errno.ENOEXEC):
            raise
        return Result(b"", str(error).encode(), False, _CANNOT_RUN, None, "could not be started")
    stdout, stderr = bytearray(), bytearray()
    printed = 0
    truncated = False

    def result(
        status: int | None, limit: Limit | Literal["time", "output"] | None, description: str
    ) -> Result:
        plain = Result(bytes(stdout), bytes(stderr), truncated, status, limit, description)
        if typist is None:
            return plain
        turns, final, past_end = typist.turns(plain.stdout)
        return replace(plain, turns=turns, final=final, read_past_end=past_end, unread=typist.left)

    with closing(process):
        stopwatch = Stopwatch(process)
        if typist is None:
            process.send(stdin, last=True)
        wait, waiting = _SHORTEST_WAIT, False
        while (output := process.read(0 if waiting else wait)) is not None:
            wait = min(wait * 1.3, TICK)
            if typist and not typist.done and not any(output):
                # One more look at its output, since it may have printed just before it waited.
                if waiting:
                    process.send(typist.next_line(len(stdout)), last=typist.done)
                    stopwatch.excuse_sleep()
                    wait = _SHORTEST_WAIT
                waiting = not waiting and process.waits_for_input()
            elif typist and output[0]:
                wait = _SHORTEST_WAIT
            truncated |= len(stdout) + len(output[0]) > keep_bytes
            for kept, data in zip((stdout, stderr), output, strict=True):
                kept.extend(data[: keep_bytes - len(kept)])
                printed += len(data)
            if printed > output_mb << 20:
                return result(None, "output", f"printed more than {output_mb} MB")
            if stopwatch.read() > seconds:
                return result(None, "time", f"was still running after {seconds:g} s")
    ending = ending_of(process, bytes(stderr))
    return result(None if ending.limit else ending.status, ending.limit, ending.description)
