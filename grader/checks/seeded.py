"""Seeded choices that come out the same on every machine and version of Python."""

from collections.abc import Sequence
from random import Random
from typing import TypeVar

T = TypeVar("T")


class Seeded:
    """Built on `Random.random` alone, the one method whose sequence Python promises to keep."""

    def __init__(self, seed: str | int) -> None:
        self._random = Random(seed).random

    def between(self, least: int, greatest: int) -> int:
        return least + int(self._random() * (greatest - least + 1))

    def pick(self, choices: Sequence[T]) -> T:
        return choices[int(self._random() * len(choices))]

    def chance(self, probability: float) -> bool:
        return self._random() < probability
