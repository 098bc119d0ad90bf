import pytest
from click.testing import CliRunner

from grader.cli import main

CORRECT = "def sign(n):\n    return (n > 0) - (n < 0)\n"
FILES = {
    "assignment.yaml": """\
format: 1
name: sign
languages: {python: {files: [sign.py]}}
functions: {sign: {params: {n: int}, returns: int}}
references: [reference/sign.py]
starters: [starter/sign.py]
samples: verdicts.yaml
suites: [suite.yaml]
""",
    "suite.yaml": """\
format: 1
level: L1
points: 10
checks:
  - {name: plus, about: Above zero is 1, steps: [{call: sign, args: [5], returns: 1}]}
  - {name: minus, about: Below zero is -1, steps: [{call: sign, args: [-5], returns: -1}]}
""",
    "verdicts.yaml": "format: 1\nsamples:\n- {path: up/sign.py, about: No -1, loses: [minus]}\n",
    "reference/sign.py": CORRECT,
    "starter/sign.py": "def sign(n):\n    return 0\n",
    "up/sign.py": "def sign(n):\n    return int(n > 0)\n",
}


@pytest.fixture
def validate(tmp_path):
    def run(*changes, options=("--jobs", "1")):
        files = dict(FILES)
        for name, old, new in changes:
            assert old in files[name]
            files[name] = files[name].replace(old, new)
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_text(text)
        args = ["validate", str(tmp_path), *options]
        result = CliRunner().invoke(main, args, catch_exceptions=False)
        return result.exit_code, result.output

    return run


def test_a_sound_suite_holds_on_several_cores(validate):
    status, output = validate(options=("--jobs", "2"))
    assert (status, output.splitlines()[-1]) == (0, "The suite holds: 3 of 3 are as declared.")


@pytest.mark.parametrize(
    ("change", "problem"),
    [
        (("reference/sign.py", "(n > 0)", "(n > 5)"), "plus (L1) failed: expected 1, got 0"),
        (("starter/sign.py", "return 0", "return 1"), "plus (L1) gives points to the starter"),
        (("up/sign.py", "int(n > 0)", "n // 5"), "minus should lose points"),
        (("up/sign.py", "int(n > 0)", "0"), "plus (L1) failed"),
        (("verdicts.yaml", "loses", "at_least: 6, loses"), "scores 5, and should score at least 6"),
        (("verdicts.yaml", "loses", "at_most: 4, loses"), "scores 5, and should score at most 4"),
        (("verdicts.yaml", "loses", "review: [plus], loses"), "plus should need review"),
    ],
)
def test_each_shortfall_is_named(validate, change, problem):
    status, output = validate(change)
    assert status == 1
    assert problem in output
    assert output.endswith("The suite falls short: 1 of 3 failed.\n")


def test_a_starter_may_earn_what_its_verdict_declares(validate):
    entry = "samples:\n- {path: starter/sign.py, about: Half given, loses: [minus]}\n"
    changes = ("starter/sign.py", "return 0", "return 1"), ("verdicts.yaml", "samples:\n", entry)
    assert validate(*changes)[0] == 0


def test_a_reference_that_reads_the_clock_is_caught(validate):
    status, output = validate(
        ("reference/sign.py", "(n > 0) - (n < 0)", "__import__('time').time_ns()"),
        ("suite.yaml", "returns: 1}", "returns: {from: reference}}"),
    )
    assert status == 1
    assert "plus records other answers each time" in output


def test_a_reference_that_seldom_answers_otherwise_is_caught(validate):
    # Scenarios start afresh, but what is kept on a library module lasts.
    counting = "import math\n    math.calls = getattr(math, 'calls', 0) + 1\n"
    status, output = validate(
        ("reference/sign.py", "return", f"{counting}    return 0 if math.calls == 15 else"),
        ("suite.yaml", "returns: 1}", "returns: {from: reference}}"),
    )
    assert status == 1
    assert "plus records other answers each time" in output


def test_a_reference_that_is_always_wrong_is_not_put_down_to_chance(validate):
    steps = "returns: {from: reference}}, {call: sign, args: [6], returns: 6}"
    status, output = validate(("suite.yaml", "returns: 1}", steps))
    assert status == 1
    assert "FAIL reference" in output
    assert "each time" not in output


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("[minus]", "[minis]", "Did you mean 'minus'?"),
        ("up/sign.py", "down/sign.py", "There is no sample 'down/sign.py'"),
        ("loses", "looses", "Did you mean 'loses'?"),
    ],
)
def test_a_mistake_in_the_verdicts_has_its_line(validate, old, new, message):
    status, output = validate(("verdicts.yaml", old, new))
    assert status == 2
    assert "verdicts.yaml:3: " in output
    assert message in output


def test_a_surviving_mutant_is_shown_as_a_diff_and_fails_the_suite(validate):
    status, output = validate(options=("--mutants", "--jobs", "1"))
    assert status == 1
    assert "(n >= 0)" in output


def test_mutants_without_a_reference_are_refused_before_anything_is_graded(validate):
    no_reference = ("assignment.yaml", "references:", "# references:")
    status, output = validate(no_reference, options=("--mutants", "--jobs", "1"))
    assert (status, "leave out --mutants" in output, "starter" in output) == (2, True, False)


def test_a_starter_may_not_earn_a_statistics_check(validate):
    check = """\
  - name: steady
    about: Zero has no sign
    statistics:
      repeat: 2
      steps: [{call: sign, args: [0], as: result}]
      expect: [{of: result, mean: {near: 0, within: 0.1}}]
"""
    status, output = validate(("suite.yaml", "checks:\n", "checks:\n" + check))
    assert status == 1
    assert "steady (L1) gives points to the starter" in output
