"""Arguments for a call: from its types, the reference's constants and earlier values."""

import math
from collections.abc import Sequence
from typing import Any

from grader.checks.explore.constants import Constants
from grader.checks.explore.dice import Dice
from grader.checks.explore.space import Parameter, Space, split_type
from grader.model.calls import Handle

TEXTS = (
    *("Ada", "Bo", "Grace"),
    *("", "a", "Z", "7", " ", "abc", "level", "Noon", "banana", "AEIOU", "2024", "Passw0rd!"),
    *("hello world", "The quick brown fox", "one two one", " padded ", "x, y. z?"),
)
SMALL = 12
"""Numbers stay this small unless the reference suggests others: its time may grow with them."""


class Arguments:
    def __init__(self, space: Space, constants: Constants, dice: Dice) -> None:
        self._space = space
        self._constants = constants
        self._dice = dice

    def draw(self, parameters: Sequence[Parameter], seen: Sequence[Any]) -> tuple[Any, ...]:
        """`seen` holds what the scenario has passed and been given so far, the latest last."""
        drawn: list[Any] = []
        for parameter in parameters:
            if parameter.choices:
                drawn.append(self._dice.pick(parameter.choices))
            else:
                drawn.append(self._value(parameter.type, parameter, [*seen, *drawn]))
        return tuple(drawn)

    def _value(self, type_: str, parameter: Parameter, seen: list[Any]) -> Any:
        kind, inner = self._dice.pick(split_type(type_))
        match kind:
            case "bool":
                return self._dice.chance(0.5)
            case "int" | "any":
                return self._number(parameter, seen, whole=True)
            case "float":
                return float(self._number(parameter, seen, whole=False))
            case "text":
                return self._text(seen)
            case "list":
                return self._list(inner[0], parameter, seen)
            case "map":
                keys = self._list(inner[0], parameter, seen)
                return {str(key): self._value(inner[1], parameter, seen) for key in keys}
        return Handle(self._space.peers[kind].name)

    def _list(self, item_type: str, parameter: Parameter, seen: list[Any]) -> list[Any]:
        items: list[Any] = []
        for _ in range(self._dice.pick((0, 1, 2, 2, 3, 3, 4, 5, 8))):
            items.append(self._value(item_type, parameter, [*seen, *items]))
        if item_type in ("int", "float", "text") and self._dice.chance(0.2):
            items.sort(reverse=self._dice.chance(0.3))
        return items

    def _number(self, parameter: Parameter, seen: list[Any], whole: bool) -> float:
        least, greatest = parameter.range or (-math.inf, math.inf)
        for _ in range(8):
            number = self._round(self._near_a_boundary(parameter, seen, whole), whole)
            if least <= number <= greatest:
                return number
        return math.ceil(least) if whole else least

    def _round(self, number: float, whole: bool) -> float:
        """Quarters add up exactly, so a solution that counts in cents agrees at every boundary."""
        if whole:
            return math.floor(number)
        if self._space.depth == 1 and number in self._constants.numbers:
            return number
        return round(number * 4) / 4

    def _near_a_boundary(self, parameter: Parameter, seen: list[Any], whole: bool) -> float:
        dice = self._dice
        constant = dice.pick(self._constants.numbers + (parameter.range or ()))
        earlier = [item for item in _flatten(seen) if type(item) in (int, float)][-6:]
        recent: float = dice.pick(earlier) if earlier else constant
        step = dice.pick((0, 0, 1, -1)) * (1 if whole else dice.pick((1, 0.25)))
        match dice.between(0, 9):
            case 0 | 1:
                return constant + step
            case 2 | 3 | 4:
                return recent + step
            case 5:
                return dice.pick((recent + constant, recent - constant, constant - recent)) + step
            case 6:
                return constant * dice.between(2, 5)
            case 7:
                reach = parameter.range or (0, max(SMALL, 2 * self._constants.numbers[-1]))
                return dice.between(math.floor(reach[0]), math.ceil(reach[1]))
        return dice.between(-2, SMALL) + step

    def _text(self, seen: list[Any]) -> str:
        dice = self._dice
        words = self._constants.words or TEXTS
        earlier = [item for item in _flatten(seen) if isinstance(item, str) and len(item) < 40]
        match dice.between(0, 9):
            case 0 | 1 | 2 if earlier:
                return dice.pick(earlier[-6:])
            case 3 | 4:
                return dice.pick(words)
            case 5:
                return dice.pick((str.upper, str.lower, str.title))(dice.pick(words))
            case 6:
                return "".join(dice.pick(words) for _ in range(dice.between(2, 4)))
            case 7:
                letters = dice.pick(words) + dice.pick(TEXTS) or TEXTS[0]
                return "".join(dice.pick(letters) for _ in range(dice.between(1, SMALL)))
        return dice.pick(TEXTS)


def _flatten(values: Sequence[Any]) -> list[Any]:
    """The values, with each list or map giving way to its size and its contents."""
    flat: list[Any] = []
    for value in values:
        if isinstance(value, list | dict):
            flat += [*_flatten(list(value)), len(value)]
        else:
            flat.append(value)
    return flat
