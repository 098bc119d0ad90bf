"""Iterators, generic classes and the other values that courses use, in Java."""

from pathlib import Path

import pytest

import grader

CASE = Path(__file__).parents[2] / "data/cases/authoring/anonymous-iterator-fails"


@pytest.mark.parametrize("name", ["anonymous", "renamed"])
def test_an_iterator_needs_no_class_of_its_own(name):
    report = grader.check(grader.load_assignment(CASE), CASE / name)
    assert [outcome.status.lost for outcome in report.checks] == [False]
