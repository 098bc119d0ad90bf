"""A file that has been listed but not yet read, wherever it lies."""

import re
import unicodedata
from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from dataclasses import dataclass
from typing import IO, Literal, TypeAlias

from grader.intake.refusals import Refused
from grader.model.submission import SubmittedFile

MB = 1024 * 1024
CHUNK = 64 * 1024
MAX_NAME_BYTES = 240
MAX_PATH_BYTES = 800

Kind: TypeAlias = Literal["file", "link", "special", "unsafe"]
Chunks: TypeAlias = Generator[bytes, None, None]

_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")
_DRIVE = re.compile(r"(?<![^/])([A-Za-z]):")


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
    try:
        return raw.decode("utf-8")
    except UnicodeDecodeError:
        return raw.decode(fallback, "replace")
