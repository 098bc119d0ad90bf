"""A grade reaches only its owners, however ids, names and groups collide. Nothing is graded."""

import csv
import io
import random
import re
from dataclasses import dataclass
from decimal import Decimal

import pytest

from grader.classroom import downloads
from grader.classroom.export import Options, export
from grader.classroom.late import Lateness
from grader.classroom.records import Course, Enrolment, Member, Record, Summary
from grader.classroom.sheet import number
from grader.model.errors import GraderError
from tests.support.classroom import save

NAMES = [f"{a} {b}" for a in ("Ada", "May", "Zoë", "Jan") for b in ("Alder", "O'Elm", "Birch")]
TEAMS = ["Team_1", "Team_2", "Team 3", "1", "2", "7", "Mon 10:30", "Mon 1030", "C++", "C", "R&D"]
FILES = ["a.py", "a.py", "a.py", "1_a.py", "7_8_a.py"]


@pytest.fixture
def upload(tmp_path):
    """Each piece of work earns the number that its file holds. Returns the grades by row."""

    def upload(files, platform, rows, groups=None, **options):
        path = save(tmp_path / "download.zip", {name: str(n) for name, n in files.items()})
        layout, listing, download = downloads.read(path, tmp_path / "out")
        records = [_record(listing, handin) for handin in download.handins]
        course = Course(
            assignment="bank",
            title="Bank",
            max_score=Decimal(100),
            levels=(),
            last_level=None,
            layout=layout,
            strays=(),
            set_aside=(),
        )
        save(tmp_path, {"in.csv": _csv(rows), "groups.csv": _csv(groups or ""), "up.csv": ""})
        chosen = Options(groups=groups and tmp_path / "groups.csv", **options)
        said = export(course, records, platform, tmp_path / "in.csv", tmp_path / "up.csv", chosen)
        upload.said = str(said)
        with open(tmp_path / "up.csv", encoding="utf-8", newline="") as file:
            return [row[said.column] for row in csv.DictReader(file)]

    return upload


def _record(listing, handin):
    (file,) = listing.files(handin.parts[0].item)
    zero = Decimal(0)
    summary = Summary(
        score=Decimal(b"".join(file.source()).decode()),
        max_score=Decimal(100),
        pending=zero,
        not_run=zero,
        adjustments=zero,
        levels=(),
        language="",
        unmarked=0,
        stale=False,
        errors=(),
        concerns=(),
        comments=(),
    )
    members = tuple(Member(**vars(each), folder=each.id) for each in handin.students)
    blank = dict.fromkeys(("basis", "stamp", "digest", "files", "edition"), "")
    enrolment = Enrolment(members, Lateness())
    return Record(number=0, id=handin.id, enrolment=enrolment, summary=summary, **blank)


def _csv(rows):
    if isinstance(rows, str):
        return rows
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()


@dataclass
class Person:
    name: str
    id: int
    """The platform's own."""
    number: int
    """The university's."""
    login: str
    team: str = ""
    grade: str = ""


def _canvas_file(dice, name, person, owner_id, serial):
    name = name if person.team else "".join(reversed(name.split()))
    start = re.sub(r"\W", "", name.lower()) + dice.choice(["", "", "_LATE"])
    return f"{start}_{person.id}_{serial}_{dice.choice(FILES)}"


def _moodle_file(dice, name, person, owner_id, serial):
    name = re.sub("[:'&/]", "", name).replace("_", " ")
    return f"{name}_{owner_id}_assignsubmission_file/a.py"


def _d2l_file(dice, name, person, owner_id, serial):
    return f"{owner_id}-5 - {name.replace(':', '')} - Mar 1, 2026 914 PM/a.py"


def _blackboard_file(dice, name, person, owner_id, serial):
    return f"Bank_{person.login}_attempt_2026-03-01-21-14-05_a.py"


def _folder_file(dice, name, person, owner_id, serial):
    return f"{person.number}/a.py"


SHEETS = {
    "canvas": (
        "Student,ID,SIS User ID,SIS Login ID,Bank (9)",
        lambda p: [", ".join(reversed(p.name.split())), p.id, p.number, p.login, ""],
    ),
    "moodle": (
        "Identifier,Full name,ID number,Group,Grade,Maximum Grade",
        lambda p: [f"Participant {p.id}", p.name, p.number, p.team, "", "100.00"],
    ),
    "finnish": (
        "Tunniste,Koko nimi,Tunnistenumero,Ryhmä,Arvosana,Maksimiarvosana",
        lambda p: [f"Osallistuja{p.id}", p.name, p.number, p.team, "", "100,00"],
    ),
    "blackboard": (
        "First Name,Last Name,Username,Student ID,Bank [Total Pts: 100] |9",
        lambda p: [*p.name.split(), p.login, p.number, ""],
    ),
    "d2l": (
        "OrgDefinedId,Username,First Name,Last Name,Bank Points Grade",
        lambda p: [f"#{p.number}", f"#{p.login}", *p.name.split(), ""],
    ),
}


@pytest.mark.parametrize(
    ("name_file", "sheet", "in_teams", "least_filled"),
    [
        (_canvas_file, "canvas", False, 0.95),
        (_canvas_file, "canvas", True, 0.7),
        (_moodle_file, "moodle", False, 1),
        (_moodle_file, "moodle", True, 0.8),
        (_moodle_file, "finnish", False, 1),
        (_moodle_file, "finnish", True, 0.8),
        (_moodle_file, "canvas", False, 0.4),
        (_d2l_file, "d2l", False, 0.4),
        (_d2l_file, "d2l", True, 0.8),
        (_blackboard_file, "blackboard", False, 1),
        (_folder_file, "canvas", False, 0.05),
    ],
)
def test_no_grade_lands_in_anothers_row(upload, name_file, sheet, in_teams, least_filled):
    """All kinds of id are drawn from the same dozen numbers, and names from a dozen too."""
    platform = "moodle" if sheet == "finnish" else sheet
    header, cells = SHEETS[sheet]
    due = filled = 0
    for seed in range(50):
        dice = random.Random(seed)
        ids, numbers, logins, team_ids, serials = (dice.sample(range(1, 13), 8) for _ in range(5))
        people = [
            Person(dice.choice(NAMES), *each, str(login))
            for *each, login in zip(ids, numbers, logins, strict=True)
        ]
        teams = dice.sample(TEAMS, 4) if in_teams else [""]
        owners = {}
        for person in people:
            person.team = dice.choice(teams)
            owners.setdefault(person.team or person.id, []).append(person)
        files = {}
        for place, members in enumerate(owners.values()):
            if place < 2 or dice.random() < 0.7:
                first = members[0]
                owner_id = team_ids[place] if in_teams else first.id
                name = name_file(dice, first.team or first.name, first, owner_id, serials[place])
                files[name] = place + 1
                for person in members:
                    person.grade = str(place + 1)
        dice.shuffle(people)
        listed = [("group", "student"), *((p.team, f"u{p.login}") for p in people)]
        if groups := (in_teams and platform != "moodle" and listed) or None:
            for person in people:
                person.login = f"u{person.login}"
        grades = upload(files, platform, [header.split(","), *map(cells, people)], groups)
        for person, grade in zip(people, grades, strict=True):
            assert grade in ("", person.grade), (seed, person, files)
            # Whoever goes without is named, with a reason.
            assert grade == person.grade or "doubt" in upload.said or "not in the" in upload.said
        due += sum(bool(person.grade) for person in people)
        filled += sum(map(bool, grades))
    assert filled >= least_filled * due


CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Bank (9)
"Alder, Ada",1042,2,aa,
"Birch, Bo",1043,7001,bb,
"Cedar, Cy",2,7002,cc,
"""


def test_a_canvas_name_with_two_readings_waits_for_the_instructor(upload):
    files = {"team_2_1043_77311_a.py": 9, "alderada_1042_77310_a.py": 8}
    assert upload(files, "canvas", CANVAS) == ["8", "", ""]
    assert "Birch, Bo (1043): the file of team_2 (1043) does not show" in upload.said
    assert upload(files, "canvas", CANVAS, pairs={"1043": "1043"}) == ["8", "9", ""]
    assert upload(files, "canvas", CANVAS, "group,student\nTeam_2,bb\n") == ["8", "9", ""]


def test_a_sheet_with_its_columns_moved_and_its_ids_formatted(upload):
    sheet = 'Bank (9),ID,Student\n,"1,042","Alder, Ada"\n,1,"Birch, Bo"\n'
    assert upload({"alderada_1042_5_a.py": 9}, "canvas", sheet) == ["9", ""]


def test_an_anonymous_id_is_no_users(upload):
    assert upload({"anon_01042_5_a.py": 9}, "canvas", CANVAS) == ["", "", ""]


def test_folders_named_after_groups(upload):
    files = {"team-1/a.py": 9, "team-2/a.py": 8}
    with pytest.raises(GraderError, match="--groups"):
        upload(files, "canvas", CANVAS)
    groups = "Group;Student\nTeam 1;Cy Cedar\nTeam 1;aa\nTeam 2;7001\nTeam 2;zz\n"
    assert upload(files, "canvas", CANVAS, groups) == ["9", "8", "9"]
    assert "line 5: zz is not in the sheet" in upload.said


def test_one_member_hands_in_for_all_unless_two_did(upload):
    groups = "group,student\nA,aa\nA,bb\nA,cc\n"
    assert upload({"bb.py": 9}, "canvas", CANVAS, groups) == ["9", "9", "9"]
    assert upload({"aa.py": 8, "bb.py": 9}, "canvas", CANVAS, groups) == ["8", "9", ""]
    assert "several members of 'A' handed in" in upload.said


def test_another_assignments_groups_spread_no_grade(upload):
    groups = "group,student\nOwls,aa\nOwls,bb\n"
    assert upload({"rooks_1042_5_a.py": 9}, "canvas", CANVAS, groups) == ["9", "", ""]


@pytest.mark.parametrize(
    ("groups", "complaint"),
    [
        ("group,student\nA,aa\nB,aa\n", "line 3: aa is in 'A' on line 2 too"),
        ("group,student\nA,aa\n,bb\n", "line 3: the group is missing"),
        ("group,student\n", "puts nobody in a group"),
        ("A,aa\n", "no header row with 'group' and 'student'"),
    ],
)
def test_a_bad_list_of_groups(upload, groups, complaint):
    with pytest.raises(GraderError, match=complaint):
        upload({"aa.py": 9}, "canvas", CANVAS, groups)


def test_match_fills_one_row_though_another_has_that_number_as_another_id(upload):
    assert upload({"x.py": 9}, "canvas", CANVAS, pairs={"2": "x"}) == ["", "", "9"]


def test_moodle_under_blind_marking_and_with_logins(upload):
    sheet = "Identifier,Status,Grade\nParticipant 1,,\nParticipant 2,,\n"
    assert upload({"Participant_2_assignsubmission_file/a.py": 9}, "moodle", sheet) == ["", "9"]
    assert upload({"Owls_2_assignsubmission_file/a.py": 9}, "moodle", sheet) == ["", ""]
    sheet = "Identifier,Full name,Grade\nParticipant 1,Ada Alder,\nParticipant 2,Bo Birch,\n"
    assert upload({"1_Bo Birch_assignsubmission_file/a.py": 9}, "moodle", sheet) == ["", "9"]
    assert upload({"bb Bo Birch_2_assignsubmission_file/a.py": 9}, "moodle", sheet) == ["", "9"]


def test_a_student_who_mistyped_their_id_in_gradescope(upload):
    metadata = "s:\n  :submitters:\n  - :name: Di Dale\n    :sid: 7001\n"
    files = {"submission_metadata.yml": metadata, "s/a.py": 9}
    assert upload(files, "canvas", CANVAS) == ["", "", ""]


@pytest.mark.parametrize(
    ("written", "value"),
    [
        ("1,000.50", "1000.5"),
        ("1.000,50", "1000.5"),
        ("1\u202f000", "1000"),
        ("1'000.5", "1000.5"),
        ("1,000,000", "1000000"),
        ("0,125", "0.125"),
        ("1,5", "1.5"),
        ("1,000", None),
        ("1.000", None),
        ("1,00,0", None),
    ],
)
def test_numbers(written, value):
    assert number(written) == (value and Decimal(value))


def test_a_maximum_with_two_readings_follows_the_sheet_or_is_refused(upload):
    sheet = 'Student,ID,Quiz (1),Bank (9)\nPoints Possible,,{},"1,000"\nAda,aa,,\n'
    assert upload({"aa.py": 50}, "canvas", sheet.format("2.5"), scale=True)[1] == "500"
    assert upload({"aa.py": 50}, "canvas", sheet.format('"2,5"'), scale=True)[1] == "0,5"
    with pytest.raises(GraderError, match="line 2: the maximum 1,000 may be 1 or 1000"):
        upload({"aa.py": 50}, "canvas", sheet.format("2"), scale=True)


@pytest.mark.parametrize(
    ("platform", "sheet", "column", "complaint"),
    [
        ("canvas", "Student,ID,Bank quiz (1)\nAda,aa,4\n", None, "not clear which column"),
        ("canvas", "Student,ID,X,X,Q (1)\nAda,aa,,,\n", "x", "2 columns are called"),
        ("canvas", "Student,ID,Bank (1)\nAda,aa,\n", "ID", "says who a student is"),
        ("moodle", "Identifier,Grade,Scale\nParticipant 1,,Good\n", None, "scale of words"),
        ("moodle", "Tunniste,Tila,Ryhmä,Arvosana\nOsallistuja1,Ok,1,\n", None, "not clear which"),
    ],
)
def test_a_column_in_doubt_is_not_filled(upload, platform, sheet, column, complaint):
    with pytest.raises(GraderError, match=complaint):
        upload({"aa.py": 50}, platform, sheet, column=column)
