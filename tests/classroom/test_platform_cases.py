"""Downloads and sheets that once sent a grade astray, from `new` to the sheet to upload."""

from pathlib import Path

import pytest
from click.testing import CliRunner

import grader
from grader.classroom import sheet
from grader.cli import main
from tests.support.classroom import gradebook, scores

CASES = Path(__file__).resolve().parents[1] / "data/cases/platforms"


@pytest.fixture(scope="module")
def bank(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cases") / "bank"
    return grader.new(folder, CASES / "canvas-groups/account.py").assignment


@pytest.fixture
def run(bank, tmp_path):
    """Grades a case's download, and returns the grades of its sheet in the order of the rows."""

    def run(download, platform=None, roster=None, *flags, **late):
        out, up = tmp_path / "out", tmp_path / "up.csv"
        assert not grader.grade(bank, CASES / download, out, jobs=1, **late).strays
        if platform:
            roster = (CASES / download).with_name(roster)
            words = ["export", out, "--to", platform, "--roster", roster, "--out", up, *flags]
            done = CliRunner().invoke(main, list(map(str, words)))
            assert done.exit_code == 0, done.output
            run.said = done.output
            table = sheet.read(up, lambda row, _: len(row.cells) > 1, "")
            (column,) = (c for c, title in enumerate(table.header) if f"'{title}'" in done.output)
            return [row[column] for row in table.rows if row[0] != "Points Possible"]
        return scores(out)

    return run


@pytest.mark.parametrize(
    ("download", "grades"),
    [
        ("canvas-groups/cgroup.zip", ["100", "55", "", ""]),
        ("canvas-groups/cgroup2.zip", ["100", "55", "", ""]),
        ("canvas-groups/cnum.zip", ["100", "55", "", "100"]),
        ("other-download-names/cquiz.zip", ["100", "55", "", ""]),
        ("other-download-names/cquiz1.zip", ["100", "55", "", ""]),
    ],
)
def test_canvas_names(run, download, grades):
    assert run(download, "canvas", "canvas.csv") == grades
    assert ("give --groups" in run.said) == ("canvas-groups" in download)


def test_canvas_own_list_of_groups_gives_every_member_the_grade(run, tmp_path):
    groups = tmp_path / "groups.csv"
    groups.write_text(
        "name,canvas_user_id,user_id,login_id,sections,group_name,canvas_group_id,group_id\n"
        "Ada,1042,s1,aa,A,Team_1,2,\nBo,1043,s2,bb,A,Team_2,1042,\n"
        "Cy,1044,s3,cc,A,Team_2,1042,\nDi,2,s4,dd,A,,,\n"
    )
    grades = run("canvas-groups/cgroup.zip", "canvas", "canvas.csv", "--groups", groups)
    assert grades == ["100", "55", "55", ""]


def test_moodle_group_ids_are_no_participants(run):
    grades = run("moodle-group-ids/mgroup.zip", "moodle", "mgroup.csv")
    assert grades == ["100", "100", "", "55", "100"]


def test_moodle_groups_in_finnish(run):
    assert run("moodle-group-ids/mfi.zip", "moodle", "mfi.csv") == ["100", "55", "100"]


def test_moodle_folders_with_a_login_and_no_id(run):
    assert run("other-download-names/mz.zip") == {"z1000001": "100", "z1000002": "55"}


def test_a_maximum_of_a_thousand(run):
    grades = run("thousands-separator/bb.zip", "blackboard", "bb1000.csv", "--scale")
    assert grades == ["1000", "550"]


def test_d2l_names_that_hold_a_login_and_a_month(run):
    late = {"deadline": "2025-10-08 23:59 UTC", "late_penalty": 10}
    grades = run("d2l-login-in-name/d2l-login.zip", "d2l", "d2l-login.csv", **late)
    assert grades == ["80", "80", "44"]
    assert "by name" not in run.said


def test_a_later_note_leaves_the_code(run, tmp_path):
    assert run("d2l-second-upload/d2l-two.zip") == {"100201": "100", "100202": "100"}
    assert gradebook(tmp_path / "out")["100201"]["name"] == "Ada Alder"
