"""System calls that Python has no function for."""

import ctypes
import os
import struct

_libc = ctypes.CDLL(None, use_errno=True)

SET_PARENT_DEATH_SIGNAL = 1
SET_DUMPABLE = 4
SET_SECCOMP = 22
SET_CHILD_SUBREAPER = 36
SET_NO_NEW_PRIVILEGES = 38

_CAPABILITY_VERSION_3 = 0x20080522

_Argument = int | bytes | None


def syscall(number: int, *arguments: _Argument) -> int:
    return _call("syscall", number, *arguments)


def prctl(option: int, first: _Argument, second: _Argument = 0) -> None:
    _call("prctl", option, first, second, 0, 0)


def address(data: bytes) -> int:
    """Valid for as long as `data` is kept."""
    return ctypes.c_void_p.from_buffer(ctypes.c_char_p(data)).value or 0


def keep_capabilities(mask: int) -> None:
    """Give up every capability that is not among these of the first 32."""
    header = struct.pack("Ii", _CAPABILITY_VERSION_3, 0)
    held = ctypes.create_string_buffer(24)
    _call("capget", header, held)
    kept = struct.unpack_from("I", held)[0] & mask
    _call("capset", header, struct.pack("6I", kept, kept, 0, 0, 0, 0))


def _call(name: str, *arguments: object) -> int:
    words = [ctypes.c_long(item) if isinstance(item, int) else item for item in arguments]
    result: int = getattr(_libc, name)(*words)
    if result < 0:
        code = ctypes.get_errno()
        raise OSError(code, f"{name}: {os.strerror(code)}")
    return result
