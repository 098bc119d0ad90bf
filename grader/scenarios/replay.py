"""Runs a check's scenarios on a submission, and describes the shortest that fails."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from grader.kinds import Shorthand
from grader.languages.base import Program
from grader.model.calls import Call, Script, Stopped, Trace
from grader.model.outcomes import Check, Fault, Outcome, Picture, failed, passed
from grader.scenarios.divergence import with_drifts
from grader.scenarios.headings import heading
from grader.scenarios.members import require_members
from grader.scenarios.scenario import Mismatch, Scenario
from grader.scenarios.transcripts import Failure, describe
from grader.workspace import Workspace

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


class Played(NamedTuple):
    """What a public check's scenarios did, kept for the diagnosis."""

    scenarios: Sequence[Scenario]
    traces: Sequence[Trace]
    mismatches: Sequence[Mismatch | None]
    failure: Failure | None
    shorthands: Mapping[str, Shorthand]


class Replay:
    """The procedure behind every check that is a list of scenarios."""

    def __init__(
        self,
        scenarios: Iterable[Scenario],
        shorthands: Mapping[str, Shorthand],
        illustrator: Illustrator | None = None,
    ) -> None:
        self.scenarios = tuple(scenarios)
        self.shorthands = shorthands
        self.illustrator = illustrator
        self.script = Script(tuple(scenario.calls for scenario in self.scenarios))
        self.members = tuple(
            {(call.owner, call.member): None for calls in self.script.scenarios for call in calls}
        )

    def run(self, check: Check, workspace: Workspace) -> Outcome:
        _, fault = self.play(check, workspace)
        return failed(check, fault) if fault else passed(check)

    def play(self, check: Check, workspace: Workspace) -> tuple[list[Trace], Fault | None]:
        program = workspace.program(check)
        require_members(program, self.members)
        hangs = workspace.hangs(check)
        hangs.guard(check, self.script.scenarios)
        traces = workspace.run(check, self.script)
        mismatches = list(map(Scenario.first_mismatch, self.scenarios, traces))
        failure = self._smallest_failure(traces, mismatches)
        if not check.hidden:
            workspace.played[check.name] = Played(
                self.scenarios, traces, mismatches, failure, self.shorthands
            )
        if failure is None:
            return traces, None
        api = workspace.assignment.api
        fault = describe(check, failure, program, api, self.shorthands, hangs)
        if not hangs.retry_stopped:
            followed = with_drifts(fault, failure, program.find, program.run, api, self.shorthands)
            fault, hangs.retry_stopped = followed or fault, followed is None
        fault = replace(fault, summary=heading(fault, failure, program, api))
        if self.illustrator:
            fault = replace(fault, pictures=self.illustrator.draw(failure, program))
        last = traces[-1].replies
        if isinstance(stop := last[-1], Stopped) and (stop.slow or stop.reason == "timeout"):
            hangs.add(check, fault, self.scenarios[len(traces) - 1].calls[: len(last)])
        return traces, fault

    def _smallest_failure(
        self, traces: Sequence[Trace], mismatches: Sequence[Mismatch | None]
    ) -> Failure | None:
        earliest = min((one.index for one in mismatches if one), default=None)
        if earliest is None:
            return None
        failures = [
            Failure(number, self.scenarios[number], traces[number], mismatch)
            for number, mismatch in enumerate(mismatches)
            if mismatch and mismatch.index == earliest
        ]
        return min(failures, key=lambda one: one.size)
