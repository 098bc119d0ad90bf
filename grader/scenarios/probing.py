"""Runs trials on a probe: with an edit switched on, or watching which sites they reach."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple, TypeVar

from grader.languages.probe import REACHED, Probe, switch_on
from grader.model.calls import Call, Script, Stopped, Trace
from grader.scenarios.reference_states import family
from grader.scenarios.scenario import Scenario
from grader.scenarios.trials import Trial

Sites = frozenset[int]
T = TypeVar("T")


class Step(NamedTuple):
    """The sites behind one value that a scenario judges."""

    family: str
    """Of the method that returned it."""
    action: Sites
    """Reached by the latest call that may change state. For a function, by the call itself."""
    look: Sites
    """Reached by the accessor."""


class Watched(NamedTuple):
    trace: Trace
    steps: dict[int, Step]
    """By the index of each call that is judged."""
    reached: Sites


class Prober:
    def __init__(self, probe: Probe) -> None:
        self.sites = probe.sites
        self.fixes: dict[int, Call] = {}
        """By site, the edits that stay on, so that one fault does not hide the next."""
        self._probe = probe
        self._is_stopped = False

    def keep(self, site: int, edit: int) -> None:
        self.fixes[site] = switch_on(site, edit)

    def run(self, script: Script) -> list[Trace]:
        """As `Program.run`. It gives no more traces once a call has stopped."""
        if self._is_stopped or not script.scenarios:
            return []
        fixes = tuple(self.fixes.values())
        traces = self._probe.run(Script(tuple((*fixes, *calls) for calls in script.scenarios)))
        if isinstance(traces[-1].replies[-1], Stopped):
            # Finding that out took time on the clock, and it could happen again and again.
            self._is_stopped = True
            traces.pop()
        return [_without(trace, 0, len(fixes)) for trace in traces] if fixes else traces

    def passing(self, trials: Mapping[T, Trial]) -> list[T]:
        traces = self.run(Script(tuple(trial.calls for trial in trials.values())))
        pairs = zip(trials.items(), traces, strict=False)
        return [key for (key, trial), trace in pairs if trial.is_passed_by(trace)]

    def passes(self, tries: Sequence[tuple[Trial, Call, int]]) -> list[bool]:
        """Each is a trial, an edit's switch, and the index of the call that it goes before."""
        script = Script(tuple((*one.calls[:at], on, *one.calls[at:]) for one, on, at in tries))
        passed = [
            trial.is_passed_by(_without(trace, at, 1))
            for (trial, _, at), trace in zip(tries, self.run(script), strict=False)
        ]
        return passed + [False] * (len(tries) - len(passed))

    def watch(self, trials: Sequence[Trial]) -> Iterator[Watched]:
        plans = [_plan(trial.scenario, len(trial.calls)) for trial in trials]
        traces = self.run(Script(tuple(plan.calls for plan in plans)))
        for trial, plan, trace in zip(trials, plans, traces, strict=False):
            replies = trace.replies
            reached = {at: self._sites_in(replies[place]) for at, place in plan.reached.items()}
            steps = {
                at: Step(
                    family(trial.calls[at].member),
                    reached[action],
                    reached[at] if at != action else frozenset(),
                )
                for at, action in plan.actions.items()
            }
            said = trace.printed
            places = enumerate(plan.places if said else ())
            printed = {at: said[place] for at, place in places if place in said}
            own = Trace([replies[place] for place in plan.places], printed)
            yield Watched(own, steps, Sites().union(*set(reached.values())))

    def _sites_in(self, reply: object) -> Sites:
        """The reply comes from beside the submission."""
        return _decode(reply if isinstance(reply, str) else "", len(self.sites))


class _Plan(NamedTuple):
    """A trial's calls, with `REACHED` around those that matter."""

    calls: tuple[Call, ...]
    places: list[int]
    """Where each of the trial's calls now is."""
    reached: dict[int, int]
    """By the index of a call: where the `REACHED` after it is."""
    actions: dict[int, int]
    """By the index of a call that is judged: that of the latest action."""


@lru_cache(maxsize=1024)
def _plan(scenario: Scenario, length: int) -> _Plan:
    """Most of a class gets the same scenarios right."""
    expectations, actions, action = scenario.expectations, {}, 0
    last = length - 1
    for at in range(last + 1):
        due = expectations.get(at)
        action = action if due and due.look else at
        if at == last or (due and (due.returns or due.raises or due.prints)):
            actions[at] = action
    marked = {n for at, action in actions.items() for n in (action - 1, action, at - 1, at)}
    calls: list[Call] = []
    places, reached = [], {}
    for at, call in enumerate(scenario.calls[:length]):
        places.append(len(calls))
        calls.append(call)
        if at in marked:
            reached[at] = len(calls)
            calls.append(REACHED)
    return _Plan(tuple(calls), places, reached, actions)


@lru_cache(maxsize=1024)
def _decode(text: str, count: int) -> Sites:
    return frozenset(number for number in map(ord, text) if number < count)


def _without(trace: Trace, start: int, count: int) -> Trace:
    """Leave out the replies to calls that switch edits on. They print nothing."""
    printed = {at - count * (at > start): text for at, text in trace.printed.items()}
    return Trace([*trace.replies[:start], *trace.replies[start + count :]], printed)
