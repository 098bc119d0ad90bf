"""How a program crashed, in words that a beginner can look up and act on."""

import re
import signal
from typing import NamedTuple

from grader.sandbox import Result


class Crash(NamedTuple):
    name: str
    """Completes "crashes with ..."."""
    advice: str


_RECURSION = Crash("a stack overflow", "Look for recursion that never ends")
_STACK = Crash(_RECURSION.name, f"{_RECURSION.advice}, or a huge local array")
_DIVISION = Crash("a division by zero", "Check what can stand to the right of / or %")
_MEMORY = Crash(
    "a segmentation fault",
    "It used memory that is not its own. Look for an index past the end of an array, "
    "a null pointer, or a missing & in a call of scanf",
)
_ABORT = Crash(
    "an abort",
    "A failed assert, an uncaught exception, or writing past the end of an array can cause that",
)
_ILLEGAL = Crash("an illegal instruction", "Look for a function that ends without its `return`")
_BY_SIGNAL = {
    "SIGSEGV": _MEMORY,
    "SIGBUS": _MEMORY,
    "SIGFPE": _DIVISION,
    "SIGABRT": _ABORT,
    "SIGILL": _ILLEGAL,
    "SIGTRAP": _ILLEGAL,
}
_BY_WINDOWS_CODE = {
    0xC0000005: _MEMORY,
    0xC0000094: _DIVISION,
    0xC00000FD: _STACK,
    0xC0000409: _ABORT,
}
_BY_MESSAGE = {
    r"^Stack overflow$": _STACK,
    r"StackOverflowError|^RecursionError|Maximum call stack size": _RECURSION,
    r"^ZeroDivisionError|ArithmeticException: / by zero": _DIVISION,
}
_SHELL_BASE = 128


def crash_of(result: Result) -> Crash | None:
    """None where the program ended by itself, or its own error message says it best."""
    if not (status := result.status):
        return None
    errors = result.stderr.decode(errors="replace")
    for pattern, crash in _BY_MESSAGE.items():
        if re.search(pattern, errors, re.MULTILINE):
            return crash
    # A script that started the program passes its signal on in this form, and complains.
    number = status - _SHELL_BASE if status > _SHELL_BASE and errors.strip() else -status
    named = (crash for name, crash in _BY_SIGNAL.items() if getattr(signal, name, 0) == number)
    return next(named, _BY_WINDOWS_CODE.get(status))
