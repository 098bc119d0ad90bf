"""Which key is used. `test_validation.py` holds the bundled keys' answers current."""

import shutil

import pytest

from grader import answers, spec
from grader.delivery import packages
from grader.locations import BUNDLED

RECORDED = {"fresh": "answers"}


@pytest.fixture(autouse=True)
def first_use(monkeypatch, tmp_path):
    monkeypatch.setenv("GRADER_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(answers, "record", lambda _: RECORDED)


def test_each_bundled_assignment_has_its_key_and_no_other_is_there():
    names = spec.bundled_names()
    wanted = {file for name in names for file in answers.record_bundled(name)}
    found = {path.name for path in answers.BUNDLED_KEYS.glob("*.json")}
    assert found == wanted, "Run `python3 dev.py keys`."
    assert RECORDED not in [answers.find(spec.load(name)) for name in names]


@pytest.mark.parametrize(
    "edited",
    ["reference/tennis/tennis.py", "reference/tennis/Tennis.java", "testsuites/tennis/testL1.yaml"],
)
def test_an_edited_copy_records_its_own(edited, tmp_path):
    for folder in ("reference", "samples", "testsuites"):
        shutil.copytree(BUNDLED / folder / "tennis", tmp_path / folder / "tennis")
    copy = tmp_path / "testsuites" / "tennis"
    assert answers.find(spec.load(copy)) != RECORDED
    with (tmp_path / edited).open("ab") as file:
        file.write(b"\n")
    assert answers.find(spec.load(copy)) == RECORDED


def test_no_kit_carries_one(tennis):
    keys = [path.read_bytes() for path in answers.BUNDLED_KEYS.glob("*.json")]
    assert keys
    assert not set(keys) & set(packages.for_students(tennis).values())
