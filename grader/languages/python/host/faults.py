"""Describes the exceptions that come out of a submission."""

import sys
from typing import Any

from grader.languages.python.host.channel import Channel, Place
from grader.languages.python.host.values import type_names

_LONGEST_MESSAGE = 1001
_COSTLY_DEPTH = 20_000


class Faults:
    def __init__(self, channel: Channel) -> None:
        self._channel = channel
        self._reserve = bytes(4 << 20)
        """Given up when memory runs out, to leave room for saying so."""

    def reply(self, error: BaseException) -> dict[str, Any]:
        """The reply for an ordinary exception. Any other stops the host."""
        kind = type(error)
        if issubclass(kind, MemoryError):
            self._reserve = b""
            megabytes = self._channel.greeting["setup"]["memory_mb"]
            self._channel.stop(
                "memory", self._place(error), f"used more than {megabytes} MB of memory"
            )
        at = self._place(error)
        if issubclass(kind, RecursionError):
            self._channel.stop("recursion", at, slow=sys.getrecursionlimit() > _COSTLY_DEPTH)
        if issubclass(kind, SystemExit):
            self._channel.stop("exit", at, "ended the program with exit()")
        return {"raised": type_names(kind), "message": _message(error), "at": at}

    def _place(self, error: BaseException) -> Place:
        place = None
        step = vars(BaseException)["__traceback__"].__get__(error)
        while step:
            if (file := step.tb_frame.f_code.co_filename) in self._channel.student_files:
                place = file, step.tb_lineno
            step = step.tb_next
        return place


def _message(error: BaseException) -> str:
    try:
        return str.__str__(str(error))[:_LONGEST_MESSAGE]
    except BaseException:
        return ""
