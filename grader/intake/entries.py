"""Lists a submission's files without reading them or following a link, and leaves out clutter."""

import os
import re
import stat
import unicodedata
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import IO, Literal, TypeAlias

from grader.intake.refusals import Refused
from grader.intake.text import encoding_of
from grader.languages import LANGUAGES
from grader.model.errors import GraderError
from grader.model.submission import SubmittedFile

MB = 1024 * 1024
CHUNK = 64 * 1024
MAX_NAME_BYTES = 240
MAX_PATH_BYTES = 800
Kind: TypeAlias = Literal["file", "link", "special", "unsafe"]
Chunks: TypeAlias = Generator[bytes, None, None]
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")
_DRIVE = re.compile(r"(?<![^/])([A-Za-z]):")
_FOLDERS = frozenset(
    {
        *("__macosx", ".trashes", ".spotlight-v100", ".fseventsd", "$recycle.bin"),
        *(".git", ".hg", ".svn"),
        *(".venv", "site-packages", "conda-meta", "node_modules", ".tox", ".gradle"),
        *("__pycache__", ".pytest_cache", ".mypy_cache", ".ruff_cache", ".hypothesis"),
        *(".idea", ".vscode", ".vs", ".settings", ".metadata", ".history", ".ipynb_checkpoints"),
        *(".grader", "grader-report"),
    }
)
_FILES = frozenset({".ds_store", "thumbs.db", "desktop.ini", "pyvenv.cfg"})
_PREFIXES = ("._", "~$", ".#", ".~lock.")
_SUFFIXES = ("~", ".swp")
_ENVIRONMENT_MARKERS = frozenset({"pyvenv.cfg", "conda-meta"})
# Only an environment's own folders go: beginners often save their work inside one.
_ENVIRONMENT_FOLDERS = frozenset(
    {"bin", "dlls", "etc", "include", "lib", "lib64", "library", "scripts", "share", "ssl"}
)
# Should a file be swapped for a link or a pipe after it was listed, opening it does no harm.
_CAREFULLY = getattr(os, "O_NOFOLLOW", 0) | getattr(os, "O_NONBLOCK", 0)
_WINDOWS_JUNCTION = 0xA0000003


@dataclass(frozen=True)
class Entry:
    """Listing costs no memory, so a caller can choose what to read, one file at a time."""

    path: str
    """Relative, with forward slashes. It leads nowhere outside, unless `kind` is `unsafe`."""
    size: int
    """As declared. `read` and `copy_to` never deliver more."""
    source: Callable[[], Chunks]
    executable: bool = False
    kind: Kind = "file"
    """Only a `file` is ever opened."""

    @property
    def name(self) -> str:
        return self.path.rpartition("/")[2]

    def read(self) -> bytes:
        """Raises `Refused` if the file is damaged or locked. Look at `size` first."""
        return b"".join(self._chunks())

    def copy_to(self, target: IO[bytes]) -> None:
        """Like `read`, without holding the file in memory."""
        target.writelines(self._chunks())

    def _chunks(self) -> Iterator[bytes]:
        if self.kind != "file":
            raise self.obstacle()
        left = self.size
        with closing(self.source()) as chunks:
            for chunk in chunks:
                yield chunk[:left]
                left -= len(chunk)
                if left < 0:
                    return

    def obstacle(self) -> Refused:
        """Why an entry that is not a `file` stays unread."""
        if self.kind == "link":
            return Refused(
                "link", f"{self.path} is a link, which is never followed. Hand in the file itself."
            )
        if self.kind == "special":
            return Refused("special-file", f"{self.path} is a pipe, socket or device, not a file.")
        return Refused(
            "unsafe-path",
            f"{self.path[:200]} was not read: its path leads out of the submission or is too long.",
        )


def entry(
    raw_path: str,
    size: int,
    source: Callable[[], Chunks],
    executable: bool = False,
    kind: Kind = "file",
) -> Entry:
    """An entry whose path, written on any system, is safe to use on any other."""
    text = _CONTROLS.sub("\ufffd", unicodedata.normalize("NFC", raw_path)).replace("\\", "/")
    parts = [part for part in _DRIVE.sub(r"\1_", text).split("/") if part not in ("", ".")]
    path = "/".join(parts)
    # Windows drops dots and spaces from the end of a name, so ".. " leads up there too.
    unusable = any(not part.strip(". ") or len(part.encode()) > MAX_NAME_BYTES for part in parts)
    if unusable or not path or len(path.encode()) > MAX_PATH_BYTES:
        kind = "unsafe"
    return Entry(path, size, source, executable, kind)


def held_entry(file: SubmittedFile) -> Entry:
    """An entry for a file that is already in memory."""

    def source() -> Chunks:
        yield file.data

    return entry(file.path, len(file.data), source, file.executable)


def chunks_of(stream: IO[bytes]) -> Chunks:
    while chunk := stream.read(CHUNK):
        yield chunk


def decoded_name(raw: bytes, fallback: str = "cp1252") -> str:
    """A file's name, read the same way whatever this machine's locale."""
    return raw.decode(encoding_of(raw, fallback), "replace")


def is_clutter(name: str, in_environment: bool = False, keep_git: bool = False) -> bool:
    """Whether a file or folder of this name is clutter."""
    name = name.lower()
    if name == ".git":
        return not keep_git
    return (
        name in _FOLDERS
        or name in _FILES
        or any(name in language.clutter for language in LANGUAGES.values())
        or name.startswith(_PREFIXES)
        or name.endswith(_SUFFIXES)
        or (in_environment and name in _ENVIRONMENT_FOLDERS)
    )


def is_launcher(file: SubmittedFile) -> bool:
    """The script that starts the grader in a student's kit. Only its first lines tell."""
    return b"# level-grader: launcher" in file.data[:200]


def is_environment(names: Iterable[str]) -> bool:
    """Whether a folder that holds these names is a virtual environment, whatever it is called."""
    return not _ENVIRONMENT_MARKERS.isdisjoint(names)


def without_clutter(entries: Iterable[Entry], keep_git: bool = False) -> list[Entry]:
    entries = list(entries)
    environments = {
        tuple(parts[:depth])
        for parts in (entry.path.split("/") for entry in entries if entry.kind != "unsafe")
        for depth, part in enumerate(parts)
        if part in _ENVIRONMENT_MARKERS
    }

    def wanted(entry: Entry) -> bool:
        parts = tuple(entry.path.split("/"))
        return not any(
            is_clutter(
                part,
                part.lower() in _ENVIRONMENT_FOLDERS and parts[:depth] in environments,
                keep_git,
            )
            for depth, part in enumerate(parts)
        )

    return [entry for entry in entries if entry.kind == "unsafe" or wanted(entry)]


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
