"""Starts a process, or runs it to its end, in the strongest way that this system offers."""

import errno
import os
import shutil
import sys
from contextlib import closing
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from grader.model.errors import GraderError
from grader.model.outcomes import Isolation
from grader.sandbox.policy import Command, Policy, PythonMain
from grader.sandbox.process import Process, Stopwatch, ending_of
from grader.sandbox.trouble import again_if_killed, full_disk
from grader.sandbox.usage import Limit

_LEAST_FREE_BYTES = 1 << 20
_CANNOT_RUN = 127


if TYPE_CHECKING:
    from grader.sandbox.linux.client import LauncherClient


def prepare(main: PythonMain | None = None) -> None:
    """Begin to get ready in the background, so that the first `start` waits less."""
    if (launcher := _launcher()) and main:
        launcher.preload(main)


def isolation() -> Isolation:
    def confines() -> bool:
        launcher = _launcher()
        return bool(launcher and launcher.wait_until_ready())

    return "confined" if again_if_killed(confines) else "process"


def start(command: Command, policy: Policy) -> Process:
    """Start a process, with pipes for its standard streams. The caller must close it."""
    # A program that fails for want of space would take the blame.
    if shutil.disk_usage(policy.scratch).free < _LEAST_FREE_BYTES:
        raise GraderError(full_disk(policy.scratch.parent))
    return again_if_killed(lambda: _start(command, policy))


def _start(command: Command, policy: Policy) -> Process:
    if launcher := _launcher():
        return launcher.start(command, policy)
    from grader.sandbox.portable import PortableProcess

    return PortableProcess(command, policy)


def _launcher() -> "LauncherClient | None":
    chosen = os.environ.get("GRADER_ISOLATION", "")
    if chosen not in ("", "process"):
        raise GraderError(f"GRADER_ISOLATION is {chosen!r}. Set it to `process`, or unset it.")
    if chosen or sys.platform != "linux":
        return None
    from grader.sandbox.linux.client import shared_launcher

    return shared_launcher()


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


def run(
    command: Command,
    policy: Policy,
    *,
    seconds: float,
    stdin: bytes = b"",
    output_mb: int = 16,
    keep_bytes: int = 1 << 20,
) -> Result:
    """`seconds` counts as a `Stopwatch` does. Printing more than `output_mb` stops it."""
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
        return Result(bytes(stdout), bytes(stderr), truncated, status, limit, description)

    with closing(process):
        stopwatch = Stopwatch(process)
        process.send(stdin, last=True)
        while (output := process.read()) is not None:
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
