"""One suite in three languages, from a class's grades to the TA's mark and the packages."""

import json
import os
import shutil
import subprocess
import sys
import threading

import pytest

import grader
from grader.locations import BUNDLED
from grader.review.app import HOST, listening
from grader.review.guard import Marker
from tests.support.review import TA, report

SAMPLES = BUNDLED / "samples" / "kiosk"
IN_C = SAMPLES / "discount-above-ten" / "kiosk.c"


@pytest.mark.java
def test_a_class_in_three_languages_is_graded_and_reviewed(tmp_path):
    work = {"ann": "discount-above-ten", "bob": "file-never-closed", "cyd": "drops-sold-out"}
    for student, sample in work.items():
        shutil.copytree(SAMPLES / sample, tmp_path / "class" / student)
    out, marker = tmp_path / "out", Marker("Ada")
    grader.grade("kiosk", tmp_path / "class", out, jobs=1)
    assert [report(out, student)["score"] for student in work] == [78, 60, 80]
    with listening(out, [marker], 0) as server:
        thread = threading.Thread(target=server.serve_forever, args=[0.01])
        thread.start()
        try:
            ada = TA(f"http://{HOST}:{server.port}/{marker.token}/")
            assert "DISCOUNT_FROM" in ada.open(1)
            ada.save(1, "score:readable", number="10")
        finally:
            server.shutdown()
            thread.join()
    assert report(out, "ann")["score"] == 88


@pytest.mark.parametrize("target", ["students", "github"])
def test_a_kit_grades_the_one_starter_that_was_worked_on(target, tmp_path):
    kit = grader.package("kiosk", target, tmp_path / "kit")
    assert {"kiosk.py", "Kiosk.java", "kiosk.c", "stock.csv"} <= {one.name for one in kit.iterdir()}
    assert "gcc" in (kit / "README.md").read_text(encoding="utf-8")
    shutil.copy(IN_C, kit)
    assert grader.check(kit, kit).score == 78


def test_gradescope_gives_the_same_score(tmp_path):
    shutil.unpack_archive(
        grader.package("kiosk", "gradescope", tmp_path / "a.zip"), tmp_path / "source"
    )
    setup = (tmp_path / "source" / "setup.sh").read_text(encoding="utf-8")
    assert "gcc" in setup
    assert "jdk" in setup
    shutil.copytree(IN_C.parent, tmp_path / "submission")
    (tmp_path / "results").mkdir()
    script = shutil.copy(tmp_path / "source" / "run_autograder", tmp_path)
    env = {**os.environ, "GRADER_PYTHON": sys.executable}
    subprocess.run(["bash", script], cwd=tmp_path, env=env, check=True, capture_output=True)
    assert json.loads((tmp_path / "results" / "results.json").read_bytes())["score"] == 78


def test_a_wrong_file_shows_what_was_typed():
    fault = grader.check("kiosk", SAMPLES / "drops-sold-out").causes[0].fault
    assert fault.transcript[-4:-2] == ("Item: [card]", "How many: [1]")


def test_the_first_wrong_turn_is_named_before_the_input_that_is_left():
    fault = grader.check("kiosk", SAMPLES / "unknown-item-crashes").causes[0].fault
    assert fault.detail == (
        'After "soup" is typed, the program asks for more input, '
        'where it should print "We have no soup".'
    )
