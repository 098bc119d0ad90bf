"""Asks the reference, and tells which of its answers it would be fair to require."""

import math
import re
from collections.abc import Iterable, Sequence
from typing import Any

from grader.languages.base import Program
from grader.model.assignment import Method
from grader.model.calls import Call, Handle, Opaque, Raised, Reply, Script, Stopped, Trace
from grader.model.errors import GraderError
from grader.model.submission import Submission
from grader.scenarios.matchers import Equals

Calls = tuple[Call, ...]

LARGEST_INT = 2**31 - 1
"""Beyond this, a correct solution may overflow."""
LONGEST_VALUE = 2000
UNWATCHED = Opaque("an accident")
THROW = re.compile(r"\b(raise|throw|assert)\b")


def spelt(call: Call) -> str:
    arguments = (one.name if isinstance(one, Handle) else repr(one) for one in call.args)
    return f"{call.member}({', '.join(arguments)})"


def agree(method: Method, reply: Reply, other: Reply) -> bool:
    """Whether a check that expects the one would accept the other."""
    if isinstance(reply, Raised) or isinstance(other, Raised):
        return type(reply) is type(other)
    if isinstance(reply, Opaque | Stopped) or not method.has_result:
        return True
    return not isinstance(other, Opaque | Stopped) and Equals.result_of(method, reply).fits(
        other, {}
    )


class Oracle:
    def __init__(self, program: Program, reference: Submission) -> None:
        self._program = program
        self._lines = {source.name: source.text.split("\n") for source in reference.sources}

    def ask(self, scenarios: Iterable[Calls]) -> list[Trace]:
        """A trace for every scenario, without any call that never came back."""
        waiting = tuple(scenarios)
        traces: list[Trace] = []
        while len(traces) < len(waiting):
            traces += self._program.run(Script(waiting[len(traces) :]))
            replies = traces[-1].replies
            if replies and isinstance(stop := replies[-1], Stopped):
                self._note(stop, waiting[len(traces) - 1][len(replies) - 1])
                traces[-1] = Trace(replies[:-1], traces[-1].printed)
        return traces

    def accessors(self, candidates: Sequence[Call], samples: Sequence[Calls]) -> tuple[Call, ...]:
        """The candidates that change nothing and say the same each time, as `pop` does not."""

        def last_replies(*calls: Call) -> str:
            traces = self.ask((*sample, *calls) for sample in samples)
            return repr([trace.replies[-1:] for trace in traces])

        alone = {call: last_replies(call) for call in candidates}
        steady = [call for call in candidates if last_replies(call, call) == alone[call]]
        return tuple(
            call
            for call in steady
            if all(last_replies(call, other) == alone[other] for other in steady if other != call)
        )

    def _note(self, stop: Stopped, call: Call) -> None:
        """Which calls run out of time depends on the machine, and the key must not."""
        if stop.reason != "recursion":
            raise GraderError(
                f"While the reference was explored, {spelt(call)} "
                f"{stop.description}. Rule such calls out with `ranges` or `arguments` "
                "in the exploration."
            )

    def view(self, replies: Sequence[Reply]) -> tuple[Any, ...]:
        """An accessor that throws by accident, as `peek` may when empty, is not watched there."""
        if Raised not in map(type, replies):
            return tuple(replies)
        return tuple(
            UNWATCHED if isinstance(reply, Raised) and not self._is_deliberate(reply) else reply
            for reply in replies
        )

    def is_fair(self, reply: Reply, view: tuple[Any, ...]) -> bool:
        return all(map(self._is_fair, (reply, *view)))

    def _is_fair(self, reply: Any) -> bool:
        kind = type(reply)
        if kind is int:
            return bool(abs(reply) <= LARGEST_INT)
        if kind in (str, list, dict):
            return len(reply) <= LONGEST_VALUE
        if kind is float:
            return math.isfinite(reply)
        return kind is not Raised or self._is_deliberate(reply)

    def _is_deliberate(self, raised: Raised) -> bool:
        """An exception that the source does not throw itself marks input that it never meant."""
        where = raised.location
        if where is None or where.line is None or where.file not in self._lines:
            return False
        return any(map(THROW.search, self._lines[where.file][where.line - 1 : where.line]))
