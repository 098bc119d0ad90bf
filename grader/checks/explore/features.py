"""What makes one call worth more than another: the features that it is the first to show.

A call's *event* is what it did: its kind of result, and which way each accessor moved. A
*feature* is an event in one circumstance, or in two at once. The circumstances are the opening,
each family of accessors before the call, the arguments, and a little history. The history is
for solutions that keep state which the reference does not.
"""

from bisect import bisect_left
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from itertools import combinations
from typing import Any

from grader.checks.changes import amount, family, is_message, movement, shape, sign
from grader.checks.explore.constants import Constants
from grader.checks.explore.space import Space
from grader.checks.explore.tree import Node
from grader.model.calls import Call

EXACT_UP_TO = 12
"""Larger counts differ only by their order of magnitude, which keeps the features finite."""
MOST_SHAPES = 64
"""Text that is new every time is no new behaviour."""
MOST_PAIRED = 7


@dataclass(slots=True, eq=False)
class Topic:
    """The features of one event in one kind of circumstance. They share the topic's worth."""

    worth: int
    member: str
    moved: frozenset[int]
    """The accessors that the event changes, by their place in a view."""
    features: dict[Hashable, int] = field(default_factory=dict)
    numbers: list[int] = field(default_factory=list)


class Features:
    """Numbers each feature as it first appears, and keeps the shortest way to it."""

    def __init__(self, space: Space, accessors: tuple[Call, ...], constants: Constants) -> None:
        self.topics: list[Topic] = []
        self.nearest: list[Node] = []
        self._space = space
        self._constants = constants
        self._topics: dict[Hashable, list[Topic]] = {}
        self._shapes: dict[Hashable, dict[str, int]] = {}
        self._messages: list[int] = []
        self._state: list[int] = []
        families: dict[str, list[int]] = {}
        for place, call in enumerate(accessors):
            if is_message(space.method(call)):
                self._messages.append(place)
            else:
                self._state.append(place)
                families.setdefault(family(call.member), []).append(place)
        self._families = list(families.values())

    def describe(self, node: Node, laps: int) -> None:
        """Set the node's event and features. Its view was seen `laps` times on the way to it."""
        before = node.parent.view if node.parent else node.view
        call = node.last_call
        member, args = (call.member, call.args) if call else ("", ())
        after = node.view
        state, messages = (self._state, self._messages) if after else ((), ())

        effect = (
            member,
            self._shape(member, node.reply),
            self._shape((member, "printed"), node.printed),
            *[movement(before[place], after[place]) for place in state],
        )
        event = (
            *[argument for argument in args if isinstance(argument, bool)],
            *[self._shape(place, after[place]) for place in messages],
        )
        paired = [self._opening(node), (min(node.passes, 3), node.left_by)]
        if after:
            paired += [tuple([_level(before[at]) for at in places]) for places in self._families]
        paired += self._arguments(node, args, before)
        alone = [*paired, _level(laps), self._recent(node)]
        pairs = list(combinations(paired[:MOST_PAIRED], 2))

        topics = self._topics.get((effect, len(alone)))
        if topics is None:
            moved = frozenset(at for at, value in enumerate(after) if value != before[at])
            worths = [4] + [2] * len(alone) + [1] * len(pairs)
            topics = [Topic(worth, member, moved) for worth in worths]
            self._topics[effect, len(alone)] = topics
            self.topics += topics
        keys = [event, *[(event, circumstance) for circumstance in alone], *pairs]
        node.features = tuple(self._number(node, topics, keys))
        node.event = node.features[0]

    def _number(self, node: Node, topics: list[Topic], keys: list[Any]) -> Iterator[int]:
        nearest = self.nearest
        for topic, key in zip(topics, keys, strict=True):
            number = topic.features.get(key)
            if number is None:
                number = topic.features[key] = len(nearest)
                topic.numbers.append(number)
                nearest.append(node)
            elif node.depth < nearest[number].depth:
                nearest[number] = node
            yield number

    def _shape(self, source: Hashable, value: Any) -> int:
        known = self._shapes.setdefault(source, {})
        if len(known) < MOST_SHAPES:
            return known.setdefault(shape(value), len(known))
        return known.get(shape(value), MOST_SHAPES)

    def _opening(self, node: Node) -> Hashable:
        if not node.opening:
            return None
        if self._space.instances:
            return id(node.opening[-1])
        return tuple([self._zone(argument) for argument in node.opening[-1].args])

    def _recent(self, node: Node) -> Hashable:
        """The last two events, which tell one order of play from another."""
        parent = node.parent
        return parent and (parent.event, parent.parent and parent.parent.event)

    def _arguments(self, node: Node, args: tuple[Any, ...], before: tuple[Any, ...]) -> list[Any]:
        """Where the arguments lie among the constants, and against every other number at hand."""
        values = [argument for argument in args if not isinstance(argument, bool)]
        if not values:
            return []
        numbers = [number for number in map(amount, values) if number is not None]
        others = [number for number in map(amount, before) if number is not None]
        earlier = [old for call in node.calls()[:-1] for old in call.args]
        return [
            tuple([self._zone(number - other) for number in numbers for other in others]),
            *map(self._zone, values),
            tuple([sign(first - second) for first, second in combinations(numbers, 2)]),
            tuple([(value in earlier, value == node.reply) for value in values]),
        ]

    def _zone(self, value: Any) -> Hashable:
        if isinstance(value, str):
            if value in self._constants.words:
                return value
            tests = (str.isupper, str.islower, str.isdigit, str.isspace)
            return min(len(value), 9), *[any(map(test, value)) for test in tests]
        if isinstance(value, list):
            numbers = [number for number in map(amount, value) if number is not None]
            return (
                min(len(value), 4),
                any(value.count(item) > 1 for item in value),
                numbers == sorted(numbers),
                frozenset(map(sign, numbers)),
            )
        if type(value) in (int, float):
            marks = self._constants.numbers
            above = bisect_left(marks, value)
            gaps = [value - mark for mark in marks[max(above - 1, 0) : above + 1]]
            return above, *[sign(gap) for gap in gaps if abs(gap) <= 1], value % 1 == 0
        return shape(value)


def _level(value: Any) -> Hashable:
    number = amount(value)
    if number is None:
        return shape(value)
    if not abs(number) < 2**63:
        return "huge"
    whole = int(number)
    return whole if abs(whole) <= EXACT_UP_TO else (sign(whole), whole.bit_length())
