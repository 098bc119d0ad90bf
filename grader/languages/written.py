"""The files that a program left in its folder. It chose what they are, so none is trusted."""

import os
import stat
from collections.abc import Collection
from difflib import get_close_matches
from itertools import islice
from pathlib import Path, PurePosixPath

from grader.sandbox.backend import Written

_NAMES_READ = 2000
_LINK = "is a link, not a file of its own"


def read_written(folder: Path, name: str, limit_kb: int, before: Collection[str]) -> Written:
    """Call it once the program has ended. `before` are the paths that the folder started with."""
    path = folder
    try:
        for part in name.split("/"):
            # By the listing, so that Out.txt is not out.txt on a laptop either.
            if not path.is_dir() or part not in os.listdir(path):
                return _missing(folder, path, name, before)
            path /= part
            if path.is_symlink() or path.resolve() != path:
                return Written(name, problem=_LINK)
        found = path.lstat()
        if not stat.S_ISREG(found.st_mode):
            kind = "a folder" if stat.S_ISDIR(found.st_mode) else "a pipe or a device"
            return Written(name, problem=f"is {kind}, not a file")
        if found.st_nlink > 1:
            return Written(name, problem=_LINK)
        with open(path, "rb", opener=_open) as file:
            data = file.read(limit_kb * 1024 + 1) or b""
    except OSError:
        return Written(name, problem="cannot be read")
    if len(data) > limit_kb * 1024:
        return Written(name, problem=f"is larger than {limit_kb} KB")
    return Written(name, data)


def _open(path: str, flags: int) -> int:
    return os.open(path, flags | getattr(os, "O_NOFOLLOW", 0) | getattr(os, "O_NONBLOCK", 0))


def _missing(top: Path, nearest: Path, name: str, before: Collection[str]) -> Written:
    new: dict[str, str] = {}
    for folder in dict.fromkeys((top, nearest if nearest.is_dir() else top)):
        with os.scandir(folder) as entries:
            for entry in islice(entries, _NAMES_READ):
                path = Path(entry.path).relative_to(top).as_posix()
                if path not in before and entry.is_file(follow_symlinks=False):
                    new[entry.name.casefold()] = os.fsencode(path).decode(errors="replace")
    near = get_close_matches(PurePosixPath(name).name.casefold(), sorted(new), n=1, cutoff=0.5)
    return Written(name, is_missing=True, instead=new[near[0]] if near else "")
