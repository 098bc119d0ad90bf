"""What the verdicts promise. Validating the assignment holds every sample to its verdict."""

import re
from decimal import Decimal
from itertools import product
from pathlib import Path

import pytest

import grader
from grader.authoring.verdicts import read_verdicts
from grader.checks.api import Clean

LEVELS = ["L0", "L1", "L2", "L3", "L4"]
FILES = ["tennis.py", "Tennis.java"]

CASES = Path(__file__).parents[1] / "data/cases/feedback"

FIRST_BROKEN_RULE = {
    "zero-all-after-games": "L1",
    "match-never-locks": "L1",
    "stale-call-out": "L2",
    "only-points-end-a-set": "L2",
    "forty-all": "L3",
    "tiebreak-called-in-words": "L4",
    "every-slam-tiebreak-to-ten": "L4",
    "prints": "style",
}
"""The level of the handout that introduces the rule which each sample breaks."""


@pytest.fixture(scope="module")
def verdicts(tennis):
    return {verdict.path: verdict for verdict in read_verdicts(tennis).values()}


def levels_lost(tennis, verdict):
    level_of = {check.name: check.level for check in tennis.checks}
    named = {level_of.get(name, name) for name in verdict.loses}
    return [level.name for level in tennis.levels if level.name in named]


def test_the_levels_have_the_handouts_points(tennis):
    points = {level.name: 0 for level in tennis.levels}
    for check in tennis.checks:
        points[check.level] += check.points
    assert points == {"L0": 7, "L1": 10, "L2": 15, "L3": 20, "L4": 15, "style": 15, "review": 18}


def test_over_a_hundred_typed_checks_cover_every_flag_setting(tennis):
    typed = [check for check in tennis.checks if check.kind in ("api", "calls")]
    names = [re.fullmatch(rf"test{one.level}([TF]{{3}})\d+[a-z]?", one.name) for one in typed]
    assert len(names) >= 100
    assert all(names)
    assert {name[1] for name in names} == set(map("".join, product("TF", repeat=3)))


def test_every_sample_has_a_verdict(tennis, verdicts):
    folder = tennis.samples.parent
    files = [path for name in FILES for path in folder.glob(f"*/{name}")]
    assert {path.relative_to(folder).as_posix() for path in files} <= set(verdicts)


def test_correct_samples_lose_nothing(verdicts):
    correct = [verdict for path, verdict in verdicts.items() if path.startswith("correct-")]
    assert {Path(verdict.path).name for verdict in correct} == set(FILES)
    assert not any(verdict.loses or verdict.review for verdict in correct)


@pytest.mark.parametrize("file", FILES)
def test_a_sample_finished_up_to_a_level_loses_from_the_next_on(tennis, verdicts, file):
    for number in (1, 2, 3):
        lost = levels_lost(tennis, verdicts[f"up-to-L{number}/{file}"])
        assert lost == LEVELS[number + 1 :]


@pytest.mark.parametrize("file", ["tennis.py", pytest.param("Tennis.java", marks=pytest.mark.java)])
def test_the_starter_finishes_level_zero(tennis, file):
    levels = grader.check(tennis, tennis.folder / "starter" / file, level="L4").levels
    assert [level.score for level in levels[:5]] == [7, 0, 0, 0, 0]


@pytest.mark.parametrize("file", FILES)
def test_no_fault_costs_a_level_below_its_rule(tennis, verdicts, file):
    first = {name: levels_lost(tennis, verdicts[f"{name}/{file}"])[0] for name in FIRST_BROKEN_RULE}
    assert first == FIRST_BROKEN_RULE


def test_another_package_costs_one_check(tennis, verdicts):
    [name] = verdicts["wrong-package/Tennis.java"].loses
    assert isinstance(tennis.procedures[name], Clean)


def test_playing_on_after_the_match_costs_far_less_than_leaving_out_tiebreaks(tennis):
    def cost(name):
        levels = grader.check(tennis, CASES / "no-lock-overweighted" / name, level="L4").levels
        return 67 - sum(level.score for level in levels if level.name in LEVELS)

    assert 0 < cost("submission") <= min(8, cost("no-tiebreaks") / 2)


def test_the_wrong_opener_of_a_tiebreak_gets_a_check_about_the_opener(tennis):
    report = grader.check(tennis, CASES / "hint-for-another-moment/submission", level="L4")
    [typed] = [one.check for one in report.checks if one.status.lost and one.check.kind == "calls"]
    assert "opens a tiebreak" in typed.about


WORDINGS = [
    ('"Love"', '"Zero"'),
    ('"Fifteen"', '"15"'),
    ('"Thirty"', '"thirty"'),
    ('"Forty"', '"Fourty"'),
    ('"-All"', '" all"'),
    ('"Deuce"', '"Duece"'),
    ('"Advantage "', '"Advantage: "'),
    ('"Game: "', '"Game "'),
    ('"Game and Set: "', '"Game and set: "'),
    ('"Game, Set and Match: "', '"Game, Set, and Match: "'),
    ("{high}-All", "{high}-all"),
    ("{high}-{low} {leader}", "{high}-{low}, {leader}"),
    (' + "-" + ', ' + " - " + '),
]


@pytest.mark.parametrize(("right", "wrong"), WORDINGS)
def test_one_misworded_call_out_keeps_85_percent(tennis, tmp_path, right, wrong):
    source = (tennis.samples.parent / "correct-pairs/tennis.py").read_text(encoding="utf-8")
    assert source.count(right) == 1
    (tmp_path / "tennis.py").write_text(source.replace(right, wrong), encoding="utf-8")
    levels = grader.check(tennis, tmp_path / "tennis.py", level="L4").levels
    score = sum(level.score for level in levels if level.name in LEVELS)
    assert Decimal("0.85") * 67 <= score < 67
