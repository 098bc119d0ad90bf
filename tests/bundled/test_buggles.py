import pytest

import grader
from tests.conftest import ROOT


@pytest.mark.java
def test_a_failure_shows_the_two_worlds_side_by_side(page, tmp_path):
    grader.write_reports(
        grader.check("buggles", ROOT / "samples/buggles/follower-paints"), tmp_path
    )
    page.goto((tmp_path / "report.html").as_uri())
    expected, actual = page.locator("figure:has(img):visible").all()[:2]
    assert (expected.inner_text(), actual.inner_text()) == ("Expected", "Yours")
    left, right = expected.locator("img"), actual.locator("img")
    assert left.get_attribute("src") != right.get_attribute("src")
    assert all(one.evaluate("image => image.naturalWidth") > 0 for one in (left, right))
    left, right = left.bounding_box(), right.bounding_box()
    assert left["y"] == right["y"]
    assert left["x"] + left["width"] <= right["x"]


@pytest.mark.java
def test_a_file_that_does_not_compile_is_one_cause():
    [cause] = grader.check("buggles", ROOT / "samples/buggles/follower-does-not-compile").causes
    assert cause.fault.location.file == "Follower.java"
    assert cause.checks[:2] == ("testL0Clean", "testL0Follower")
