import subprocess
import sys
from decimal import Decimal

import pytest

import grader
from tests.support.faults import faults, solution

UNSEEN = {"L3-lead-of-one-at-5-6"}
"""It needs two rare states at once. See the limits in docs/exploration.md."""


def run(*command, folder):
    done = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", check=True)
    return done.stdout.strip()


@pytest.mark.parametrize("language", ["python", pytest.param("java", marks=pytest.mark.java)])
def test_the_solution_is_correct_without_a_fault(behaviour, tmp_path, language):
    assert grader.check(behaviour, solution(tmp_path, language)).score == 67


@pytest.mark.parametrize("fault", sorted(set(faults("python")) - UNSEEN))
def test_a_deep_fault_is_caught_at_the_level_of_its_rule(behaviour, tmp_path, fault):
    report = grader.check(behaviour, solution(tmp_path, "python", fault))
    assert 1 <= len(report.causes) <= 3
    assert min(one.check.level for one in report.checks if one.status.lost) == fault[:2]


@pytest.mark.java
@pytest.mark.parametrize("fault", faults("java"))
def test_a_fault_has_one_id_in_two_languages_and_two_designs(behaviour, tmp_path, fault):
    python, java = (
        grader.check(behaviour, solution(tmp_path, language, fault))
        for language in ("python", "java")
    )
    assert [cause.id for cause in java.causes] == [cause.id for cause in python.causes] != []
    assert java.score == python.score


@pytest.mark.parametrize("fault", ["L3-forty-all-from-love-forty", "L4-serve-count-carries-over"])
def test_a_python_snippet_shows_the_claimed_value(behaviour, tmp_path, fault):
    shown = grader.check(behaviour, solution(tmp_path, "python", fault)).causes[0].fault
    (tmp_path / "show.py").write_text(shown.reproduce, encoding="utf-8")
    assert run(sys.executable, "show.py", folder=tmp_path) == shown.actual.strip('"')


@pytest.mark.java
def test_a_java_snippet_shows_the_claimed_value(behaviour, tmp_path):
    [cause] = grader.check(behaviour, solution(tmp_path, "java", "L4-deuce-at-9-all")).causes
    (tmp_path / "Reproduce.java").write_text(cause.fault.reproduce, encoding="utf-8")
    run("javac", "-d", ".", "Tennis.java", "Reproduce.java", folder=tmp_path)
    [main] = tmp_path.rglob("Reproduce.class")
    name = ".".join(main.relative_to(tmp_path).with_suffix("").parts)
    assert run("java", "-cp", ".", name, folder=tmp_path) == "Deuce"
    assert cause.fault.actual == '"Deuce"'


@pytest.mark.parametrize(
    "wording", ["Game: ", "Game and Set: ", "Game, Set and Match: ", "Deuce", "Advantage ", "Love"]
)
def test_one_misworded_call_out_is_one_cause_and_keeps_85_percent(behaviour, tmp_path, wording):
    path = solution(tmp_path, "python")
    code = path.read_text(encoding="utf-8").replace(f'"{wording}"', f'"{wording.lower()}"')
    path.write_text(code, encoding="utf-8")
    report = grader.check(behaviour, path)
    assert len(report.causes) == 1
    assert 67 * Decimal("0.85") <= report.score < 67


def test_two_faults_keep_the_ids_that_each_has_alone(behaviour, tmp_path):
    pair = ("L3-server-from-games-in-set", "L4-serve-sticks-after-twelve")
    alone = [grader.check(behaviour, solution(tmp_path, "python", one)).causes for one in pair]
    path = solution(tmp_path, "python", " ".join(pair))
    code = path.read_text(encoding="utf-8").replace("FAULT == fault", "fault in FAULT")
    path.write_text(code, encoding="utf-8")
    together = grader.check(behaviour, path).causes
    assert [cause.id for cause in together] == [cause.id for [cause] in alone]


def test_a_cause_names_the_rule_that_is_broken(behaviour, tmp_path):
    path = solution(tmp_path, "python")
    code = path.read_text(encoding="utf-8").replace(
        "self.slam and self.deciding() else", "self.slam else"
    )
    path.write_text(code, encoding="utf-8")
    [cause] = grader.check(behaviour, path).causes
    assert cause.rule == "A Grand Slam's other tiebreaks go to seven"
