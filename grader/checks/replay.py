"""Runs scenarios on a submission and reports the shortest one that goes wrong."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from grader.checks.base import Shorthand, failed, passed
from grader.checks.drift import with_drifts
from grader.checks.failures import Failure, describe
from grader.checks.members import require_members
from grader.checks.pictures import Illustrator
from grader.checks.scenario import Scenario
from grader.checks.workspace import Workspace
from grader.model.calls import Script, Stopped, Trace
from grader.model.outcomes import Check, Fault, Outcome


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
        failure = self._shortest_failure(traces)
        if failure is None:
            return traces, None
        api = workspace.assignment.api
        fault = describe(check, failure, program, api, self.shorthands, hangs)
        fault = with_drifts(fault, failure, program, api, hangs, self.shorthands)
        if self.illustrator:
            fault = replace(fault, pictures=self.illustrator.draw(failure, program))
        last = traces[-1].replies
        if isinstance(stop := last[-1], Stopped) and (stop.slow or stop.reason == "timeout"):
            hangs.add(check, fault, self.scenarios[len(traces) - 1].calls[: len(last)])
        return traces, fault

    def _shortest_failure(self, traces: Sequence[Trace]) -> Failure | None:
        shortest: Failure | None = None
        for number, (scenario, trace) in enumerate(zip(self.scenarios, traces, strict=False)):
            before = shortest.mismatch.index if shortest else None
            if mismatch := scenario.first_mismatch(trace, before):
                shortest = Failure(number, scenario, trace, mismatch)
        return shortest
