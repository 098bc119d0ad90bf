"""Chooses, for one check, the scenarios that show most within its budget of calls."""

import heapq
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import chain
from math import isqrt

from grader.checks.explore.search import Search
from grader.checks.explore.tree import Node

SHORT_SHARE = 10
"""One call in so many goes to the shortest way to each event, which makes failures easy to read."""
WATCHED_WORTH = 2
"""How much more an event is worth to a check if it changes what the check watches."""
UNWATCHED_FADING = 6
"""How fast any other event loses worth once another check has it. So the checks spread out."""
RETURN_LENGTH = 4
RETURN_SHARE = 6
"""A way back to `through` stays this many calls, and may take one call in so many."""
FEWEST_VARIED = 150
RESTART = 8
"""Beginning a scenario takes about as long as this many calls."""
UNIT = 10**9
"""Worth is a whole number, since sums of floats differ between versions of Python."""


@dataclass(frozen=True)
class Watch:
    places: tuple[int, ...]
    """The accessors to read, by their place in a view."""
    members: frozenset[str]
    """The calls whose own results count."""
    may_look: Callable[[Node], bool]

    def sees(self, node: Node) -> bool:
        """Whether the call at this node gives a watched result or changes a watched value."""
        if node.member in self.members:
            return True
        if node.parent is None or not node.view:
            return bool(self.places and node.view)
        before = node.parent.view
        return any(node.view[place] != before[place] for place in self.places)


@dataclass(frozen=True)
class Choice:
    """A scenario, and the nodes along it at which the check looks."""

    end: Node
    looks: frozenset[Node]


class Selection:
    """A greedy cover: always the scenario with the most unseen worth for each call it costs."""

    def __init__(self, search: Search, watch: Watch, budget: int) -> None:
        self._search = search
        self._watch = watch
        self._left = budget
        self._looked: set[Node] = set()
        self._chosen: dict[Node, set[Node]] = {}
        self._visible = {node for node in search.nodes if watch.may_look(node)}
        self._telling = {node for node in self._visible if watch.sees(node)}
        self._events: set[int] = set()
        self._worth = [0] * len(search.features.nearest)
        for topic in search.features.topics:
            watched = topic.member in watch.members or not topic.moved.isdisjoint(watch.places)
            size = isqrt(100 * len(topic.numbers))
            worth = UNIT * topic.worth * (WATCHED_WORTH if watched else 1) // size
            fading = 1 if watched else UNWATCHED_FADING
            for number in topic.numbers:
                self._worth[number] = worth // (1 + fading * search.covered.get(number, 0))

    def choose(self) -> list[Choice]:
        """Shortest first."""
        for node in self._search.examples:
            self._take(node)
        reserve = self._left - self._left // SHORT_SHARE
        for node in self._shortest_ways():
            if node.event not in self._events and self._left > reserve:
                self._take(node)
        self._returns()
        self._cover()
        self._fill()
        ends = sorted(self._chosen, key=lambda node: node.depth)
        return [Choice(end, frozenset(self._chosen[end])) for end in ends]

    def _shortest_ways(self) -> list[Node]:
        """To each event that the check sees, then to those that no check has taken yet."""
        covered = self._search.covered
        nodes = [
            node
            for node in self._search.nodes
            if node in self._visible and node.central
            if node in self._telling or node.event not in covered
        ]
        return sorted(nodes, key=lambda node: (node not in self._telling, node.depth))

    def _returns(self) -> None:
        """Come back to `through` after each way of leaving it, if the budget can spare that.

        State that was not cleared shows only then, and the way is too long to pay for itself.
        """
        ways: dict[str, list[Node]] = {}
        for node in self._search.nodes:
            if node.passes == 2 and node.inside and node in self._telling:
                ways.setdefault(node.left_by, []).append(node)
        for nodes in ways.values():
            end = min(nodes, key=lambda node: (-min(node.stretch, RETURN_LENGTH), node.depth))
            if end.depth * RETURN_SHARE <= self._left:
                self._take(end)

    def _cover(self) -> None:
        candidates = list(self._candidates())
        worth = self._worth.__getitem__
        queue = [
            (-sum(map(worth, seen)) // cost, at) for at, (_, seen, cost) in enumerate(candidates)
        ]
        heapq.heapify(queue)
        # Worth only falls, so a candidate that still leads once it is brought up to date is best.
        while queue and self._left > 0:
            _, at = heapq.heappop(queue)
            end, seen, cost = candidates[at]
            if end.depth >= self._left:
                continue
            rank = -sum(map(worth, seen)) // cost
            if queue and rank > queue[0][0]:
                heapq.heappush(queue, (rank, at))
            elif rank:
                self._take(end)

    def _fill(self) -> None:
        """Varied examples look alike to the features, and yet find different faults."""
        if self._search.examples:
            for node in self._search.nodes:
                if len(self._chosen) < FEWEST_VARIED and node not in self._looked:
                    self._take(node)

    def _candidates(self) -> Iterator[tuple[Node, tuple[int, ...], int]]:
        """Ends of scenarios, each with its features and its cost."""
        search = self._search
        firsts = set(search.features.nearest)
        looks: dict[Node | None, int] = {None: 1}
        ends = {self._last_visible(end) for end in search.ends}
        for end in search.nodes:
            looks[end] = looks[end.parent] + (end in self._telling)
            if end in self._visible and (end in ends or (end.milestone and end in firsts)):
                cost = RESTART + len(end.opening) + end.depth + looks[end] * len(self._watch.places)
                yield end, self._features_up_to(end), cost

    def _last_visible(self, end: Node) -> Node:
        """A walk past `over` still serves a check that stops there."""
        while end.over and end.parent and end not in self._visible:
            end = end.parent
        return end

    def _features_up_to(self, end: Node) -> tuple[int, ...]:
        nodes, node = [], end
        while node in self._visible:
            nodes.append(node)
            if node.parent is None:
                break
            node = node.parent
        key = end, len(nodes)
        known = self._search.gathered
        if key not in known:
            known[key] = tuple(set(chain.from_iterable([node.features for node in nodes])))
        return known[key]

    def _take(self, end: Node) -> None:
        path = end.path()
        looks = self._looks(path)
        extended = next((node for node in path if node in self._chosen), None)
        paid = len(end.opening) + extended.depth if extended else 0
        cost = len(end.opening) + end.depth - paid + len(looks) * len(self._watch.places)
        if not looks or cost > self._left:
            return
        self._left -= cost
        self._looked |= looks
        self._chosen[end] = looks | (self._chosen.pop(extended) if extended else set())
        for node in path:
            if node in self._visible:
                self._events.add(node.event)
                for number in node.features:
                    if self._worth[number]:
                        self._worth[number] = 0
                        self._search.covered[number] += 1

    def _looks(self, path: list[Node]) -> set[Node]:
        """Look where a watched value changes, just before it does, at new events, and last."""
        looks = set()
        for node, following in zip(path, [*path[1:], None], strict=True):
            if node in self._visible and node not in self._looked:
                edge = node in self._telling or following in self._telling
                unseen = any(self._worth[number] for number in node.features)
                if (edge and unseen) or following is None or node.event not in self._events:
                    looks.add(node)
        return looks if self._watch.places else looks & self._telling
