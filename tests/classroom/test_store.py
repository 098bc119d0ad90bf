"""results.sqlite outlives the release that wrote it."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from benchmarks import cohort
from grader import engine, intake
from grader.classroom import codec
from grader.classroom.results import open_results
from grader.model.errors import GraderError
from grader.model.outcomes import Outcomes
from tests.support.classroom import SOLUTIONS, grade, gradebook, save, scores


def execute(folder, script):
    with closing(sqlite3.connect(folder / "results.sqlite")) as database:
        database.executescript(script)


@pytest.fixture
def stored(tmp_path):
    (folder := tmp_path / "out").mkdir()
    execute(folder, Path(__file__).with_name("format1.sql").read_text(encoding="utf-8"))
    return folder


def test_format_1_gives_back_its_reports_and_gradebook(stored):
    with open_results(stored) as results:
        results.refresh(results.store.records())
        results.publish_class()
        assert [path for _, path, _ in results.store.attachments("s00")] == ["notes.txt"]
    assert scores(stored) == {"s00": "9.5", "s01": "5.5", "s02": "3"}
    assert gradebook(stored)["s01"]["comments"] == "counter.py, line 6: Keep the sum (-0.5)"
    assert "add remembers earlier amounts" in (stored / "students/s01/report.html").read_text()
    assert "scan.pdf" in (stored / "index.html").read_text()


def test_format_1_is_regraded_with_its_marks(stored, counter, tmp_path):
    run = grade(counter, save(tmp_path / "class", {"s01/counter.py": SOLUTIONS[1]}), stored)
    assert scores(stored) == {"s01": "5.5"}
    assert not run.records[0].summary.stale


@pytest.mark.parametrize(
    ("script", "complaint"),
    [
        ("PRAGMA user_version = 2", "has format 2"),
        ("PRAGMA application_id = 0", "belongs to another program"),
        ("UPDATE outcomes SET zlib_json = x'00'", "damaged where it holds s00"),
    ],
)
def test_a_database_that_cannot_be_read_is_left_alone(stored, script, complaint):
    execute(stored, script)
    before = (stored / "results.sqlite").read_bytes()
    with pytest.raises(GraderError, match=complaint), open_results(stored) as results:
        results.refresh(results.store.records())
    assert (stored / "results.sqlite").read_bytes() == before


def test_a_folder_with_no_database_or_a_damaged_one(tmp_path):
    with pytest.raises(GraderError, match="holds no graded class"), open_results(tmp_path):
        pass
    (tmp_path / "results.sqlite").write_text("This is no database.\n" * 20)
    with pytest.raises(GraderError, match="Restore it from a copy"), open_results(tmp_path):
        pass


def test_outcomes_come_back_as_they_went_in(tennis, tmp_path):
    code = cohort.solution("python", list(cohort.FAULTS), "exits")
    outcomes = engine.run(tennis, intake.read(save(tmp_path, {"tennis.py": code}), tennis))
    assert codec.loads(Outcomes, codec.dumps(outcomes)) == outcomes
