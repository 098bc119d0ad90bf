"""A cause's suspects, condition and rule, and text of several lines, in every output."""

import json
from dataclasses import replace
from decimal import Decimal

import jsonschema
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.model.outcomes import Suspect
from grader.model.report import Adjustment
from grader.redaction import redact
from grader.render import github, gradescope, junit, terminal, wording, write_reports
from grader.render.difference import compare, plain
from grader.render.json import as_data
from tests.conftest import ROOT
from tests.support.reports import FAULT, NASTY, outcome, report

DUE = "Item    Count\nTea     2\nCake    5\n"
GOT = "Item  Count \n\nTea     2\nCake    6\n"
LINES = replace(
    FAULT,
    detail=f"expected {DUE!r}, got {GOT!r}",
    expected=repr(DUE),
    actual=repr(GOT),
    expected_text=DUE,
    actual_text=GOT,
)
SUSPECTS = (Suspect("counter.py", 4, 5), Suspect("counter.py", 1, 1))


def told(fault=LINES, **check):
    graded = report(outcome("adds", "failed", fault=fault, hint="Count again.", **check))
    fields = {"suspects": SUSPECTS, "rule": "One is added", "when": "only when n is 1"}
    return replace(graded, causes=(replace(graded.causes[0], **fields),))


def marked(due, got):
    rows = compare(due, got, 60, 20)
    return [(row.label, part) for row in rows for part, is_marked in row.parts if is_marked]


in_plain_text = pytest.mark.parametrize(
    "write",
    [
        lambda graded: terminal.render(graded, terminal.Screen()),
        github.summary,
        lambda graded: json.loads(gradescope.render(graded, graded, 1))["output"],
    ],
)


@in_plain_text
def test_plain_text_has_every_part(write):
    text = write(told())
    for part in (
        "Adding counts once, only when n is 1",
        "A place to look: counter.py, lines 4-5, then line 1",
        "5| return n + 2",
        "Rule: One is added",
        "Hint: Count again.",
        "expected| Cake    5",
        "   yours| Cake    6",
    ):
        assert part in text
    assert "\\n" not in text


@in_plain_text
def test_plain_text_says_why_the_levels_do_not_add_up(write):
    penalty = Adjustment(points=Decimal("-4.8"), reason="10% off, for a repair.")
    text = write(replace(told(), adjustments=(penalty,)))
    assert "Adjusted by -4.8: 10% off, for a repair." in text.replace("\\:", ":")
    assert "Adjusted" not in write(told())


def test_junit_shows_lines():
    text = junit.render(told())
    assert "expected| Cake    5\n   yours| Cake    6\n                  ^" in text
    assert "\\n" not in text


def test_github_annotates_each_suspect():
    error, notice = github.annotations(told(), {"counter.py": "src/counter.py"})
    assert error.startswith("::error file=src/counter.py,line=4,endLine=5,title=1. Adding")
    assert notice.startswith("::notice file=src/counter.py,line=1,endLine=1,title=A place to look")


def test_json_always_has_suspects():
    data = json.loads(json.dumps(as_data(told())))
    jsonschema.validate(data, json.loads((ROOT / "reports/report.schema.json").read_bytes()))
    [cause] = data["causes"]
    assert cause["suspects"][0] == {"file": "counter.py", "line": 4, "end_line": 5}
    assert (cause["rule"], cause["when"]) == ("One is added", "only when n is 1")
    assert as_data(report(outcome("adds", "failed")))["causes"][0]["suspects"] == []


def test_the_page_links_suspects_and_aligns_lines_on_a_phone(page, tmp_path):
    page.set_viewport_size({"width": 340, "height": 700})
    wide = replace(LINES, actual_text=f"{GOT}{'w' * 90}\n{NASTY}")
    page.goto(write_reports(told(wide), tmp_path).as_uri())
    assert page.inner_text("h3") == "Adding counts once, only when n is 1"
    assert "return n + 2" in page.inner_text(".suspect")
    page.click(".suspect a")
    assert page.get_attribute(".source .noted:target", "data-line") == "4"
    assert page.locator(".source .noted").count() == 3
    due, got = (page.locator(f".cause .{tone} mark").first for tone in ("passed", "failed"))
    assert (due.inner_text(), got.inner_text()) == ("5", "6")
    assert due.bounding_box()["x"] == got.bounding_box()["x"]
    assert page.locator("script, [onerror]").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") == 340


@pytest.mark.parametrize(
    ("due", "got", "marks"),
    [
        (DUE, GOT, [("expected", "5"), ("yours", "6")]),
        ("a b\nc", "a  b \nc\n\n", [("yours", " ")]),
        ("a\nb", "a\nb ", [("yours", " ")]),
        ("a\nb\nc", "a\nc", [("expected", "b")]),
        ("..#.\n....", ".#..\n....", [("expected", ".#"), ("yours", "#.")]),
        ("a\nb", "a\nb", []),
    ],
)
def test_only_the_difference_is_marked(due, got, marks):
    assert marked(due, got) == marks


@settings(max_examples=60)
@given(st.integers(0, 40), st.integers(0, 200), st.integers(2, 20), st.integers(0, 30))
def test_the_first_difference_is_shown_in_any_room(row, column, most, more):
    due, got = ("same\n" * row + "." * column + word + f"\n{word * 2}" * more for word in "XY")
    rows = compare(due, got, 40, most)
    assert len(rows) <= most + 1
    assert max(len(each.text) for each in rows) <= 40
    assert {("X", True), ("Y", True)} <= {part for each in rows for part in each.parts}
    assert sum("^" in line for line in plain(rows)) == 1


def test_a_hidden_cause_has_its_hint_and_nothing_else():
    graded = told(hidden=True)
    [cause] = redact(replace(graded, causes=(replace(graded.causes[0], hint=""),))).causes
    assert (cause.hint, cause.suspects, cause.rule, cause.when) == ("Count again.", (), "", "")
    assert not wording.compared(cause.fault)


def test_why_nearly_all_waits_for_a_ta_is_in_plain_view():
    why = "fare needs racket, which this machine does not have, so a TA runs it."
    waits = outcome("runs", "needs-review", "9", message=why)
    graded = report(outcome("files", "passed"), waits)
    assert "needs racket" in terminal.render(graded, terminal.Screen())
    assert not wording.why_not_graded(report(outcome("files", "passed", "20"), waits))
