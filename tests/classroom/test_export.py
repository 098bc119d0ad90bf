import codecs
import csv
import io
import shutil
from dataclasses import replace
from decimal import Decimal

import pytest
from click.testing import CliRunner

from grader.classroom.export import Options, export
from grader.classroom.records import Member
from grader.classroom.results import open_results
from grader.cli import main
from grader.model.errors import GraderError
from grader.model.marks import Comment, Mark
from tests.support.classroom import SOLUTIONS, grade, save

# 11 and 12 are marked, 13 is pending, 14 handed nothing in, and 15 is not in the sheets.
SHEETS = {
    "canvas": """\
Student,ID,SIS User ID,SIS Login ID,Section,Quiz (4),Counter (5),Current Score
    Points Possible,,,,,5.00,10.00,(read only)
"Alder, Zoë",11,12,zoe,A,4.50,{},90.00
"Alder, Zoë",12,11,zoe2,A,EX,{},
"Elm, Kai",13,0003,kai,A,,,
"Birch, Bo",14,0004,bo,A,,,
""",
    "moodle": """\
Identifier,Full name,Status,Grade,Maximum Grade,Last modified (grade)
Participant 11,Zoë Alder,"Submitted, late",{},10.00,-
Participant 12,Zoë Alder,Submitted,{},10.00,-
Participant 13,Kai Elm,Submitted,,10.00,-
Participant 14,Bo Birch,No submission,,10.00,-
""",
    "blackboard": """\
Last Name,First Name,Username,Total [Total Pts: 15 Score] |1,HW2 [Total Pts: 10 Score] |27
Alder,Zoë,11,4.50,{}
Alder,Zoë,12,,{}
Elm,Kai,13,,
Birch,Bo,14,,
""",
    "d2l": """\
OrgDefinedId,Last Name,First Name,Counter Points Grade <Numeric MaxPoints:10>,Quiz Points Grade,End
#0011,Alder,Zoë,{},4.50,#
#0012,Alder,Zoë,{},,#
#0013,Elm,Kai,,,#
#0014,Birch,Bo,,,#
""",
}


def resaved(text, separator=",", decimal=".", **options):
    rows = [
        [cell.replace(".", decimal) if cell[:1].isdigit() else cell for cell in row]
        for row in csv.reader(io.StringIO(text))
    ]
    stream = io.StringIO()
    csv.writer(stream, delimiter=separator, **options).writerows(rows)
    return stream.getvalue()


SAVED = {
    "as exported": str.encode,
    "with a byte-order mark": lambda text: resaved(text).encode("utf-8-sig"),
    "by Excel in Europe": lambda text: resaved(text, ";", ",").encode("cp1252"),
    "as Unicode text": lambda text: resaved(text, "\t", quoting=csv.QUOTE_ALL).encode("utf-16"),
    "in capitals": lambda text: text.upper().encode(),
    "big-endian": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "with a title and blank rows": lambda text: f"Spring\n\n{text}\n,,,\n".encode(),
    "on an old Mac": lambda text: text.rstrip().replace("\n", "\r").encode("mac-roman"),
}


@pytest.fixture(scope="module")
def graded(counter, tmp_path_factory):
    folder = tmp_path_factory.mktemp("export")
    work = {"11": 0, "12": 1, "13": 0, "15": 0}
    files = {f"{id}/counter.py": SOLUTIONS[kind] for id, kind in work.items()}
    grade(counter, save(folder / "class", files), folder / "out")
    with open_results(folder / "out") as results:
        for record, points in zip(results.store.records(), ("1.5", "2"), strict=False):
            mark = Mark(check="design", score=Decimal(points))
            results.journal.write(
                record.id, "score:design", mark, seen=0, author="TA", files=record.files
            )
        results.refresh(results.store.records())
        return folder / "out", results.course, results.store.records()


@pytest.fixture
def fill(graded, tmp_path):
    """Returns the sheet that was written, and what was said."""

    def run(platform, sheet, layout=None, records=None, **options):
        source, out = save(tmp_path, {"in.csv": sheet}) / "in.csv", tmp_path / "up.csv"
        course = replace(graded[1], layout=layout or platform)
        said = export(course, records or graded[2], platform, source, out, Options(**options))
        return (out.read_bytes() if isinstance(sheet, bytes) else out.read_text()), said

    return run


def named(record, id, name):
    member = Member(id=id, name=name, aliases=(), folder=id)
    return replace(record, enrolment=replace(record.enrolment, members=(member,)))


@pytest.mark.parametrize("way", SAVED)
@pytest.mark.parametrize("platform", SHEETS)
def test_only_the_grades_change_however_the_sheet_was_saved(fill, platform, way):
    sheet, write = SHEETS[platform], SAVED[way]
    written, said = fill(platform, write(sheet.format("", "")))
    assert written == write(sheet.format("9.5", "6"))
    assert (said.filled, said.warnings) == (2, ())
    assert {heading: len(who) for heading, who in said.lists.items()} == {
        "Left blank, since points are pending in `grader review`": 1,
        "In the sheet, but with no submission": 1,
        "Graded, but not in the sheet": 1,
    }


def test_the_command_lists_who_is_missing_and_carries_comments(graded, tmp_path):
    out = shutil.copytree(graded[0], tmp_path / "out")
    with open_results(out) as results:
        comment, files = Comment(text="Use <b>, not =B1", points=Decimal(-1)), graded[2][0].files
        results.journal.write("11", "comment:1", comment, seen=0, author="TA", files=files)
    sheet = SHEETS["moodle"].replace("(grade)\n", "(grade),Feedback comments\n").format("", "")
    roster, up = save(tmp_path, {"in.csv": sheet}) / "in.csv", tmp_path / "up.csv"
    args = ["export", out, "--to", "moodle", "--roster", roster, "--out", up]
    done = CliRunner().invoke(main, list(map(str, args)))
    assert done.exit_code == 0
    for words in ("Kai Elm (13)", "Bo Birch (14)", "15 (15)", "Wrote 2 grades under 'Grade'"):
        assert words in done.output
    row = next(csv.DictReader(io.StringIO(up.read_text())))
    assert row["Grade"] == "8.5"
    assert row["Feedback comments"].endswith("</ol><p>Use &lt;b&gt;, not =B1 (-1)</p>")


@pytest.mark.parametrize("name", ["=SUM(A1)", "@SUM(A1)", "+cmd|x!A0", "-2+A1"])
def test_a_formula_in_a_name_stays_text(fill, name):
    written, _ = fill("canvas", f"Student,ID,Bonus,Counter (5)\n{name},11,-1.5,\n")
    assert written.splitlines()[1] == f"'{name},11,-1.5,9.5"


def test_excused_stays_and_a_replaced_grade_is_told(fill):
    written, said = fill("canvas", SHEETS["canvas"].format("EX", "3"))
    assert written == SHEETS["canvas"].format("EX", "6")
    assert said.lists["An earlier grade was replaced"] == ("Alder, Zoë (12): 3 to 6",)


def test_another_maximum_warns_or_is_converted_downwards(fill):
    sheet = SHEETS["blackboard"].replace("Pts: 10", "Pts: 0.1")
    written, said = fill("blackboard", sheet.format("", ""))
    assert written == sheet.format("9.5", "6")
    assert "out of 0.1" in said.warnings[0]
    assert fill("blackboard", sheet.format("", ""), scale=True)[0] == sheet.format("0.09", "0.06")


def test_an_unclear_column_is_never_guessed(fill):
    sheet = SHEETS["canvas"].replace("Counter", "HW2")
    with pytest.raises(GraderError, match=r"line 1: .*--column: Quiz \(4\) \| HW2 \(5\)"):
        fill("canvas", sheet.format("", ""))
    assert fill("canvas", sheet.format("", ""), column="hw2")[0] == sheet.format("9.5", "6")


def test_the_only_column_is_not_overwritten_if_it_is_another_assignments(fill):
    sheet = "Student,ID,Quiz (4)\nZoë,11,{}\n"
    with pytest.raises(GraderError, match="--column"):
        fill("canvas", sheet.format("4"))
    assert fill("canvas", sheet.format("4"), column="Quiz")[0] == sheet.format("9.5")


def test_canvas_gets_a_new_column_where_it_has_no_assignment(fill):
    assert fill("canvas", "Student,ID\nZoë,11\nBo,14\n")[0] == (
        "Student,ID,Counter\nZoë,11,9.5\nBo,14,\n"
    )


def test_a_moodle_worksheet_in_german_with_a_group(fill, graded):
    sheet = """\
ID;Vollständiger Name;Status;Gruppe;Bewertung;Bestwertung;Zuletzt geändert
Teilnehmer/in7;Zoë Alder;Abgegeben;Team A;{0};10,00;-
Teilnehmer/in8;Bo Birch;Abgegeben;Team A;{0};10,00;-
Teilnehmer/in11;Kai Elm;Keine Abgabe;Team B;;10,00;-
"""
    team = named(graded[2][0], "11", "Team A")
    assert fill("moodle", sheet.format(""), records=[team])[0] == sheet.format("9,5")


def test_d2l_falls_back_on_a_name_only_if_nobody_shares_it(fill, graded):
    first, second = graded[2][:2]
    records = [named(first, "71", "Zoë Alder"), named(second, "72", "Bo Birch")]
    sheet = SHEETS["d2l"].replace("Bo,,", "Bo,{},")
    written, said = fill("d2l", sheet.format("", "", ""), records=records)
    assert written == sheet.format("", "", "6")
    assert said.lists["Graded, but not in the sheet"] == ("Zoë Alder (71)",)
    written, _ = fill("d2l", sheet.format("", "", ""), records=records, pairs={"#0012": "71"})
    assert written == sheet.format("", "9.5", "6")


def test_levels_that_were_not_run_are_pending_unless_a_part_is_asked_for(fill, automatic, tmp_path):
    folder = save(tmp_path / "class", {"11/counter.py": SOLUTIONS[0]})
    grade(automatic, folder, tmp_path / "out", level="L0")
    with open_results(tmp_path / "out") as results:
        records = results.store.records()
    sheet = "Student,ID,Counter (5)\nZoë,11,{}\n"
    assert fill("canvas", sheet.format(""), records=records)[0] == sheet.format("")
    assert fill("canvas", sheet.format(""), records=records, part=True)[0] == sheet.format("2")


@pytest.mark.parametrize(
    ("sheet", "complaint"),
    [
        (b"", "no header row"),
        (b"PK\x03\x04", "is a workbook"),
        (SHEETS["moodle"].encode(), "no header row with Canvas's"),
        (b"Student,ID,Counter (5)\nAda,99,\n", "No id in"),
        (b'Student,ID,Counter (5)\nAda,11,\n"Bo,12,\n', "line 3: a quotation mark"),
        (b"Student,ID,Counter (5)\nAlder, Ada,11,4\n", "line 2: there are more cells"),
        ("Student,ID\nAda,11\n".encode("utf-16")[:-1], "cut short"),
    ],
)
def test_a_bad_sheet_is_refused_and_nothing_is_written(fill, tmp_path, sheet, complaint):
    with pytest.raises(GraderError, match=complaint):
        fill("canvas", sheet)
    assert not (tmp_path / "up.csv").exists()
