"""What of a text counts, and what a student is told of it."""

import pytest

from grader.checks.run.cases import Case, Input, as_method
from grader.model.assignment import Comparison
from grader.sandbox import Result
from grader.scenarios.matchers import Equals, Pattern, Phrases

NUMBERS = {"look_for": "numbers", "tolerance": 0.01}
LOOSE = {"ignore": ("case", "punctuation")}


def told(expected, printed, compare, output="lines"):
    rules = as_method(output, Comparison(**compare)).compare
    kind = Phrases if isinstance(expected, tuple) else Equals
    case = Case(input=Input((), ""), prints=kind(expected, rules), compare=Comparison(**compare))
    wrong = case.mismatch(Result(printed.encode(), b"", False, 0, None, "ended"), output)
    return wrong and wrong.detail


@pytest.mark.parametrize(
    ("expected", "printed", "compare"),
    [
        ("Insert Coin:", "insert coin:\n", {"ignore": ("case",)}),
        ("It's done, Ann!", "its  done Ann.\n\n", LOOSE),
        ("Total: 5.", "total 5", LOOSE),
        ("Fare: 12.50", "For 10 km you pay $12.5.", NUMBERS),
        ("2.5", "2.51", NUMBERS),
        ("0.5 -3", ".5 and -$3", NUMBERS),
        ("1234567.5", "1,234,567.50", NUMBERS),
        ("100 200", "100,200", NUMBERS),
        ("0.00001", "1.0E-5", {"look_for": "only_numbers"}),
        ("3 5", "pages 3-5", NUMBERS),
        ("Sum: 7", "3 + 4 = 7", NUMBERS),
        ("Mean: 2.50", "Mean: 2.499", {"tolerance": 0.01}),
        (("too short", "try again"), "Too  short!\nPlease try\nagain.", LOOSE),
        (("owed: 2.5",), "Change owed:2.50", NUMBERS),
    ],
)
def test_what_is_ignored_costs_nothing(expected, printed, compare):
    assert told(expected, printed, compare) is None


@pytest.mark.parametrize(
    ("expected", "printed", "compare", "words"),
    [
        ("Yes!", "yes", {"ignore": ("case",)}, 'expected "Yes!"'),
        ("-5", "5", LOOSE, 'expected "-5"'),
        ("1.5", "1 5", LOOSE, 'expected "1.5"'),
        ("**", "*", LOOSE, 'expected "**"'),
        ("2.5", "2.52", NUMBERS, "expected the number 2.5, give or take 0.01"),
        ("a 1 b 2", "1 and 3", NUMBERS, "The number 2 is missing."),
        ("5", "-5 or 15", NUMBERS, "The number 5 is missing."),
        ("1 2", "2 1", NUMBERS, "The number 2 should come after 1."),
        ("2 1", "2\n1\n0", NUMBERS, "There are 3 numbers, and there should be 2."),
        ("7", " or ".join(map(str, range(99))), NUMBERS, "There are 99 numbers"),
        ("7", "3 and 7", {"look_for": "only_numbers"}, "There are 2 numbers"),
        (str(10**40 + 1), str(10**40), NUMBERS, "is missing"),
        ("1", "9" * 5000 + "e999", NUMBERS, "The number 1 is missing."),
        ("Invalid", "42", NUMBERS, 'expected "Invalid"'),
        ("Mean: 2.50", "Sum: 2.5", {"tolerance": 0.01}, 'expected "Mean: 2.50"'),
        (("valid",), "invalid", {}, '"valid" is missing.'),
        (("owed 5",), "owed 5.5", {}, '"owed 5" is missing.'),
        (("hi", "bye"), "bye hi", {}, '"bye" should come after "hi".'),
        (("hi", "hi"), "hi", {}, '"hi" should come 2 times.'),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_wrong_answer_is_named_in_words(expected, printed, compare, words):
    assert words in told(expected, printed, compare)


@pytest.mark.parametrize(
    ("pattern", "words"),
    [
        (r"(?i).*match.*", 'text that contains "match", in upper or lower case'),
        (r"Game, Set.*", 'text that starts with "Game, Set"'),
        (r"^.*bag\.$", 'text that ends with "bag."'),
        (r".*\S.*", "text that is not blank"),
        (r"[^\n]*\S[^\n]*\s*", "one line of text that is not blank"),
        (r"\$\d+\.\d{2}", '"$", then digits, then ".", then 2 digits'),
        (r"(a|b)+", "text in the form that the assignment describes"),
        (r"[A-F]", "text in the form that the assignment describes"),
    ],
)
def test_a_pattern_is_put_into_words(pattern, words):
    assert Pattern(pattern).describe(repr, {}) == words
    assert Pattern(pattern, "a grade").describe(repr, {}) == "a grade"
