import json
from datetime import UTC, datetime
from decimal import Decimal

import pytest
from click.testing import CliRunner

from grader.classroom.downloads.handins import Handin, Student
from grader.classroom.late import LatePolicy, parse_deadline, read_extensions
from grader.cli import main
from grader.model.errors import GraderError
from tests.support import toy
from tests.support.classroom import grade, save, scores

DUE = parse_deadline("2026-03-28 23:59 Europe/Oslo")


def handin(time, *ids, **more):
    students = tuple(Student(id, id) for id in ids or ["ada"])
    return Handin(students=students, parts=(), time=time and datetime.fromisoformat(time), **more)


def percent(policy, work):
    penalty = policy.judge(work).penalty
    return penalty.percent if penalty else 0


@pytest.fixture
def extensions(tmp_path):
    def read(data):
        return read_extensions(save(tmp_path, {"late.csv": data}) / "late.csv", DUE, print)

    return read


@pytest.mark.parametrize(
    ("time", "expected"),
    [
        ("2026-03-28 23:59:59.9", 0),
        ("2026-03-28 22:59:59Z", 0),
        ("2026-03-28 23:00:00Z", 10),
        ("2026-03-29 21:59:59Z", 10),  # Summer time starts on this day.
        ("2026-03-29 22:00:00Z", 20),
        ("2026-06-01 00:00", 100),
    ],
)
def test_each_day_begun_counts(time, expected):
    assert percent(LatePolicy(DUE, Decimal(10)), handin(time)) == expected


@pytest.mark.parametrize(
    "text",
    [
        "2026-03-28 Europe/Oslo",
        "2026-03-28T23:59+01:00",
        "2026-03-28 22:59:59 UTC",
        "28.3.2026 22:59Z",
        "2026/03/28 10:59 pm UTC",
        "28 Mar 2026, 6:59PM America/New_York",
    ],
)
def test_ways_to_write_a_deadline(text):
    assert parse_deadline(text) == datetime(2026, 3, 28, 22, 59, 59, tzinfo=UTC)


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        (["--deadline", "2026-03-28 23:59"], "needs a time zone"),
        (["--deadline", "01/02/2026"], "is not a date"),
        (["--deadline", "2026-02-30 UTC"], "is not a date"),
        (["--deadline", "2026-03-28 11:59 PM"], "needs a time zone"),
        (["--deadline", "2026-03-28 Europe"], "no time zone"),
        (["--late-penalty", "10"], "need a --deadline"),
        (["--deadline", "2026-03-28 UTC", "--late-penalty", "nan"], "0 to 100"),
    ],
)
def test_unclear_options_are_refused(options, complaint, tmp_path):
    done = CliRunner().invoke(main, ["grade", "tennis", str(tmp_path), "--out", "out", *options])
    assert done.exit_code == 2
    assert complaint in done.output


def test_extensions_as_a_spreadsheet_saves_them(extensions):
    sheet = "Student;Days;Deadline;Submitted\r\nADA;1,5;;\r\n;;;\r\nbo;;2026-04-02;\r\n"
    sheet += "007;;;2026-03-30 08:00\r\n9.0;5E+00;;\r\n"
    policy = LatePolicy(DUE, Decimal(10), extensions(sheet.encode("utf-16")))
    assert percent(policy, handin("2026-03-30 11:00")) == 0
    assert percent(policy, handin("2026-03-30 13:00")) == 10
    assert percent(policy, handin("2026-04-02 23:00", "ada", "bo")) == 0
    assert percent(policy, handin(None, "7")) == 20
    assert percent(policy, handin("2026-04-01 12:00", "0009")) == 0


@pytest.mark.parametrize(
    ("row", "complaint"),
    [
        ("bo,two,", "'two' is not a number of days"),
        ("bo,,03/04/2026", "is not a date"),
        ("bo,1,2026-04-01", "either days or a deadline"),
        ("ada,2,", "listed twice"),
        (",2,", "id is missing"),
    ],
)
def test_a_bad_extension_names_its_line(extensions, row, complaint):
    with pytest.raises(GraderError, match=f"late.csv, line 3: .*{complaint}"):
        extensions(f"student,days,deadline\nada,1,\n{row}\n")


def test_what_the_policy_cannot_do_is_said(extensions):
    policy = LatePolicy(DUE, Decimal(10), extensions("student,days\nadda,1\n"))
    undated = handin(None, marked_late=True)
    unknown, no_times = policy.doubts([undated], reads_git=False)
    assert "adda" in unknown
    assert "no penalty" in no_times
    assert "Marked late" in policy.judge(undated).remark


def test_the_report_shows_the_score_before_and_after(counter, run_grader, tmp_path):
    handins = {"ada": "03-01-10", "bo": "03-03-10", "kai": "03-03-10"}
    files = {
        f"HW_{who}_attempt_2026-{at}-00-00_counter.py": toy.CORRECT for who, at in handins.items()
    }
    download, out = save(tmp_path / "all.zip", files), tmp_path / "out"
    grade(counter, download, out)
    assert scores(out) == {"ada": "8", "bo": "8", "kai": "8"}

    save(tmp_path, {"late.csv": "student,days\nkai,2\n"})
    policy = ("--deadline", "2026-03-01 UTC", "--late-penalty", 12.5, "--extensions", "late.csv")
    done = run_grader("grade", counter.folder, download, "--out", out, *policy)
    assert "0 graded" in done.stdout
    assert "bo: 8 -> 6" in done.stdout
    assert scores(out) == {"ada": "8", "bo": "6", "kai": "8"}
    report = json.loads((out / "students/bo/report.json").read_text())
    assert sum(level["score"] for level in report["levels"]) == 8
    assert [(a["points"], a["reason"][:11]) for a in report["adjustments"]] == [(-2, "2 days late")]
    assert "2 days late" in (out / "students/bo/report.html").read_text()
