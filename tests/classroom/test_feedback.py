"""What goes back to students. Each platform's rule is stated here apart from the product."""

import csv
import io
import random
import re
import shutil
import sqlite3
import zipfile
from contextlib import closing
from dataclasses import replace
from decimal import Decimal
from pathlib import Path

import pytest
from click.testing import CliRunner

import grader
from grader.classroom import downloads, sheet
from grader.classroom.export import feedback_cell, feedback_zip
from grader.classroom.export.platforms import PLATFORMS
from grader.classroom.records import Member
from grader.classroom.results import open_results
from grader.cli import main
from grader.model.errors import GraderError
from grader.model.marks import Comment
from tests.released.stored import restore_results
from tests.support import toy
from tests.support.classroom import SOLUTIONS, grade, save

CASE = Path(__file__).resolve().parents[1] / "data/cases/platforms/moodle-feedback-language"
WORKSHEET = (
    "Identifier,Full name,Group,Grade,Maximum Grade,Last modified (grade),Feedback comments\n"
)


def canvas_owner(path, attachments, groups=()):
    """Canvas drops a group's name and LATE, and reads a user's and an attachment's id."""
    name = path.rpartition("/")[2]
    name = next((name[len(g) + 1 :] for g in groups if name.startswith(f"{g}_")), name)
    pieces = [piece for piece in name.split("_") if piece != "LATE"]
    ids = pieces[1:3] if pieces[0] == "anon" else [p for p in pieces if p.isdecimal()][:2]
    if len(ids) == 2 and not pieces[-1].startswith("link") and attachments.get(ids[1]) == ids[0]:
        return ids[0]
    return None


def moodle_owner(path):
    """Moodle wants a part `name_participant_type_plugin`, and a file that is not hidden."""
    parts = path.split("/")
    for pieces in (part.split("_", 4) for part in parts if parts[-1][0] not in ".~"):
        if pieces[2:4] == ["assignsubmission", "file"] and pieces[1].isdecimal():
            return pieces[1]
    return None


def d2l_owner(path):
    """D2L wants the start of a name from its download. The assignment is 500."""
    found = re.match(r"(\d+)-500 - \S", path)
    return found and found[1]


def work(mark, kind=0):
    """The mark shows in the source listing of a report."""
    return f"# work-of-{mark}\n{SOLUTIONS[kind]}"


def delivered(archive, owner):
    """Whose work each user gets a report on. No file is ignored, and none tells a secret."""
    found = {}
    with zipfile.ZipFile(archive) as opened:
        for path in opened.namelist():
            page, user = opened.read(path), owner(path)
            assert user and user not in found, path
            assert path.endswith("report.html")
            assert not [secret for secret in toy.SECRETS if secret in page]
            (found[user],) = set(re.findall(r"work-of-(\w+)", page.decode()))
    return found


def graded(assignment, folder, files):
    grade(assignment, save(folder / "download.zip", files), folder / "out")
    return folder / "out"


def export(results, platform, text, folder, **options):
    roster = save(folder, {"in.csv": text}) / "in.csv"
    options.setdefault("feedback", folder / "feedback.zip")
    return grader.export(results, platform, roster, folder / "up.csv", **options)


def cells(folder):
    text = (folder / "up.csv").read_text(encoding="utf-8-sig")
    return [row[-1] for row in csv.reader(io.StringIO(text))][1:]


def listed(said, words):
    return [who for heading, names in said.lists.items() if words in heading for who in names]


def comment(results, submission, text):
    with open_results(results) as opened:
        (record,) = (each for each in opened.store.records() if each.id == submission)
        said = Comment(text=text, points=Decimal(-1))
        opened.journal.write(submission, "comment:1", said, seen=0, author="TA", files=record.files)


CANVAS = {
    "alderzoë_11_12_counter.py": work("zoe"),
    "birchbo_LATE_12_11_counter.py": work("old"),
    "birchbo_LATE_12_502_counter-1.py": work("bo", 1),
    "team_b_13_503_counter.py": work("team", 2),
    "team_b_13_504_links_2_3.txt": "none",
    "dogwooddi_15_text.html": "<p>See my mail.</p>",
}
CANVAS_SHEET = "Student,ID,Counter (5)\n" + "".join(f"S{n},{n},\n" for n in range(11, 17))


@pytest.fixture(scope="module")
def canvas_class(automatic, tmp_path_factory):
    return graded(automatic, tmp_path_factory.mktemp("canvas"), CANVAS)


@pytest.fixture(scope="module")
def moodle_class(automatic, tmp_path_factory):
    names = ("Ada Alder_1", "Bo Birch_2", "Cy Cedar_3")
    files = {
        f"{name}_assignsubmission_file/counter.py": work(name[-1], kind)
        for kind, name in enumerate(names)
    }
    results = graded(automatic, tmp_path_factory.mktemp("moodle"), files)
    comment(results, "2", "Schön <b>kurz</b>,\naber =falsch")
    return results


def test_canvas_gives_each_report_to_whoever_handed_in_the_work(canvas_class, tmp_path):
    said = export(canvas_class, "canvas", CANVAS_SHEET, tmp_path)
    # Only the files of the latest attempt belong to a submission.
    attachments = {"12": "11", "502": "12", "503": "13", "504": "13"}
    found = delivered(tmp_path / "feedback.zip", lambda p: canvas_owner(p, attachments, ["team_b"]))
    assert found == {"11": "zoe", "12": "bo", "13": "team"}
    assert said.reports == 3
    assert listed(said, "No report in the zip") == ["dogwooddi (15)"]
    with zipfile.ZipFile(tmp_path / "feedback.zip") as archive:
        page = archive.read("alderzoë_11_12_report.html")
    assert page == (canvas_class / "students/11/report.html").read_bytes()


def test_canvas_groups_with_numbers_and_anonymous_students(automatic, tmp_path):
    files = {
        "team_3_101_7001_counter.py": work("three"),
        "4_102_7002_counter.py": work("four"),
        "alderada_3_7003_counter.py": work("ada"),
        "LATE_anon_aB3x9_7004_counter.py": work("anon"),
        "elmkai11_question_11_7005_counter.py": work("quiz"),
    }
    text = "Student,ID,Counter (5)\nAda,3,\nBo,101,\nCy,102,\n"
    export(graded(automatic, tmp_path, files), "canvas", text, tmp_path)
    attachments = {"7001": "101", "7002": "102", "7003": "3", "7004": "aB3x9"}
    groups = ["team_3", "4"]
    found = delivered(tmp_path / "feedback.zip", lambda p: canvas_owner(p, attachments, groups))
    assert found == {"101": "three", "102": "four", "3": "ada", "aB3x9": "anon"}


@pytest.mark.parametrize("seed", range(40))
def test_canvas_takes_every_name_back_however_its_numbers_collide(canvas_class, seed, tmp_path):
    dice = random.Random(seed)
    groups = ["team_1", "team_2", "3", "lab_2_b"]
    names = dice.sample([*groups, "alderada", "birch_bo", "cedarcy"], 5)
    attachments, files = {}, {}
    for name, user in zip(names, dice.sample(range(1, 8), 5), strict=True):
        attachments[attachment := str(700 + len(files))] = str(user)
        late, file = dice.choice(["", "LATE_"]), dice.choice(["a.py", "2_a.py", "1_2_link.py"])
        files[f"{name}_{late}{user}_{attachment}_{file}"] = ""
    download = downloads.read(save(tmp_path / "all.zip", files), tmp_path / "out", "canvas")[2]
    with open_results(canvas_class) as results:
        record = results.store.records()[0]
    records = [
        replace(
            record,
            enrolment=replace(
                record.enrolment,
                members=tuple(Member(**vars(each), folder="") for each in handin.students),
                paths=tuple(part.item.path for part in handin.parts),
            ),
        )
        for handin in download.handins
    ]
    addresses = list(feedback_zip.by_download("canvas", records))
    assert len(addresses) == len(files)
    for each in addresses:
        (handed_in,) = each.record.enrolment.paths
        owner = attachments[re.search(r"_(70\d)_", handed_in)[1]]
        assert canvas_owner(each.path, attachments, groups) == owner, (handed_in, each.path)


def test_a_partner_whom_canvas_may_not_know_is_listed(canvas_class, tmp_path):
    groups = save(tmp_path, {"groups.csv": "group,student\nTeam B,13\nteam b,14\n"}) / "groups.csv"
    said = export(canvas_class, "canvas", CANVAS_SHEET, tmp_path, groups=groups)
    assert cells(tmp_path)[2:4] == ["6", "6"]
    assert listed(said, "No report of their own") == ["S14 (14): students/13/report.html"]


def test_moodle_members_from_a_sheet_of_groups(automatic, tmp_path):
    files = {
        "Team A_2_assignsubmission_file/counter.py": work("a"),
        "Team B_3_assignsubmission_file/counter.py": work("b", 1),
    }
    text = "Identifier,Full name,Email address,Grade,Maximum Grade\n"
    text += "".join(f"Participant {n},P {n},p{n}@example.org,,8\n" for n in range(1, 5))
    groups = "group,email\nTeam A,p1@example.org\nTeam B,p2@example.org\nTeam A,p4@example.org\n"
    path = save(tmp_path, {"groups.csv": groups}) / "groups.csv"
    export(graded(automatic, tmp_path, files), "moodle", text, tmp_path, groups=path)
    assert delivered(tmp_path / "feedback.zip", moodle_owner) == {"1": "a", "2": "b", "4": "a"}


def test_moodle_reads_the_participant_whatever_the_name(moodle_class, tmp_path):
    names = ("Ada_2_assignsubmission_file", "../Bo/3", "", "Di Dogwood")
    rows = "".join(f"Participant {n},{name},,,8,-,\n" for n, name in enumerate(names, 1))
    export(moodle_class, "moodle", WORKSHEET + rows, tmp_path, match={n: n for n in "123"})
    assert delivered(tmp_path / "feedback.zip", moodle_owner) == {"1": "1", "2": "2", "3": "3"}
    with zipfile.ZipFile(tmp_path / "feedback.zip") as archive:
        assert {path.count("/") for path in archive.namelist()} == {1}
        commented = [moodle_owner(p) for p in archive.namelist() if b"kurz" in archive.read(p)]
    assert commented == ["2"]


def test_moodle_groups_reach_their_members_and_not_the_namesake_of_their_id(automatic, tmp_path):
    files = {
        "Team A_2_assignsubmission_file/counter.py": work("a"),
        "Team B_4_assignsubmission_file/counter.py": work("b", 1),
    }
    groups = ("Team A", "Team B", "Team A", "Team C")
    rows = "".join(f"Participant {n},P {n},{g},,8,-,\n" for n, g in enumerate(groups, 1))
    export(graded(automatic, tmp_path, files), "moodle", WORKSHEET + rows, tmp_path)
    assert delivered(tmp_path / "feedback.zip", moodle_owner) == {"1": "a", "2": "b", "3": "a"}


@pytest.mark.parametrize("joint", ["/", " - "])
def test_d2l_goes_by_the_download_where_names_are_shared(counter, joint, tmp_path):
    owners = {"21": "Ada Alder", "22": "Ada Alder", "23": "Bo Birch", "24": "Group 21"}
    files = {
        f"{id}-500 - {name} - Oct 10, 2025 1022 AM{joint}counter.py": work(id, int(id) % 3)
        for id, name in owners.items()
    }
    text = "OrgDefinedId,Last Name,First Name,Counter Points Grade\n"
    text += "#1,Alder,Ada,\n#2,Alder,Ada,\n#3,Birch,Bo,\n"
    said = export(graded(counter, tmp_path, files), "d2l", text, tmp_path)
    assert delivered(tmp_path / "feedback.zip", d2l_owner) == {id: id for id in owners}
    assert len(listed(said, "marks are to come")) == 4
    with zipfile.ZipFile(tmp_path / "feedback.zip") as archive:
        assert all(f"1022 AM{joint}" in path for path in archive.namelist())


def test_the_released_results_go_back_to_moodle_with_their_marks(tmp_path):
    students = ("correct", "forgets", "throws")
    rows = "".join(f"Participant {n},P,{id},,10,-\n" for n, id in enumerate(students, 1))
    text = "Identifier,Full name,Username,Grade,Maximum Grade,Last modified (grade)\n" + rows
    results = restore_results(tmp_path / "results")
    export(results, "moodle", text, tmp_path)
    with zipfile.ZipFile(tmp_path / "feedback.zip") as archive:
        pages = {moodle_owner(path): archive.read(path) for path in archive.namelist()}
    own = [(results / "students" / id / "report.html").read_bytes() for id in students]
    assert pages == dict(zip("123", own, strict=True))
    assert len(set(own)) == 3


def test_results_without_the_downloads_names_say_how_to_get_them(automatic, canvas_class, tmp_path):
    results = shutil.copytree(canvas_class, tmp_path / "out")
    comment(results, "11", "A mark that stays")
    with closing(sqlite3.connect(results / "results.sqlite")) as database, database:
        database.execute("UPDATE submissions SET enrolment = json_remove(enrolment, '$.paths')")
    with pytest.raises(GraderError, match="Run the same `grader grade` again"):
        export(results, "canvas", CANVAS_SHEET, tmp_path)
    assert not (tmp_path / "up.csv").exists()
    grade(automatic, canvas_class.parent / "download.zip", results)
    export(results, "canvas", CANVAS_SHEET, tmp_path)
    with zipfile.ZipFile(tmp_path / "feedback.zip") as archive:
        assert b"A mark that stays" in archive.read("alderzoë_11_12_report.html")


def test_a_submission_that_was_not_graded_gets_no_report(canvas_class, tmp_path):
    results = shutil.copytree(canvas_class, tmp_path / "out")
    with closing(sqlite3.connect(results / "results.sqlite")) as database, database:
        database.execute("UPDATE submissions SET summary = NULL WHERE id = '12'")
    said = export(results, "canvas", CANVAS_SHEET, tmp_path)
    assert (said.reports, listed(said, "zip, since grading")) == (2, ["birchbo (12)"])


@pytest.mark.parametrize(
    ("platform", "name", "words"),
    [
        ("canvas", "download.zip", "not as the grader wrote it"),
        ("canvas", "in.csv", "is the sheet"),
        ("canvas", "up.csv", "is the sheet"),
        ("canvas", "out/results.sqlite", "Choose another --feedback"),
        ("canvas", "out/students/11/all.zip", "students' own folders"),
        ("d2l", "feedback.zip", "graded from another"),
        ("blackboard", "feedback.zip", "Canvas, Moodle or D2L only"),
    ],
)
def test_a_zip_that_cannot_be_written_changes_nothing(
    canvas_class, platform, name, words, tmp_path
):
    folder = save(shutil.copytree(canvas_class.parent, tmp_path / "c"), {"in.csv": CANVAS_SHEET})
    before = {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}
    with pytest.raises(GraderError, match=words):
        export(folder / "out", platform, CANVAS_SHEET, folder, feedback=folder / name)
    assert {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()} == before


def test_the_command_replaces_its_own_zip_and_says_how_to_upload(canvas_class, tmp_path):
    roster, archive = save(tmp_path, {"in.csv": CANVAS_SHEET}) / "in.csv", tmp_path / "new/back.zip"
    args = ["export", canvas_class, "--to", "canvas", "--roster", roster]
    args += ["--out", tmp_path / "up.csv", "--feedback", archive]
    for _ in range(2):
        done = CliRunner().invoke(main, list(map(str, args)))
        assert done.exit_code == 0, done.output
        assert f"Wrote 3 reports in {archive}\nUpload it with 'Re-Upload" in done.output


def test_case_moodle_feedback_language(moodle_class, tmp_path):
    export(moodle_class, "moodle", (CASE / "mde.csv").read_bytes(), tmp_path, feedback=None)
    correct, forgets, fails_hidden = cells(tmp_path)
    assert correct == ""
    assert forgets.startswith("<p>What to fix first:</p><ol><li>")
    assert "expected 5, got 3" in forgets
    assert forgets.endswith("</ol><p>Schön &lt;b&gt;kurz&lt;/b&gt;,</p><p>aber =falsch (-1)</p>")
    assert "A hidden check failed" in fails_hidden
    assert "Hint: Try large amounts." in fails_hidden
    assert not [secret for secret in toy.SECRETS if secret in (tmp_path / "up.csv").read_bytes()]


def test_a_filled_sheet_can_be_exported_again_and_other_feedback_is_kept(moodle_class, tmp_path):
    text = WORKSHEET + "Participant 2,Bo Birch,,,8,-,\nParticipant 3,Cy Cedar,,,8,-,See me\n"
    export(moodle_class, "moodle", text, tmp_path)
    first = (tmp_path / "up.csv").read_bytes()
    said = export(moodle_class, "moodle", first, tmp_path)
    assert (tmp_path / "up.csv").read_bytes() == first
    assert cells(tmp_path)[1] == "See me"
    assert listed(said, "feedback already") == ["Cy Cedar (3)"]


def test_comments_with_no_way_to_the_student_are_told(moodle_class, tmp_path):
    text = "Identifier,Full name,Grade,Maximum Grade\nParticipant 2,Bo Birch,,8\n"
    said = export(moodle_class, "moodle", text, tmp_path, feedback=None)
    assert listed(said, "no feedback column") == ["Bo Birch (2)"]
    assert listed(export(moodle_class, "moodle", text, tmp_path), "no feedback column") == []


def test_the_cell_holds_three_causes_and_a_students_words_as_text(moodle_class):
    with open_results(moodle_class) as results:
        report = results.student_copy(results.store.records()[1])
    cause = replace(report.causes[0], fault=replace(report.causes[0].fault, detail="<script>\x1b"))
    cell = feedback_cell.text(replace(report, causes=(cause,) * 5), ())
    assert cell.count("<li>") == cell.count("&lt;script&gt;\\x1b") == 3
    assert cell.endswith("Your report has 2 more.</p>")


@pytest.mark.parametrize(
    ("headings", "values", "found"),
    [
        ("評定,最大評点,変更可能,最終更新 (評定),フィードバック", "8.00,Yes,-,", "フィードバック"),
        (
            "Arvosana,Enintään,Muutettu,Palaute",
            '8.00,"tiistai 3. maaliskuuta 2026, 9.05",',
            "Palaute",
        ),
        ("Note,Maximum,Remise,Texte en ligne,Modifiée,Avis", "8.00,-,,-,<p>À 10:30</p>", "Avis"),
        ("Note,Maximum,Remise,Texte en ligne,Modifiée", "8.00,-,,-", None),
        ("Nota,Máxima,Modificada,Comentarios,Mis notas", "8.00,-,,", "Comentarios"),
        ("Оценка,Максимум,Изменена,Отзыв,Заметки", "8.00,-,,", None),
    ],
)
def test_moodles_feedback_column_in_other_languages(
    moodle_class, headings, values, found, tmp_path
):
    path = save(tmp_path, {"in.csv": f"ID,Nom,État,{headings}\nOsallistuja 1,Ada,x,,{values}\n"})
    with open_results(moodle_class) as results:
        roster = PLATFORMS["moodle"](path / "in.csv", results.course, None)
    assert (roster.feedback and roster.sheet.header[roster.feedback]) == found


@pytest.mark.parametrize(
    ("later", "found"),
    [("Notas,Formato,Comentarios,Formato 2", 6), ("A |2,B |3,C |4,D |5", None), ("Notas", None)],
)
def test_blackboards_feedback_column_in_other_languages(later, found, tmp_path):
    path = save(tmp_path, {"in.csv": f"Apellidos,Nombre,Usuario,Counter |1,{later}\n"}) / "in.csv"
    assert feedback_cell.blackboard_column(sheet.read(path, lambda *_: True, ""), 3) == found
