"""System calls that Python has no function for, with those of landlock(7)."""

import ctypes
import os
import stat
import struct
from collections.abc import Iterable

_libc = ctypes.CDLL(None, use_errno=True)
SET_PARENT_DEATH_SIGNAL = 1
SET_DUMPABLE = 4
SET_SECCOMP = 22
SET_CHILD_SUBREAPER = 36
SET_NO_NEW_PRIVILEGES = 38
_CAPABILITY_VERSION_3 = 0x20080522
_Argument = int | bytes | None
GUARDS_TRUNCATION = 3
GUARDS_SIGNALS = 6
"""The first versions of Landlock that do. With an older one, seccomp does it."""
_CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF = 444, 445, 446
_QUERY_VERSION = 1
_PATH_BENEATH = 1
_SCOPE_SOCKETS_AND_SIGNALS = 0b11
_EXECUTE, _WRITE_FILE, _READ_FILE, _READ_FOLDER = 1, 2, 4, 8
_MAKE_DEVICES = 1 << 6 | 1 << 11
_TRUNCATE = 1 << 14
_RIGHTS_BY_VERSION = {1: 13, 2: 14}
_ALL_RIGHTS = 15
_FILE_RIGHTS = _EXECUTE | _WRITE_FILE | _READ_FILE | _TRUNCATE
_GRANTS = {
    "list": _READ_FOLDER,
    "read": _EXECUTE | _READ_FILE | _READ_FOLDER,
    "write": ~_MAKE_DEVICES,
}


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


def landlock_version() -> int:
    """0 where the kernel has no Landlock."""
    try:
        return syscall(_CREATE_RULESET, None, 0, _QUERY_VERSION)
    except OSError:
        return 0


def landlock_restrict(abi: int, rules: Iterable[tuple[str, str]]) -> None:
    """From now on, allow only these pairs of a path and `list`, `read` or `write`."""
    handled = (1 << _RIGHTS_BY_VERSION.get(abi, _ALL_RIGHTS)) - 1
    scopes = _SCOPE_SOCKETS_AND_SIGNALS if abi >= GUARDS_SIGNALS else 0
    attributes = struct.pack("3Q", handled, 0, scopes)
    ruleset = syscall(_CREATE_RULESET, attributes, len(attributes), 0)
    for path, grant in rules:
        try:
            target = os.open(path, os.O_PATH)
        except (FileNotFoundError, PermissionError, NotADirectoryError):
            continue
        rights = _GRANTS[grant] & handled
        if not stat.S_ISDIR(os.fstat(target).st_mode):
            rights &= _FILE_RIGHTS
        syscall(_ADD_RULE, ruleset, _PATH_BENEATH, struct.pack("=Qi", rights, target), 0)
        os.close(target)
    syscall(_RESTRICT_SELF, ruleset, 0)
    os.close(ruleset)
