"""One process of a host, as a source of messages."""

import os
from collections import deque
from typing import Any

from grader.languages.protocol import Message, ProtocolError, decode_message, encode_line
from grader.model.assignment import Limits
from grader.model.calls import Stopped
from grader.sandbox import Process, Stopwatch

_KEPT_ERRORS = 8192
_WEIGHTS = {b"[": 24, b"{": 24, b",": 6}
"""Bytes added to the count, since values take many times more memory once they are decoded."""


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
        ending = self._process.ending
        assert ending is not None
        if ending.limit:
            reason: Any = {"memory": "memory", "disk": "output"}.get(ending.limit, "crash")
            return Stopped(reason, ending.description, slow=True)
        if ending.crashed:
            return Stopped("crash", ending.description)
        return Stopped("exit", f"ended the program with exit status {ending.status}")


GARBLED = Stopped("crash", "wrote over the channel that carries its results")
