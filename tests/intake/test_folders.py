import os
from dataclasses import replace

import pytest

from grader import intake
from grader.model.assignment import Limits
from grader.model.errors import GraderError
from tests.support.intake import JAVA, PROJECT, SHAPES, assemble, paths, sources, write, zipped

CLUTTER = {
    "__MACOSX/src/._Shape.java": b"\0\5\x16\7",
    "src/._Shape.java": b"\0\5\x16\7",
    ".DS_Store": b"\0",
    ".git/objects/big": b"\0" * 2**21,
    ".venv/lib/shape.py": "class Shape: pass",
    "my env/pyvenv.cfg": "",
    "my env/Lib/shape.py": "class Shape: pass",
    "node_modules/a/index.js": b"\0" * 2**21,
    "bin/Shape.class": b"\0" * 2**21,
    "src/module-info.java": "module hw {}",
    "grader-report/report.html": "",
}


@pytest.mark.parametrize("packed", [False, True])
def test_clutter_counts_against_no_limit(tmp_path, packed):
    files = {"src/Shape.java": JAVA, **CLUTTER}
    write(tmp_path, {"hw.zip": zipped(files, method=0)} if packed else files)
    strict = replace(SHAPES, limits=Limits(archive_mb=1, archive_files=2))
    submission = intake.read(tmp_path, strict)
    assert (sources(submission), paths(submission)) == ({"Shape.java": JAVA}, ["Shape.java"])


def test_work_saved_inside_a_virtual_environment_is_found(tmp_path):
    write(tmp_path, {"venv/pyvenv.cfg": "", "venv/bin/x": "", "venv/Shape.java": JAVA})
    assert paths(intake.read(tmp_path, SHAPES)) == ["Shape.java"]


def test_a_missing_path_is_the_callers_fault(tmp_path):
    with pytest.raises(GraderError, match=r"no file or folder .*nowhere"):
        intake.read(tmp_path / "nowhere", SHAPES)


def test_the_id_is_the_name_of_the_file_or_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(write(tmp_path / "Zoë B.", {"Shape.java": JAVA}))
    assert intake.read(".", SHAPES).id == "Zoë B."
    assert intake.read("Shape.java", SHAPES).id == "Shape"
    assert intake.read(".", SHAPES, id="42").id == "42"


def test_the_hash_follows_the_files_and_not_their_place(tmp_path):
    def sha256(files, path=""):
        return intake.read(write(tmp_path / str(id(files)), files) / path, SHAPES).sha256

    cases = [
        {"Shape.java": JAVA},
        {"a/b/Shape.java": JAVA, ".DS_Store": ""},
        {"x.zip": zipped({"hw/Shape.java": JAVA})},
        {"Shape.java": JAVA + " "},
        {"Shape.java": JAVA, "notes.txt": ""},
    ]
    hashes = [sha256(files) for files in cases]
    assert hashes[:3] == [sha256(cases[0], "Shape.java")] * 3
    assert len(set(hashes)) == 3


def test_links_are_never_followed(tmp_path):
    outside = write(tmp_path / "outside", {"Shape.java": JAVA})
    folder = tmp_path / "hw"
    folder.mkdir()
    (folder / "Shape.java").symlink_to(outside / "Shape.java")
    (folder / "src").symlink_to(outside)
    (folder / "loop").symlink_to(folder)
    submission = intake.read(folder, SHAPES)
    assert (submission.refusal.id, submission.files) == ("link", ())


def test_a_pipe_is_never_opened(tmp_path):
    os.mkfifo(write(tmp_path, {"Shape.java": JAVA}) / "shape.py")
    submission = intake.read(tmp_path, SHAPES)
    assert sources(submission) == {"Shape.java": JAVA}
    assert "shape.py is a pipe" in submission.notices[0]
    assert intake.read(tmp_path / "shape.py", SHAPES).refusal.id == "special-file"


def test_names_that_are_not_text_become_text(tmp_path):
    write(tmp_path, {os.fsdecode(b"caf\xe9\x1b.java"): JAVA})
    assert paths(intake.read(tmp_path, SHAPES)) == ["café\ufffd.java"]


def test_a_huge_file_is_refused_unread(tmp_path):
    with (tmp_path / "film.mov").open("wb") as film:
        film.truncate(2**36)
    refusal = intake.read(tmp_path, SHAPES).refusal
    assert refusal.id == "too-large"
    assert "100 MB" in refusal.detail
    assert "film.mov" in refusal.detail


def test_the_count_of_files_is_limited():
    strict = replace(PROJECT, limits=Limits(archive_files=3))
    assert assemble(dict.fromkeys("abc", ""), strict).refusal is None
    assert assemble(dict.fromkeys("abcd", ""), strict).refusal.id == "too-many-files"


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"a/b/run": "", "a/b/engine/x.c": ""}, ["engine/x.c", "run"]),
        ({"hw/engine/x.c": ""}, ["engine/x.c"]),
        ({"engine/run": "", "engine/engine/x.c": ""}, ["engine/x.c", "run"]),
        ({"a/b/other.c": "", "a/b/Main.class": ""}, ["Main.class", "other.c"]),
        ({"engine.zip": zipped({"x.c": ""})}, ["engine/x.c"]),
        ({"hw.zip": zipped({"hw/run": ""}), "design1.txt": ""}, ["design1.txt", "run"]),
        ({"run": "", "cases.zip": zipped({"1.json": ""})}, ["cases/1.json", "run"]),
        ({"lib.jar": zipped({"A.class": ""})}, ["lib.jar"]),
    ],
)
def test_without_languages_only_wrapping_folders_go(files, expected):
    submission = assemble(files, PROJECT)
    assert (paths(submission), submission.language, submission.refusal) == (expected, None, None)
