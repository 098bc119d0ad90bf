"""Nothing outlives the run."""

import json
import os
import time
from contextlib import closing

import psutil
import pytest

from grader import GraderError, sandbox

# Its grandchild has left the session and lost its parent, as a daemon does.
FAMILY = """
import os, time
read, write = os.pipe()
if os.fork() == 0:
    os.setsid()
    if os.fork() == 0:
        os.write(write, b"%d" % os.getpid())
        time.sleep(999)
    os._exit(0)
os.wait()
print([os.getpid(), int(os.read(read, 20))], flush=True)
"""
PYTHON = ["/usr/bin/python3", "-S", "-c"]

GRADER = """
import sys, time
from grader import sandbox

scratch = sandbox.Scratch()
process = sandbox.start(sys.argv[1:], sandbox.Policy(scratch=scratch.path))
said = b""
while not said.endswith(b"\\n"):
    said += process.read()[0]
print(said.decode(), end="", flush=True)
time.sleep(999)
"""


def running(pid):
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def eventually(condition):
    deadline = time.monotonic() + 60
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.01)
    return condition()


@pytest.fixture(params=["", "process"], ids=["confined", "process"])
def policy(request, monkeypatch):
    monkeypatch.setenv("GRADER_ISOLATION", request.param)
    with sandbox.Scratch() as scratch:
        yield sandbox.Policy(scratch=scratch.path)


@pytest.mark.parametrize(("ending", "limit"), [("", None), ("time.sleep(999)", "time")])
def test_descendants_end_with_the_program(policy, ending, limit):
    result = sandbox.run([*PYTHON, FAMILY + ending], policy, seconds=0.5 if limit else 30)
    assert result.limit == limit
    assert [running(pid) for pid in json.loads(result.stdout)] == [False, False]


@pytest.mark.parametrize("landlock", ["", "0"])
def test_processes_and_files_go_when_the_grader_is_killed(account, landlock):
    with account.start(GRADER, *PYTHON, FAMILY + "time.sleep(999)", GRADER_LANDLOCK=landlock) as it:
        family = json.loads(it.stdout.readline())
        family += [child.pid for child in psutil.Process(it.pid).children()]
        before = [running(pid) for pid in family], len(os.listdir(account.home / "tmp"))
        it.kill()
    assert before == ([True] * 3, 2)
    assert eventually(lambda: not any(map(running, family)))
    assert os.listdir(account.home / "tmp") == [".keep"]


def test_a_killed_launcher_is_the_grader_s_fault_and_is_replaced(monkeypatch):
    monkeypatch.setenv("GRADER_LANDLOCK", "999")  # So this test has a launcher of its own.
    with sandbox.Scratch() as scratch:
        policy = sandbox.Policy(scratch=scratch.path)
        with closing(sandbox.start([*PYTHON, FAMILY + "time.sleep(999)"], policy)) as process:
            said = b""
            while not said.endswith(b"\n"):
                said += process.read()[0]
            family = json.loads(said)
            launcher = psutil.Process(family[0]).parent()
            assert launcher.ppid() == os.getpid()
            launcher.kill()
            with pytest.raises(GraderError, match="launcher was killed"):
                while process.read():
                    pass
        assert eventually(lambda: not any(map(running, [*family, launcher.pid])))
        assert sandbox.run(["echo", "again"], policy, seconds=30).stdout == b"again\n"


def test_a_scratch_folder_goes_whatever_was_done_to_it(account):
    kept = account.write("outside/kept.txt", "kept")
    code = """
import os, sys
from grader import sandbox

with sandbox.Scratch() as scratch:
    os.chdir(scratch.path)
    os.symlink(sys.argv[1], "link")
    os.mkdir("locked", 0)
    for _ in range(1200):
        os.mkdir("deeper")
        os.chdir("deeper")
    os.mkfifo("pipe")
"""
    account.run(code, kept.parent)
    assert os.listdir(account.home / "tmp") == [".keep"]
    assert kept.read_text() == "kept"
