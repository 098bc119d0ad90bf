import subprocess

import pytest

import grader
from grader.spec import SpecError

ASSIGNMENT = """\
format: 1
name: fare
suites: [suite.yaml]
references: [reference]
limits: {check_seconds: 0.5, hangs_per_level: 2, output_mb: 1}
"""
FARE = '#!/bin/sh\nif [ "$1" -lt 4137 ]; then echo short; else echo long; fi\n'


@pytest.fixture
def load(make_assignment):
    def run(*checks):
        listed = (
            f"- {{name: c{n}, about: It works, run: fare, {c}}}" for n, c in enumerate(checks)
        )
        suite = "format: 1\nlevel: L1\npoints: 12\nchecks:\n" + "\n".join(listed)
        return make_assignment(
            {"assignment.yaml": ASSIGNMENT, "suite.yaml": suite, "reference/fare": FARE}
        )

    return run


@pytest.fixture
def grade(load, tmp_path):
    def run(script, *checks, name="fare"):
        if isinstance(script, str):
            script = (script if script.startswith("#!") else f"#!/bin/sh\n{script}\n").encode()
        (tmp_path / name).write_bytes(script)
        return grader.check(load(*checks), tmp_path)

    return run


@pytest.mark.parametrize(
    ("script", "check"),
    [
        ('echo "$2|$1"', "cases: [{args: [a b, 3], prints: '3|a b'}]"),
        ("cat", "cases: [{stdin: é, prints: é}]"),
        ("cat", "output: json, cases: [{stdin: [1, {a: true}], prints: [1, {a: true}]}]"),
        ("printf ' [ 1.0,\\n2 ]'", "output: json, cases: [{prints: [1, 2]}]"),
        ("printf 'a  \\r\\nb\\r\\n\\r\\n'", 'cases: [{prints: "a\\nb"}]'),
        ("echo ' a   b'", "output: words, cases: [{prints: a b}]"),
        ("echo b", "cases: [{prints: {one_of: [a, b]}}]"),
        ("true", "cases: [{prints: a, may_be_silent: true}]"),
        ("echo a; echo debug >&2; exit 3", "cases: [{prints: a}]"),
        ("exit 3", "cases: [{exits: 3}]"),
        ('echo "$1"', "args: [$n], variables: {n: 1}, cases: [{with: {n: 2}, prints: '2'}]"),
        ("test -e left || echo new; touch left", "cases: [{prints: new}, {prints: new}]"),
    ],
)
def test_right_output_passes(grade, script, check):
    [outcome] = grade(script, check).checks
    assert (outcome.status, outcome.message) == ("passed", "")


@pytest.mark.parametrize(
    ("script", "check", "message"),
    [
        ("echo b", "cases: [{prints: a}]", 'expected "a", got "b"'),
        ("echo 1", "output: json, cases: [{prints: true}]", "expected true, got 1"),
        ("echo True", "output: json, cases: [{prints: true}]", "which is not one JSON value"),
        ("true", "cases: [{prints: a}]", 'expected "a", got nothing'),
        ("exit 1", "cases: [{exits: 0}]", "expected exit status 0"),
        ("echo long", "cases: [{args: [5], prints: {from: reference}}]", 'expected "short"'),
        ("yes", "cases: [{prints: y}]", "The program printed"),
    ],
)
def test_wrong_output_fails_and_says_how(grade, script, check, message):
    [outcome] = grade(script, check).checks
    assert outcome.status == "failed"
    assert message in outcome.message


BOUNDARY = (
    "args: [$km], variables: {km: 0}, "
    "generate: {vary: {km: {from: 0, to: 100000}}, boundaries: [km]}"
)


@pytest.mark.parametrize(("limit", "score"), [(4136, 0), (4137, 12), (4138, 0)])
def test_generated_inputs_stand_on_both_sides_of_a_boundary(grade, limit, score):
    assert grade(FARE.replace("4137", str(limit)), BOUNDARY).score == score


def test_the_command_in_the_report_shows_the_fault(grade, tmp_path):
    check = """cases: [{args: ["it's $HOME"], stdin: "100% `id`", prints: a}]"""
    [cause] = grade('echo "$1"; cat', check).causes
    (tmp_path / "fare").chmod(0o755)
    shown = subprocess.check_output(["sh", "-c", cause.fault.reproduce], cwd=tmp_path, text=True)
    assert shown == "it's $HOME\n100% `id`"


def test_hangs_are_paid_for_only_so_often(grade):
    report = grade("sleep 60", *["cases: [{prints: a}]"] * 4)
    assert [one.status for one in report.checks] == ["failed", "failed", "blocked", "blocked"]
    assert len(report.causes) == 1


@pytest.mark.parametrize(
    ("name", "script"),
    [
        ("fare", b"#!/bin/sh\r\necho a\r\n"),
        ("fare", b"\xef\xbb\xbf#!/bin/sh\necho a\n"),
        ("fare", "#!/bin/sh\r\necho a\r\n".encode("utf-16")),
        ("fare", b"#!/opt/homebrew/bin/python3.13\nprint('a')\n"),
        ("fare", b"echo a\n"),
        ("Fare.py", b"print('a')\n"),
    ],
)
def test_a_script_runs_as_it_did_on_the_students_machine(grade, name, script):
    assert grade(script, "cases: [{prints: a}]", name=name).score == 12


def test_a_language_that_this_machine_lacks_goes_to_a_ta(grade):
    report = grade("#!/usr/bin/env no-such-language\n", "cases: [{prints: a}]")
    assert (report.checks[0].status, report.pending) == ("needs-review", 12)


def test_the_program_cannot_read_the_reference(load, tmp_path):
    assignment = load("cases: [{args: [1], prints: short}]")
    (tmp_path / "fare").write_text(f'#!/bin/sh\nsh {assignment.references[0]}/fare "$1"\n')
    report = grader.check(assignment, tmp_path)
    assert report.score == (0 if report.subject.isolation == "confined" else 12)


@pytest.mark.parametrize(
    ("check", "remedy"),
    [
        ("cases: [{stdin: a}]", "needs `prints`, `exits` or `writes`"),
        ("args: [$m], variables: {n: 1}, cases: [{exits: 0}]", "Declare 'm' under `variables`"),
        ("args: [$n], variables: {n: $n}, cases: [{exits: 0}]", "defined by itself"),
        ("variables: {n: 1}, generate: {vary: {n: [1]}}", "Name `boundaries`"),
    ],
)
def test_a_mistake_names_its_line_and_remedy(load, check, remedy):
    with pytest.raises(SpecError, match=r"suite\.yaml:5") as raised:
        load(check)
    assert remedy in str(raised.value)


@pytest.mark.parametrize(
    ("script", "groups"),
    [
        ('echo "Answer: $1"', [3]),
        ('echo "$1"; echo done', [3]),
        ('echo "$1" | tr a-z A-Z', [3]),
        ('echo "not $1"', [1, 1, 1]),
        (
            '[ "$1" = c ] && echo "no room" >&2 || echo "no file" >&2; exit 1',
            [2, 1],
        ),
    ],
)
def test_failures_are_joined_by_how_they_are_wrong(grade, script, groups):
    checks = (f"cases: [{{args: [{word}], prints: {word}}}]" for word in "abc")
    assert [len(cause.checks) for cause in grade(script, *checks).causes] == groups


def test_the_smallest_failing_input_is_shown_with_its_lines(grade):
    cases = 'cases: [{args: [12345], prints: x}, {args: [1], prints: "1\\n2"}]'
    [cause] = grade('echo "$1"; echo 3', cases).causes
    assert "./fare 1 <" in cause.fault.reproduce
    assert (cause.fault.expected_text, cause.fault.actual_text) == ("1\n2", "1\n3")
