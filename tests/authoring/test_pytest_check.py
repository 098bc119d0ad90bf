import sys
import textwrap
from decimal import Decimal

import pytest

import grader
from grader.locations import BUNDLED, PACKAGE
from grader.model.errors import GraderError
from grader.model.outcomes import Location

CORRECT = """\
def double(n):
    return 2 * n

def half(n):
    return n / 2
"""

TESTS = """\
    import pytest
    import maths

    def test_double():
        assert maths.double(2) == 4

    @pytest.mark.parametrize("n", [0, 1, 2, 3])
    def test_half(n):
        assert maths.half(n) == n / 2

    class TestBoth:
        def test_undoes(self):
            assert maths.half(maths.double(5)) == 5
"""


@pytest.fixture
def assignment(make_assignment):
    def make(
        tests=TESTS, keys="", files=None, settings="", languages="python: {files: [maths.py]}"
    ):
        return make_assignment(
            {
                "assignment.yaml": "format: 1\nname: maths\nsuites: [suite.yaml]\n"
                f"languages: {{{languages}}}\n{settings}",
                "suite.yaml": "format: 1\nlevel: L1\nchecks:\n"
                f"- {{name: own, about: It adds up, points: 12, pytest: t/test_maths.py, {keys}}}",
                "t/test_maths.py": tests,
                **(files or {}),
            }
        )

    return make


@pytest.fixture
def grade(tmp_path):
    def run(assignment, source=CORRECT, **more):
        for name, text in {"maths": source, **more}.items():
            (tmp_path / f"{name}.py").write_text(textwrap.dedent(text))
        [outcome] = grader.check(assignment, tmp_path).checks
        return outcome

    return run


def test_a_correct_solution_gets_every_point_whatever_it_prints(assignment, grade):
    outcome = grade(assignment(), CORRECT.replace("return 2", "print('{}'); return 2"))
    assert (outcome.status, outcome.score) == ("passed", 12)


@pytest.mark.parametrize("name", ["factor.txt", "factor.ini", "factor.toml"])
def test_a_solution_finds_its_own_data_file(assignment, grade, tmp_path, name):
    (tmp_path / name).write_text("2")
    outcome = grade(assignment(), CORRECT.replace("2 * n", f"int(open({name!r}).read()) * n"))
    assert (outcome.status, outcome.score) == ("passed", 12)


def test_each_test_has_a_share_and_its_cases_divide_that(assignment, grade):
    outcome = grade(assignment(), CORRECT.replace("n / 2", "n // 2"))
    assert (outcome.status, outcome.score) == ("failed", 10)
    assert [(one.id, one.points) for one in outcome.findings] == [
        ("test_half[1]", 1),
        ("test_half[3]", 1),
    ]
    assert outcome.message.startswith(
        "2 of 6 tests did not pass. test_half[1] failed: expected 0.5, got 0."
    )
    assert "0x" not in outcome.message


def test_tests_are_chosen_and_weighted_by_name(assignment, grade):
    keys = "tests: [test_double, TestBoth], weights: {TestBoth: 6}"
    outcome = grade(assignment(keys=keys), CORRECT.replace("n / 2", "n / 0"))
    assert outcome.score == Decimal("1.71")
    assert outcome.fault.location == Location("maths.py", 5)
    assert "ZeroDivisionError" in outcome.message


@pytest.mark.parametrize(
    ("statement", "problem"),
    [
        ("while True: pass", "was still running after 0.5 s"),
        ("import os; os._exit(0)", "ended with exit status 0"),
        ("exit()", "failed: SystemExit"),
        ("input()", "reading from stdin"),
        ("import pytest; pytest.skip()", "was skipped"),
    ],
)
def test_a_test_that_never_returns_costs_its_own_points(assignment, grade, statement, problem):
    source = CORRECT.replace("return 2", f"if n == 2:\n        exec({statement!r})\n    return 2")
    outcome = grade(assignment(keys="seconds: 0.5"), source)
    assert outcome.score == 8
    assert problem in outcome.message


def test_after_too_many_stops_the_earlier_tests_keep_their_points(assignment, grade):
    source = CORRECT.replace("return n / 2", "__import__('os')._exit(1)")
    outcome = grade(assignment(settings="limits: {hangs_per_level: 1}"), source)
    assert outcome.score == 4
    assert "was not run" in outcome.findings[-1].message


def test_an_interrupted_run_earns_nothing_for_what_it_left_out(assignment, grade):
    outcome = grade(assignment(), CORRECT.replace("return n / 2", "raise KeyboardInterrupt"))
    assert outcome.score == 4


@pytest.mark.parametrize(
    ("ending", "problem", "line"),
    [
        ("def broken(:", "Syntax error", 6),
        ("age = input()", "reading from stdin", 6),
        ("raise SystemExit", "ended the program", None),
    ],
)
def test_a_file_that_does_not_load_says_why(assignment, grade, ending, problem, line):
    outcome = grade(assignment(), CORRECT + ending)
    assert (outcome.status, outcome.score) == ("failed", 0)
    assert problem in outcome.message
    assert outcome.fault.location == (line and Location("maths.py", line))


def test_a_students_own_tests_and_conftest_are_not_used(assignment, grade):
    outcome = grade(
        assignment(),
        CORRECT.replace("2 * n", "3 * n"),
        test_maths="def test_double(): pass",
        conftest="import maths\nmaths.double = lambda n: 2 * n",
    )
    assert outcome.score == 4


def test_unittest_files_run_and_a_failed_subtest_counts(assignment, grade):
    tests = """\
        import unittest
        from maths import double, half

        class Maths(unittest.TestCase):
            def test_double(self):
                for n in (1, 2):
                    with self.subTest(n):
                        self.assertEqual(double(n), n + n)

            def test_half(self):
                for n in (1, 2):
                    with self.subTest(n):
                        self.assertEqual(half(n), n / 2)
    """
    outcome = grade(assignment(tests), CORRECT.replace("n / 2", "n // 2"))
    assert outcome.score == 6
    assert "expected 0.5, got 0" in outcome.message


def test_support_files_lie_beside_the_tests(assignment, grade):
    files = {
        "t/conftest.py": """\
            import pathlib, pytest
            from maths import double

            @pytest.fixture
            def doubled():
                return double(int((pathlib.Path(__file__).parent / "data/n.txt").read_text()))
        """,
        "t/data/n.txt": "21",
    }
    tests = "def test_it(doubled, tmp_path, capsys):\n    assert doubled == 42"
    made = assignment(tests, "support: [t/conftest.py, t/data/n.txt]", files)
    assert grade(made).status == "passed"
    assert "cannot import name 'double'" in grade(made, "def triple(n): pass").message


def test_the_tests_can_read_neither_references_nor_the_grader(assignment, grade, tmp_path_factory):
    reference = tmp_path_factory.mktemp("staff") / "maths.py"
    reference.write_text(CORRECT)
    secrets = [reference, BUNDLED / "reference/tennis/tennis.py", PACKAGE / "engine.py"]
    assert all(path.is_file() for path in secrets)
    tests = f"""\
        import pytest

        @pytest.mark.parametrize("path", {list(map(str, secrets))})
        def test_shut(path):
            with pytest.raises(PermissionError):
                open(path)

        def test_no_grader():
            with pytest.raises(ImportError):
                import grader
    """
    made = assignment(tests, settings=f"references: ['{reference}']")
    if grader.check(made, reference).subject.isolation != "confined":
        pytest.skip("needs confinement")
    assert grade(made).status == "passed"


def test_a_file_without_tests_is_no_students_fault(assignment, grade):
    outcome = grade(assignment("import maths"))
    assert outcome.status == "error"
    assert "finds no test" in outcome.message


@pytest.mark.parametrize(
    ("changes", "complaint"),
    [
        ({"keys": "tests: [test_dubble]"}, "Did you mean 'test_double'"),
        ({"keys": "weights: {'TestBoth::test_undos': 2}"}, "Did you mean 'TestBoth::test_undoes'"),
        ({"keys": "weights: {test_half: 0}"}, "more than 0"),
        ({"keys": "support: [t/missing.txt]"}, "no file 'missing.txt'"),
        ({"keys": "support: [t/maths.py]", "files": {"t/maths.py": CORRECT}}, "would replace"),
        ({"tests": "def test_a(:"}, "Fix t/test_maths.py"),
        ({"languages": "java: {files: [Maths.java]}"}, "python alone"),
    ],
)
def test_mistakes_are_found_on_loading(assignment, changes, complaint):
    with pytest.raises(GraderError, match=rf"suite\.yaml:4: .*{complaint}"):
        assignment(**changes)


@pytest.mark.parametrize(
    "test",
    [
        "def test_table(): assert maths.TABLE == '1\\n2'",
        "def test_table(): assert '1\\n2' == maths.TABLE",
        "class T(unittest.TestCase):\n def test_it(self): self.assertEqual(maths.TABLE, '1\\n2')",
    ],
)
def test_text_of_several_lines_is_kept_as_lines(assignment, grade, test):
    fault = grade(assignment(f"import maths, unittest\n{test}\n"), "TABLE = '1\\n3'").fault
    assert (fault.expected_text, fault.actual_text) == ("1\n2", "1\n3")
    assert "in line 2 of the text, expected '2', got '3'" in fault.detail


@pytest.mark.parametrize(
    "line",
    [
        "assert maths.double(2) == 5",
        "assert 5 == maths.double(2)",
        "self.assertEqual(maths.double(2), 5)",
        "self.assertEqual(expected, maths.double(2))",
    ],
)
def test_a_failure_shows_the_line_with_expected_beside_actual(assignment, grade, line):
    tests = "import maths, unittest\nclass T(unittest.TestCase):\n  def test_a(self):\n"
    fault = grade(assignment(f"{tests}    expected = 2 + 3\n    {line}\n")).fault
    assert fault.detail == f"T::test_a failed: expected 5, got 4. The test's line: {line}"
    assert (fault.expected, fault.actual) == ("5", "4")


def test_an_unused_import_that_is_not_there_costs_no_test(assignment, grade):
    source = "from numpy.lib import (\n  é,\n  b); import math, sympy\n" + CORRECT
    assert grade(assignment(), source).score == 12
    assert grade(assignment(), source.replace("n / 2", "n / 0")).fault.location.line == 8


def test_a_standard_module_that_the_machine_lacks_is_not_the_students_fault(assignment, grade):
    lacking = "fcntl" if sys.platform == "win32" else "winreg"
    outcome = grade(assignment(), CORRECT.replace("return 2", f"import {lacking}; return 2"))
    assert outcome.status == "error"
    assert f"needs the standard module {lacking}" in outcome.message


def test_what_one_submission_does_to_pytest_never_reaches_the_next(assignment, grade):
    made = assignment(TESTS.replace("== 4", "== pytest.approx(4)"))
    wrong = CORRECT.replace("2 * n", "n")
    patch = "import sys\nif 'pytest' in sys.modules: sys.modules['pytest'].approx = lambda n: 2\n"
    assert [grade(made, source).score for source in (patch + wrong, wrong)] == [8, 4]


def test_other_checks_never_find_pytest_loaded(assignment, grade):
    assert grade(assignment()).status == "passed"
    suite = "format: 1\nlevel: L1\nchecks: [{name: a, about: It loads, points: 1, api: builds}]"
    loads = assignment(files={"suite.yaml": suite})
    source = "import sys\nif {!r} in sys.modules:\n    import not_there\n    not_there.run()\n"
    statuses = [grade(loads, source.format(name)).status for name in ("pluggy", "os")]
    assert statuses[0] == "passed" != statuses[1]


def test_the_tests_line_is_cut_out_whole_after_other_alphabets(assignment, grade):
    tests = 'import maths\n\f\ndef test_a():\n    é = "ü"; assert maths.double(\n1) == "ß"; é\n'
    outcome = grade(assignment(tests))
    assert outcome.fault.detail.endswith('line: assert maths.double( 1) == "ß"')
