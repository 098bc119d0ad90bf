"""Plays the end of one scenario from another start.

What went deep once is likely to do so again, with other settings or later in the same contest.
"""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from grader.checks.explore.dice import Dice
from grader.checks.explore.tree import Node
from grader.model.calls import Call

LONG_STRETCH = 12
BUSY = 3
"""Calls that change a family of accessors this often are taken to depend on how it began."""


@dataclass
class _Index:
    """One node for each different state, by how the busy families stand there."""

    read: int = 0
    states: set[Hashable] = field(default_factory=set)
    starts: dict[Hashable, list[Node]] = field(default_factory=dict)


class Splices:
    def __init__(self, nodes: Sequence[Node], counts: Sequence[int], dice: Dice) -> None:
        """`nodes` is the growing tree. `counts` are the families that are no flags."""
        self._nodes = nodes
        self._counts = counts
        self._dice = dice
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
        tail = path[self._dice.pick(cuts) :]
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
