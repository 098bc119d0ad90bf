"""Finds the methods that do nothing yet, and the checks that wait for each."""

from collections.abc import Iterable, Iterator, Set
from typing import NamedTuple

from grader.languages import facts
from grader.languages.base import Program
from grader.model.assignment import CONSTRUCTOR, Api
from grader.model.calls import Call, Raised, Stopped
from grader.model.errors import GraderError
from grader.model.outcomes import Location, fault_id
from grader.model.submission import Submission
from grader.scenarios.members import label
from grader.scenarios.replay import Played
from grader.scenarios.scenario import Scenario

Scope = tuple[str, str]
"""A class and one of its methods, as the student spells them."""


class Unwritten(NamedTuple):
    id: str
    """The same in every language."""
    title: str
    place: Location


class UnwrittenMethods:
    """`return false` can be a whole answer, so a method of the API counts only if it went wrong."""

    def __init__(
        self,
        failed: Iterable[Played],
        played: Iterable[Played],
        submission: Submission,
        program: Program,
        api: Api,
    ) -> None:
        source = self._source = _Source(submission, program)
        self._found: dict[Scope, Unwritten] = {}
        if source.empty:
            asked = _calls(scenario for one in played for scenario in one.scenarios)
            unblamed = {(c.owner, c.member) for c in asked if source.scope(c) in source.empty}
            wrong = set()
            for call in (call for one in failed for call in _blamed(one, api, unblamed)):
                unblamed.discard((call.owner, call.member))
                wrong.add(source.scope(call))
            judged = {source.scope(call): call for call in asked}
            self._found = {
                scope: _describe(function, judged.get(scope))
                for scope, function in source.empty.items()
                if scope in wrong or scope not in judged
            }

    def needed(self, scenarios: Iterable[Scenario]) -> list[Unwritten]:
        """Those that the scenarios call, themselves or through others."""
        return self._reached(_calls(scenarios) if self._found else ())

    def awaited(self, played: Played) -> list[Unwritten]:
        """None if the student's own code crashed before any was called: that comes first."""
        needed, failure = self.needed(played.scenarios), played.failure
        if needed and failure and isinstance(failure.reply, Raised):
            so_far = failure.scenario.calls[: failure.mismatch.index + 1]
            return needed if self._reached(so_far) else []
        return needed

    def _reached(self, calls: Iterable[Call]) -> list[Unwritten]:
        called = self._source.reached_from(map(self._source.scope, calls))
        return [self._found[scope] for scope in called if scope in self._found]


class _Source:
    def __init__(self, submission: Submission, program: Program) -> None:
        self._program = program
        read = list(_facts(submission))
        working = {s.place.scope for one in read for s in one.statements if s.role == "work"}
        functions = [function for one in read for function in one.functions]
        self.empty = {f.place.scope: f for f in functions if f.place.scope not in working}
        self._special = {(f.place.owner, f.api_name): f.place.scope for f in functions}
        self._by_name = {f.place.method: f.place.scope for f in functions}
        self._callees: dict[Scope, list[Scope]] = {}
        for call in (call for one in read for call in one.calls if call.direct):
            callee = call.place.owner, call.name.rpartition(".")[2]
            self._callees.setdefault(call.place.scope, []).append(callee)

    def scope(self, call: Call) -> Scope:
        name = self._program.find(call.owner, call.member).name or ""
        if not call.owner:
            return self._by_name.get(name, ("", name))
        return self._special.get((call.owner, call.member), (call.owner, name))

    def reached_from(self, scopes: Iterable[Scope]) -> dict[Scope, None]:
        reached: dict[Scope, None] = {}
        pending = list(scopes)[::-1]
        while pending:
            if (scope := pending.pop()) not in reached:
                reached[scope] = None
                pending += reversed(self._callees.get(scope, ()))
        return reached


def _facts(submission: Submission) -> Iterator[facts.Facts]:
    for source in submission.sources:
        try:
            read = facts.read(submission.language or "", source)
        except GraderError:  # The language has none.
            return
        if isinstance(read, facts.Facts):
            yield read


def _calls(scenarios: Iterable[Scenario]) -> Iterable[Call]:
    """One of each member."""
    calls: dict[tuple[str, str], Call] = {}
    for scenario in scenarios:
        calls.update(scenario.members)
    return calls.values()


def _blamed(played: Played, api: Api, wanted: Set[tuple[str, str]]) -> Iterator[Call]:
    """Each call of a `wanted` member that went wrong, or acted before the check's first did."""
    assert played.failure
    for action in played.failure.scenario.actions(before=played.failure.mismatch.index):
        if (action.owner, action.member) not in wanted:
            continue
        method = api.members(action.owner)[action.member]
        if method.params if action.member == CONSTRUCTOR else method.returns == "void":
            yield action
    for scenario, trace, mismatch in zip(
        played.scenarios, played.traces, played.mismatches, strict=False
    ):
        if not mismatch or wanted.isdisjoint(scenario.members):
            continue
        named = scenario.named(trace, len(trace.replies))
        for at in range(mismatch.index, len(trace.replies)):
            call, reply = scenario.calls[at], trace.replies[at]
            if (call.owner, call.member) in wanted and not (
                isinstance(reply, Stopped) or scenario.expectation(at).allows(reply, named)
            ):
                yield call


def _describe(function: facts.Function, call: Call | None) -> Unwritten:
    place = function.place
    is_constructor = function.api_name == CONSTRUCTOR
    name = f"{place.owner}.{call.member if call else function.api_name}"
    return Unwritten(
        id=fault_id("unwritten", name.replace("_", "").lower()),
        title=label(place.owner, CONSTRUCTOR) if is_constructor else f"{place.method}()",
        place=Location(place.file, place.line),
    )
