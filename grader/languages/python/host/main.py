"""The host's life: load the submission, report what it holds, then answer scripts."""

import _thread
import faulthandler
import gc
import sys
import warnings
from contextlib import suppress
from importlib import import_module
from typing import Any, NoReturn

from grader.languages.python.host.actions import Actions
from grader.languages.python.host.channel import Channel
from grader.languages.python.host.console import Console
from grader.languages.python.host.faults import Faults
from grader.languages.python.host.loader import Loader
from grader.languages.python.host.members import survey
from grader.languages.python.host.runner import Runner
from grader.languages.python.host.state import State

_POPULAR_MODULES = ("abc", "copy", "dataclasses", "dis", "enum", "math", "string", "typing")
_HOST_FRAMES = 30
_THREAD_STACK_BYTES = 2 << 20
"""Stacks count against the memory limit, and the default is four times this."""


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
    loader, state = Loader(channel, setup), State()
    gc.freeze()
    try:
        modules = loader.load_first()
        found = {
            owner: survey(loader.given_modules() if wanted["given"] else modules, owner, wanted)
            for owner, wanted in setup["api"].items()
        }
    except BaseException as error:
        _report_failure(channel, faults, loader, error)
    actions = Actions(loader, setup["api"], found)
    actions.modules = modules
    del modules  # They are the first scenario's, and go when it ends.
    runner = Runner(channel, console, faults, loader, actions, state)
    channel.rest(ready={"found": found, "ran_demo": loader.ran_demo})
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
    channel.send(note={"statement": loader.statement, **problem})
    channel.stop("crash", problem["at"])
