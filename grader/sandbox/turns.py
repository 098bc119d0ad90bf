"""Standard input typed a line at a time, each when the program waits for it."""

import io
import os
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

MOST_LINES = 200
MOST_BYTES = 1 << 16
"""Nobody types more. Such input is sent at once."""
_LINE_BUFFERING = (
    "/usr/libexec/coreutils/libstdbuf.so",
    "/usr/lib/coreutils/libstdbuf.so",
    "/usr/lib/x86_64-linux-gnu/coreutils/libstdbuf.so",
    "/usr/lib/aarch64-linux-gnu/coreutils/libstdbuf.so",
)


class Turn(NamedTuple):
    printed: str
    """Since the line before was read."""
    typed: str
    """With its line end."""


class Typist:
    def __init__(self, stdin: bytes) -> None:
        self._lines = io.BytesIO(stdin).readlines()
        self._reads: list[int] = []
        """How many bytes had been printed at each."""

    @property
    def done(self) -> bool:
        return len(self._reads) > len(self._lines)

    @property
    def left(self) -> str:
        return _text(b"".join(self._lines[len(self._reads) :]))

    def next_line(self, printed: int) -> bytes:
        """Empty after the last."""
        self._reads.append(printed)
        return b"" if self.done else self._lines[len(self._reads) - 1]

    def turns(self, stdout: bytes) -> tuple[tuple[Turn, ...], str, int | None]:
        """The turns, the output after them, and where in that it asked for more."""
        turns, start = [], 0
        for line, end in zip(self._lines, self._reads, strict=False):
            turns.append(Turn(_text(stdout[start:end]), _text(line)))
            start = end
        past_end = len(_text(stdout[start : self._reads[-1]])) if self.done else None
        return tuple(turns), _text(stdout[start:]), past_end


def _text(data: bytes) -> str:
    return data.decode("utf-8-sig", errors="replace").replace("\r\n", "\n")


def can_be_typed(stdin: bytes) -> bool:
    return len(stdin) <= MOST_BYTES and stdin.count(b"\n") <= MOST_LINES


def flushing(env: Mapping[str, str]) -> dict[str, str]:
    """The environment, with what makes a program show its prompt before it reads, as in a terminal.

    A real terminal would also turn on colours and line editing, which change the output.
    """
    env = {**env, "PYTHONUNBUFFERED": "1"}
    if library := _stdbuf():
        # The C library writes out an unfinished line before it reads from an unbuffered stream.
        env |= {"_STDBUF_I": "0", "_STDBUF_O": "L"}
        env["LD_PRELOAD"] = f"{env.get('LD_PRELOAD', '')} {library}".strip()
        env.setdefault("ASAN_OPTIONS", "verify_asan_link_order=0")
    return env


@cache
def _stdbuf() -> str | None:
    return next(filter(os.path.exists, _LINE_BUFFERING), None)
