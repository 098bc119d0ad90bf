"""What makes one call worth more than another: the features that it is the first to show.

A call's *effect* is its kind of result, and which way each family of accessors moved. Its
*event* adds who it happened to, and the wording. A *feature* is an effect in one circumstance or
in two at once, or an event in one. The circumstances are the opening, each family before the
call, the arguments, and a little history. The history is for solutions that keep state which the
reference does not.
"""

from bisect import bisect_left
from collections.abc import Hashable
from dataclasses import dataclass, field
from itertools import combinations
from typing import Any

from grader.checks.explore.arguments import Constants
from grader.checks.explore.space import Space
from grader.checks.explore.tree import Node
from grader.model.calls import Call
from grader.scenarios.reference_states import amount, family, is_message, movement, shape, sign

EXACT_UP_TO = 12
"""Larger counts differ only by their order of magnitude, which keeps the features finite."""
MOST_SHAPES = 64
"""Text that is new every time is no new behaviour."""
MOST_PAIRED = 7
LONGEST_ORDER = 6
"""Orders of play are told apart by this many calls after a milestone."""
LONGEST_STRETCH = 24

EVENT_WORTH = CIRCUMSTANCE_WORTH = 4
PASSAGE_WORTH = 24
"""For how often, and by what call, `through` was left. A pair of circumstances is worth 1."""
CENTRAL_WORTH = 12
"""How much more an event is worth where `through` holds."""

Args = tuple[Any, ...]


@dataclass(slots=True, eq=False)
class Topic:
    """The features of one effect in one kind of circumstance. They share the topic's worth."""

    worth: int
    member: str
    moved: frozenset[int]
    """The accessors that the effect changes, by their place in a view."""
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
        self._events: dict[Hashable, int] = {}
        families: dict[str, list[int]] = {}
        for place, call in enumerate(accessors):
            if is_message(space.method(call)):
                self._messages.append(place)
            else:
                families.setdefault(family(call.member), []).append(place)
        self._families = list(families.values())
        self.counts = [
            at
            for at, places in enumerate(self._families)
            if space.method(accessors[places[0]]).returns != "bool"
        ]
        """The families that are no flags, by their place in a node's `levels`."""

    def describe(self, node: Node, laps: int) -> None:
        """Set the node's event and features. Its view was seen `laps` times on the way to it."""
        parent = node.parent or node
        going_on = parent.phase == node.phase and not parent.milestone
        recent, stretch = (parent.recent, parent.stretch) if going_on else ((), 0)
        args = call.args if (call := node.last_call) else ()
        effect, event = self._outcome(node, parent, args)

        paired = [(min(node.passes, 2), node.left_by), self._opening(node), *parent.levels]
        paired += self._arguments(node, args, parent.view)
        single = [*paired, min(laps, EXACT_UP_TO), min(stretch, LONGEST_STRETCH) // 4]
        with_event = [(event, one) for one in (*paired, self._previous(node), recent)]
        pairs = list(combinations(paired[:MOST_PAIRED], 2))

        topics = self._topics.get((effect, len(paired)))
        if topics is None:
            worths = [EVENT_WORTH, PASSAGE_WORTH] + [CIRCUMSTANCE_WORTH] * (len(single) - 1)
            worths += [1] * (len(with_event) + len(pairs))
            topics = self._topics[effect, len(paired)] = self._new_topics(node, parent, worths)
        node.features = self._number(node, topics, [event, *single, *with_event, *pairs])
        node.effect, node.event = topics[0].numbers[0], node.features[0]
        node.recent = (*recent, node.event) if stretch < LONGEST_ORDER else ()
        node.stretch = stretch + 1

    def _outcome(self, node: Node, parent: Node, args: Args) -> tuple[Hashable, Hashable]:
        """The effect, and what the event adds to it. Sets the node's levels."""
        member, view = node.member, node.view
        effect = [
            member,
            node.central,
            self._shape(member, node.reply),
            self._shape((member, "printed"), node.printed),
        ]
        event: list[Hashable] = [argument for argument in args if isinstance(argument, bool)]
        if view:
            moves = [_moves(places, parent.view, view) for places in self._families]
            levels = [
                parent.levels[at] if parent.levels and not move else _levels(places, view)
                for at, (places, move) in enumerate(zip(self._families, moves, strict=True))
            ]
            node.levels = tuple(levels)
            node.milestone = sum([bool(moves[at]) for at in self.counts]) > 1
            effect += [frozenset(move) for move in moves]
            event += [*moves, *[self._shape(place, view[place]) for place in self._messages]]
        return tuple(effect), self._events.setdefault(tuple(event), len(self._events))

    def _new_topics(self, node: Node, parent: Node, worths: list[int]) -> list[Topic]:
        groups = [*self._families, *([place] for place in self._messages)] if node.view else []
        moved = frozenset(
            place
            for places in groups
            if any(node.view[at] != parent.view[at] for at in places)
            for place in places
        )
        weight = CENTRAL_WORTH if node.central else 1
        topics = [Topic(worth * weight, node.member, moved) for worth in worths]
        self.topics += topics
        return topics

    def _number(self, node: Node, topics: list[Topic], keys: list[Any]) -> tuple[int, ...]:
        nearest, depth = self.nearest, node.depth
        numbers = []
        for topic, key in zip(topics, keys, strict=True):
            number = topic.features.get(key)
            if number is None:
                number = topic.features[key] = len(nearest)
                topic.numbers.append(number)
                nearest.append(node)
            elif depth < nearest[number].depth:
                nearest[number] = node
            numbers.append(number)
        return tuple(numbers)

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

    def _previous(self, node: Node) -> Hashable:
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


def _moves(places: list[int], before: Args, after: Args) -> tuple[str, ...]:
    """How a family moved. A reset is the same event whether or not a member was 0 already."""
    if all(before[at] == after[at] for at in places):
        return ()
    if all(amount(after[at]) == 0 for at in places):
        return ("reset",)
    return tuple([movement(before[at], after[at]) for at in places])


def _levels(places: list[int], view: Args) -> Hashable:
    return tuple([_level(view[at]) for at in places])


def _level(value: Any) -> Hashable:
    number = amount(value)
    if number is None:
        return shape(value)
    if not abs(number) < 2**63:
        return "huge"
    whole = int(number)
    return whole if abs(whole) <= EXACT_UP_TO else (sign(whole), whole.bit_length())
