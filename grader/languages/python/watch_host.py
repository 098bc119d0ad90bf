"""Runs in the sandbox: runs tests on the model, and tells of each call that they make of it.

The tests then run again with one member's results changed, to learn how closely they look.
"""

import functools
import inspect
import json
import os
import sys
from collections.abc import Callable, Iterator
from typing import Any

from grader.languages.python.pytest_host import prepare_interpreter

_OPTIONS = ("-c", "grader.ini", "--rootdir=.", "--confcutdir=.", "-qq", "-p", "no:cacheprovider")
_MOST_CALLS = 60
"""Of one test. A loop of thousands says no more than its start."""
_MOST_ITEMS = 200
_DEEPEST = 8


def warm_up() -> None:
    """pytest is found only once the grader has said where it lies."""


def main() -> None:
    setup = json.loads(sys.stdin.buffer.read())
    channel = os.fdopen(os.dup(1), "w", encoding="ascii")
    for descriptor in (1, 2):
        os.dup2(os.open(os.devnull, os.O_WRONLY), descriptor)
    prepare_interpreter(setup["packages"])
    with open("grader.ini", "w", encoding="utf-8") as configuration:
        configuration.write("[pytest]\n")
    sys.path.insert(0, os.getcwd())
    pytest = __import__("pytest")
    watcher = _Watcher(__import__(setup["module"]), setup["members"])

    def passes(*options: str) -> bool:
        arguments = [*setup["files"], *_OPTIONS, "--tb=no", *options]
        return bool(pytest.main(arguments, plugins=[watcher]) == 0)

    passed = passes()
    print(json.dumps({"tests": watcher.tests}), file=channel, flush=True)
    watcher.tests = []
    for change in sorted(watcher.changes) if passed else ():
        watcher.change = change
        if passes("-x"):
            print(json.dumps({"unnoticed": change}), file=channel, flush=True)
    os._exit(0)


class _Watcher:
    """Wraps the members of the API. As a pytest plugin, it learns where each test starts."""

    def __init__(self, module: Any, members: list[list[str]]) -> None:
        self.tests: list[list[dict[str, Any]]] = [[]]
        self.changes: set[tuple[str, str, str]] = set()
        """Those that would alter some result: the owner, the member, and how."""
        self.change: tuple[str, str, str] | None = None
        self._callers: dict[tuple[str, str], set[str]] = {}
        self._test = ""
        self._objects: list[Any] = []
        self._depth = 0
        self._classes = {owner for owner, _ in members}
        holders = {owner: getattr(module, owner) if owner else module for owner, _ in members}
        # All are looked up first, or a subclass would inherit its parent's wrapper.
        found = [inspect.getattr_static(holders[owner], name, None) for owner, name in members]
        for (owner, name), member in zip(members, found, strict=True):
            if wrapped := self._wrap_member(owner, name, member):
                setattr(holders[owner], name, wrapped)

    def pytest_collection_modifyitems(self, items: list[Any]) -> None:
        if self.change and "" not in (callers := self._callers[self.change[:2]]):
            items[:] = [item for item in items if item.nodeid in callers]

    def pytest_runtest_logstart(self, nodeid: str) -> None:
        self._test, self._objects = nodeid, []
        self.tests.append([])

    def _wrap_member(self, owner: str, name: str, member: Any) -> Any:
        if isinstance(member, staticmethod):
            return staticmethod(self._wrap(owner, name, member.__func__, ""))
        if isinstance(member, classmethod):
            return classmethod(self._wrap(owner, name, member.__func__, "class"))
        if isinstance(member, property) and member.fget:
            return member.getter(self._wrap(owner, name, member.fget, "object"))
        if callable(member):
            return self._wrap(owner, name, member, "object" if owner else "")
        return None

    def _wrap(self, owner: str, name: str, function: Any, first: str) -> Callable[..., Any]:
        @functools.wraps(function)
        def watched(*args: Any, **keywords: Any) -> Any:
            if self._depth:
                return function(*args, **keywords)
            self._depth += 1
            seen: dict[str, Any] = {"owner": owner, "member": name}
            try:
                if not self.change and len(self.tests[-1]) < _MOST_CALLS:
                    given = _by_position(function, args, keywords)[bool(first) :]
                    seen["args"] = [self._encode(one) for one in given]
                    seen["on"] = self._handle(args[0]) if first == "object" else None
                    self.tests[-1].append(seen)
                result = function(*args, **keywords)
                made = args[0] if name == "__init__" else result
                if type(made).__name__ in self._classes and self._handle(made) is None:
                    self._objects.append(made)
                    seen["bind"] = self._handle(made)
                seen["result"] = self._encode(result)
                return self._changed(owner, name, result)
            except Exception as error:
                seen["raised"] = type(error).__name__
                raise
            finally:
                self._depth -= 1

        return watched

    def _changed(self, owner: str, name: str, result: Any) -> Any:
        self._callers.setdefault((owner, name), set()).add(self._test)
        others: dict[str, Any] = {}
        if result is not None and not name.startswith("__"):
            # One of the two fails a test of truth, whichever way it goes.
            others["ignored"] = None if _is_true(result) else object()
        if type(result) in (list, tuple) and result != result[::-1]:
            others["unordered"] = result[::-1]
        if type(result) in (list, tuple) and result:
            others["lazy"] = iter(result)
        if self.change is None:
            self.changes |= {(owner, name, how) for how in others}
        elif self.change[:2] == (owner, name):
            return others.get(self.change[2], result)
        return result

    def _handle(self, value: Any) -> str | None:
        return next((f"o{at}" for at, one in enumerate(self._objects, 1) if one is value), None)

    def _encode(self, value: Any, depth: int = 0) -> Any:
        """A scalar, or a pair of a kind and its contents."""
        kind = type(value)
        if value is None or kind in (bool, float, str) or (kind is int and abs(value) < 10**300):
            return value
        if handle := self._handle(value):
            return ["object", [kind.__name__, handle]]
        for plain in (list, tuple, set, frozenset, dict):
            if isinstance(value, plain):
                if len(value) > _MOST_ITEMS or depth > _DEEPEST:
                    return ["large", plain.__name__]
                items = value.items() if isinstance(value, dict) else value
                encoded = [self._encode(item, depth + 1) for item in items]
                if plain in (set, frozenset):
                    return ["set", sorted(encoded, key=repr)]
                return [plain.__name__, encoded]
        if isinstance(value, Iterator):
            return ["other", "iterator"]
        return ["other", "function" if callable(value) else kind.__name__]


def _is_true(value: Any) -> bool:
    return bool(value) if isinstance(value, int | float | str | list | tuple | set | dict) else True


def _by_position(function: Any, args: tuple[Any, ...], keywords: dict[str, Any]) -> list[Any]:
    """Up to the last argument that was given."""
    if not keywords:
        return list(args)
    bound = inspect.signature(function).bind(*args, **keywords)
    last = list(bound.arguments)[-1]
    bound.apply_defaults()
    return list(bound.arguments.values())[: list(bound.arguments).index(last) + 1]
