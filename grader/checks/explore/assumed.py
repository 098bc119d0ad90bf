"""What an exploration may assume of its arguments, and whether some arguments keep to that."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, Literal

from grader.model.assignment import Form

RELATIONS = ("within", "index_of", "at_most", "below", "each_below", "same_length_as")


@dataclass(frozen=True, kw_only=True)
class Shape(Form):
    """What holds of one value. Each key is about the kinds of value that it can be about."""

    one_of: tuple[Any, ...] = ()
    """The only values."""
    range: tuple[float, float] | None = None
    """The least and greatest number."""
    multiple_of: int | None = None
    """A number is a multiple of this."""
    odd: bool = False
    """A number is odd."""
    length: tuple[int, int] | None = None
    """The least and greatest length of a text, list or map."""
    alphabet: str | None = None
    """The only characters of a text."""
    pattern: str | None = None
    """A regular expression that the whole text matches."""
    sorted: Literal["ascending", "descending"] | None = None
    """The order of a list or text."""
    distinct: bool = False
    """No item of a list, or character of a text, comes twice."""
    rectangular: bool = False
    """The rows of a list are equally long."""
    square: bool = False
    """Each row is as long as the list."""
    distinct_columns: tuple[int, ...] = ()
    """No two rows are equal at any of these places, counted from 0."""
    sorted_columns: tuple[int, ...] = ()
    """The rows ascend at each of these places."""
    each: "Shape | None" = None
    """What holds of each item of a list, or value of a map."""
    keys: "Shape | None" = None
    """What holds of each key of a map."""
    parts: "tuple[Shape, ...]" = ()
    """What holds of each place in a row of fixed length, such as a pair."""

    def __post_init__(self) -> None:
        for key, limits in (("range", self.range), ("length", self.length)):
            if limits and not limits[0] <= limits[1]:
                raise ValueError(f"write {key} as [least, greatest]")
        if self.length and self.length[0] < 0:
            raise ValueError("a length cannot be negative")
        if self.multiple_of is not None and self.multiple_of < 1:
            raise ValueError("multiple_of must be 1 or more")
        if min(self.distinct_columns + self.sorted_columns, default=0) < 0:
            raise ValueError("columns are counted from 0")
        try:
            re.compile(self.pattern or "")
        except re.error as error:
            raise ValueError(f"the pattern is no regular expression: {error}") from None

    def inner(self, place: int) -> "Shape":
        """Of the item at this place."""
        return self.parts[place] if place < len(self.parts) else self.each or ANYTHING

    def holds(self, value: Any) -> bool:
        if self.one_of and value not in self.one_of:
            return False
        if is_number(value):
            inside = not self.range or self.range[0] <= value <= self.range[1]
            is_multiple = not (self.multiple_of and value % self.multiple_of)
            return inside and is_multiple and (not self.odd or value % 2 == 1)
        return not isinstance(value, str | list | tuple | dict) or all(self._tests(value))

    def _tests(self, value: Any) -> Iterator[bool]:
        yield not self.length or self.length[0] <= len(value) <= self.length[1]
        if isinstance(value, dict):
            yield all(map((self.keys or ANYTHING).holds, value))
            yield all(map((self.each or ANYTHING).holds, value.values()))
            return
        yield not self.distinct or is_distinct(value)
        yield not self.sorted or ascends(value if self.sorted == "ascending" else value[::-1])
        if isinstance(value, str):
            yield self.alphabet is None or set(value) <= set(self.alphabet)
            yield self.pattern is None or bool(re.fullmatch(self.pattern, value))
            return
        yield not self.parts or len(value) == len(self.parts)
        yield all(self.inner(place).holds(item) for place, item in enumerate(value))
        widths = {size(row) for row in value}
        yield not self.rectangular or len(widths) <= 1
        yield not self.square or widths <= {len(value)}
        yield all(is_distinct(column(value, place)) for place in self.distinct_columns)
        for place in self.sorted_columns:
            yield ascends(column(value, place))


ANYTHING = Shape()


@dataclass(frozen=True, kw_only=True)
class Assumption(Shape):
    """What holds of a parameter. The last three keys are about a method or function instead."""

    within: str | None = None
    """It is in this other parameter. Of a list: each item is."""
    index_of: str | None = None
    """It is from 0 to below the length of this other parameter."""
    at_most: str | None = None
    """It is no greater than this other parameter. A text or list stands for its length."""
    below: str | None = None
    """As `at_most`, and never equal."""
    each_below: str | None = None
    """Each of its numbers, at any depth, is `below` this other parameter."""
    same_length_as: str | None = None
    """It is as long as this other parameter."""
    raises: Literal["never", "in_examples"] | None = None
    """Other calls on which the reference throws are outside the handout."""
    vary: bool = True
    """With `false`, only the examples are passed."""
    not_when: Mapping[str, Any] = field(default_factory=dict)
    """The call is never made in a state like this."""

    def relations(self) -> dict[str, str]:
        """The other parameter, by key."""
        return {key: other for key in RELATIONS if (other := getattr(self, key))}

    @property
    def is_about_call(self) -> bool:
        return bool(self.raises or not self.vary or self.not_when)

    @property
    def is_about_parameter(self) -> bool:
        return self != Assumption(raises=self.raises, vary=self.vary, not_when=self.not_when)


def all_hold(assumed: Mapping[str, Assumption], given: Mapping[str, Any]) -> bool:
    """Both are by parameter."""
    return all(
        one.holds(given[name])
        and all(related(key, given[name], given.get(to)) for key, to in one.relations().items())
        for name, one in assumed.items()
        if name in given
    )


def related(key: str, value: Any, other: Any) -> bool:
    if value is None or other is None:
        return True
    if key == "within":
        if isinstance(other, str):
            return isinstance(value, str) and value in other
        pool = list(other) if isinstance(other, list | tuple | dict) else []
        return value in pool or (isinstance(value, list) and all(one in pool for one in value))
    if key == "each_below":
        if isinstance(value, list):
            return all(related(key, one, other) for one in value)
        return is_number(value) and related("below", value, other)
    mine, theirs = size(value), size(other)
    if mine is None or theirs is None:
        return False
    return {
        "index_of": 0 <= mine < theirs,
        "at_most": mine <= theirs,
        "below": mine < theirs,
        "same_length_as": mine == theirs,
    }[key]


def is_number(value: Any) -> bool:
    return type(value) in (int, float)


def size(value: Any) -> float | None:
    """A number itself, or a length."""
    if isinstance(value, str | list | tuple | dict):
        return len(value)
    return value if is_number(value) else None


def is_distinct(items: Sequence[Any]) -> bool:
    return all(item not in list(items[:at]) for at, item in enumerate(items))


def ascends(items: Sequence[Any]) -> bool:
    try:
        return all(first <= second for first, second in pairwise(items))
    except TypeError:
        return False


def column(rows: Sequence[Any], place: int) -> list[Any]:
    return [row[place] for row in rows if isinstance(row, str | list | tuple) and place < len(row)]
