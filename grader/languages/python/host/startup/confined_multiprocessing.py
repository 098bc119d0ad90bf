"""Lets `multiprocessing` work without /dev/shm, which all submissions would share.

Its semaphores lie in memory that has no name. Only a forked child can reach them, so every start
method forks.
"""

from __future__ import annotations

import os
import sys

TYPE_CHECKING = False  # Importing `typing` would slow the start of every program.
if TYPE_CHECKING:
    from typing import Any


def install() -> None:
    sys.meta_path.insert(0, _Finder())


class _Finder:
    """Adapts the package when it is first imported, since few programs use it."""

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> Any:
        if name != "multiprocessing":
            return None
        from importlib.machinery import PathFinder

        spec: Any = PathFinder.find_spec(name, [os.path.dirname(os.__file__)])
        run = spec.loader.exec_module

        def run_and_adapt(module: Any) -> None:
            run(module)
            _adapt(module)

        spec.loader.exec_module = run_and_adapt
        return spec


def _adapt(package: Any) -> None:
    import mmap

    native: Any = __import__("_multiprocessing")
    named: Any = native.SemLock

    class SemLock:
        """Wraps the real one, since a subclass crashes older Pythons."""

        SEM_VALUE_MAX = named.SEM_VALUE_MAX

        def __init__(self, kind: int, value: int, most: int, name: str, unlink: bool) -> None:
            import ctypes

            self._memory = mmap.mmap(-1, mmap.PAGESIZE)
            address = ctypes.addressof(ctypes.c_char.from_buffer(self._memory))
            if ctypes.CDLL(None).sem_init(ctypes.c_void_p(address), 1, value):
                raise ValueError(f"a semaphore cannot start at {value}")
            self._lock = named._rebuild(address, kind, most, None)

        def __getattr__(self, name: str) -> Any:
            found = getattr(self._lock, name)
            if not callable(found):
                return found
            # Through `self`, so that a method that is kept keeps the memory too.
            return lambda *args, **named_args: getattr(self._lock, name)(*args, **named_args)

    native.SemLock = SemLock
    contexts = package.context._concrete_contexts
    contexts.update(dict.fromkeys(contexts, contexts["fork"]))
    package.context._default_context._default_context = contexts["fork"]
    __import__("multiprocessing.heap")
    scratch = os.environ["TMPDIR"]
    package.heap.Arena._choose_dir = lambda arena, size: scratch
