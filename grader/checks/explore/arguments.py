"""Arguments for a call: from its types, the reference's constants and earlier values."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from grader.checks.explore.space import Parameter, Space
from grader.checks.seeded import Seeded
from grader.languages import LANGUAGES
from grader.model.calls import Handle
from grader.model.submission import Submission
from grader.model.types import Type, as_key

LONGEST_WORD = 20
"""Longer text is a message, and no input."""
LARGEST_NUMBER = 10**9
_NUMBER = r"-?(?<![\w.])(?:\d[\d_]*\.?[\d_]*|\.\d+)(?:[eE][-+]?\d+)?"
TEXTS = (
    *("Ada", "Bo", "Grace"),
    *("", "a", "Z", "7", " ", "abc", "level", "Noon", "banana", "AEIOU", "2024", "Passw0rd!"),
    *("hello world", "The quick brown fox", "one two one", " padded ", "x, y. z?"),
)
_USUAL_CONTENTS = {"list": (Type("int"),), "map": (Type("text"), Type("int"))}
SMALL = 12
"""Numbers stay this small unless the reference suggests others: its time may grow with them."""


@dataclass(frozen=True)
class Constants:
    numbers: tuple[float, ...]
    """Sorted, with 0 among them."""
    words: tuple[str, ...]


def read_constants(reference: Submission) -> Constants:
    numbers: set[float] = {0}
    words: set[str] = set()
    language = LANGUAGES[reference.language or ""]
    tokens = f"{language.comment}|(?P<string>{language.string})|(?P<number>{_NUMBER})"
    for source in reference.sources:
        for token in re.finditer(tokens, source.text, re.DOTALL):
            if token["number"]:
                number = float(token["number"].replace("_", ""))
                numbers |= {number, abs(number)}
            elif (string := token["string"]) and string[:3] != string[0] * 3:
                words.add(string[1:-1])
    return Constants(
        tuple(sorted(number for number in numbers if abs(number) <= LARGEST_NUMBER)),
        tuple(sorted(word for word in words if 0 < len(word) <= LONGEST_WORD and _plain(word))),
    )


def _plain(word: str) -> bool:
    return word.isascii() and word.isprintable() and "\\" not in word


class Arguments:
    def __init__(self, space: Space, constants: Constants, random: Seeded) -> None:
        self._space = space
        self._constants = constants
        self._random = random

    def draw(self, parameters: Sequence[Parameter], seen: Sequence[Any]) -> tuple[Any, ...]:
        """`seen` holds what the scenario has passed and been given so far, the latest last."""
        drawn: list[Any] = []
        for parameter in parameters:
            if parameter.choices:
                drawn.append(self._random.pick(parameter.choices))
            else:
                drawn.append(self._value(parameter.type, parameter, [*seen, *drawn]))
        return tuple(drawn)

    def _value(self, type_: Type, parameter: Parameter, seen: list[Any]) -> Any:
        option = self._random.pick(type_.options)
        inner = option.parts or _USUAL_CONTENTS.get(option.name, ())
        match option.name:
            case "bool":
                return self._random.chance(0.5)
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
                return {as_key(key): self._value(inner[1], parameter, seen) for key in keys}
        return Handle(self._space.peers[option.name].name)

    def _list(self, item_type: Type, parameter: Parameter, seen: list[Any]) -> list[Any]:
        items: list[Any] = []
        for _ in range(self._random.pick((0, 1, 2, 2, 3, 3, 4, 5, 8))):
            items.append(self._value(item_type, parameter, [*seen, *items]))
        if item_type.name in ("int", "float", "text") and self._random.chance(0.2):
            items.sort(reverse=self._random.chance(0.3))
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
        random = self._random
        constant = random.pick(self._constants.numbers + (parameter.range or ()))
        earlier = [item for item in _flatten(seen) if type(item) in (int, float)][-6:]
        recent: float = random.pick(earlier) if earlier else constant
        step = random.pick((0, 0, 1, -1)) * (1 if whole else random.pick((1, 0.25)))
        match random.between(0, 9):
            case 0 | 1:
                return constant + step
            case 2 | 3 | 4:
                return recent + step
            case 5:
                return random.pick((recent + constant, recent - constant, constant - recent)) + step
            case 6:
                return constant * random.between(2, 5)
            case 7:
                reach = parameter.range or (0, max(SMALL, 2 * self._constants.numbers[-1]))
                return random.between(math.floor(reach[0]), math.ceil(reach[1]))
        return random.between(-2, SMALL) + step

    def _text(self, seen: list[Any]) -> str:
        random = self._random
        words = self._constants.words or TEXTS
        earlier = [item for item in _flatten(seen) if isinstance(item, str) and len(item) < 40]
        match random.between(0, 9):
            case 0 | 1 | 2 if earlier:
                return random.pick(earlier[-6:])
            case 3 | 4:
                return random.pick(words)
            case 5:
                return random.pick((str.upper, str.lower, str.title))(random.pick(words))
            case 6:
                return "".join(random.pick(words) for _ in range(random.between(2, 4)))
            case 7:
                letters = random.pick(words) + random.pick(TEXTS) or TEXTS[0]
                return "".join(random.pick(letters) for _ in range(random.between(1, SMALL)))
        return random.pick(TEXTS)


def _flatten(values: Sequence[Any]) -> list[Any]:
    """The values, with each list or map giving way to its size and its contents."""
    flat: list[Any] = []
    for value in values:
        if isinstance(value, list | dict):
            flat += [*_flatten(list(value)), len(value)]
        else:
            flat.append(value)
    return flat
