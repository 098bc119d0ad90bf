import json
import os
import subprocess
import sys

import pytest

from tests.support import toy


@pytest.fixture
def run_pytest(tmp_path):
    def run(*options):
        plugins = ["-p", "grader.pytest_plugin", "-p", "pytest_jsonreport.plugin"]
        return subprocess.run(
            [sys.executable, "-m", "pytest", *plugins, *map(str, options)],
            cwd=tmp_path,
            env={**os.environ, "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"},
            capture_output=True,
            encoding="utf-8",
        )

    return run


@pytest.fixture
def grade(run_pytest, make_assignment, tmp_path):
    folder = make_assignment(toy.FILES).folder

    def run(code, *options):
        submission = toy.submit(tmp_path, code)
        return run_pytest("--assignment", folder, "--submission", submission, *options)

    return run


def test_each_check_is_a_test_with_its_points_in_the_json_report(grade, tmp_path):
    done = grade(toy.FORGETS, "--json-report")
    assert done.returncode == 1
    assert "expected 5, got 3" in done.stdout
    assert "424242" not in done.stdout
    report = json.loads((tmp_path / ".report.json").read_bytes())
    assert {test["nodeid"]: test["outcome"] for test in report["tests"]} == {
        "counter::testL0": "passed",
        "counter::testL1a": "passed",
        "counter::testL1b": "failed",
        "counter::testL1c": "failed",
        "counter::design": "skipped",
    }
    assert report["tests"][3]["metadata"] == {
        "level": "L1",
        "status": "failed",
        "score": 0,
        "max_score": 2,
    }
    assert [report["grader"][key] for key in ("score", "max_score", "pending")] == [4, 10, 2]


@pytest.mark.parametrize(
    ("options", "summary"),
    [
        (("-k", "testL1a"), "1 passed, 4 deselected"),
        (("-m", "L1", "--strict-markers", "-x"), "1 failed, 1 passed, 2 deselected"),
    ],
)
def test_pytest_selects_and_stops_as_usual(grade, options, summary):
    assert summary in grade(toy.FORGETS, *options).stdout


def test_files_beside_the_submission_are_neither_collected_nor_imported(grade, tmp_path):
    for name in ("conftest.py", "test_mine.py"):
        (tmp_path / name).write_text("raise SystemExit('imported')\n")
    done = grade(toy.CORRECT)
    assert done.returncode == 0
    assert "8 of 8 points checked so far" in done.stdout


def test_the_documented_form_leaves_a_submissions_configuration_unread(
    run_pytest, make_assignment, tmp_path
):
    toy.submit(tmp_path / "work", toy.CORRECT)
    (tmp_path / "work" / "pytest.ini").write_text("[pytest]\naddopts = -p no_such_plugin\n")
    done = run_pytest("--assignment", make_assignment(toy.FILES).folder, "--submission=work")
    assert done.returncode == 0


def test_a_wrong_name_is_a_usage_error(run_pytest):
    done = run_pytest("--assignment", "tenis", "--submission", ".")
    assert done.returncode == pytest.ExitCode.USAGE_ERROR
    assert "Did you mean 'tennis'?" in done.stderr


def test_without_its_options_the_plugin_loads_nothing(run_pytest, tmp_path):
    (tmp_path / "test_own.py").write_text(
        "import sys\n"
        "def test_own():\n"
        "    assert 'grader.pytest_plugin' in sys.modules\n"
        "    assert not {'grader.api', 'grader.render', 'click', 'jinja2'} & set(sys.modules)\n"
    )
    assert "1 passed" in run_pytest().stdout
