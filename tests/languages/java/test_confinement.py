"""A submission reaches none of what the test lays out for it, whoever runs the grader."""

import json
import os
import pickle
import shutil
import socket
import subprocess
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

import pytest

from grader.locations import PACKAGE, cache_folder
from grader.model.assignment import Api, ApiClass, LanguageSettings, Limits, Method
from grader.model.submission import SourceFile, Submission
from tests.support.java import box

pytestmark = [pytest.mark.java, pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")]

NOBODY = 65534

# It needs no library, so the system's Python can run it for any user.
GRADER = """
import glob, json, pickle, sys, tempfile
from pathlib import Path
from grader import sandbox
from grader.languages.java.program import build
from grader.model.calls import Call, Script

assignment, submission, attempts = pickle.load(sys.stdin.buffer)
program = build(assignment, submission)
seen = {"isolation": sandbox.isolation()}
for what in attempts:
    calls = (Call("Box", "new", bind="box"), Call("Box", "run", "box", (what,)))
    reply = program.run(Script((calls,)))[0].replies[-1]
    seen[what] = "refused" if hasattr(reply, "types") else reply
program.close()
for process in map(Path, glob.glob("/proc/[0-9]*")):
    try:
        command = (process / "cmdline").read_bytes()
    except OSError:
        continue
    if command.endswith(b".Compiler\\0") and tempfile.gettempdir().encode() in command:
        seen["compiler"] = (process / "status").read_text()
print(json.dumps(seen))
"""


@pytest.fixture
def home():
    with tempfile.TemporaryDirectory() as name:
        home = Path(name)
        shutil.copytree(PACKAGE, home / "toolkit" / "grader")
        (home / "tmp").mkdir()
        (home / "Answers.java").write_text("class Answers { }")
        yield home


def attempt(home, tennis, cases, uid, **env):
    run = Method(params={"what": "text"}, returns="any")
    assignment = replace(
        tennis,
        languages={"java": LanguageSettings(files=("Box.java",))},
        api=Api({"Box": ApiClass(constructor={}, methods={"run": run})}),
        limits=Limits(call_seconds=10),
        procedures={},
    )
    source = SourceFile("Box.java", box(cases))
    submission = Submission(id="box", sha256="", files=(), language="java", sources=(source,))
    for path in (home, home / "tmp", home / "Answers.java"):
        os.chown(path, uid, -1)
        path.chmod(0o755)
    done = subprocess.run(
        ["/usr/bin/python3", "-S", "-c", GRADER],
        input=pickle.dumps((assignment, submission, list(cases))),
        env={
            "PATH": os.environ["PATH"],
            "PYTHONPATH": str(home / "toolkit"),
            "HOME": str(home),
            "TMPDIR": str(home / "tmp"),
            "GRADER_CACHE": str(cache_folder()),  # Another user must do without it.
            "COURSE_SECRET": "1234",
            **env,
        },
        cwd=home,
        capture_output=True,
        **({"user": uid, "group": uid, "extra_groups": []} if uid != os.geteuid() else {}),
    )
    assert done.returncode == 0, done.stderr.decode()
    assert list((home / "tmp").glob("grader-*")) == []
    return json.loads(done.stdout)


@pytest.mark.parametrize("user", ["root", "ordinary user"])
def test_the_program_and_the_compiler_are_confined(home, tennis, user):
    if user == "root" and os.geteuid() != 0:
        pytest.skip("needs root")
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
        refused = {
            "read": f'Files.readString(Path.of("{home}/Answers.java"));',
            "list": f'Files.list(Path.of("{home}")).count();',
            "write": f'Files.writeString(Path.of("{home}/left"), "");',
            "host": 'new FileOutputStream(System.getProperty("java.class.path"), true).close();',
            "connect": f'new java.net.Socket("127.0.0.1", {port});',
        }
        cases = {
            **refused,
            "child": f'return new ProcessBuilder("cat", "{home}/Answers.java").start().waitFor();',
            "environment": 'return System.getenv("COURSE_SECRET");',
            "scratch": 'return Files.readString(Files.writeString(Path.of("mine"), "kept"));',
        }
        seen = attempt(home, tennis, cases, 0 if user == "root" else os.geteuid() or NOBODY)
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()
    compiler = seen.pop("compiler")
    assert "NoNewPrivs:\t1" in compiler
    assert "Seccomp:\t2" in compiler
    assert seen == {
        "isolation": "confined",
        **dict.fromkeys(refused, "refused"),
        "child": 1,
        "environment": None,
        "scratch": "kept",
    }


def test_root_without_landlock_runs_java_as_another_user(home, tennis):
    if os.geteuid() != 0:
        pytest.skip("needs root")
    cases = {
        "host": 'new FileOutputStream(System.getProperty("java.class.path"), true).close();',
        "fine": "",
    }
    seen = attempt(home, tennis, cases, 0, GRADER_LANDLOCK="0")
    assert (seen["isolation"], seen["host"], seen["fine"]) == ("process", "refused", "fine")
