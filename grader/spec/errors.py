"""Mistakes in an assignment's files."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from grader.model.errors import GraderError


@dataclass(frozen=True)
class Mistake:
    file: Path
    line: int
    message: str

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {self.message}"


class SpecError(GraderError):
    """Every mistake that was found, in the order of files and lines."""

    def __init__(self, mistakes: Iterable[Mistake]) -> None:
        self.mistakes = sorted(dict.fromkeys(mistakes), key=lambda one: (one.file, one.line))
        super().__init__(self.mistakes)

    def __str__(self) -> str:
        count = len(self.mistakes)
        heading = [f"The assignment has {count} mistakes."] if count > 1 else []
        return "\n".join([*heading, *map(str, self.mistakes)])
