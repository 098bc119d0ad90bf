"""Read a zip member by member. Nothing is extracted, so no path in it is ever used."""

import stat
import struct
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import IO, Any, cast

from grader.intake.entries import MB, Chunks, Entry, Kind, chunks_of, decoded_name, entry
from grader.intake.formats import unknown_archive
from grader.intake.refusals import Refused

MAX_INDEX_BYTES = 12 * MB
"""Room for about 80,000 files of a virtual environment."""

_ENCRYPTED, _UTF8_NAME = 0x1, 0x800
# zipfile inflates the other methods with no bound on the result.
_SAFE_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    struct.error,
    EOFError,
    NotImplementedError,
    OSError,
    OverflowError,
    ValueError,
)


def zip_entries(stream: IO[bytes], name: str, max_index: int = MAX_INDEX_BYTES) -> list[Entry]:
    """Every member but folders, clutter included. They can be read while `stream` is open.

    Raises `Refused`, which calls the zip `name`, if it is damaged or its index is too large.
    """
    stream.seek(0)
    if locked_out := unknown_archive(name, stream.read(512)):
        raise Refused(locked_out.id, locked_out.detail)
    with _refusing_damage(name):
        archive = zipfile.ZipFile(cast(IO[bytes], _ShortReads(stream, name, max_index)))
    return [
        _entry(archive, member, name)
        for member in archive.infolist()
        if not member.filename.endswith(("/", "\\")) and not stat.S_ISDIR(_mode(member))
    ]


def _entry(archive: zipfile.ZipFile, member: zipfile.ZipInfo, name: str) -> Entry:
    path = member.filename
    if not member.flag_bits & _UTF8_NAME and path == member.orig_filename:
        # macOS and Linux write UTF-8 without saying so.
        path = decoded_name(path.encode("cp437"), fallback="cp437")
    mode = _mode(member)
    kind: Kind = "link" if stat.S_ISLNK(mode) else "file"
    source = partial(_chunks, archive, member, name)
    return entry(path, member.file_size, source, bool(mode & stat.S_IXUSR), kind)


def _mode(member: zipfile.ZipInfo) -> int:
    return member.external_attr >> 16


def _chunks(archive: zipfile.ZipFile, member: zipfile.ZipInfo, name: str) -> Chunks:
    if member.flag_bits & _ENCRYPTED:
        raise Refused(
            "encrypted-archive", f"{name} is locked with a password. Zip the files without one."
        )
    if member.compress_type not in _SAFE_METHODS:
        raise Refused(
            "unknown-archive",
            f"{name} is packed with an unusual method. Zip the files with the default, Deflate.",
        )
    with _refusing_damage(name), archive.open(member) as stream:
        yield from chunks_of(stream)


@contextmanager
def _refusing_damage(name: str) -> Iterator[None]:
    try:
        yield
    except _DAMAGE as error:
        raise Refused(
            "damaged-archive",
            f"{name} is damaged, or its upload was cut short. Zip the files again.",
        ) from error


class _ShortReads:
    """Refuses a huge index, which zipfile reads in one piece and turns into objects."""

    def __init__(self, stream: IO[bytes], name: str, limit: int) -> None:
        self._stream, self._name, self._limit = stream, name, limit

    def read(self, size: int = -1) -> bytes:
        data = self._stream.read(min(size, self._limit + 1))
        if len(data) > self._limit:
            raise Refused(
                "too-many-files", f"{self._name} lists too many files. Zip only your own work."
            )
        return data

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)
