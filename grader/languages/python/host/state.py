"""Puts the interpreter and the working folder back as they were before a scenario."""

import _thread
import builtins
import gc
import os
import sys
from contextlib import suppress
from typing import Any

from grader.sandbox.removal import remove_tree

_REACHES_OUT = ("open", "os.", "subprocess.", "sqlite3.", "_winapi.")
"""How the audit events begin that come before a change to files or a new process."""


class State:
    """Remembers how things are now."""

    def __init__(self) -> None:
        self._builtins = dict(vars(builtins))
        self._threads = _thread._count()
        self._folder = os.getcwd()
        self._files = _inventory(self._folder)
        self._reached_out = False
        self._collections = -1
        self._recursion_limit = sys.getrecursionlimit()
        sys.addaudithook(self._notice)

    def is_intact(self) -> bool:
        """Whether `restore` would undo nothing."""
        limit_kept = sys.getrecursionlimit() == self._recursion_limit
        return limit_kept and not self._reached_out and vars(builtins) == self._builtins

    def expect_old_garbage(self) -> None:
        self._collections = -1

    def restore(self) -> bool:
        """Return False where only a new process will do. Drop the submission's objects first."""
        names = vars(builtins)
        names.update(self._builtins)
        if len(names) > len(self._builtins):
            for name in names.keys() - self._builtins.keys():
                del names[name]
        sys.setrecursionlimit(self._recursion_limit)
        if "logging" in sys.modules:
            _reset_logging(sys.modules["logging"])
        self._collect_garbage()
        if _thread._count() > self._threads:
            return False
        return not self._reached_out or (not has_children() and self._restore_files())

    def _notice(self, event: str, arguments: object) -> None:
        if event.startswith(_REACHES_OUT):
            self._reached_out = True

    def _collect_garbage(self) -> None:
        """Or it would count against the next scenario's memory. Most is in young generations."""
        gc.collect(1 if gc.get_count()[2] == self._collections else 2)
        self._collections = gc.get_count()[2]

    def _restore_files(self) -> bool:
        with suppress(OSError):
            os.chdir(self._folder)
            for path in sorted(_inventory(self._folder).keys() - self._files.keys()):
                if os.path.isdir(path) and not os.path.islink(path):
                    remove_tree(path)
                elif os.path.lexists(path):
                    os.unlink(path)
            restored = _inventory(self._folder) == self._files
            self._reached_out = False
            return restored
        return False


def has_children() -> bool:
    if not hasattr(os, "WNOHANG"):
        return False
    try:
        os.waitpid(-1, os.WNOHANG)
    except ChildProcessError:
        return False
    return True


def _inventory(root: str) -> dict[str, tuple[int, int] | None]:
    """Every path below a folder, with the size and time of each file."""
    found: dict[str, tuple[int, int] | None] = {}
    for folder, folders, files in os.walk(root):
        found.update(dict.fromkeys(os.path.join(folder, name) for name in folders))
        for name in files:
            status = os.lstat(path := os.path.join(folder, name))
            found[path] = status.st_size, status.st_mtime_ns
    return found


def _reset_logging(logging: Any) -> None:
    """A module that adds a handler when it loads would add one more for each scenario."""
    with suppress(AttributeError):  # It may be the submission's own logging.py.
        for logger in (logging.root, *logging.root.manager.loggerDict.values()):
            getattr(logger, "handlers", []).clear()
