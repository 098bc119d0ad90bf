"""Limits the files that a process can open. See landlock(7)."""

import os
import stat
import struct
from collections.abc import Iterable

from grader.sandbox.linux.syscalls import syscall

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


def version() -> int:
    """0 where the kernel has no Landlock."""
    try:
        return syscall(_CREATE_RULESET, None, 0, _QUERY_VERSION)
    except OSError:
        return 0


def restrict(abi: int, rules: Iterable[tuple[str, str]]) -> None:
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
