"""The files that students start from."""

from functools import lru_cache
from os.path import normpath
from pathlib import Path

from grader.intake.text import decode
from grader.model.assignment import Assignment
from grader.model.submission import SourceFile


@lru_cache(maxsize=8)
def starter_files(assignment: Assignment) -> tuple[SourceFile, ...]:
    """A starter is a file, or a folder of them."""
    starters = [Path(normpath(assignment.folder / starter)) for starter in assignment.starters]
    return tuple(
        SourceFile(Path(path).name, decode(data, assignment.encoding).text)
        for path, data in assignment.resources.items()
        if any(map(Path(normpath(assignment.folder / path)).is_relative_to, starters))
    )
