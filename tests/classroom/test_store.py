"""results.sqlite gives back what it was given, or says why it cannot."""

import sqlite3
from contextlib import closing

import pytest

from benchmarks import cohort
from grader import engine, intake
from grader.classroom import codec
from grader.classroom.results import open_results
from grader.model.errors import GraderError
from grader.model.outcomes import Outcomes
from tests.released.stored import restore_results
from tests.support.classroom import save


def execute(folder, script):
    with closing(sqlite3.connect(folder / "results.sqlite")) as database:
        database.executescript(script)


@pytest.fixture
def stored(tmp_path):
    return restore_results(tmp_path / "out")


@pytest.mark.parametrize(
    ("script", "complaint"),
    [
        ("PRAGMA user_version = 2", "has format 2"),
        ("PRAGMA application_id = 0", "belongs to another program"),
        ("UPDATE outcomes SET zlib_json = x'00'", "damaged where it holds correct"),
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
