"""See through what browsers, platforms and editors do to a file's name."""

import posixpath
import re
from collections.abc import Iterable
from pathlib import PurePosixPath

from grader.model.submission import SubmittedFile

_UUID = r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}"
_ADDED = re.compile(rf"(?:\(\d+\)|\[\d+\]|-{_UUID}|[- ]\d+|(?: -)? copy|\s)$", re.I)


def plain_name(name: str, suffix: str) -> str | None:
    """`Shape.java` for `Shape (1).JAVA.txt`. None for a name that lacks the suffix."""
    stem, suffixes = _peeled(name, suffix)
    return stem + suffix if stem and suffix.lower() in suffixes else None


def stem_of(path: str) -> str:
    """`shape` for `src/Shape (1).txt`."""
    name = posixpath.basename(path)
    return _peeled(name, posixpath.splitext(name)[1])[0].casefold()


def is_called(path: str, wanted: str) -> bool:
    """Whether a file has the name of `wanted`, in whatever folder."""
    name, wanted = posixpath.basename(path), posixpath.basename(wanted)
    plain = plain_name(name, posixpath.splitext(wanted)[1]) or name
    return wanted.casefold() in (name.casefold(), plain.casefold())


def _peeled(name: str, suffix: str) -> tuple[str, list[str]]:
    """The name without copy marks, `suffix` or `.txt`, and the suffixes that it had."""
    removed = []
    while True:
        ending = next((s for s in (suffix.lower(), ".txt") if s and name.lower().endswith(s)), "")
        if ending:
            name = name[: -len(ending)]
            removed.append(ending)
        elif mark := _ADDED.search(name):
            name = name[: mark.start()]
        else:
            return name, removed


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
