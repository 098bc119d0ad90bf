"""What users stored with the first release opens whole."""

import json
import shutil
from pathlib import Path

import jsonschema
import pytest

import grader
from tests.released.stored import RELEASED, as_loaded, as_stored, losses, read_json, restore_results
from tests.support.classroom import gradebook
from tests.support.review import TA, command

SCHEMA = Path(__file__).resolve().parents[2] / "reports" / "report.schema.json"
STUDENTS = sorted(path.name for path in (RELEASED / "results/students").iterdir())


def same_type(old, new):
    """JSON has one type of number, and a list of lines may grow."""
    return type(old) is type(new) or {type(old), type(new)} == {int, float}


def verdicts(report):
    """All of a report that is not wording."""
    return {
        "totals": [report[name] for name in ("score", "max_score", "pending")],
        "checks": {one["name"]: [one["status"], one["score"]] for one in report["checks"]},
        "causes": [one["checks"] for one in report["causes"]],
    }


def check(assignment, submission, tmp_path):
    copy = shutil.copytree(RELEASED / assignment, tmp_path / assignment)
    grader.write_reports(grader.check(copy, RELEASED / submission), tmp_path / "report")
    return read_json(tmp_path / "report/report.json")


@pytest.fixture
def results(tmp_path):
    return restore_results(tmp_path / "results")


@pytest.mark.parametrize(
    ("assignment", "submission", "report"),
    [
        ("kit", "class/correct", "kit-correct"),
        ("kit", "class/forgets", "kit-forgets"),
        ("kit", "class/throws", "kit-throws"),
        ("new-python", "tallies/tally.py", "new-python"),
        pytest.param("new-java", "tallies/Tally.java", "new-java", marks=pytest.mark.java),
    ],
)
def test_an_assignment_grades_as_it_did(assignment, submission, report, tmp_path):
    old = read_json(RELEASED / f"reports/{report}.json")
    new = check(assignment, submission, tmp_path)
    assert verdicts(new) == verdicts(old)
    assert list(losses(old, new, same_type)) == []


def test_the_answer_key_still_gives_pictures_and_the_reference_states():
    report = grader.check(RELEASED / "kit", RELEASED / "class/forgets")
    faults = {outcome.check.name: outcome.fault for outcome in report.checks}
    pictures = "".join(picture.svg for picture in faults["sums"].pictures)
    assert 'width="11"' in pictures
    assert 'width="5"' in pictures
    for name in ("sums", "adding", "pouring"):
        assert faults[name].evidence.drifts, name


@pytest.mark.parametrize("language", ["python", pytest.param("java", marks=pytest.mark.java)])
def test_an_assignment_from_new_is_still_valid(language, run_grader, tmp_path):
    copy = shutil.copytree(RELEASED / f"new-{language}", tmp_path / "assignment")
    done = run_grader("validate", copy)
    assert done.returncode == 0, done.stdout + done.stderr


def test_the_stored_reports_fit_the_schema():
    paths = [*RELEASED.glob("reports/*.json"), *RELEASED.glob("results/students/*/report.json")]
    assert len(paths) == 10
    for path in paths:
        jsonschema.validate(read_json(path), read_json(SCHEMA))


def test_every_stored_field_of_the_database_comes_back(results):
    stored = as_stored(results)
    assert sorted(stored["submissions"]) == STUDENTS
    assert list(losses(stored, as_loaded(results))) == []


def test_a_field_that_the_grader_does_not_know_counts_as_lost(results):
    """So does one that was renamed, though its default lets the database open."""
    stored = json.loads(json.dumps(as_stored(results)).replace('"compound"', '"formerly"'))
    lost = list(losses(stored, as_loaded(results)))
    assert lost
    assert all(loss.endswith("/formerly is gone") for loss in lost)


def test_the_database_alone_gives_back_every_report_and_the_history(results):
    with command(results) as (process, address):
        page = TA(address).open(2)
        process.terminate()
        assert process.wait() == 0
    for words in ("Marker One", "gave 1 for clear", "Marker Two", "took back a comment"):
        assert words in page
    assert gradebook(results) == gradebook(RELEASED / "results")
    for student in STUDENTS:
        old = read_json(RELEASED / "results/students" / student / "report.json")
        new = read_json(results / "students" / student / "report.json")
        assert verdicts(new) == verdicts(old)
        assert list(losses(old, new, same_type)) == []
        for marks in ("adjustments", "comments"):
            assert list(losses(old[marks], new[marks])) == []


def test_the_class_is_graded_again_with_its_marks(results, run_grader):
    before = as_stored(results)["submissions"]
    done = run_grader(
        *("grade", RELEASED / "jar", RELEASED / "class", "--out", results, "--jobs", 1),
        *("--deadline", "2026-03-01 23:59 UTC", "--late-penalty", 10, "--allow-unconfined"),
        *("--extensions", RELEASED / "extensions.csv"),
    )
    assert done.returncode == 0, done.stderr
    assert gradebook(results) == gradebook(RELEASED / "results")
    after = as_loaded(results)["submissions"]
    assert [name for name in STUDENTS if after[name]["record"]["summary"]["stale"]] == ["throws"]
    for name in STUDENTS:
        assert list(losses(before[name]["history"], after[name]["history"])) == []
