"""`statistics` checks: steps repeated many times, judged by how their results are spread."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from statistics import fmean, stdev
from typing import Any

from grader.kinds import CheckForm, Context, Where
from grader.model.assignment import Form, Method, Procedure
from grader.model.calls import Call, Value
from grader.model.outcomes import Check, Fault, Outcome, failed, fault_id, passed
from grader.scenarios.matchers import Expectation, Matcher, Named, Show, is_number, read_matcher
from grader.scenarios.replay import Replay
from grader.scenarios.scenario import Scenario
from grader.scenarios.steps import ScenarioBuilder, Step
from grader.workspace import Workspace

MAX_REPEAT = 100_000

Columns = Mapping[str, Sequence[Any]]
"""Each named result's value in every round."""

_MEASURES: dict[str, tuple[str, Callable[[Sequence[float]], float]]] = {
    "mean": ("the mean", fmean),
    "deviation": ("the standard deviation", stdev),
    "smallest": ("the smallest", min),
    "largest": ("the largest", max),
    "distinct": ("the number of different values", lambda values: len(set(values))),
}


class AnyNumber:
    """Small enough to square and add up, which also leaves out infinity and NaN."""

    def fits(self, actual: Value, named: Named) -> bool:
        return is_number(actual) and abs(actual) < 1e100

    def describe(self, show: Show, named: Named) -> str:
        return "a number"


@dataclass(frozen=True, kw_only=True)
class Statistic(Form):
    """Each measure takes an expected number, such as `{near: 3.5, within: 0.1}`."""

    of: str
    """A number that a repeated step names with `as`."""
    mean: Any = None
    deviation: Any = None
    smallest: Any = None
    largest: Any = None
    distinct: Any = None
    rises_with: str | None = None
    """Another named number. Of any two rounds, the one where that is larger has this larger."""
    falls_with: str | None = None


@dataclass(frozen=True, kw_only=True)
class Experiment(Form):
    setup: tuple[Step, ...] = ()
    repeat: int
    steps: tuple[Step, ...]
    expect: tuple[Statistic, ...]

    def __post_init__(self) -> None:
        if not 2 <= self.repeat <= MAX_REPEAT:
            raise ValueError(f"repeat must lie between 2 and {MAX_REPEAT:,}")


@dataclass(frozen=True)
class Measure:
    of: str
    name: str
    matcher: Matcher

    @property
    def heading(self) -> str:
        return f"{_MEASURES[self.name][0].capitalize()} of {self.of} is off"

    def violation(self, columns: Columns) -> tuple[str, str] | None:
        """What was expected and what was found, if they differ."""
        label, compute = _MEASURES[self.name]
        value = compute(columns[self.of])
        if self.matcher.fits(value, {}):
            return None
        return f"{label} of {self.of} to be {self.matcher.describe(str, {})}", f"{value:.6g}"


@dataclass(frozen=True)
class Trend:
    of: str
    name: str
    other: str

    @property
    def heading(self) -> str:
        word = "rise" if self.name == "rises_with" else "fall"
        return f"{self.of} does not always {word} as {self.other} rises"

    def violation(self, columns: Columns) -> tuple[str, str] | None:
        sign, word = (1, "rise") if self.name == "rises_with" else (-1, "fall")
        pairs = zip(columns[self.other], columns[self.of], strict=True)
        for (x, y), (next_x, next_y) in pairwise(sorted((x, sign * y) for x, y in pairs)):
            if x < next_x and y >= next_y:
                found = f"{sign * y:g} at {x:g} and {sign * next_y:g} at {next_x:g}"
                return f"{self.of} to {word} as {self.other} rises", found
        return None


@dataclass(frozen=True, kw_only=True)
class StatisticsForm(CheckForm):
    statistics: Experiment

    def prepare(self, context: Context) -> Procedure:
        experiment, builder = self.statistics, ScenarioBuilder(context)
        for position, step in enumerate(experiment.setup):
            builder.add(("statistics", "setup", position), step)
        start = len(builder.calls)
        for position, step in enumerate(experiment.steps):
            builder.add(("statistics", "steps", position), step)
        if builder.blanks:
            context.complain(("statistics",), "Type the expected values: a reference's are random.")
        once = builder.scenario()
        named = {call.bind: i for i, call in enumerate(once.calls) if call.bind and i >= start}
        tests = [
            test
            for position, statistic in enumerate(experiment.expect)
            for test in _tests(("statistics", "expect", position), statistic, named, context)
        ]
        if not tests:
            context.complain(("statistics", "expect"), "Expect something, such as a `mean`.")
        used = {one.of for one in tests} | {one.other for one in tests if isinstance(one, Trend)}
        columns = {name: index for name, index in named.items() if name in used}
        rounds = _repeated(once, start, experiment.repeat, list(columns.values()))
        return Rounds(
            Replay([rounds], context.shorthands), once.calls, start, columns, tuple(tests)
        )


@dataclass(frozen=True)
class Rounds:
    replay: Replay
    once: tuple[Call, ...]
    """The set-up, then from `start` on one round."""
    start: int
    columns: Mapping[str, int]
    tests: tuple[Measure | Trend, ...]

    def run(self, check: Check, workspace: Workspace) -> Outcome:
        [trace], fault = self.replay.play(check, workspace)
        if fault and len(fault.transcript) <= len(self.once):
            return failed(check, fault)
        # Thousands of rounds make no transcript, and no program shows a random value again.
        transcript = workspace.program(check).snippet(self.once).lines
        if fault:
            return failed(check, replace(fault, transcript=transcript, reproduce="", evidence=None))
        stride = len(self.once) - self.start
        columns = {name: trace.replies[index::stride] for name, index in self.columns.items()}
        for test in self.tests:
            if violation := test.violation(columns):
                expected, actual = violation
                rounds = len(columns[test.of])
                fault = Fault(
                    id=fault_id(check.name, test.of, test.name),
                    summary=test.heading,
                    detail=f"In {rounds:,} rounds: expected {expected}, got {actual}",
                    transcript=transcript,
                )
                return failed(check, fault)
        return passed(check)


def _tests(
    where: Where, statistic: Statistic, named: Mapping[str, int], context: Context
) -> list[Measure | Trend]:
    context.known((*where, "of"), "repeated result", statistic.of, named)
    tests: list[Measure | Trend] = []
    for name, written in vars(statistic).items():
        if written is None or name == "of":
            continue
        if name in _MEASURES:
            matcher = read_matcher((*where, name), written, Method(returns="float"), [], context)
            tests.append(Measure(statistic.of, name, matcher))
        else:
            context.known((*where, name), "repeated result", written, named)
            tests.append(Trend(statistic.of, name, written))
    return tests


def _repeated(once: Scenario, start: int, repeat: int, numbers: Sequence[int]) -> Scenario:
    """One scenario, so that a generator with a fixed seed is not started afresh each round."""
    numeric = {index: Expectation(returns=AnyNumber(), look=True) for index in numbers}
    stride = len(once.calls) - start
    expectations = {
        index + stride * round_: expectation
        for index, expectation in {**numeric, **once.expectations}.items()
        for round_ in range(repeat if index >= start else 1)
    }
    return Scenario(once.calls[:start] + once.calls[start:] * repeat, expectations)
