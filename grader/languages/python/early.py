"""Gives the host a head start, while the rest of the grader is still loading."""

from contextlib import suppress
from pathlib import Path

from grader import sandbox

HOST = sandbox.PythonMain("grader.languages.python.host.main")


def anticipate(submission: Path) -> None:
    """Only a guess from file names. Whatever goes wrong here is reported when it matters."""
    with suppress(OSError):
        if submission.suffix == ".py" or any(submission.glob("*.py")):
            sandbox.prepare(HOST)
