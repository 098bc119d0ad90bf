"""`calls` checks: one scenario that an instructor typed."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from grader.checks.base import CheckForm, Context, Shorthand
from grader.checks.matchers import Equals, Raises, printed_text, raised_like
from grader.checks.members import require_members
from grader.checks.replay import Replay
from grader.checks.scenario import Scenario
from grader.checks.steps import Blank, ScenarioBuilder, Step
from grader.checks.workspace import Workspace
from grader.model.assignment import Procedure
from grader.model.calls import Opaque, Raised, Script, Stopped
from grader.model.errors import GraderError
from grader.model.outcomes import Check, Outcome


@dataclass(frozen=True, kw_only=True)
class CallsForm(CheckForm):
    new: str | None = None
    """An instance of assignment.yaml, constructed before the first step."""
    steps: tuple[Step, ...]

    def prepare(self, context: Context) -> Procedure:
        builder = ScenarioBuilder(context)
        if self.new is not None:
            builder.add((), Step(new=self.new))
        if not self.steps:
            context.complain(("steps",), "List at least one step.")
        for position, step in enumerate(self.steps):
            builder.add(("steps", position), step)
        if builder.blanks:
            return Unanswered(builder.scenario(), tuple(builder.blanks), context.shorthands)
        return Replay([builder.scenario()], context.shorthands)


@dataclass(frozen=True)
class Unanswered:
    """A scenario that leaves some expected values to the reference."""

    scenario: Scenario
    blanks: tuple[Blank, ...]
    shorthands: Mapping[str, Shorthand]

    def run(self, check: Check, workspace: Workspace) -> Outcome:
        raise GraderError(f"{check.name} needs the answer key: use grader.load_assignment.")

    def record(self, check: Check, reference: Workspace) -> list[dict[str, Any]]:
        calls = self.scenario.calls
        program = reference.program(check)
        require_members(program, ((call.owner, call.member) for call in calls))
        [trace] = program.run(Script((calls,)))
        if isinstance(stop := trace.replies[-1], Stopped):
            raise GraderError(f"{calls[len(trace.replies) - 1].member}() {stop.description}.")
        answers: list[dict[str, Any]] = []
        for blank in self.blanks:
            reply = trace.replies[blank.index]
            if blank.printed:
                answers.append({"prints": trace.printed.get(blank.index, "")})
            elif isinstance(reply, Raised):
                answers.append({"raises": list(raised_like(reply).types)})
            elif isinstance(reply, Opaque):
                member = calls[blank.index].member
                raise GraderError(f"{member}() returns {reply.description}. Call its accessors.")
            else:
                answers.append({"returns": reply})
        return answers

    def with_answers(self, answers: list[dict[str, Any]]) -> Procedure:
        scenario = self.scenario
        for blank, answer in zip(self.blanks, answers, strict=True):
            filled = scenario.expectation(blank.index)
            if "prints" in answer:
                filled = replace(filled, prints=printed_text(answer["prints"]))
            elif "raises" in answer:
                filled = replace(filled, raises=Raises(tuple(answer["raises"])))
            elif blank.method.returns != "void":
                filled = replace(filled, returns=Equals.result_of(blank.method, answer["returns"]))
            scenario = Scenario(scenario.calls, {**scenario.expectations, blank.index: filled})
        return Replay([scenario], self.shorthands)
