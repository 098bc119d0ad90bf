import io
import re
from dataclasses import replace
from decimal import Decimal

import pytest

from grader.model.outcomes import Dialogue, Exchange, Line, Location
from grader.render import dialogue
from grader.render.terminal import Screen, render
from grader.render.threshold import Threshold
from tests.support.reports import FAULT, NASTY, every_status, filled_with, outcome, report


class Console(io.StringIO):
    encoding = "utf-8"

    def isatty(self):
        return True


def test_the_first_cause_reads_as_typed_code():
    assert (
        "1. Adding counts once (2 checks, 2.6 points)\n"
        "   >>> counter = Counter()\n"
        "   >>> counter.add(1)\n"
        "   expected 2, got 3\n"
        "   Rule: About fails\n"
        "   Hint: Count again."
    ) in render(every_status(), Screen())


def test_a_fault_with_a_place_quotes_the_line():
    fault = replace(FAULT, transcript=(), location=Location("counter.py", 5))
    assert (
        "   counter.py, line 5: expected 2, got 3\n      return n + 2  # one too many"
    ) in render(report(outcome("a", "failed", fault=fault)), Screen())


def test_hidden_checks_that_did_not_run_do_not_read_as_lost_points():
    graded = report(outcome("a", "passed", "9"), outcome("b", "not-run", hidden=True))
    assert "??] 9 / 9 so far" in render(graded, Screen())


def test_good_news_comes_with_what_is_still_to_be_graded():
    graded = report(
        outcome("a", "passed", "82"),
        outcome("b", "not-run", "2", hidden=True),
        outcome("c", "needs-review", "16"),
    )
    text = " ".join(render(graded, Screen()).split())
    assert "82 of 82 points checked so far" in text
    assert "18 of the 100 points (2 in hidden checks, 16 for course staff to mark)" in text
    assert "Full marks" not in text


def test_nearly_full_marks_leave_a_gap_in_the_bar():
    text = render(report(outcome("a", "passed", "99.99"), outcome("b", "failed", "0.01")), Screen())
    assert f"[{'#' * 19} ] 99.99 / 100" in text


@pytest.mark.parametrize("text", ["word " * 9000, "x" * 50000, "line\n" * 500, NASTY], ids=len)
def test_it_fits_one_screen_whatever_the_submission_says(text):
    flooded = filled_with(text, checks=30, findings=30)
    levels = [outcome(f"c{n}", "needs-review", level=f"L{n}") for n in range(7)]
    graded = report(*flooded.checks, *levels, notices=flooded.notices)
    lines = render(graded, Screen(), "Full report: here").split("\n")
    assert len(lines) <= 24
    assert max(map(len, lines)) <= 80


def test_a_long_transcript_keeps_its_first_and_last_calls():
    fault = replace(FAULT, transcript=tuple(f"step({n})" for n in range(100)))
    text = render(report(outcome("a", "failed", fault=fault)), Screen())
    assert ">>> step(0)" in text
    assert ">>> step(99)\n   expected 2, got 3" in text


def test_a_submission_cannot_send_escape_sequences():
    text = render(filled_with(NASTY), Screen(rows=60))
    assert "\\x1b[2J" in text
    assert not re.search("[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800\u202e]", text)


@pytest.mark.parametrize(("no_color", "coloured"), [("", True), ("1", False)])
def test_no_color_is_honoured(monkeypatch, no_color, coloured):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("NO_COLOR", no_color)
    assert ("\x1b[" in render(every_status(), Screen.of(Console()))) is coloured


@pytest.mark.parametrize(("percent", "status"), [(None, 1), ("75", 0), ("75.01", 1), ("0", 0)])
def test_the_threshold_is_a_share_of_what_can_be_checked(percent, status):
    graded = report(
        outcome("a", "passed", "3"), outcome("b", "failed"), outcome("c", "needs-review", "96")
    )
    assert Threshold(percent and Decimal(percent)).exit_status(graded) == status


def test_no_threshold_excuses_an_error_or_a_refusal():
    anything = Threshold(Decimal(0))
    assert anything.exit_status(every_status()) == 2
    assert anything.exit_status(report(outcome("a", "failed"), refused=True)) == 1


@pytest.mark.parametrize(("ending", "rest"), [("ends", []), ("is stopped", ["(is stopped)"])])
def test_a_dialogue_says_how_the_program_ends_only_if_that_differs(ending, rest):
    wrong = Exchange(Line("B", mark=(0, 1)), Line("C", mark=(0, 1)))
    run = Dialogue((wrong, Exchange(Line(note="ends"), Line(note=ending))), placed=True)
    assert [row.text for row in dialogue.as_rows(run, 12)] == ["B", "C", *rest]
