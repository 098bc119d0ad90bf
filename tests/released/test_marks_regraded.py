"""The first release's marks, when their class is handed in and graded again."""

import shutil
import sqlite3
from contextlib import closing

import grader
from grader.classroom.results import open_results
from grader.review.changes import since_marked
from grader.review.marking import Marking
from tests.released.stored import RELEASED, restore_results
from tests.support.classroom import grade
from tests.support.review import report


def test_they_move_and_lapse_like_any_others(tmp_path):
    out = restore_results(tmp_path / "out")
    with closing(sqlite3.connect(out / "results.sqlite")) as database, database:
        # As the release left a score whose files were replaced by ones that pass.
        database.execute(
            "INSERT INTO changes VALUES (NULL, 'correct', 'score:flat', ?, 'A', '2026-03-01', 'x')",
            ['{"check": "flat", "score": "0", "reason": "", "by": ""}'],
        )
    with open_results(out) as results:
        totals = {each.id: results.student_copy(each).score for each in results.store.records()}
    assert (totals["correct"], totals["forgets"]) == (17.5, 3)

    download = shutil.copytree(RELEASED / "class", tmp_path / "class")
    source = download / "forgets/jar.py"
    source.write_text("# Fixed\n" + source.read_text().replace("_beans = beans", "_beans += beans"))
    grade(
        grader.load_assignment(shutil.copytree(RELEASED / "jar", tmp_path / "jar")), download, out
    )

    assert report(out, "correct")["score"] == 19.5
    forgets = report(out, "forgets")
    assert [each["line"] for each in forgets["comments"]] == [12, 9]
    reasons = [each["reason"] for each in forgets["adjustments"]]
    assert "A finding of flat was overruled: It is never used" in reasons
    assert not any("The first bean counts" in reason for reason in reasons)
    with open_results(out) as results:
        (record,) = (each for each in results.store.records() if each.id == "forgets")
        (file,) = since_marked(results, Marking(results, record), str).files
    assert [row.number for row in file.rows if row.sign == "+"] == ["1", "12"]
