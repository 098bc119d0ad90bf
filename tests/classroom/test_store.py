"""results.sqlite gives back what it was given, or says why it cannot."""

import sqlite3
from contextlib import closing
from operator import attrgetter

import pytest

import grader
from benchmarks import cohort
from grader import engine, intake
from grader.classroom import codec
from grader.classroom.results import open_results
from grader.model.errors import GraderError
from grader.model.outcomes import Outcomes
from tests.released.stored import RELEASED, as_stored, restore_results
from tests.support.classroom import save


def execute(folder, script):
    with closing(sqlite3.connect(folder / "results.sqlite")) as database:
        database.executescript(script)


@pytest.fixture
def stored(tmp_path):
    with open_results(restore_results(tmp_path / "out")) as results:
        return results.folder


@pytest.mark.parametrize(
    ("script", "complaint"),
    [
        ("PRAGMA user_version = 99", "has format 99"),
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


def test_a_migration_gives_old_evidence_the_fields_that_grading_gives(tmp_path):
    with open_results(restore_results(tmp_path / "out")) as results:
        for name in ("forgets", "throws"):
            fresh = grader.check(RELEASED / "jar", RELEASED / "class" / name, show_hidden=True)
            old, new = (
                [one.fault.evidence for one in checks if one.fault and one.fault.evidence]
                for checks in (results.store.outcomes(name).checks, fresh.checks)
            )
            assert old
            added = attrgetter("ending", "is_text", "last_action", "flag_actions", "argument_words")
            assert list(map(added, old)) == list(map(added, new))
    assert version(tmp_path / "out") == 2


def test_a_migration_that_fails_changes_nothing(tmp_path):
    old = restore_results(tmp_path / "out")
    execute(
        old,
        "CREATE TRIGGER full BEFORE INSERT ON outcomes WHEN new.submission = 'throws' "
        "BEGIN SELECT raise(ABORT, 'disk full'); END",
    )
    before = as_stored(old)
    with pytest.raises(GraderError, match="disk full"), open_results(old):
        pass
    assert (as_stored(old), version(old)) == (before, 1)


def test_an_old_database_that_is_read_only_gets_a_remedy(tmp_path):
    path = restore_results(tmp_path / "out") / "results.sqlite"
    data = bytearray(path.read_bytes())
    data[18] = 3  # SQLite takes this as read-only even for root, whom no file mode stops.
    path.write_bytes(data)
    with pytest.raises(GraderError, match=r"older format.*Copy the"), open_results(path.parent):
        pass


def test_an_unknown_stored_field_is_not_skipped(stored):
    execute(stored, "UPDATE course SET json = json_set(json, '$.term', 'spring')")
    with open_results(stored) as results, pytest.raises(GraderError, match=r"Course\.term"):
        results.store.course()


def version(folder):
    with closing(sqlite3.connect(folder / "results.sqlite")) as database:
        return database.execute("PRAGMA user_version").fetchone()[0]


def test_outcomes_come_back_as_they_went_in(tennis, tmp_path):
    code = cohort.solution("python", list(cohort.FAULTS), "exits")
    outcomes = engine.run(tennis, intake.read(save(tmp_path, {"tennis.py": code}), tennis))
    assert codec.loads(Outcomes, codec.dumps(outcomes)) == outcomes
