"""Correct code that is written unusually keeps its points."""

from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from grader import GraderError
from grader.languages import facts
from grader.languages.java import jvm, program
from grader.languages.java.jdk import Jdk
from grader.model.calls import Script
from grader.model.submission import SourceFile
from tests.support.java import answer, box, changed, lost, scenario

pytestmark = pytest.mark.java

CASES = Path(__file__).parents[2] / "data/cases/machine"
EDITORS = """\
import javafx.util.Pair;
import javafx.scene.*;
import static org.junit.Assert.*;
import static org.junit.Assert.assertEquals; import java.util.*; import java.util.Lisst;
"""
NAME = "return isPlayerA ? aName : bName;"


def case(name):
    return (CASES / name / "Tennis.java").read_text(encoding="utf-8")


def last_replies(built, *whats, times=3):
    with closing(built):
        return [trace.replies[-1] for trace in built.run(Script((scenario(*whats),) * times))]


def test_unused_imports_cost_only_the_clean_check(grade, reference):
    text = changed(reference, ";\n", f";\n{EDITORS}")
    outcome, *others = lost(grade({"Tennis.java": text}, level=None))
    assert [one.message for one in others] == []
    assert "Remove the import of javafx.util.Pair" in str(outcome)


@pytest.mark.parametrize(("imported", "said"), [("Pair", "does not exist"), ("*", "class Pair")])
def test_a_missing_import_that_is_used_is_the_error(build, imported, said):
    text = f"import javafx.util.{imported};\n" + box({}, "Pair<String, String> pair;")
    failure = build({"Box.java": text}).failure
    assert said in failure.message


def test_an_unused_import_does_not_hide_another_error(build):
    failure = build({"Box.java": "import javafx.util.Pair;\n" + box({"a": "oops();"})}).failure
    assert "oops" in failure.message


def test_the_static_table_is_filled_in_time(grade):
    assert not lost(grade({"Tennis.java": case("java-static-table")}, level="L1"))


def test_a_slow_initialiser_is_not_the_calls_time_and_runs_once(build):
    members = """
        static final Map<String, int[]> TABLE = new TreeMap<>();
        static final long LOADED = System.nanoTime();
        static class Cell { int n; }
        static final Cell CELL = new Cell();
        static int count;
        static {
            for (int i = 0; i < 5000; i++) TABLE.put("k" + i, new int[1]);
            try { Thread.sleep(600); } catch (InterruptedException e) { }
        }"""
    cases = {"a": 'return List.of(++count, ++CELL.n, ++TABLE.get("k7")[0], LOADED);'}
    first, *later = last_replies(build({"Box.java": box(cases, members)}, seconds=0.3), "a")
    assert first[:3] == [1, 1, 1]
    assert later == [first, first]


def test_what_a_late_initialiser_saw_is_not_kept(build):
    members = "static int n; static class Late { static final int SEEN = n; }"
    built = build({"Box.java": box({"set": "n = 5;", "get": "return Late.SEEN;"}, members)})
    traces = built.run(Script((scenario("set", "get"), scenario("get"))))
    assert [trace.replies[-1] for trace in traces] == [5, 0]


def test_an_endless_initialiser_is_stopped_and_named(build):
    members = "static { try { Thread.sleep(99999); } catch (InterruptedException e) { } }"
    built = build({"Box.java": box({}, members)}, seconds="0.3, check_seconds: 2")
    for _ in range(2):
        stopped = answer(built, "a")
        assert stopped.description == "was still setting up the static fields of Box after 1 s"
        assert (stopped.reason, stopped.location.line) == ("timeout", 5)


def test_a_log_file_fails_no_later_scenario(grade):
    assert not lost(grade({"Tennis.java": case("java-file-logger")}))


@pytest.mark.parametrize(
    ("code", "times"),
    [
        ('return new RandomAccessFile("a", "rw").getChannel().tryLock() != null;', 3),
        ('return new java.util.logging.FileHandler("a.log") != null;', 110),
    ],
)
def test_what_is_left_open_fails_no_later_scenario(build, code, times):
    assert last_replies(build({"Box.java": box({"a": code})}), "a", times=times) == [True] * times


def test_a_long_expression_gets_full_marks(grade, reference):
    long = NAME.replace("isPlayerA ? aName : bName", "(isPlayerA ? aName : bName)" + ' + ""' * 900)
    assert not lost(grade({"Tennis.java": changed(reference, NAME, long)}, level=None))


def test_long_expressions_have_facts_and_a_probe(build):
    cases = {
        "sum": "var all = what" + ' + "x"' * 400 + "; return all.length();",
        "chain": "return new StringBuilder()" + ".append(1)" * 400 + ".length();",
        "either": "if (what == null" + " || what == null" * 400 + ") return 0; return N;",
    }
    text = "import javafx.util.*;" + box(cases, "static final int N = 1" + " + 1" * 400 + ";")
    assert len(facts.read("java", SourceFile("Box.java", text)).calls) > 400
    with closing(build({"Box.java": text}).probe()) as probe:
        [trace] = probe.run(Script((scenario(*cases),)))
    assert trace.replies[1:] == [403, 400, 401]


@pytest.mark.parametrize("name", ["j-pattern", "j-final-pattern", "j-flex", "j-module"])
def test_forms_of_java_25_are_read(name, reference):
    new, old = (
        facts.read("java", SourceFile("Tennis.java", text))
        for text in (case(f"java25-style/{name}"), reference)
    )
    assert [one.api_name for one in new.functions] == [one.api_name for one in old.functions]


def test_valid_java_that_the_parser_lacks_says_so(grade, reference):
    text = changed(reference, NAME, NAME.replace(";", "\\u003b"))
    report = grade({"Tennis.java": text}, level=None)
    waiting = [one for one in report.checks if "style parser" in one.message]
    assert "needs-review" in {one.status.value for one in waiting}
    assert not lost(report)


def test_a_tool_that_hangs_is_given_up(tmp_path, monkeypatch):
    monkeypatch.setattr(jvm, "_TOOL_SECONDS", 0.1)
    jdk = Jdk(tmp_path, 17)
    jdk.javac.parent.mkdir()
    jdk.javac.write_text("#!/bin/sh\nexec sleep 60\n")
    jdk.javac.chmod(0o755)
    with pytest.raises(GraderError, match="javac did not finish within"):
        jvm._build_jar(jdk, tmp_path / "own.jar", {})


def test_of_a_conda_environment_only_the_jdk_and_its_libraries_are_readable(tmp_path):
    home = tmp_path.resolve() / "lib/jvm"
    home.mkdir(parents=True)
    for name in ("libz.so.1", "libother.so"):
        (home.parent / name).touch()
    assert Jdk(home, 25).paths() == (home,)
    (tmp_path / "conda-meta").mkdir()
    assert Jdk(home, 25).paths() == (home, home.parent / "libz.so.1")


def test_a_jdk_that_the_sandbox_refuses_is_an_error(grade, reference, monkeypatch):
    monkeypatch.setattr(program, "prepare", lambda jdk: replace(jvm.prepare(jdk), readable=()))
    report = grade({"Tennis.java": reference}, level="L1")
    statuses = {one.status.value for one in report.checks}
    assert "error" in statuses
    assert statuses.isdisjoint({"failed", "blocked"})
