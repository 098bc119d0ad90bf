"""Whole programs, with and without confinement."""

import ast
import sys
from dataclasses import replace

import pytest

from grader import GraderError, sandbox
from grader.locations import PACKAGE


@pytest.fixture(params=["", "process"], ids=["confined", "process"])
def policy(request, monkeypatch):
    monkeypatch.setenv("GRADER_ISOLATION", request.param)
    with sandbox.Scratch() as scratch:
        yield sandbox.Policy(scratch=scratch.path, memory_mb=64, disk_mb=4)


def python(code):
    return [sys.executable, "-S", "-c", code]


def test_streams_and_status(policy):
    data = bytes(range(256)) * 2000
    result = sandbox.run(["sh", "-c", "cat; echo é >&2; exit 3"], policy, stdin=data, seconds=30)
    assert (result.stdout, result.stderr, result.status) == (data, "é\n".encode(), 3)
    assert (result.limit, result.truncated) == (None, False)


def test_input_that_is_never_read_does_not_block(policy):
    assert sandbox.run(["true"], policy, stdin=bytes(1 << 20), seconds=30).status == 0


def test_only_the_start_of_long_output_is_kept(policy):
    result = sandbox.run(["seq", "100000"], policy, seconds=30, keep_bytes=4)
    assert (result.stdout, result.truncated, result.status) == (b"1\n2\n", True, 0)


def test_a_missing_program_is_reported_as_a_shell_would(policy):
    result = sandbox.run(["./absent"], policy, seconds=30)
    assert result.status == 127
    assert b"No such file" in result.stderr


def test_the_environment_is_clean(policy, monkeypatch):
    monkeypatch.setenv("SECRET", "hunter2")
    lines = sandbox.run(["env"], replace(policy, env={"A": "b"}), seconds=30).stdout.decode()
    assert {"A=b", f"HOME={policy.scratch}", "TZ=UTC"} <= set(lines.splitlines())
    assert "hunter2" not in lines


def test_the_home_folder_is_found_the_way_windows_looks_for_it(policy):
    result = sandbox.run(python("import ntpath; print(ntpath.expanduser('~'))"), policy, seconds=30)
    assert result.stdout.decode().strip() == str(policy.scratch)


@pytest.mark.parametrize(
    ("code", "limit"),
    [
        ("data = b'x' * (100 << 20)", "memory"),
        ("os.fork(); os.fork(); data = b'x' * (25 << 20)", "memory"),
        ("for n in range(9): open(str(n), 'wb').write(bytes(1 << 20))", "disk"),
        ("for n in range(2100): open(str(n), 'wb')", "disk"),
        ("while True: print('x' * 9999)", "output"),
    ],
)
def test_limits(policy, code, limit):
    result = sandbox.run(python(f"import os, time\n{code}\ntime.sleep(99)"), policy, seconds=30)
    assert (result.limit, result.status) == (limit, None)


@pytest.mark.parametrize("command", ["sleep 99", "while :; do :; done", "sleep 99 | cat"])
def test_time_counts_asleep_or_awake(policy, command):
    result = sandbox.run(["sh", "-c", command], policy, seconds=0.1)
    assert (result.limit, result.description) == ("time", "was still running after 0.1 s")


@pytest.mark.parametrize("name", ["GRADER_ISOLATION", "GRADER_LANDLOCK"])
def test_a_mistyped_setting_is_refused(monkeypatch, name):
    monkeypatch.setenv(name, "none")
    with pytest.raises(GraderError, match=f"{name} is 'none'"):
        sandbox.isolation()


def test_the_portable_path_names_nothing_that_windows_lacks():
    unix_only = {
        *("fcntl", "grp", "pty", "pwd", "resource", "select", "termios"),
        *("fork", "killpg", "setsid", "setpgid", "getpgid", "getuid", "geteuid", "chown", "fwalk"),
        *("wait4", "waitid", "WNOHANG", "uname", "sysconf", "statvfs", "mkfifo", "O_NONBLOCK"),
        *("SIGKILL", "SIGALRM", "SIGCHLD", "SIGPIPE", "SIGXFSZ", "alarm", "setitimer", "AF_UNIX"),
        *("preexec_fn", "start_new_session", "process_group", "pass_fds"),
    }
    folders = ("sandbox", "languages", "languages/python")
    files = [file for folder in folders for file in (PACKAGE / folder).glob("*.py")]
    assert PACKAGE / "sandbox" / "portable.py" in files
    for file in files:
        nodes = ast.walk(ast.parse(file.read_bytes()))
        names = {vars(node).get(key) for node in nodes for key in ("attr", "arg", "name", "module")}
        assert not names & unix_only, file
