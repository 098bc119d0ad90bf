"""Turns results and exceptions into plain data, without running the submission's methods."""

import sys
from typing import Any

from grader.languages.python.host.arrays import as_data
from grader.languages.python.host.channel import Channel, Place

_DEEPEST = 50
_LARGEST_INT_BITS = 14_000
"""Python refuses to read or write a number of more than 4,300 digits."""
_name_of = vars(type)["__name__"].__get__
_ancestors_of = vars(type)["__mro__"].__get__
_LONGEST_MESSAGE = 1001
_COSTLY_DEPTH = 20_000


class NotPlain(Exception):
    """Its argument completes "got ..."."""


class Broke(Exception):
    """The call did what its declaration forbids. Its argument completes "the call ..."."""


def type_names(kind: type) -> list[str]:
    """A class's name and those of its ancestors, whatever its metaclass claims."""
    return [str.__str__(_name_of(ancestor)) for ancestor in _ancestors_of(kind)[:-1] or [kind]]


def result_reply(result: object, most_bytes: int) -> object:
    try:
        return _Reducer(most_bytes).reduce(result, 0)
    except NotPlain as problem:
        return {"opaque": str(problem)}


class _Reducer:
    def __init__(self, most_bytes: int) -> None:
        self._most_bytes = self._room = most_bytes

    def reduce(self, value: Any, depth: int) -> Any:
        kind = type(value)
        self._spend(2)
        if value is None or kind is bool:
            return value
        if issubclass(kind, str):
            length = str.__len__(value)
            if length > self._room and not depth:
                raise NotPlain(f"text of {length:,} characters")
            self._spend(length)
            return str.__str__(value)
        if issubclass(kind, int):
            if (bits := int.bit_length(value)) > _LARGEST_INT_BITS:
                raise NotPlain("a number with thousands of digits")
            self._spend(bits // 3)
            return int.__int__(value)
        if issubclass(kind, float):
            self._spend(8)
            return float.__float__(value)
        if depth > _DEEPEST:
            raise NotPlain("a collection that holds itself, or is nested too deep")
        return self._reduce_collection(value, kind, depth + 1)

    def _reduce_collection(self, value: Any, kind: type, depth: int) -> Any:
        if issubclass(kind, dict):
            pairs = dict.items(value)
            return {
                "map": [[self.reduce(key, depth), self.reduce(item, depth)] for key, item in pairs]
            }
        base: Any
        for base in (list, tuple, set, frozenset):
            if issubclass(kind, base):
                items = [self.reduce(item, depth) for item in base.__iter__(value)]
                return items if base in (list, tuple) else sorted(items, key=order)
        if (data := as_data(value)) is not value:
            return self.reduce(data, depth)
        holder = "a collection that holds " if depth > 1 else ""
        raise NotPlain(f"{holder}an object of class {type_names(kind)[0]}")

    def _spend(self, size: int) -> None:
        self._room -= size
        if self._room < 0:
            raise NotPlain(f"a value of more than {self._most_bytes >> 10} KB")


def order(item: object) -> tuple[int, Any]:
    if isinstance(item, int | float):
        return 0, item
    return (1, item) if isinstance(item, str) else (2, repr(item))


class Faults:
    def __init__(self, channel: Channel) -> None:
        self._channel = channel
        self._reserve = bytes(4 << 20)
        """Given up when memory runs out, to leave room for saying so."""

    def reply(self, error: BaseException) -> dict[str, Any]:
        """The reply for an ordinary exception. Any other stops the host."""
        kind = type(error)
        if kind is NotPlain or kind is Broke:
            return {"broke" if kind is Broke else "opaque": _message(error)}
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
