"""A sequence of calls with what they should do, and the first place where a trace differs."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from grader.checks.matchers import Equals, Expectation, Named
from grader.checks.trail import Trail
from grader.model.calls import Call, Raised, Stopped, Trace

_NOTHING = Expectation()
_TROUBLE = frozenset({Raised, Stopped})


@dataclass(frozen=True)
class Mismatch:
    index: int
    in_output: bool = False
    """The result was right, and what was printed was not."""


@dataclass(frozen=True)
class Scenario:
    calls: tuple[Call, ...]
    expectations: Mapping[int, Expectation]
    """By the index of the call."""
    trail: Trail | None = None

    def expectation(self, index: int) -> Expectation:
        return self.expectations.get(index, _NOTHING)

    def actions(self, before: int | None = None) -> list[Call]:
        """The calls that may change state, or those of them before an index."""
        calls = enumerate(self.calls[:before])
        return [call for index, call in calls if not self.expectation(index).look]

    def named(self, trace: Trace, before: int) -> Named:
        pairs = zip(self.calls[:before], trace.replies, strict=False)
        return {call.bind: reply for call, reply in pairs if call.bind}

    def first_mismatch(self, trace: Trace, before: int | None = None) -> Mismatch | None:
        """With `before`, later calls are not judged."""
        troubled = not _TROUBLE.isdisjoint(map(type, trace.replies))
        if not troubled and self._is_identical(trace.replies):
            return None
        named: dict[str, Any] = {}
        for index, reply in enumerate(trace.replies[:before]):
            expectation = self.expectations.get(index, _NOTHING)
            if not expectation.allows(reply, named):
                return Mismatch(index)
            prints = expectation.prints
            if prints and not prints.fits(trace.printed.get(index, ""), named):
                return Mismatch(index, in_output=True)
            if name := self.calls[index].bind:
                named[name] = reply
        return None

    @cached_property
    def _is_identical(self) -> Callable[[Any], bool]:
        return _Identical(self.expectations)


class _Identical:
    """The quick way for most traces: every result is exactly the expected scalar."""

    def __init__(self, expectations: Mapping[int, Expectation]) -> None:
        self.indexes = list(expectations)
        self.values = [
            one.returns.value
            for one in expectations.values()
            if isinstance(one.returns, Equals)
            and not isinstance(one.returns.value, list | dict)
            and one.prints is None
        ]
        self.types = list(map(type, self.values))

    def __call__(self, replies: Any) -> bool:
        results = [replies[index] for index in self.indexes]
        return results == self.values and list(map(type, results)) == self.types
