"""What the machine does to a process costs the student nothing. What the submission does, does."""

import errno
import os
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

import grader
from benchmarks import killed
from grader import sandbox
from grader.languages.java import compiler
from grader.languages.java.jdk import find_jdk
from grader.languages.java.jvm import prepare
from grader.sandbox.linux.client import LaunchedProcess
from tests.support import toy
from tests.support.classroom import all_ended, counters, save, scores, start, wait_until

API = """
classes: {Echo: {constructor: {}, methods: {say: {returns: int}}}}
instances: {one: {new: Echo}}
"""
CALLS = "new: one, steps: [{call: say, returns: 1}]"
PYTHON = "import os, time\nclass Echo:\n    def say(self):\n        {}\n        return 1\n"
JAVA = "public class Echo {{ public int say() throws Exception {{ {}; return 1; }} }}"
WAYS = {
    "python": ("echo.py", PYTHON, "languages: {python: {files: [echo.py]}}" + API, CALLS),
    "java": ("Echo.java", JAVA, "languages: {java: {files: [Echo.java]}}" + API, CALLS),
    "pytest": ("echo.py", PYTHON, "languages: {python: {files: [echo.py]}}", "pytest: test_it.py"),
    "program": ("echo", "#!/bin/sh\n{}\ncat\n", "", "run: echo, cases: [{stdin: a, prints: a}]"),
}
WORKER = "grader.classroom.worker"
HARMLESS = {"python": "pass", "java": "int a", "pytest": "pass", "program": ":"}


@pytest.fixture
def check(make_assignment, tmp_path):
    def run(way, statement=None, before=""):
        name, code, settings, keys = WAYS[way]
        assignment = make_assignment(
            {
                "assignment.yaml": f"format: 1\nname: echo\nsuites: [s.yaml]\n{settings}",
                "s.yaml": "format: 1\nlevel: L1\nchecks:\n"
                f"- {{name: says, about: It answers, points: 5, {keys}}}",
                "test_it.py": "from echo import Echo\ndef test_it():\n    assert Echo().say() == 1",
            }
        )
        (tmp_path / name).write_text(before + code.format(statement or HARMLESS[way]))
        return grader.check(assignment, tmp_path)

    return run


@pytest.fixture
def kill(monkeypatch):
    """Signal this test's own processes just before they are sent their nth message."""

    def arrange(nth, times, number=signal.SIGKILL, launcher=False, word=b""):
        send, sent, left = LaunchedProcess.send, {}, [number] * times

        def sending(process, data, last=False):
            sent[process] = sent.get(process, 0) + 1
            if left and (word in data if word else sent[process] == nth):
                while process._pid is None:
                    process.read()
                host = psutil.Process(process._pid)
                os.kill(process._launcher.pid if launcher else process._pid, left.pop())
                wait_until(lambda: all_ended([host]))
            send(process, data, last)

        monkeypatch.setattr(LaunchedProcess, "send", sending)
        return left

    return arrange


MOMENTS = [
    ("python", {"nth": 2}),
    ("python", {"nth": 3}),
    ("python", {"nth": 3, "number": signal.SIGTERM}),
    ("python", {"nth": 3, "launcher": True}),
    ("pytest", {"nth": 2}),
    ("program", {"nth": 2}),
    pytest.param("java", {"nth": 3, "number": signal.SIGTERM}, marks=pytest.mark.java),
    pytest.param("java", {"nth": 0, "word": b'"release"'}, marks=pytest.mark.java),
]


@pytest.mark.parametrize(("way", "moment"), MOMENTS)
@pytest.mark.parametrize(("times", "due"), [(1, ("passed", 5, 0)), (2, ("error", 0, 5))])
def test_a_killed_process_is_tried_again_once(check, kill, monkeypatch, way, moment, times, due):
    if way == "java":
        own = compiler._Compiler(prepare(find_jdk(17)))
        monkeypatch.setattr(compiler, "_compiler", lambda *_: own)
    left = kill(times=times, **moment)
    report = check(way)
    if way == "java":
        own.close()
    assert (report.checks[0].status, report.score, report.pending) == due
    assert not left
    assert times == 1 or "killed from outside" in report.checks[0].message


@pytest.mark.parametrize(
    ("way", "statement"),
    [
        ("python", "os.kill(os.getpid(), 9)"),
        ("python", "os.kill(0, 15)"),
        ("python", "__import__('signal').raise_signal(9)"),
        ("python", "os._exit(137)"),
        ("python", "self.all = [b'x' * 2**24 for _ in range(99)]"),
        ("pytest", "os.kill(os.getpid(), 9)"),
        ("program", "kill -9 $$"),
        ("program", "sh -c 'kill -9 $$'; exit $?"),
        pytest.param(
            "java",
            'new ProcessBuilder("sh", "-c", "kill -9 $PPID").start().waitFor()',
            marks=pytest.mark.java,
        ),
    ],
)
def test_a_submission_pays_for_ending_itself(check, way, statement):
    report = check(way, statement)
    assert (report.checks[0].status, report.score, report.pending) == ("failed", 0, 0)


def test_killing_its_own_child_does_not_make_a_later_kill_its_fault(check, kill):
    left = kill(nth=3, times=1)
    before = "import subprocess\nchild = subprocess.Popen(['sleep', '9'])\nchild.kill()\n"
    assert (check("python", before=before).score, left) == (5, [])


@pytest.mark.parametrize(
    ("way", "statement", "before"),
    [
        ("program", "sleep 0.3 || exit $?", ""),
        # A file that loads slowly is run in forked copies of its host.
        ("python", "time.sleep(0.3)", "import time\nTABLE = time.sleep(0.6)\n"),
    ],
)
def test_a_killed_child_of_a_shell_or_host_is_tried_again(
    check, monkeypatch, way, statement, before
):
    read, victims = LaunchedProcess.read, []

    def reading(process, *seconds):
        if process._pid and not victims and psutil.pid_exists(process._pid):
            victims.extend(psutil.Process(process._pid).children())
            for victim in victims:
                victim.kill()
        return read(process, *seconds)

    monkeypatch.setattr(LaunchedProcess, "read", reading)
    assert check(way, statement, before).score == 5
    assert victims


@pytest.mark.parametrize("times", [1, 2])
def test_a_killed_probe_changes_no_grade(counter, kill, tmp_path, times):
    path = toy.submit(tmp_path, toy.FORGETS)
    calm = grader.check(counter, path)
    left = kill(nth=0, times=times, word=b"probe_steps")
    report = grader.check(counter, path)
    assert (report.score, report.pending, left) == (calm.score, calm.pending, [])
    assert times == 2 or report.checks == calm.checks


@pytest.mark.parametrize("victim", ["worker", "host"])
def test_a_rerun_grades_what_was_killed_twice(automatic, run_grader, tmp_path, victim):
    submissions = save(tmp_path / "class", counters(1, "import time\nNAP = time.sleep(0.2)\n"))
    arguments = (automatic.folder, submissions, "--out", tmp_path / "out")
    assert grader.check(automatic, submissions / "s00").score == 8  # The key is now cached.
    with start(*arguments) as run:
        process = psutil.Process(run.pid)

        def strike():
            with suppress(psutil.NoSuchProcess, psutil.AccessDenied):
                found = [one for one in process.children() if WORKER in one.cmdline()]
                if victim == "host":
                    launchers = [one for each in found for one in each.children()]
                    found = [one for each in launchers for one in each.children()]
                    found = [one for one in found if one.cwd() != "/"]
                for one in found:
                    one.kill()
            return run.poll() is not None

        wait_until(strike)
        assert "killed" in "".join(run.communicate())
    assert scores(tmp_path / "out") != {"s00": "8"}
    assert "1 graded, 0 unchanged" in run_grader("grade", *arguments).stdout
    assert scores(tmp_path / "out") == {"s00": "8"}


def test_a_full_disk_names_the_file(check, monkeypatch):
    write = Path.write_bytes

    def writing(path, data):
        if path.name == "echo":
            raise OSError(errno.ENOSPC, "No space left on device")
        return write(path, data)

    monkeypatch.setattr(Path, "write_bytes", writing)
    [outcome] = check("program").checks
    assert outcome.status == "error"
    assert "/echo is full" in outcome.message


def test_too_little_memory_names_the_limit():
    assert "fewer --jobs" in sandbox.explain(MemoryError())
    code = "from grader.sandbox import explain; print(explain(MemoryError()))"
    command = ["sh", "-c", 'ulimit -v 1048576; exec "$0" -c "$1"', sys.executable, code]
    assert "`ulimit -v` allows a process 1024 MB" in subprocess.check_output(command, text=True)


@pytest.mark.java
def test_a_class_gets_one_gradebook_whatever_the_machine_does(tmp_path):
    samples = killed.SAMPLES[::3]
    solutions = [*samples, *killed.MACHINE_CASES[::2]]
    students = killed.make_class(tmp_path / "class", solutions, len(solutions))
    calm = killed.grade(students, tmp_path / "calm", "--jobs", "1")
    # Some cases need a newer Python or JDK than this machine may have.
    assert all(float(row["score"]) >= 75 for row in calm[: len(samples)])
    killer = killed.Killer(0.15, once_a_worker=True)
    with killed.busy(1):
        assert killed.grade(students, tmp_path / "killed", "--jobs", "8", killer=killer) == calm
    assert killer.kills
