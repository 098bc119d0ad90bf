"""List a folder without following a link or opening anything but an ordinary file."""

import os
import stat
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from grader.intake.clutter import is_clutter, is_environment
from grader.intake.entries import Chunks, Entry, Kind, chunks_of, decoded_name, entry
from grader.model.errors import GraderError

# Should a file be swapped for a link or a pipe after it was listed, opening it does no harm.
_CAREFULLY = getattr(os, "O_NOFOLLOW", 0) | getattr(os, "O_NONBLOCK", 0)
_WINDOWS_JUNCTION = 0xA0000003


def folder_entries(root: Path, keep_git: bool = False) -> Iterator[Entry]:
    """Everything under `root` but clutter, which is not even entered."""
    pending = [(root, "")]
    while pending:
        folder, prefix = pending.pop()
        names = _names_in(folder)
        in_environment = is_environment(names)
        for name in names:
            if is_clutter(name, in_environment, keep_git):
                continue
            status = _status(folder / name)
            found = _entry(folder / name, prefix + portable_name(name), status)
            if stat.S_ISDIR(status.st_mode) and found.kind == "special":
                pending.append((folder / name, found.path + "/"))
            else:
                yield found


def file_entry(path: Path) -> Entry:
    """One file. A link is followed here, since the caller named it."""
    target = path.resolve()
    return _entry(target, portable_name(path.name), _status(target))


def portable_name(name: str) -> str:
    return decoded_name(os.fsencode(name))


def _entry(path: Path, shown_as: str, status: os.stat_result) -> Entry:
    kind: Kind = "special"
    if stat.S_ISLNK(status.st_mode) or getattr(status, "st_reparse_tag", 0) == _WINDOWS_JUNCTION:
        kind = "link"
    elif stat.S_ISREG(status.st_mode):
        kind = "file"
    executable = bool(status.st_mode & stat.S_IXUSR)
    return entry(shown_as, status.st_size, partial(_chunks, path), executable, kind)


def _chunks(path: Path) -> Chunks:
    try:
        with open(path, "rb", opener=lambda name, flags: os.open(name, flags | _CAREFULLY)) as file:
            yield from chunks_of(file)
    except OSError as error:
        raise _unreadable(path, error) from error


def _names_in(folder: Path) -> list[str]:
    try:
        return sorted(os.listdir(folder))
    except OSError as error:
        raise _unreadable(folder, error) from error


def _status(path: Path) -> os.stat_result:
    try:
        return path.lstat()
    except OSError as error:
        raise _unreadable(path, error) from error


def _unreadable(path: Path, error: OSError) -> GraderError:
    return GraderError(f"Cannot read {path}: {error.strerror}. Check that you may open it.")
