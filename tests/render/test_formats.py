"""report.json and junit.xml."""

import json
import re
from decimal import Decimal
from xml.etree import ElementTree

import jsonschema
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.locations import TEMPLATES
from grader.model.marks import Comment, Marks, Penalty
from grader.render import github, gradescope, html, junit, wording, write_reports
from grader.render import json as json_report
from tests.support.reports import NASTY, every_status, filled_with, outcome, report

SCHEMA = json.loads((TEMPLATES / "report.schema.json").read_text(encoding="utf-8"))
MARKS = Marks(
    comments=(Comment(text="Tidy", file="counter.py", line=4, points=Decimal("-0.5"), by="ta"),),
    penalties=(Penalty(percent=Decimal(10), reason="A day late"),),
)


@pytest.mark.parametrize(
    "graded",
    [every_status(), filled_with(NASTY), report(outcome("a", "passed", "10"), marks=MARKS)],
    ids=["every status", "hostile text", "marked"],
)
def test_json_fits_its_schema(graded):
    jsonschema.validate(json.loads(json_report.render(graded)), SCHEMA)


def test_the_schema_refuses_an_unknown_status():
    data = json.loads(json_report.render(every_status()))
    data["checks"][0]["status"] = "skipped"
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(data, SCHEMA)


def test_json_points_add_up_exactly():
    checks = [outcome(f"c{n}", "passed", "0.1") for n in range(3)]
    data = json.loads(json_report.render(report(*checks, marks=MARKS)), parse_float=Decimal)
    parts = [each["score"] for each in data["checks"]]
    assert data["max_score"] == Decimal("0.3")
    assert sum(parts) + sum(each["points"] for each in data["adjustments"]) == data["score"]


def test_junit_fails_lost_points_and_skips_pending_ones():
    root = ElementTree.fromstring(junit.render(every_status()))
    results = {case.get("name"): [child.tag for child in case] for case in root.iter("testcase")}
    assert results == {
        "passes": [],
        "fails": ["failure"],
        "waits": ["failure"],
        "secret": ["skipped"],
        "breaks": ["error"],
        "design": ["skipped"],
    }
    assert [root.get(key) for key in ("tests", "failures", "errors", "skipped")] == list("6212")
    body = root.find("testsuite/testcase[@classname='counter.L1'][@name='fails']/failure").text
    assert body.endswith(">>> counter.add(1)\nexpected 2, got 3\nHint: Count again.")


@settings(derandomize=True, max_examples=30, deadline=None)
@given(st.text(st.characters(exclude_categories=()), max_size=40))
def test_any_text_leaves_every_format_well_formed(text):
    graded = filled_with(text + NASTY)
    assert len(ElementTree.fromstring(junit.render(graded).encode()).findall(".//failure")) == 2
    assert len(json.loads(json_report.render(graded).encode())["causes"]) == 2
    assert b"\x00" not in html.render(graded).encode()


def test_every_summary_says_why_a_submission_waits_for_a_person():
    graded = report(outcome("a", "needs-review", message="Two files differ"), refused=True)
    texts = (html.render(graded), github.summary(graded), gradescope.render(graded, graded, 1))
    assert all(re.search("Not graded.{1,11}Two files differ", text) for text in texts)


@settings(max_examples=60)
@given(st.tuples(*[st.integers(0, 3) | st.integers(0, 9999)] * 3).filter(any))
def test_a_bar_has_a_gap_if_and_only_if_points_are_lost(hundredths):
    parts = zip(("passed", "not-run", "failed"), hundredths, strict=True)
    graded = report(*(outcome(status, status, Decimal(part) / 100) for status, part in parts))
    earned, pending = wording.bar(graded, 20)
    assert (earned + pending < 100) == bool(hundredths[2])
    assert bool(earned) == bool(hundredths[0])


def test_write_reports_makes_the_folder_and_three_files(tmp_path):
    page = write_reports(every_status(), tmp_path / "new" / "out")
    assert sorted(path.name for path in page.parent.iterdir()) == [
        "junit.xml",
        "report.html",
        "report.json",
    ]
