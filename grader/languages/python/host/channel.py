"""The host's end of the protocol in `grader.languages.protocol`."""

import _thread
import json
import os
import sys
import time
from collections.abc import Collection
from contextlib import suppress
from types import FrameType
from typing import Any, NoReturn

Place = tuple[str, int | None] | None

_HEARTBEAT_SECONDS = 0.02

# Bound now, since the submission may replace them.
_encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode
_decode = json.JSONDecoder().decode
_write, _getpid, _sleep, end_process = os.write, os.getpid, time.sleep, os._exit


class Channel:
    """Takes over the standard streams, and leaves the submission streams that lead nowhere."""

    def __init__(self) -> None:
        self._input = os.fdopen(os.dup(0), "rb")
        self._output = os.dup(1)
        self.errors = os.dup(2)
        nowhere = os.open(os.devnull, os.O_RDWR)
        for stream in range(3):
            os.dup2(nowhere, stream)
        self.greeting = self.receive()
        self.student_files: Collection[str] = ()
        self.replies: list[object] = []
        self.printed: list[tuple[int, list[str]]] = []
        self.releasable = 0
        """How many replies may be sent. A scenario's last waits for the word on retiring."""
        self.busy = True
        self._sent = 0
        self._token = self.greeting["token"]
        self._lock = _thread.RLock()
        self._main_thread = _thread.get_ident()
        self._pid = os.getpid()
        self.send()

    @property
    def is_stray(self) -> bool:
        """The submission forked, and this is its copy."""
        return _getpid() != self._pid

    def receive(self) -> Any:
        if not (line := self._input.readline()):
            end_process(0)
        return _decode(line.decode())

    def begin_script(self) -> None:
        with self._lock:
            self.replies.clear()
            self._sent = self.releasable = 0
            self.busy = True

    def send(self, **message: object) -> None:
        """Send these fields, with whatever replies and prints are due."""
        if self.is_stray:
            end_process(0)
        with self._lock:
            if replies := self.replies[self._sent : self.releasable]:
                message["replies"] = replies
            if self.printed:
                message["printed"] = self._take_printed()
            data = f"\n{self._token}{_encode(message)}\n".encode()
            self._sent += len(replies)
            try:
                while data:
                    data = data[_write(self._output, data) :]
            except OSError:
                end_process(1)

    def rest(self, **message: object) -> None:
        """Send a last message, and then no heartbeat until the next script."""
        with self._lock:
            self.busy = False
            self.send(**message)

    def fork(self) -> int:
        """The copy has the channel until the original calls `skip`."""
        with self._lock:
            self.busy = not (pid := os.fork())
        if not pid:
            self._pid = _getpid()
            self.start_heartbeat()
        return pid

    def skip(self, count: int) -> None:
        """Pass over replies that a copy has sent."""
        self.replies += [None] * count
        self._sent = self.releasable = len(self.replies)

    def retire(self) -> NoReturn:
        with self._lock:
            self.releasable = len(self.replies)
            self.send(retire=True)
            end_process(0)

    def stop(self, reason: str, at: Place, description: str = "", slow: bool = False) -> NoReturn:
        """End at once, so that no `except` of the submission's can carry on."""
        with self._lock:
            self.send(
                stopped={"reason": reason, "description": description, "at": at, "slow": slow}
            )
            end_process(0)

    def place(self, frame: FrameType | None) -> Place:
        """The innermost line of the student's in a stack."""
        while frame and frame.f_code.co_filename not in self.student_files:
            frame = frame.f_back
        return (frame.f_code.co_filename, frame.f_lineno) if frame else None

    def start_heartbeat(self) -> None:
        """Return once it runs, so that it is not taken for a thread of the submission's."""
        started = _thread.allocate_lock()
        started.acquire()
        _thread.start_new_thread(self._beat, (started,))
        started.acquire()

    def _beat(self, started: _thread.LockType) -> None:
        started.release()
        while True:
            _sleep(_HEARTBEAT_SECONDS)
            with suppress(MemoryError), self._lock:
                if self.busy:
                    self.send(at=self.place(sys._current_frames().get(self._main_thread)))

    def _take_printed(self) -> list[tuple[int, str]]:
        """The main thread may be adding to the last entry, so that one stays."""
        entries = self.printed[:]
        del self.printed[: len(entries) - 1]
        taken = []
        for index, pieces in entries:
            if count := len(pieces):
                taken.append((index, "".join(pieces[:count])))
                del pieces[:count]
        return taken
