"""Source in any language is built once, confined, and costs only the cases that it gets wrong."""

import shutil
from decimal import Decimal

import pytest

import grader
from grader import engine, intake
from grader.delivery import packages
from grader.languages import building
from grader.languages.launch import Launch
from grader.model.submission import SubmittedFile
from grader.scoring import score
from grader.spec import SpecError
from tests.conftest import ROOT

HEAD = "format: 1\nname: twice\nsuites: [suite.yaml]\n"
ANY = "[twice.py, Twice.java, twice.c, twice.cpp, twice.js]"
C_MAIN = (
    '#include <stdio.h>\n#include "two.h"\n'
    'int main(void) { int n; scanf("%d", &n); printf("%d\\n", two(n)); }\n'
)
C_ALONE = C_MAIN.replace('#include "two.h"', "int two(int n) { return 2 * n; }")
JAVA = """\
package week1;
import sums.Two;
public class Main {
    public static void main(String[] args) {
        System.out.println(Two.of(new java.util.Scanner(System.in).nextInt()));
    }
}
"""
JAVA_HELPER = "package sums; public class Two { public static int of(int n) { return 2 * n; } }"


def suite(run, inputs=(4, 5)):
    checks = (
        f"- {{name: c{n}, about: It doubles, run: {run}, points: 1, "
        f'cases: [{{stdin: "{n}\\n", prints: "{2 * n}"}}]}}\n'
        for n in inputs
    )
    return f"format: 1\nlevel: L1\npoints: {len(inputs)}\nchecks:\n{''.join(checks)}"


@pytest.fixture
def load(make_assignment):
    def run(run=ANY, more="", inputs=(4, 5), files=()):
        return make_assignment(
            {"assignment.yaml": HEAD + more, "suite.yaml": suite(run, inputs), **dict(files)}
        )

    return run


def grade(assignment, files):
    held = (
        SubmittedFile(name, text if isinstance(text, bytes) else text.encode())
        for name, text in files.items()
    )
    return score(engine.run(assignment, intake.assemble("work", held, assignment)))


def statuses(report):
    return [one.status for one in report.checks]


@pytest.mark.parametrize("case", ["run-java-as-shell", "compiled-program-denied"])
def test_a_compiled_reference_gets_full_marks(case):
    folder = ROOT / "tests/data/cases/programs" / case
    assert grader.check(grader.load_assignment(folder), folder / "reference").score == 10


def test_a_script_that_tests_only_start_is_not_imported(tmp_path):
    folder = ROOT / "tests/data/cases/programs/pytest-blocked-by-script-exit"
    assignment = grader.load_assignment(folder)
    assert grader.check(assignment, folder / "reference").score == 10
    [cause] = grade(assignment, {"echo.py": "import sys\nprint(sys.argv[1]\n"}).causes
    assert cause.fault.location.line == 2


@pytest.mark.parametrize(
    "files",
    [
        {"twice.py": "# é\r\nprint(2 * int(input()))\r\n".encode("utf-16")},
        {"twice.js": "console.log(2 * require('fs').readFileSync(0, 'utf8'))"},
        {
            "twice.cpp": '#include <cstdio>\nint main() { auto n = 0; std::scanf("%d", &n);'
            ' std::printf("%d", 2 * n); }'
        },
        {"Twice (1).c.txt": f"/* é */{C_ALONE}".encode("utf-16")},
        {
            "main.c": C_MAIN,
            "two.h": "int two(int);",
            "two.c": "int two(int n) { return 2 * n; }",
            "draft.c": "int two(int n) { retrun",
        },
        {"week1/Twice.java": JAVA, "sums/Two.java": JAVA_HELPER, "Old.java": "class {"},
    ],
    ids=lambda files: next(iter(files)),
)
def test_one_suite_grades_every_language(load, files):
    report = grade(load(inputs=[4]), files)
    assert [(one.status, one.message) for one in report.checks] == [("passed", "")]


@pytest.mark.parametrize(
    ("name", "text", "line", "words"),
    [
        ("twice.c", "int main(void) {\n  int n;\n  return m;\n}\n", 3, "undeclared"),
        ("twice.c", "int two(int);\nint main(void) {\n  return two(1);\n}\n", 3, "never defined"),
        ("Twice.java", "class Twice {\n  int n = 1\n}\n", 2, "';' expected"),
        ("twice.py", "n = 1\nif n\n    print(n)\n", 2, "expected ':'"),
        ("twice.js", "let n = 1\nlet = = 2\n", 2, "SyntaxError"),
    ],
)
def test_a_compile_error_is_reported_once_with_its_line(load, name, text, line, words):
    report = grade(load(), {name: text})
    assert statuses(report) == ["failed", "blocked"]
    [cause] = report.causes
    assert (cause.fault.location.file, cause.fault.location.line) == (name, line)
    assert words in cause.fault.detail
    assert [source.name for source in report.subject.sources] == [name]


MISHAPS = r"""
#include <stdio.h>
#include <stdlib.h>
int down(int n) { return down(n + 1) + 1; }
int main(void) {
    int n, *nothing = 0;
    scanf("%d", &n);
    if (n == 1) while (scanf("%d", &n) != 1) printf("Try again: ");
    if (n == 2) { puts("So far"); *nothing = 1; }
    if (n == 3) for (;;) printf("%9999d\n", n);
    if (n == 4) {
        FILE *file = fopen("OUTSIDE", "w");
        if (!file) { perror("out.txt"); return 1; }
    }
    if (n == 5) for (;;);
    if (n == 6) n = down(0);
    if (n == 7) abort();
    printf("%d\n", 2 * n);
}
"""


def test_each_mishap_costs_only_its_own_case(load, tmp_path, monkeypatch):
    builds = []
    build = Launch.build
    monkeypatch.setattr(Launch, "build", lambda *args: builds.append(args) or build(*args))
    limits = "limits: {check_seconds: 0.5, output_mb: 1, hangs_per_level: 1}\n"
    assignment = load("twice.c", limits, inputs=(1, 11, 2, 12, 3, 13, 4, 14, 5, 15, 6, 7, 16))
    outside = tmp_path / "out.txt"
    report = grade(assignment, {"twice.c": MISHAPS.replace("OUTSIDE", str(outside))})
    lost = {one.check.name: one.message for one in report.checks if one.status != "passed"}
    if report.subject.isolation == "confined":
        assert "Permission denied" in lost.pop("c4")
        assert not outside.exists()
    words = {
        "c1": "asks for more input than there is",
        "c2": "segmentation fault",
        "c3": "printed more than 1 MB",
        "c5": "still running",
        "c6": "stack overflow",
        "c7": "abort",
    }
    assert lost.keys() == words.keys()
    assert {name: text for name, text in lost.items() if words[name] not in text} == {}
    assert "blocked" not in statuses(report)
    assert len(builds) == 1


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("twice.c", "#include <signal.h>\nint main(void) {\n  raise(SIGFPE);\n}\n"),
        ("twice.py", "print(1 // 0)\n"),
    ],
)
def test_a_division_by_zero_is_named(load, name, text):
    """Only some processors trap on one, so the C program raises their signal itself."""
    [cause] = grade(load(), {name: text}).causes
    assert cause.fault.summary == f"{name} crashes with a division by zero"


def test_the_compiler_cannot_read_the_reference(load):
    assignment = load("twice.c", "references: [model]\n", files={"model/twice.c": C_ALONE})
    report = grade(assignment, {"twice.c": f'#include "{assignment.references[0]}/twice.c"\n'})
    assert report.score == (0 if report.subject.isolation == "confined" else 2)
    assert "2 * n" not in repr(report.checks)


def test_a_build_hands_back_no_link(load):
    more = "programs: {links: {suffixes: [.ln], build: 'ln -s $main link', run: cat link}}\n"
    assert grade(load("twice.ln", more, inputs=[4]), {"twice.ln": "8"}).score == 0


@pytest.mark.parametrize(
    ("compiler", "words"), [(None, "needs gcc"), (shutil.which("false"), "cannot build any C")]
)
def test_a_missing_or_broken_compiler_is_the_graders_error(load, monkeypatch, compiler, words):
    monkeypatch.setattr(building, "installed", lambda name: compiler)
    report = grade(load(), {"twice.c": C_ALONE})
    assert statuses(report) == ["error", "error"]
    assert words in report.checks[0].message


@pytest.mark.parametrize(
    ("programs", "name", "text"),
    [
        (
            "c: {build: gcc -DTWO=2 -o $program $sources}",
            "twice.c",
            C_ALONE.replace("2 *", "TWO *"),
        ),
        ("sums: {suffixes: [.sum], run: sh $main}", "twice.sum", "read n; echo $((n + n))"),
    ],
    ids=["command", "language"],
)
def test_an_assignment_adds_a_command_or_a_language(load, programs, name, text):
    assert grade(load(name, f"programs: {{{programs}}}\n"), {name: text}).score == 2


@pytest.mark.parametrize(
    ("programs", "remedy"),
    [
        ("rust: {run: $program}", "needs `suffixes`"),
        ("rust: {suffixes: [.rs], build: rustc $main}", "needs `run`"),
        ("rust: {suffixes: [rs], run: $program}", "with its dot"),
        ("c: {build: gcc $source}", "$source is none of"),
        ("c: {build: make && strip a}", "must be one command"),
        ("c: {apt: ['gcc; reboot']}", "name of one package"),
    ],
)
def test_a_mistake_in_a_language_names_its_line(load, programs, remedy):
    with pytest.raises(SpecError, match=r"assignment\.yaml:4") as raised:
        load(more=f"programs: {{{programs}}}\n")
    assert remedy in str(raised.value)


@pytest.mark.parametrize(
    ("run", "files", "status", "words"),
    [
        ("twice.tcl", {"twice.tcl": "puts 8"}, "needs-review", "no language for .tcl"),
        ("twice", {"twice": "print(2 * int(input()))"}, "failed", "no #! line"),
        ("twice.job", {"twice.job": "read n\necho $((n + n))"}, "passed", ""),
        ("twice.c", {"twice.py": "print(8)"}, "failed", "has no twice.c"),
        (ANY, {"twice.py": "print(8)", "twice.c": C_ALONE}, "needs-review", "only one"),
    ],
)
def test_nothing_is_run_on_a_guess(load, run, files, status, words):
    [outcome] = grade(load(run, inputs=[4]), files).checks
    assert outcome.status == status
    assert words in outcome.message


def test_an_untouched_starter_is_passed_over(load):
    assignment = load(more="starters: [start]\n", files={"start/twice.py": "# Your code\n"})
    assert grade(assignment, {"twice.py": "# Your code\r\n", "twice.c": C_ALONE}).score == 2


def test_packages_bring_or_name_the_toolchains(load):
    assignment = load(more="programs: {rust: {suffixes: [.rs], run: $program, apt: [rustc]}}\n")
    files = packages.for_github(assignment, Decimal(100)) | packages.for_gradescope(assignment)
    for name in ("README.md", ".github/workflows/check.yml", ".gitlab-ci.yml", "setup.sh"):
        text = files[name].decode().lower()
        assert all(tool in text for tool in ("gcc", "g++", "node", "rustc")), name
        assert "jdk" in text or "setup-java" in text, name
    assert files[".grader/grader/languages/native/runtime.c"]
