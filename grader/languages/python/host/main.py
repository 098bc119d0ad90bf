"""The host's life: load the submission, report what it holds, then answer scripts."""

import _thread
import faulthandler
import gc
import sys
import warnings
from contextlib import suppress
from importlib import import_module
from typing import Any

from grader.languages.python.host.channel import Channel
from grader.languages.python.host.console import Console
from grader.languages.python.host.faults import Faults
from grader.languages.python.host.loader import Loader
from grader.languages.python.host.members import Report, survey
from grader.languages.python.host.runner import Runner

_POPULAR_MODULES = ("abc", "copy", "dataclasses", "dis", "enum", "math", "string", "typing")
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
    loader = Loader(channel, setup)
    found = _load(channel, faults, loader, setup["api"])
    loader.unload()
    gc.freeze()
    channel.rest(ready={"found": found, "ran_demo": loader.ran_demo})
    runner = Runner(channel, console, faults, loader, found)
    while True:
        script = channel.receive()
        if script["step"]:
            # It needs no turn of the interpreter's, so it can place a call that is stuck in C.
            faulthandler.dump_traceback_later(setup["call_seconds"], True, channel.errors)
        runner.run(script)
        if script["step"]:
            faulthandler.cancel_dump_traceback_later()


def _prepare_interpreter(setup: dict[str, Any]) -> None:
    sys.argv = setup["sources"][:1]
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


def _load(
    channel: Channel, faults: Faults, loader: Loader, api: dict[str, Any]
) -> dict[str, Report]:
    try:
        modules = loader.load_first()
        return {
            owner: survey(loader.given_modules() if wanted["given"] else modules, owner, wanted)
            for owner, wanted in api.items()
        }
    except BaseException as error:
        problem: dict[str, Any]
        if isinstance(error, SyntaxError) and error.filename in channel.student_files:
            at = (error.filename, error.lineno)
            problem = {"syntax": str(error.msg), "column": error.offset, "at": at}
        else:
            problem = faults.reply(error)
        channel.send(note={"statement": loader.statement, **problem})
        channel.stop("crash", problem["at"])
