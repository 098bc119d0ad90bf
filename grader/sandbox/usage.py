"""What a process and its descendants use, and whether that is too much.

The launcher imports this module, and every fork carries it: keep its imports light.
"""

import os
from typing import Literal, NamedTuple, TypeAlias

Limit: TypeAlias = Literal["memory", "disk", "processes"]

TICK = 0.02
"""Seconds between two looks at a process."""

MAX_PROCESSES = 64
MAX_THREADS = 512
_MAX_NEW_FILES = 2000
_FILE_OVERHEAD = 4096


class Usage(NamedTuple):
    cpu_seconds: float = 0.0
    asleep: bool = False
    """No thread is running or waiting for a core."""
    memory_bytes: int = 0
    processes: int = 0
    threads: int = 0


class Quota:
    """The limits of one process. What its folder holds at the start is not counted."""

    def __init__(self, folder: str, memory_bytes: int, disk_bytes: int) -> None:
        self._folder = folder
        self._memory_bytes = memory_bytes
        files, size = _measure(folder, None)
        self._files = files + _MAX_NEW_FILES
        self._disk_bytes = size + disk_bytes

    def exceeded(self, usage: Usage, unlinked_bytes: int = 0) -> Limit | None:
        if usage.processes > MAX_PROCESSES or usage.threads > MAX_THREADS:
            return "processes"
        if usage.memory_bytes > self._memory_bytes:
            return "memory"
        files, size = _measure(self._folder, self._files)
        return "disk" if files > self._files or size + unlinked_bytes > self._disk_bytes else None


def _measure(folder: str, most_files: int | None) -> tuple[int, int]:
    """Count files and bytes, giving up beyond `most_files`."""
    files = size = 0
    pending = [folder]
    while pending and (most_files is None or files <= most_files):
        try:
            with os.scandir(pending.pop()) as entries:
                for entry in entries:
                    files += 1
                    size += max(entry.stat(follow_symlinks=False).st_size, _FILE_OVERHEAD)
                    if entry.is_dir(follow_symlinks=False):
                        pending.append(entry.path)
        except (FileNotFoundError, NotADirectoryError):
            continue
        except OSError:
            # A folder that is unreadable or too deep to name could hide any amount.
            if os.name == "posix":
                files += _MAX_NEW_FILES + 1
    return files, size
