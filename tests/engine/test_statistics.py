import pytest

from grader.spec import SpecError

COUNT = "def get_count(self):\n        return sum(self._history)"
ROUND = "[{adds: o}, {call: getCount, as: count}, {call: getHalf, as: half}]"


def experiment(expect, repeat=5):
    """The counts are 1 to 5."""
    parts = f"setup: [{{new: zero}}], repeat: {repeat}, steps: {ROUND}, expect: [{expect}]"
    return f"- {{name: one, about: It counts, statistics: {{{parts}}}}}"


@pytest.mark.parametrize(
    ("expect", "message"),
    [
        ("{of: count, mean: 3, smallest: 1, largest: 5, distinct: 5}", ""),
        ("{of: count, deviation: {near: 1.58, within: 0.01}}", ""),
        ("{of: half, rises_with: count}", ""),
        ("{of: count, mean: {at_most: 2}}", "expected the mean of count to be at most 2, got 3"),
        (
            "{of: half, falls_with: count}",
            "expected half to fall as count rises, got 0.5 at 1 and 1 at 2",
        ),
    ],
)
def test_measures_cover_every_round(grade, expect, message):
    [outcome] = grade(experiment(expect)).checks
    assert outcome.status == ("failed" if message else "passed")
    assert outcome.message.removeprefix("In 5 rounds: ") == message


@pytest.mark.parametrize("value", ["'3'", "True", "float('nan')", "10**400"])
def test_what_is_no_number_fails_the_check(grade, value):
    report = grade(
        experiment("{of: count, mean: 3}"), COUNT, f"def get_count(self): return {value}"
    )
    assert report.checks[0].status == "failed"


def test_a_late_failure_has_a_short_transcript(grade):
    late = "def get_count(self): return 1 // (900 - len(self._history))"
    [cause] = grade(experiment("{of: count, mean: 3}", repeat=1000), COUNT, late).causes
    assert "ZeroDivisionError" in cause.fault.detail
    assert len(cause.fault.transcript) == 4


def test_an_unknown_result_is_a_mistake(grade):
    with pytest.raises(SpecError, match="Did you mean 'count'"):
        grade(experiment("{of: cuont, mean: 3}"))
