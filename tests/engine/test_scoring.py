from decimal import Decimal

import pytest

from grader.model.marks import Comment, Dismissal, Mark, Marks, Penalty
from grader.model.outcomes import Check, Fault, Finding, Level, Outcome, Outcomes, Status, Subject
from grader.model.report import format_points
from grader.scoring import score


def outcome(name, points, status, earned=0, findings=()):
    check = Check(name=name, kind="any", level="L1", about=name, points=Decimal(points))
    fault = Fault(id=name, summary=name, detail="wrong") if status.lost else None
    return Outcome(check, status, Decimal(earned), fault=fault, findings=findings)


OUTCOMES = Outcomes(
    subject=Subject(
        **dict.fromkeys(["assignment", "title", "suite_sha256", "grader_version"], "x"),
        **dict.fromkeys(["submission_id", "submission_sha256"], "x"),
        language=None,
        isolation="process",
        sources=(),
        commit=None,
        refused=False,
    ),
    levels=(Level("L1", "All"),),
    checks=(
        outcome("right", "10.01", Status.PASSED, "10.01"),
        outcome("wrong", 3, Status.FAILED),
        outcome(
            "style", 2, Status.FAILED, 0, tuple(Finding("no", None, Decimal(1), id) for id in "abc")
        ),
        outcome("rubric", 5, Status.NEEDS_REVIEW),
    ),
    notices=(),
)


def dismissed(ids):
    return Marks(dismissals=tuple(Dismissal(check="style", finding=id, reason="ok") for id in ids))


def marked(check, points):
    return Marks(scores=(Mark(check=check, score=Decimal(points), reason="seen"),))


@pytest.mark.parametrize(
    ("marks", "total", "pending", "causes"),
    [
        (Marks(), "10.01", 5, ["wrong", "style"]),
        (marked("rubric", 5), "15.01", 0, ["wrong", "style"]),
        (marked("rubric", 4), "14.01", 0, ["wrong", "style", "rubric"]),
        (marked("wrong", 3), "13.01", 5, ["style"]),
        (marked("wrong", 99), "13.01", 5, ["style"]),
        (marked("right", 4), "4", 5, ["wrong", "style"]),
        (marked("gone", 4), "10.01", 5, ["wrong", "style"]),
        (dismissed("a"), "10.01", 5, ["wrong", "style"]),
        (dismissed("ab"), "11.01", 5, ["wrong", "style"]),
        (dismissed("abc"), "12.01", 5, ["wrong"]),
        (Marks(comments=(Comment(text="no", points=Decimal(-50)),)), "0", 5, ["wrong", "style"]),
        (Marks(comments=(Comment(text="yes", points=Decimal(50)),)), "15.01", 5, None),
        (Marks(penalties=(Penalty(percent=Decimal(50), reason="late"),)), "5.01", 5, None),
        (Marks(penalties=(Penalty(percent=Decimal(250), reason="late"),)), "0", 5, None),
    ],
)
def test_marks_change_the_total_and_it_still_adds_up(marks, total, pending, causes):
    report = score(OUTCOMES, marks)
    assert (report.score, report.pending) == (Decimal(total), pending)
    parts = [one.score for one in report.checks] + [one.points for one in report.adjustments]
    assert sum(parts) == report.score
    if causes:
        assert sorted(name for cause in report.causes for name in cause.checks) == sorted(causes)


@pytest.mark.parametrize("text", ["100", "66.99", "0", "0.5", "-2.5"])
def test_points_are_shown_with_every_digit_that_counts(text):
    assert format_points(Decimal(text).quantize(Decimal("0.01"))) == text
