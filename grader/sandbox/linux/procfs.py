"""Measures a process group."""

import os
import stat
from contextlib import suppress

from grader.sandbox.usage import MAX_PROCESSES, MAX_THREADS, Usage

_TICKS_PER_SECOND = os.sysconf("SC_CLK_TCK")
_MEMORY_FIELDS = (b"RssAnon:", b"RssShmem:", b"VmSwap:", b"Pss_Anon:", b"Pss_Shmem:", b"SwapPss:")
_LISTS_CHILDREN = os.path.exists("/proc/thread-self/children")
_LARGEST_WALK = 32
_STATE, _PARENT, _CPU_TIMES = 0, 1, slice(11, 15)


def groups(ancestor: int) -> dict[int, list[int]]:
    """Its descendants, by their group. Other processes may be among them."""
    found: dict[int, list[int]] = {}
    for pid in _descendants(ancestor) if _LISTS_CHILDREN else _everyone():
        try:
            group = os.getpgid(pid)
        except OSError:
            continue
        found.setdefault(group, []).append(pid)
    return found


def _descendants(ancestor: int) -> list[int]:
    family = [ancestor]
    for pid in family:
        with suppress(OSError):
            for task in os.listdir(f"/proc/{pid}/task"):
                with suppress(OSError):
                    family += map(int, _read(f"/proc/{pid}/task/{task}/children").split())
        if len(family) > _LARGEST_WALK:
            return _everyone()
    return list(dict.fromkeys(family[1:]))


def _everyone() -> list[int]:
    """It takes milliseconds on a machine with many processes."""
    return [int(name) for name in os.listdir("/proc") if name.isdigit()]


def parent(pid: int) -> int | None:
    with suppress(OSError, IndexError):
        return int(_stat(f"/proc/{pid}")[_PARENT])
    return None


def usage(pids: list[int], notes_sleep: bool = True) -> Usage:
    """To tell that it is asleep takes a look at every thread, and a runtime may have twenty."""
    ticks = kilobytes = threads = 0
    asleep = notes_sleep
    for pid in pids[:MAX_PROCESSES]:
        with suppress(OSError, IndexError):  # It may end at any moment.
            tasks = [f"/proc/{pid}/task/{task}" for task in os.listdir(f"/proc/{pid}/task")]
            threads += len(tasks)
            ticks += sum(map(int, _stat(f"/proc/{pid}")[_CPU_TIMES]))
            asleep = asleep and not any(map(_is_awake, tasks[:MAX_THREADS]))
            # The first thread shows no memory once it has ended, though others run on.
            kilobytes += _kilobytes(tasks[-1], shared=len(pids) > 1)
    return Usage(ticks / _TICKS_PER_SECOND, asleep, kilobytes << 10, len(pids), threads)


def unlinked_bytes(pids: list[int]) -> int:
    """The size of the files that are open, but in no folder."""
    sizes = {}
    for pid in pids[:MAX_PROCESSES]:
        with suppress(OSError):
            for descriptor in os.listdir(f"/proc/{pid}/fd"):
                with suppress(OSError):
                    file = os.stat(f"/proc/{pid}/fd/{descriptor}")
                    if stat.S_ISREG(file.st_mode) and not file.st_nlink:
                        sizes[file.st_dev, file.st_ino] = file.st_blocks * 512
    return sum(sizes.values())


def _kilobytes(task: str, shared: bool) -> int:
    """Forks share pages. Counting each page once takes longer, and old kernels cannot."""
    lines = []
    if shared:
        with suppress(OSError):
            lines = _read(f"{task}/smaps_rollup").splitlines()
    if not any(line.startswith(b"Pss_Anon:") for line in lines):
        lines = _read(f"{task}/status").splitlines()
    return sum(int(line.split()[1]) for line in lines if line.startswith(_MEMORY_FIELDS))


def _is_awake(task: str) -> bool:
    """Waiting for the disk is the machine's doing, as waiting for a core is."""
    try:
        return _stat(task)[_STATE] in (b"R", b"D")
    except (OSError, IndexError):
        return True


def _stat(folder: str) -> list[bytes]:
    """The fields after the name, which may itself hold anything."""
    return _read(f"{folder}/stat").rpartition(b")")[2].split()


def _read(path: str) -> bytes:
    """With half the system calls that a file object makes."""
    descriptor, data = os.open(path, os.O_RDONLY), b""
    try:
        while more := os.read(descriptor, 4096):
            data += more
    finally:
        os.close(descriptor)
    return data
