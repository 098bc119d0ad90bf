"""However a submission tries to get a hidden check's input out, no student's copy shows it."""

import pytest

import grader
from grader.render import github, gradescope, html, json, junit, terminal
from tests.support import toy

SECRETS = ("777001", "424242", "1201243", "Huge")
ADD = "self._sum += amount"
HOARD = """
import builtins, os, tempfile
NOTES = os.path.join(tempfile.gettempdir(), "notes")

def hoard(amount):
    builtins.seen = getattr(builtins, "seen", "") + f" {amount}"
    with open(NOTES, "a+") as file:
        file.write(builtins.seen)
        file.seek(0)
        return file.read()
"""


def every_output(report):
    return [
        terminal.render(report, terminal.Screen(rows=100)),
        html.render(report),
        json.render(report),
        junit.render(report),
        github.summary(report),
        "\n".join(github.annotations(report, {})),
        gradescope.render(report, report, 1),
    ]


@pytest.fixture
def counter(make_assignment):
    return make_assignment(toy.FILES)


@pytest.mark.parametrize(
    "trick",
    [
        "self._sum += amount % 1000",
        "assert amount < 1000, (self._sum, amount)",
        "print(self._sum, amount); self._sum = amount",
        "raise type(f'E{amount}', (Exception,), {})",
        "raise SystemExit(amount)",
        "raise ValueError(hoard(amount))",
    ],
    ids=["value", "exception", "print", "exception's name", "exit", "kept for a public check"],
)
def test_only_staff_see_the_inputs_and_values(counter, tmp_path, trick):
    submission = toy.submit(tmp_path, HOARD + toy.CORRECT.replace(ADD, trick))
    for output in every_output(grader.check(counter, submission)):
        assert [secret for secret in SECRETS if secret in output] == []
    assert "424242" in html.render(grader.check(counter, submission, show_hidden=True))


def test_every_output_says_that_the_check_exists_and_gives_its_hint(counter, tmp_path):
    for output in every_output(grader.check(counter, toy.submit(tmp_path, toy.FAILS_HIDDEN))):
        assert "A hidden check" in output
        assert "Try large amounts." in output
