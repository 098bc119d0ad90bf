"""Reads an `explore` check's part of the answer key, which `recording` writes.

    {"calls": [[owner, member, receiver, arguments, bind], ...],
     "steps": [[call, expectation], ...],
     "accessors": [call, ...], "opening": 1,
     "scenarios": [[[step, ...], changes], ...]}

Calls and steps are listed once and named by their index. `accessors`, `opening` and `changes`
make each scenario's `Trail`. An argument that is an object is `{"ref": name}`, and one that is a
map is `{"map": {...}}`.
"""

from collections.abc import Mapping
from typing import Any

from grader.checks.explore.space import Space
from grader.checks.matchers import Equals, Expectation, Matcher, Raises, SameAs, printed_text
from grader.checks.scenario import Scenario
from grader.checks.trail import Trail
from grader.model.assignment import Method
from grader.model.calls import Call, Handle


def read(key: Mapping[str, Any], space: Space) -> list[Scenario]:
    calls = [
        Call(owner, member, receiver, tuple(map(_argument, args)), bind)
        for owner, member, receiver, args, bind in key["calls"]
    ]
    members = {owner: space.api.members(owner) for owner in {call.owner for call in calls}}
    methods = [members[call.owner][call.member] for call in calls]
    called = [calls[at] for at, _ in key["steps"]]
    expected = [_expectation(written, methods[at]) for at, written in key["steps"]]
    accessors = tuple(calls[at] for at in key["accessors"])
    return [
        Scenario(
            tuple([called[step] for step in steps]),
            {at: one for at, step in enumerate(steps) if (one := expected[step])},
            Trail(accessors, key["opening"], changes) if changes else None,
        )
        for steps, changes in key["scenarios"]
    ]


def write_argument(value: Any) -> Any:
    if isinstance(value, Handle):
        return {"ref": value.name}
    if isinstance(value, dict):
        return {"map": {name: write_argument(item) for name, item in value.items()}}
    return list(map(write_argument, value)) if isinstance(value, list | tuple) else value


def _argument(written: Any) -> Any:
    match written:
        case {"ref": name}:
            return Handle(name)
        case {"map": entries}:
            return {name: _argument(item) for name, item in entries.items()}
        case list():
            return list(map(_argument, written))
    return written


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
