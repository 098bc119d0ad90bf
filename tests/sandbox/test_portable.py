"""Cleaning up without confinement, where the system will not describe every process."""

import os
from contextlib import suppress

import psutil
import pytest

from grader import sandbox


@pytest.mark.parametrize("error", [SystemError, PermissionError, psutil.AccessDenied])
def test_an_unreadable_environment_does_not_stop_the_clean_up(monkeypatch, error):
    environ = psutil.Process.environ

    def refuse_one(process):
        if process.pid == os.getpid():
            raise error
        return environ(process)

    monkeypatch.setenv("GRADER_ISOLATION", "process")
    monkeypatch.setattr(psutil.Process, "environ", refuse_one)
    with sandbox.Scratch() as scratch:
        command = ["sh", "-c", "sleep 20 >/dev/null 2>&1 & echo $!"]
        result = sandbox.run(command, sandbox.Policy(scratch=scratch.path), seconds=30)
    assert result.status == 0
    orphan = int(result.stdout)
    with suppress(psutil.NoSuchProcess):
        assert psutil.Process(orphan).status() == psutil.STATUS_ZOMBIE
