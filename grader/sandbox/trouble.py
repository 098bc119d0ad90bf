"""What the machine can do to a process, which is never the fault of the code in it."""

import errno
import re
import tempfile
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from grader.model.errors import GraderError

T = TypeVar("T")
_FLAGS = {"address space": "-v", "data size": "-d"}


class Killed(GraderError):
    """Something outside the sandbox ended a process, as the kernel does when memory runs out."""

    def __init__(self, what: str, memory_mb: int | None = None) -> None:
        need = f" It may use {memory_mb} MB (see `memory_mb` under `limits`)." if memory_mb else ""
        super().__init__(
            f"{what} was killed from outside, as happens when the machine runs out of memory.{need}"
            " Free some memory or use fewer --jobs, and grade again."
        )


def again_if_killed(work: Callable[[], T]) -> T:
    """`work` must start afresh when it is called a second time."""
    try:
        return work()
    except Killed:
        return work()


def full_disk(path: object) -> str:
    return f"The disk that holds {path} is full. Free some space, or set TMPDIR to another folder."


def explain(error: Exception) -> str:
    """The message for a check that the grader could not carry out."""
    if isinstance(error, GraderError):
        return str(error)
    if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT):
        return full_disk(error.filename or tempfile.gettempdir())
    number = errno.ENOMEM if isinstance(error, MemoryError) else getattr(error, "errno", None)
    if number == errno.ENOMEM:
        remedy = inherited_limits() or "Free some, or use fewer --jobs."
        return f"The grader ran out of memory. {remedy}"
    if number == errno.EAGAIN:
        return "This machine allows no more processes. Raise `ulimit -u`, or use fewer --jobs."
    return f"The grader failed: {type(error).__name__}: {error}"


def inherited_limits() -> str:
    """Names the limits on memory that the grader's shell has set, if there are any."""
    limits = ""
    with suppress(OSError), open("/proc/self/limits", encoding="ascii") as file:
        limits = file.read()
    return " ".join(
        f"`ulimit {_FLAGS[name]}` allows a process {int(most) >> 20} MB: raise it."
        for name, most in re.findall(r"Max (address space|data size) +(\d+)", limits)
    )
