"""Whether a process group waits for input, by the system calls that its threads are asleep in.

This is a state, which lasts until input comes. So when it is looked at makes no difference.
"""

import os
from pathlib import Path
from typing import NamedTuple


class _Calls(NamedTuple):
    reads: tuple[int, ...]
    """read, readv and splice, whose first argument is a descriptor."""
    epolls: tuple[int, ...]
    polls: tuple[int, ...]
    """Their second argument counts descriptors, as the first of `selects` does."""
    selects: tuple[int, ...]


_CALLS = {
    "x86_64": _Calls((0, 19, 275), (232, 281), (7, 271), (23, 270)),
    "aarch64": _Calls((63, 65, 76), (22,), (73,), (72,)),
}.get(os.uname().machine)


def can_see(pid: int) -> bool:
    """Some kernels and containers do not show a child's system calls."""
    try:
        return bool(_CALLS and Path(f"/proc/{pid}/syscall").read_bytes())
    except OSError:
        return False


def waits_for(pipe: int, pids: list[int]) -> bool:
    """`pipe` is the inode of a pipe that was empty before this was called."""
    try:
        tasks = {pid: list(Path(f"/proc/{pid}/task").iterdir()) for pid in pids}
        everyone = [task for some in tasks.values() for task in some]
        for pid, own in tasks.items():
            for task in own:
                if how := _wait(task, pipe):
                    # In a pipeline or an event loop, others may be at work on the last line.
                    others = [one for one in everyone if how == "poll" or one not in tasks[pid]]
                    before = list(map(_rest, others))
                    return (
                        all(before)
                        and _wait(task, pipe) == how
                        and before == list(map(_rest, others))
                    )
    except (OSError, ValueError):  # A thread ended meanwhile.
        pass
    return False


def _wait(task: Path, pipe: int) -> str | None:
    assert _CALLS
    try:
        call = (task / "syscall").read_text().split()
    except PermissionError:  # It has ended, and is not yet reaped.
        return None
    if len(call) < 3:
        return None
    number, first, second = (int(word, 0) for word in call[:3])
    if number in _CALLS.reads:
        reads = os.readlink(task / "fd" / str(first)) == f"pipe:[{pipe}]"
        return "read" if reads and _rest(task) else None
    if number in _CALLS.epolls:
        return "poll" if f" ino:{pipe:x} " in (task / "fdinfo" / str(first)).read_text() else None
    polls = (number in _CALLS.polls and second) or (number in _CALLS.selects and first)
    return "poll" if polls else None


def _rest(task: Path) -> bytes | None:
    """None unless it is asleep or has ended. Equal twice only if it did not run in between."""
    status = (task / "status").read_bytes()
    resting = b"\nState:\tS" in status or b"\nState:\tZ" in status
    return status[status.rfind(b"\nvoluntary_ctxt") :] if resting else None
