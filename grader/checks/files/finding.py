"""Find the file that a student meant, where its name is not quite the one asked for."""

import re
from collections.abc import Iterable
from pathlib import PurePosixPath

from grader.model.submission import SubmittedFile


def verify_path(path: str) -> None:
    """Raise `ValueError` unless the path could be one of a submission's."""
    if "\\" in path or {"", ".", ".."} & set(path.removesuffix("/").split("/")):
        raise ValueError(
            f"'{path}' must be a path from the top of the submission, such as docs/plan.txt"
        )


def lookalikes(wanted: str, files: Iterable[SubmittedFile]) -> list[SubmittedFile]:
    """Files whose name differs only in case, punctuation, digits, suffix or folder; best first."""
    goal = PurePosixPath(re.sub(r"\[[^]]*]", "", wanted))

    def distance(file: SubmittedFile) -> tuple[object, ...]:
        path = PurePosixPath(file.path)
        return (
            file.path != wanted,
            path.suffix.casefold() != goal.suffix.casefold(),
            path.name.casefold() != goal.name.casefold(),
            len(path.parts),
            file.path,
        )

    letters = _letters(goal)
    similar = (file for file in files if _letters(PurePosixPath(file.path)) == letters)
    return sorted((file for file in similar if letters or file.path == wanted), key=distance)


def _letters(path: PurePosixPath) -> str:
    stem = path.name.lstrip(".").partition(".")[0]
    return "".join(filter(str.isalpha, stem.casefold()))
