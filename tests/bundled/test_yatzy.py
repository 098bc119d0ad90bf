from dataclasses import replace
from decimal import Decimal

import pytest

import grader
from grader.model.assignment import Repository
from tests.conftest import ROOT

SAMPLES = ROOT / "samples" / "yatzy"


def test_a_scan_goes_to_the_ta_with_nothing_deducted():
    report = grader.check("yatzy", SAMPLES / "no-model")
    assert (report.pending, report.causes) == (8, ())


@pytest.mark.parametrize(
    ("deadline", "score", "message"),
    [
        ("2026-03-01T23:59:00+01:00", "6.5", "Add the Yatzy class diagram"),
        ("2026-03-02T23:59:00+01:00", "7", "Point the triangle at the parent class"),
    ],
)
def test_a_commit_after_the_deadline_is_not_graded(deadline, score, message):
    due = Repository(branch="master", deadline=deadline)
    yatzy = replace(grader.load_assignment("yatzy"), repository=due)
    report = grader.check(yatzy, SAMPLES / "corrected-next-day.bundle")
    assert (report.score, report.subject.commit.message) == (Decimal(score), message)
