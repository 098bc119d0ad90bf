"""Gives the compiler a head start, while the rest of the grader is still loading."""

from contextlib import suppress
from pathlib import Path

from grader.model.errors import GraderError


def anticipate(submission: Path) -> None:
    """Only a guess from file names. Whatever goes wrong here is reported when it matters."""
    with suppress(GraderError, OSError):
        near = (submission.glob(pattern) for pattern in ("*.java", "*/*.java", "src/*/*.java"))
        if submission.suffix != ".java" and not any(next(found, None) for found in near):
            return
        from grader.languages.java.compiler import start_compiler
        from grader.languages.java.jdk import find_jdk
        from grader.languages.java.jvm import prepare

        start_compiler(prepare(find_jdk()))
