"""Names and writes that are safe on every file system."""

import hashlib
import os
import re
from collections.abc import Iterable
from pathlib import Path

_UNSAFE = re.compile(r'[\x00-\x1f\x7f-\x9f<>:"/\\|?*\u202a-\u202e\u2066-\u2069]|^[. -]|[. ]$')
_DEVICE = re.compile(r"(?:con|prn|aux|nul|com\d|lpt\d)(?:\..*)?", re.I)
_LONGEST_NAME_BYTES = 100


def folder_names(ids: Iterable[str]) -> dict[str, str]:
    """The id itself where that is safe, and unique whatever the case of its letters."""
    taken: set[str] = set()
    folders = {}
    for student in sorted(ids):
        name = _UNSAFE.sub("_", student).encode()[:_LONGEST_NAME_BYTES].decode(errors="ignore")
        if _DEVICE.fullmatch(name):
            name = f"_{name}"
        mark = f"-{hashlib.sha256(student.encode()).hexdigest()[:8]}"
        if name != student:
            name += mark
        while name.casefold() in taken:
            name += mark
        taken.add(name.casefold())
        folders[student] = name
    return folders


def write_whole(path: Path, data: bytes) -> None:
    """Readers see the old file or the new one, never half of either."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.partial")
    try:
        # One that was left behind may be a link.
        partial.unlink(missing_ok=True)
        partial.write_bytes(data)
        os.replace(partial, path)
    except OSError as error:
        partial.unlink(missing_ok=True)
        raise OSError(error.errno, error.strerror, str(path)) from error
