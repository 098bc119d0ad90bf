"""No command destroys a file of the user's, however its path is spelled."""

import os
import shutil
import zipfile
from pathlib import Path

import pytest

import grader
from grader.authoring import new, schemas
from grader.classroom import guards
from grader.classroom.results import open_results
from grader.model.errors import GraderError
from tests.released.stored import RELEASED, restore_results
from tests.support.classroom import counters, grade, save, scores
from tests.support.reports import every_status

CASE = Path(__file__).parents[1] / "data/cases/extensions-column-ignored"
ROSTER = "Student,ID,SIS User ID,SIS Login ID,Section,Counter (7)\nAda,s00,,s00,A,{}\n"


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != ".lock")
    return {path: path.read_bytes() for path in files}


@pytest.fixture
def refused(tmp_path):
    def attempt(words, function, *args):
        before = contents(tmp_path)
        with pytest.raises(GraderError, match=words):
            function(*args)
        assert before.items() <= contents(tmp_path).items()

    return attempt


@pytest.fixture(params=["plain", "link", "dots"])
def spell(request, tmp_path):
    def spelled(path):
        if request.param == "link":
            link = tmp_path / f"link-{path.name}"
            link.symlink_to(path)
            return link
        return path.parent / "missing" / ".." / path.name if request.param == "dots" else path

    return spelled


@pytest.fixture(scope="module")
def graded(tmp_path_factory, automatic):
    folder = tmp_path_factory.mktemp("graded")
    grade(automatic, save(folder / "class", counters(2)), folder / "out")
    return folder


@pytest.fixture
def work(graded, tmp_path):
    return shutil.copytree(graded / "class", tmp_path / "class")


@pytest.fixture
def out(graded, tmp_path):
    return shutil.copytree(graded / "out", tmp_path / "out")


@pytest.fixture
def roster(tmp_path):
    return save(tmp_path / "sheets", {"roster.csv": ROSTER.format("")}) / "roster.csv"


@pytest.mark.parametrize("name", ["gradebook.csv", "index.html", "students/s01/report.html"])
def test_grade_keeps_a_file_that_is_not_ours(name, automatic, work, tmp_path, spell, refused):
    mine = save(tmp_path / "mine", {name: "mine"})
    refused("Move it away", grade, automatic, work, spell(mine))


def test_grade_keeps_a_copy_of_a_gradebook(automatic, work, out, tmp_path, refused):
    kept = save(tmp_path / "kept", {"gradebook.csv": (out / "gradebook.csv").read_bytes()})
    refused("a copy", grade, automatic, work, kept)


def test_grade_refuses_a_students_folder(automatic, work, spell, refused):
    refused("a student's work", grade, automatic, work, spell(work / "s01"))


def test_reports_never_go_among_the_submissions(automatic, tmp_path, spell, refused):
    work = save(tmp_path / "course/students", counters(2))
    refused("among the submissions", grade, automatic, work, spell(work.parent))


def test_results_may_lie_beside_the_students_and_lose_their_database(automatic, work, out):
    out = out.rename(work / "out")
    assert len(grade(automatic, work, out).grades) == 2
    (out / "results.sqlite").unlink()
    assert grade(automatic, work, out).graded == 2


def test_an_empty_database_beside_reports(automatic, work, out, roster, tmp_path, refused):
    (out / "results.sqlite").write_bytes(b"")
    refused("is empty", grade, automatic, work, out)
    refused("is empty", grader.export, out, "canvas", roster, tmp_path / "up.csv")


def test_a_mark_is_not_published_over_the_users_gradebook(out, refused):
    (out / "gradebook.csv").write_text("student,my own column\n")
    with open_results(out) as results:
        refused("gradebook.csv is not as", results.publish_class)


def test_only_our_reports_leave_with_a_student(automatic, work, out, tmp_path):
    (out / "students/s01/report.html").write_text("mine")
    (tmp_path / "notes").write_text("mine")
    (out / ".gradebook.csv.partial").symlink_to(tmp_path / "notes")
    shutil.rmtree(work / "s01")
    grade(automatic, work, out)
    assert list(contents(out / "students/s01").values()) == [b"mine"]
    assert (tmp_path / "notes").read_text() == "mine"


def test_the_first_releases_folder_is_ours(work, tmp_path):
    out = restore_results(tmp_path / "old")
    shutil.copytree(RELEASED / "results", out, dirs_exist_ok=True)
    guards.require_own_folder(out, work)
    guards.require_own_reports(out, os.listdir(out / "students"), work)
    with open_results(out) as results:
        results.publish_class()
    assert "correct" in scores(out)


@pytest.mark.parametrize(
    "name",
    ["results.sqlite", "results.sqlite-journal", "gradebook.csv", "students/s00/report.json"],
)
def test_export_keeps_our_files(name, out, roster, spell, refused):
    refused("own files", grader.export, out, "canvas", roster, spell(out / name))


def test_export_replaces_only_an_earlier_export(out, work, roster, tmp_path, spell, refused):
    refused("is kept", grader.export, out, "canvas", roster, spell(work / "s00/counter.py"))
    for _ in range(2):
        assert grader.export(out, "canvas", roster, tmp_path / "up.csv").filled == 1
    roster.write_text(ROSTER.format(1))
    refused("would be lost", grader.export, out, "canvas", roster, spell(roster))


@pytest.mark.parametrize("name", ["report.html", "report.json", "junit.xml"])
def test_check_replaces_only_its_own(name, tmp_path, spell, refused):
    for _ in range(2):
        grader.write_reports(every_status(), tmp_path / "report")
    (tmp_path / "essay").write_text("mine")
    (tmp_path / "report" / name).unlink()
    (tmp_path / "report" / name).symlink_to(tmp_path / "essay")
    refused(name, grader.write_reports, every_status(), spell(tmp_path / "report"))


def test_check_keeps_a_students_marked_report(out, spell, refused):
    refused("grader grade", grader.write_reports, every_status(), spell(out / "students/s00"))


def test_package_keeps_folders_and_zips(automatic, work, tmp_path, spell, refused):
    refused("in use", grader.package, automatic, "students", spell(work))
    download = save(tmp_path / "download.zip", counters(2))
    refused("Move it away", grader.package, automatic, "students", spell(download))


def test_package_replaces_a_kit_until_someone_adds_to_it(automatic, tmp_path, refused):
    for _ in range(2):
        kit = grader.package(automatic, "students", tmp_path / "kit.zip")
    with zipfile.ZipFile(kit, "a") as archive:
        archive.writestr("notes.txt", "mine")
    refused("Move it away", grader.package, automatic, "students", kit)


def test_new_keeps_files_and_replaces_its_own_schemas(tmp_path, spell, refused):
    mine = save(tmp_path / "mine", {"README.md": "mine", "a.py": "def one():\n    return 1\n"})
    folder = spell(mine)
    refused("README.md", new.create, folder, mine / "a.py")
    for _ in range(2):
        schemas.write_schemas(mine)
    (mine / ".schemas/suite.json").write_text("{}")
    refused("suite.json", schemas.write_schemas, folder)


def test_an_unknown_column_of_extensions_is_named(automatic, work, out):
    warnings = []
    late = {"deadline": "2026-03-01 23:59 Europe/Oslo", "extensions": CASE / "ext.csv"}
    grader.grade(automatic, work, out, jobs=1, on_warning=warnings.append, **late)
    assert "ext.csv, line 1: the column 'extra days' is ignored" in warnings[0]
    assert "student, days, deadline, submitted" in warnings[0]
