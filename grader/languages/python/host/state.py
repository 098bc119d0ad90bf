"""Puts the interpreter, the modules and the working folder back as they were.

It vouches only for modules made of functions, plain classes and plain data. In those, all state
is in references, which the garbage collector can list.
"""

import _thread
import builtins
import gc
import os
import sys
import types
from collections.abc import Sequence
from contextlib import suppress
from gc import get_referents
from itertools import chain
from operator import is_
from typing import Any

from grader.sandbox.removal import remove_tree

_REACHES_OUT = ("open", "os.", "subprocess.", "sqlite3.", "_winapi.")
"""How the audit events begin that come before a change to files or a new process."""
_MOST_REFERENCES = 3000
"""Beyond this, comparing takes longer than running the modules."""
_HEAP_TYPE = 1 << 9
_MOST_LEFT_OPEN = 32
"""Files that earlier scenarios may hold, of the few hundred that a process can open."""


class State:
    """Remembers how things are now."""

    def __init__(self) -> None:
        self._builtins = dict(vars(builtins))
        self._threads = _thread._count()
        self._folder = os.getcwd()
        self._files = _inventory(self._folder)
        self._reached_out = False
        self._locked = False
        self._descriptor = _free_descriptor()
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
        if _thread._count() > self._threads or self._holds_files():
            return False
        return not self._reached_out or (not has_children() and self._restore_files())

    def _notice(self, event: str, arguments: object) -> None:
        if event.startswith(_REACHES_OUT):
            self._reached_out = True
        elif event in ("fcntl.flock", "fcntl.lockf", "msvcrt.locking"):
            self._locked = True

    def _holds_files(self) -> bool:
        """Whether what was left open could keep a later scenario from opening or locking a file."""
        highest = self._descriptor + (0 if self._locked else _MOST_LEFT_OPEN)
        try:
            return _free_descriptor() > highest
        except OSError:
            return True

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


def _free_descriptor() -> int:
    os.close(lowest := os.dup(2))
    return lowest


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


# fmt: off
_UNCHANGING = frozenset({
    type(None), bool, int, float, complex, str, bytes, range, types.CodeType, types.GenericAlias,
    types.UnionType, types.GetSetDescriptorType, types.MemberDescriptorType,
})
_HOLDERS = frozenset({
    dict, list, set, tuple, frozenset, staticmethod, classmethod, property, types.CellType,
})
# fmt: on
_STATELESS_MODULES = frozenset({"__future__", "builtins", "math", "string", "typing"})


class Snapshot:
    def __init__(self, holders: list[Any]) -> None:
        self._holders = holders
        self._sized = [one for one in holders if type(one) in (dict, list, set)]
        self._dicts = [one for one in holders if type(one) is dict]
        self._sizes = list(map(len, self._sized))
        self._references = self._list_references()

    def holds(self) -> bool:
        if list(map(len, self._sized)) != self._sizes:
            return False
        now = self._list_references()
        return len(now) == len(self._references) and all(map(is_, now, self._references))

    def _list_references(self) -> list[object]:
        """The collector leaves out keys that are text."""
        return [*get_referents(*self._holders), *chain.from_iterable(self._dicts)]


def take_snapshot(
    modules: Sequence[types.ModuleType], ignored: Sequence[object]
) -> Snapshot | None:
    """None where the modules hold anything else. `ignored` objects are not theirs."""
    names = {module.__name__ for module in modules}
    seen = set(map(id, (*modules, *ignored)))
    holders: list[Any] = []
    pending: list[Any] = [vars(module) for module in modules]
    room = _MOST_REFERENCES
    while pending:
        value = pending.pop()
        kind = type(value)
        if kind in _UNCHANGING or id(value) in seen:
            continue
        seen.add(id(value))
        if kind in _HOLDERS or (kind in (type, types.FunctionType) and value.__module__ in names):
            if kind not in (tuple, frozenset):  # Only what they hold can change.
                holders.append(value)
            references = get_referents(value)
            pending += references
            if (room := room - len(references)) < 0:
                return None
        elif not _is_stateless(value):
            return None
    return Snapshot(holders)


def _is_stateless(value: Any) -> bool:
    kind = type(value)
    if kind is type and not value.__flags__ & _HEAP_TYPE:
        return True
    if kind is types.BuiltinFunctionType:
        value = value.__self__
    if type(value) is types.ModuleType:
        return value.__name__ in _STATELESS_MODULES
    return kind.__module__ in ("typing", "__future__")
