"""What is saved is what was typed, however fast the TA and however slow the server."""

import pytest
from playwright.sync_api import expect

from tests.support.review import (
    ANN,
    BOB,
    CYD,
    NOISY,
    arrive,
    expect_total,
    press,
    report,
    submit,
    visit,
    write,
)

DELAY = 0.3


def scores(out, student):
    checks = report(out, student)["checks"]
    return [c["score"] for c in checks if c["level"] == "review" and c["status"] != "needs-review"]


def comments(out, student):
    return [(c["text"], c["points"], c.get("line")) for c in report(out, student)["comments"]]


def bank(ta, *texts, points="-2"):
    edits = [{"key": f"reusable:{n}", "text": t, "number": points} for n, t in enumerate(texts)]
    assert ta.try_saving(CYD, *edits).status == 200


@pytest.fixture
def errors(page):
    found = []
    page.on("pageerror", lambda error: found.append(error))
    yield
    assert not found


pytestmark = pytest.mark.usefixtures("errors")


def test_a_number_is_one_score_however_it_is_written(page, ada, out):
    visit(page, f"{ada.address}{BOB}")
    for typed, total in (("2.5", "7.5"), ("0.5", "5.5"), ("1,25", "6.25"), (".75", "5.75")):
        page.keyboard.type(f"{typed}\n")
        expect_total(page, total)
        press(page, "k")
    for typed in ("-1", "2/3", "4.5"):
        page.keyboard.type(f"{typed}\n")
        expect(page.locator("#form-error")).to_contain_text("from 0 to 3")
        press(page, "Escape")
    assert scores(out, "bob") == [0.75]


def test_a_pause_in_a_number_does_not_split_it(page, ada, out):
    visit(page, f"{ada.address}{ANN}")
    press(page, "2")
    expect_total(page, "5")
    page.keyboard.type(".5\n")
    expect_total(page, "5.5")
    # With no digit after it, the point is still the key for the next finding.
    page.keyboard.type("7.o")
    expect(page.locator("#form-title")).to_have_text("Overrule this finding")
    expect_total(page, "12.5")
    assert scores(out, "ann") == [2.5, 7]


def test_keys_typed_ahead_of_a_slow_server_all_count(page, ada, out):
    visit(page, ada.address)
    ada.network.delay = DELAY
    page.keyboard.type("n2.5\n7cToo lomg")
    press(page, "Backspace", "Backspace")
    page.keyboard.type("ng")
    press(page, "Tab")
    page.keyboard.type("-1\nn111\nn0f")
    arrive(page, "cyd")
    expect_total(page, "17")
    assert [scores(out, who) for who in ("ann", "bob", "cyd")] == [[2.5, 7], [1, 11], [0, 12]]
    assert comments(out, "ann") == [("Too long", -1, None)]
    ada.network.delay = 0
    page.go_back()
    arrive(page, "bob")
    expect_total(page, "17")


def test_keys_typed_after_a_refused_form_are_not_used(page, ada, out):
    visit(page, f"{ada.address}{BOB}")
    with ada.network.held():
        page.keyboard.type("\n4\n7n3")
    expect(page.locator("#form-error")).to_contain_text("keys that you typed after it were not")
    expect(page.locator("[name=score]")).to_have_value("4")
    assert scores(out, "bob") == scores(out, "cyd") == []


def test_keys_typed_ahead_do_not_answer_a_question(page, ada, ben, out):
    visit(page, f"{ada.address}{BOB}")
    ben.save(BOB, "score:clear", number="1")
    with ada.network.held():
        page.keyboard.type("2.5\n10\n")
    page.get_by_role("button", name="Replace it with mine").click()
    expect_total(page, "17.5")


def test_a_comment_from_the_bank_costs_what_the_form_says(page, ada, out):
    bank(ada, "Add a docstring")
    visit(page, f"{ada.address}{BOB}")
    press(page, "c", "ArrowDown")
    expect(page.locator("#form-effect")).to_have_text("Deducts 2, as in the bank.")
    write(page, "\t-5")
    expect(page.locator("#form-effect")).to_contain_text("Deducts 5 for this student only")
    submit(page)
    assert comments(out, "bob") == [("Add a docstring", -5, None)]
    press(page, "b")
    expect(page.locator("#shared .number")).to_have_text("-2")


def test_a_line_number_is_never_dropped(page, ada, out, regrade):
    regrade({"ann/notes.txt": "one\ntwo\n"})
    for student in (BOB, ANN):
        visit(page, f"{ada.address}{student}")
        press(page, "C")
        write(page, "Here\t\t\t\t2")
        press(page, "Enter")
        if student == BOB:
            expect(page.locator("[data-line='2'] + .comment")).to_contain_text("Here")
    expect(page.locator("#form-error")).to_contain_text("Choose the file")
    page.locator("select").select_option(label="notes.txt")
    submit(page)
    assert comments(out, "ann") == [("Here", 0, 2)]


def test_a_double_click_acts_once(page, ada, out):
    for text in ("One", "Two"):
        ada.save(BOB, f"comment:{text}", text=text, number="-1")
    visit(page, f"{ada.address}{BOB}")

    def double_click(button, total):
        """The page has changed by the second half."""
        button.hover()
        for count in (1, 2):
            page.mouse.down(click_count=count)
            page.mouse.up(click_count=count)
            expect_total(page, total)

    double_click(page.locator(".comment [data-do=takeBack]").first, "4")
    double_click(page.get_by_label("It is clear").get_by_role("button", name="2", exact=True), "6")
    double_click(page.get_by_role("button", name="Undo"), "4")
    ada.network.delay = DELAY
    page.get_by_label("Next submission").dblclick()
    arrive(page, "cyd")
    assert (len(comments(out, "bob")), scores(out, "bob")) == (1, [])


def test_a_typed_comment_outlasts_escape_and_a_regrade(page, ada, out, regrade):
    visit(page, f"{ada.address}{ANN}")
    press(page, "ArrowDown", "c")
    write(page, "A long thought\t-1")
    press(page, "Escape", "p")
    expect(page.locator("textarea")).to_have_value("")
    press(page, "Escape", "ArrowDown", "c")
    write(page, ", continued")
    regrade({"ann/greet.py": NOISY + "\n"})
    press(page, "Enter")
    expect(page.locator("#form-error")).to_contain_text("files have changed")
    page.reload()
    expect(page.locator("#trouble")).to_contain_text("A long thought, continued")
    press(page, "c")
    expect(page.locator("#form-moved")).to_be_visible()
    submit(page)
    assert comments(out, "ann") == [("A long thought, continued", -1, 2)]
    expect(page.locator("#trouble")).to_be_hidden()

    page.keyboard.type("cNever mind")
    press(page, "Escape", "ArrowRight", "c")
    arrive(page, "bob")
    expect(page.locator("textarea")).to_have_value("")
    press(page, "Escape", "ArrowLeft", "c")
    expect(page.locator("textarea")).to_have_value("Never mind")
    page.get_by_role("button", name="Discard it").click()
    expect(page.locator("textarea")).to_have_value("")


def test_any_comment_of_the_bank_is_given_by_mouse(page, ada, out):
    bank(ada, *(f"Remark {letter}" for letter in "ABCDEFGHIJKL"), points="-1")
    visit(page, f"{ada.address}{BOB}")
    page.locator("[data-line='1']").click(position={"x": 20, "y": 5})
    page.get_by_role("option", name="Remark L").click()
    expect_total(page, "4")
    page.locator("[data-line='2']").click()
    page.get_by_role("button", name="Bank b").click()
    page.locator("#shared li", has_text="Remark K").get_by_role("button", name="Give").click()
    page.get_by_role("button", name="Save").click()
    expect(page.locator("dialog[open]")).to_have_count(0)
    assert comments(out, "bob") == [("Remark L", -1, 1), ("Remark K", -1, 2)]


def test_the_bank_holds_a_text_once(page, ada, out):
    bank(ada, "Add a docstring", "Too long")
    visit(page, f"{ada.address}{BOB}")
    press(page, "c")
    write(page, "add a  docstring \t-1\t ")
    press(page, "Enter")
    expect(page.locator("#form-error")).to_contain_text("already in the bank, with -2")
    page.locator("[name=points]").fill("-2")
    submit(page)
    assert comments(out, "bob") == [("Add a docstring", -2, None)]
    expect(page.locator("#shared li")).to_have_count(2)

    renamed = ada.try_saving(CYD, {"key": "reusable:1", "text": "ADD A DOCSTRING"})
    assert "already in the bank" in renamed.text
    version = ada.save(CYD, "reusable:1", text="Too long", number="-1")["versions"]["reusable:1"]
    ada.save(CYD, "reusable:1", restore=0)
    ada.save(CYD, "reusable:2", text="Too long")
    undeleted = ada.try_saving(CYD, {"key": "reusable:1", "restore": version})
    assert "already in the bank" in undeleted.text
