"""`calls` checks: a scenario that an instructor typed, run once or for each of several cases."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from grader.kinds import CheckForm, Context, Recorded, Shorthand
from grader.languages.base import Program
from grader.model.assignment import Api, Procedure
from grader.model.calls import Call, Opaque, Raised, Script, Stopped, Trace
from grader.model.errors import GraderError
from grader.model.outcomes import Check
from grader.scenarios.matchers import Equals, Raises, printed_text, raised_like
from grader.scenarios.members import require_members
from grader.scenarios.reference_states import ReferenceStates, record_states
from grader.scenarios.replay import Illustrator, Replay, record_pictures
from grader.scenarios.scenario import Scenario
from grader.scenarios.steps import Blank, ScenarioBuilder, Step
from grader.workspace import Workspace


@dataclass(frozen=True, kw_only=True)
class CallsForm(CheckForm):
    new: str | None = None
    """An instance of assignment.yaml, constructed before the first step."""
    steps: tuple[Step, ...]
    cases: Mapping[str, tuple[Any, ...]] = field(default_factory=dict)
    """Lists of one length. The steps run once for each position, where `{case: name}` stands
    for that list's value."""
    picture: str | None = None
    """An accessor that returns SVG text. A failure shows it beside the reference's."""

    def __post_init__(self) -> None:
        lengths = {len(values) for values in self.cases.values()}
        if len(lengths) > 1 or 0 in lengths:
            raise ValueError("Give each list under `cases` the same number of values, at least one")

    def prepare(self, context: Context) -> Procedure:
        if not self.steps:
            context.complain(("steps",), "List at least one step.")
        rows = list(zip(*self.cases.values(), strict=True)) or [()]
        builders = [self._build(dict(zip(self.cases, row, strict=True)), context) for row in rows]
        scenarios = tuple(builder.scenario() for builder in builders)
        picture = builders[0].accessor(("picture",), self.picture) if self.picture else None
        blanks = tuple(tuple(builder.blanks) for builder in builders)
        # States are kept in the answer key, which an assignment that explores has in any case.
        with_states = bool(context.explorations)
        if picture or any(blanks) or with_states:
            return Unanswered(scenarios, blanks, picture, with_states, context.shorthands)
        return Replay(scenarios, context.shorthands)

    def _build(self, case: Mapping[str, Any], context: Context) -> ScenarioBuilder:
        builder = ScenarioBuilder(context)
        if self.new is not None:
            builder.add((), Step(new=self.new))
        for position, step in enumerate(self.steps):
            where = ("steps", position)
            builder.add(where, step.for_case(where, case, context))
        return builder


@dataclass(frozen=True)
class Unanswered(Recorded):
    """Scenarios that leave expected values, pictures or states to the reference."""

    scenarios: tuple[Scenario, ...]
    blanks: tuple[tuple[Blank, ...], ...]
    picture: Call | None
    with_states: bool
    shorthands: Mapping[str, Shorthand]

    def record(self, check: Check, reference: Workspace) -> list[dict[str, Any]]:
        program, api = reference.program(check), reference.assignment.api
        return [
            self._record(scenario, blanks, program, api)
            for scenario, blanks in zip(self.scenarios, self.blanks, strict=True)
        ]

    def _record(
        self, scenario: Scenario, blanks: tuple[Blank, ...], program: Program, api: Api
    ) -> dict[str, Any]:
        calls = scenario.calls
        answers: dict[str, Any] = {"values": []}
        if blanks or self.picture:
            require_members(program, ((call.owner, call.member) for call in calls))
            [trace] = program.run(Script((calls,)))
            if isinstance(stop := trace.replies[-1], Stopped):
                raise GraderError(f"{calls[len(trace.replies) - 1].member}() {stop.description}.")
            answers["values"] = [_answer(blank, calls[blank.index], trace) for blank in blanks]
        if self.picture:
            answers["pictures"] = record_pictures(self.picture, calls, program)
        if self.with_states and (states := record_states(program, api, scenario.actions())):
            answers["trail"] = states
        return answers

    def with_answers(self, answers: list[dict[str, Any]]) -> Procedure:
        scenarios = map(_filled, self.scenarios, self.blanks, answers)
        if self.picture is None:
            return Replay(scenarios, self.shorthands)
        illustrator = Illustrator(self.picture, [one["pictures"] for one in answers])
        return Replay(scenarios, self.shorthands, illustrator)


def _answer(blank: Blank, call: Call, trace: Trace) -> dict[str, Any]:
    reply = trace.replies[blank.index]
    if blank.printed:
        return {"prints": trace.printed.get(blank.index, "")}
    if isinstance(reply, Raised):
        return {"raises": list(raised_like(reply).types)}
    if isinstance(reply, Opaque):
        raise GraderError(f"{call.member}() returns {reply.description}. Call its accessors.")
    return {"returns": reply}


def _filled(scenario: Scenario, blanks: tuple[Blank, ...], answers: dict[str, Any]) -> Scenario:
    for blank, answer in zip(blanks, answers["values"], strict=True):
        filled = scenario.expectation(blank.index)
        if "prints" in answer:
            filled = replace(filled, prints=printed_text(answer["prints"]))
        elif "raises" in answer:
            filled = replace(filled, raises=Raises(tuple(answer["raises"])))
        elif blank.method.has_result:
            filled = replace(filled, returns=Equals.result_of(blank.method, answer["returns"]))
        scenario = Scenario(scenario.calls, {**scenario.expectations, blank.index: filled})
    states = ReferenceStates.decode(answers["trail"]) if "trail" in answers else None
    return Scenario(scenario.calls, scenario.expectations, states)
