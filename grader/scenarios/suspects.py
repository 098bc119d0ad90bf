"""Weighs the clues, to find the few lines that a student should look at.

A line's odds grow with the weighted sum of its clues. `benchmarks/suspect_weights.py` fits the
weights to faults at known lines.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from math import exp

from grader.model.outcomes import Location, Suspect
from grader.scenarios.clues import Clues
from grader.scenarios.experiments import Observations

Odds = Mapping[Location, float]
"""How likely each line is to hold the fault."""

_LEAST_SHARE_OF_THE_BEST = 0.08
_LEAST_CONFIDENCE = 0.45
"""Unless the marked lines together are this likely to hold the fault, none is marked."""
_TRUST_IN_A_COPY = 0.5
"""A missing statement often does as well in several places, and only one is where it belongs."""

WEIGHTS: Mapping[str, float] = {
    "after assigns a like field": 0.7,
    "after assigns what is shown": 0.8,
    "after missing word": 0.6,
    "after most specific": 0.9,
    "after repairs": -0.4,
    "after specific": -1.1,
    "assigned to itself": 2.9,
    "assigned what decides": 0.6,
    "assigns": 1.2,
    "assigns what is shown": 1.2,
    "before assigns": -1.1,
    "before assigns a like field": -1.3,
    "before assigns what is shown": 1.0,
    "before copy fixes": 0.8,
    "before missing word": 0.8,
    "before most specific": 0.2,
    "before only wrong": -1.1,
    "before repairs": 1.1,
    "before specific": 0.5,
    "best edit": 0.8,
    "crash": 1.1,
    "end of a call that missed a change": 1.3,
    "function: called": -0.6,
    "function: copy fixes": 0.2,
    "function: ignores a parameter": 5.6,
    "function: in action": 0.9,
    "function: most specific": 0.6,
    "function: repairs": 0.9,
    "function: specific": -0.4,
    "head": -3.1,
    "in accessor": 1.2,
    "in accessor, specific": 1.7,
    "in wrong step": 2.8,
    "missing word": 0.7,
    "misspelt word": 2.7,
    "most specific": 0.3,
    "no site, as `else`": 2.5,
    "only wrong": 1.8,
    "reached earlier": 2.5,
    "repairs earlier": 0.6,
    "repairs, spoiling little": 3.3,
    "small edit repairs": 1.3,
    "specific": 0.7,
    "start of a call that should do nothing": 4.5,
    "two before assigns": 0.5,
    "two before copy fixes": 0.6,
    "two before only wrong": -0.4,
    "two before specific": -0.5,
}


def odds_of(clues: Mapping[Location, Clues], seen: Observations) -> Odds:
    scores = {
        at: exp(sum(WEIGHTS.get(name, 0) * value for name, value in line.items()))
        for at, line in clues.items()
    }
    trust = _TRUST_IN_A_COPY if seen.fix and seen.fix.sort == "copy" else 1
    total = sum(scores.values())
    return {at: trust * score / total for at, score in scores.items()}


def combined(parts: Sequence[Odds]) -> Odds:
    """A cause has several parts where one mistake was made twice, as for two players."""
    odds: dict[Location, float] = defaultdict(float)
    for part in parts:
        for at, value in part.items():
            odds[at] += value / len(parts)
    return odds


def best_lines(odds: Odds, rivals: Iterable[Odds] = ()) -> tuple[Suspect, ...]:
    """A line that more likely holds another cause, one of `rivals`, is left to that one."""
    taken = {
        at
        for rival in rivals
        for at, value in rival.items()
        if value > max(_LEAST_CONFIDENCE, odds.get(at, 0))
    }
    ranked = sorted((at for at in odds if at not in taken), key=odds.__getitem__, reverse=True)
    least = _LEAST_SHARE_OF_THE_BEST * max(odds.values(), default=0)
    likely = [at for at in ranked[: Suspect.MOST_LINES] if odds[at] >= least]
    return Suspect.at(likely) if sum(odds[at] for at in likely) >= _LEAST_CONFIDENCE else ()
