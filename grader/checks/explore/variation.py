"""Arguments near an example's, and small changes that bring a value inside what is assumed."""

import math
import string
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from grader.checks.explore.assumed import (
    ANYTHING,
    Assumption,
    Shape,
    column,
    is_distinct,
    is_number,
    size,
)
from grader.checks.seeded import Seeded

LARGEST_VARIED = 5000
"""A solution's time may grow with a number, and leap between one large number and the next."""
REACH = 100
"""How far a number moves at most."""


class Variation:
    def __init__(self, random: Seeded, numbers: Sequence[float], words: Sequence[str]) -> None:
        """The numbers and words are those in the reference's source."""
        self._random = random
        self._numbers = numbers
        self._words = {word.lower() for word in words}

    def vary(self, value: Any, shape: Shape, kin: Sequence[Any], near: Sequence[Any]) -> Any:
        """`kin` stood in this place in the examples. `near` is what else the call has at hand."""
        random = self._random
        if shape.one_of:
            return random.pick(shape.one_of)
        if isinstance(value, bool):
            return not value
        if value is None or random.chance(0.1):
            return random.pick(kin or [value])
        alike = [one for one in kin if type(one) is type(value)] or [value]
        if is_number(value):
            return self._number(value, shape, near)
        if isinstance(value, str):
            return self._text(value, shape, alike)
        if isinstance(value, list):
            return self._list(value, shape, alike, near)
        return self._map(value, shape, alike, near) if isinstance(value, dict) else value

    def _number(self, value: float, shape: Shape, near: Sequence[Any]) -> float:
        random, unit = self._random, shape.multiple_of or 1
        moved: float = random.pick(
            (
                value + unit * random.pick((1, -1)),
                value + unit * random.between(-5, 5),
                value + unit * random.between(-REACH, REACH),
                random.pick([one for one in near if is_number(one)] or [value]),
                random.pick([one for one in near if is_number(one)] or [value])
                + random.pick((1, -1)),
                random.pick(self._numbers) + random.pick((0, 0, 1, -1)),
                random.pick(shape.range or (0,)),
            )
        )
        if not (abs(moved) <= LARGEST_VARIED and shape.holds(moved)):
            return value
        return math.floor(moved) if isinstance(value, int) else round(float(moved), 9)

    def _text(self, text: str, shape: Shape, kin: Sequence[str]) -> str:
        # A word that the reference spells out is a keyword, and a misspelt one means nothing.
        if text.lower() in self._words and len(text) > 1:
            return self._random.pick(kin)
        if any(" " in one.strip() for one in kin):
            words = [word for one in kin for word in one.split()]
            return " ".join(self._edit(text.split(), self._random.pick(words)))
        letters = shape.alphabet or "".join(kin) or string.ascii_lowercase
        return "".join(self._edit(list(text), self._random.pick(letters)))

    def _list(
        self, items: list[Any], shape: Shape, kin: Sequence[list[Any]], near: Sequence[Any]
    ) -> list[Any]:
        random = self._random
        if shape.parts and items:
            at = random.between(0, len(items) - 1)
            part = self.vary(items[at], shape.inner(at), column(kin, at), near)
            return [*items[:at], part, *items[at + 1 :]]
        pool = [item for one in kin for item in one]
        if not pool:
            return items
        new = random.pick(items if items and random.chance(0.5) else pool)
        if random.chance(0.7):
            new = self.vary(new, shape.each or ANYTHING, pool, near)
        return self._edit(items, new)

    def _map(
        self, old: dict[Any, Any], shape: Shape, kin: Sequence[dict[Any, Any]], near: Sequence[Any]
    ) -> dict[Any, Any]:
        entries = [entry for one in kin for entry in one.items()]
        if not entries:
            return old
        key, value = self._random.pick(entries)
        others = [other for name, other in entries if name == key]
        value = self.vary(value, shape.each or ANYTHING, others, near)
        return dict(self._edit(list(old.items()), (key, value)))

    def _edit(self, old: list[Any], new: Any) -> list[Any]:
        random, items = self._random, list(old)
        if not items:
            return [new]
        at, other = (random.between(0, len(items) - 1) for _ in range(2))
        match random.between(0, 8):
            case 0 | 1:
                items[at] = new
            case 2 | 3:
                items.insert(random.between(0, len(items)), new)
            case 4:
                items.insert(other, items[at])
            case 5:
                del items[at]
            case 6:
                items = items[min(at, other) : max(at, other) + random.between(0, 1)]
            case 7:
                items[at], items[other] = items[other], items[at]
            case 8:
                items.reverse()
        return items

    def fit_all(self, assumed: Mapping[str, Assumption], given: dict[str, Any]) -> dict[str, Any]:
        """Nearer to what is assumed, since chance alone seldom sorts a list. It may still miss."""
        fitted = {name: self._fit(one, assumed.get(name, ANYTHING)) for name, one in given.items()}
        for name, value in fitted.items():
            if one := assumed.get(name):
                pool, twin = fitted.get(one.within or ""), fitted.get(one.same_length_as or "")
                if isinstance(pool, list | dict) and pool and not isinstance(value, list):
                    fitted[name] = value if value in pool else self._random.pick(list(pool))
                elif isinstance(twin, str | list) and isinstance(value, str | list):
                    fitted[name] = (value * len(twin))[: len(twin)]
        return fitted

    def _fit(self, value: Any, shape: Shape) -> Any:
        random = self._random
        if shape.holds(value):
            return value
        if shape.one_of:
            return random.pick(shape.one_of)
        if is_number(value):
            least, greatest = shape.range or (value, value)
            start = min(max(value, least), greatest)
            number = random.between(
                math.ceil(max(least, start - REACH)), math.floor(min(greatest, start + REACH))
            )
            return type(value)(number - number % (shape.multiple_of or 1))
        if isinstance(value, dict):
            keys, each = shape.keys or ANYTHING, shape.each or ANYTHING
            return {self._fit(key, keys): self._fit(item, each) for key, item in value.items()}
        if not isinstance(value, str | list):
            return value
        items = self._fit_items(list(value), shape, isinstance(value, str))
        return "".join(items) if isinstance(value, str) else items

    def _fit_items(self, items: list[Any], shape: Shape, is_text: bool) -> list[Any]:
        random = self._random
        least, greatest = (len(shape.parts),) * 2 if shape.parts else shape.length or (0, None)
        items += [random.pick(items) for _ in range(least - len(items) if items else 0)]
        items = items[:greatest]
        if not is_text:
            items = [self._fit(item, shape.inner(at)) for at, item in enumerate(items)]
        elif shape.alphabet:
            items = [c if c in shape.alphabet else random.pick(shape.alphabet) for c in items]
        if (shape.rectangular or shape.square) and items:
            width = len(items) if shape.square else int(size(random.pick(items)) or 0)
            items = [(r * width)[:width] if isinstance(r, str | list) else r for r in items]
        kept: list[Any] = []
        for item in items:
            columns = [column([*kept, item], place) for place in shape.distinct_columns]
            if not (shape.distinct and item in kept) and all(map(is_distinct, columns)):
                kept.append(item)
        with suppress(TypeError):  # Items that have no order.
            if shape.sorted:
                kept.sort(reverse=shape.sorted == "descending")
            for place in shape.sorted_columns[:1]:
                kept.sort(key=lambda row: column([row], place))
        return kept
