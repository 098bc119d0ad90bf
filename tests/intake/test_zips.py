import io
import stat
import struct
import tarfile
import tempfile
import tracemalloc
import zipfile
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader import intake
from grader.intake.refusals import Refused
from grader.intake.zips import zip_entries
from grader.model.assignment import Limits
from grader.model.errors import GraderError
from tests.support.intake import JAVA, PROJECT, SHAPES, assemble, paths, sources, zipped

GOOD = zipped({"hw/Shape.java": JAVA, "hw/notes.txt": "Hello"})
FLAGS_AT, SIZE_AT = 8, 24


def member(name, mode):
    info = zipfile.ZipInfo(name)
    info.external_attr = mode << 16
    return info


def patched(data, offset, value):
    """Overwrite a field of the first member's line in the index."""
    at = data.index(b"PK\1\2") + offset
    return data[:at] + value + data[at + len(value) :]


def nested(depth):
    return GOOD if depth == 1 else zipped({"inner.zip": nested(depth - 1)})


def tarred():
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w:gz") as archive:
        archive.addfile(tarfile.TarInfo("Shape.java"))
    return buffer.getvalue()


@pytest.mark.parametrize(
    "files",
    [
        {"HW.ZIP": GOOD},
        {"hw.zip": nested(3)},
        {"download": GOOD},
        {"Shape.java": GOOD},
        {"hw.jar": GOOD},
        {"hw.zip": zipped({"hw\\": "", "hw\\src\\Shape.java": JAVA})},
        {"hw.zip": zipped({"/": "", "C:\\Users\\me\\Shape.java": JAVA})},
        {"hw.zip": GOOD, "Shape.java": JAVA},
        {"old.zip": GOOD[:50], "Shape.java": JAVA},
    ],
)
def test_the_work_is_found(files):
    assert sources(assemble(files)) == {"Shape.java": JAVA}


@pytest.mark.parametrize("raw", ["é1.c".encode(), "é12.c".encode("cp437")])
def test_names_without_the_utf8_flag(raw):
    data = zipped({"XXXXX": ""}).replace(b"XXXXX", raw)
    assert paths(assemble({"hw.zip": data}, PROJECT))[0].startswith("é1")


def test_run_bits_are_kept():
    data = zipped([(member("run", 0o100755), ""), (member("design.txt", 0o100644), "")])
    files = assemble({"hw.zip": data}, PROJECT).files
    assert {file.path: file.executable for file in files} == {"run": True, "design.txt": False}


@pytest.mark.parametrize(
    ("data", "id"),
    [
        (GOOD[:-30], "damaged-archive"),
        (b"", "damaged-archive"),
        (JAVA.encode(), "damaged-archive"),
        (zipped({"Shape.java": JAVA}, method=0).replace(b"sides", b"sidez"), "damaged-archive"),
        (patched(GOOD, FLAGS_AT, b"\1"), "encrypted-archive"),
        (zipped({}), "nothing-submitted"),
        (nested(4), "too-deep"),
        (zipped({"../Shape.java": JAVA, "a\\..\\..\\Shape.java": JAVA}), "unsafe-path"),
        (zipped({"a/" * 500 + "Shape.java": JAVA}), "unsafe-path"),
        (zipped([(member("Shape.java", stat.S_IFLNK), "../Shape.java")]), "link"),
        (zipped([("Shape.java", JAVA), ("Shape.java", JAVA + "//")]), "several-candidates"),
        (zipped({"Shape.java": JAVA}, zipfile.ZIP_BZIP2), "unknown-archive"),
        (b"Rar!\x1a\7\0", "unknown-archive"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_the_cause(data, id):
    assert assemble({"hw.zip": data}).refusal.id == id


@pytest.mark.parametrize("assignment", [SHAPES, PROJECT])
def test_another_kind_of_archive_goes_to_a_person(assignment):
    refusal = assemble({"hw.tar.gz": tarred()}, assignment).refusal
    assert (refusal.id, refusal.needs_review) == ("unknown-archive", True)


@pytest.mark.parametrize("honest", [True, False])
def test_a_bomb_is_never_inflated(honest):
    bomb = zipped({"Shape.java": bytes(20 * 2**20)})
    if not honest:
        bomb = patched(bomb, SIZE_AT, struct.pack("<I", 100))
    tracemalloc.start()
    submission = assemble({"hw.zip": bomb}, replace(SHAPES, limits=Limits(archive_mb=1)))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert submission.refusal.id == ("too-large" if honest else "damaged-archive")
    assert peak < 5 * 2**20


def test_limits_span_all_the_zips():
    inner = zipped({"a.bin": bytes(600_000)})
    data = zipped({"1.zip": inner, "2.zip": inner, "Shape.java": JAVA})
    strict = replace(SHAPES, limits=Limits(archive_mb=1))
    assert assemble({"hw.zip": data}, strict).refusal.id == "too-large"


def test_a_huge_index_is_refused():
    with pytest.raises(Refused, match="too many files"):
        zip_entries(io.BytesIO(zipped(dict.fromkeys(map(str, range(99)), ""))), "a", max_index=999)


def test_members_can_be_handed_over_one_student_at_a_time():
    download = zipped({"ann/hw.zip": GOOD, "bob/hw.zip": GOOD[:40]})
    ann, bob = zip_entries(io.BytesIO(download), "class.zip")
    assert sources(intake.from_entries("ann", [ann], SHAPES)) == {"Shape.java": JAVA}
    assert intake.from_entries("bob", [bob], SHAPES).refusal.id == "damaged-archive"


def test_no_room_to_unpack_is_the_graders_fault(monkeypatch, tmp_path):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "gone"))
    with pytest.raises(GraderError, match="temporary folder"):
        assemble({"hw.zip": zipped({"big.bin": bytes(5 * 2**20)}, method=0)})


@settings(max_examples=300)
@given(st.data())
def test_any_damage_ends_in_the_work_or_a_refusal(data):
    damaged = bytearray(data.draw(st.sampled_from([GOOD, zipped({"a.zip": GOOD}, method=0)])))
    places = st.integers(0, len(damaged) - 1)
    for place, byte in data.draw(st.lists(st.tuples(places, st.integers(0, 255)), max_size=6)):
        damaged[place] = byte
    submission = assemble({"hw.zip": bytes(damaged)})
    assert submission.refusal or sources(submission) == {"Shape.java": JAVA}


PIECES = ["a", "run", "/", "\\", "..", ".", " ", "C:", ".zip", "\n", "é", "a (2)"]


@settings(max_examples=200)
@given(st.lists(st.lists(st.sampled_from(PIECES), min_size=1, max_size=6).map("".join), max_size=6))
def test_any_names_can_be_written_inside_one_folder(names):
    data = zipped([(name, str(number)) for number, name in enumerate(names)])
    found = paths(assemble({"hw.zip": data}, PROJECT))
    assert len(found) == len(set(found))
    for path in found:
        assert not {"", ".", ".."} & set(path.split("/"))
        assert "\\" not in path
        assert not path.startswith("C:")
        assert not any(other.startswith(f"{path}/") for other in found)
