"""What a student is told about clumsy work: the causes, their points and their lines."""

import random
from dataclasses import replace

import pytest

import grader
from benchmarks.mutants import behaviour_only
from grader.languages.python.program import PythonProgram
from tests.conftest import ROOT
from tests.support.corpus import designs, lost, marked, play_student

CASES = ROOT / "tests" / "data" / "cases" / "feedback"


@pytest.fixture(scope="module")
def levels(tennis):
    return behaviour_only(tennis)


def causes(assignment, case):
    return grader.check(assignment, CASES / case / "submission").causes


def test_unrelated_faults_stay_apart(levels):
    [alone] = grader.check(levels, CASES / "merged-causes" / "advantage-only").causes
    advantage, tiebreak = causes(levels, "merged-causes")
    assert advantage.id == alone.id
    assert 2 < advantage.points <= alone.points
    assert "AD" in advantage.fault.summary
    assert tiebreak.points > 5


def test_the_heading_is_about_the_transcript(levels):
    [cause] = causes(levels, "wrong-headline")
    assert '"1" instead of "15"' in cause.fault.summary
    assert cause.when == "only when isPlayingTiebreaks is true"
    assert "Advantage" not in cause.rule


def test_the_rule_is_about_the_moment_shown(levels):
    [cause] = causes(levels, "hint-for-another-moment")
    assert "opens" in cause.rule + cause.hint
    assert 122 in marked(cause)


@pytest.mark.java
def test_swapped_arguments_are_one_cause_at_the_constructor(levels):
    [cause] = causes(levels, "swapped-flags")
    assert {63, 67} & marked(cause)


def test_wrong_values_of_one_function_are_told_apart(tmp_path, run_grader):
    case = CASES / "wrong-values-one-group"
    run_grader("new", "largest", "--reference", case / "model.py")
    found = [grader.check(tmp_path / "largest", one).causes for one in (case / "class").iterdir()]
    assert len({cause.id for [cause] in found}) == 3
    assert {cause.fault.summary for [cause] in found} == {
        "largest(1, 1, 1) gives None instead of 1",
        "largest(1, 1, 7) gives 1 instead of 7",
        "largest(5, 5, 1) gives 1 instead of 5",
    }


def test_the_smallest_failing_input_is_shown(tmp_path, run_grader):
    source = "def total(numbers: list[int]) -> int:\n    return sum({})\n"
    for folder, summed in (("model", "numbers"), ("student", "numbers[1:]")):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "total.py").write_text(source.format(summed))
    run_grader("new", "total", "--reference", "model/total.py")
    [cause] = grader.check(tmp_path / "total", tmp_path / "student").causes
    assert cause.fault.summary.startswith("total([")
    assert "," not in cause.fault.summary


def test_each_unwritten_method_is_a_cause(levels):
    found = grader.check(levels, ROOT / "testsuites" / "tennis" / "starter" / "tennis.py").causes
    assert len(found) > 10
    assert all(cause.fault.summary.endswith("does nothing yet") for cause in found)
    assert all(len(cause.suspects) == 1 for cause in found)
    assert found[0].points < 10


def test_a_crash_in_the_first_method_that_is_written_is_not_hidden_by_the_rest(levels, tmp_path):
    text = (ROOT / "testsuites" / "tennis" / "starter" / "tennis.py").read_text(encoding="utf-8")
    for body in ("self._sets = 0", "sets += 1"):  # The constructor, then win_set.
        text = text.replace("# TODO L1\n        pass", body, 1)
    (tmp_path / "tennis.py").write_text(text, encoding="utf-8")
    found = [cause.fault.summary for cause in grader.check(levels, tmp_path, level="L1").causes]
    assert "crashes with UnboundLocalError" in found[0]
    assert "get_player_a_name() does nothing yet" in found


def test_suspects_can_be_turned_off_and_change_no_score(levels):
    submission = CASES / "merged-causes" / "submission"
    on, off = (grader.check(replace(levels, suspects=s), submission) for s in (True, False))
    assert all(0 < len(marked(cause)) <= 6 for cause in on.causes)
    assert not any(cause.suspects for cause in off.causes)
    assert on.score == off.score


def test_correct_work_and_hidden_checks_are_not_probed(levels, monkeypatch):
    monkeypatch.setattr(PythonProgram, "probe", lambda self: pytest.fail("It was probed."))
    assert not grader.check(levels, ROOT / "reference" / "tennis" / "tennis.py").causes
    hidden = replace(levels, checks=tuple(replace(one, hidden=True) for one in levels.checks))
    found = causes(hidden, "merged-causes")
    assert found
    assert not any(cause.suspects for cause in found)


@pytest.mark.parametrize("file", ["tennis.py", pytest.param("Tennis.java", marks=pytest.mark.java)])
def test_fixing_what_the_first_cause_points_at_removes_it(levels, file):
    design = next(one for one in designs("tuning") if one.file == file)
    faults = design.draw(4, random.Random(1))
    alone = {fault: lost(design.grade(levels, [fault])[0]) for fault in faults}
    rounds = list(play_student(levels, design, alone, faults))
    assert all(is_gone for _, is_gone, _, _ in rounds)
    assert len(faults) <= sum(taken for _, _, taken, _ in rounds) <= len(faults) + 1
