"""What a newly forked process does to itself before it runs a submission."""

import os
import resource
import signal
import stat
import sys
from contextlib import suppress
from typing import Any, NamedTuple

from grader.sandbox.linux import seccomp, syscalls
from grader.sandbox.removal import SCRATCH_PREFIX

_PASS_FILE_MODES = 0b110
"""CAP_DAC_OVERRIDE and CAP_DAC_READ_SEARCH. Root may need them to reach its own Python, and
they open nothing that Landlock closes."""

_SPARE_USERS = range(30_000, 60_000)
_OPEN_FILES = 512


class KernelSupport(NamedTuple):
    """What works on this machine."""

    landlock: int
    """Its version, or 0. It is used only together with seccomp."""
    seccomp: bool


def probe(newest_landlock: int) -> KernelSupport:
    """Try each mechanism for real: a container may refuse what its kernel offers."""
    abi = min(syscalls.landlock_version(), newest_landlock)
    for features in (KernelSupport(abi, True), KernelSupport(0, True)):
        if (pid := os.fork()) == 0:
            try:
                _lock(features, [])
                os._exit(0)
            finally:
                os._exit(1)
        if os.waitpid(pid, 0)[1] == 0:
            with suppress(OSError):
                seccomp.program(os.uname().machine, features.landlock, 0)  # Forks inherit it.
            return features
    return KernelSupport(0, False)


def confine(features: KernelSupport, plan: dict[str, Any], launcher: int) -> None:
    os.chdir(plan["scratch"])
    os.umask(0o022)
    _limit(resource.RLIMIT_CORE, 0)
    _limit(resource.RLIMIT_NOFILE, _OPEN_FILES)
    _limit(resource.RLIMIT_FSIZE, plan["disk_bytes"])
    with suppress(OSError), open("/proc/self/oom_score_adj", "wb", buffering=0) as file:
        file.write(b"1000")  # If the machine runs out of memory, the grader is not the one to go.
    if os.geteuid() == 0 and not features.landlock:
        _leave_root(_SPARE_USERS[launcher % len(_SPARE_USERS)], plan["rules"])
    syscalls.keep_capabilities(_PASS_FILE_MODES)
    syscalls.prctl(syscalls.SET_PARENT_DEATH_SIGNAL, signal.SIGKILL)
    _lock(features, plan["rules"])


def _lock(features: KernelSupport, rules: list[tuple[str, str]]) -> None:
    syscalls.prctl(syscalls.SET_NO_NEW_PRIVILEGES, 1)
    if features.landlock:
        syscalls.landlock_restrict(features.landlock, rules)
    if features.seccomp:
        seccomp.install(features.landlock)


def _limit(kind: int, most: int) -> None:
    ceiling = resource.getrlimit(kind)[1]
    if ceiling != resource.RLIM_INFINITY:
        most = min(most, ceiling)
    resource.setrlimit(kind, (most, most))


def _leave_root(user: int, rules: list[tuple[str, str]]) -> None:
    """Become a user who owns nothing but the scratch folders and the standard streams."""
    library = os.path.dirname(os.__file__)
    if not _open_to_all(library):
        raise OSError(
            f"without Landlock, submissions run as an unprivileged user, who cannot read {library}."
            f" Use a Python other than {sys.executable}, or run the grader as an ordinary user"
        )
    for path, _ in rules:
        if scratch := _scratch_of(path):
            for _, _, files, folder in os.fwalk(scratch):
                os.fchown(folder, user, user)
                for name in files:
                    # A second link could be to a file outside.
                    if os.stat(name, dir_fd=folder, follow_symlinks=False).st_nlink == 1:
                        os.chown(name, user, user, dir_fd=folder, follow_symlinks=False)
    for stream in range(3):
        os.fchown(stream, user, user)
    os.setgroups([])
    os.setresgid(user, user, user)
    os.setresuid(user, user, user)
    syscalls.prctl(syscalls.SET_DUMPABLE, 1)  # Else it loses its own /proc/self.


def _scratch_of(path: str) -> str | None:
    before, prefix, after = path.partition(f"/{SCRATCH_PREFIX}")
    return before + prefix + after.partition("/")[0] if prefix else None


def _open_to_all(folder: str) -> bool:
    above = os.path.dirname(folder)
    return bool(os.stat(folder).st_mode & stat.S_IXOTH) and (above == folder or _open_to_all(above))
