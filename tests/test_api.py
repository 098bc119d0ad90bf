"""The commands' functions, as an instructor's script calls them."""

import os
import pkgutil
import textwrap

import pytest

import grader
from grader.classroom import pool
from tests.support import toy
from tests.support.classroom import AUTOMATIC, save


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    """An assignment with a setting of another language, a class of two and a roster."""
    files = {f"counter/{name}": textwrap.dedent(text) for name, text in AUTOMATIC.items()}
    name = "counter/assignment.yaml"
    files[name] = files[name].replace("[counter.py]}", "[counter.py], release: 99}")
    files |= {"class/11/counter.py": toy.CORRECT, "class/12/counter.py": toy.FORGETS}
    files["roster.csv"] = "Student,ID,SIS User ID,SIS Login ID,Section,Counter (1)\nA,11,,,S,\n"
    return save(tmp_path_factory.mktemp("course"), files)


def test_every_public_name_loads_and_no_module_can_replace_one():
    assert all(getattr(grader, name) for name in grader.__all__)
    assert not {one.name for one in pkgutil.iter_modules(grader.__path__)} & set(grader.__all__)


def test_a_class_is_graded_and_exported(course, monkeypatch):
    monkeypatch.chdir(course)
    graded = grader.grade("counter", "class", "results", jobs=1, allow_unconfined=True)
    assert [(*one.students, one.score) for one in graded.grades] == [("11", 8), ("12", 4)]
    sheet = grader.export("results", "canvas", "roster.csv", "upload.csv")
    assert (sheet.filled, sheet.lists) == (1, {"Graded, but not in the sheet": ("12 (12)",)})
    assert "A,11,,,S,8" in (course / "upload.csv").read_text()


def test_a_suite_is_validated_by_workers(course):
    done = grader.validate(course / "counter", jobs=2)
    assert done.holds
    scores = [(one.role, one.score) for one in done.results]
    assert scores == [("reference", 8), ("starter", 2), ("answer key", None)]


def test_a_kit_does_not_pass_a_warning_on_to_students(course, tmp_path):
    kit = grader.package(course / "counter", "students", tmp_path / "kit")
    assert grader.load_assignment(kit).warnings == ()


@pytest.mark.parametrize(
    "words",
    [
        "check counter class/11",
        "grade counter class --out results --jobs 1 --allow-unconfined",
        "validate counter --jobs 1",
        "package counter --for students --out kit",
    ],
)
def test_a_command_warns_of_a_setting_without_effect(words, course, run_grader):
    places = ("counter", "class", "class/11")
    done = run_grader(*(course / word if word in places else word for word in words.split()))
    assert done.returncode == 0, done.stderr
    assert done.stderr.count("'release' has no effect on Python") == 1


@pytest.mark.parametrize(
    ("call", "complaint"),
    [
        (lambda: grader.grade("counter", "nowhere", "out"), "nowhere does not exist"),
        (lambda: grader.grade("counter", "class", "out", jobs=0), "at least 1"),
        (lambda: grader.grade("counter", "class", "out", deadline="soon"), "not a date"),
        (lambda: grader.export("results", "paper", "roster.csv", "out"), "not one of"),
        (lambda: grader.package("counter", "moodle", "out"), "not one of"),
    ],
)
def test_a_bad_call_raises_before_it_writes(call, complaint, course, monkeypatch):
    monkeypatch.chdir(course)
    with pytest.raises(grader.GraderError, match=complaint):
        call()
    assert not (course / "out").exists()


def test_a_job_that_kills_its_worker_is_an_error_with_a_remedy():
    with pytest.raises(grader.GraderError, match=r"exit status 3.*fewer --jobs"):
        list(pool.in_order(os._exit, [3, 3], 2))
