"""Where the top of a submission is, and one place for each file in it."""

import posixpath
from collections.abc import Iterable, Sequence
from dataclasses import replace
from fnmatch import fnmatchcase

from grader.model.assignment import Assignment
from grader.model.submission import SubmittedFile


class Layout:
    def __init__(self, assignment: Assignment) -> None:
        procedures = assignment.procedures.values()
        paths = [path for one in procedures for path in getattr(one, "deliverables", ())]
        paths += [name for settings in assignment.languages.values() for name in settings.files]
        self._top_names = {_top(posixpath.normpath(path)).casefold() for path in paths}

    def deliverables_in(self, paths: Iterable[str]) -> int:
        """How many of the names at the top are ones that the checks look for."""
        names = {_top(path).casefold() for path in paths}
        return sum(any(fnmatchcase(name, top) for top in self._top_names) for name in names)

    def wrapping(self, files: Sequence[SubmittedFile]) -> str:
        """The folders around everything, up to the depth at which most deliverables lie."""
        shared = posixpath.commonprefix([file.path for file in files])
        prefixes = ["", *(shared[: at + 1] for at, letter in enumerate(shared) if letter == "/")]
        return max(
            reversed(prefixes),
            key=lambda prefix: self.deliverables_in(file.path[len(prefix) :] for file in files),
        )

    def unpacked(self, archive: str, files: Sequence[SubmittedFile]) -> list[SubmittedFile]:
        """An archive becomes a folder, unless it holds deliverables to join those beside it."""
        folder, name = posixpath.split(archive)
        stem = posixpath.splitext(name)[0].strip(". ") or "archive"
        files = moved(files, "", f"{stem}/")
        wrapping = self.wrapping(files)
        if self.deliverables_in(file.path.removeprefix(wrapping) for file in files):
            files = moved(files, wrapping, "")
        return moved(files, "", posixpath.join(folder, ""))


def moved(files: Iterable[SubmittedFile], old: str, new: str) -> list[SubmittedFile]:
    return [replace(file, path=new + file.path.removeprefix(old)) for file in files]


def without_clashes(files: Sequence[SubmittedFile]) -> list[SubmittedFile]:
    """A zip can hold two files of one name, or a file named like a folder. A disk cannot."""
    folders = {folder for file in files for folder in _folders_of(file.path)}
    taken = folders | {file.path for file in files}
    placed: dict[str, SubmittedFile] = {}
    for number, file in enumerate(dict.fromkeys(files), 2):
        if file.path in placed or file.path in folders:
            stem, suffix = posixpath.splitext(file.path)
            while (path := f"{stem} ({number}){suffix}") in taken:
                number += len(files)
            file = replace(file, path=path)
        placed[file.path] = file
    return sorted(placed.values(), key=lambda file: file.path)


def _folders_of(path: str) -> list[str]:
    return [path[:at] for at, letter in enumerate(path) if letter == "/"]


def _top(path: str) -> str:
    return path.partition("/")[0]
