"""Scenarios cut down to what an experiment needs."""

from collections.abc import Iterable
from itertools import zip_longest
from typing import NamedTuple

from grader.languages.base import Program
from grader.model.assignment import Api
from grader.model.calls import Call, Trace
from grader.scenarios.matchers import Equals, Expectation
from grader.scenarios.reference_states import family
from grader.scenarios.replay import Played
from grader.scenarios.scenario import Scenario
from grader.scenarios.symptoms import Symptom
from grader.scenarios.transcripts import Failure

_CALLS_OF_RIGHT_SCENARIOS = 2500
_ANY_RESULT = Expectation(may_raise=True)


class Trial(NamedTuple):
    """The start of a scenario, or all of it."""

    scenario: Scenario
    calls: tuple[Call, ...]

    @property
    def last_action(self) -> int:
        places = range(len(self.calls) - 1, 0, -1)
        return next((at for at in places if not self.scenario.expectation(at).look), 0)

    def is_passed_by(self, trace: Trace) -> bool:
        return self.scenario.first_mismatch(trace) is None


def right_trials(played: Iterable[Played]) -> list[Trial]:
    """What went right, up to any first wrong value: a scenario of each check in turn."""
    trials, room = [], _CALLS_OF_RIGHT_SCENARIOS
    checks = (zip(one.scenarios, one.mismatches, strict=False) for one in played)
    for row in zip_longest(*checks):
        for scenario, mismatch in filter(None, row):
            end = mismatch.index if mismatch else len(scenario.calls)
            while end and end - 1 not in scenario.expectations:
                end -= 1
            if 0 < end <= room:
                room -= end
                trials.append(Trial(scenario, scenario.calls[:end]))
    return trials


def own_trial(failure: Failure) -> Trial:
    """The failing scenario, without the earlier calls that only look."""
    scenario, end = failure.scenario, failure.mismatch.index
    kept = [at for at in range(end) if scenario.calls[at].bind or not scenario.expectation(at).look]
    places = list(enumerate((*kept, end)))
    calls = tuple(scenario.calls[at] for _, at in places)
    due = {new: scenario.expectations[at] for new, at in places if at in scenario.expectations}
    return Trial(Scenario(calls, due), calls)


def origin_trial(failure: Failure, symptom: Symptom, program: Program, api: Api) -> Trial:
    """The scenario up to the call at which the failure began, and a look at what that spoilt."""
    states = failure.scenario.states
    if not (symptom.origin and states):
        return own_trial(failure)
    actions = failure.scenario.actions(before=failure.mismatch.index)
    count = len(actions) + symptom.origin[0].start + 1
    view = states.views[count - states.opening]
    calls, expectations = actions[:count], dict.fromkeys(range(count), _ANY_RESULT)
    for call, due in zip(states.accessors, view, strict=True):
        is_spoilt = family(call.member) in symptom.astray and due is not None
        if is_spoilt and program.find(call.owner, call.member).name:
            method = api.members(call.owner)[call.member]
            expectations[len(calls)] = Expectation(Equals.result_of(method, due), look=True)
            calls.append(call)
    return Trial(Scenario(tuple(calls), expectations), tuple(calls))
