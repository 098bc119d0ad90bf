"""The states from which every call is yet to be tried.

A state joins when one family of accessors stands as it never did. So a long contest is climbed
a rung at a time, and left at every rung, with no need of luck.
"""

import heapq
from collections.abc import Hashable
from itertools import count

from grader.checks.explore.tree import Node

MOST_LAPS = 8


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
