import json
import os
import shutil
import subprocess
import sys
import zipfile

import jsonschema
import pytest

import grader
from grader.delivery import autograder, files, packages
from grader.locations import BUNDLED
from tests.support import toy

VISIBILITY = {"enum": ["visible", "hidden", "after_due_date", "after_published"]}
SHARED = {
    "score": {"type": "number"},
    "output": {"type": "string"},
    "output_format": {"const": "text"},
    "visibility": VISIBILITY,
}
TEST = {
    "additionalProperties": False,
    "required": ["name", "output_format"],
    "properties": {
        **SHARED,
        "name": {"type": "string"},
        "number": {"type": "string"},
        "max_score": {"type": "number"},
        "status": {"enum": ["passed", "failed"]},
        "tags": {"type": "array", "items": {"type": "string"}},
    },
}
RESULTS = {
    "additionalProperties": False,
    "required": ["score", "output_format", "stdout_visibility"],
    "properties": {
        **SHARED,
        "execution_time": {"type": "number"},
        "stdout_visibility": {"const": "hidden"},
        "tests": {"type": "array", "items": TEST},
    },
}


@pytest.fixture
def root(counter, tmp_path):
    """Gradescope's /autograder, with the zip unpacked and nothing handed in."""
    files.write(packages.for_gradescope(counter), tmp_path / "autograder.zip")
    shutil.rmtree(counter.folder)
    root = tmp_path / "autograder"
    with zipfile.ZipFile(tmp_path / "autograder.zip") as archive:
        archive.extractall(root / "source")
        mode = archive.getinfo("run_autograder").external_attr >> 16
    shutil.copy(root / "source" / "run_autograder", root)
    (root / "run_autograder").chmod(mode)
    for name in ("submission", "results"):
        (root / name).mkdir()
    return root


def results_of(root):
    results = json.loads((root / "results" / "results.json").read_bytes())
    jsonschema.validate(results, RESULTS)
    return results


def run_autograder(root, code=None, python=sys.executable):
    if code:
        toy.submit(root / "submission", code)
    env = {**os.environ, "GRADER_PYTHON": python}
    done = subprocess.run(["./run_autograder"], cwd=root, env=env, capture_output=True, text=True)
    assert done.returncode == 0
    return results_of(root), done.stdout


@pytest.mark.parametrize(
    ("code", "score", "top"),
    [
        (toy.CORRECT, 8, "6 of 6 points checked so far."),
        (toy.FORGETS, 4, "What to fix first\n\n1. add(3) gives 3 instead of 5"),
        (toy.ENDLESS, 2, "What to fix first"),
        (None, 0, "What to fix first"),
    ],
    ids=["correct", "partial", "endless", "empty"],
)
def test_results_fit_the_format(root, code, score, top):
    results, _ = run_autograder(root, code)
    assert results["score"] == score == sum(test["score"] for test in results["tests"])
    assert sum(test["max_score"] for test in results["tests"]) == 8
    assert results["output"].startswith(top)
    assert "for course staff to mark" in results["output"]


@pytest.mark.parametrize("sample", ["tennis/several-faults", "yatzy/reversed-arrow"])
def test_the_score_is_the_instructors(sample, tmp_path):
    assignment = grader.load_assignment(sample.partition("/")[0])
    files.write(packages.for_gradescope(assignment), tmp_path / "source")
    shutil.copytree(BUNDLED / "samples" / sample, tmp_path / "submission")
    (tmp_path / "results").mkdir()
    autograder.grade(tmp_path)
    instructors = grader.check(assignment, tmp_path / "submission")
    assert results_of(tmp_path)["score"] == float(instructors.score) > 0


def test_a_hidden_failure_shows_only_after_publishing_and_its_values_only_to_staff(root):
    results, log = run_autograder(root, toy.FAILS_HIDDEN)
    failed = [test for test in results["tests"] if test["status"] == "failed"]
    assert [test["visibility"] for test in failed] == ["after_published"]
    assert results["output"].startswith("6 of 6 points checked so far.")
    assert "424242" not in json.dumps(results)
    assert "424242" in log
    assert [(root / name).stat().st_mode & 0o007 for name in ("source", "results")] == [0, 0]


def test_a_submission_reaches_neither_the_source_nor_the_results(root):
    snoop = f"""
reached = []
for name, mode in [("source/answer-key.json", "r"), ("results/results.json", "a")]:
    try:
        reached.append(open({str(root)!r} + "/" + name, mode).name)
    except PermissionError:
        pass
assert not reached, reached
"""
    results, _ = run_autograder(root, snoop + toy.CORRECT)
    assert results["score"] == 8, results["output"]


def test_a_grader_that_cannot_start_says_so(root):
    results, _ = run_autograder(root, toy.CORRECT, python="/no/such/python")
    assert "This is the grader's fault" in results["output"]


def test_checks_stop_in_time_for_results_to_be_written(root):
    toy.submit(root / "submission", toy.CORRECT)
    autograder.grade(root, seconds=0)
    assert "1. The code is too slow" in results_of(root)["output"]
