import json
import runpy
import shutil
import zipfile

import pytest

import grader
from grader.render import terminal
from tests.conftest import ROOT

SAMPLES = ROOT / "samples" / "evolution"
CASES = ROOT / "tests" / "data" / "cases" / "feedback"


@pytest.fixture(scope="module")
def evolution():
    return grader.load_assignment("evolution")


def test_the_reference_agrees_with_a_real_class(outside_data):
    species = runpy.run_path(ROOT / "reference/evolution/attack/species.py")["Species"]
    lines = (outside_data / "xattack.jsonl").read_text(encoding="utf-8").splitlines()
    assert len(lines) == 52
    for case in map(json.loads, lines):
        defender, *others = (one and species.from_json(one) for one in case["situation"])
        answer = defender.is_attackable(*(one or None for one in others))
        assert answer is case["attackable"], case


@pytest.mark.parametrize("sample", ["correct-python", "correct-perl"])
def test_zipping_on_windows_costs_nothing(evolution, tmp_path, sample):
    with zipfile.ZipFile(tmp_path / "work.zip", "w") as archive:
        for path in filter(lambda path: path.is_file(), (SAMPLES / sample).rglob("*")):
            entry = zipfile.ZipInfo(
                "\\".join(("My work", *path.relative_to(SAMPLES / sample).parts))
            )
            entry.create_system, entry.external_attr = 0, 0x20
            archive.writestr(entry, path.read_bytes().replace(b"\n", b"\r\n"))
    report = grader.check(evolution, tmp_path / "work.zip")
    assert (report.score, report.pending) == (70, 30)


@pytest.mark.parametrize(
    ("old", "new", "lost"),
    [
        ("if $warned &&", "if 0 &&", "warningCall"),
        ("$left, $right;", "$left;", "warningCall"),
        ("$left, $right;", "$right;", "warningCall"),
        (" && !$attacker->has('ambush')", "", "ambush"),
        ("$self->has('burrowing')", "0", "burrowing"),
        ("{food} == $self->{population}", "{food} >= $self->{population} - 1", "burrowing"),
        ("$self->has('climbing')", "0", "climbing"),
        (" && !$attacker->has('climbing')", "", "climbing"),
        ("$self->has('hard-shell')", "0", "hardShell packHunting"),
        ("< 4", "< 3", "hardShell packHunting"),
        ("+= $attacker->{population}", "+= $attacker->{population} + 1", "packHunting"),
        ("+= $attacker->{population}", "+= $attacker->{population} - 1", "packHunting"),
        ("$self->has('herding')", "0", "herding"),
        ("<= $self->{population}", "<= $self->{population} + 1", "herding"),
        ("$self->has('symbiosis')", "0", "symbiosis"),
        ("{body} > $self->{body}", "{body} >= $self->{body}", "symbiosis"),
        ("{body} > $self->{body}", "{body} > $self->{body} + 1", "symbiosis"),
        ("unless $attacker->has('carnivore')", "if 0", "noCarnivore"),
    ],
)
def test_a_broken_rule_costs_its_own_check(evolution, tmp_path, old, new, lost):
    work = shutil.copytree(SAMPLES / "correct-perl", tmp_path / "work")
    rules = work / "attack" / "Species.pm"
    assert rules.read_text().count(old) == 1
    rules.write_text(rules.read_text().replace(old, new))
    report = grader.check(evolution, work)
    assert [one.check.name for one in report.checks if one.status.lost] == lost.split()


@pytest.mark.parametrize(
    ("path", "heading"),
    [
        (CASES / "one-fault-13-causes" / "submission", "xattack prints nothing"),
        (SAMPLES / "swapped-roles", "xattack prints false instead of true, and most other checks"),
    ],
)
def test_swapped_roles_are_one_cause(evolution, path, heading):
    report = grader.check(evolution, path)
    [cause] = report.causes
    assert cause.fault.summary.startswith(heading)
    assert len(cause.checks) == 13
    assert [one.check.hint for one in report.checks if one.check.hint] == [cause.hint]


def test_a_crash_shows_its_error_and_no_hint_about_a_rule(evolution):
    report = grader.check(evolution, CASES / "crash-reason-not-shown" / "submission")
    [cause] = report.causes
    assert (str(cause.fault.location), cause.hint) == ("xattack, line 7", "")
    screen = " ".join(terminal.render(report, terminal.Screen()).split())
    assert "ModuleNotFoundError: No module named 'atack'" in screen


def test_unrelated_faults_stay_apart(evolution, tmp_path):
    work = shutil.copytree(SAMPLES / "correct-perl", tmp_path / "work")
    rules = work / "attack" / "Species.pm"
    broken = ["burrowing", "climbing", "herding", "symbiosis"]
    for trait in broken:
        rules.write_text(rules.read_text().replace(f"$self->has('{trait}')", "0"))
    causes = grader.check(evolution, work).causes
    assert [cause.checks for cause in causes] == [(trait,) for trait in broken]
