"""A report's "Try it yourself", done in a kit as a student would."""

import re
import shutil
import subprocess

import pytest

import grader
from tests.conftest import ROOT


@pytest.mark.java
@pytest.mark.parametrize(
    ("name", "sample"),
    [("buggles", "one-jump-too-many"), ("oracles", "case-sensitive-search")],
)
def test_the_commands_in_the_program_show_the_fault(tmp_path, name, sample):
    kit = grader.package(name, "students", tmp_path / "kit")
    for path in (ROOT / "samples" / name / sample).rglob("*.java"):
        shutil.copy(path, kit)
    report = grader.check(kit, kit)
    fault = report.causes[0].fault
    (kit / "Reproduce.java").write_text(fault.reproduce)
    commands = " && ".join(re.findall(r"^//   (.*)", fault.reproduce, re.MULTILINE))
    shown = subprocess.check_output(commands, shell=True, cwd=kit, text=True)
    assert shown.strip() == (fault.actual_text or fault.actual.strip('"')).strip()
    assert grader.check(kit, kit).score == report.score
