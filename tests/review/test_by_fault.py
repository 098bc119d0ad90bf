"""One mark for all who share a fault."""

import json
import re
import secrets

import pytest
from playwright.sync_api import expect

import grader
from grader.classroom.journal import BANK
from grader.classroom.results import open_results
from tests.support import toy
from tests.support.classroom import COUNTER, SOLUTIONS, grade, save
from tests.support.review import (
    NOISY,
    TIDY,
    losing_answers,
    press,
    report,
    score,
    visit,
    write,
)

NAMES = [f"pupil{letter}" for letter in "abcdefghijklmnopqrst"]
TWENTY = {
    f"{name}/greet.py": f"# {name}\n" + "\n" * at + (NOISY if at < 6 else TIDY)
    for at, name in enumerate(NAMES)
}
FEW = {"ann/greet.py": NOISY, "bob/greet.py": "\n" + NOISY, "cyd/greet.py": "\n\n" + NOISY}
PRINTS = "quiet: "


class FaultPage:
    """Sends what the page's script would."""

    def __init__(self, ta, title=PRINTS):
        self.ta = ta
        listed = ta.request("faults").text
        self.path = re.search(f'(faults/\\w+)"[^>]*>[^<]*{re.escape(title)}', listed)[1]
        self.text = ta.request(self.path).text
        self.marks = re.findall('data-mark="(.*?)"', self.text)
        self._id = secrets.token_hex(8)

    def send(self, action, without=None, **fields):
        cards = re.findall(
            r'data-submission="(\d+)" data-files="(\w+)".*?<input (.*?)>', self.text, re.S
        )
        shown = [
            {
                "number": int(number),
                "files": files,
                "ticked": "checked" in box if without is None else int(number) not in without,
            }
            for number, files, box in cards
        ]
        seen = int(re.search(r'data-version="(\d+)"', self.text)[1])
        order = {"id": self._id, "seen": seen, "action": action, "shown": shown, **fields}
        return self.ta.request(self.path, json.dumps(order))

    def undo(self):
        return self.send("undo", key=self.marks[0]).text


def scores(out, students=("ann", "bob", "cyd")):
    with open_results(out) as results:
        results.refresh(results.store.records())
        results.publish_class()
    return [float(score(out, student)) for student in students]


def bank(out):
    with open_results(out) as results:
        return [change.value for change in results.journal.current(BANK).values() if change.value]


@pytest.fixture
def out(graded):
    return graded(FEW)


def test_a_comment_for_all_who_share_a_fault_takes_few_keys(page, graded, serve):
    out = graded(TWENTY)
    ada = serve(out)
    visit(page, ada.address)
    with ada.network.held():
        press(page, *"m1jxc")
    expect(page.locator(".sharer .commented")).to_have_text(['print("start")'] * 6)
    expect(page.locator("#comment-title")).to_have_text("Comment for the 5 ticked")
    write(page, "Return <b>it</b>\t-1")
    with losing_answers(page):
        press(page, "Enter")
        expect(page.locator("#comment-all [role=alert]")).to_contain_text("did not answer")
    page.locator("#comment-all .primary").dblclick()
    expect(page.locator("#outcome")).to_contain_text("already saved")
    expect(page.locator(".given")).to_contain_text("Return <b>it</b>")
    assert scores(out, NAMES) == [3] + [2] * 5 + [5] * 14
    for at, name in enumerate(NAMES[1:6], 1):
        (comment,) = report(out, name)["comments"]
        assert (comment["text"], comment["line"]) == ("Return <b>it</b>", at + 3)

    page.once("dialog", lambda question: question.accept())
    press(page, "u")
    expect(page.locator("#outcome")).to_have_text("Undone for 5 submissions.")
    assert scores(out, NAMES) == [3] * 6 + [5] * 14
    assert bank(out) == []

    page.get_by_label("pupilb").get_by_role("checkbox").click()
    press(page, "o")
    write(page, "Allowed")
    press(page, "Escape", "h")
    expect(page.locator(".sharer strong").first).to_contain_text("Submission")
    page.wait_for_load_state()
    assert "pupil" not in page.content()
    press(page, "o", "Enter")
    expect(page.locator("#outcome")).to_have_text("Given to 5 submissions.")
    assert scores(out, NAMES[:6]) == [5, 3, 5, 5, 5, 5]


def test_an_overrule_and_its_undoing_leave_other_tas_work(ada, ben, out):
    ben.save(1, "score:quiet", number="3", text="One is fine")
    said = FaultPage(ada).send("overrule", text="Allowed").text
    assert said.startswith("Given to 2 submissions. Left as they were: 1")
    assert scores(out) == [4, 5, 5]
    ben.save(2, ben.first_finding(2), text="I agree, for my own reason")
    assert "stays, in 1 submission" in FaultPage(ada).undo()
    assert scores(out) == [4, 4, 3]


def test_undoing_keeps_a_comment_that_another_ta_gave_from_the_bank(ada, ben, out):
    FaultPage(ada).send("comment", without=[3], text="No", points="-1")
    source = re.search(r"reusable:\w+", ben.open(3))[0]
    ben.save(3, "reuse:own", source=source)
    stale = FaultPage(ada)
    ben.save(3, source, text="Please do not", number="-2")
    assert "have changed" in stale.undo()
    assert scores(out) == [1, 1, 1]
    page = FaultPage(ada)
    assert page.undo() == "Undone for 2 submissions."
    assert "already" in page.undo()
    assert scores(out) == [3, 3, 1]


def test_two_tas_cannot_deduct_for_one_fault_unawares(ada, ben, out):
    late = FaultPage(ben)
    FaultPage(ada).send("comment", text="No", points="-1")
    assert late.send("comment", text="Do not", points="-1").status == 409
    again = FaultPage(ben).send("comment", without=[], text="No", points="-1")
    assert "had this comment already" in again.text
    assert scores(out) == [2, 2, 2]


@pytest.mark.parametrize(
    ("order", "complaint"),
    [
        ({"action": "comment", "text": " "}, "Write the comment"),
        ({"action": "comment", "text": "No", "points": "one"}, "must be a number"),
        ({"action": "comment", "text": "No", "without": [1, 2, 3]}, "Nobody is ticked"),
        ({"action": "overrule"}, "Give a reason"),
    ],
)
def test_a_slip_saves_nothing(ada, out, order, complaint):
    assert complaint in FaultPage(ada).send(**order).text
    assert bank(out) == []


def test_it_is_offered_for_later_work_and_undone_with_it(ada, out, greeting, tmp_path):
    FaultPage(ada).send("comment", without=[2], text="No", points="-1")
    stale = FaultPage(ada)
    later = FEW | {"cyd/greet.py": TIDY, "dee/greet.py": NOISY}
    grade(greeting, save(tmp_path / "class", later), out)
    assert "graded again" in stale.send("comment", without=[], text="Other").text
    assert ["give it here too" in ada.open(number) for number in (1, 2, 3, 4)] == [0, 0, 0, 1]
    assert "no longer finds the fault" in ada.open(3)
    page = FaultPage(ada)
    assert "offered for 1 more" in page.text
    assert page.send("again", key=page.marks[0]).text == "Given to 1 submission."
    assert "already" in page.send("again", key=page.marks[0]).text
    everyone = ("ann", "bob", "cyd", "dee")
    assert scores(out, everyone) == [2, 3, 4, 2]
    assert FaultPage(ada).undo() == "Undone for 3 submissions."
    assert scores(out, everyone) == [3, 3, 5, 3]


def test_an_overrule_is_offered_for_new_findings_until_declined(ada, out, greeting, tmp_path):
    FaultPage(ada).send("overrule", text="Allowed")
    louder = NOISY + '\n\ndef shout():\n    print("!")\n'
    grade(greeting, save(tmp_path / "class", FEW | {"ann/greet.py": louder}), out)
    assert "give it here too" in ada.open(1)
    page = FaultPage(ada)
    assert "no longer offered" in page.send("again", without=[1, 2, 3], key=page.marks[0]).text
    assert "give it here too" not in ada.open(1)
    assert scores(out) == [4, 5, 5]
    FaultPage(ada).send("again", without=[], key=page.marks[0])
    assert scores(out) == [5, 5, 5]


def test_a_hidden_checks_fault_tells_only_what_was_typed(graded, serve, tmp_path):
    counter = grader.load_assignment(save(tmp_path / "counter", COUNTER))
    students = ("ann", "bob")
    out = graded({f"{name}/counter.py": f"# {name}\n{SOLUTIONS[2]}" for name in students}, counter)
    ada, before = serve(out), report(out, "ann")
    page = FaultPage(ada, "")
    assert "424242" in page.text
    page.send("comment", text="Try more amounts")
    assert scores(out, students) == [6, 6]
    comment = {"text": "Try more amounts", "file": None, "line": None, "points": 0, "by": "Ada"}
    assert report(out, "ann") == before | {"comments": [comment]}
    FaultPage(ada, "").send("overrule", without=[2], text="Too hard")
    assert scores(out, students) == [8, 6]
    for file in (out / "students/ann").iterdir():
        assert not [secret for secret in toy.SECRETS if secret in file.read_bytes()]
