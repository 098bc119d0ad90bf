"""A command replaces only what the grader wrote, which it tells by how a file starts."""

import os
import re
from collections.abc import Mapping
from pathlib import Path

from grader.model.errors import GraderError

_START_BYTES = 16_384


def real(path: Path) -> Path:
    """Where a write would land. `new/../old` does not exist until `new` has been made."""
    return Path(os.path.realpath(path))


def same(one: Path, other: Path) -> bool:
    """Also through links, and where the file system ignores the case of letters."""
    try:
        return real(one).samefile(real(other))
    except OSError:
        return real(one) == real(other)


def within(path: Path, folder: Path) -> bool:
    path = real(path)
    return any(same(each, folder) for each in (path, *path.parents))


def is_replaceable(path: Path, start: bytes) -> bool:
    """Nothing is there, or an empty file, or one whose start matches this expression."""
    if not path.is_file():
        return not os.path.lexists(path)
    with path.open("rb") as file:
        data = file.read(_START_BYTES)
    return not data or bool(re.match(start, data, re.DOTALL))


def require_replaceable(folder: Path, starts: Mapping[str, bytes]) -> None:
    """`starts` has an expression for each file that is about to be written in the folder."""
    home = real(folder)
    for name, start in starts.items():
        if not is_replaceable(home / name, start):
            raise in_the_way(folder / name)


def in_the_way(path: Path) -> GraderError:
    return GraderError(
        f"{path} is not as the grader wrote it, so it was not replaced. "
        "Move it away, or write to another place."
    )
