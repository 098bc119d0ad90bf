"""Grows a tree of scenarios by asking the reference, which may be in any language.

Three strategies share the effort. Probes try every call from each new kind of state. Sweeps play
the way to each kind of milestone from many beginnings. Guesses go back to states that showed
something rare, and walk on from them.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from grader.checks.explore.arguments import Arguments, read_constants
from grader.checks.explore.features import Features
from grader.checks.explore.oracle import UNWATCHED, Oracle, agree, spelt
from grader.checks.explore.space import Space
from grader.checks.explore.strategies import Frontier, Splices, Walks
from grader.checks.explore.tree import Node, name_of
from grader.checks.seeded import Seeded
from grader.languages.base import Program
from grader.model.calls import Call, Raised, Reply, Trace
from grader.model.submission import Submission

WALKS_PER_ROUND = 24
WALKS_PER_SWEEP = 32
LONGEST_STANDSTILL = 6
"""A walk ends when this many calls in a row have changed nothing that can be seen."""


@dataclass(frozen=True)
class Walk:
    opening: tuple[Call, ...]
    start: Node | None
    """None where the opening itself is new."""
    calls: list[Call]
    to_milestone: bool = False
    """Whether it ends at the first milestone."""


class Search:
    def __init__(
        self, space: Space, program: Program, reference: Submission, others: Sequence[Oracle] = ()
    ) -> None:
        """`others` are further references, which must agree with this one."""
        constants = read_constants(reference)
        self.space = space
        self.nodes: list[Node] = []
        """Each after its parent."""
        self.ends: dict[Node, None] = {}
        """Where walks ended, in a set that keeps its order."""
        self._random = Seeded(space.name)
        self._walks = Walks(space, Arguments(space, constants, self._random), self._random)
        self._oracle = Oracle(program, reference)
        self._others = others
        self.disputed: dict[str, None] = {}
        """The scenarios on which the references disagree, in a set that keeps its order."""
        constructor = space.api.classes[space.owner].constructor
        self._constructor_parameters = tuple(constructor or ())
        self._roots: dict[str, Node | None] = {}
        self._visits: Counter[Node] = Counter()
        self._passed: list[Node] = []
        self._frontier = Frontier()
        self.examples: list[Node] = []
        """The examples of functions, which every check that watches them takes."""
        self.accessors = self._oracle.accessors(space.accessors, list(self._samples()))
        self.features = Features(space, self.accessors, constants)
        self._splices = Splices(self.nodes, self.features.counts, self._random)
        self.covered: Counter[int] = Counter()
        """How many checks have taken each feature so far."""
        self.gathered: dict[tuple[Node, int], tuple[int, ...]] = {}
        """The features of the last so many nodes up to an end. Every check asks for them."""

    def run(self) -> None:
        self._take([Walk(self._walks.opening(one), None, []) for one in self.space.instances])
        self._take_examples()
        # Sweeps start late, when there are milestones to copy.
        spent = {self._guesses: 0, self._probes: 0, self._sweep: self.space.effort // 6}
        total = 0
        while total < self.space.effort:
            for strategy in sorted(spent, key=spent.__getitem__):
                if walks := strategy():
                    known = len(self.nodes)
                    self._take(walks)
                    cost = len(self.nodes) - known + len(walks)
                    spent[strategy] += cost
                    total += cost
                    break

    def _take_examples(self) -> None:
        space = self.space
        if space.subject or space.peers or not space.domains:
            return
        self._take([Walk((), None, [])])
        calls = [
            Call(owner, member, None, args)
            for (owner, member), domain in space.domains.items()
            for args in domain.examples
        ]
        for root in self.nodes[:1]:
            self._take([self._walk(root, [call]) for call in calls])
        self.examples = self.nodes[1:]

    def _guesses(self) -> list[Walk]:
        return [self._plan() for _ in range(WALKS_PER_ROUND)]

    def _sweep(self) -> list[Walk]:
        starts, calls = self._splices.sweep()
        chance = WALKS_PER_SWEEP / max(len(starts), 1)
        return [self._walk(start, calls) for start in starts if self._random.chance(chance)]

    def _probes(self) -> list[Walk]:
        walks: list[Walk] = []
        while self._frontier and len(walks) < WALKS_PER_ROUND:
            start = self._frontier.pop()
            for calls in self._walks.probes(start):
                walks.append(self._walk(start, calls, to_milestone=True))
        return walks

    def _samples(self) -> Iterator[tuple[Call, ...]]:
        for _ in range(6 if self.space.accessors else 0):
            opening = self._walks.opening()
            blank = Node(parent=None, opening=opening, call=None, reply=None, printed="", view=())
            yield (*opening, *self._walks.invent(blank)[: min(self.space.depth, 4)])

    def _plan(self) -> Walk:
        random, space = self._random, self.space
        drawn = space.peers or (space.subject and not space.instances)
        if not self.nodes or (drawn and random.chance(0.15 if space.phases else 1)):
            return Walk(self._walks.opening(), None, [])
        start = self._rare_node()
        starts, calls = self._splices.cut(start) if random.chance(0.55) else ([], [])
        if starts:
            start = min((random.pick(starts) for _ in range(2)), key=self._visits.__getitem__)
            self._visits[start] += 1
        else:
            if random.chance(0.4) or start.depth == space.depth:
                start = start.path()[max(start.depth - random.between(1, 3), 0)]
            calls = self._walks.invent(start)
        return self._walk(start, calls)

    def _walk(self, start: Node, calls: list[Call], to_milestone: bool = False) -> Walk:
        """As many of the calls as may be made, without those that are in the tree already."""
        calls = [] if _refused(start) else calls[: self.space.depth - start.depth]
        if start.over:
            calls = calls[:LONGEST_STANDSTILL]
        while calls and (known := start.children.get(name_of(calls[0]))):
            start, calls = known, [] if to_milestone and known.milestone else calls[1:]
        return Walk(start.opening, start, calls, to_milestone)

    def _rare_node(self) -> Node:
        """The best of a few: past `through`, seldom walked from, and near its root."""
        random, features = self._random, self.features
        nodes = [
            features.nearest[random.pick(random.pick(features.topics).numbers)] for _ in range(3)
        ]
        if self._passed and random.chance(0.25):
            nodes = [random.pick(self._passed) for _ in range(2)]
        best = min(nodes, key=lambda node: (not node.central, not node.passes, self._visits[node]))
        self._visits[best] += 1
        return best

    def _take(self, walks: list[Walk]) -> None:
        walks = [walk for walk in walks if walk.calls or walk.start is None]
        scenarios = list(map(self._scenario, walks))
        traces = self._oracle.ask(scenarios)
        for other in self._others:
            traces = list(map(self._agreed, scenarios, traces, other.ask(scenarios)))
        for walk, trace in zip(walks, traces, strict=True):
            if walk.start is None:
                self._plant(walk.opening, trace)
            else:
                self.ends[self._grow(walk.start, walk, trace)] = None

    def _agreed(self, calls: tuple[Call, ...], trace: Trace, other: Trace) -> Trace:
        """The trace up to the first call that another reference answers differently."""
        for at, (call, reply) in enumerate(zip(calls, trace.replies, strict=False)):
            if not self._oracle.is_fair(reply, ()):
                continue
            if at >= len(other.replies) or not agree(
                self.space.method(call), reply, other.replies[at]
            ):
                actions = [one for one in calls[:at] if one not in self.accessors]
                self.disputed["; ".join(map(spelt, [*actions, call]))] = None
                return Trace(trace.replies[:at], trace.printed)
        return trace

    def _scenario(self, walk: Walk) -> tuple[Call, ...]:
        if walk.start is None:
            return (*walk.opening, *self.accessors)
        watched = [call for action in walk.calls for call in (action, *self.accessors)]
        return (*walk.opening, *walk.start.calls(), *watched)

    def _plant(self, opening: tuple[Call, ...], trace: Trace) -> None:
        name = " ".join(map(name_of, opening))
        if name in self._roots:
            return
        self._roots[name] = None
        made, view = trace.replies[: len(opening)], self._view(trace.replies[len(opening) :])
        if len(made) < len(opening) or any(isinstance(reply, Raised) for reply in made[:-1]):
            return
        reply = made[-1] if made and isinstance(made[-1], Raised) else None
        root = Node(
            parent=None,
            opening=opening,
            call=None,
            reply=reply,
            printed=trace.printed.get(len(opening) - 1, ""),
            view=() if reply else view,
        )
        if (reply or len(view) == len(self.accessors)) and self._admit(root, laps=0):
            self._roots[name] = root
            self.ends[root] = None

    def _grow(self, node: Node, walk: Walk, trace: Trace) -> Node:
        """Add as much of a walk as is allowed, and return its last node."""
        stride = 1 + len(self.accessors)
        at = len(node.opening) + node.depth
        laps = Counter(repr(earlier.view) for earlier in node.path())
        standstill = 0
        for call in walk.calls:
            replies = trace.replies[at : at + stride]
            phase = self.space.phase_of(call, node.phase)
            if len(replies) < stride or standstill == LONGEST_STANDSTILL:
                break
            if phase is None and not node.over:
                break
            name, view = name_of(call), self._view(replies[1:])
            seen = repr(view)
            if name not in node.children:
                child = Node(
                    parent=node,
                    opening=node.opening,
                    call=call,
                    reply=replies[0],
                    printed=trace.printed.get(at, ""),
                    view=view,
                    depth=node.depth + 1,
                    phase=node.phase if phase is None else phase,
                )
                node.children[name] = child if self._admit(child, laps[seen]) else None
            following = node.children[name]
            if following is None:
                break
            standstill = standstill + 1 if view and view == node.view else 0
            laps[seen] += 1
            node, at = following, at + stride
            if walk.to_milestone and node.milestone:
                break
        return node

    def _admit(self, node: Node, laps: int) -> bool:
        """Add the node to the tree, unless no scenario may go there."""
        space, parent = self.space, node.parent
        if not self._oracle.is_fair(node.reply, node.view) or not self._is_assumed(node):
            return False
        if not _refused(node):
            facts = self._facts(node) if space.avoid or space.over or space.through else {}
            if space.avoid and space.avoid.holds(facts):
                return False
            node.over = bool(parent and parent.over) or bool(space.over and space.over.holds(facts))
            node.inside = not space.through or space.through.holds(facts)
        else:
            node.inside = not space.through
        was_inside = bool(parent and parent.inside)
        if parent and node.call:
            node.passes = parent.passes
            node.left_by = node.call.member if was_inside and not node.inside else parent.left_by
        if node.inside and not was_inside:
            node.passes += 1
            if space.through:
                self._passed.append(node)
        self.features.describe(node, laps)
        self.nodes.append(node)
        if node.passes or not self._passed:
            self._frontier.offer(node, laps)
        return True

    def _is_assumed(self, node: Node) -> bool:
        """Whether `raises` and `not_when` allow the call."""
        call = node.last_call
        domain = self.space.domains.get((call.owner, call.member)) if call else None
        if call is None or domain is None:
            return True
        if domain.not_when and node.parent and domain.not_when.holds(self._facts(node.parent)):
            return False
        if domain.call.raises and domain.is_refusal(node.reply):
            return domain.call.raises == "in_examples" and call.args in domain.examples
        return True

    def _view(self, replies: Sequence[Reply]) -> tuple[Any, ...]:
        """An accessor that never throws inside the handout is not watched where it does."""
        view, domains = self._oracle.view(replies), self.space.domains
        if not domains:
            return view
        return tuple(
            UNWATCHED
            if (domain := domains[call.owner, call.member]).call.raises == "never"
            and domain.is_refusal(reply)
            else reply
            for call, reply in zip(self.accessors, view, strict=False)
        )

    def _facts(self, node: Node) -> dict[str, Any]:
        """What a condition may name. The explored object's accessors come last, and so prevail."""
        facts: dict[str, Any] = {}
        if self.space.subject:
            made = node.opening[-1]
            args = self.space.method(made).with_defaults(made.args)
            facts.update(zip(self._constructor_parameters, args, strict=True))
        for call, value in zip(self.accessors, node.view, strict=True):
            facts[call.member] = value
        return facts


def _refused(node: Node) -> bool:
    """Whether the constructor threw, so that there is no object to go on with."""
    return node.call is None and isinstance(node.reply, Raised)
