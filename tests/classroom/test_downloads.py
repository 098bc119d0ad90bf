"""Whose work each file of a download is. Nothing is graded here."""

from datetime import UTC, datetime

import pytest

from benchmarks import cohort
from grader.classroom import downloads
from grader.model.errors import GraderError
from tests.support.classroom import save


@pytest.fixture(params=["download", "download.zip"])
def read(request, tmp_path):
    """Every download is tried as it came, and unzipped."""

    def read(files, layout=None):
        files = files if isinstance(files, dict) else dict.fromkeys(files, "")
        path = save(tmp_path / request.param, files)
        found, _, download = downloads.read(path, tmp_path / "out", layout)
        return found, download

    return read


def work(download):
    return {
        " ".join(student.id for student in handin.students): [
            part.name or part.item.name for part in handin.parts
        ]
        for handin in download.handins
    }


def names(leftovers):
    return sorted(each.name for each in leftovers)


@pytest.mark.parametrize("wrapper", ["", "Downloads/hw2/"])
@pytest.mark.parametrize("layout", cohort.PLATFORMS)
def test_each_layout_is_told_by_itself_and_every_file_is_accounted_for(read, layout, wrapper):
    students = cohort.generate(20, "mixed", unruly=True)
    files = cohort.download(students, layout)
    files[("assignment_7_export/" if layout == "gradescope" else "") + "scan.pdf"] = b""
    found, download = read({wrapper + name: data for name, data in files.items()})
    assert found == layout
    assert list(work(download)) == [student.id_in(layout) for student in students]
    assert names(download.strays) == ["scan.pdf"]
    places = {part.item.name for handin in download.handins for part in handin.parts}
    places.update(names(download.strays + download.set_aside))
    assert all(places.intersection(name.split("/")) for name in files)


def test_a_folder_that_holds_only_the_platforms_zip(tmp_path):
    cohort.write(cohort.generate(2), tmp_path / "in" / "submissions.zip", "canvas")
    assert downloads.read(tmp_path / "in", tmp_path / "out")[0] == "canvas"


def test_canvas(read):
    _, download = read(
        [
            "alderada_11_900_tennis.py",
            "alderada_11_1001_tennis-1.py",
            "alderada_11_902_figure-1.png",
            "alderada_11_903_figure-2.png",
            "alderada_12_950_tennis.py",
            "de_la_cruzñ_LATE_13_960_my_2_tennis.py",
            "LATE_anon_x7Qk2_970_tennis.py",
        ]
    )
    assert work(download) == {
        "11": ["tennis-1.py", "figure-1.png", "figure-2.png"],
        "12": ["tennis.py"],
        "13": ["my_2_tennis.py"],
        "x7Qk2": ["tennis.py"],
    }
    assert [handin.marked_late for handin in download.handins] == [False, False, True, True]
    assert names(download.set_aside) == ["alderada_11_900_tennis.py"]


def test_moodle(read):
    _, download = read(
        [
            "Ada Alder_11_assignsubmission_file_/tennis.py",
            "Ada Alder_11_assignsubmission_onlinetext_/onlinetext.html",
            "Ada Alder_12_assignsubmission_file_tennis.py",
            "Ada Alder_12_assignsubmission_file_my_notes.txt",
            "Participant_13_assignsubmission_file/src/tennis.py",
        ]
    )
    assert work(download) == {
        "11": ["Ada Alder_11_assignsubmission_file_"],
        "12": ["my_notes.txt", "tennis.py"],
        "13": ["Participant_13_assignsubmission_file"],
    }
    assert len(download.set_aside) == 1


def test_blackboard(read):
    _, download = read(
        {
            "HW_2_a_alder_Versuch_2026-03-01-09-00-00_tennis.py": "",
            "HW_2_a_alder_Versuch_2026-03-02-08-00-00_tennis.py": "",
            "HW_2_a_alder_Versuch_2026-03-02-08-00-00.txt": "Name: Ada Alder (a_alder)\n",
            "HW_2_a_birch_Versuch_2026-03-01-09-00-00.txt": "",
        }
    )
    assert work(download) == {"a_alder": ["tennis.py"], "a_birch": []}
    ada = download.handins[0]
    assert (ada.students[0].name, ada.time) == ("Ada Alder", datetime(2026, 3, 2, 8))


def test_d2l_counts_the_latest_by_the_clock_not_by_the_alphabet(read):
    times = ["Oct 9, 2025 1122 PM", "Oct 10, 2025 1222 AM", "Oct 10, 2025 122 PM"]
    _, download = read([f"11-5 - Ada Alder-Elm - {time}/tennis.py" for time in times])
    (ada,) = download.handins
    assert (ada.students[0].name, ada.time) == ("Ada Alder-Elm", datetime(2025, 10, 10, 13, 22))
    assert len(download.set_aside) == 2


@pytest.mark.parametrize(
    "name",
    [
        "11-5 - Ada - Oct 1{day}, 2025 914 AM/{file}",
        "HW_ada_attempt_2025-10-1{day}-09-14-00_{file}",
    ],
)
@pytest.mark.parametrize(
    ("uploads", "graded", "day"),
    [
        (["a.py", "note.txt"], "a.py 0, note.txt 1", 0),
        (["note.pdf", "a.py"], "a.py 1, note.pdf 0", 1),
        (["a.py b.py", "b.py", "note.txt"], "a.py 0, b.py 1, note.txt 2", 1),
        (["draft.py old.pdf", "final.py", "new.pdf"], "final.py 1, new.pdf 2", 1),
        (["a.py", "a.py.txt"], "a.py.txt 1", 1),
    ],
)
def test_a_later_upload_replaces_only_its_own_kind(read, name, uploads, graded, day):
    _, download = read(
        [name.format(day=n, file=file) for n, each in enumerate(uploads) for file in each.split()]
        + [name.replace("11-", "12-").replace("ada", "zed").format(day=0, file="a.py")]
    )
    ada = download.handins[0]
    expected = [each.split() for each in graded.split(", ")]
    # An upload that replaces all before it stays the folder that it is.
    paths = {p.item.path if p.name else f"{p.item.path}/{uploads[-1]}" for p in ada.parts}
    assert paths == {name.format(day=n, file=file) for file, n in expected}
    assert ada.time == datetime(2025, 10, 10 + day, 9, 14)


@pytest.mark.parametrize("owner", ["May Augustin", "jan2024 - May Augustin", "1999 - May Augustin"])
@pytest.mark.parametrize("gap", ["", " "])
def test_d2l_takes_no_name_or_login_for_a_date(read, owner, gap):
    (may,) = read([f"11-5 - {owner}{gap}- 10 October 2025 914 PM - a - 2.py"])[1].handins
    assert (may.students[0].name, may.parts[0].name) == ("May Augustin", "a - 2.py")
    assert may.time == datetime(2025, 10, 10, 21, 14)


def test_d2l_does_not_guess_the_latest_of_unreadable_dates(read):
    with pytest.raises(GraderError, match="does not tell which is the latest"):
        read([f"11-5 - Ada - {day} 2025 1022/tennis.py" for day in ("01_02", "02_01")])


def test_gradescope_groups_and_a_member_who_handed_in_again(read):
    metadata = """\
---
submission_1:
  :submitters:
  - :name: Ada Alder
    :sid: 007
    :email: ada@example.edu
  - :name: Bo Birch
    :sid:
    :email: bo@example.edu
  - :name: Kai Elm
    :sid: '9'
  :created_at: 2026-03-01 10:00:00.5 -08:00
  :results:
    output: "never closed
...
submission_2:
  :submitters:
  - :name: Kai Elm
    :sid: '9'
  :created_at: 2026-03-01 19:00:00.000000000 Z
submission_3:
  :submitters:
"""
    folders = {f"submission_{number}/tennis.py": "" for number in (1, 2, 3)}
    _, download = read({"submission_metadata.yml": metadata, **folders})
    assert work(download) == {"007 bo@example.edu": ["submission_1"], "9": ["submission_2"]}
    assert download.handins[1].time == datetime(2026, 3, 1, 19, tzinfo=UTC)
    assert names(download.strays) == ["submission_3"]


def test_damaged_gradescope_metadata_names_its_line(read):
    with pytest.raises(GraderError, match=r"submission_metadata.yml, line \d"):
        read({"submission_metadata.yml": "submission_1:\n  :submitters: [\n", "submission_1/a": ""})


def test_a_plain_folder(read):
    found, download = read(
        ["ada.py", "a.birch.zip", "kai/src/tennis.py", "eun.py.txt", "roster.csv", ".DS_Store"]
    )
    assert found == "folder"
    assert work(download) == {
        "a.birch": ["a.birch.zip"],
        "ada": ["ada.py"],
        "eun": ["eun.py.txt"],
        "kai": ["kai"],
    }
    assert names(download.strays) == ["roster.csv"]


@pytest.mark.parametrize(
    "files", [["hw_1_2_ada.py", "hw_1_2_bo.py"], ["ada.py", "bo.py", "eun.py", "kai_1_2_final.py"]]
)
def test_names_that_only_look_like_canvas(read, files):
    found, download = read(files)
    assert (found, len(download.handins)) == ("folder", len(files))


def test_the_layout_can_be_given(read):
    files = ["ada_1_2_tennis.py", "bo_3_4_tennis.py"]
    assert list(work(read(files, "folder")[1])) == ["ada_1_2_tennis", "bo_3_4_tennis"]
    with pytest.raises(GraderError, match="holds no moodle submissions"):
        read(files, "moodle")


def test_what_is_no_class(tmp_path):
    whole = cohort.zipped(cohort.download(cohort.generate(2), "canvas"))
    save(tmp_path, {"cut.zip": whole[:500], "tennis.py": "pass", "nothing/README.md": ""})
    for name in ("cut.zip", "tennis.py"):
        with pytest.raises(GraderError, match="neither a folder nor a complete zip"):
            downloads.read(tmp_path / name, tmp_path / "out")
    with pytest.raises(GraderError, match="holds no submissions"):
        downloads.read(tmp_path / "nothing", tmp_path / "out")
