"""Runs a whole program to its end."""

import errno
from contextlib import closing
from dataclasses import dataclass
from typing import Literal

from grader.sandbox.backend import start
from grader.sandbox.policy import Command, Policy
from grader.sandbox.process import Stopwatch
from grader.sandbox.usage import Limit

_CANNOT_RUN = 127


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
    ending = process.ending
    assert ending is not None
    return result(None if ending.limit else ending.status, ending.limit, ending.description)
