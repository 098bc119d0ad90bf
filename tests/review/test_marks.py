"""What a mark does, through the server and into the files."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from tests.support.classroom import gradebook, wait_until
from tests.support.review import (
    ANN,
    ASSIGNMENT,
    BOB,
    CYD,
    NOISY,
    TIDY,
    report,
    score,
)

CHANGED = "The files changed after"


def test_a_mark_reaches_the_report_at_once_and_the_gradebook_unasked(ada, out):
    ada.finish(BOB)
    assert (report(out, "bob")["score"], report(out, "bob")["pending"]) == (20, 0)
    wait_until(lambda: score(out, "bob") == "20")


def test_the_history_says_who_did_what(ada, ben):
    ada.save(BOB, "score:clear", number="1", text="Hard to follow")
    ben.save(BOB, "score:clear", restore=0)
    page = ada.open(BOB)
    assert "Ada gave 1 for clear: Hard to follow" in page
    assert "Ben took back the score of clear" in page


def test_overrules_comments_and_a_penalty_add_up(ada, out):
    ada.finish(ANN)
    ada.save(ANN, ada.first_finding(ANN), text="Allowed")
    ada.save(ANN, "score:flat", number="0", text="Recursion hides a loop")
    ada.save(ANN, "comment:a", text="Why?", number="-2", document=0, line="3")
    ada.save(ANN, "penalty:staff", number="25 %", text="Wrong format")
    saved = report(out, "ann")
    assert [each["points"] for each in saved["adjustments"]] == [1, -1, -2, -4]
    assert saved["score"] == 12
    assert saved["comments"] == [
        {"text": "Why?", "file": "greet.py", "line": 3, "points": -2, "by": "Ada"}
    ]


def test_numbers_are_read_as_people_type_them(ada, out):
    spellings = {"-1,5": -1.5, " −.5 ": -0.5, "+2": 2, "１": 1, "-1.500": -1.5, "": 0}
    for typed, points in spellings.items():
        ada.save(BOB, "comment:a", text="Hm", number=typed)
        assert report(out, "bob")["comments"][0]["points"] == points


def test_a_bad_edit_is_refused_with_its_remedy_and_saves_nothing(ada):
    scores = ("4", "-1", "", "NaN", "1e0", "1.234", "1,000.0", "two")
    refused = [
        *(({"key": "score:clear", "number": typed}, "from 0 to 3") for typed in scores),
        ({"key": "score:flat", "number": "0", "text": " "}, "Give a reason"),
        ({"key": "score:gone", "number": "0"}, "no longer has this check"),
        ({"key": ada.first_finding(ANN)}, "Give a reason"),
        ({"key": "dismissal:quiet:gone", "text": "x"}, "no longer reports"),
        ({"key": "penalty:staff", "number": "101", "text": "x"}, "from 0 to 100"),
        ({"key": "penalty:second", "number": "1", "text": "x"}, "cannot be set"),
        ({"key": "comment:a"}, "Write the comment"),
        ({"key": "comment:a", "text": "x" * 10_001}, "The most is 10,000"),
        ({"key": "comment:a", "text": "x", "number": "-21"}, "from -20 to 20"),
        ({"key": "comment:a", "text": "x", "document": 0, "line": "5"}, "from 1 to 4"),
        ({"key": "comment:a", "text": "x", "document": -1}, "no such file"),
        ({"key": "comment:a", "restore": 99}, "no such change"),
        ({"key": "reuse:a", "source": "reusable:gone"}, "no longer in the bank"),
    ]
    for edit, remedy in refused:
        answer = ada.try_saving(ANN, {"key": "score:design", "number": "1"}, edit)
        assert (answer.status, remedy in answer.text) == (422, True), (edit, answer.text)
    assert "History" not in ada.open(ANN)


def test_a_request_that_is_no_batch_is_refused(ada):
    for body in ("", "[]", "{", '{"files": "", "edits": [{"key": "other:x", "seen": 0}]}'):
        assert ada.request("1/marks", body).status == 400
    assert ada.request("99").status == ada.request("9" * 30).status == 404


class TestBank:
    @pytest.fixture(autouse=True)
    def given_to_two(self, ada):
        ada.save(ANN, "reusable:doc", text="Add a docstring", number="-1")
        for number in (ANN, BOB):
            ada.save(number, "reuse:a", source="reusable:doc", document=0, line="1")

    def test_new_points_reach_everyone_who_got_the_comment(self, ben, out):
        ben.save(CYD, "reusable:doc", text="Say what it does", number="-2.5")
        wait_until(lambda: [score(out, s) for s in ("ann", "bob", "cyd")] == ["0.5", "2.5", "5"])
        assert report(out, "bob")["comments"][0]["text"] == "Say what it does"
        assert gradebook(out)["ann"]["comments"] == "greet.py, line 1: Say what it does (-2.5)"

    def test_deleting_takes_it_from_everyone_and_can_be_undone(self, ada, out):
        ada.save(ANN, "reusable:doc", restore=0)
        wait_until(lambda: report(out, "bob")["comments"] == [])
        assert "Ada deleted a comment from the bank" in ada.open(BOB)
        ada.save(ANN, "reusable:doc", restore=1)
        wait_until(lambda: report(out, "bob")["score"] == 4)

    def test_two_tas_cannot_deduct_twice_for_one_line(self, ben):
        again = {"key": "reuse:b", "source": "reusable:doc", "document": 0, "line": "1"}
        assert ben.try_saving(BOB, again).text == "Ada has already given this comment here."


class TestTwoTAs:
    def test_the_later_is_told_of_the_earlier(self, ada, ben, out):
        ben.open(BOB)
        ada.save(BOB, "score:clear", number="1")
        answer = ben.try_saving(BOB, {"key": "score:clear", "number": "3"})
        assert (answer.status, answer.json["said"]) == (409, "Ada gave 1 for clear")
        ben.save(BOB, "score:design", number="10")
        assert report(out, "bob")["score"] == 5 + 1 + 10

    def test_of_saves_at_the_same_moment_exactly_one_wins(self, ada, ben):
        ada.open(BOB)
        ben.open(BOB)
        edit = {"key": "score:clear", "number": "2", "seen": 0}
        with ThreadPoolExecutor(6) as pool:
            statuses = pool.map(lambda ta: ta.try_saving(BOB, edit).status, [ada, ben] * 3)
        assert sorted(statuses) == [200, 409, 409, 409, 409, 409]

    def test_next_leaves_for_last_what_the_other_has_open(self, ada, ben):
        ada.open(ANN)
        assert ben.next() == str(BOB)
        ben.finish(BOB)
        ben.finish(CYD)
        assert ben.next(after=CYD) == str(ANN)
        assert "Also open for Ada" in ben.open(ANN)
        ben.finish(ANN)
        assert ben.next(after=ANN) == ""


class TestRegrading:
    def test_changed_files_keep_their_marks_and_come_up_again(self, ada, out, regrade):
        for number in (ANN, BOB, CYD):
            ada.finish(number)
        ada.save(ANN, ada.first_finding(ANN), text="Allowed")
        regrade({"ann/greet.py": "# Second try\n" + NOISY})
        assert report(out, "ann")["score"] == 19
        assert CHANGED in str(report(out, "ann")["notices"])
        assert report(out, "bob")["notices"] == []
        assert ada.next(after=BOB) == str(ANN)

        unaware = ada.try_saving(ANN, {"key": "score:clear", "number": "0"})
        assert (unaware.status, "Reload" in unaware.text) == (409, True)
        assert CHANGED in ada.open(ANN)
        ada.save(ANN, "look:files")
        assert report(out, "ann")["notices"] == []
        assert ada.next() == ""

    def test_a_second_look_does_not_cover_later_marks_on_other_files(self, ada, regrade):
        ada.save(BOB, "look:files")
        regrade({"bob/greet.py": NOISY})
        ada.open(BOB)
        ada.finish(BOB)
        regrade({"bob/greet.py": TIDY})
        assert CHANGED in ada.open(BOB)

    def test_a_mark_whose_check_is_gone_is_pointed_out(self, ada, regrade, make_assignment):
        ada.finish(BOB)
        renamed = ASSIGNMENT["review.yaml"].replace("name: clear", "name: plain")
        regrade({}, make_assignment(ASSIGNMENT | {"review.yaml": renamed}))
        assert "no longer applies</span> Ada gave 3 for clear" in ada.open(BOB)


def test_a_start_makes_up_for_a_server_killed_after_a_save(serve, out):
    with closing(sqlite3.connect(out / "results.sqlite")) as database, database:
        database.execute(
            "INSERT INTO changes (submission, key, json, author, time, files) "
            "SELECT id, 'score:clear', ?, 'Ada', '2026-03-01', files FROM submissions",
            ['{"check": "clear", "score": "2"}'],
        )
    serve(out)
    wait_until(lambda: score(out, "cyd") == "7")
    assert report(out, "ann")["score"] == 5


def test_a_gradebook_that_cannot_be_written_loses_no_mark_and_is_told_of(serve, out):
    (out / "gradebook.csv").unlink()
    (out / "gradebook.csv").mkdir()
    ada = serve(out)
    ada.finish(BOB)
    wait_until(lambda: "gradebook.csv" in ada.open(BOB))
    (out / "gradebook.csv").rmdir()
    ada.save(ANN, "score:clear", number="1")
    wait_until(lambda: "gradebook.csv" not in ada.open(BOB))
    assert score(out, "bob") == "20"


def test_hidden_names_are_on_no_page(ada, regrade):
    source = '"""By Ada King.\n\n@author A. K.\n"""\n# king_ada, KING\nking = King()\n' + TIDY
    regrade({"Ada King/greet.py": source, "Ada King/ada-king.txt": "Notes of Ada King"})
    assert '<h1 title="Ada King">' in ada.open(4)
    ada.request("names", "{}")
    pages = ada.request().text + ada.open(4)
    for name in ("Ada King", "A. K.", "king_ada", "KING", "ada-king", "bob"):
        assert name not in pages
    assert '<div data-line="6">king = King()</div>' in pages
