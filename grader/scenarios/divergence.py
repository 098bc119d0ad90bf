"""Follows a failing scenario call by call, to see where its state left the reference's."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from grader.kinds import Shorthand
from grader.languages.base import Found
from grader.model.assignment import Api, Method
from grader.model.calls import Call, Opaque, Raised, Script, Stopped, Trace
from grader.model.outcomes import Drift, Fault
from grader.scenarios.matchers import Equals
from grader.scenarios.reference_states import View, family, movement
from grader.scenarios.transcripts import Failure

Run = Callable[[Script], list[Trace]]


def with_drifts(
    fault: Fault,
    failure: Failure,
    find: Callable[[str, str], Found],
    run: Run,
    api: Api,
    shorthands: Mapping[str, Shorthand],
) -> Fault | None:
    """The fault, with what the reference's states add to its evidence. None if a call stops."""
    states = failure.scenario.states
    if not (states and fault.evidence) or isinstance(failure.reply, Stopped):
        return fault
    looked = failure.scenario.expectation(failure.mismatch.index).look
    actions = failure.scenario.actions(before=failure.mismatch.index)
    if len(actions) < states.opening:
        return fault
    usable = {
        place: call
        for place, call in enumerate(states.accessors)
        if find(call.owner, call.member).name
    }
    probes = [*usable.values(), *([failure.unbound_call] if looked else [])]
    found = _views(run, actions, states.opening, probes) if probes else []
    if found is None:
        return None
    if not found:
        return fault

    due = states.views[: len(found)]
    columns = list(zip(*found, strict=False))
    causes = actions[states.opening - 1 :]
    compound = {shorthand.shown_as for shorthand in shorthands.values()}
    drifts = [
        replace(drift, compound=True) if drift.call in compound else drift
        for column, (place, call) in enumerate(usable.items())
        for drift in _drifts(
            call,
            api.members(call.owner)[call.member],
            due,
            place,
            list(columns[column]),
            causes,
        )
    ]
    stale = looked and len(found) > 1 and found[-1][-1] == found[-2][-1]
    idle = len(due) > 1 and due[-1] == due[-2]
    evidence = replace(fault.evidence, drifts=tuple(drifts), stale=stale, idle=idle)
    return replace(fault, evidence=evidence)


def _views(
    run: Run, actions: Sequence[Call], opening: int, probes: Sequence[Call]
) -> list[View] | None:
    """What the probes return after the opening and after each later call. None if one stops."""
    probed = [call for action in actions[opening:] for call in (action, *probes)]
    traces = run(Script(((*actions[:opening], *probes, *probed),)))
    if not traces or isinstance(traces[0].replies[-1], Stopped):
        return None
    replies = traces[0].replies
    return [replies[at : at + len(probes)] for at in range(opening, len(replies), len(probes) + 1)]


def _drifts(
    accessor: Call,
    method: Method,
    views: Sequence[View],
    place: int,
    found: Sequence[Any],
    causes: Sequence[Call],
) -> Iterator[Drift]:
    """Each stretch of the scenario in which one accessor is wrong."""
    due = [view[place] for view in views]
    if due == found and list(map(type, due)) == list(map(type, found)):
        return
    wrong = [False] * (len(due) + 1)
    for step, (one, other) in enumerate(zip(due, found, strict=True)):
        # Most calls change few accessors.
        is_repeat = step > 0 and one is due[step - 1] and _is_identical(other, found[step - 1])
        wrong[step] = wrong[step - 1] if is_repeat else _differs(method, one, other)
    for step in range(len(due)):
        if wrong[step] and not wrong[step - 1]:
            before = max(step - 1, 0)
            yield Drift(
                family=family(accessor.member),
                flag=method.returns == "bool",
                call=causes[step].member,
                start=step - len(due),
                end=wrong.index(False, step) - len(due),
                expected=movement(due[before], due[step]),
                actual=movement(found[before], found[step]),
                idle=step > 0 and views[before] == views[step],
            )


def _is_identical(one: Any, other: Any) -> bool:
    return one is other or (type(one) is type(other) is str and one == other)


def _differs(method: Method, due: Any, found: Any) -> bool:
    if due is None or (type(due) is type(found) and due == found):
        return False
    return isinstance(found, Opaque | Raised) or not Equals.result_of(method, due).fits(found, {})
