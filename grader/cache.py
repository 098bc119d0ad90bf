"""Keeps results that are slow to rebuild, until the toolkit's own code changes.

Grading works the same where the cache cannot be written.
"""

import hashlib
import os
from contextlib import suppress
from functools import cache
from pathlib import Path

from grader.locations import PACKAGE, TEMPLATES, cache_folder


def read(kind: str, key: str, version: str) -> bytes | None:
    """The entry, if it is whole and was written for this version."""
    try:
        seal, _, data = _path(kind, key).read_bytes().partition(b"\n")
    except OSError:
        return None
    return data if seal == _seal(version, data) else None


def write(kind: str, key: str, version: str, data: bytes) -> None:
    """Replace the entry in one step, so that other processes never read half of it."""
    path = _path(kind, key)
    draft = path.with_suffix(f".{os.urandom(6).hex()}")
    try:
        # Answer keys lie here, so other users of the machine stay out.
        cache_folder().mkdir(mode=0o700, parents=True, exist_ok=True)
        path.parent.mkdir(mode=0o700, exist_ok=True)
        draft.write_bytes(_seal(version, data) + b"\n" + data)
        draft.replace(path)
    except OSError:
        with suppress(OSError):
            draft.unlink()


def _path(kind: str, key: str) -> Path:
    return cache_folder() / kind / hashlib.sha256(os.fsencode(key)).hexdigest()[:32]


def _seal(version: str, data: bytes) -> bytes:
    return hashlib.sha256(version.encode() + data).hexdigest().encode()


@cache
def grader_sha256() -> str:
    """Changes with any of the toolkit's code or templates."""
    paths: list[str] = []
    for root in (PACKAGE, TEMPLATES):
        for folder, subfolders, names in os.walk(root):
            subfolders[:] = sorted(set(subfolders) - {"__pycache__", "bundled", "reports"})
            paths += (folder + os.sep + name for name in sorted(names))
    # As git does, read the files again only if the system says that one was touched.
    stamps = [(one.st_size, one.st_mtime_ns, one.st_ctime_ns) for one in map(os.stat, paths)]
    state = ascii((paths, stamps))
    if known := read("toolkit", str(PACKAGE), state):
        return known.decode()
    digest = hashlib.sha256()
    for path in paths:
        digest.update(os.fsencode(os.path.basename(path)) + b"\0" + Path(path).read_bytes())
    write("toolkit", str(PACKAGE), state, digest.hexdigest().encode())
    return digest.hexdigest()
