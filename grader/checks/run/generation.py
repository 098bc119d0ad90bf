"""Inputs that nobody typed: random ones, and pairs that straddle a boundary of the reference."""

import operator
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import pairwise
from typing import Any

from grader.checks.seeded import Seeded
from grader.model.assignment import Form
from grader.model.errors import GraderError

Point = dict[str, Any]
"""A value for each variable that varies."""


_MAX_DRAWS = 2000
_MAX_LINES = 30
_MAX_REPEATS = 3
_CONDITION = re.compile(r"\s*(-?\w+)\s*(<=|>=|==|!=|<|>)\s*(-?\w+)\s*")
_OPERATORS = {
    "<": operator.lt,
    "<=": operator.le,
    "==": operator.eq,
    "!=": operator.ne,
    ">=": operator.ge,
    ">": operator.gt,
}


@dataclass(frozen=True, kw_only=True)
class Span(Form):
    """Whole numbers, both ends included."""

    from_: int
    to: int

    def __post_init__(self) -> None:
        if not 0 <= self.to - self.from_ < 2**31:
            raise ValueError("`to` must be at least `from`, and less than 2,147,483,648 above it")


@dataclass(frozen=True, kw_only=True)
class Generate(Form):
    vary: Mapping[str, Span | tuple[Any, ...]]
    """For each variable, a span or a list of choices."""
    with_: Mapping[str, Any] = field(default_factory=dict)
    """Variables that stay fixed."""
    where: tuple[str, ...] = ()
    """Conditions that every input meets, such as `low <= high`."""
    boundaries: tuple[str, ...] = ()
    """For each mention of a variable, two inputs one step apart in it that differ in answer."""
    random: int = 0
    """How many more inputs to draw."""
    seed: int = 0
    exit_status: bool = False
    """Whether the exit status must be the reference's too."""

    def __post_init__(self) -> None:
        if self.random < 0 or not (self.boundaries or self.random):
            raise ValueError("Name `boundaries` to look for, or a number of `random` inputs")
        for name in self.vary:
            if not self.choices(name):
                raise ValueError(f"Give '{name}' at least one choice")
        for name in self.boundaries:
            if name not in self.vary:
                raise ValueError(f"'{name}' is under `boundaries`, so it must be under `vary` too")
        for condition in self.where:
            found = _CONDITION.fullmatch(condition)
            if not found or not all(map(self._is_number, (found[1], found[3]))):
                raise ValueError(
                    f"'{condition}' must compare two numbers, each written out or under `vary` "
                    "or `with`, as in `low <= high`"
                )

    def choices(self, name: str) -> Sequence[Any]:
        values = self.vary[name]
        return range(values.from_, values.to + 1) if isinstance(values, Span) else values

    def allows(self, point: Point) -> bool:
        values = {**self.with_, **point}
        for found in filter(None, map(_CONDITION.fullmatch, self.where)):
            left, right = (values[t] if t in values else int(t) for t in (found[1], found[3]))
            if not _OPERATORS[found[2]](left, right):
                return False
        return True

    def _is_number(self, term: str) -> bool:
        if isinstance(self.vary.get(term), Span) or re.fullmatch(r"-?[0-9]+", term):
            return True
        values = self.choices(term) if term in self.vary else [self.with_.get(term)]
        return all(type(value) in (int, float) for value in values)


class InputSearch:
    """Finds the points of a `Generate`. `answer` runs the reference, so it is asked sparingly."""

    def __init__(self, plan: Generate, answer: Callable[[Point], object]) -> None:
        self._plan = plan
        self._answer = answer
        self._pick = Seeded(plan.seed).pick

    def points(self) -> list[Point]:
        points: list[Point] = []
        for name in self._plan.boundaries:
            points += self._boundary(name, points)
        return points + [self._draw() for _ in range(self._plan.random)]

    def _draw(self) -> Point:
        for _ in range(_MAX_DRAWS):
            point = {name: self._pick(self._plan.choices(name)) for name in self._plan.vary}
            if self._plan.allows(point):
                return point
        raise GraderError("Hardly any input meets the conditions under `where`. Narrow `vary`.")

    def _boundary(self, name: str, known: list[Point]) -> tuple[Point, Point]:
        """Prefers a value not seen yet, so that no constant passes for the rule."""
        repeats = []
        for _ in range(_MAX_LINES):
            for pair in self._crossings(name, self._draw()):
                if all(pair[0][name] != point[name] for point in known[::2]):
                    return pair
                repeats.append(pair)
            if len(repeats) >= _MAX_REPEATS:
                break
        if not repeats:
            raise GraderError(
                f"Its answer never changed with '{name}' alone. Narrow `vary` to where "
                f"'{name}' matters, or take it out of `boundaries`."
            )
        return repeats[-1]

    def _crossings(self, name: str, start: Point) -> Iterator[tuple[Point, Point]]:
        """Move one variable from a point, and bisect wherever the answers differ."""
        choices = self._plan.choices(name)

        def at(index: int) -> Point:
            return {**start, name: choices[index]}

        def allowed(index: int) -> bool:
            return self._plan.allows(at(index))

        def agrees(index: int, other: int) -> bool:
            return allowed(other) and self._answer(at(index)) == self._answer(at(other))

        here = choices.index(start[name])
        ends = (_farthest(here, end, allowed) for end in (0, len(choices) - 1))
        for near, far in pairwise(sorted({here, *ends})):
            last = _farthest(near, far, partial(agrees, near))
            if last != far and allowed(last + 1):
                yield at(last), at(last + 1)


def _farthest(start: int, end: int, holds: Callable[[int], bool]) -> int:
    """From `start`, where something holds, towards `end`: the last index before it stops."""
    if holds(end):
        return end
    while abs(end - start) > 1:
        middle = (start + end) // 2
        start, end = (middle, end) if holds(middle) else (start, middle)
    return start
