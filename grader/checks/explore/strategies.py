"""Chooses the calls that the search tries next.

A state joins when one family of accessors stands as it never did. So a long contest is climbed
a rung at a time, and left at every rung, with no need of luck.

What went deep once is likely to do so again, with other settings or later in the same contest.
"""

import heapq
import math
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from itertools import count, pairwise, product
from typing import Any

from grader.checks.explore.arguments import Arguments
from grader.checks.explore.space import Action, Made, Parameter, Space
from grader.checks.explore.tree import Node
from grader.checks.seeded import Seeded
from grader.model.assignment import CONSTRUCTOR
from grader.model.calls import Call

LONGEST_RUN = 12
MOST_PROBES = 4
PROBE_LENGTH = 5
MOST_LAPS = 8
LONG_STRETCH = 12
BUSY = 3
"""Calls that change a family of accessors this often are taken to depend on how it began."""


class Walks:
    def __init__(self, space: Space, arguments: Arguments, random: Seeded) -> None:
        self._space = space
        self._arguments = arguments
        self._random = random

    def opening(self, instance: Call | None = None) -> tuple[Call, ...]:
        """Make the objects that calls take as arguments, then the one that is explored."""
        space = self._space
        peers = tuple(map(self._construct, space.peers.values()))
        if space.instances:
            return (*peers, instance or self._random.pick(space.instances))
        return (*peers, self._construct(space.subject)) if space.subject else peers

    def invent(self, start: Node) -> list[Call]:
        """A few stretches of calls that may follow `start`."""
        random, last = self._random, len(self._space.phases) - 1
        seen = _seen(start)
        phase = start.phase
        calls: list[Call] = []
        for _ in range(random.between(1, 3) if self._space.phases else 0):
            if start.over:
                phase = random.between(0, last)
            elif random.chance(0.3):
                phase = random.between(phase, last)
            calls += self._stretch(phase, seen)
        return calls

    def probes(self, start: Node) -> list[list[Call]]:
        """A run of each call that may follow `start`, or of a few where there are many."""
        runs = []
        for phase in self._space.phases[start.phase :]:
            for action in phase:
                choices = [_few_values(parameter) for parameter in action.parameters]
                domain = self._space.domains.get((action.owner, action.member))
                is_free = not (choices and domain and (domain.examples or domain.assumed))
                if is_free and 0 < math.prod(map(len, choices)) <= MOST_PROBES:
                    tried, length = list(product(*choices)), PROBE_LENGTH
                else:
                    seen = _seen(start)
                    tried = [self._call_of(action, seen).args for _ in range(2)]
                    length = 1
                calls = (Call(action.owner, action.member, action.receiver, args) for args in tried)
                runs += [[call] * length for call in calls]
        return runs

    def _construct(self, made: Made) -> Call:
        args = self._arguments.draw(made.owner, CONSTRUCTOR, made.parameters, ())
        return Call(made.owner, CONSTRUCTOR, None, args, made.name)

    def _stretch(self, phase: int, seen: list[Any]) -> list[Call]:
        random = self._random
        first = self._call(phase, seen)
        match random.between(0, 5):
            case 0:
                return [first]
            case 1:
                return [first] * random.between(2, LONGEST_RUN)
            case 2:
                return [self._call(phase, seen) for _ in range(random.between(2, LONGEST_RUN))]
        # Two calls that undo each other keep a contest level, in whichever order they come.
        others = (self._call(phase, seen) for _ in range(8))
        second = next((call for call in others if call != first), first)
        block = random.pick((1, 1, 1, 2, 3, 4, 5))
        laps = random.between(1, LONGEST_RUN if block == 1 else LONGEST_RUN // 2 + 1)
        disorder = random.pick((0, 0.5))
        calls: list[Call] = []
        for _ in range(laps):
            if random.chance(disorder):
                first, second = second, first
            calls += [first] * block + [second] * block
        return calls + [random.pick((first, second))] * random.between(0, 4)

    def _call(self, phase: int, seen: list[Any]) -> Call:
        return self._call_of(self._random.pick(self._space.phases[phase]), seen)

    def _call_of(self, action: Action, seen: list[Any]) -> Call:
        args = self._arguments.draw(action.owner, action.member, action.parameters, seen)
        return Call(action.owner, action.member, action.receiver, args)


def _few_values(parameter: Parameter) -> tuple[Any, ...]:
    """All the values that it takes, where they can be listed."""
    return parameter.choices or ((True, False) if parameter.type.name == "bool" else ())


def _seen(node: Node) -> list[Any]:
    """The values that a scenario has met, ending with how things stand now."""
    seen: list[Any] = [argument for call in node.opening for argument in call.args]
    for step in node.path()[-4:]:
        seen += [*(step.call.args if step.call else ()), step.reply]
    return [*seen, *node.view, *node.view]


class Frontier:
    def __init__(self) -> None:
        self._depths: dict[Hashable, int] = {}
        self._waiting: list[tuple[int, int, Node]] = []
        self._arrivals = count()

    def __bool__(self) -> bool:
        return bool(self._waiting)

    def offer(self, node: Node, laps: int) -> None:
        """Keep the node if it is new, or a far shorter way to a known state."""
        if node.over or node.passes > 1 or (node.parent and node.view == node.parent.view):
            return
        history = node.phase, node.passes, node.left_by, min(laps, MOST_LAPS)
        before = node.parent.levels if node.parent else ()
        states = [
            (history, family, level)
            for family, level in enumerate(node.levels)
            if not before or level != before[family]
        ]
        new = [one for one in states if node.depth * 4 < self._depths.get(one, 10**6) * 3]
        if new:
            self._depths.update(dict.fromkeys(new, node.depth))
            heapq.heappush(self._waiting, (node.depth, next(self._arrivals), node))

    def pop(self) -> Node:
        """The nearest to its root."""
        return heapq.heappop(self._waiting)[2]


@dataclass
class _Index:
    """One node for each different state, by how the busy families stand there."""

    read: int = 0
    states: set[Hashable] = field(default_factory=set)
    starts: dict[Hashable, list[Node]] = field(default_factory=dict)


class Splices:
    def __init__(self, nodes: Sequence[Node], counts: Sequence[int], random: Seeded) -> None:
        """`nodes` is the growing tree. `counts` are the families that are no flags."""
        self._nodes = nodes
        self._counts = counts
        self._random = random
        self._indexes: dict[Hashable, _Index] = {}
        self._swept = 0
        self._donors: dict[Hashable, Node] = {}
        self._done: set[Hashable] = set()

    def cut(self, donor: Node) -> tuple[list[Node], list[Call]]:
        """Calls that end at the donor, and the nodes that they might as well have begun at."""
        path = donor.path()
        cuts = [
            at
            for at, (node, following) in enumerate(pairwise(path))
            if at == 0 or node.phase != following.phase or node.milestone
        ]
        if not cuts:
            return [], []
        tail = path[self._random.pick(cuts) :]
        busy = tuple(
            family
            for family in self._counts
            if sum(old.levels[family] != new.levels[family] for old, new in pairwise(tail)) >= BUSY
        )
        starts = self._index(busy, tail[1].phase).starts.get(_standing(tail[0], busy), [])
        return starts, [node.call for node in tail[1:] if node.call]

    def sweep(self) -> tuple[list[Node], list[Call]]:
        """A way to a new kind of milestone, and every different state of the first phase."""
        for node in self._nodes[self._swept :]:
            if node.milestone and node.central and node.call:
                flags = [one for one in node.call.args if isinstance(one, bool)]
                kind: Hashable = (node.effect, *flags, node.stretch > LONG_STRETCH)
                if kind not in self._donors or node.depth < self._donors[kind].depth:
                    self._donors[kind] = node
        self._swept = len(self._nodes)
        kind = next((kind for kind in self._donors if kind not in self._done), None)
        if kind is None:
            return [], []
        self._done.add(kind)
        path = self._donors[kind].path()[1:]
        tail = [node for node in path if node.phase > 0] or path
        states = self._index((), 0).starts.values()
        starts = [one for group in states for one in group if tail[0].phase or not one.depth]
        return starts, [node.call for node in tail if node.call]

    def _index(self, busy: tuple[int, ...], phase: int) -> _Index:
        index = self._indexes.setdefault((busy, phase), _Index())
        for node in self._nodes[index.read :]:
            if node.view and node.phase <= phase and not node.over:
                state = id(node.opening), node.levels, node.passes, node.left_by
                if state not in index.states:
                    index.states.add(state)
                    index.starts.setdefault(_standing(node, busy), []).append(node)
        index.read = len(self._nodes)
        return index


def _standing(node: Node, busy: tuple[int, ...]) -> Hashable:
    return node.inside, *[node.levels[family] for family in busy]
