"""What works outside the sandbox works in it, and what this machine lacks costs nothing."""

import os

import pytest

import grader
from tests.conftest import ROOT
from tests.support.lamp import SOLUTION, describing, lost, lost_by_level

CASES = ROOT / "tests" / "data" / "cases" / "machine"


@pytest.mark.parametrize("case", ["multiprocessing-denied", "syspath-helper", "long-concatenation"])
def test_unusual_tennis_loses_nothing(tennis, case):
    assert lost_by_level(grader.check(tennis, CASES / case)) == {}


def test_an_editors_import_in_tennis_costs_one_check(grade, tennis):
    code = (CASES / "unused-import/turtle/tennis.py").read_text(encoding="utf-8")
    # This machine may have turtle. No Unix has winsound.
    assert not lost_by_level(grade(code.replace("turtle", "winsound"), assignment=tennis))
    report = grade(code.replace("turtle", "numpy"), assignment=tennis)
    assert len(report.causes) == 1
    [outcome] = lost_by_level(report).values()
    assert (outcome.check.level, str(outcome.fault.location)) == ("L0", "tennis.py, line 3")


@pytest.mark.parametrize(
    "line",
    [
        "import numpy as np",
        "import math, numpy.linalg\nmath.pi",
        "from numpy import (\n    level,\n)",
        "from numpy import *",
        "from math import nothing, pi\npi",
        "import numpy\nimport pandas",
        "import helper\nhelper.WORD",
    ],
)
def test_an_unused_import_costs_only_clean(grade, line):
    failures = lost(grade(f"{line}\n{SOLUTION}", {"helper.py": "import numpy\nWORD = 1"}))
    assert list(failures) == ["clean"]
    assert "Nothing uses this import" in failures["clean"].fault.detail


@pytest.mark.parametrize(
    "line",
    [
        "import numpy\ndef f(): return numpy.pi",
        "from numpy import *\ndef f(): return pi",
        "from math import nothing\nnothing()",
        "import os.nothing\nos.nothing.go()",
        "raise ModuleNotFoundError(\"No module named 'json'\")",
    ],
)
def test_a_wrong_import_that_is_used_is_the_students(grade, line):
    assert lost(grade(f"{line}\n{SOLUTION}"))["builds"].status == "failed"


@pytest.mark.parametrize(
    "code", [f"import winsound\nwinsound.Beep\n{SOLUTION}", describing("import winsound")]
)
def test_a_standard_module_that_is_lacking_is_an_error(grade, code):
    failures = lost(grade(code))
    assert {one.status for one in failures.values()} == {"error"}
    assert "standard module winsound" in failures["describe"].message


@pytest.mark.parametrize(
    "code",
    [
        "with mp.Pool(2) as pool: assert pool.map(abs, [-1, -2]) == [1, 2]",
        "queue = mp.get_context('spawn').Queue()\nchild = mp.Process(target=queue.put, args=[3])\n"
        "child.start()\nassert queue.get() == 3\nchild.join()",
        "n = mp.Value('i', 0)\ndef add():\n    for _ in range(500):\n"
        "        with n.get_lock(): n.value += 1\n"
        "child = mp.Process(target=add)\nchild.start(); add(); child.join()\n"
        "assert n.value == 1000",
    ],
)
def test_multiprocessing_works(grade, code):
    assert lost(grade("import multiprocessing as mp\n" + describing(code))) == {}


def test_shared_memory_with_a_name_stays_closed(grade):
    path = f"/dev/shm/grader-test-{os.getpid()}"
    code = describing(f"mp.Lock()\nopen({path!r}, 'w')\nos.remove({path!r})")
    fault = lost(grade("import multiprocessing as mp\n" + code))["describe"].fault
    assert "PermissionError" in f"{fault.summary} {fault.detail} {fault.actual}"


@pytest.mark.parametrize("folder", ["'lib'", "os.path.dirname(__file__) + '/lib'"])
def test_a_folder_on_the_search_path(grade, isolation, folder):
    head = f"import os, sys\nsys.path.append({folder})\nimport colorsys\ncolorsys.ONE_THIRD\n"
    others = {"lib/parts/core.py": SOLUTION, "lib/colorsys.py": "1 / 0"}
    assert lost(grade(head + "from parts.core import Lamp", others)) == {}


def test_a_long_expression(grade):
    assert lost(grade(SOLUTION + "TEXT = " + " + ".join(["'a'"] * 2000))) == {}


@pytest.mark.parametrize(
    "code",
    [
        "for _ in range(200): os.open('log.txt', os.O_CREAT | os.O_WRONLY)",
        "import fcntl; fcntl.flock(os.open('data.txt', 0), fcntl.LOCK_EX | fcntl.LOCK_NB)",
        "import logging; logging.basicConfig(filename='log.txt'); open('log.txt')",
    ],
)
def test_what_a_scenario_leaves_open_fails_no_other(grade, code):
    solution = SOLUTION.replace("self._level = level", f"self._level = level\n        {code}")
    assert lost(grade(solution, {"data.txt": "1"})) == {}
