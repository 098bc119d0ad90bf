"""Reads an `explore` check's part of the answer key, which `recording` writes.

    {"calls": [Call.encode(), ...],
     "steps": [[call, expectation], ...],
     "accessors": [call, ...], "opening": 1,
     "scenarios": [[[step, ...], changes], ...]}

Calls and steps are listed once and named by their index. `accessors`, `opening` and `changes`
make each scenario's `ReferenceStates`. A `remark` is for the instructor.
"""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from grader.checks.explore.space import Space
from grader.model.assignment import Method
from grader.model.calls import Call
from grader.scenarios.matchers import Equals, Expectation, Matcher, Raises, SameAs, printed_text
from grader.scenarios.reference_states import ReferenceStates
from grader.scenarios.scenario import Scenario


def read(key: Mapping[str, Any], space: Space) -> list[Scenario]:
    calls = list(map(Call.decode, key["calls"]))
    members = {owner: space.api.members(owner) for owner in {call.owner for call in calls}}
    methods = [members[call.owner][call.member] for call in calls]
    # Format 1 wrote the keys of maps as text.
    calls = [replace(c, args=m.arguments(c.args)) for c, m in zip(calls, methods, strict=True)]
    called = [calls[at] for at, _ in key["steps"]]
    expected = [_expectation(written, methods[at]) for at, written in key["steps"]]
    accessors = tuple(calls[at] for at in key["accessors"])
    return [
        Scenario(
            tuple([called[step] for step in steps]),
            {at: one for at, step in enumerate(steps) if (one := expected[step])},
            ReferenceStates(accessors, key["opening"], changes) if changes else None,
        )
        for steps, changes in key["scenarios"]
    ]


def _expectation(written: Mapping[str, Any], method: Method) -> Expectation | None:
    if not written:
        return None
    returns: Matcher | None = None
    if "returns" in written or "shows" in written:
        returns = Equals.result_of(method, written.get("returns", written.get("shows")))
    elif "same_as" in written:
        returns = SameAs(written["same_as"], method)
    return Expectation(
        returns=returns,
        raises=Raises(tuple(written["raises"])) if "raises" in written else None,
        prints=printed_text(written["prints"]) if "prints" in written else None,
        look="shows" in written or "same_as" in written or "look" in written,
        may_raise="may_raise" in written,
        refusal_apart="refusal_apart" in written,
    )
