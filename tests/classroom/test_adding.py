"""`grade --add`, and the question before most of a class is dropped."""

import json
import os
import pty
import shutil
from decimal import Decimal

import pytest

import grader
from grader.classroom import run
from grader.classroom.late import LatePolicy, parse_deadline
from grader.classroom.results import open_results
from tests.support.classroom import Listener, grade, gradebook, save, scores, start
from tests.support.toy import CORRECT, FAILS_HIDDEN, FORGETS

AT = "attempt_2026-03-0{}-10-00-00_counter.py"
POLICY = LatePolicy(parse_deadline("2026-03-01 UTC"), Decimal(10))
METADATA = "submission_1:\n  :submitters:\n  - :sid: a1\n  - :sid: b2\n"
CLASSES = {
    "folder": {"ada.py": CORRECT, "bo.py": FORGETS, "cy.py": FORGETS},
    "canvas": {"alderada_1042_71_counter.py": CORRECT, "birchbo_1043_72_counter.py": FORGETS},
    "moodle": {"Bo Birch_6_assignsubmission_file/counter.py": FORGETS},
    "blackboard": {f"HW_dyke_{AT.format(2)}": CORRECT, f"HW_bo_{AT.format(1)}": FORGETS},
    "d2l": {"21-500 - Ada Alder - Mar 1, 2026 914 PM/counter.py": CORRECT},
    "gradescope": {
        "submission_1/counter.py": FORGETS,
        "submission_metadata.yml": METADATA,
    },
}


@pytest.fixture(scope="module")
def graded(counter, tmp_path_factory):
    folder = tmp_path_factory.mktemp("classes")
    for layout, files in CLASSES.items():
        late = POLICY if layout == "blackboard" else None
        grade(counter, save(folder / f"{layout}.zip", files), folder / layout, late=late)
    return folder


@pytest.fixture
def copy(graded, tmp_path):
    return lambda layout: shutil.copytree(graded / layout, tmp_path / "out")


def late_work(tmp_path, path):
    """`a.zip|b/c.py` is a zip that holds b/c.py, and `a|b.py` a folder."""
    given, *inside = path.split("|")
    if inside:
        return save(tmp_path / given, dict.fromkeys(inside, FAILS_HIDDEN))
    return save(tmp_path / "mail", {given: FAILS_HIDDEN}) / given


@pytest.mark.parametrize(
    ("layout", "path", "students", "owners"),
    [
        ("folder", "di.py", (), ["di"]),
        ("folder", "bo|counter.py", (), ["bo"]),
        ("folder", "di.zip|di/counter.py", (), ["di"]),
        ("folder", "late|bo.py|di/counter.py", (), ["bo", "di"]),
        ("folder", "counter (1).py", ("BO ",), ["bo"]),
        ("canvas", "cedarcy_LATE_1044_73_counter.py", (), ["1044"]),
        ("canvas", "late_2026_11_12.zip|birchbo_1043_74_counter-1.py", (), ["1043"]),
        ("canvas", "work.zip|counter.py", ("1050",), ["1050"]),
        ("moodle", "Cy Cedar_7_assignsubmission_file|counter.py", (), ["7"]),
        ("gradescope", "counter.py", ("a1", "b2"), ["a1", "b2"]),
    ],
)
def test_late_work_joins_the_class(counter, copy, tmp_path, layout, path, students, owners):
    out = copy(layout)
    before = gradebook(out)
    done = grade(counter, late_work(tmp_path, path), out, add=True, students=students)
    after = gradebook(out)
    assert [after.pop(owner)["score"] for owner in owners] == ["6"] * len(owners)
    assert after == {student: row for student, row in before.items() if student not in owners}
    assert [s for one in done.added for s in one.students] == [s for s in owners if s not in before]
    assert not done.gone
    for student in gradebook(out):
        assert (out / "students" / student / "report.html").is_file()


@pytest.mark.parametrize(
    ("layout", "path", "students", "words"),
    [
        ("folder", "counter.py", (), "does not say whose"),
        ("folder", "Counter (1).py", (), "does not say whose"),
        ("folder", "notes.txt", (), "does not say whose"),
        ("folder", "Downloads|counter.py", (), "does not say whose"),
        ("folder", "late work 2.zip|counter.py", (), "does not say whose"),
        ("folder", "counter_final.py", (), "does not say whose"),
        ("folder", "Ada.py", (), "may be the work of ada"),
        ("folder", "bo_late.py", (), "may be the work of bo"),
        ("folder", "late.zip|di/counter.py", (), "may be one student's work"),
        ("folder", "late|counter.py|bo.py", (), "may be one student's work"),
        ("folder", "late|ada.py|bo.py", ("bo",), "holds the work of ada"),
        ("canvas", "1043.py", (), "does not say whose"),
        ("canvas", "late|counter.py", (), "does not say whose"),
        ("canvas", "team_1042_75_counter.py", (), "in the class that is alderada"),
        ("canvas", "birchbo_1099_75_counter.py", (), "or of a namesake"),
        ("canvas", "late|Bo_1043_assignsubmission_file/counter.py", (), "may be two people"),
        ("canvas", "birchbo_1043_75_counter.py", ("1042",), "holds the work of birchbo"),
        ("canvas", "counter.py", ("birchbo",), "takes an id"),
        ("canvas", "counter.py", ("Cy Cedar",), "no id of this class's kind"),
        ("blackboard", f"HW_van_dyke_{AT.format(3)}", (), "where the title ends"),
        ("d2l", "21-501 - Ada Alder - Mar 2, 2026 914 PM|counter.py", (), "assignment 501"),
        ("gradescope", "counter.py", ("b2",), "handed in together"),
    ],
)
def test_whose_it_is_is_never_guessed(counter, copy, tmp_path, layout, path, students, words):
    out = copy(layout)
    before = (out / "results.sqlite").read_bytes()
    with pytest.raises(grader.GraderError, match=words):
        grade(counter, late_work(tmp_path, path), out, add=True, students=students)
    assert (out / "results.sqlite").read_bytes() == before


def test_it_needs_a_class_on_the_same_scale(counter, automatic, copy, tmp_path):
    work = late_work(tmp_path, "di.py")
    with pytest.raises(grader.GraderError, match="no graded class"):
        grade(counter, work, tmp_path / "typo", add=True)
    assert not (tmp_path / "typo").exists()
    out = copy("folder")
    with pytest.raises(grader.GraderError, match="levels or points have changed"):
        grade(automatic, work, out, add=True)
    with pytest.raises(grader.GraderError, match="graded in full"):
        grade(counter, work, out, add=True, level="L0")


def add(counter, work, out, **options):
    heard = []
    grader.grade(counter, work, out, add=True, jobs=1, on_warning=heard.append, **options)
    return heard


def test_added_work_meets_the_deadline_of_the_class(counter, copy, tmp_path):
    out, work = copy("blackboard"), late_work(tmp_path, f"HW_cy_{AT.format(3)}")
    [warning] = add(counter, work, out, late_penalty=0)
    assert scores(out) == {"bo": "4", "cy": "6", "dyke": "7.2"}
    assert "--late-penalty 10, and this work with --deadline" in warning
    assert add(counter, work, out) == []
    assert scores(out) == {"bo": "4", "cy": "4.8", "dyke": "7.2"}
    [penalty] = json.loads((out / "students/cy/report.json").read_text())["adjustments"]
    assert penalty["reason"].startswith("2 days late, at 10% a day")
    assert "20% of 6" in (out / "students/cy/report.html").read_text()


def test_extensions_are_kept_but_not_the_time_of_earlier_work(counter, tmp_path):
    sheet = save(tmp_path, {"e.csv": "student,days,submitted\ncy,1,2026-03-01\ndi,2,\n"}) / "e.csv"
    download, out = (
        save(
            tmp_path / "all.zip",
            {f"HW_cy_{AT.format(1)}": FORGETS, f"HW_bo_{AT.format(1)}": FORGETS},
        ),
        tmp_path / "out",
    )
    policy = {"deadline": "2026-03-01 Europe/Oslo", "late_penalty": 10, "extensions": sheet}
    heard = []
    grader.grade(counter, download, out, jobs=1, on_warning=heard.append, **policy)
    assert add(counter, late_work(tmp_path, f"HW_cy_{AT.format(3)}"), out) == []
    assert scores(out)["cy"] == "5.4"
    sheet.write_text("student,submitted\nbo,2026-03-04\n")
    assert (
        add(counter, late_work(tmp_path, "counter.py"), out, students="bo", extensions=sheet) == []
    )
    assert scores(out)["bo"] == "4.2"
    grader.grade(counter, download, out, jobs=1, on_warning=heard.append)
    assert "'2026-03-01 23:59:59 Europe/Oslo' --late-penalty 10. This run has no" in heard[1]


def test_a_typed_id_is_not_taken_for_another_kind(automatic, tmp_path):
    out = tmp_path / "out"
    grade(automatic, save(tmp_path / "all.zip", CLASSES["d2l"]), out)
    add(automatic, late_work(tmp_path, "counter.py"), out, students="25")
    text = (
        "OrgDefinedId,First Name,Last Name,Counter Points Grade\n#7,Ada,Alder,{}\n#25,Di,Dog,{}\n"
    )
    roster, upload = save(tmp_path, {"in.csv": text.format("", "")}) / "in.csv", tmp_path / "up.csv"
    said = grader.export(out, "d2l", roster, upload)
    assert upload.read_text() == text.format("8", "")
    assert "another kind of id" in str(said.lists)
    grader.export(out, "d2l", roster, upload, match={"25": "25"})
    assert upload.read_text() == text.format("8", "6")


def test_an_id_that_changes_hands_is_named(counter, copy, tmp_path):
    download, heard = (
        late_work(tmp_path, "b.zip|Team A_6_assignsubmission_file/counter.py"),
        Listener(),
    )
    grade(counter, download, copy("moodle"), heard)
    assert "6 was Bo Birch's, and is now Team A's" in heard.warnings[0]


def test_a_stopped_run_is_finished_only_by_itself(counter, copy, tmp_path, monkeypatch):
    out, work = copy("folder"), late_work(tmp_path, "bo.py")

    def stop(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(run, "_start", stop)
        grade(counter, work, out, add=True)
    with pytest.raises(grader.GraderError, match="did not finish"):
        grade(counter, late_work(tmp_path, "di.py"), out, add=True)
    [bo] = grade(counter, work, out, add=True).replaced
    assert (bo.moved_from, bo.score) == (4, 6)
    with open_results(out) as results:
        assert len(results.final_records()) == 3


def test_the_whole_download_says_what_it_undoes(counter, copy, graded, tmp_path):
    out, heard = copy("folder"), Listener()
    grade(counter, late_work(tmp_path, "di.py"), out, add=True)
    grade(counter, graded / "folder.zip", out, heard)
    assert "di.py" in heard.warnings[0]
    assert "--add it again" in heard.warnings[0]


@pytest.mark.parametrize(("typed", "status", "left"), [("\n", 2, 3), ("y\n", 0, 1), (None, 0, 1)])
def test_a_terminal_is_asked_before_most_are_dropped(counter, copy, tmp_path, typed, status, left):
    out, (keyboard, terminal) = copy("folder"), pty.openpty()
    os.write(keyboard, (typed or "").encode())
    streams = {"stdin": terminal, "stderr": terminal} if typed else {}
    process = start(counter.folder, late_work(tmp_path, "late|di.py"), "--out", out, **streams)
    _, said = process.communicate()
    said = said or os.read(keyboard, 9999).decode()
    os.close(keyboard)
    os.close(terminal)
    assert "lacks 3 of the 3 students" in said
    assert (process.returncode, len(scores(out))) == (status, left)
