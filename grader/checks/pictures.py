"""Pictures of a failure. The assignment's own code draws them, as SVG text."""

from collections.abc import Sequence
from dataclasses import dataclass

from grader.checks.failures import Failure
from grader.languages.base import Program
from grader.model.calls import Call, Script, Stopped
from grader.model.outcomes import Picture

MAX_SVG = 8_000
"""Characters. Every failed check may carry two pictures, and a report stays under 1 MB."""


@dataclass(frozen=True)
class Illustrator:
    accessor: Call
    expected: Sequence[Sequence[str | None]]
    """The reference's picture after each call of each scenario. None where it is unchanged."""

    def draw(self, failure: Failure, program: Program) -> tuple[Picture, ...]:
        end = failure.mismatch.index + 1
        expected = next(filter(None, reversed(self.expected[failure.number][:end])), None)
        stopped = isinstance(failure.reply, Stopped)
        calls = failure.scenario.calls[: end - stopped]
        if expected is None or not _can_draw(self.accessor, calls):
            return ()
        actual = _svg(program.run(Script(((*calls, self.accessor),)))[0].replies[-1])
        title = "Yours, before the last call" if stopped else "Yours"
        return (Picture("Expected", expected), Picture(title, actual)) if actual else ()


def record_pictures(accessor: Call, calls: Sequence[Call], reference: Program) -> list[str | None]:
    ends = [end for end in range(1, len(calls) + 1) if _can_draw(accessor, calls[:end])]
    traces = reference.run(Script(tuple((*calls[:end], accessor) for end in ends)))
    pictures = [None] * (len(calls) - len(ends)) + [_svg(trace.replies[-1]) for trace in traces]
    earlier = [None, *pictures]
    return [None if now == was else now for was, now in zip(earlier, pictures, strict=False)]


def _can_draw(accessor: Call, calls: Sequence[Call]) -> bool:
    return accessor.receiver is None or any(call.bind == accessor.receiver for call in calls)


def _svg(reply: object) -> str | None:
    return reply if isinstance(reply, str) and len(reply) <= MAX_SVG else None
