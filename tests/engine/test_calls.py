import subprocess
import sys

import pytest

COUNT = "def get_count(self):\n        return sum(self._history)"
HALF = "return sum(self._history) / 2"


def one_check(*steps):
    return f"- {{name: one, about: It counts, new: zero, steps: [{', '.join(steps)}]}}"


@pytest.mark.parametrize(
    ("steps", "old", "new", "message"),
    [
        (
            ["{adds: o}", "{expect: {getCount: 1}}"],
            *(COUNT, "def get_count(self): return True", "expected 1, got True"),
        ),
        (
            ["{expect: {getCount: 0}}"],
            *(COUNT, "def get_count(self): return 0.0", "expected 0, got 0.0"),
        ),
        (
            ["{adds: o}", "{expect: {getHistory: [0, 1]}}"],
            *("list(self._history)", "[False, True]", "expected [0, 1], got [False, True]"),
        ),
        (["{adds: t}", "{expect: {getHalf: 1}}"], HALF, "return 1.01", "expected 1, got 1.01"),
        (
            ["{adds: o}", "{expect: {getHalf: {near: 0.4, within: 0.2}}}"],
            *(HALF, "return 0.7", "expected 0.4, give or take 0.2, got 0.7"),
        ),
        (
            ["{expect: {getLabel: {pattern: 'Count: \\d'}}}"],
            *('f"Count', 'f"A Count', 'expected "Count: ", then a digit, got "A Count: 0"'),
        ),
        (
            ["{expect: {getLabel: {trimmed: ' Count: 0 '}}}"],
            *("Count: ", "Count:", 'expected " Count: 0 ", got "Count:0"'),
        ),
        (
            ["{expect: {getCount: {one_of: [0, 1]}}}"],
            *(COUNT, "def get_count(self): return 2", "expected 0 or 1, got 2"),
        ),
        (
            ["{call: add, args: [-1], raises: ValueError}"],
            *("amount < 0", "False", "expected ValueError, but add() returned normally"),
        ),
        (
            ["{call: add, args: [-1], raises: true}"],
            *("ValueError", "ValeError", "expected an exception, but add() threw NameError"),
        ),
        (["{adds: o}"], "amount < 0", "amount > 0", "add() threw ValueError: negative"),
        (
            ["{call: show, prints: Now 0}"],
            *('"Now"', '"now"', 'expected show() to print "Now 0", got "now 0\\n"'),
        ),
        (
            ["{adds: t}", "{call: copy, as: twin}", "{expect: {getCount: 2}, on: twin}"],
            *("Counter(sum(self._history))", "Counter(0)", "expected 2, got 0"),
        ),
        (
            [
                "{new: Counter, args: [5], as: five}",
                "{call: absorb, args: [{ref: five}]}",
                "{expect: {getCount: 5}}",
            ],
            *("other.get_count()", "1", "expected 5, got 1"),
        ),
        (
            ["{call: getCount, as: was}", "{call: show}", "{expect: {getCount: {same_as: was}}}"],
            *('print("Now"', 'self.add(1); print("Now"', "expected the same as was (0), got 1"),
        ),
        (
            ["{adds: ot}", "{expect: {getLabel: {from: reference}}}"],
            *("Count: ", "Total: ", 'expected "Count: 3", got "Total: 3"'),
        ),
        (
            ["{call: add, args: [-1], returns: {from: reference}}"],
            *("amount < 0", "False", "expected an exception, but add() returned normally"),
        ),
        (
            ["{call: show, prints: {from: reference}}"],
            *('"Now"', '"At"', 'expected show() to print "Now 0\\n", got "At 0\\n"'),
        ),
    ],
)
def test_a_step_passes_the_solution_and_fails_a_fault(grade, steps, old, new, message):
    assert grade(one_check(*steps)).score == 10
    report = grade(one_check(*steps), old, new)
    assert (report.score, report.exit_status) == (0, 1)
    assert report.checks[0].message.startswith(message)


@pytest.mark.parametrize(
    ("old", "new", "transcript"),
    [
        ("append(amount)", "append(1)", ['counter.add_all("oot")']),
        (
            "append(amount)\n\n    def add_all",
            "append(1)\n\n    def unused",
            ["counter.add(1)", "counter.add(1)", "counter.add(2)"],
        ),
        (
            HALF,
            "self.add(9); return 0.5",
            ["counter.add(1)", "counter.get_half()", "counter.add(1)", "counter.add(2)"],
        ),
    ],
    ids=["folded", "without the method to fold into", "with an accessor that changes state"],
)
def test_a_transcript_is_as_short_as_still_shows_the_fault(grade, tmp_path, old, new, transcript):
    steps = "{adds: o}", "{expect: {getHalf: 0.5}}", "{adds: ot}", "{expect: {getCount: 4}}"
    [cause] = grade(one_check(*steps), old, new).causes
    assert list(cause.fault.transcript) == [
        *("counter = Counter(0)", *transcript, "counter.get_count()")
    ]
    command = [sys.executable, "-c", cause.fault.reproduce]
    assert subprocess.check_output(command, cwd=tmp_path, text=True).strip() == cause.fault.actual


CASES = """
- name: one
  about: It adds
  new: zero
  cases: {amount: [1, 7], half: [0.5, {from: reference}]}
  steps: [{call: add, args: [{case: amount}]}, {expect: {getHalf: {case: half}}}]
"""


def test_every_case_starts_afresh_and_any_one_fails_the_check(grade):
    assert grade(CASES).score == 10
    [outcome] = grade(CASES, "append(amount)", "append(min(amount, 6))").checks
    assert outcome.message == "expected 3.5, got 3.0"


def test_keeps_catches_a_call_that_changes_state(grade):
    checks = one_check("{call: show, keeps: [getCount]}")
    assert grade(checks).score == 10
    [outcome] = grade(checks, "def show(self):", "def show(self):\n        self.add(1)").checks
    assert outcome.status == "failed"
    assert outcome.message.endswith("(0), got 1")


@pytest.mark.parametrize(
    ("old", "new", "summary", "hint"),
    [
        ("[start]", "[1 // start]", "The constructor of Counter crashes with ZeroDiv", ""),
        ("[start]", "[strat]", "The constructor of Counter crashes with NameError", ""),
        (COUNT, "def get_count(self): self.sum", "get_count() crashes with Attr", ""),
        (COUNT, "def get_count(self): return '0'", "get_count() returns text instead of int", ""),
        (COUNT, "def get_count(self): raise ValueError", "crashes with ValueError", "Add up"),
    ],
)
def test_an_accident_is_not_told_as_the_checks_own_rule(grade, old, new, summary, hint):
    checks = one_check("{expect: {getCount: 0}}").replace("new:", "hint: Add up, new:")
    [cause] = grade(checks, old, new).causes
    assert summary in cause.fault.summary
    assert cause.hint == hint


def test_the_program_survives_a_call_that_is_meant_to_throw(grade, tmp_path):
    steps = "{call: add, args: [-1], raises: true}", "{adds: t}", "{expect: {getHalf: 1}}"
    [cause] = grade(one_check(*steps), HALF, "return 7.0").causes
    assert cause.fault.transcript[1] == "counter.add(-1)  # raises"
    command = [sys.executable, "-c", cause.fault.reproduce]
    assert subprocess.check_output(command, cwd=tmp_path, text=True) == "7.0\n"
