from pathlib import Path

import pytest
from click.testing import CliRunner

import grader
from grader.authoring.hollow import find_hollows
from grader.cli import main
from grader.spec import bundled_names

CASES = Path(__file__).resolve().parents[1] / "data/cases/authoring"
POSTCODE = "functions: {is_postcode: {params: {code: text}, returns: bool}}\n"
PARITY = (
    "functions: {odd: {params: {n: int}, returns: bool}, half: {params: {n: int}, returns: int}}\n"
)
MODEL = "def odd(n):\n    return n % 2 == 1\n\ndef half(n):\n    return n // 2\n"
STUBS = "def odd(n):\n    pass\n\ndef half(n):\n    pass\n"
TESTS = """\
from work import *

def test_even():
    assert not odd(2)

def test_odd():
    assert odd(1)

def test_half():
    assert half(5) == 2
"""


def typed(name, argument, result):
    return f"steps: [{{call: {name}, args: [{argument}], returns: {result}}}]"


ODD = [typed("odd", 1, "true"), typed("odd", 2, "false")]
HALF = typed("half", 4, 2)


@pytest.fixture
def validate(tmp_path):
    def run(api, checks, model=MODEL, starter=None, excused="{}", tests=TESTS, file="work.py"):
        language = "python" if file.endswith(".py") else "java"
        listed = "".join(f"- {{name: c{n}, about: Right, {c}}}\n" for n, c in enumerate(checks))
        files = {
            "assignment.yaml": "format: 1\nname: work\n"
            f"languages: {{{language}: {{files: [{file}]}}}}\n"
            f"references: [reference]\nstarters: [{'starter' * bool(starter)}]\n"
            f"repair_penalty: 10\nsamples: verdicts.yaml\nsuites: [suite.yaml]\n{api}",
            "suite.yaml": f"format: 1\nlevel: L1\npoints: 12\nchecks:\n{listed}",
            "verdicts.yaml": f"format: 1\nsamples: []\nexcused: {excused}\n",
            f"reference/{file}": model,
            f"starter/{file}": starter or "",
            "test_work.py": tests,
        }
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_text(text)
        args = ["validate", str(tmp_path), "--jobs", "1"]
        result = CliRunner().invoke(main, args, catch_exceptions=False)
        return result.exit_code, result.output

    return run


def refused(result, words):
    status, output = result
    assert status == 1, output
    assert words in output


def holds(result):
    assert result[0] == 0, result[1]


@pytest.mark.java
@pytest.mark.parametrize("name", bundled_names())
def test_no_bundled_suite_is_hollow(name):
    assert find_hollows(grader.load_assignment(name)) == []


def test_a_search_that_finds_one_answer_is_refused(validate):
    model = (CASES / "constant-answer-full-marks/postcode.py").read_text()
    api = POSTCODE + "explorations: {e: {calls: [is_postcode], arguments: {code: [a, b, c]}}}"
    result = validate(api, ["explore: e, watch: is_postcode"], model)
    refused(result, "If is_postcode always returns False, it passes c0. Give an input")


def test_examples_that_all_throw_are_refused(validate):
    throws = [f"steps: [{{call: half, args: [{n}], raises: true}}]" for n in (0, 1)]
    result = validate(PARITY, [*ODD, *throws], MODEL.replace("n // 2", "n // 0"))
    refused(result, "If half always throws")


@pytest.mark.parametrize(("body", "status"), [("False", 0), ("self.size > 9", 1)])
def test_an_accessor_may_be_constant_only_if_it_is_written_so(validate, body, status):
    api = "classes: {Box: {constructor: {}, methods: {full: {returns: bool}}}}\n"
    api += "explorations: {e: {of: Box}}"
    model = f"class Box:\n    size = 0\n\n    def full(self):\n        return {body}\n"
    assert validate(api, ["explore: e, watch: full"], model)[0] == status


@pytest.mark.parametrize(
    "case", ["no-behaviour-check-full-marks/model.py", "empty-starter-validates-100/days.py"]
)
def test_a_suite_of_names_alone_is_refused(validate, case):
    name = "digits" if "model" in case else "gap"
    api = f"functions: {{{name}: {{params: {{n: any}}, returns: int}}}}"
    result = validate(api, [f"api: [{name}]"], (CASES / case).read_text())
    refused(result, "No check of behaviour has points")


def test_one_example_is_sound_beside_others(validate):
    holds(validate(PARITY, [*ODD, HALF], starter=STUBS))


def test_examples_with_one_answer_are_refused(validate):
    result = validate(PARITY, [*ODD, HALF, typed("half", 5, 2)])
    refused(result, "If half always returns 2, it passes c2 and 1 more")


def test_a_suite_that_constants_pass_whole_is_refused(validate):
    refused(validate(PARITY, [ODD[0], HALF]), "If odd always returns True")


def test_a_part_that_nothing_calls_is_refused_unless_excused_or_given(validate):
    refused(validate(PARITY, ODD, starter=STUBS), "No check of behaviour calls half. Add")
    holds(validate(PARITY, ODD, excused="{half: A TA reads it}"))
    holds(validate(PARITY, ODD, starter=MODEL.replace("return n % 2 == 1", "pass")))
    status, output = validate(PARITY, ODD, excused="{halve: A TA reads it}")
    assert status == 2
    assert "verdicts.yaml:3: " in output


def test_a_test_file_covers_what_it_names_and_a_stub_may_pass_a_few_tests(validate):
    holds(validate(PARITY, ["pytest: test_work.py"], starter=STUBS))


def test_a_test_file_covers_nothing_else_and_a_stub_may_not_pass_most(validate):
    tests = TESTS.replace("half(5) == 2", "not odd(4)")
    result = validate(PARITY, ["pytest: test_work.py"], starter=STUBS, tests=tests)
    refused(result, "No check of behaviour calls half")
    refused(result, "c0 (L1) gives points to the starter")


def test_a_starter_must_build_even_if_it_can_be_repaired(validate):
    result = validate(PARITY, [*ODD, HALF], starter=STUBS.replace("odd(n):", "odd(n)"))
    refused(result, "The starter does not build")


@pytest.mark.java
def test_a_java_starter_without_its_nested_class_is_refused(validate):
    model = (CASES / "java-starter-does-not-compile/Chain.java").read_text()
    starter = model.replace("public static class Link {}", "").replace("return n;", "return 0;")
    api = "classes: {Chain: {constructor: {}, methods: {add: {}, size: {returns: int}}}}"
    steps = "steps: [{new: Chain}, {expect: {size: 0}}, {call: add}, {expect: {size: 1}}]"
    refused(validate(api, [steps], model, starter, file="Chain.java"), "does not build")


def test_an_unquoted_version_is_told_to_add_quotes(tmp_path):
    (tmp_path / "assignment.yaml").write_text(
        "format: 1\nname: a\nlanguages: {python: {files: [a.py], version: 3.11}}\nsuites: []\n"
    )
    with pytest.raises(grader.GraderError, match=r'Put it in double quotes: "3\.11"'):
        grader.load_assignment(tmp_path)
