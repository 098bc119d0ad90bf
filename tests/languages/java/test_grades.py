"""Tennis in Java, from the files to the report."""

import json
import sys

import pytest

from grader.model.outcomes import Status
from tests.support.java import changed, lost

pytestmark = pytest.mark.java

SET_IS_WON = "        if (playerAWins) {\n            aSets++;"


def line_with(text, part):
    return text[: text.index(part)].count("\n") + 1


def test_an_untidy_project_gets_full_marks(grade, reference):
    text = changed(reference, "package hw2;\n", "package hw2; import java.util.*; // Zoë’s\n")
    text = changed(text, SET_IS_WON, f'System.out.println("é\\0\\ud800");\n{SET_IS_WON}')
    demo = "public static void main(String[] a) { new Scanner(System.in).next(); System.exit(1); }"
    text = f"{text.rstrip().removesuffix('}')}{demo}}}"
    report = grade(
        {
            "mon devoir/src/hw2/Tennis (1).java": text.replace("\n", "\r\n").encode("cp1252"),
            "mon devoir/src/hw2/TennisTest.java": "import org.junit.*; class TennisTest { oops }",
            "mon devoir/src/module-info.java": "module hw2 { requires junit; }",
            "mon devoir/bin/hw2/Tennis.class": b"\xca\xfe\xba\xbe stale",
        }
    )
    assert lost(report) == []
    assert all(level.score == level.max_score for level in report.levels[:5])


@pytest.mark.parametrize(
    ("header", "advice"),
    [
        ("", "Tennis.java has no package"),
        ("package homework.two;", "must be hw2, not homework.two"),
        ("package HW2; import java.util.*;", "must be hw2, not HW2"),
        ("package hw-2;", "must be hw2, not hw-2"),
    ],
)
def test_a_wrong_package_costs_one_check(grade, reference, header, advice):
    report = grade({"Tennis.java": changed(reference, "package hw2;", header)}, "L1")
    [outcome] = lost(report)
    assert outcome.check.level == "L0"
    assert advice in outcome.message
    assert outcome.fault.location.line == 1


def test_a_compile_error_is_reported_once_with_its_line(grade, reference):
    report = grade({"Tennis.java": changed(reference, "aSets++;", "aSets++")})
    [failed] = [outcome for outcome in report.checks if outcome.status is Status.FAILED]
    [cause] = report.causes
    assert report.score + cause.points == report.max_score - report.pending
    assert "';' expected" in failed.message
    assert cause.fault.location.line == line_with(reference, "aSets++;")


def test_static_scores_start_fresh_in_every_check(grade, reference):
    text = reference.replace("private int ", "private static int ").replace(
        "static int pointsNeeded", "int pointsNeeded"
    )
    # Only the check that plays two matches at once can tell.
    assert [one.check.name for one in lost(grade({"Tennis.java": text}, "L1"))] == ["testL1FFF5"]


@pytest.mark.parametrize(
    ("unruly", "words"),
    [("while (true) { }", "still running"), ("System.exit(0);", "System.exit")],
)
def test_one_rare_call_fails_only_the_checks_that_reach_it(grade, reference, unruly, words):
    rare = "if (setsForMatch == 3 && bSets == 2 && aSets == 2 && !playerAWins)"
    report = grade(
        {"Tennis.java": changed(reference, SET_IS_WON, f"{rare} {{ {unruly} }}\n{SET_IS_WON}")},
        "L1",
    )
    first = lost(report)[0]
    assert words in first.message
    assert first.fault.location.line == line_with(reference, SET_IS_WON)
    assert all(outcome.check.level == "L1" for outcome in lost(report))
    assert report.levels[1].score > report.levels[1].max_score / 2


def test_the_locale_and_options_of_the_machine_change_nothing(run_grader, tmp_path, reference):
    shout = '"Game, Set and Match"'
    text = changed(reference, shout, f'"i".toUpperCase().equals("I") ? {shout} : "İ"')
    (tmp_path / "Ölçü ü").mkdir()
    (tmp_path / "Ölçü ü" / "Tennis.java").write_text(text, encoding="utf-16")
    env = {
        "LC_ALL": "tr_TR.ISO-8859-9",
        "JAVA_TOOL_OPTIONS": "-Duser.language=tr -Xmx1m",
        "_JAVA_OPTIONS": "-Dfile.encoding=US-ASCII",
        "CLASSPATH": "/nowhere",
        "GRADER_ISOLATION": "process",
    }
    done = run_grader("check", "tennis", "Ölçü ü", "--level", "L3", "--out", "out", env=env)
    assert done.returncode == 0, done.stdout + done.stderr
    assert json.loads((tmp_path / "out/report.json").read_bytes())["isolation"] == "process"


def test_without_a_jdk_java_is_an_error_and_python_is_graded(run_grader, tmp_path, tennis):
    python, java = tennis.references
    env = {"PATH": str(tmp_path), "JAVA_HOME": ""}
    done = run_grader("check", "tennis", java, "--out", "out", env=env)
    checks = json.loads((tmp_path / "out/report.json").read_bytes())["checks"]
    assert done.returncode == 2
    assert "needs a JDK, version 11 or later" in " ".join(done.stdout.split())
    assert sys.platform != "linux" or "default-jdk" in done.stdout
    assert {one["status"] for one in checks if one["level"] == "L1"} == {"error"}
    assert not {one["status"] for one in checks} & {"failed", "blocked"}
    assert run_grader("check", "tennis", python, "--level", "L1", env=env).returncode == 0
