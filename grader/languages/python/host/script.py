"""Runs a probe's whole program, as `grader.languages.probe.run_main` asks."""

import os
import sys
from collections.abc import Callable
from contextlib import suppress
from types import CodeType, ModuleType
from typing import Any

from grader.languages.python.host.console import Console
from grader.languages.python.host.startup import seeded_random

_MOST_WRITTEN = 100_000


def main_call(
    code: CodeType,
    console: Console,
    args: list[str],
    supplied: list[list[str]],
    wanted: list[str],
    seed: int | None,
) -> Callable[[Any], object]:
    def call(_: object) -> object:
        for name, text in supplied:
            os.makedirs(os.path.dirname(name) or ".", exist_ok=True)
            with open(name, "wb") as file:
                file.write(text.encode())
        if seed is not None:
            seeded_random.install(seed)
        console.exchange = []
        sys.argv = [code.co_filename, *args]
        status = _run(code)
        written = list(map(_read, wanted))
        for name in (*wanted, *(name for name, _ in supplied)):
            with suppress(OSError):
                os.remove(name)
        return [status, [] if status is None else console.exchange, written]

    return call


def _run(code: CodeType) -> int | None:
    host = sys.modules["__main__"]
    module = sys.modules["__main__"] = ModuleType("__main__")
    module.__file__ = os.path.abspath(code.co_filename)
    try:
        exec(code, vars(module))
    except SystemExit as ending:
        return int(ending.code) if isinstance(ending.code, int) else int(ending.code is not None)
    except TimeoutError:
        return None
    except Exception:
        return 1
    finally:
        sys.modules["__main__"] = host
        # As when a program ends, this closes the files that it left open.
        vars(module).clear()
    return 0


def _read(name: str) -> str | None:
    with suppress(OSError), open(name, "rb") as file:
        return file.read(_MOST_WRITTEN).decode(errors="replace")
    return None
