"""The host's life: load the submission, report what it holds, then answer scripts.

The modules are run again after each scenario, unless a snapshot shows that nothing in them has
changed. Where running them is slow and the system can fork, each scenario gets a copy of the
process instead.
"""

import _thread
import faulthandler
import gc
import os
import sys
import warnings
from contextlib import suppress
from importlib import import_module
from types import CodeType
from typing import Any, NoReturn

from grader.languages.python.host import replies
from grader.languages.python.host.actions import Action, Actions
from grader.languages.python.host.channel import Channel, end_process
from grader.languages.python.host.console import Console
from grader.languages.python.host.loader import Loader
from grader.languages.python.host.members import survey
from grader.languages.python.host.probe import Probe
from grader.languages.python.host.replies import Faults
from grader.languages.python.host.script import main_call
from grader.languages.python.host.startup import confined_multiprocessing
from grader.languages.python.host.state import State, has_children

_POPULAR_MODULES = ("abc", "copy", "dataclasses", "dis", "enum", "math", "string", "typing")
_HOST_FRAMES = 30
_THREAD_STACK_BYTES = 2 << 20
"""Stacks count against the memory limit, and the default is four times this."""
_SMALL = 1 << 62
_SHORT = 1000
_SLOW_LOAD_SECONDS = 0.01
_SLOW_LOADS = 3
"""In a row, since the first also imports, and a busy machine can delay any."""
_KILLS = {-9: b"Killed\n", -15: b"Terminated\n"}
_PLAYED = 77
"""The exit status of a copy that has sent all its replies."""


def warm_up() -> None:
    for name in _POPULAR_MODULES:
        import_module(name)


def main() -> None:
    channel = Channel()
    setup = channel.greeting["setup"]
    channel.student_files = set(setup["files"]) - set(setup["given"])
    console, faults = Console(channel), Faults(channel)
    _prepare_interpreter(setup)
    faulthandler.enable(channel.errors)
    channel.start_heartbeat()
    probe = Probe(setup["probe_steps"]) if "probe_steps" in setup else None
    if probe:
        gc.set_threshold(50_000)  # Rewriting makes many nodes and no garbage.
    loader, state = Loader(channel, setup, probe), State()
    gc.freeze()
    try:
        program = loader.compile_script(setup["script"]) if "script" in setup else None
        modules = loader.load_first()
        found = {
            owner: survey(loader.given_modules() if wanted["given"] else modules, owner, wanted)
            for owner, wanted in setup["api"].items()
        }
    except BaseException as error:
        _report_failure(channel, faults, loader, error)
    actions = Actions(loader, setup["api"], found, probe)
    actions.modules = modules
    del modules  # They are the first scenario's, and go when it ends.
    runner = Runner(channel, console, faults, loader, actions, state, program)
    channel.rest(
        ready={"found": found, "ran_demo": loader.ran_demo, "sites": probe and probe.sites}
    )
    while True:
        runner.run(channel.receive())


def _prepare_interpreter(setup: dict[str, Any]) -> None:
    sys.argv = setup["sources"][:1]
    sys.setrecursionlimit(sys.getrecursionlimit() + _HOST_FRAMES)
    sys.dont_write_bytecode = True
    warnings.simplefilter("ignore")
    _thread.stack_size(_THREAD_STACK_BYTES)
    for name in [name for name in sys.modules if name.partition(".")[0] == "grader"]:
        del sys.modules[name]
    if setup["confined"]:
        confined_multiprocessing.install()
        # The sandbox would stop it a moment later, but could not name the line.
        import resource

        with suppress(ValueError):
            resource.setrlimit(resource.RLIMIT_DATA, (setup["memory_mb"] << 20,) * 2)


def _report_failure(
    channel: Channel, faults: Faults, loader: Loader, error: BaseException
) -> NoReturn:
    problem: dict[str, Any]
    if isinstance(error, SyntaxError) and error.filename in channel.student_files:
        at = (error.filename, error.lineno)
        problem = {"syntax": str(error.msg), "column": error.offset, "at": at}
    else:
        problem = faults.reply(error)
    if isinstance(error, ImportError):
        problem["unused"] = loader.unused_import(error)
    channel.send(note={"statement": loader.statement, **problem})
    channel.stop("crash", problem["at"])


class Runner:
    def __init__(
        self,
        channel: Channel,
        console: Console,
        faults: Faults,
        loader: Loader,
        actions: Actions,
        state: State,
        program: CodeType | None,
    ) -> None:
        self._program = program
        self._channel = channel
        self._console = console
        self._faults = faults
        self._loader = loader
        self._actions = actions
        self._state = state
        self._value_bytes: int = channel.greeting["value_bytes"]
        self._call_seconds: float = channel.greeting["setup"]["call_seconds"]
        self._copying = False
        self._slow_loads = 0
        self._snapshot = loader.take_snapshot() if state.is_intact() else None
        self._loads = loader.loads
        self._choose_method()

    def run(self, script: dict[str, Any]) -> None:
        channel, step = self._channel, script["step"]
        self._console.begin_script()
        channel.begin_script()
        actions = [self._action(row) for row in script["calls"]]
        for scenario in filter(None, script["scenarios"]):
            play = self._play_in_copy if self._copying else self._play
            play([actions[index] for index in scenario], step)
        channel.rest()

    def _action(self, row: list[Any]) -> Action:
        if self._program and row[1] == "main":
            return self._console.typing(
                row[5], main_call(self._program, self._console, *row[3])
            ), None
        invoke, receiver = self._actions.make(*row[:5])
        return self._console.typing(row[5], invoke) if row[5:] else invoke, receiver

    def _play(self, actions: list[Action], step: bool) -> None:
        """The last reply waits for the tidying up, so that a fault in it is this scenario's."""
        channel = self._channel
        if step:
            # It needs no turn of the interpreter's, so it can place a call that is stuck in C.
            faulthandler.dump_traceback_later(self._call_seconds, True, channel.errors)
        channel.releasable += len(actions) - 1
        self._console.begin_scenario()
        self._call(actions, step)
        self._console.recording = False
        if not self._renew():
            channel.retire()
        channel.releasable += 1
        if step:
            faulthandler.cancel_dump_traceback_later()
            channel.send()

    def _call(self, actions: list[Action], step: bool) -> None:
        """The loop that every call passes through, so it is written for speed."""
        add, objects = self._channel.replies.append, self._actions.objects
        result: Any
        for invoke, receiver in actions:
            try:
                result = invoke(objects[receiver])
                if result is not None:
                    kind = type(result)
                    if not (
                        (kind is str and len(result) < _SHORT)
                        or (kind is int and -_SMALL < result < _SMALL)
                        or kind is bool
                    ):
                        result = replies.result_reply(result, self._value_bytes)
            except BaseException as error:
                result = self._faults.reply(error)
            add(result)
            if step:
                self._channel.send()

    def _renew(self) -> bool:
        """Return whether this process is fit for another scenario."""
        if self._copying:
            return self._state.restore()
        self._actions.forget()
        try:
            if self._snapshot:
                if not self._state.restore():
                    return False
                if self._snapshot.holds() and self._loader.loads == self._loads:
                    return True
                self._snapshot = None
                self._state.expect_old_garbage()
            return self._reload()
        except BaseException:  # Some things can be done only once in a process.
            return False

    def _reload(self) -> bool:
        self._actions.modules = ()
        self._loader.unload()
        if not self._state.restore():
            return False
        self._actions.modules = self._loader.load()
        self._choose_method()
        return True

    def _choose_method(self) -> None:
        """Call it while the modules are fresh."""
        seconds = self._loader.seconds
        self._slow_loads = self._slow_loads + 1 if seconds > _SLOW_LOAD_SECONDS else 0
        if (self._slow_loads >= _SLOW_LOADS or seconds > self._call_seconds / 4) and _can_fork():
            self._copying = True
            gc.freeze()

    def _play_in_copy(self, actions: list[Action], step: bool) -> None:
        channel = self._channel
        if (copy := channel.fork()) == 0:
            try:
                self._state = State()
                self._play(actions, step)
                channel.rest()
                end_process(_PLAYED)
            finally:
                end_process(1)
        status = os.waitstatus_to_exitcode(os.waitpid(copy, 0)[1])
        if status in _KILLS:
            # As a shell does. Sending itself the signal would pass for the submission's doing.
            os.write(channel.errors, _KILLS[status])
            end_process(128 - status)
        if status < 0:
            faulthandler.disable()  # The copy has said where it was.
            os.kill(os.getpid(), -status)
        if status != _PLAYED:
            end_process(status)
        channel.skip(len(actions))


def _can_fork() -> bool:
    """A copy would lack the submission's threads and children. The heartbeat is one thread."""
    return hasattr(os, "fork") and _thread._count() == 1 and not has_children()
