"""A separate process with limits but no confinement. It uses nothing that Windows lacks."""

import os
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from queue import Empty, Full, Queue, SimpleQueue
from typing import IO

import psutil

from grader.sandbox.policy import Command, Policy, PythonMain
from grader.sandbox.process import Ending
from grader.sandbox.usage import TICK, Limit, Quota, Usage

_MARK = "GRADER_SANDBOX"
"""In the environment of every descendant, so that one whose parent has ended can be found."""

_CHUNK = 1 << 16
_QUEUED_CHUNKS = 16
_PATIENCE_SECONDS = 5
_CROWDED_PERCENT = 90


class PortableProcess:
    """See `Process`. Threads serve its pipes and watch its limits."""

    def __init__(self, command: Command, policy: Policy) -> None:
        self.ending: Ending | None = None
        self._policy = policy
        self._mark = os.urandom(8).hex()
        self._quota = Quota(str(policy.scratch), policy.memory_mb << 20, policy.disk_mb << 20)
        self._popen = subprocess.Popen(
            command.argv if isinstance(command, PythonMain) else command,
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            cwd=policy.scratch,
            env=policy.environment() | {_MARK: self._mark},
        )
        self._family: set[psutil.Process] = set()
        with suppress(psutil.Error):
            self._family.add(psutil.Process(self._popen.pid))
        self._usage = Usage()
        self._reading = (time.monotonic(), 0.0)
        """When the family's CPU time was last read, and what it was."""
        self._limit: Limit | None = None
        self._closed = threading.Event()
        self._input: SimpleQueue[bytes | None] = SimpleQueue()
        self._output: Queue[tuple[bytes, bytes] | None] = Queue(_QUEUED_CHUNKS)
        self._open_streams = 2
        _in_background(self._feed, self._popen.stdin)
        _in_background(self._drain, self._popen.stdout, True)
        _in_background(self._drain, self._popen.stderr, False)
        self._watcher = _in_background(self._watch)

    def send(self, data: bytes, last: bool = False) -> None:
        self._input.put(data)
        if last:
            self._input.put(None)

    def waits_for_input(self) -> bool:
        return False

    def read(self, seconds: float = TICK) -> tuple[bytes, bytes] | None:
        if self._open_streams:
            with suppress(Empty):
                if output := self._output.get(timeout=seconds):
                    return output
                self._open_streams -= 1
            return b"", b""
        self._watcher.join(TICK)
        if self._watcher.is_alive():
            return b"", b""
        self.ending = Ending.of(self._popen.wait(), self._limit, self._policy)
        return None

    def usage(self) -> Usage:
        return self._usage

    def close(self) -> None:
        self._closed.set()
        self._watcher.join()
        self._input.put(None)

    def _feed(self, pipe: IO[bytes]) -> None:
        with suppress(OSError), pipe:
            while (data := self._input.get()) is not None:
                unsent = memoryview(data)
                while unsent:
                    unsent = unsent[pipe.write(unsent) :]

    def _drain(self, pipe: IO[bytes], is_stdout: bool) -> None:
        with suppress(OSError), pipe:
            while not self._closed.is_set() and (data := pipe.read(_CHUNK)):
                self._deliver((data, b"") if is_stdout else (b"", data))
        self._deliver(None)

    def _deliver(self, output: tuple[bytes, bytes] | None) -> None:
        while not self._closed.is_set():
            with suppress(Full):
                return self._output.put(output, timeout=TICK)
        return None

    def _watch(self) -> None:
        try:
            while not self._limit and not self._closed.wait(TICK) and self._popen.poll() is None:
                self._find_children()
                self._usage = self._measure()
                self._limit = self._quota.exceeded(self._usage)
        finally:
            self._end_family()

    def _find_children(self) -> None:
        self._family = set(filter(_is_alive, self._family))
        with suppress(psutil.Error):
            if self._popen.returncode is None:
                self._family.update(psutil.Process(self._popen.pid).children(recursive=True))

    def _find_orphans(self) -> None:
        for pid in psutil.pids():
            # On macOS, psutil raises SystemError for some processes that it may not look into.
            with suppress(psutil.Error, OSError, SystemError):
                process = psutil.Process(pid)
                if process.environ().get(_MARK) == self._mark:
                    self._family.add(process)

    def _measure(self) -> Usage:
        cpu_seconds, memory, threads, awake = 0.0, 0, 0, False
        for process in self._family:
            with suppress(psutil.Error, OSError), process.oneshot():
                cpu_seconds += sum(process.cpu_times()[:4])
                memory += process.memory_info().rss
                threads += process.num_threads()
                awake = awake or _may_be_waiting_for_a_core(process)
        return Usage(self._charge(cpu_seconds), not awake, memory, len(self._family), threads)

    def _charge(self, reading: float) -> float:
        """The sum leaps when a process joins it, but cannot truly outrun the cores."""
        now = time.monotonic()
        (then, previous), self._reading = self._reading, (now, reading)
        possible = (now - then) * (os.cpu_count() or 1)
        return self._usage.cpu_seconds + min(max(reading - previous, 0), possible)

    def _end_family(self) -> None:
        """Repeats, since a process may start another before it is killed."""
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while time.monotonic() < deadline:
            self._find_children()
            self._find_orphans()
            if not self._family:
                break
            for process in self._family:
                with suppress(psutil.Error):
                    process.kill()
            self._popen.kill()
            self._popen.wait()
        self._popen.kill()
        self._popen.wait()


def _is_alive(process: psutil.Process) -> bool:
    with suppress(psutil.Error):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


def _may_be_waiting_for_a_core(process: psutil.Process) -> bool:
    if sys.platform != "linux":
        # These systems call a sleeping process "running", but none waits while a core is free.
        return psutil.cpu_percent() > _CROWDED_PERCENT
    states = {psutil.Process(thread.id).status() for thread in process.threads()}
    return not states.isdisjoint({psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP})


def _in_background(work: Callable[..., None], *arguments: object) -> threading.Thread:
    thread = threading.Thread(target=work, args=arguments, daemon=True)
    thread.start()
    return thread
