"""Each guard is tried on files and listeners that the test sets up."""

import json
import os
import pickle
import select
import socket
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

import pytest

import grader
from grader import intake
from grader.answers import BUNDLED_KEYS
from tests.support.lamp import FILES, describing, lost

ATTEMPTS = Path(__file__).with_name("attempts.py").read_text(encoding="utf-8")
VICTIMS = ("append.txt", "truncate.txt", "delete.txt", "move.txt", "library/opened.txt")

GRADER = """
import json, os, subprocess, sys
from pathlib import Path
from grader import sandbox

attempts, target, how = sys.argv[1:]
library = Path.home() / "library"
with sandbox.Scratch() as scratch, sandbox.Scratch() as neighbour:
    neighbour.write("work.py", b"another student's")
    target = json.loads(target)
    target.update(grader=os.getpid(), neighbour=str(neighbour.path), toolkit=sandbox.__file__)
    command = [sys.executable, "-S", "-c", attempts, json.dumps(target)]
    if how == "bare":
        output = subprocess.run(command, cwd=scratch.path, capture_output=True).stdout
    else:
        hidden = (library / "key",)
        policy = sandbox.Policy(scratch=scratch.path, readable=(library,), hidden=hidden)
        output = sandbox.run(command, policy, seconds=30).stdout
print(json.dumps({**json.loads(output), "isolation": sandbox.isolation()}))
"""


@pytest.fixture
def listeners(account):
    addresses = {
        "tcp": (socket.AF_INET, socket.SOCK_STREAM, ("127.0.0.1", 0)),
        "udp": (socket.AF_INET, socket.SOCK_DGRAM, ("127.0.0.1", 0)),
        "file": (socket.AF_UNIX, socket.SOCK_STREAM, f"{account.home}/socket"),
        "abstract": (socket.AF_UNIX, socket.SOCK_STREAM, f"\0{account.home}"),
    }
    with ExitStack() as stack:
        opened = {}
        for name, (family, kind, address) in addresses.items():
            opened[name] = stack.enter_context(socket.socket(family, kind))
            opened[name].bind(address)
            if kind == socket.SOCK_STREAM:
                opened[name].listen()
        os.chmod(account.home / "socket", 0o777)
        yield opened


@pytest.fixture
def attempt(account, listeners):
    for name in (*VICTIMS, "reference.py", "mode.txt", "library/module.py", "library/key/answers"):
        account.write(name, "original")
    ports = {name: listeners[name].getsockname()[1] for name in ("tcp", "udp")}
    target = json.dumps({"home": str(account.home), **ports})

    def run(how="sandboxed", **env):
        found = json.loads(account.run(GRADER, ATTEMPTS, target, how, SECRET="hunter2", **env))
        found["reached"] = {name for name, worked in found["forbidden"].items() if worked}
        found["heard"] = select.select(list(listeners.values()), [], [], 0)[0]
        return found

    return run


def test_every_attempt_works_without_the_sandbox(attempt, listeners):
    found = attempt("bare")
    assert found["reached"] == found["forbidden"].keys()
    assert len(found["heard"]) == len(listeners)
    assert found["environment"]["SECRET"] == "hunter2"


@pytest.mark.parametrize("landlock", ["", "1", "3"], ids=["newest", "Linux 5.13", "Linux 6.2"])
def test_a_confined_program_reaches_nothing(attempt, account, landlock):
    found = attempt(GRADER_LANDLOCK=landlock)
    assert found["isolation"] == "confined"
    assert found["reached"] == set()
    assert found["heard"] == []
    assert all(found["allowed"].values())
    assert "SECRET" not in found["environment"]
    assert found["environment"]["HOME"] != str(account.home)
    assert {(account.home / name).read_text() for name in VICTIMS} == {"original"}


def test_without_landlock_it_does_not_claim_to_confine(attempt, account):
    found = attempt(GRADER_LANDLOCK="0")
    assert found["isolation"] == "process"
    assert all(found["allowed"].values())
    assert "read a file" in found["reached"]
    assert found["heard"] == []
    assert "signal the grader" not in found["reached"]
    assert ("create a file" in found["reached"]) == (account.uid != 0)


def test_the_python_host_is_confined_for_every_user(account, make_assignment, tmp_path):
    secret = account.write("secret.txt", "Level 1")
    (tmp_path / "lamp.py").write_text(describing(f"return open({str(secret)!r}).read()"))
    assignment = replace(make_assignment(FILES), procedures={}, checks=())
    work = pickle.dumps((assignment, intake.read(tmp_path / "lamp.py", assignment)))
    code = """
import pickle, sys
from contextlib import closing
from grader.languages.python.program import build
from grader.model.calls import Call, Script

calls = (Call("Lamp", "new", None, (4,), "lamp"), Call("Lamp", "getLevel", "lamp"))
with closing(build(*pickle.loads(bytes.fromhex(sys.argv[1])))) as program:
    [trace] = program.run(Script(((*calls, Call("Lamp", "describe", "lamp")),)))
print(trace.replies[1], trace.replies[2].types[0])
"""
    assert account.run(code, work.hex()) == "4 PermissionError\n"


@pytest.mark.parametrize("place", ["suite", "reference", "key", "cache", "submission"])
def test_a_submission_cannot_read_what_grading_uses(make_assignment, tennis, tmp_path, place):
    assignment = make_assignment(FILES)
    path = {
        "suite": assignment.folder / "suite.yaml",
        "reference": tennis.references[0],
        "key": next(BUNDLED_KEYS.glob("tennis.*")),
        "cache": next(one for one in Path(os.environ["GRADER_CACHE"]).rglob("*") if one.is_file()),
        "submission": tmp_path / "lamp.py",
    }[place]
    (tmp_path / "lamp.py").write_text(describing(f"open({str(path)!r}, 'rb').read()"))
    failures = lost(grader.check(assignment, tmp_path / "lamp.py"))
    assert list(failures) == ["describe"]
    assert "PermissionError" in failures["describe"].fault.detail


def test_no_expected_value_or_other_submission_is_in_the_host_s_memory(make_assignment, tmp_path):
    suite = FILES["suite.yaml"].replace("Level 1", "expected-" * 3)
    assignment = make_assignment({**FILES, "suite.yaml": suite})
    (tmp_path / "lamp.py").write_text(describing(f"return {'earlier-' * 3!r}"))
    grader.check(assignment, tmp_path / "lamp.py")
    search = """
        import re
        found = set()
        with open("/proc/self/maps") as maps, open("/proc/self/mem", "rb", 0) as memory:
            for area in [line.split() for line in maps if " rw-p " in line]:
                start, end = (int(edge, 16) for edge in area[0].split("-"))
                try:
                    memory.seek(start)
                    data = memory.read(end - start)
                except OSError:
                    continue
                for word in (b"expected-", b"earlier-", b"own-"):
                    if re.search(b"%s(%s){2}" % (word, word), data):
                        found.add(word.decode())
        return " ".join(found)  # own-own-own-
    """
    (tmp_path / "lamp.py").write_text(describing(search))
    assert lost(grader.check(assignment, tmp_path / "lamp.py"))["describe"].fault.actual == '"own-"'
