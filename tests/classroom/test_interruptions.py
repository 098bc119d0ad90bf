import os
import random
import resource
import signal
from pathlib import Path

import psutil
import pytest
from click.testing import CliRunner

from grader.cli import main
from tests.support.classroom import all_ended, grade, saved, start, wait_until


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


@pytest.fixture
def running(counter, slow_class, out):
    with start(counter.folder, slow_class[0], "--out", out, "--jobs", "1") as process:
        yield process
        process.kill()


@pytest.fixture
def carries_on(counter, slow_class, out):
    def check():
        stored = saved(out)
        run = grade(counter, slow_class[0], out, jobs=2)
        assert run.graded == 20 - stored > 0
        assert (out / "gradebook.csv").read_bytes() == slow_class[1]
        assert len([*out.glob("students/*/*")]) == 40

    return check


@pytest.mark.parametrize("stored", [0, random.Random(5).randrange(1, 12)])
def test_a_killed_run_leaves_no_process_and_carries_on(running, out, carries_on, stored):
    wait_until(lambda: (out / "results.sqlite").exists() and saved(out) >= stored)
    family = psutil.Process(running.pid).children(recursive=True)
    running.kill()
    running.wait()
    wait_until(lambda: all_ended(family))
    assert saved(out) >= stored
    carries_on()


def test_ctrl_c_says_how_to_go_on_and_fails_nobody(running, out, carries_on, run_grader):
    wait_until(lambda: saved(out) >= 3)
    family = psutil.Process(running.pid).children(recursive=True)
    os.killpg(running.pid, signal.SIGINT)
    _, said = running.communicate()
    assert running.returncode == 130
    assert "the same command carries on" in said
    assert "Traceback" not in said
    wait_until(lambda: all_ended(family))

    roster = out / "roster.csv"
    roster.write_text("Student,ID\nAda,s00\n")
    export = run_grader("export", out, "--to", "canvas", "--roster", roster, "--out", "up.csv")
    assert export.returncode == 2
    assert "has not finished" in export.stderr
    carries_on()


def test_a_second_run_at_the_same_time_is_refused(running, counter, slow_class, out, run_grader):
    wait_until(lambda: saved(out) >= 1)
    running.send_signal(signal.SIGSTOP)
    second = run_grader("grade", counter.folder, slow_class[0], "--out", out)
    running.send_signal(signal.SIGCONT)
    assert second.returncode == 2
    assert "already running" in second.stderr
    running.communicate()
    assert running.returncode == 0
    assert (out / "gradebook.csv").read_bytes() == slow_class[1]


def test_a_worker_that_dies_is_replaced(running, slow_class, out):
    wait_until(lambda: saved(out) >= 2)
    children = psutil.Process(running.pid).children()
    (worker,) = (child for child in children if "grader.classroom.worker" in child.cmdline())
    worker.kill()
    running.communicate()
    assert running.returncode == 0
    assert (out / "gradebook.csv").read_bytes() == slow_class[1]


def test_a_disk_that_fills_under_a_report(counter, slow_class, out, carries_on, monkeypatch):
    write = Path.write_bytes
    with monkeypatch.context() as patch:
        patch.setattr(signal, "signal", lambda *_: None)
        patch.setattr(
            Path,
            "write_bytes",
            lambda path, data: write(Path("/dev/full") if "s09" in path.parts else path, data),
        )
        arguments = ["grade", counter.folder, slow_class[0], "--out", out, "--jobs", 1]
        done = CliRunner().invoke(main, list(map(str, arguments)))
    assert done.exit_code == 2
    assert "s09/report.html: No space left on device" in done.output
    assert "the same command carries on" in done.output
    carries_on()


def test_a_disk_that_fills_under_the_database(running, out, carries_on):
    wait_until(lambda: saved(out) >= 1)
    size = (out / "results.sqlite").stat().st_size
    resource.prlimit(running.pid, resource.RLIMIT_FSIZE, (size, size))
    _, said = running.communicate()
    assert running.returncode == 2
    assert "What was saved before is safe" in said
    assert "Traceback" not in said
    carries_on()
