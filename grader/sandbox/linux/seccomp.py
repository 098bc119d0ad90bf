"""Refuses the system calls that reach outside and that Landlock does not guard. See seccomp(2)."""

import errno
import os
import struct
from collections.abc import Iterable
from functools import cache

from grader.sandbox.linux import syscalls
from grader.sandbox.linux.syscalls import (
    SET_DUMPABLE,
    SET_PARENT_DEATH_SIGNAL,
    SET_SECCOMP,
    address,
    prctl,
)

# Each call has its number on x86_64 and on aarch64, or None where it does not exist.
_Numbers = tuple[int, int | None]
_ARCHITECTURES = {"x86_64": (0, 0xC000003E), "aarch64": (1, 0xC00000B7)}

# fmt: off
_REFUSED: dict[str, _Numbers] = {
    # The network
    "socket": (41, 198), "connect": (42, 203), "bind": (49, 200),
    # Other processes
    "ptrace": (101, 117), "process_vm_readv": (310, 270), "process_vm_writev": (311, 271),
    "kcmp": (312, 272), "migrate_pages": (256, 238), "move_pages": (279, 239),
    "perf_event_open": (298, 241),
    # What is shared with other processes, or outlives this one
    "shmget": (29, 194), "shmat": (30, 196), "shmctl": (31, 195), "semget": (64, 190),
    "semop": (65, 193), "semtimedop": (220, 192), "semctl": (66, 191), "msgget": (68, 186),
    "msgsnd": (69, 189), "msgrcv": (70, 188), "msgctl": (71, 187), "mq_open": (240, 180),
    "mq_unlink": (241, 181), "add_key": (248, 217), "request_key": (249, 218),
    "keyctl": (250, 219), "syslog": (103, 116),
    # Ways round the rules for files
    "open_by_handle_at": (304, 265), "inotify_add_watch": (254, 27), "fanotify_init": (300, 262),
    "unshare": (272, 97), "setns": (308, 268), "bpf": (321, 280), "userfaultfd": (323, 282),
}

# These do nothing and report success, since harmless code such as shutil.copy makes them.
_IGNORED: dict[str, _Numbers] = {
    # Leaving the process group, by which every descendant is found
    "setsid": (112, 157), "setpgid": (109, 154),
    # Changing what is recorded about a file
    "chmod": (90, None), "fchmod": (91, 52), "fchmodat": (268, 53), "chown": (92, None),
    "fchown": (93, 55), "lchown": (94, None), "fchownat": (260, 54), "utime": (132, None),
    "utimes": (235, None), "futimesat": (261, None), "utimensat": (280, 88),
    "setxattr": (188, 5), "lsetxattr": (189, 6), "fsetxattr": (190, 7), "removexattr": (197, 14),
    "lremovexattr": (198, 15), "fremovexattr": (199, 16),
    # Changing who gets the cores and the disk
    "setpriority": (141, 140), "sched_setaffinity": (203, 122), "sched_setscheduler": (144, 119),
    "sched_setparam": (142, 118), "sched_setattr": (314, 274), "ioprio_set": (251, 30),
    "sync": (162, 81), "syncfs": (306, 267),
}

_EXAMINED: dict[str, _Numbers] = {
    "socketpair": (53, 199), "prlimit64": (302, 261), "ioctl": (16, 29), "fcntl": (72, 25),
    "clone": (56, 220), "prctl": (157, 167), "fallocate": (285, 47), "truncate": (76, 45),
    "open": (2, None), "openat": (257, 56), "kill": (62, 129), "tkill": (200, 130),
    "tgkill": (234, 131), "rt_sigqueueinfo": (129, 138), "rt_tgsigqueueinfo": (297, 240),
}
# fmt: on

_FIRST_RECENT = 424
"""Later calls, such as io_uring, openat2 and clone3, look absent: libraries then do without."""

_SOCKET_TYPE, _STREAM, _SEQUENCED = 0xF, 1, 5
_HARMLESS_IOCTLS = (0x5401, 0x5413, 0x541B, 0x5421, 0x5450, 0x5451)
"""TCGETS, TIOCGWINSZ, FIONREAD, FIONBIO, FIONCLEX and FIOCLEX."""
_SIGNALLING_FCNTLS = (8, 15, 1024, 1026)
"""F_SETOWN, F_SETOWN_EX, F_SETLEASE and F_NOTIFY."""
_CLONE_NEWUSER = 0x10000000

_LOAD, _AND, _IF_EQUAL, _IF_AT_LEAST, _RETURN = 0x20, 0x54, 0x15, 0x35, 0x06
_NUMBER, _ARCHITECTURE, _ARGUMENTS = 0, 4, 16
_FILTER_MODE = 2
_WORD = 0xFFFFFFFF


def _instruction(code: int, operand: int, if_so: int = 0, if_not: int = 0) -> bytes:
    return struct.pack("HBBI", code, if_so, if_not, operand & _WORD)


def _fail(code: int) -> bytes:
    return _instruction(_RETURN, 0x50000 | code)


_ALLOW = _instruction(_RETURN, 0x7FFF0000)
_REFUSE = _fail(errno.EPERM)
_IGNORE = _fail(0)


def install(abi: int) -> None:
    """Filter this process and its descendants, given the version of Landlock that guards them."""
    code = program(os.uname().machine, abi, os.getpid() if abi < syscalls.GUARDS_SIGNALS else 0)
    prctl(SET_SECCOMP, _FILTER_MODE, struct.pack("HP", len(code) // 8, address(code)))


@cache
def program(machine: str, abi: int, leader: int) -> bytes:
    """The filter in classic BPF. `leader` is the pid that leads the process group."""
    if machine not in _ARCHITECTURES or struct.calcsize("P") != 8:
        raise OSError(errno.ENOSYS, f"no seccomp filter for {machine}")
    column, architecture = _ARCHITECTURES[machine]
    numbers = _REFUSED | _IGNORED | _EXAMINED
    code = [
        _instruction(_LOAD, _ARCHITECTURE),
        _instruction(_IF_EQUAL, architecture, if_so=1),
        _fail(errno.ENOSYS),
        _instruction(_LOAD, _NUMBER),
        _instruction(_IF_AT_LEAST, _FIRST_RECENT, if_not=1),
        _fail(errno.ENOSYS),
    ]
    for name, verdict in _verdicts(abi, leader).items():
        if (number := numbers[name][column]) is not None:
            code += [_instruction(_IF_EQUAL, number, if_not=len(verdict) // 8), verdict]
    return b"".join([*code, _ALLOW])


def _verdicts(abi: int, leader: int) -> dict[str, bytes]:
    verdicts = {
        **dict.fromkeys(_REFUSED, _REFUSE),
        **dict.fromkeys(_IGNORED, _IGNORE),
        # A pair of datagram sockets could still send to any address.
        "socketpair": _when(1, (_STREAM, _SEQUENCED), _ALLOW, _REFUSE, _SOCKET_TYPE),
        "prlimit64": _when(0, (0,), _ALLOW, _REFUSE),
        "ioctl": _when(1, _HARMLESS_IOCTLS, _ALLOW, _fail(errno.ENOTTY)),
        "fcntl": _when(1, _SIGNALLING_FCNTLS, _REFUSE, _ALLOW),
        "clone": _when(0, (0,), _ALLOW, _REFUSE, _CLONE_NEWUSER),
        "prctl": _when(0, (SET_DUMPABLE, SET_PARENT_DEATH_SIGNAL), _IGNORE, _ALLOW),
        "fallocate": _fail(errno.EOPNOTSUPP),
    }
    if 0 < abi < syscalls.GUARDS_TRUNCATION:
        # Opening for neither reading nor writing (mode 3) truncates too.
        unguarded = (os.O_TRUNC, os.O_TRUNC | 3)
        verdicts["truncate"] = _REFUSE
        verdicts["open"] = _when(1, unguarded, _REFUSE, _ALLOW, os.O_TRUNC | 3)
        verdicts["openat"] = _when(2, unguarded, _REFUSE, _ALLOW, os.O_TRUNC | 3)
    if abi < syscalls.GUARDS_SIGNALS:
        verdicts["kill"] = _when(0, (0, leader, -leader), _ALLOW, _REFUSE)
        for name in ("tkill", "tgkill", "rt_sigqueueinfo", "rt_tgsigqueueinfo"):
            verdicts[name] = _when(0, (leader,), _ALLOW, _REFUSE)
    return verdicts


def _when(
    argument: int, values: Iterable[int], then: bytes, otherwise: bytes, mask: int = _WORD
) -> bytes:
    """A verdict that depends on whether an argument's low word is one of the values."""
    tests = b"".join(_instruction(_IF_EQUAL, value, if_not=1) + then for value in values)
    load = _instruction(_LOAD, _ARGUMENTS + 8 * argument)
    return load + _instruction(_AND, mask) + tests + otherwise
