"""Tells a process that killed itself from one that was killed, which its exit status cannot.

A second seccomp filter holds each call that sends SIGKILL or SIGTERM until the launcher has noted
it. It allows nothing: where filters disagree, a refusal wins.
"""

import ctypes
import fcntl
import os
import signal
import struct
from contextlib import suppress

from grader.sandbox.linux import syscalls

# The number of `seccomp`; then those of kill, tkill and sigqueue, whose second argument is the
# signal; then those of the two calls whose third is.
_CALLS = {
    "x86_64": (317, (62, 200, 129), (234, 297)),
    "aarch64": (277, (129, 130, 138), (131, 240)),
}
_LOAD, _IF_EQUAL, _RETURN = 0x20, 0x15, 0x06
_ALLOW, _NOTIFY = 0x7FFF0000, 0x7FC00000
_SET_FILTER, _NEW_LISTENER, _CONTINUE = 1, 8, 1
_RECEIVE, _SEND = 0xC0502100, 0xC0182101
_NOTIFICATION = struct.Struct("QIIiIQ6Q")
_OLDEST_KERNEL = (5, 5)
"""The first that can let a held call go on."""
_SHELL_BASE = 128

_system = os.uname()
_syscall = ctypes.CDLL(None).syscall


def listen() -> int | None:
    """Filter this process and its descendants. None where the system does not allow it."""
    kernel = tuple(int(part) for part in _system.release.split(".")[:2] if part.isdigit())
    if _system.machine not in _CALLS or kernel < _OLDEST_KERNEL:
        return None
    seccomp, second, third = _CALLS[_system.machine]
    steps = [(_LOAD, 0, 0, 0)]
    for call in (*second, *third):
        steps += [
            (_IF_EQUAL, 0, 5, call),
            (_LOAD, 0, 0, 24 if call in second else 32),
            (_IF_EQUAL, 1, 0, signal.SIGKILL),
            (_IF_EQUAL, 0, 1, signal.SIGTERM),
            (_RETURN, 0, 0, _NOTIFY),
            (_RETURN, 0, 0, _ALLOW),
        ]
    steps.append((_RETURN, 0, 0, _ALLOW))
    code = b"".join(struct.pack("HBBI", *step) for step in steps)
    program = struct.pack("HP", len(steps), syscalls.address(code))
    syscalls.prctl(syscalls.SET_NO_NEW_PRIVILEGES, 1)
    listener: int = _syscall(*map(ctypes.c_long, (seccomp, _SET_FILTER, _NEW_LISTENER)), program)
    return listener if listener >= 0 else None


class Sent:
    """The signals that the processes of one group have sent."""

    def __init__(self, leader: int) -> None:
        self._leader = leader
        self._to_anyone: set[int] = set()
        self._to_leader: set[int] = set()

    def note(self, listener: int) -> None:
        """Let the call that waits go on."""
        with suppress(OSError):  # The caller may have ended.
            data = bytearray(_NOTIFICATION.size)
            fcntl.ioctl(listener, _RECEIVE, data)
            ticket, _, _, call, _, _, *arguments = _NOTIFICATION.unpack(data)
            target, second, third = (ctypes.c_int(each).value for each in arguments[:3])
            number = second if call in _CALLS[_system.machine][1] else third
            self._to_anyone.add(number)
            if target <= 0 or os.path.exists(f"/proc/{self._leader}/task/{target}"):
                self._to_leader.add(number)
            fcntl.ioctl(listener, _SEND, struct.pack("QqiI", ticket, 0, 0, _CONTINUE))

    def explains(self, status: int) -> bool:
        """Whether the leader's status names a signal from within, as a shell's may too."""
        return -status in self._to_leader or status - _SHELL_BASE in self._to_anyone
