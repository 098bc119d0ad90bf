"""Nothing that a TA did not mean is saved or removed, whatever the network and other TAs do."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.review import (
    ANN,
    BOB,
    CYD,
    expect_total,
    losing_answers,
    press,
    report,
    submit,
    visit,
    write,
)


@pytest.fixture
def page(page, ada):
    """Ada has Bob's work open, which has 5 points so far, and her answers are late."""
    ada.network.delay = 0.05
    visit(page, f"{ada.address}{BOB}")
    return page


def comments(out, student):
    return [(c["text"], c["points"], c["by"]) for c in report(out, student)["comments"]]


def give(ta, source, *submissions):
    for number in submissions:
        ta.save(number, "reuse:given", source=source)


def last_in_bank(page):
    return json.loads(page.locator("#shared [data-with]").last.get_attribute("data-with"))["key"]


def answer(page, question, button):
    expect(page.locator("#question")).to_contain_text(question)
    page.get_by_role("button", name=button).click()


def expect_said(page, words):
    expect(page.locator("#saving")).to_have_text(words)


def test_undo_leaves_in_the_bank_what_another_ta_has_given(page, ben, out):
    press(page, "C")
    write(page, "Unused\t-1\t ")
    submit(page)
    press(page, "u")
    expect(page.locator("#shared")).to_contain_text("The bank is empty")

    press(page, "C")
    write(page, "Name things well\t-2\t ")
    submit(page)
    give(ben, last_in_bank(page), ANN, CYD)
    press(page, "u")
    expect(page.locator("#trouble")).to_have_text(
        "The comment stays in the bank. Ben gave this comment to 2 submissions."
    )
    expect_total(page, "5")
    expect(page.locator("#shared")).to_contain_text("given to 2 submissions")
    assert comments(out, "bob") == []
    assert comments(out, "ann") == comments(out, "cyd") == [("Name things well", -2, "Ben")]


def test_a_change_in_the_bank_asks_before_it_reaches_students_who_got_it_since(page, ben):
    press(page, "C")
    write(page, "Name things well\t-2\t ")
    submit(page)
    press(page, ".", "o", "Tab", "-", "3")
    submit(page)
    source = last_in_bank(page)
    give(ben, source, ANN)
    press(page, "u")
    answer(page, "Ben gave this comment to 1 submission.", "Change it for them too")
    expect_total(page, "3")

    press(page, "b")
    page.get_by_role("button", name="Delete").click()
    give(ben, source, CYD)
    answer(page, "take it back from 2 submissions", "Delete it")
    answer(page, "Ben gave this comment to 1 submission.", "Leave it as it is")
    expect_said(page, "Kept theirs")
    expect(page.locator("#shared")).to_contain_text("given to 3 submissions")


def test_undo_takes_back_only_what_is_still_ones_own(page, ben, out):
    press(page, "F")
    expect_total(page, "20")
    ben.save(BOB, "score:clear", number="2")
    press(page, "k", "k", "1")
    answer(page, "Ben gave 2 for clear", "Keep theirs")
    expect_said(page, "Kept theirs")
    press(page, "u")
    expect(page.locator("#trouble")).to_have_text("Left as it is, since Ben gave 2 for clear")
    expect_total(page, "7")
    press(page, "u")
    expect_said(page, "Nothing to undo")
    assert report(out, "bob")["score"] == 7


def test_a_reason_stays_with_its_score_and_its_author(page, ben, out):
    def marked():
        expect_said(page, "Saved")
        return json.dumps(report(out, "bob"))

    ben.save(BOB, "score:clear", number="1", text="Hard to follow")
    ben.save(BOB, "score:design", number="2", text="One long function")
    ben.save(BOB, "penalty:staff", number="50", text="Half is missing")
    page.reload()
    clear = page.get_by_label("It is clear")
    clear.get_by_role("button", name="3", exact=True).click()
    assert "Hard to follow" not in marked()
    press(page, "u")
    expect(clear.locator(".reason")).to_have_text("Hard to follow")
    expect(clear.locator(".signature")).to_contain_text("Ben")
    clear.get_by_role("button", name="1", exact=True).click()
    assert "Hard to follow" in marked()
    assert "Ada" not in marked()

    press(page, "1", "1")
    submit(page)
    assert "One long function" not in marked()
    press(page, "p", "5")
    expect(page.locator("textarea")).to_have_value("")
    press(page, "0")
    expect(page.locator("textarea")).to_have_value("Half is missing")


def test_a_comment_whose_answer_was_lost_counts_once(page, out):
    def lose(*keys):
        with losing_answers(page):
            press(page, *keys, "Enter")
            expect(page.locator("#form-error:visible")).to_contain_text("does not answer")
            expect_said(page, "Not saved")

    press(page, "C")
    write(page, "Too long\t-1")
    lose()
    submit(page)
    assert comments(out, "bob") == [("Too long", -1, "Ada")]
    press(page, "u")
    expect_total(page, "5")

    press(page, "C")
    write(page, "Unclear\t-1")
    lose()
    press(page, "Backspace", "2", "Tab", "Space")
    submit(page)
    assert comments(out, "bob") == [("Unclear", -2, "Ada")]

    press(page, "C")
    write(page, "No tests\t-1")
    lose()
    page.reload()
    press(page, "C")
    page.locator("textarea").fill("No tests")
    page.locator("[name=points]").fill("-1")
    press(page, "Enter")
    expect(page.locator("#form-error")).to_contain_text("Ada has already given this comment")
    expect_total(page, "2")


def test_scores_and_undos_whose_answers_were_lost_happen_once(page):
    def lose(key, **how):
        press(page, "Escape")
        with losing_answers(page, **how):
            press(page, key)
            expect(page.locator("#trouble")).to_contain_text("does not answer")

    lose("f")
    press(page, "k", "f", "f")
    expect_total(page, "20")
    lose("u")
    press(page, "u")
    expect_total(page, "8")
    press(page, "k")
    lose("f", requests_too=True)
    press(page, "u")
    expect_said(page, "The last change was not saved")
    expect_total(page, "8")
    press(page, "u")
    expect_total(page, "5")


def test_a_save_that_arrives_after_the_page_gave_it_up_does_nothing(ada, out):
    files = ada.request(f"{BOB}/marks").json["files"]
    edit = {"key": "comment:late", "seen": 0, "text": "Late", "number": "-1"}
    for edits in ([], [edit]):
        body = json.dumps({"id": "1", "files": files, "edits": edits})
        assert ada.request(f"{BOB}/marks", body).json["versions"] == {}
    assert comments(out, "bob") == []
