"""The submission's keyboard and screen."""

import builtins
import io
import os
import sys
from collections.abc import Callable
from typing import Any, NoReturn

from grader.languages.python.host.channel import Channel, end_process

_KEPT_PER_CALL = 16_000
_KEPT_PER_SCRIPT = 1_000_000
_MOST_READS_AT_THE_END = 100
_NO_MORE = "asked for more input than there is"


class Console:
    def __init__(self, channel: Channel) -> None:
        self.recording = False
        self.exchange: list[list[object]] | None = None
        """What a probe's whole program has printed and read."""
        self._channel = channel
        self._typed: io.StringIO | None = None
        self._reads_at_the_end = 0
        self._limit: int = channel.greeting["output_bytes"]
        self._streams = (_Keyboard(self), _Screen(self, 1), _Screen(self, 2))
        self.begin_script()
        self._connect()
        vars(os)["_exit"] = self._exit
        vars(builtins).update(exit=_exit_builtin, quit=_exit_builtin, help=_help_builtin)

    def begin_script(self) -> None:
        self._channel.printed.clear()
        self._script_room = _KEPT_PER_SCRIPT
        self._call = -1
        self._call_room = 0
        self._pieces: list[str] = []

    def begin_scenario(self) -> None:
        """A stream that the module put in place while loading might hold back what is printed."""
        self._connect()
        self.recording = True

    def _connect(self) -> None:
        self._written = 0
        names = vars(sys)
        names["stdin"], names["stdout"], names["stderr"] = self._streams
        names["__stdin__"], names["__stdout__"], names["__stderr__"] = self._streams

    def typing(self, text: str, invoke: Callable[[Any], object]) -> Callable[[Any], object]:
        """The same call, with this text as its standard input."""

        def call(receiver: Any) -> object:
            self._typed, self._reads_at_the_end = io.StringIO(text), 0
            try:
                return invoke(receiver)
            except EOFError:
                if not self._reads_at_the_end:
                    raise
                self._channel.stop("input", self._asked_at, _NO_MORE)
            finally:
                self._typed = None

        return call

    def read(self, size: int | None, one_line: bool) -> str:
        if self._typed is None:
            self.stop("input")
        size = -1 if size is None else size
        text = self._typed.readline(size) if one_line else self._typed.read(size)
        if self.exchange is not None:
            self.exchange.append([text])
        elif size and not text:
            self._reads_at_the_end += 1
            self._asked_at = self._channel.place(sys._getframe())
            # A loop that asks again after any error would never end.
            if self._reads_at_the_end >= _MOST_READS_AT_THE_END:
                self.stop("input", _NO_MORE)
        return text

    def show(self, text: str, stream: int) -> None:
        self._written += len(text)
        if self._written > self._limit:
            self.stop("output", f"printed more than {self._limit >> 20} MB")
        if self.exchange is not None:
            if stream == 1 and text:
                self.exchange.append([text, self._channel.place(sys._getframe())])
            return
        if stream != 1 or not self.recording or self._script_room <= 0:
            return
        if (call := len(self._channel.replies)) != self._call:
            self._call, self._call_room, self._pieces = call, _KEPT_PER_CALL, []
            self._channel.printed.append((call, self._pieces))
        if kept := text[: self._call_room]:
            self._call_room -= len(kept)
            self._script_room -= len(kept)
            self._pieces.append(kept)

    def stop(self, reason: str, description: str = "") -> NoReturn:
        self._channel.stop(reason, self._channel.place(sys._getframe()), description)

    def _exit(self, status: int = 0) -> NoReturn:
        if self._channel.is_stray:
            end_process(status)
        self.stop("exit", "ended the program with os._exit()")


def _exit_builtin(code: Any = None) -> NoReturn:
    raise SystemExit(code)


def _help_builtin(*subjects: object) -> None:
    """Python starts here without `site`, which supplies the real one."""


class _Stream(io.TextIOBase):
    """A standard stream that survives being closed, detached or wrapped."""

    encoding = "utf-8"
    errors = "replace"
    line_buffering = False

    def __init__(self, console: Console, number: int = 0) -> None:
        self._console = console
        self._number = number
        self.name = ("<stdin>", "<stdout>", "<stderr>")[number]
        self.buffer = _Buffer(self)

    def fileno(self) -> int:
        return self._number

    def detach(self) -> Any:
        return self.buffer

    def close(self) -> None:
        pass

    def reconfigure(self, **settings: object) -> None:
        pass


class _Screen(_Stream):
    def writable(self) -> bool:
        return True

    def write(self, text: str, /) -> int:
        if type(text) is not str:
            if not isinstance(text, str):
                raise TypeError(f"write() argument must be str, not {type(text).__name__}")
            text = str.__str__(text)
        self._console.show(text, self._number)
        return len(text)


class _Keyboard(_Stream):
    def readable(self) -> bool:
        return True

    def read(self, size: int | None = -1, /) -> str:
        return self._console.read(size, one_line=False)

    def readline(self, size: int | None = -1, /) -> str:  # type: ignore[override]
        return self._console.read(size, one_line=True)


class _Buffer(io.BufferedIOBase):
    def __init__(self, stream: _Stream) -> None:
        self._stream = stream

    def fileno(self) -> int:
        return self._stream.fileno()

    def readable(self) -> bool:
        return self._stream.readable()

    def writable(self) -> bool:
        return self._stream.writable()

    def read(self, size: int | None = -1, /) -> bytes:
        return self._stream.read(size).encode()

    read1 = read

    def write(self, data: Any, /) -> int:
        self._stream.write(str(data, "utf-8", "replace"))
        return len(data)

    def close(self) -> None:
        pass
