"""Chooses the strongest way to run a process that this system offers."""

import os
import shutil
import sys
from typing import TYPE_CHECKING

from grader.model.errors import GraderError
from grader.model.outcomes import Isolation
from grader.sandbox.policy import Command, Policy, PythonMain
from grader.sandbox.process import Process

if TYPE_CHECKING:
    from grader.sandbox.linux.client import Launcher

_LEAST_FREE_BYTES = 1 << 20


def prepare(main: PythonMain | None = None) -> None:
    """Begin to get ready in the background, so that the first `start` waits less."""
    if (launcher := _launcher()) and main:
        launcher.preload(main)


def isolation() -> Isolation:
    launcher = _launcher()
    return "confined" if launcher and launcher.wait_until_ready() else "process"


def start(command: Command, policy: Policy) -> Process:
    """Start a process, with pipes for its standard streams. The caller must close it."""
    # A program that fails for want of space would take the blame.
    if shutil.disk_usage(policy.scratch).free < _LEAST_FREE_BYTES:
        raise GraderError(
            f"The disk that holds {policy.scratch.parent} is full. "
            "Free some space, or set TMPDIR to another folder."
        )
    if launcher := _launcher():
        return launcher.start(command, policy)
    from grader.sandbox.portable import PortableProcess

    return PortableProcess(command, policy)


def _launcher() -> "Launcher | None":
    chosen = os.environ.get("GRADER_ISOLATION", "")
    if chosen not in ("", "process"):
        raise GraderError(f"GRADER_ISOLATION is {chosen!r}. Set it to `process`, or unset it.")
    if chosen or sys.platform != "linux":
        return None
    from grader.sandbox.linux.client import shared_launcher

    return shared_launcher()
