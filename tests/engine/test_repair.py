"""Code that does not compile is graded as a repaired copy, where the assignment asks for it."""

import json
from dataclasses import replace
from decimal import Decimal
from pathlib import Path

import pytest

import grader
from grader import intake
from grader.model.calls import Raised
from grader.model.errors import GraderError
from grader.model.outcomes import STUB_MESSAGE, Status
from grader.render import gradescope
from grader.scenarios.matchers import Raises
from grader.typos import is_typo
from grader.workspace import Workspace

ROOT = Path(__file__).parents[2]
CASES = ROOT / "tests/data/cases/feedback"
java = pytest.mark.java

JAVA = """\
public class Till {
    private int total;

    public void addCoin(int value) {
        if (value > 0) {
            total += Math.min(value, 100);
        }
    }

    public int getTotal() {
        return total;
    }

    public String label() {
        return "Total: " + getTotal();
    }
}
"""
PYTHON = '''\
LIMIT = 100


class Till:
    """Counts coins."""

    most = LIMIT

    def __init__(self):
        self._total = 0

    def addCoin(self, value):
        if value > 0:
            self._total += min(value, self.most)

    def getTotal(self):
        return self._total

    def label(self):
        """For the display."""
        return "Total: " + str(self.getTotal())
'''
SOURCES = {"Till.java": JAVA, "till.py": PYTHON}
ASSIGNMENT = """\
format: 1
name: till
languages: {python: {files: [till.py]}, java: {files: [Till.java]}}
suites: [checks.yaml]
repair_penalty: 10
classes:
  Till:
    constructor: {}
    methods: {addCoin: {params: {value: int}}, getTotal: {returns: int}, label: {returns: text}}
instances:
  till: {new: Till, args: []}
"""
CHECKS = """\
format: 1
level: L1
title: All
checks:
  - {name: builds, about: It builds, api: builds, points: 1}
  - {name: names, about: It has its methods, api: [Till.addCoin, Till.label], points: 1}
  - name: adds
    about: Coins add up
    points: 90
    needs: [builds, names]
    new: till
    steps: [{call: addCoin, args: [5]}, {expect: {getTotal: 5}}]
  - name: labels
    about: The label has the total
    points: 4
    new: till
    steps: [{expect: {label: "Total: 0"}}]
  - {name: flat, about: No loops, source: ban, constructs: [loop], points: 4}
"""


@pytest.fixture(scope="module")
def till(tmp_path_factory):
    folder = tmp_path_factory.mktemp("till")
    (folder / "assignment.yaml").write_text(ASSIGNMENT)
    (folder / "checks.yaml").write_text(CHECKS)
    return grader.load_assignment(folder)


@pytest.fixture
def slipped(tmp_path):
    def write(name, *changes):
        text = SOURCES[name]
        for old, new in changes:
            assert old in text
            text = text.replace(old, new, 1)
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return write


def repaired(assignment, path):
    with Workspace(assignment, intake.read(path, assignment), assignment.checks) as workspace:
        return workspace.repair()


def words(text):
    return "".join(text.split())


@java
@pytest.mark.parametrize(
    "changes",
    [
        [("100);", "100;")],
        [("100);\n        }", "100);\n")],
        [("0) {", "0)")],
        [("    }\n}", "    }\n")],
        [("return total;", "return total;\n    }")],
        [('"Total: "', '"Total: ')],
        [('"Total: "', "“Total: ”")],
        [("return total", "retrun total")],
        [("total +=", "totl +=")],
        [("int total", "int totla")],
        [("addCoin", "addcoin")],
        [("int total;", "int total"), ("0) {", "0 {"), ("int getTotal", "int gettotal")],
    ],
)
def test_java_slips_are_undone(till, slipped, changes):
    path = slipped("Till.java", *changes)
    text = repaired(till, path).submission.sources[0].text
    assert words(text) == words(JAVA)
    assert text.count("\n") == path.read_text(encoding="utf-8").count("\n")


@pytest.mark.parametrize(
    "changes",
    [
        [("value > 0:", "value > 0")],
        [("self.most)", "self.most")],
        [("return self._total", "return self)._total")],
        [("self._total = 0", "self(._total = 0")],
        [('        return "', '       return "')],
        [("        return self._total", "return self._total")],
        [("            self._total +=", "\t\t\tself._total +=")],
        [('"Total: "', 'Total: "')],
        [('"Total: "', "“Total: ”")],
        [('coins."""', 'coins.""')],
        [("def getTotal", "dfe getTotal")],
        [("= LIMIT", "= LIMT")],
        [("class Till", "class Til")],
        [("Till:", "Till"), ("value):", "value:"), ("def label", "def lable"), ("l())", "l()")],
    ],
)
def test_python_slips_are_undone(till, slipped, changes):
    assert repaired(till, slipped("till.py", *changes)).submission.sources[0].text == PYTHON


@pytest.mark.parametrize(
    ("name", "old", "new", "line"),
    [
        pytest.param("Till.java", '"Total: " + getTotal()', "getTotal()", 15, marks=java),
        ("till.py", '"Total: " + str', '"Total: " + * str', 21),
    ],
)
def test_a_stubbed_method_costs_its_own_checks_in_one_cause(till, slipped, name, old, new, line):
    path = slipped(name, (old, new))
    report = grader.check(till, path)
    (cause,) = report.causes
    assert cause.checks == ("builds", "labels")
    assert cause.fault.location.line == line
    assert "left out the body of `label`" in cause.fault.detail
    assert (report.score, cause.points, report.pending) == (Decimal("85.5"), Decimal("14.5"), 0)
    assert report.subject.sources[0].text == path.read_text()
    assert json.loads(gradescope.render(report, report, 0))["score"] == 85.5


@java
def test_a_name_that_could_be_either_of_two_is_not_guessed(till, slipped):
    changes = ("int total;", "int total, totals;"), ("return total;", "return totalz;")
    text = repaired(till, slipped("Till.java", *changes)).submission.sources[0].text
    assert STUB_MESSAGE in text


def test_a_like_name_with_other_parameters_is_left_alone(till, slipped):
    path = slipped("till.py", ("Till:", "Till"), ("label(self)", "labels(self, width)"))
    assert [patch.change for patch in repaired(till, path).patches] == ["added `:`"]


def test_a_misspelt_python_method_costs_the_penalty_or_less(till, slipped):
    report = grader.check(till, slipped("till.py", ("addCoin", "addcoin")))
    (cause,) = report.causes
    assert (report.score, cause.checks) == (Decimal("89.1"), ("names",))
    assert cause.fault.location.line == 12
    assert "Did you mean addCoin?" in cause.fault.detail

    checks = tuple(replace(check, needs=()) for check in till.checks)
    minor = grader.check(replace(till, checks=checks), slipped("till.py", ("label", "lable")))
    assert (minor.score, minor.adjustments) == (95, ())


def test_without_the_key_or_a_repair_the_code_is_graded_as_it_stands(till, slipped):
    off = grader.check(replace(till, repair_penalty=None), slipped("till.py", ("Till:", "Till")))
    hopeless = grader.check(till, slipped("till.py", ("LIMIT = 100", "This is my homework")))
    for report in (off, hopeless):
        assert (report.score, report.adjustments) == (0, ())
        assert report.checks[-1].status is Status.NEEDS_REVIEW


def test_the_penalty_is_a_percentage(make_assignment):
    with pytest.raises(GraderError, match="from 0 to 100"):
        make_assignment(
            {"assignment.yaml": ASSIGNMENT.replace(": 10", ": 110"), "checks.yaml": CHECKS}
        )


def test_a_stub_does_not_pass_for_an_expected_exception():
    assert Raises().fits(Raised(("Error",), "too much"))
    assert not Raises().fits(Raised(("Error",), STUB_MESSAGE))


def test_two_names_are_no_typo():
    assert is_typo("winset", "winSet")
    assert is_typo("wniSet", "winSet")
    assert not is_typo("scoreA", "scoreB")
    assert not is_typo("a_games", "b_games")
    assert not is_typo("set1", "set2")


@java
@pytest.mark.parametrize(
    ("case", "line", "change"),
    [
        ("compile-error-costs-all/semicolon", 232, "added `;`"),
        ("compile-error-costs-all/missing-return", 235, "throw an error where it returns nothing"),
        ("misspelt-method-blames-caller/submission", 125, "changed `winset` to `winSet`"),
    ],
)
def test_one_slip_in_tennis_has_a_bounded_cost(tennis, case, line, change):
    report = grader.check(tennis, CASES / case)
    (cause,) = report.causes
    assert (report.score, cause.points) == (Decimal("72.9"), Decimal("9.1"))
    assert cause.fault.location.line == line
    assert change in cause.fault.detail
    assert report.exit_status == 1


@java
def test_a_misspelt_declaration_is_blamed_even_without_repairs(tennis):
    case = CASES / "misspelt-method-blames-caller/submission"
    fault = grader.check(replace(tennis, repair_penalty=None), case, level="L0").causes[0].fault
    assert fault.location.line == 125
    assert "Did you mean winset to be winSet?" in fault.detail


@java
def test_the_compiler_s_message_keeps_its_brackets(till, slipped):
    path = slipped("Till.java", ("+ getTotal()", "+ sum(1)"))
    detail = grader.check(replace(till, repair_penalty=None), path).causes[0].fault.detail
    assert "(symbol: method sum(int); location: class Till)" in detail
