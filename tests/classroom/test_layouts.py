"""A class gets the scores that `grader check` gives, however it was downloaded."""

import json
import shutil
from dataclasses import replace
from decimal import Decimal

import pytest

import grader
from benchmarks import cohort
from grader.locations import BUNDLED
from tests.support.classroom import grade, gradebook, scores
from tests.support.intake import Repo

SAMPLES = BUNDLED / "samples"


def points(report):
    return report.score, report.pending


def graded_points(out):
    return {id: (Decimal(r["score"]), Decimal(r["pending"])) for id, r in gradebook(out).items()}


@pytest.fixture(scope="module")
def impatient(tennis):
    limits = replace(tennis.limits, hangs_per_level=1, output_mb=1)
    return replace(tennis, limits=limits, suspects=False)


@pytest.fixture(scope="module")
def checked(impatient, tmp_path_factory):
    students = cohort.generate(20, unruly=True)
    assert {student.quirk for student in students} >= {*cohort.UNRULY, *cohort.ODDLY_SAVED}
    folder = cohort.write(students, tmp_path_factory.mktemp("class"))
    return [(each, points(grader.check(impatient, folder / each.username))) for each in students]


def test_no_two_generated_submissions_are_alike():
    students = cohort.generate(200, "mixed", unruly=True)
    work = [tuple(each.files.values()) for each in students if each.quirk != "empty"]
    assert len(set(work)) == len(work)
    assert students == cohort.generate(200, "mixed", unruly=True)


@pytest.mark.parametrize("layout", cohort.PLATFORMS)
def test_each_download_scores_as_check_does(impatient, checked, layout, tmp_path):
    if layout != "canvas":  # What a submission does when it runs is the same in every layout.
        checked = [one for one in checked if one[0].quirk not in cohort.UNRULY][:8]
    download = cohort.write([student for student, _ in checked], tmp_path / "all.zip", layout)
    run = grade(impatient, download, tmp_path / "out")
    assert (run.layout, run.strays) == (layout, ())
    expected = {student.id_in(layout): found for student, found in checked}
    assert len(set(expected.values())) > 3
    assert graded_points(tmp_path / "out") == expected


@pytest.mark.java
def test_languages_may_be_mixed(tennis, tmp_path):
    students = cohort.generate(3, "mixed")
    assert {student.language for student in students} == {"python", "java"}
    folder = cohort.write(students, tmp_path / "class")
    grade(tennis, folder, tmp_path / "out")
    expected = {s.username: points(grader.check(tennis, folder / s.username)) for s in students}
    assert graded_points(tmp_path / "out") == expected


@pytest.mark.parametrize(
    ("name", "sample"),
    [
        ("evolution", "correct-perl"),
        pytest.param("buggles", "one-file", marks=pytest.mark.java),
        pytest.param("oracles@A", "streams", marks=pytest.mark.java),
    ],
)
def test_the_other_bundled_assignments(name, sample, tmp_path):
    assignment = grader.load_assignment(name)
    folder = tmp_path / "class"
    shutil.copytree(SAMPLES / assignment.name / sample, folder / "ada")
    (folder / "bo").mkdir()
    run = grade(assignment, folder, tmp_path / "out")
    assert not any(one.errors for one in run.grades)
    found = graded_points(tmp_path / "out")
    assert found["ada"][0] == assignment.max_score - found["ada"][1] > 0
    assert found["bo"][0] == 0


def test_clones_are_read_at_each_students_deadline(run_grader, tmp_path):
    diagram = "03-class_diagram.pdf"
    wrong, right = (SAMPLES / "yatzy" / each for each in ("reversed-arrow", "correct-labels"))
    for student in ("ada", "bo"):
        repo = Repo(tmp_path / "clones" / f"yatzy-{student}")
        repo.commit(1, "Draw the diagram", {diagram: (wrong / diagram).read_bytes()})
        repo.commit(3, "Turn the arrow", {diagram: (right / diagram).read_bytes()})
    (tmp_path / "extensions.csv").write_text("student,days\nbo,2\n")
    command = ("grade", "yatzy", "clones", "--out", "out", "--jobs", 1)

    done = run_grader(*command, "--deadline", "2026-03-01 UTC", "--extensions", "extensions.csv")

    assert done.returncode == 0, done.stderr
    found = scores(tmp_path / "out")
    assert Decimal(found["yatzy-ada"]) < Decimal(found["yatzy-bo"])
    report = json.loads((tmp_path / "out/students/yatzy-bo/report.json").read_text())
    assert report["causes"] == []
    assert "Draw the diagram" in (tmp_path / "out/students/yatzy-ada/report.html").read_text()
