"""Without confinement, where the system describes processes badly or not at all."""

import itertools
import os
from contextlib import nullcontext, suppress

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


def test_a_leap_in_reported_cpu_time_is_not_charged(monkeypatch):
    readings = itertools.count()

    def cpu_times(process):
        count = next(readings)
        if count == 20:
            (scratch.path / "done").touch()
        return (0 if count < 10 else 1e6, 0, 0, 0)

    monkeypatch.setenv("GRADER_ISOLATION", "process")
    monkeypatch.setattr(psutil.Process, "cpu_times", cpu_times)
    monkeypatch.setattr(psutil.Process, "oneshot", lambda process: nullcontext())
    with sandbox.Scratch() as scratch:
        command = ["sh", "-c", "until [ -e done ]; do sleep 0.1; done"]
        result = sandbox.run(command, sandbox.Policy(scratch=scratch.path), seconds=1000)
    assert (result.status, result.limit) == (0, None)
