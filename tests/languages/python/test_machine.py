"""The grading machine changes no grade, and no submission harms it."""

import errno
import json
import os
import shutil
import subprocess
import sys
import tempfile

import psutil
import pytest

import grader
from grader.languages import python
from grader.sandbox import policy
from tests.support.lamp import ASSIGNMENT, FILES, SOLUTION, describing, lost

ACCENTS = """
print("é ß İ 🎾")
assert open("légende.txt").read() == "é"
assert f"{1234.5:n}" == "1234.5"
"""


@pytest.mark.parametrize(
    ("isolation", "console"), [("confined", "ascii"), ("process", "cp1252")], indirect=["isolation"]
)
def test_the_locale_changes_nothing(lamp, run_grader, tmp_path, isolation, console):
    work, temporary = tmp_path / "Zoë's work", tmp_path / "tempé"
    work.mkdir(), temporary.mkdir()
    (work / "lamp.py").write_text(describing(ACCENTS), encoding="utf-8")
    (work / "légende.txt").write_text("é", encoding="utf-8")
    env = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0", "TMPDIR": str(temporary)}
    done = run_grader("check", lamp.folder, work, env={**env, "PYTHONIOENCODING": console})
    assert done.returncode == 0, done.stdout + done.stderr
    assert os.listdir(temporary) == []


MEASURE = """
import sys, grader
grader.write_reports(grader.check(*sys.argv[1:3]), sys.argv[3])
print(*(line.split()[1] for line in open("/proc/self/status") if line.startswith("VmHWM")))
"""
FIND_CHANNEL = """
frame = sys._getframe()
while not hasattr(frame.f_locals.get("self"), "_channel"): frame = frame.f_back
channel = frame.f_locals["self"]._channel
"""
FLOODS = {
    "print": ("for _ in range(1024): print('é' * (1 << 20))", 2048),
    "into the channel": (
        FIND_CHANNEL + "for _ in range(250): os.write(channel._output, bytes(1 << 20))",
        2048,
    ),
    "a reply that swells": (FIND_CHANNEL + "channel.send(note=[[[]]] * 3_000_000)", 16),
}


@pytest.mark.parametrize("flood", FLOODS)
def test_a_flood_leaves_the_grader_and_the_report_small(make_assignment, tmp_path, flood):
    code, output_mb = FLOODS[flood]
    limits = f"limits: {{call_seconds: 60, check_seconds: 60, output_mb: {output_mb}}}"
    lines = [limits if line.startswith("limits") else line for line in ASSIGNMENT.splitlines()]
    assignment = make_assignment({**FILES, "assignment.yaml": "\n".join(lines)})
    (tmp_path / "lamp.py").write_text(describing(f"{code}\nself._level = 2"), encoding="utf-8")
    command = [sys.executable, "-c", MEASURE, assignment.folder, "lamp.py", "out"]
    assert int(subprocess.check_output(command, cwd=tmp_path)) < 200 << 10
    assert sum(file.stat().st_size for file in (tmp_path / "out").iterdir()) < 1 << 20
    checks = json.loads((tmp_path / "out" / "report.json").read_bytes())["checks"]
    [message] = [check["message"] for check in checks if check["status"] != "passed"]
    assert ("Level 2" if output_mb > 1024 else "more than 16 MB") in message


def test_printing_in_every_call_of_tennis_keeps_the_report_small(
    grade, tennis, tennis_solution, tmp_path
):
    noisy = "\n    def __str__(self):\n        print('x' * 100_000)\n        return ''\n"
    grader.write_reports(grade(tennis_solution + noisy, assignment=tennis), tmp_path)
    assert max(file.stat().st_size for file in tmp_path.iterdir()) < 1 << 20


def test_threads_and_children_end_with_the_run(grade, isolation):
    code = """
        import subprocess
        threading.Thread(target=time.sleep, args=[999]).start()
        child = subprocess.Popen(["sleep", "999"], start_new_session=True)
        return f"{os.getpid()} {child.pid} {os.getcwd()}"
    """
    *pids, folder = lost(grade(describing(code)))["describe"].fault.actual.strip('"').split(" ", 2)
    for pid in map(int, pids):
        assert not psutil.pid_exists(pid) or psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    assert not os.path.exists(folder)


def test_a_hidden_check_s_input_cannot_reach_a_public_one(make_assignment, grade):
    suite = FILES["suite.yaml"].replace("name: before\n", "name: before\n    hidden: true\n")
    assignment = make_assignment({**FILES, "suite.yaml": suite})
    remembers = SOLUTION.replace(
        "+= steps", "+= steps; vars(os).setdefault('seen', []).append(steps)"
    )
    echoes = remembers.replace("{self._level}", "{os.seen}")
    assert lost(grade(echoes, assignment=assignment))["describe"].fault.actual == '"Level [1]"'


def assert_is_the_grader_s_fault(report, words):
    assert {one.status for one in report.checks} == {"error"}
    assert words in report.checks[0].message
    assert (report.exit_status, report.pending) == (2, report.max_score)


def test_a_disk_too_full_for_a_folder_is_an_error(grade, monkeypatch):
    def full(*args, **keywords):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(tempfile, "mkdtemp", full)
    assert_is_the_grader_s_fault(grade(SOLUTION), "is full. Free some space")


def test_a_disk_too_full_for_the_submission_s_files_is_an_error(grade, monkeypatch, isolation):
    usage = shutil.disk_usage(".")._replace(free=0)
    monkeypatch.setattr(shutil, "disk_usage", lambda path: usage)
    assert_is_the_grader_s_fault(grade(SOLUTION), "is full. Free some space")


def test_a_host_that_cannot_start_is_an_error(grade, monkeypatch):
    monkeypatch.setenv("GRADER_ISOLATION", "process")
    monkeypatch.setattr(policy, "_BOOTSTRAP", "import a_broken_installation")
    assert_is_the_grader_s_fault(grade(SOLUTION), "a_broken_installation")


LIKE_WINDOWS = """
import os, signal, sys
sys.modules.update(dict.fromkeys(["fcntl", "pwd", "resource", "termios"]))
del os.fork, os.killpg, os.setsid, os.WNOHANG, os.waitid, os.register_at_fork
del signal.SIGKILL, signal.SIGALRM, signal.alarm, signal.setitimer
"""


@pytest.mark.parametrize("code", ["while True: pass", "input()", "os.abort()", "return ''"])
def test_the_host_needs_no_unix_calls(grade, monkeypatch, code):
    monkeypatch.setenv("GRADER_ISOLATION", "process")
    monkeypatch.setattr(policy, "_BOOTSTRAP", LIKE_WINDOWS + policy._BOOTSTRAP)
    slow = "import os, time; assert not hasattr(os, 'fork'); time.sleep(0.02)\n"
    failures = lost(grade(slow + describing(code)))
    assert {name: one.status for name, one in failures.items()} == {"describe": "failed"}


def test_a_head_start_changes_no_grade(grade, tmp_path, isolation):
    python.PYTHON.prewarm()
    assert lost(grade(SOLUTION)) == {}
