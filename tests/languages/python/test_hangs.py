"""A hang is paid for once, and a busy machine is no hang."""

import os
import subprocess
import sys
from collections import Counter

import pytest

from tests.support.lamp import SOLUTION, describing, lost, lost_by_level


def test_hanging_in_every_call_is_paid_for_a_few_times(grade, tennis, tennis_solution):
    stuck = """
    def __getattribute__(self, name):
        import time
        time.sleep(999)
"""
    failures = lost_by_level(grade(tennis_solution + stuck, assignment=tennis)).values()
    assert {one.check.name for one in failures} == {
        check.name for check in tennis.checks if check.level in ("L1", "L2", "L3", "L4")
    }
    hung = [one for one in failures if one.status == "failed"]
    assert all("was still running" in one.fault.detail for one in hung)
    per_level = Counter((one.check.level, one.check.hidden) for one in hung)
    assert max(per_level.values()) <= tennis.limits.hangs_per_level
    assert len(hung) * tennis.limits.call_seconds <= 20
    assert all("ran out of time" in one.message for one in failures if one.status == "blocked")


def test_one_rare_hang_costs_no_more_than_an_exception_there(grade, tennis, tennis_solution):
    rare = """
    _right = get_call_out

    def get_call_out(self):
        call = self._right()
        if call == "7-All":
            {}
        return call
"""
    raising, hanging = (
        lost_by_level(grade(tennis_solution + rare.format(code), assignment=tennis))
        for code in ("raise ValueError", "while True: pass")
    )
    assert hanging.keys() == raising.keys()
    assert {one.check.level for one in hanging.values()} == {"L4"}


def test_a_check_that_starts_with_calls_that_hung_is_not_run(grade):
    failures = lost(grade(SOLUTION.replace("self._level = level", "time.sleep(999)")))
    assert {name: one.blocked_by for name, one in failures.items()} == {
        "before": None,
        "describe": "before",
        "after": "before",
        "hidden": None,
    }


@pytest.fixture
def crowded_core():
    """What this test starts shares one core with three busy processes."""
    allowed = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {max(allowed)})
    # Linux may share a core out by session, and a submission has one of its own.
    spin = ["sh", "-c", "while :; do :; done"]
    rivals = [subprocess.Popen(spin, start_new_session=True) for _ in range(3)]
    yield
    os.sched_setaffinity(0, allowed)
    for rival in rivals:
        rival.kill()
        rival.wait()


def test_waiting_for_a_core_is_not_counted(lamp, tmp_path, isolation, crowded_core):
    # It takes half its limit in CPU time, and more than its limit by the clock.
    slow = """
        start, began = time.process_time(), time.monotonic()
        while time.process_time() - start < 0.15: pass
        assert time.monotonic() - began > 0.3, "the core was not crowded"
    """
    (tmp_path / "lamp.py").write_text(describing(slow))
    check = "import grader, sys; print(grader.check(*sys.argv[1:]).score)"
    command = [sys.executable, "-c", check, lamp.folder, tmp_path / "lamp.py"]
    assert float(subprocess.check_output(command)) == lamp.max_score
