import pytest

import grader
from grader.checks.explore.arguments import read_constants
from grader.model.errors import GraderError
from grader.model.submission import SourceFile, Submission
from grader.spec import SpecError
from tests.support.bank import CHECKS, MAIN, REFERENCE, changed, files


@pytest.fixture
def grade(make_assignment, tmp_path):
    def grade(code, **parts):
        (tmp_path / "account.py").write_text(code, encoding="utf-8")
        return grader.check(make_assignment(files(**parts)), tmp_path / "account.py")

    return grade


def failed(report):
    return [one.check.name for one in report.checks if one.status.lost]


def test_a_rewrite_with_other_exceptions_and_chatter_passes(grade):
    code = changed(REFERENCE, "ValueError", "RuntimeError")
    code = changed(code, "self._balance += amount", "self._balance += amount; print(amount)")
    assert grade(code).score == 30


@pytest.mark.parametrize(
    ("old", "new", "loses"),
    [
        ("amount + fee > self._balance", "amount + fee >= self._balance", ["withdraw"]),
        ("amount <= 0", "amount < 0", ["deposit"]),
        ("return self._balance", "return self._balance + 1", ["balance"]),
        (">= 3", "> 3", ["withdraw", "balance"]),
    ],
)
def test_a_fault_costs_the_checks_that_watch_it(grade, old, new, loses):
    assert failed(grade(changed(REFERENCE, old, new))) == loses


def test_a_refusal_that_no_check_watches_still_fails(grade):
    checks = changed(CHECKS, "watch: withdraw", "watch: deposit")
    report = grade(changed(REFERENCE, "amount + fee > self._balance", "True"), checks=checks)
    assert "balance" in failed(report)


def test_an_accessor_that_crashes_in_the_reference_is_not_watched_there(grade):
    crashing = changed(
        REFERENCE, "return self._balance", "return self._balance**2 // self._balance"
    )
    assert grade(REFERENCE, reference=crashing).score == 30
    wrong = changed(REFERENCE, "return self._balance", "return 0")
    assert failed(grade(wrong, reference=crashing)) == ["balance"]


def test_a_hidden_check_follows_a_public_cause_without_changing_it(grade):
    code = changed(REFERENCE, "return self._balance", "return self._balance + 1")
    secret = "  - {name: secret, about: More, hidden: true, explore: use, watch: getBalance}\n"
    [alone] = grade(code).causes
    [joined] = grade(code, checks=CHECKS + secret).causes
    assert joined.checks == ("balance", "secret")
    assert (joined.id, joined.fault, joined.hidden) == (alone.id, alone.fault, False)


def test_a_hidden_exploration_shows_no_scenario(grade):
    checks = changed(CHECKS, "watch: withdraw", "watch: withdraw, hidden: true")
    report = grade(changed(REFERENCE, "fee > self", "fee >= self"), checks=checks)
    [cause] = report.causes
    assert cause.hidden
    assert not (cause.fault.transcript or cause.fault.reproduce or cause.fault.evidence)


def test_functions_are_explored_at_their_boundaries(make_assignment, tmp_path):
    reference = "def grade(mark):\n    return 'pass' if mark >= 55 else 'fail'\n"
    assignment = make_assignment(
        {
            "assignment.yaml": """
                format: 1
                name: marks
                languages: {python: {files: [marks.py]}}
                references: [model/marks.py]
                suites: [checks.yaml]
                functions: {grade: {params: {mark: int}, returns: text}}
                explorations: {all: {calls: [grade], ranges: {mark: [0, 100]}, effort: 500}}
                """,
            "checks.yaml": """
                format: 1
                level: L1
                checks: [{name: grade, about: 55 passes, points: 1, explore: all, watch: grade}]
                """,
            "model/marks.py": reference,
        }
    )
    (tmp_path / "marks.py").write_text(changed(reference, ">=", ">"), encoding="utf-8")
    [cause] = grader.check(assignment, tmp_path / "marks.py").causes
    assert cause.fault.transcript == ("grade(55)",)


@pytest.mark.parametrize(
    ("part", "old", "new", "message"),
    [
        ("main", "[deposit, withdraw]", "[deposit, withdrew]", r"yaml:16: .*mean 'withdraw'"),
        ("main", "effort: 1000", "effort: 1", r"yaml:\d+: .*effort must be from 10"),
        ("main", "effort: 1000", "avoid: {balance: 0}", r"yaml:18: .*mean 'getBalance'"),
        ("main", "[1, 50]", "[50, 1]", r"yaml:\d+: .*\[least, greatest\]"),
        ("checks", "watch: deposit", "watch: deposits", r"checks.yaml:5: .*mean 'deposit'"),
        ("checks", "watch: deposit", "watch: deposit, after: open", r"checks.yaml:5: .*'open'"),
        ("checks", "watch: deposit", "watch: deposit, budget: 0", r"checks.yaml:5: .*budget"),
    ],
)
def test_a_mistake_is_named_with_its_line(make_assignment, part, old, new, message):
    text = changed({"main": MAIN, "checks": CHECKS}[part], old, new)
    with pytest.raises(SpecError, match=message):
        make_assignment(files(**{part: text}))


def test_a_state_that_cannot_be_reached_is_reported(make_assignment):
    main = MAIN + "    through: {getBalance: -1}\n"
    with pytest.raises(GraderError, match="No scenario of 'use' shows deposit"):
        make_assignment(files(main=main))


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("python", '"""Up to 9."""\nx2 = -1_000 // 2.5  # not 8, "no"\ny = \'a#b\'\n'),
        ("java", '/** Up to 9. */ long x2 = -1_000L / 2.5f; // not 8, "no"\nString y = "a#b";'),
    ],
)
def test_constants_come_from_code_and_never_from_comments(language, text):
    source = SourceFile("code", text)
    found = read_constants(
        Submission(id="", sha256="", files=(), language=language, sources=(source,))
    )
    assert (found.numbers, found.words) == ((-1000, 0, 2.5, 1000), ("a#b",))


def test_only_a_check_that_goes_past_over_sees_a_missing_stop(make_assignment, tmp_path):
    reference = (
        "class Dial:\n    _turns = 0\n    def get_turns(self): return self._turns\n"
        "    def turn(self): self._turns = min(self._turns + 1, 3)\n"
    )
    assignment = make_assignment(
        {
            "assignment.yaml": """
                format: 1
                name: dial
                languages: {python: {files: [dial.py]}}
                references: [model/dial.py]
                suites: [checks.yaml]
                classes: {Dial: {constructor: {}, methods: {turn: {}, getTurns: {returns: int}}}}
                explorations: {all: {of: Dial, calls: [turn], over: {getTurns: 3}, effort: 50}}
                """,
            "checks.yaml": """
                format: 1
                level: L1
                points: 2
                checks:
                  - {name: stops, about: It stops, explore: all, watch: getTurns}
                  - {name: counts, about: Counts, explore: all, watch: getTurns, past_over: false}
                """,
            "model/dial.py": reference,
        }
    )
    for limit, loses in (("9", ["stops"]), ("2", ["stops", "counts"])):
        (tmp_path / "dial.py").write_text(changed(reference, "3", limit), encoding="utf-8")
        assert failed(grader.check(assignment, tmp_path / "dial.py")) == loses
