"""What the recorded scenarios of Tennis reach, and what they leave alone."""

import runpy
from dataclasses import dataclass

import pytest

from tests.support.faults import FOLDER

Tennis = runpy.run_path(str(FOLDER / "tennis.py"))["Tennis"]
METHODS = {"winSet": Tennis.win_set, "winGame": Tennis.win_game, "winPoint": Tennis.win_point}


@dataclass
class Moment:
    """A call, and how the match stood before it."""

    level: str
    member: str
    earlier: list[str]
    over: bool
    games: list[int]
    points: list[int]
    deuces: int
    tiebreak: bool
    long_tiebreak: bool
    tiebreaks_played: int
    ends_set: bool = False


@pytest.fixture(scope="module")
def moments(tennis):
    found = []
    for check in (check for check in tennis.checks if check.kind == "explore"):
        for scenario in tennis.procedures[check.name].scenarios:
            opening, *calls = scenario.actions()
            match = Tennis(*opening.args)
            for at, call in enumerate(calls):
                sets = sum(match.sets)
                moment = Moment(
                    level=check.level,
                    member=call.member,
                    earlier=[one.member for one in calls[:at]],
                    over=match.over(),
                    games=sorted(match.games),
                    points=sorted(match.points),
                    deuces=match.deuces,
                    tiebreak=match.tiebreak(),
                    long_tiebreak=match.tiebreak() and match.slam and match.deciding(),
                    tiebreaks_played=match.tiebreaks_played,
                )
                METHODS[call.member](match, *call.args)
                moment.ends_set = sum(match.sets) > sets
                assert check.level == "L4" or not match.tiebreak()
                found.append(moment)
    return found


def test_each_level_keeps_to_its_methods(moments):
    assert {one.member for one in moments if one.level == "L1"} == {"winSet"}
    assert {one.member for one in moments if one.level == "L2"} == {"winSet", "winGame"}


def test_sets_come_before_games_and_games_before_points_and_nothing_after_the_match(moments):
    rank = list(METHODS).index
    for one in moments:
        assert not one.earlier or rank(one.earlier[-1]) <= rank(one.member)
    assert not any(one.over for one in moments)


DEEP = {
    "the fifth deuce": lambda m: m.deuces >= 5,
    "a 12-10 set": lambda m: m.games == [10, 11] and m.ends_set,
    "a second tiebreak": lambda m: m.tiebreak and m.tiebreaks_played and m.member == "winPoint",
    "11-9 in a deciding tiebreak": lambda m: m.long_tiebreak and m.points == [9, 10] and m.ends_set,
}


@pytest.mark.parametrize("state", DEEP)
def test_deep_states_are_reached(moments, state):
    assert any(map(DEEP[state], moments))


def test_the_levels_keep_their_points(behaviour):
    assert behaviour.max_score == 67
