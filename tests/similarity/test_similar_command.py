"""`grader similar`: what it reads, what it leaves out, and where it writes."""

import csv
import json
import subprocess
import textwrap

import pytest
from click.testing import CliRunner

import grader
from benchmarks import cohort
from benchmarks.solutions import Solution
from grader.cli import main
from grader.similarity import code_files
from tests.support import toy
from tests.support.classroom import COUNTER, grade, save


def code(seed, language="python", disguised=False):
    return Solution(seed).file(language, disguised=disguised).text


def honest(pattern="{}/main.py", language="python", count=8):
    return {pattern.format(f"s{at}"): code(at, language) for at in range(count)}


def top(found):
    return {found.pairs[0].a, found.pairs[0].b}


def notebook(text):
    return json.dumps({"cells": [{"cell_type": "code", "source": text}], "nbformat": 4})


def written(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def copied(tmp_path):
    return save(tmp_path / "class", {**honest(), "copy/main.py": code(3, disguised=True)})


@pytest.fixture(scope="module")
def counter(tmp_path_factory):
    files = {name: textwrap.dedent(text) for name, text in COUNTER.items()}
    files["starter/counter.py"] += code(50)
    return save(tmp_path_factory.mktemp("counter"), files)


@pytest.fixture(scope="module")
def results(counter, tmp_path_factory):
    """`odd1` and `odd2` give the same wrong answers, and `twice` handed in two versions."""
    odd = toy.CORRECT.replace("+= amount", "+= amount + 7351")
    files = {name: toy.CORRECT + text for name, text in honest("{}/counter.py").items()}
    files |= {
        "odd1/counter.py": odd + code(20),
        "odd2/counter.py": odd + code(20, disguised=True),
        "twice/a/counter.py": toy.CORRECT + code(1),
        "twice/b/counter.py": toy.FORGETS,
    }
    folder = tmp_path_factory.mktemp("results")
    grade(grader.load_assignment(counter), save(folder / "class", files), folder / "out")
    return folder / "out"


def test_the_command_writes_both_files_and_says_what_it_left_out(copied, tmp_path):
    save(copied, {"empty/main.py": "", "essay/notes.txt": "No code."})
    done = CliRunner().invoke(main, ["similar", str(copied), "--out", str(tmp_path / "new/out")])
    assert done.exit_code == 0, done.output
    assert "Compared 9 submissions." in done.output
    assert "Not compared (2):\n  empty: " in done.output
    assert "essay: It holds no code" in (tmp_path / "new/out/similar.html").read_text("utf-8")
    with open(tmp_path / "new/out/pairs.csv", encoding="utf-8", newline="") as file:
        header, *rows = csv.reader(file)
    scores = [float(row[2]) for row in rows]
    assert (header, set(rows[0][:2])) == (["a", "b", "score"], {"copy", "s3"})
    assert scores == sorted(scores, reverse=True)


@pytest.mark.parametrize("layout", cohort.LAYOUTS)
def test_every_layout_is_read(layout, tmp_path):
    texts = [*map(code, range(5)), code(2, disguised=True)]
    students = [
        cohort.Student(number=100 + at, name=f"Ada N{at}", language="", files={"a.py": t.encode()})
        for at, t in enumerate(texts)
    ]
    found = grader.similar(save(tmp_path / "d.zip", cohort.download(students, layout)), tmp_path)
    assert top(found) == {students[2].id_in(layout), students[5].id_in(layout)}


@pytest.mark.parametrize(("language", "suffix"), [("java", ".java"), ("c", ".c"), ("cpp", ".cc")])
def test_a_folder_of_single_files(language, suffix, tmp_path):
    files = {**honest("{}" + suffix, language), "copy" + suffix: code(3, language, True)}
    assert top(grader.similar(save(tmp_path / "class", files), tmp_path)) == {"copy", "s3"}


@pytest.mark.parametrize(
    ("name", "saved"),
    [
        ("main.py", lambda text: text.replace("\n", "\r\n").encode("utf-16")),
        ("main (1).PY.txt", lambda text: text.encode("utf-8-sig")),
        ("hw.zip", lambda text: cohort.zipped({"hw/main.py": text.encode(), "hw/._main.py": b"x"})),
        ("Untitled.ipynb", notebook),
        ("main", lambda text: f"#!/usr/bin/env python3.12\n{text}"),
    ],
)
def test_a_copy_is_found_however_it_was_saved(name, saved, tmp_path):
    folder = save(tmp_path / "class", {**honest(), f"copy/{name}": saved(code(3))})
    found = grader.similar(folder, tmp_path)
    assert top(found) == {"copy", "s3"}
    assert found.pairs[0].score > 0.9


def test_the_members_of_a_gradescope_group_are_one_work(tmp_path):
    files = {f"export/submission_{at}/a.py": code(at % 5) for at in range(6)}
    files["export/submission_metadata.yml"] = "".join(
        f"submission_{at}:\n  :submitters:\n"
        + "".join(f"  - :name: {who}\n    :sid: {who}{at}\n" for who in ("Ada", "Bo"))
        for at in range(6)
    )
    found = grader.similar(save(tmp_path / "d.zip", files), tmp_path)
    assert (found.compared, top(found)) == (6, {"Ada0", "Ada5"})
    assert "Ada, Bo" in found.page.read_text("utf-8")


@pytest.mark.parametrize(
    ("others", "twins", "compared"),
    [
        ("Team {}-Ada", ["Team-A-Bo", "Team-A-Kai", "Team-B-Eun", "Team-B-Dev"], 7),
        ("Tutorial 1-Ada {}", ["Tutorial 1-Bo", "Tutorial 1-Kai"], 7),
        ("Ada {}", ["Anne-Marie", "Anne-Sophie"], 7),
    ],
)
def test_moodles_copies_for_a_group_are_no_pair_but_others_are(others, twins, compared, tmp_path):
    texts = {others.format(at): code(at) for at in range(5)} | dict.fromkeys(twins, code(9))
    numbered = enumerate(texts.items(), 10)
    files = {f"{who}_{at}_assignsubmission_file_/a.py": text for at, (who, text) in numbered}
    found = grader.similar(save(tmp_path / "d.zip", files), tmp_path)
    assert found.compared == compared
    assert top(found) == {"15", str(15 + len(twins) // 2)}


def test_starter_code_counts_for_nothing_and_no_code_is_run(counter, tmp_path, monkeypatch):
    starter = (counter / "starter/counter.py").read_text("utf-8")
    files = {name: toy.CORRECT + text for name, text in honest("{}/counter.py").items()}
    files |= {f"kept{at}/counter.py": f"{starter}\nlimit = {at}\n" for at in (1, 2)}
    files |= {"idle/counter.py": starter, "copy/counter.py": toy.CORRECT + code(3, disguised=True)}
    folder = save(tmp_path / "class", files)
    monkeypatch.setenv("GRADER_CACHE", str(tmp_path / "no answer key here"))
    monkeypatch.setattr(subprocess, "Popen", lambda *_, **__: pytest.fail("A process started."))
    monkeypatch.setattr("grader.answers.record", lambda _: pytest.fail("The reference ran."))
    assert top(grader.similar(folder, tmp_path)) <= {"kept1", "kept2", "idle"}
    found = grader.similar(folder, tmp_path, assignment=counter)
    assert top(found) == {"copy", "s3"}
    assert found.left_out == ("idle: It holds only code that was handed out.",)


def test_results_give_their_code_and_wrong_answers_and_keep_their_scores(results, page):
    before = written(results / "students"), (results / "gradebook.csv").read_bytes()
    found = grader.similar(results, results)
    pairs = [{pair.a, pair.b} for pair in found.pairs[:2]]
    assert {"twice", "s1"} in pairs
    assert (written(results / "students"), (results / "gradebook.csv").read_bytes()) == before
    page.goto((results / "index.html").as_uri())
    page.locator('a[href="similar.html"]').first.click()
    page.locator("#pairs tbody tr").nth(pairs.index({"odd1", "odd2"})).click()
    page.locator("#rare li", has_text="expected 2, got 7353").wait_for()


def test_results_find_their_assignment_by_name(results, counter, tmp_path, monkeypatch):
    assert grader.similar(results, tmp_path).assignment is None
    (tmp_path / "counter").symlink_to(counter)
    monkeypatch.chdir(tmp_path)
    assert grader.similar(results, tmp_path).assignment == "counter"


def test_against_takes_a_file_a_solution_in_parts_and_an_earlier_term(tmp_path):
    files = {**honest(), "s0/util.py": code(30), "s1/util.py": code(31)}
    outside = {
        "answer.py": code(2, disguised=True),
        "online/main.py": code(0, disguised=True),
        "online/util.py": code(30, disguised=True),
        "2025/s4.py": code(4, disguised=True),
        "2025/x.py": code(40),
        "2025/y.py": code(40),
    }
    save(tmp_path, outside)
    against = [tmp_path / name for name in ("answer.py", "online", "2025", "online")]
    found = grader.similar(save(tmp_path / "class", files), tmp_path / "out", against=against)
    expected = {("s2", "answer.py"), ("s0", "online"), ("s4", "2025/s4")}
    assert {(pair.a, pair.b) for pair in found.pairs[:3]} == expected
    assert (found.compared, found.outside) == (8, 5)
    assert not any(pair.a.startswith("2025") for pair in found.pairs)


def test_against_takes_results_and_a_file_among_the_submissions(results, tmp_path):
    folder = save(tmp_path / "class", {"new.py": code(20), "b.py": code(60), "web.py": code(60)})
    found = grader.similar(folder, tmp_path, against=[results, folder / "web.py"])
    assert found.compared == 2
    assert {("b", "web.py"), ("new", "out/odd1")} <= {(p.a, p.b) for p in found.pairs[:3]}


def test_a_library_that_was_copied_in_is_named_and_left_out(copied, tmp_path, monkeypatch):
    monkeypatch.setattr(code_files, "MOST_CHARACTERS", 10_000)
    found = grader.similar(save(copied, {"copy/lib/big.py": "x = 1\n" * 2000}), tmp_path)
    assert top(found) == {"copy", "s3"}
    assert found.left_out[0].startswith("copy: lib/big.py, over the limit")


def test_an_id_is_never_a_formula(tmp_path):
    folder = save(tmp_path / "class", {**honest(), "=1+1/main.py": code(3)})
    assert "'=1+1" in grader.similar(folder, tmp_path).sheet.read_text("utf-8").split("\n")[1]


def test_an_out_among_the_submissions_is_never_taken_for_a_student(copied, tmp_path):
    first = grader.similar(copied, copied / "similar")
    assert grader.similar(copied, copied / "similar") == first
    assert grader.similar(copied, tmp_path / "elsewhere").left_out == ()


@pytest.mark.parametrize("out", ["", "s1", "s1/new"])
def test_nothing_is_written_into_a_submission(out, copied):
    before = written(copied)
    with pytest.raises(grader.GraderError, match="for staff only"):
        grader.similar(copied, copied / out)
    assert written(copied) == before


def test_nothing_is_written_among_the_reports(copied, results):
    with pytest.raises(grader.GraderError, match="for staff only"):
        grader.similar(copied, results / "students" / "s1")


@pytest.mark.parametrize("name", ["pairs.csv", "similar.html"])
def test_a_users_own_file_is_not_replaced(name, copied, tmp_path):
    out = save(tmp_path / "out", {name: "mine"})
    with pytest.raises(grader.GraderError, match="not as the grader wrote it"):
        grader.similar(copied, out)
    assert written(out) == {out / name: b"mine"}


@pytest.mark.parametrize(
    ("submissions", "against", "complaint"),
    [
        ("class/s1", [], "only one submission"),
        ("class", ["class"], "is the class itself"),
        ("class", ["notes.txt"], "notes.txt holds no code"),
        ("class", ["missing"], "does not exist"),
    ],
)
def test_a_bad_call_writes_nothing(submissions, against, complaint, copied, tmp_path, monkeypatch):
    monkeypatch.chdir(save(tmp_path, {"notes.txt": "No code."}))
    with pytest.raises(grader.GraderError, match=complaint):
        grader.similar(submissions, "out", against=against)
    assert not (tmp_path / "out").exists()


def test_partners_who_each_hand_in_are_no_pair(copied, tmp_path):
    groups = tmp_path / "groups.csv"
    groups.write_text("group,student\nA,S3\nB,copy\nB,s1\n")
    assert top(grader.similar(copied, tmp_path / "out", groups=groups)) == {"s3", "copy"}
    groups.write_text("group,student\nA,S3\na,copy\nA,nobody\n")
    found = grader.similar(copied, tmp_path / "out", groups=groups)
    assert {"s3", "copy"} not in [{pair.a, pair.b} for pair in found.pairs]
    assert found.ungrouped == (f"{groups}, line 4: nobody",)
