"""Which files a confined process may open."""

import os
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache, lru_cache
from glob import escape, glob
from pathlib import Path

from grader.locations import BUNDLED, PACKAGE, cache_folder
from grader.sandbox.policy import Policy

Rule = tuple[str, str]
"""A path, and `list`, `read` or `write`."""

# fmt: off
_SYSTEM = (
    "/bin", "/sbin", "/lib*", "/usr/bin", "/usr/sbin", "/usr/lib*", "/usr/include", "/usr/share",
    "/usr/local/bin", "/usr/local/lib*", "/usr/local/include", "/usr/local/share/perl*",
    "/etc/ld.so.*", "/etc/ld-musl-*", "/etc/localtime", "/etc/locale.alias", "/etc/passwd",
    "/etc/group", "/etc/nsswitch.conf", "/etc/mime.types", "/etc/ssl/openssl.cnf",
    "/etc/crypto-policies", "/etc/java*", "/etc/perl", "/etc/python3*",
    "/dev/zero", "/dev/random", "/dev/urandom",
    "/proc/cpuinfo", "/proc/meminfo", "/sys/devices/system/cpu",
)
# fmt: on
_PACKAGE_FOLDERS = ("site-packages", "dist-packages")


def rules(policy: Policy) -> list[Rule]:
    private = _private((*policy.hidden, cache_folder()))
    readable = _real(policy.readable)
    closed = private | _real(_packages_in(readable))
    return [
        *_system_rules(private),
        *(rule for root in readable for rule in _allow(root, closed, listed=True)),
        *((path, "write") for path in _real([policy.scratch, *policy.writable])),
        ("/dev/null", "write"),
        ("/proc/self", "read"),
    ]


@lru_cache(maxsize=8)
def _private(hidden: tuple[Path, ...]) -> frozenset[str]:
    return _real(hidden) | _always_private()


@lru_cache(maxsize=8)
def _system_rules(private: frozenset[str]) -> tuple[Rule, ...]:
    found = (rule for root in _system_roots() for rule in _allow(root, private, listed=False))
    return tuple(dict.fromkeys(found))


@cache
def _system_roots() -> frozenset[str]:
    python = (
        sys.executable,
        os.path.join(sys.prefix, "pyvenv.cfg"),
        os.path.dirname(os.__file__),
        *(os.path.join(sys.base_prefix, folder) for folder in ("lib", sys.platlibdir)),
    )
    return _real([*python, *(path for pattern in _SYSTEM for path in glob(pattern))])


@cache
def _always_private() -> frozenset[str]:
    """Installed packages are private too: any of them could be a copy of the grader."""
    packages = [path for path in sys.path if os.path.basename(path) in _PACKAGE_FOLDERS]
    packages += _packages_in(_system_roots())
    return _real([PACKAGE, BUNDLED, os.path.expanduser("~"), tempfile.gettempdir(), *packages])


def _packages_in(roots: Iterable[str]) -> Iterator[str]:
    for root in roots:
        if os.path.basename(root).startswith("lib"):
            yield from glob(f"{escape(root)}/python*/*-packages")


def _allow(path: str, private: frozenset[str], listed: bool) -> Iterator[Rule]:
    """Landlock cannot take a folder out of one that it allows, so allow its siblings instead."""
    if not any(secret.startswith(path + "/") for secret in private):
        yield path, "read"
        return
    # Python lists a folder to import from it. That shows the names below it, but no contents.
    if listed or os.path.exists(os.path.join(path, "os.py")):
        yield path, "list"
    with suppress(OSError), os.scandir(path) as entries:
        for entry in entries:
            if entry.path not in private and not entry.is_symlink():
                yield from _allow(entry.path, private, listed=False)


def _real(paths: Iterable[str | Path]) -> frozenset[str]:
    return frozenset(map(os.path.realpath, paths))
