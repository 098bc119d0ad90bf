"""From the files as students save and send them, to the grade.

The solution has one fault and an en dash in a string, so a misread file shows either way.
"""

import json
from functools import cache

import pytest

import grader
from grader.model.outcomes import Status
from tests.conftest import ROOT
from tests.support.intake import Repo, write, zipped

SAMPLE = ROOT / "samples" / "tennis" / "forty-all"
PYTHON, JAVA = "tennis.py", "Tennis.java"
BOTH = pytest.mark.parametrize("name", [PYTHON, pytest.param(JAVA, marks=pytest.mark.java)])
STALE_CLASS = b"\xca\xfe\xba\xbe\0\0\0\x37"
DOCX = zipped({"[Content_Types].xml": "<Types/>", "word/document.xml": "<w:document/>"})
CLUTTER = {
    "__MACOSX/hw2/._Tennis.java": b"\0\5\x16\7",
    "__MACOSX/hw2/._tennis.py": b"\0\5\x16\7",
    ".DS_Store": b"\0\0\0\1Bud1",
    ".venv/pyvenv.cfg": "home = /usr/bin",
    ".venv/lib/site-packages/tennis.py": "class Tennis: pass",
    "bin/hw2/Tennis.class": STALE_CLASS,
    "src/hw2/Tennis.class": STALE_CLASS,
    "src/hw2/__pycache__/tennis.cpython-311.pyc": b"\xa7\r\r\n",
    "src/module-info.java": "module hw2 { requires junit; }",
    "src/hw2/TennisTest.java": "package hw2; import org.junit.*; class TennisTest { Tennis t = ; }",
    "src/hw2/test_tennis.py": "from tennis import Tennis\nprint Tennis(",
}


def code(name):
    accents = "# Für Zoë, café\n" if name == PYTHON else "// Für Zoë, café\n"
    return accents + (SAMPLE / name).read_text(encoding="utf-8")


def scores(report, style=True):
    return {
        one.check.name: (one.status, one.score)
        for one in report.checks
        if style or one.check.level != "style"
    }


def edited(text, old, new):
    assert old in text
    return text.replace(old, new, 1)


@pytest.fixture(scope="module")
def clean(tennis):
    @cache
    def grade(name):
        report = grader.check(tennis, SAMPLE / name)
        assert 67 < report.score < 82
        assert not report.notices
        return report

    return grade


@pytest.fixture
def grade(tennis, tmp_path):
    """Grade one file by its own path, and several by their folder's."""

    def run(files):
        write(tmp_path, files)
        return grader.check(tennis, tmp_path / next(iter(files)) if len(files) == 1 else tmp_path)

    return run


@BOTH
@pytest.mark.parametrize(
    ("encoding", "line_end", "notice"),
    [
        ("utf-8-sig", "\r\n", None),
        ("utf-16", "\r\n", None),
        ("utf-16-be", "\n", "UTF-16BE"),
        ("cp1252", "\r\n", "cp1252"),
        ("utf-8", "\r", None),
    ],
    ids=["bom", "utf-16", "unmarked-utf-16", "cp1252", "bare-cr"],
)
def test_any_way_of_saving(clean, grade, name, encoding, line_end, notice):
    report = grade({name: code(name).replace("\n", line_end).encode(encoding)})
    assert scores(report) == scores(clean(name))
    assert [notice in text for text in report.notices] == [True] * bool(notice)


@pytest.mark.parametrize(
    ("name", "saved_as"),
    [
        (PYTHON, "Tennis.py"),
        (PYTHON, "tennis (1).py"),
        (PYTHON, "Übung 2/mes devoirs/tennis-1.py.txt"),
        *(
            pytest.param(JAVA, saved_as, marks=pytest.mark.java)
            for saved_as in (
                "Tennis (1).java",
                "Tennis-1.java",
                "tennis.java",
                "Übung 2/mes devoirs/Tennis.java.txt",
            )
        ),
    ],
)
def test_any_name(clean, grade, name, saved_as):
    report = grade({saved_as: code(name)})
    assert scores(report) == scores(clean(name))
    assert report.notices == (f"{saved_as.rpartition('/')[2]} was graded as {name}",)


@BOTH
@pytest.mark.parametrize("packing", ["checkout", "nested-zip"])
def test_a_whole_project(tennis, clean, tmp_path, name, packing):
    files = {**CLUTTER, f"src/hw2/{name}": code(name)}
    path = tmp_path / "Devoir n° 2"
    if packing == "checkout":
        Repo(path).commit(1, "Finish", files)
    else:
        inner = zipped({f"Übung 2/{member}": data for member, data in files.items()})
        path = path.with_suffix(".zip")
        path.write_bytes(zipped({"final/hw2.zip": inner}))
    assert scores(grader.check(tennis, path)) == scores(clean(name))


@BOTH
def test_any_locale_and_console(clean, run_grader, tmp_path, name):
    write(tmp_path, {f"Übung 2/{name}": code(name)})
    environment = {
        "LC_ALL": "C",
        "PYTHONCOERCECLOCALE": "0",
        "PYTHONUTF8": "0",
        "PYTHONIOENCODING": "cp437",
        "JAVA_TOOL_OPTIONS": "-Dfile.encoding=US-ASCII -Duser.language=ar -Duser.country=EG",
    }
    done = run_grader("check", "tennis", "Übung 2", "--out", "out", env=environment)
    assert (done.returncode, done.stderr) == (1, "")
    report = json.loads((tmp_path / "out" / "report.json").read_bytes())
    assert report["score"] == float(clean(name).score)


@BOTH
def test_debug_prints_of_any_bytes(clean, grade, name):
    if name == PYTHON:
        start = '        """Award a game."""\n'
        noise = "        print('é\\ud800'); sys.stdout.buffer.write(bytes(range(256)))\n"
        text = "import sys\n" + edited(code(name), start, start + noise)
    else:
        start = "winGame(boolean aWins) {\n"
        noise = (
            '        System.out.println("é\\ud800"); System.out.write(new byte[] {0, -1}, 0, 2);\n'
        )
        text = edited(code(name), start, start + noise)
    report = grade({name: text})
    assert scores(report, style=False) == scores(clean(name), style=False)
    assert scores(report)["noConsoleOutput"] == (Status.FAILED, 1.5)


@pytest.mark.parametrize("guard", ["", 'if __name__ == "__main__":\n    '], ids=["bare", "guarded"])
def test_a_python_demo(clean, grade, guard):
    demo = 'match = Tennis("A", "B", True, True, True); match.run_games("aab"); print(match)\n'
    report = grade({PYTHON: f"{code(PYTHON)}\n\n{guard}{demo}"})
    assert scores(report, style=bool(guard)) == scores(clean(PYTHON), style=bool(guard))


@pytest.mark.java
def test_a_java_demo_with_package_and_import_on_one_line(clean, grade):
    text = edited(code(JAVA), "package hw2;", "package hw2;import java.util.Scanner;")
    demo = "    public static void main(String[] a) { System.out.println(new Scanner(System.in)); }"
    report = grade({JAVA: f"{text.rstrip().removesuffix('}')}{demo}\n}}\n"})
    assert scores(report) == scores(clean(JAVA))


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        (PYTHON, None, "input('Press Enter')"),
        (PYTHON, None, "exit()"),
        (PYTHON, None, "Tennis()"),
        pytest.param(JAVA, "package hw2;", "", marks=pytest.mark.java),
        pytest.param(JAVA, "package hw2;", "package edu.hw1;", marks=pytest.mark.java),
    ],
)
def test_a_slip_costs_one_check(clean, grade, name, old, new):
    text = edited(code(name), old, new) if old else f"{code(name)}\n{new}\n"
    expected = scores(clean(name)) | {"testL0FFF2": (Status.FAILED, 0)}
    assert scores(grade({name: text})) == expected


@pytest.mark.parametrize(
    ("name", "data", "words"),
    [
        (PYTHON, b"", "tennis.py is empty"),
        (JAVA, b"\xef\xbb\xbf\r\n", "Tennis.java is empty"),
        ("Tennis.docx", DOCX, "Tennis.docx is a Word document"),
        (JAVA, DOCX, "Tennis.java is an Office document"),
        ("Tennis.class", STALE_CLASS, "Tennis.class is compiled code"),
        ("tennis.pyc", b"\xa7\r\r\n", "tennis.pyc is compiled code"),
    ],
    ids=["empty-python", "empty-java", "docx", "renamed-docx", "class", "pyc"],
)
def test_what_cannot_be_graded_has_one_cause(grade, tmp_path, name, data, words):
    report = grade({name: data})
    assert (report.score, report.pending, report.exit_status) == (0, 18, 1)
    [cause] = report.causes
    assert words in cause.fault.detail
    grader.write_reports(report, tmp_path / "out")
    assert words in (tmp_path / "out" / "report.html").read_text(encoding="utf-8")


@pytest.mark.parametrize("name", [PYTHON, JAVA])
def test_two_candidates_wait_for_a_person(run_grader, tmp_path, name):
    copy = name.replace(".", " (1).")
    write(tmp_path / "work", {name: code(name), copy: edited(code(name), "Deuce", "Even")})
    done = run_grader("check", "tennis", "work", "--out", "out")
    report = json.loads((tmp_path / "out" / "report.json").read_bytes())
    assert (done.returncode, report["score"], report["pending"]) == (1, 0, 100)
    assert {one["status"] for one in report["checks"]} == {"needs-review"}
    cause = f"{name} and {copy} differ"
    assert cause in " ".join(done.stdout.split())
    assert cause in (tmp_path / "out" / "report.html").read_text(encoding="utf-8")
