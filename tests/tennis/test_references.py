import csv
from contextlib import closing
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader import intake
from grader.languages import LANGUAGES
from grader.model.calls import Call, Script

ACCESSORS = [
    *(f"getPlayer{player}{count}" for player in "AB" for count in ("Sets", "Games", "Score")),
    *("getPlayerAServing", "getCallOut", "toString"),
]


def new(*args):
    return Call("Tennis", "new", None, args, "match")


@cache
def call(member, *args):
    return Call("Tennis", member, "match", args)


def build(tennis, suffix):
    [path] = [path for path in tennis.references if path.suffix == suffix]
    submission = intake.read(path, tennis)
    program = LANGUAGES[submission.language].build(tennis, submission)
    assert program.failure is None
    return closing(program)


def replies(program, calls):
    [trace] = program.run(Script((tuple(calls),)))
    return list(trace.replies[1:])


@pytest.mark.parametrize("suffix", [".py", pytest.param(".java", marks=pytest.mark.java)])
def test_a_reference_reproduces_the_real_matches(tennis, outside_data, suffix):
    with (outside_data / "matches.csv").open(encoding="utf-8", newline="") as file:
        matches = list(csv.DictReader(file))
    assert len(matches) == 230
    with build(tennis, suffix) as program:
        for match in matches:
            assert replay(program, match) == (match["servers"], match["official_score"]), match


def replay(program, match):
    """Each point's server and the score, as the data writes them."""
    before = [call("getPlayerAServing"), call("getPlayerAGames"), call("getPlayerBGames")]
    after = [call("getPlayerASets"), call("getPlayerBSets"), call("getCallOut")]
    flags = (flag == "T" for flag in match["flags"])
    calls = [new(match["player_a"], match["player_b"], *flags)]
    for winner in match["points"]:
        calls += [*before, call("winPoint", winner == "a"), *after]
    values = replies(program, calls)
    points = [values[start : start + 7] for start in range(0, len(values), 7)]

    servers, sets, won = "", [], (0, 0)
    for a_serves, a_games, b_games, _, a_sets, b_sets, _ in points:
        servers += "a" if a_serves else "b"
        # The games are cleared as a set ends, so its last game is added here.
        if (a_sets, b_sets) != won:
            sets.append(f"{a_games + a_sets - won[0]}-{b_games + b_sets - won[1]}")
            won = (a_sets, b_sets)
    ends = [point[-1] for point in points if point[-1].startswith("Game, Set and Match")]
    winner = match[f"player_{match['points'][-1]}"]
    assert ends == [points[-1][-1]] == [f"Game, Set and Match: {winner}"]
    return servers, " ".join(sets)


def stretch(member, laps, most):
    """Level play, which reaches deuces and tiebreaks, then any."""
    level = st.sampled_from(laps).map(lambda count: [True, False] * count)
    winners = st.tuples(level, st.lists(st.booleans(), max_size=most))
    return winners.map(lambda pair: [call(member, a_wins) for a_wins in pair[0] + pair[1]])


PLAY = st.tuples(
    stretch("winSet", [0, 1, 2], most=1),
    stretch("winGame", [6, 0, 5, 6, 6], most=1),
    stretch("winPoint", [0, 3, 6, 9], most=30),
    st.one_of(stretch(member, [0, 3], most=12) for member in ("winSet", "winGame", "winPoint")),
)
NAMES = st.text("Aaé %{}-", max_size=15)


@pytest.mark.java
def test_the_references_agree(tennis):
    call_outs = set()
    with build(tennis, ".py") as python, build(tennis, ".java") as java:

        @settings(max_examples=200)
        @given(st.tuples(NAMES, NAMES, st.booleans(), st.booleans(), st.booleans()), PLAY)
        def agree(arguments, play):
            looks = [call(accessor) for accessor in ACCESSORS]
            calls = [new(*arguments), *looks]
            for action in (action for actions in play for action in actions):
                calls += [action, *looks]
            values = replies(python, calls)
            assert values == replies(java, calls)
            call_outs.update(value for value in values if isinstance(value, str))

        agree()
    # The examples must go deep for their agreement to mean anything.
    for start in ("Deuce", "Advantage", "9-All", "10-9", "Game and Set", "Game, Set and Match"):
        assert any(call_out.startswith(start) for call_out in call_outs), start
