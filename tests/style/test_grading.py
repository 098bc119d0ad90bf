import warnings
from dataclasses import replace
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import grader
from grader.checks.source import RULES
from grader.checks.source.headings import HEADINGS
from grader.model.marks import Dismissal, Marks
from grader.model.outcomes import Status
from grader.redaction import redact
from grader.scoring import score
from grader.spec.errors import SpecError
from tests.conftest import ROOT
from tests.support.style import assignment_files, outcomes

NAMES = ["tennis.py", "Tennis.java"]
CASES = ROOT / "tests/data/cases/feedback"
LOOP = "    def {}(self):\n        while self: pass\n"


def reference(name):
    return (ROOT / "reference" / "tennis" / name).read_text(encoding="utf-8")


def starter(name):
    return (ROOT / "testsuites" / "tennis" / "starter" / name).read_text(encoding="utf-8")


def loops(*methods):
    return {"shape.py": "class Shape:\n" + "".join(map(LOOP.format, methods))}


@pytest.fixture(scope="module")
def style(tennis):
    return replace(tennis, checks=tuple(one for one in tennis.checks if one.level == "style"))


@pytest.fixture
def no_loops(make_assignment):
    return make_assignment(
        assignment_files("points: 2, each: 0.75, source: ban, constructs: [loop]")
    )


@pytest.mark.parametrize("name", ["tennis.py", pytest.param("Tennis.java", marks=pytest.mark.java)])
def test_a_reference_gets_all_82_automatic_points(tennis, name):
    report = grader.check(tennis, ROOT / "reference" / "tennis" / name, show_hidden=True)
    assert (report.score, report.pending, report.max_score) == (82, 18, 100)
    assert {level.name: level.score for level in report.levels}["style"] == 15
    assert not any(one.findings for one in report.checks)


def test_a_heading_says_what_is_wrong_and_not_the_rule(no_loops):
    [cause] = score(outcomes(no_loops, loops("area"))).causes
    assert cause.fault.summary == "The code has a while loop where that is not allowed"
    assert HEADINGS.keys() == RULES.keys()


@pytest.mark.parametrize("name", NAMES)
def test_stubs_earn_no_style_points(style, name):
    signed = starter(name).replace("Your name", "A. Student").replace("TODO", "later")
    bare = "sets = 1" if name.endswith(".py") else "class Tennis { private int sets = 1; }"
    for text in (starter(name), signed, bare):
        report = score(outcomes(style, {name: text}))
        assert (report.score, report.pending) == (0, 0)
        [cause] = report.causes
        assert cause.fault.summary == "There is no code of your own to judge yet"
        assert (cause.rule, cause.hint) == ("", "")


@pytest.mark.parametrize("name", NAMES)
def test_the_starter_itself_breaks_no_rule(style, name):
    begun = starter(name).replace('return ""', 'return "Love"', 1)
    assert score(outcomes(style, {name: begun})).score == 15


def test_code_that_the_starter_gave_earns_nothing(make_assignment):
    files = assignment_files("points: 1, source: private-fields")
    files["assignment.yaml"] += "starters: [shape.py]\n"
    files["shape.py"] = "class Shape:\n    def grow(self):\n        self._area = 10\n"
    assignment = make_assignment(files)
    assert score(outcomes(assignment, {"shape.py": "# Mine\n" + files["shape.py"]})).score == 0
    assert score(outcomes(assignment, {"shape.py": files["shape.py"][:-2]})).score == 1


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("tennis.py", "class Tennis:\n    a = 1 ? 2 ? 3\n", "does not parse (see line 2)"),
        ("Tennis.java", "class Tennis {\n int a = 1 +;\n}", "does not parse (see line 2)"),
        ("tennis.py", "class Tennis: a = 1" + "+1" * 20_000, "nested too deeply"),
        ("Tennis.java", "class Tennis { int a = 1" + "+1" * 20_000 + "; }", "nested too deeply"),
        ("tennis.py", "class Tennis: pass\n" + "a = 1\n" * 40_000, "200,000 characters"),
    ],
    ids=["python", "java", "deep-python", "deep-java", "long"],
)
def test_a_file_that_cannot_be_read_leaves_style_to_the_ta(style, name, text, words):
    report = score(outcomes(style, {name: text}))
    assert (report.score, report.pending, report.causes) == (0, 15, ())
    assert all(words in one.message for one in report.checks)


def test_a_students_odd_escape_raises_no_warning_in_the_grader(no_loops):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        assert score(outcomes(no_loops, {"shape.py": 'def grow(): a = "\\d"'})).score == 2


@pytest.mark.parametrize(("count", "points"), [(1, "1.25"), (2, "0.5"), (3, "0"), (500, "0")])
def test_deductions_are_capped(no_loops, count, points):
    [outcome] = outcomes(no_loops, loops(*(f"m{n}" for n in range(count)))).checks
    assert (outcome.status, outcome.score) == (Status.FAILED, Decimal(points))
    assert len(outcome.findings) == min(count, 50)


def test_an_overrule_outlasts_edits_elsewhere(no_loops):
    [finding] = outcomes(no_loops, loops("grow")).checks[0].findings
    marks = Marks(dismissals=(Dismissal(check="rule", finding=finding.id, reason="Fine here"),))
    assert score(outcomes(no_loops, loops("grow")), marks).score == 2
    report = score(outcomes(no_loops, loops("sort", "grow")), marks)
    assert report.score == Decimal("1.25")
    assert [one.location.line for one in report.checks[0].findings] == [3]


def case(style, name):
    """The outcomes that lose points, by their check."""
    text = (CASES / name / "Tennis.java").read_text(encoding="utf-8")
    checks = outcomes(style, {"Tennis.java": text}).checks
    return {one.check.name: one for one in checks if one.status.lost}


def test_documenting_every_method_beats_documenting_nothing(style):
    assert case(style, "doc-score-saturates/no-comments-at-all")["docComments"].score == 0
    lost = case(style, "doc-score-saturates/fields-commented-beside")
    assert {name: one.score for name, one in lost.items()} == {"docComments": Decimal("1.95")}


def test_empty_tags_and_a_stray_comment_are_findings(style):
    [outcome] = case(style, "empty-doc-tags-pass/submission").values()
    stray, *tags = outcome.findings
    assert "before aSets" in stray.message
    assert len(tags) > 15
    assert all("says nothing after @" in one.message for one in tags)
    assert 0 < min(one.points for one in tags) <= max(one.points for one in tags) < stray.points


def test_one_run_of_shifted_braces_is_one_finding(style):
    [outcome] = case(style, "one-slip-many-findings/submission").values()
    assert [one.location.line for one in outcome.findings] == [142]


def documented(written, missing):
    bodies = ['"Grows."'] * written + ["pass"] * missing
    functions = (f"def f{n}(): {body}; a = 1\n" for n, body in enumerate(bodies))
    return {"shape.py": "".join(functions)}


@pytest.mark.parametrize(
    ("written", "missing", "points", "overruled"),
    [(26, 4, "2.6", "2.7"), (0, 4, "0", "0.75"), (0, 100, "0", "0.03"), (6, 1, "2.57", "3")],
)
def test_a_finding_costs_its_share_and_an_overrule_gives_that_back(
    make_assignment, written, missing, points, overruled
):
    keys = "points: 3, proportional: true, source: doc-comments"
    found = outcomes(make_assignment(assignment_files(keys)), documented(written, missing))
    dismissal = Dismissal(check="rule", finding=found.checks[0].findings[0].id, reason="Fine")
    assert score(found).score == Decimal(points)
    assert score(found, Marks(dismissals=(dismissal,))).score == Decimal(overruled)


def test_notes_reach_the_ta_alone_and_cost_nothing(style):
    text = reference("tennis.py").replace("self._a_sets = 0", "self._a_sets = self._spare = 0")
    report = score(outcomes(style, {"tennis.py": text}))
    assert (report.score, report.exit_status) == (15, 0)
    assert ["_spare" in note.message for one in report.checks for note in one.findings] == [True]
    assert not any(one.findings for one in redact(report).checks)


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ("source: private-field", "Did you mean 'private-fields'?"),
        ("source: []", "at least one rule"),
        ("source: ban", "`constructs`, `imports` or `calls`"),
        ("source: ban, constructs: [loops]", "Did you mean 'loop'?"),
        ("source: ban, calls: [a], within: [grew]", "Did you mean 'grow'?"),
        ("source: [ban, require], calls: [a]", "a check each"),
        ("source: indentation, calls: [a]", "`calls` goes with `source: ban` or `require`"),
        ("source: indentation, each: 0.001", "two decimals"),
        ("source: indentation, each: -1", "more than 0"),
        ("source: indentation, each: 1, proportional: true", "not both"),
        ("source: no-extra-files, proportional: true", "Give `each` instead"),
        ("source: indentation, staff_only: true", "`points: 0`"),
    ],
)
def test_a_mistake_in_the_yaml_is_named(make_assignment, keys, words):
    with pytest.raises(SpecError) as raised:
        make_assignment(assignment_files(f"points: 1, {keys}"))
    assert "style.yaml:4" in str(raised.value)
    assert words in str(raised.value)


@pytest.mark.parametrize("name", NAMES)
@settings(max_examples=20)
@given(data=st.data())
def test_any_edit_ends_in_a_verdict_on_real_lines(style, name, data):
    lines = reference(name).split("\n")
    scraps = [
        "",
        "  ",
        "\t",
        "\f",
        ";",
        "{}",
        "/**/",
        "// é",
        "# é",
        "\n",
        "\\\n",
        "\u2028",
        "x=1;",
    ]
    edit = st.tuples(st.integers(0, len(lines) - 1), st.sampled_from(scraps), st.integers(0, 2))
    for index, scrap, how in data.draw(st.lists(edit, max_size=4)):
        lines[index] = (scrap, scrap + lines[index], lines[index] + scrap)[how]
    text = "\n".join(lines)
    for outcome in outcomes(style, {name: text}).checks:
        assert outcome.status is not Status.ERROR, outcome.message
        assert all(text.split("\n")[one.location.line - 1].strip() for one in outcome.findings)
