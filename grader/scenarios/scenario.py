"""A sequence of calls with what they should do, and the first place where a trace differs."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from grader.model.calls import Call, Raised, Reply, Stopped, Trace
from grader.scenarios.matchers import Expectation, Named
from grader.scenarios.reference_states import ReferenceStates

_NOTHING = Expectation()
_TROUBLE = frozenset({Raised, Stopped})


@dataclass(frozen=True)
class Mismatch:
    index: int
    in_output: bool = False
    """The result was right, and what was printed was not."""


@dataclass(frozen=True, eq=False)
class Scenario:
    calls: tuple[Call, ...]
    expectations: Mapping[int, Expectation]
    """By the index of the call."""
    states: ReferenceStates | None = None

    def expectation(self, index: int) -> Expectation:
        return self.expectations.get(index, _NOTHING)

    def actions(self, before: int | None = None) -> list[Call]:
        """The calls that may change state, or those of them before an index."""
        places = self._actions
        count = None if before is None else bisect_left(places, before)
        return list(map(self.calls.__getitem__, places[:count]))

    def named(self, trace: Trace, before: int) -> Named:
        end = min(before, len(trace.replies))
        return {name: trace.replies[at] for at, name in self._binds if at < end}

    def first_mismatch(self, trace: Trace, before: int | None = None) -> Mismatch | None:
        """With `before`, later calls are not judged."""
        replies = trace.replies[:before]
        if _TROUBLE.isdisjoint(map(type, replies)):
            suspects: Sequence[int] = self._suspects(replies)
        else:
            suspects = range(len(replies))
        if not suspects:
            return None
        named = {name: replies[at] for at, name in self._binds if at < len(replies)}
        for index in suspects:
            expectation = self.expectations.get(index, _NOTHING)
            reply = replies[index]
            if expectation.leaves_to_another(reply):
                return None
            if not expectation.allows(reply, named):
                return Mismatch(index)
            prints = expectation.prints
            if prints and not prints.fits(trace.printed.get(index, ""), named):
                return Mismatch(index, in_output=True)
        return None

    def _suspects(self, replies: Sequence[Reply]) -> list[int]:
        """The quick way for most calls: the result is exactly the expected scalar."""
        count = len(replies)
        return [
            index
            for index, due in self._scalars
            if index < count and (replies[index] != due or type(replies[index]) is not type(due))
        ]

    @cached_property
    def members(self) -> Mapping[tuple[str, str], Call]:
        """By owner and name, the last call of each."""
        return {(call.owner, call.member): call for call in self.calls}

    @cached_property
    def _actions(self) -> list[int]:
        return [at for at in range(len(self.calls)) if not self.expectation(at).look]

    @cached_property
    def _scalars(self) -> list[tuple[int, object]]:
        return sorted([(index, one.scalar) for index, one in self.expectations.items()])

    @cached_property
    def _binds(self) -> list[tuple[int, str]]:
        return [(index, call.bind) for index, call in enumerate(self.calls) if call.bind]
