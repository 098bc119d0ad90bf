"""A running process, how it ended, and the time that it is charged."""

import signal
import time
from dataclasses import dataclass
from typing import Protocol, Self

from grader.sandbox.policy import Policy
from grader.sandbox.trouble import Killed
from grader.sandbox.usage import MAX_PROCESSES, MAX_THREADS, TICK, Limit, Usage

_STARVED_RATE = 0.01
"""The share of its time that is charged to a process that is neither running nor asleep, so
that one stuck in the kernel is stopped in the end."""
_WINDOWS_EXCEPTIONS = 0xC0000000
_KILLS = (-9, -15)
"""SIGKILL and SIGTERM, which no mistake in a program brings about."""
_SHELL_SAYS = {137: b"Killed", 143: b"Terminated"}
"""The exit status of a shell whose command got one of them, and what it prints."""


@dataclass(frozen=True)
class Ending:
    status: int
    """The exit status, or minus the number of the signal that ended it."""
    limit: Limit | None
    """The limit that it was stopped for."""
    description: str
    """Completes "the program ...": `used more than 256 MB of memory`."""
    memory_mb: int
    """What it was allowed."""
    signalled_itself: bool
    """It is known to have sent the signal that its status names."""

    @classmethod
    def of(
        cls, status: int, limit: Limit | None, policy: Policy, signalled_itself: bool = False
    ) -> Self:
        if limit is None and status < 0 and -status == getattr(signal, "SIGXFSZ", None):
            limit = "disk"
        if limit == "memory":
            description = f"used more than {policy.memory_mb} MB of memory"
        elif limit == "disk":
            description = f"wrote too many files, or more than {policy.disk_mb} MB of them"
        elif limit == "processes":
            description = f"started more than {MAX_PROCESSES} processes or {MAX_THREADS} threads"
        elif status < 0:
            description = f"crashed ({signal.strsignal(-status) or f'signal {-status}'})"
        elif status >= _WINDOWS_EXCEPTIONS:
            description = f"crashed (error {status:#X})"
        else:
            description = f"ended with exit status {status}"
        return cls(status, limit, description, policy.memory_mb, signalled_itself)

    @property
    def crashed(self) -> bool:
        return not 0 <= self.status < _WINDOWS_EXCEPTIONS


class Process(Protocol):
    """A sandboxed process with all its descendants, which end when it does."""

    @property
    def ending(self) -> Ending | None:
        """Set once `read` has returned None."""

    def send(self, data: bytes, last: bool = False) -> None:
        """Queue data for its standard input, which is closed after the last. Never blocks."""

    def waits_for_input(self) -> bool:
        """It has read all that was sent, and can do no more without input. False if unknown."""

    def read(self, seconds: float = TICK) -> tuple[bytes, bytes] | None:
        """Wait a moment for standard output and error. None once it has ended and all is read."""

    def usage(self) -> Usage:
        """What it uses now."""

    def close(self) -> None:
        """End it, and wait until nothing of it is left."""


def ending_of(process: Process, stderr: bytes = b"") -> Ending:
    """Once `read` has returned None. Raises `Killed` if the ending was not its own doing."""
    ending = process.ending
    assert ending is not None
    word = _SHELL_SAYS.get(ending.status)
    was_killed = ending.status in _KILLS or (word and word in stderr[-500:])
    if was_killed and not (ending.limit or ending.signalled_itself):
        raise Killed("A sandboxed process", ending.memory_mb)
    return ending


class Stopwatch:
    """Counts CPU time and time asleep, but not time spent waiting for a core.

    It samples, so read it between calls of `Process.read`. It starts with its first sample, a
    moment after it is made: quick work is never measured.
    """

    def __init__(self, process: Process) -> None:
        self._process = process
        self._sampled = time.monotonic()
        self._previous: Usage | None = None
        self._seconds = 0.0

    def excuse_sleep(self) -> None:
        """It has been waiting for the grader."""
        self._previous = self._previous and self._previous._replace(asleep=False)

    def read(self) -> float:
        now = time.monotonic()
        if now - self._sampled >= TICK:
            usage = self._process.usage()
            if previous := self._previous:
                # A long gap means that the grader was held up, and the process may have waited.
                gap = min(now - self._sampled, 3 * TICK)
                rate = 1 if usage.asleep and previous.asleep else _STARVED_RATE
                self._seconds += max(usage.cpu_seconds - previous.cpu_seconds, gap * rate)
            self._sampled, self._previous = now, usage
        return self._seconds
