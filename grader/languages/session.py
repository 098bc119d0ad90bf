"""Drives a language's host: keeps its time, gathers its replies, and restarts it."""

import os
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

from grader.languages.protocol import (
    Message,
    ProtocolError,
    decode_message,
    encode_line,
    encode_script,
)
from grader.model.assignment import Limits
from grader.model.calls import Reply, Script, Stopped, Trace
from grader.model.errors import GraderError
from grader.model.outcomes import Location
from grader.sandbox import Process, Stopwatch, again_if_killed, ending_of, inherited_limits

_KEPT_ERRORS = 8192
_WEIGHTS = {b"[": 24, b"{": 24, b",": 6}
"""Bytes added to the count, since values take many times more memory once they are decoded."""
GARBLED = Stopped("crash", "wrote over the channel that carries its results")
_HEARTBEAT_GRACE = 0.15
"""Seconds past its limit that a silent host is given to say where it is."""


class Lost(Exception):
    """The host can say no more."""

    def __init__(self, stopped: Stopped) -> None:
        self.stopped = stopped


class Connection:
    def __init__(self, process: Process, setup: object, limits: Limits) -> None:
        self._process = process
        self._limits = limits
        token = os.urandom(4).hex()
        self._token = token.encode("ascii")
        self._lines: deque[bytes] = deque()
        self._partial = bytearray()
        self._errors = b""
        self.heard = False
        """It has sent a message, so it did start."""
        greeting: dict[str, Any] = {
            "token": token,
            "setup": setup,
            "value_bytes": limits.value_kb << 10,
            "output_bytes": limits.output_mb << 20,
        }
        self.ask(encode_line(greeting))

    @property
    def errors(self) -> str:
        """The end of its standard error."""
        return self._errors.decode("utf-8", "replace")

    def ask(self, line: bytes) -> None:
        """Send a line. Time and output are counted from here."""
        self._received = 0
        self.stopwatch = Stopwatch(self._process)
        self._process.send(line)

    def receive(self) -> Message | None:
        """The next message, or None if a moment passes without one."""
        if not self._lines:
            self._read()
        if not self._lines:
            return None
        try:
            message = decode_message(self._lines.popleft())
        except ProtocolError:
            raise Lost(GARBLED) from None
        self.heard = True
        return message

    def close(self) -> None:
        self._process.close()

    def _read(self) -> None:
        output = self._process.read()
        if output is None:
            raise Lost(self._ending())
        stdout, stderr = output
        if stderr:
            self._errors = (self._errors + stderr)[-_KEPT_ERRORS:]
        self._received += len(stdout) + len(stderr)
        self._received += sum(stdout.count(sign) * weight for sign, weight in _WEIGHTS.items())
        if self._received > self._limits.output_mb << 20:
            description = f"printed or returned more than {self._limits.output_mb} MB"
            raise Lost(Stopped("output", description, slow=True))
        self._partial += stdout
        if b"\n" in stdout:
            *lines, rest = bytes(self._partial).split(b"\n")
            self._partial[:] = rest
            token = self._token
            self._lines.extend(line[len(token) :] for line in lines if line.startswith(token))
        if not self._token.startswith(self._partial[: len(self._token)]):
            self._partial[:] = b" "  # No message, so it need not be kept.

    def _ending(self) -> Stopped:
        ending = ending_of(self._process, self._errors)
        if ending.limit:
            reason: Any = {"memory": "memory", "disk": "output"}.get(ending.limit, "crash")
            return Stopped(reason, ending.description, slow=True)
        if ending.crashed:
            return Stopped("crash", ending.description)
        return Stopped("exit", f"ended the program with exit status {ending.status}")


@dataclass(frozen=True)
class Greeting:
    """How loading went. The data comes from beside the submission, so check its shape."""

    ready: Any = None
    note: Any = None
    """The last one that the host sent."""
    stopped: Stopped | None = None


@dataclass
class _Progress:
    """What a script has done so far, counted across its scenarios."""

    replies: list[Reply] = field(default_factory=list)
    printed: dict[int, str] = field(default_factory=dict)
    stopped: Stopped | None = None
    seconds: float = 0.0

    def rewind(self, script: Script) -> int:
        """Forget the unfinished scenario, and return its index."""
        done = index = 0
        for calls in script.scenarios:
            if done + len(calls) > len(self.replies):
                break
            done += len(calls)
            index += 1
        del self.replies[done:]
        self.printed = {at: text for at, text in self.printed.items() if at < done}
        return index

    def traces(self, script: Script) -> list[Trace]:
        replies = [*self.replies, self.stopped] if self.stopped else self.replies
        traces = []
        start = 0
        for calls in script.scenarios:
            end = start + len(calls)
            span = range(start, end) if self.printed else ()
            printed = {at - start: self.printed[at] for at in span if at in self.printed}
            traces.append(Trace(replies[start:end], printed))
            if self.stopped and end >= len(replies):
                break
            start = end
        return traces


class Session:
    """A submission's host, in as many processes as it takes.

    `start` makes a new process. `setup` is sent to each, and may be changed between them.
    `locate` finds the submission's line in the standard error of a host that died or froze.
    """

    def __init__(
        self,
        start: Callable[[], Process],
        setup: object,
        limits: Limits,
        locate: Callable[[str], Location | None] = lambda errors: None,
    ) -> None:
        self.setup = setup
        self._start = start
        self._limits = limits
        self._locate = locate
        self._host: Connection | None = None
        self._stepping = False

    @property
    def is_open(self) -> bool:
        return self._host is not None

    def open(self, seconds: float) -> Greeting:
        """Start a new process, and give it this long to load. `run` does so when it must."""
        return again_if_killed(lambda: self._open(seconds))

    def run(self, script: Script) -> list[Trace]:
        """See `Program.run`."""
        return again_if_killed(lambda: self._run(script))

    def _open(self, seconds: float) -> Greeting:
        self.close()
        host = self._host = Connection(self._start(), self.setup, self._limits)
        note = at = stopped = None
        try:
            while stopped is None:
                if message := host.receive():
                    if "ready" in message.fields:
                        return Greeting(message.fields["ready"], note)
                    note = message.fields.get("note", note)
                    at = message.at or at
                    stopped = message.stopped
                allowed = seconds if host.heard else self._limits.build_seconds
                if stopped is None and host.stopwatch.read() > allowed:
                    stopped = _timeout(allowed, at)
        except Lost as lost:
            stopped = replace(lost.stopped, location=self._locate(host.errors))
        except BaseException:
            self.close()
            raise
        self.close()
        if not host.heard:
            raise GraderError(
                f"The process that runs submissions did not start: it {stopped.description}.\n"
                f"{host.errors}\n{inherited_limits()}".strip()
            )
        return Greeting(note=note, stopped=stopped)

    def _run(self, script: Script) -> list[Trace]:
        progress = _Progress()
        total = sum(map(len, script.scenarios))
        while len(progress.replies) < total and not progress.stopped:
            first = progress.rewind(script)
            if self._host is None:
                progress.stopped = self._open(self._limits.check_seconds).stopped
                progress.seconds += self._host.stopwatch.read() if self._host else 0
            if host := self._host:
                host.ask(encode_script(script, first, self._stepping))
                try:
                    self._follow(host, progress, total, len(script.scenarios[first]))
                except Lost as lost:
                    self.close()
                    if self._stepping:
                        location = lost.stopped.location or self._locate(host.errors)
                        progress.stopped = replace(lost.stopped, location=location)
                    # Replies may have been held back, so only a slower run can name the call.
                    self._stepping = True
                except BaseException:
                    self.close()
                    raise
        if progress.stopped:
            self.close()
        return progress.traces(script)

    def close(self) -> None:
        """End the process, if there is one."""
        host, self._host = self._host, None
        if host:
            host.close()

    def _follow(self, host: Connection, progress: _Progress, total: int, first_length: int) -> None:
        """Gather replies until the script is over or stopped, or the host retires."""
        limits, replies, printed = self._limits, progress.replies, progress.printed
        offset, spent, call_began = len(replies), progress.seconds, 0.0
        at = None
        while True:
            message = host.receive()
            now = host.stopwatch.read()
            progress.seconds = spent + now
            if message:
                if len(replies) + len(message.replies) + bool(message.stopped) > total:
                    raise Lost(GARBLED)
                if message.replies:
                    replies += message.replies
                    call_began, at = now, None
                if message.fields.get("warming"):
                    call_began = now
                for index, text in message.printed:
                    printed[offset + index] = printed.get(offset + index, "") + text
                if stopped := message.stopped:
                    slow = stopped.slow or now - call_began > limits.call_seconds / 2
                    progress.stopped = replace(stopped, slow=slow)
                    return
                if "retire" in message.fields:
                    if len(replies) < offset + first_length:
                        raise Lost(GARBLED)
                    self.close()
                if len(replies) == total:
                    return
                at = message.at or at
            overdue = now - call_began - limits.call_seconds
            if overdue > 0 and message and "at" in message.fields:
                progress.stopped = _timeout(limits.call_seconds, at)
            elif overdue > _HEARTBEAT_GRACE:
                raise Lost(_timeout(limits.call_seconds, None))
            elif progress.seconds > limits.check_seconds:
                description = (
                    f"was still running when the check's {limits.check_seconds:g} s ran out"
                )
                progress.stopped = Stopped("timeout", description, at, slow=True, cumulative=True)
            if progress.stopped or self._host is None:
                return


def _timeout(seconds: float, location: Location | None) -> Stopped:
    return Stopped("timeout", f"was still running after {seconds:g} s", location, slow=True)
