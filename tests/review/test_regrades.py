"""What becomes of marks when a student hands in again, as a TA sees it in the browser."""

import pytest
from playwright.sync_api import expect

from tests.support.review import (
    ANN,
    ASSIGNMENT,
    BOB,
    NOISY,
    TIDY,
    expect_total,
    press,
    report,
    submit,
    visit,
    write,
)

START, NAME = '    print("start")\n', "    print(name)\n"


def overrule(page, note, reason):
    note.get_by_role("button", name="Overrule").click()
    write(page, reason)
    submit(page)


def under(page, text):
    return page.locator("[data-line]", has_text=text).locator("+ .note")


def test_a_score_does_not_outlive_the_outcome_that_it_judged(page, ada, out, regrade):
    regrade({"bob/greet.py": "def greet(name:\n  ?? (\n"})
    for number, check, points in ((BOB, "quiet", "0"), (BOB, "flat", "0"), (ANN, "quiet", "3")):
        ada.save(number, f"score:{check}", number=points, text="As it stands")
        ada.finish(number)
    assert [report(out, who)["score"] for who in ("ann", "bob")] == [19, 15]

    regrade({"ann/greet.py": TIDY})
    for number, who in ((ANN, "ann"), (BOB, "bob")):
        visit(page, f"{ada.address}{number}")
        press(page, "s")
        expect(page.locator(".total .badge")).to_have_text("✓ reviewed")
        expect_total(page, "20")
        assert (report(out, who)["score"], report(out, who)["adjustments"]) == (20, [])

    lapsed = page.locator("li", has_text="no longer applies Ada gave 0 for quiet")
    lapsed.get_by_role("button", name="Take back").click()
    expect(lapsed).to_have_count(0)
    press(page, "u")
    expect(lapsed).to_have_count(1)
    expect_total(page, "20")


def test_an_overrule_stays_with_its_own_finding(page, ada, out, regrade):
    visit(page, f"{ada.address}{ANN}")
    overrule(page, under(page, '"start"'), "Allowed")
    expect_total(page, "4")

    regrade({"ann/greet.py": NOISY.replace(START, "    print(1 + 1)\n" + START)})
    page.reload()
    expect(page.locator(".overruled")).to_have_count(1)
    expect(under(page, '"start"')).to_contain_text("Overruled: Allowed")
    expect_total(page, "3")

    regrade({"ann/greet.py": NOISY.replace(START, "")})
    page.reload()
    expect(page.locator("#panel")).to_contain_text("no longer applies Ada overruled a finding")
    expect(page.locator(".overruled")).to_have_count(0)
    assert (report(out, "ann")["score"], report(out, "ann")["adjustments"]) == (4, [])
    overrule(page, under(page, "print(name)"), "This one too")
    expect_total(page, "5")


def test_overruling_a_finding_under_a_set_score_says_that_it_changes_nothing(page, ada, ben):
    ben.save(ANN, "score:quiet", number="1", text="Too loud")
    visit(page, f"{ada.address}{ANN}")
    warning = "Ben set quiet to 1, so overruling this changes no score."
    press(page, ".", "o")
    expect(page.locator("#form")).to_contain_text(warning)
    write(page, "Allowed")
    submit(page)
    expect(page.locator(".overruled")).to_contain_text(warning)
    expect_total(page, "2")
    page.locator(".overruled").get_by_role("button", name="Change the score").click()
    page.locator("#form [name=score]").fill("3")
    page.locator("#form [name=text]").fill("One is allowed")
    submit(page)
    expect_total(page, "4")


def test_the_history_has_a_bank_comment_as_it_was_and_who_changed_it(page, ada, ben):
    ada.save(BOB, "reusable:a", text="Vague", number="-1")
    ada.save(BOB, "reuse:a", source="reusable:a")
    ben.save(ANN, "reusable:a", text="Unclear", number="-3")
    ben.save(ANN, "reusable:b", text="Not given to Bob")
    visit(page, f"{ada.address}{BOB}")
    expect(page.locator(".note.reuse")).to_contain_text("Changed in the bank by Ben")
    ben.save(ANN, "reusable:a", restore=0)
    page.reload()
    page.get_by_text("History").click()
    expect(page.locator("[data-name=history] .prose")).to_have_text(
        [
            "Ben deleted a comment from the bank: Unclear (-3)",
            "Ben changed a comment in the bank from “Vague (-1)” to “Unclear (-3)”",
            "Ada commented from the bank: Vague (-1)",
        ]
    )
    expect(page.locator("[data-name=deleted]")).to_contain_text("deleted by Ben")


def test_the_page_shows_what_changed_and_comments_follow_their_lines(page, ada, out, regrade):
    for line in "234":
        ada.save(ANN, f"comment:{line}", text=f"On {line}", document=0, line=line)
    second = "# <b>Again</b>\n\n" + NOISY.replace(START, "").replace('}"', '}!"')
    regrade({"ann/greet.py": second, "ann/notes.txt": "Sorry\n"})
    assert [each["line"] for each in report(out, "ann")["comments"]] == [None, 4, 5]
    visit(page, f"{ada.address}{ANN}")
    changes = page.locator("#changes")
    expect(changes.locator(".failed code")).to_have_text(
        ['print("start")', 'return f"Hello, {name}"']
    )
    expect(changes.locator(".passed code")).to_have_text(
        ["Sorry", "# <b>Again</b>", "", 'return f"Hello, {name}!"']
    )
    expect(changes).to_contain_text("2 of 4 → ")
    expect(page.locator(".note", has_text="On 2")).to_contain_text("is gone")
    expect(under(page, "Hello")).to_contain_text("has since changed this line")

    press(page, "s")
    expect(page.locator("#panel [data-key=s]")).to_have_count(0)
    regrade({"ann/greet.py": "import os\n" + second, "ann/notes.txt": "Sorry\n"})
    page.reload()
    expect(changes.locator(".passed code, .failed code")).to_have_text(["import os"])
    assert [each["line"] for each in report(out, "ann")["comments"]] == [None, 5, 6]


@pytest.mark.parametrize(
    ("again", "total"),
    [("# Again\n" + NOISY, 5), (NOISY.replace(NAME, "    print(0)\n"), 3)],
    ids=["the same findings", "another finding"],
)
def test_an_overruled_check_stays_while_it_fails_as_it_did(ada, out, regrade, again, total):
    ada.save(ANN, "score:quiet", number="4", text="Allowed")
    regrade({"ann/greet.py": again})
    assert report(out, "ann")["score"] == total


def test_a_corrected_suite_ends_a_mark_and_undo_does_not_revive_it(
    ada, out, regrade, make_assignment
):
    given = ada.save(ANN, "score:quiet", number="3", text="Harsh")["versions"]["score:quiet"]
    lenient = ASSIGNMENT["style.yaml"].replace("[print]", "[global]")
    regrade({}, make_assignment(ASSIGNMENT | {"style.yaml": lenient}))
    assert report(out, "ann")["score"] == 5
    ada.save(ANN, "score:quiet", number="3", text="Harsh")
    assert report(out, "ann")["score"] == 4
    ada.save(ANN, "score:quiet", restore=given)
    assert report(out, "ann")["score"] == 5


def test_an_overrule_under_the_cap_says_that_nothing_comes_back_yet(ada, regrade):
    regrade({"ann/greet.py": NOISY.replace(NAME, NAME * 4)})
    assert "The other findings still cost all the points of quiet" in ada.open(ANN)
    regrade({"ann/greet.py": NOISY.replace(NAME, NAME * 3)})
    assert "The other findings still cost" not in ada.open(ANN)
