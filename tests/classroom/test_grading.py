"""Reruns, the output folder and the command's refusals."""

import json
import os
import shutil
from dataclasses import replace
from decimal import Decimal

import pytest

from benchmarks import cohort
from grader.classroom import run as running
from grader.classroom.files import folder_names
from grader.classroom.results import open_results
from grader.model.errors import GraderError
from grader.model.marks import Mark
from tests.support import toy
from tests.support.classroom import COUNTER, counters, grade, gradebook, save, scores


@pytest.fixture(scope="module")
def first_run(counter, tmp_path_factory):
    folder = tmp_path_factory.mktemp("first")
    grade(counter, save(folder / "class", counters(3)), folder / "out")
    return folder


@pytest.fixture
def graded(first_run, tmp_path):
    """A folder of three submissions, and their results."""
    shutil.copytree(first_run, tmp_path, dirs_exist_ok=True)
    return tmp_path / "class", tmp_path / "out"


def moves(run):
    return [(*g.students, g.moved_from, g.score) for g in run.grades if g.moved_from is not None]


def test_the_gradebook(graded):
    assert (graded[1] / "gradebook.csv").read_text().splitlines() == [
        "student,name,score,max_score,pending,L0,L1,review,adjustments,comments",
        "s00,s00,8,10,2,2,6,0,0,",
        "s01,s01,4,10,2,2,2,0,0,",
        "s02,s02,6,10,2,2,4,0,0,",
    ]


def test_a_students_folder_holds_nothing_hidden_or_of_others(graded):
    _, out = graded
    with open_results(out) as results:
        assert "777001" in str(results.store.outcomes("s02"))
    for student in ("s00", "s01", "s02"):
        files = sorted((out / "students" / student).iterdir())
        assert [file.name for file in files] == ["report.html", "report.json"]
        others = (other.encode() for other in {"s00", "s01", "s02"} - {student})
        for secret in (*toy.SECRETS, *others, b"index.html", os.fsencode(out.parent.parent)):
            assert not any(secret in file.read_bytes() for file in files), secret


def test_a_rerun_grades_what_changed_and_says_whose_score_moved(counter, graded, run_grader):
    submissions, out = graded
    save(submissions, {"s01/counter.py": toy.CORRECT, "s03/counter.py": toy.FORGETS})
    shutil.rmtree(submissions / "s02")
    done = run_grader("grade", counter.folder, "class", "--out", "out", "--jobs", 1)
    assert done.returncode == 0
    assert done.stdout.splitlines()[:5] == [
        "Counter: 3 submissions in the folder, 2 graded, 1 unchanged.",
        "Scores that moved:",
        "  s01: 4 -> 8",
        "No longer in the download, so left out (their marks are kept):",
        "  s02",
    ]
    assert scores(out) == {"s00": "8", "s01": "8", "s03": "4"}
    assert not (out / "students" / "s02").exists()


def test_an_unchanged_class_starts_no_worker_and_gets_lost_files_back(counter, graded, monkeypatch):
    submissions, out = graded
    assert grade(counter, submissions, out).graded == 0
    before = {
        path: path.read_bytes() for path in out.rglob("*") if path.suffix in (".html", ".csv")
    }
    shutil.rmtree(out / "students" / "s01")
    (out / "gradebook.csv").unlink()
    monkeypatch.delattr("grader.classroom.pool._start")
    assert moves(grade(counter, submissions, out)) == []
    assert {path: path.read_bytes() for path in before} == before


@pytest.mark.parametrize(
    ("file", "old", "new", "moved"),
    [
        ("L1.yaml", "points: 6", "points: 3", [("s00", 8, 5), ("s01", 4, 3), ("s02", 6, 4)]),
        ("model/counter.py", "+= amount", "+= amount % 1000", [("s00", 8, 6), ("s02", 6, 8)]),
    ],
)
def test_a_changed_suite_or_reference_regrades(make_assignment, graded, file, old, new, moved):
    run = grade(make_assignment({**COUNTER, file: COUNTER[file].replace(old, new)}), *graded)
    assert (run.graded, moves(run)) == (3, moved)


def test_a_changed_grader_regrades(counter, graded, monkeypatch):
    monkeypatch.setattr(running, "grader_sha256", lambda: "the next release")
    assert grade(counter, *graded).graded == 3


def test_marks_outlive_a_resubmission_and_are_flagged(counter, graded):
    submissions, out = graded
    with open_results(out) as results:
        files = results.store.records()[1].files
        mark = Mark(check="design", score=Decimal(1))
        results.journal.write("s01", "score:design", mark, seen=0, author="TA", files=files)
    save(submissions, {"s01/counter.py": toy.CORRECT})
    run = grade(counter, submissions, out)
    assert scores(out)["s01"] == "9"
    assert [one.stale for one in run.grades] == [False, True, False]


def test_the_graders_failure_is_pending_and_tried_again(counter, graded):
    submissions, out = graded
    save(submissions, {"s01/counter.py": toy.CORRECT})
    run = grade(replace(counter, procedures={}), submissions, out)
    assert moves(run) == []
    assert gradebook(out)["s01"]["pending"] == "10"
    assert "The grader failed" in (out / "index.html").read_text()
    assert moves(grade(counter, submissions, out)) == [("s01", 4, 8)]


def test_a_check_that_ends_in_error_makes_the_status_2(run_grader, tmp_path):
    save(tmp_path / "class", {"ada/Tennis.java": cohort.solution("java")})
    no_jdk = {"PATH": str(tmp_path), "JAVA_HOME": str(tmp_path)}
    done = run_grader("grade", "tennis", "class", "--out", "out", "--level", "L0", env=no_jdk)
    assert done.returncode == 2
    assert "the same command will try again" in done.stderr
    assert "JDK" in done.stderr


def test_unconfined_grading_needs_the_flag(counter, run_grader, tmp_path):
    save(tmp_path / "class", counters(1))
    command = ("grade", counter.folder, "class", "--out", "out")
    refused = run_grader(*command, env={"GRADER_ISOLATION": "process"})
    assert refused.returncode == 2
    assert "--allow-unconfined" in refused.stderr
    assert not (tmp_path / "out").exists()
    allowed = run_grader(*command, "--allow-unconfined", env={"GRADER_ISOLATION": "process"})
    assert allowed.returncode == 0
    report = json.loads((tmp_path / "out/students/s00/report.json").read_text())
    assert (report["isolation"], report["score"]) == ("process", 8)


def test_each_member_of_a_group_gets_a_row_and_a_report_of_their_own(counter, tmp_path):
    metadata = """\
submission_1:
  :submitters:
  - {":name": Ada Alder, ":sid": '007'}
  - {":name": Bo Birch, ":sid": ../x}
"""
    files = {"submission_metadata.yml": metadata, "submission_1/counter.py": toy.CORRECT}
    out = tmp_path / "out"
    assert grade(counter, save(tmp_path / "export.zip", files), out).graded == 1
    assert scores(out) == {"007": "8", "../x": "8"}
    reports = [json.loads(path.read_text()) for path in out.glob("students/*/report.json")]
    assert sorted(report["submission"]["id"] for report in reports) == ["../x", "007"]


def test_results_may_lie_among_the_submissions(counter, graded):
    submissions, out = graded
    shutil.copytree(out, submissions / "earlier")
    inside = shutil.move(out, submissions / "results")
    run = grade(counter, submissions, inside)
    assert [id for one in run.grades for id in one.students] == ["s00", "s01", "s02"]


def test_folders_that_would_spoil_a_class_are_refused(counter, graded):
    submissions, out = graded
    with pytest.raises(GraderError, match="folder of its own"):
        grade(counter, submissions, submissions)
    with pytest.raises(GraderError, match="graded as a student's work"):
        grade(counter, submissions, submissions / "s00" / "out")
    for other in (replace(counter, name="other"), replace(counter, part="B")):
        with pytest.raises(GraderError, match="holds the results of counter"):
            grade(other, submissions, out)


def test_students_folders_are_safe_and_distinct_on_every_system():
    ids = ["ada", "Ada", "..", "a/b", "a_b", "CON", "x" * 300, "dot.", "-rf"]
    folders = folder_names(ids)
    assert len({name.casefold() for name in folders.values()}) == len(ids)
    assert folders["a_b"] == "a_b"
    for name in folders.values():
        assert "/" not in name and name.strip(".-") == name and len(name) < 120 and name != "CON"
