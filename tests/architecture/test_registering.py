"""A language and a kind of check each need one module, and no edit to the toolkit."""

import json
from decimal import Decimal
from unittest.mock import patch

import jsonschema
import pytest

import grader
from grader import engine, intake, kinds, languages
from grader.delivery import packages
from grader.locations import TEMPLATES
from grader.model.marks import Mark, Marks
from grader.scoring import score
from tests.support.interview import INTERVIEW
from tests.support.tables import TABLES

FILES = {
    "assignment.yaml": """\
        format: 1
        name: doubling
        languages: {tables: {files: [double.table]}}
        functions: {double: {params: {n: int}, returns: int}}
        references: [reference/double.table]
        suites: [suite.yaml]
    """,
    "suite.yaml": """\
        format: 1
        level: L1
        checks:
        - {name: two, about: Twice 2, points: 1, steps: [{call: double, args: [2], returns: 4}]}
        - name: three
          about: Twice 3
          points: 2
          steps: [{call: double, args: [3], returns: {from: reference}}]
        - {name: talk, about: You can explain it, points: 37, ask: Why does it work?}
    """,
    "reference/double.table": "double(2) = 4\ndouble(3) = 6\n",
}


@pytest.fixture
def assignment(make_assignment):
    with patch.dict(languages.LANGUAGES), patch.dict(kinds.KINDS):
        languages.register(TABLES)
        kinds.register(INTERVIEW)
        yield make_assignment(FILES)
    assert TABLES.name not in languages.LANGUAGES
    assert INTERVIEW.name not in kinds.KINDS


@pytest.fixture
def submission(tmp_path):
    path = tmp_path / "double.table"
    path.write_text("double(2) = 4\ndouble(3) = 9\n")
    return path


def statuses(report):
    return [one.status.name for one in report.checks]


def test_they_grade_and_report(assignment, submission, tmp_path):
    report = grader.check(assignment, submission)
    assert statuses(report) == ["PASSED", "FAILED", "NEEDS_REVIEW"]
    grader.write_reports(report, tmp_path / "out")
    for name in ("report.html", "report.json", "junit.xml"):
        text = (tmp_path / "out" / name).read_text("utf-8")
        assert "double(3)" in text
        assert "Why does it work?" in text

    schema = json.loads((TEMPLATES / "report.schema.json").read_bytes())
    jsonschema.validate(json.loads((tmp_path / "out" / "report.json").read_bytes()), schema)


def test_a_person_marks_the_kind(assignment, submission):
    outcomes = engine.run(assignment, intake.read(submission, assignment), None)
    marks = Marks(scores=(Mark(check="talk", score=Decimal(30)),))
    assert (score(outcomes).score, score(outcomes, marks).score) == (1, 31)


def test_they_package(assignment, submission, tmp_path):
    kit = packages.for_github(assignment, Decimal(3))
    assert b"For Tables, a pencil." in kit["README.md"]
    assert b"checks 3 of the 40 points" in kit["README.md"]
    assert b"sharpen pencil" in kit[".github/workflows/check.yml"]
    assert b"tables-runtime>=1" in kit[".grader/requirements.txt"]
    assert b"install_packages pencil" in packages.for_gradescope(assignment)["setup.sh"]
    for name, data in kit.items():
        (tmp_path / "kit" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "kit" / name).write_bytes(data)
    report = grader.check(tmp_path / "kit", submission)
    assert statuses(report) == ["PASSED", "FAILED", "NEEDS_REVIEW"]
