"""Tells a standard module that this machine lacks from a mistake in an import."""

import re
import sys
from collections.abc import Container
from contextlib import closing
from functools import cache

from grader import sandbox
from grader.model.errors import GraderError

_SECONDS = 30


def require(message: str, line: str, own_files: Container[str]) -> None:
    """Raise `GraderError` if the ImportError with this message, at this line, is the machine's."""
    missing = re.findall(r"^No module named '([\w.]+)'", message)
    # Otherwise the module is there, but a shared library that it needs may not be.
    for name in missing or re.findall(
        r"(?:^\s*from|^\s*import|,)\s+(\w+)", line.split(" import ")[0]
    ):
        if name in sys.stdlib_module_names and f"{name}.py" not in own_files and _is_lacking(name):
            raise GraderError(
                f"The code needs the standard module {name}, which {sys.executable} cannot import. "
                "Install it, or grade with a Python that has it."
            )


@cache
def _is_lacking(name: str) -> bool:
    """Tried where no submission runs, since one can raise any error that it likes."""
    command = [sys.executable, "-I", "-S", "-c", f"import {name}"]
    with closing(sandbox.Scratch()) as scratch:
        policy = sandbox.Policy(scratch=scratch.path)
        return sandbox.run(command, policy, seconds=_SECONDS).status != 0
