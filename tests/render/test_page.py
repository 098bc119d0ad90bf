"""report.html, in a real browser where it matters what the browser makes of it."""

import html as entities
import re
from dataclasses import replace
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.model.marks import Comment, Mark, Marks, Penalty
from grader.model.outcomes import Finding, Location, Picture, Status
from grader.model.submission import Commit, SourceFile
from grader.render import html, write_reports
from grader.render.listing import highlight
from grader.render.text import contrast
from tests.support.reports import FAULT, NASTY, every_status, filled_with, outcome, report


@pytest.fixture
def show(page, tmp_path):
    def open_report(graded):
        page.goto(write_reports(graded, tmp_path).as_uri())
        return page

    return open_report


def test_the_page_is_one_file_in_the_order_that_a_student_needs(page, show):
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    show(every_status())
    assert page.locator("h2").all_inner_texts() == ["What to fix first", "Every check", "Your code"]
    assert page.locator(".check").count() == 6
    assert "6 for course staff to mark" in page.inner_text(".summary")
    assert "Install a JDK." in page.inner_text(".callout.error")
    assert requests == [page.url]


def test_hostile_text_stays_text_and_fits_a_phone(page, show):
    page.set_viewport_size({"width": 340, "height": 700})
    show(filled_with(NASTY + "w" * 300))
    assert page.locator("script, [onerror], svg").count() == 0
    assert "<script>" in page.inner_text(".cause")
    assert page.evaluate("document.documentElement.scrollWidth") == 340


def test_dark_mode_is_dark_on_screen_and_white_on_paper(page, show):
    show(every_status())
    background = "getComputedStyle(document.body).backgroundColor"
    page.emulate_media(color_scheme="dark")
    assert max(map(int, re.findall(r"\d+", page.evaluate(background)))) < 50
    page.emulate_media(color_scheme="dark", media="print")
    assert page.evaluate(background) == "rgb(255, 255, 255)"


def test_pictures_stand_side_by_side(show):
    svg = '<svg xmlns="http://www.w3.org/2000/svg" width="90" height="60"/>'
    fault = replace(FAULT, pictures=(Picture("Right", svg), Picture("Yours", svg)))
    images = show(report(outcome("a", "failed", fault=fault))).locator(".cause img").all()
    left, right = (image.bounding_box() for image in images)
    assert left["y"] == right["y"]
    assert left["x"] + left["width"] <= right["x"]
    assert images[0].evaluate("image => image.naturalWidth") == 90


def test_findings_comments_and_adjustments_are_shown_in_their_place(show):
    finding = Finding("Name this number.", Location("counter.py", 5), Decimal(1), "magic")
    marks = Marks(
        scores=(Mark(check="design", score=Decimal(8), reason="Clear and short", by="ta"),),
        comments=(Comment(text="<b>Good</b> doc", file="counter.py", line=2, by="ta"),),
        penalties=(Penalty(percent=Decimal(25), reason="A day late"),),
    )
    page = show(
        report(
            outcome("style", "failed", findings=(finding,)),
            outcome("design", "needs-review", "10"),
            marks=marks,
            commit=Commit("c0ffee" * 6, "2026-03-01T12:00:00+01:00", "Finish\n\nat last"),
        )
    )
    assert page.inner_text("[data-line='5'] + .callout") == "style (-1): Name this number."
    assert page.inner_text("[data-line='2'] + .callout") == "ta: <b>Good</b> doc"
    assert page.locator(".adjustments td").all_inner_texts() == ["8", "-2", "6"]
    assert "Clear and short" in page.inner_text("#check-design")
    assert "commit c0ffeec0ff of 2026-03-01T12:00:00+01:00: Finish" in page.inner_text("header")


def test_a_cause_shows_the_line_that_it_is_about(show):
    fault = replace(FAULT, location=Location("counter.py", 5))
    page = show(report(outcome("a", "failed", fault=fault)))
    assert page.inner_text(".cause .noted").strip() == "return n + 2  # one too many"
    page.click(".cause a")
    assert page.get_attribute(".source :target", "data-line") == "5"


def test_only_levels_with_something_to_fix_start_open(show):
    remark = Finding("There is a class Game.", Location("diagram.pdf"))
    page = show(
        report(outcome("a", "passed", level="L0", findings=(remark,)), outcome("b", "failed"))
    )
    assert [each.get_attribute("id") for each in page.locator("[open]").all()] == ["level-L1"]
    assert page.locator(".tally").all_inner_texts() == ["1 passed", "1 failed"]


def test_nearly_full_marks_do_not_look_like_full_marks():
    page = html.render(report(outcome("a", "passed", "99.99"), outcome("b", "failed", "0.01")))
    assert "<strong>99.99</strong>" in page
    assert 'style="width: 100%"' not in page
    assert "✓" not in page


@pytest.mark.parametrize("text", ['"' * 20_000, "\x00😀\n" * 3000], ids=len)
def test_the_page_stays_under_a_megabyte(text):
    page = html.render(filled_with(text, checks=40, findings=8))
    assert len(page.encode()) < 1_000_000
    assert page.count('<div class="check"') == 40


def test_a_huge_source_keeps_the_lines_that_have_notes():
    source = SourceFile("counter.py", "".join(f"x{n} = {n}\n" for n in range(1, 50_001)))
    finding = Finding("Look here.", Location("counter.py", 40_000))
    page = html.render(report(outcome("a", "failed", findings=(finding,)), sources=(source,)))
    assert len(page.encode()) < 1_000_000
    assert 'id="source-1-40000">x40000' in page
    assert "9998 lines left out" in page


def test_the_first_difference_survives_in_a_long_value():
    same = "word " * 2000
    assert contrast(f"{same}left {same}", f"{same}right {same}", 300).different == "left"


def test_keywords_in_strings_and_comments_are_not_highlighted():
    assert highlight("A.java", 'if ("for") /* a <\nwhile */ 12') == [
        '<span class="k">if</span> (<span class="s">"for"</span>) <span class="c">/* a &lt;</span>',
        '<span class="c">while */</span> <span class="n">12</span>',
    ]


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.text("\"'\\\n#/*<&; if1", max_size=40), st.sampled_from(["a.py", "A.java", "a.txt"]))
def test_highlighting_keeps_every_character_on_its_line(text, name):
    bare = [re.sub("</?span[^>]*>", "", line) for line in highlight(name, text)]
    assert [entities.unescape(line) for line in bare] == text.split("\n")


def test_4000_failed_checks_keep_to_the_size_and_are_counted(show, tmp_path):
    failed = (outcome(f"check{n}", Status.FAILED, fault=FAULT) for n in range(4000))
    graded = report(*failed)
    each = (replace(graded.causes[0], checks=(one.check.name,)) for one in graded.checks)
    graded = replace(graded, causes=(graded.causes[0], *each))
    page = show(graded)
    assert (tmp_path / "report.html").stat().st_size <= html.MAX_BYTES
    more = re.findall(r"\d+", " ".join(page.locator(".level .left-out").all_text_contents()))
    assert page.locator(".check").count() + sum(map(int, more)) == len(graded.checks)
    assert page.evaluate(
        "[...document.querySelectorAll('.cause a')]"
        ".every(a => document.getElementById(a.hash.slice(1)))"
    )
