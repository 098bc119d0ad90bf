"""Carries out scripts."""

import _thread
import gc
import os
import sys
from collections.abc import Callable, Sequence
from operator import methodcaller
from types import ModuleType
from typing import Any

from grader.languages.python.host import values
from grader.languages.python.host.channel import Channel
from grader.languages.python.host.console import Console
from grader.languages.python.host.faults import Faults
from grader.languages.python.host.loader import Loader
from grader.languages.python.host.members import Report, find_class

_Action = tuple[Callable[[Any], object], str | None]
"""A function of the receiver, and the receiver's name."""

_SMALL = 1 << 62
_SHORT = 1000
_RECURSION_LIMIT = 1000
_OPERATORS: dict[str, Callable[..., object]] = {"__str__": str, "__repr__": str}


class Runner:
    def __init__(
        self,
        channel: Channel,
        console: Console,
        faults: Faults,
        loader: Loader,
        found: dict[str, Report],
    ) -> None:
        self._channel = channel
        self._console = console
        self._faults = faults
        self._loader = loader
        self._found = found
        self._api = channel.greeting["setup"]["api"]
        self._value_bytes: int = channel.greeting["value_bytes"]
        self._modules: Sequence[ModuleType] = ()
        self._objects: dict[str | None, object] = {}

    def run(self, script: dict[str, Any]) -> None:
        channel = self._channel
        self._console.begin_script()
        channel.begin_script()
        actions = [self._action(*call) for call in script["calls"]]
        for scenario in filter(None, script["scenarios"]):
            channel.releasable += len(scenario) - 1
            self._play([actions[index] for index in scenario], script["step"])
            if _has_leftovers():
                channel.retire()
            channel.releasable += 1
            if script["step"]:
                channel.send()
        channel.rest()

    def _play(self, actions: list[_Action], step: bool) -> None:
        """The loop that every call passes through, so it is written for speed."""
        add, objects = self._channel.replies.append, self._objects
        try:
            self._reset()
        except BaseException as error:
            self._channel.replies += [self._faults.reply(error)] * len(actions)
            return
        result: Any
        for invoke, receiver in actions:
            try:
                result = invoke(objects[receiver])
                kind = type(result)
                if not (
                    result is None
                    or kind is bool
                    or (kind is str and len(result) < _SHORT)
                    or (kind is int and -_SMALL < result < _SMALL)
                ):
                    result = values.reply(result, self._value_bytes)
            except BaseException as error:
                result = self._faults.reply(error)
            add(result)
            if step:
                self._channel.send()

    def _reset(self) -> None:
        self._console.begin_scenario()
        self._objects.clear()
        self._objects[None] = None
        self._modules = ()
        self._loader.unload()
        gc.collect()  # Or earlier scenarios would count against the memory limit.
        sys.setrecursionlimit(_RECURSION_LIMIT)
        if "logging" in sys.modules:
            _reset_logging(sys.modules["logging"])
        self._modules = self._loader.load()
        self._console.recording = True

    def _action(
        self, owner: str, member: str, receiver: str | None, args: list[Any], bind: str | None
    ) -> _Action:
        found = self._found.get(owner, {}).get("members", {}).get(member, {})
        name = found.get("name")
        # An object of an interface may be of any class, each with its own spelling.
        settled = name and "late" not in found and "new" in self._api[owner]["members"]
        if settled and receiver and not bind and not {list, dict} & set(map(type, args)):
            return _OPERATORS.get(name) or methodcaller(name, *args), receiver
        wanted = self._api.get(owner, {}).get("members", {}).get(member)
        spellings = [*filter(None, [name]), *(wanted["spellings"] if wanted else [member])]

        def invoke(target: Any) -> object:
            if receiver:
                function = _member([target], spellings)
            elif not owner:
                function = _member(self._modules, spellings)
            else:
                kind = self._class(owner)
                function = kind if member == "new" else _member([kind], spellings)
            result = function(*[values.argument(item, self._objects) for item in args])
            if bind:
                self._objects[bind] = result
            return None if member == "new" else result

        return invoke, receiver

    def _class(self, name: str) -> Any:
        kind = find_class(self._modules, name)
        return find_class(self._loader.given_modules(), name) if kind is None else kind


def _member(holders: Sequence[Any], spellings: Sequence[str]) -> Any:
    if spellings[0] in _OPERATORS:
        return lambda: str(holders[0])
    for name in spellings:
        for holder in holders:
            if (found := getattr(holder, name, None)) is not None:
                return found
    return getattr(holders[0], spellings[0])


def _reset_logging(logging: Any) -> None:
    """A module that adds a handler when it loads would add one more for each scenario."""
    for logger in (logging.root, *logging.root.manager.loggerDict.values()):
        getattr(logger, "handlers", []).clear()


def _has_leftovers() -> bool:
    """Whether the submission has a thread or a child running. The heartbeat is one thread."""
    if _thread._count() > 1:
        return True
    if not hasattr(os, "WNOHANG"):
        return False
    try:
        os.waitpid(-1, os.WNOHANG)
    except ChildProcessError:
        return False
    return True
