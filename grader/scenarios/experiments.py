"""Looks for small edits that repair a failure, and sees what else they repair or spoil.

An edit is a *fix* if it repairs a failing scenario and spoils none that was right. All work is
counted in calls, so the clock decides nothing.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain

from grader.languages.probe import Site, switch_on
from grader.scenarios.probing import Prober, Sites, Step
from grader.scenarios.trials import Trial

_CALLS_FOR_EDITS = 12_000
"""For a whole submission. Later failures are still watched, which takes few calls."""
_CALLS_TO_SEARCH = 2500
"""For finding the edits that repair one failure."""
_MOST_REPAIRS = 30
_EDITS_TO_COMPARE = 8
_WAYS_TO_COMPARE = 8
_LEAST_SHARE = 0.4
"""Of the edits that repair them, or else of the blocks that they run: less sets failures apart."""
_ROUNDS = ((12, 50), (4, 200), (2, 600))
"""How many edits go on to be tried on how many more calls of scenarios that were right."""
_FORCING = ("always", "never", "negate", "return")
"""These edits show that a place matters. They are seldom what the student meant to write."""


@dataclass(eq=False)
class Attempt:
    """One edit that may repair a failure, and what it has done so far."""

    site: int
    number: int
    sort: str
    is_late: bool
    """In a failure it is switched on only for the last action, so it cannot upset earlier ones."""
    repaired: float = 1
    """The share of the failures that it repairs."""
    spoilt: int = 0
    rounds: int = 0
    """How many of `_ROUNDS` it has been through."""

    @property
    def is_fix(self) -> bool:
        return self.rounds == len(_ROUNDS) and not self.spoilt

    @property
    def harmlessness(self) -> float:
        """1 for a fix, and 0 for one that was never tried on a right scenario."""
        return (self.rounds + 1) / (len(_ROUNDS) + 1) / (1 + self.spoilt) if self.rounds else 0

    @property
    def rank(self) -> tuple[bool, float, int, bool, bool]:
        is_copy = self.sort == "copy"
        return bool(self.spoilt), -self.repaired, self.spoilt, self.sort in _FORCING, is_copy


@dataclass
class Observations:
    """What the probe showed of some failures that look alike."""

    wrong: list[Step] = field(default_factory=list)
    """The distinct ways in which the first failure and those like it came out wrong."""
    apart: list[int] = field(default_factory=list)
    """The indexes of the failures that turned out to be unlike it."""
    right: set[Step] = field(default_factory=set)
    """The distinct ways in which the same accessors came out right."""
    reached: Sites = frozenset()
    """Anywhere in the first failure."""
    attempts: list[Attempt] = field(default_factory=list)
    """The edits that repair the first failure, best first."""

    @property
    def fix(self) -> Attempt | None:
        return next((attempt for attempt in self.attempts if attempt.is_fix), None)

    def shares(self, site: int) -> tuple[float, float]:
        """The shares of the wrong and of the right steps that reach it."""
        wrong = sum([site in action or site in look for _, action, look in self.wrong])
        return wrong / max(len(self.wrong), 1), self._reaching[site] / max(len(self.right), 1)

    @cached_property
    def _reaching(self) -> Counter[int]:
        """How many of the right steps reach each site."""
        return Counter(chain.from_iterable(step.action | step.look for step in self.right))


class Experiments:
    def __init__(self, prober: Prober, right: Sequence[Trial]) -> None:
        self._prober = prober
        self._sites = prober.sites
        self._calls_left = _CALLS_FOR_EDITS
        self._right: list[tuple[Trial, Sites]] = []
        self._right_steps: set[Step] = set()
        for trial, watched in zip(right, prober.watch(right), strict=False):
            if trial.is_passed_by(watched.trace):
                self._right.append((trial, watched.reached))
                self._right_steps.update(watched.steps.values())

    def observe(self, failures: Sequence[Trial], names: Sequence[str]) -> Observations:
        """Look for edits that repair the first failure, and see which others go with it.

        `names` says how each looks. Those with one name stay together.
        """
        seen = Observations()
        steps: dict[int, Step] = {}
        # One failure stands for all that take the same way through the code.
        ways: dict[Step, Trial] = {}
        for at, watched in enumerate(self._prober.watch(failures)):
            mismatch = failures[at].scenario.first_mismatch(watched.trace)
            if mismatch and (step := watched.steps.get(mismatch.index)):
                seen.reached = seen.reached or watched.reached
                steps[at] = step
                ways.setdefault(step, failures[at])
        if not ways:
            return seen
        families = {step.family for step in ways}
        seen.right = {step for step in self._right_steps if step.family in families}
        seen.wrong = list(ways)
        first = ways[seen.wrong[0]]
        if self._calls_left > 0:
            seen.attempts = self._repairs(first, seen)
        by_name: dict[str, list[Step]] = {}
        for at, step in steps.items():
            by_name.setdefault(names[at], []).append(step)
        alike = self._like_the_first(by_name, ways, seen)
        seen.wrong = list(dict.fromkeys(step for name in alike for step in by_name[name]))
        seen.apart = [at for at in steps if names[at] not in alike]
        self._try_on_right_scenarios(seen.attempts, first, seen.reached)
        # A line that needed one fix is the likeliest to need another.
        fixed = {self._sites[site].line for site in self._prober.fixes}
        seen.attempts.sort(
            key=lambda one: (not one.is_fix, self._sites[one.site].line not in fixed, one.rank)
        )
        return seen

    def stays_wrong(self, effect: Trial, origin: Trial, seen: Observations) -> bool:
        """Whether edits repair a failure's origin, and none of them its later effect."""
        if self._calls_left <= 0:
            return False
        repairing = self._repairing(seen.attempts[:_EDITS_TO_COMPARE], origin)
        return len(repairing) > 1 and not self._repairing(repairing, effect)

    def _repairs(self, failure: Trial, seen: Observations) -> list[Attempt]:
        """Conditions are negated first. Only where that helps are their parts worth changing."""
        sites, step = self._sites, seen.wrong[0]
        late = sorted((step.action | step.look) - self._prober.fixes.keys())
        excess = {site: wrong - right for site in late for wrong, right in [seen.shares(site)]}
        room = _CALLS_TO_SEARCH // len(failure.calls)
        conditions = [site for site in late if "negate" in sites[site].edits[:1]]
        conditions.sort(key=excess.__getitem__)
        negated = [Attempt(site, 1, "negate", True) for site in conditions[-(room // 2 + 1) :]]
        found = self._repairing(negated, failure)
        helps = {line: one in found for one in negated for line in _lines(sites[one.site])}
        deciding = {
            n for site in (*(one.site for one in found), *step.look) for n in sites[site].reads
        }
        promise = dict(self._promise(seen.reached, excess, helps, deciding))
        rest = sorted(promise, key=promise.__getitem__, reverse=True)[: max(room - len(negated), 0)]
        found += self._repairing(rest, failure)
        return _spread(found, sites)[:_MOST_REPAIRS]

    def _promise(
        self,
        reached: Sites,
        late: Mapping[int, float],
        helps: Mapping[int, bool],
        deciding: set[str],
    ) -> Iterator[tuple[Attempt, float]]:
        """Each edit that is worth trying, with a guess at how much.

        `late` has the sites of the wrong step, and how much more often wrong steps reach them than
        right ones. `helps` says of a line whether negating its condition repairs the failure, and
        `deciding` has the fields that such conditions and the accessor read.
        """
        sites = self._sites
        read = {name for site in late for name in sites[site].reads}
        feeding = {
            line: 0.6 if deciding.intersection(sites[number].writes) else 0.2
            for number in sorted(reached)
            if read.intersection(sites[number].writes)
            for line in _lines(sites[number])
        }
        copies = {
            number: 0.1 if deciding.intersection(site.writes) else 0.4
            for number, site in enumerate(sites)
            if site.movable and (not site.writes or read.intersection(site.writes))
        }
        for number in sorted(reached - self._prober.fixes.keys()):
            site, is_late = sites[number], number in late
            floor = {"function": 0.3, "gap": 0.25}.get(site.sort, 0)
            worth = max(late.get(number, 0), feeding.get(site.line, 0), floor)
            if site.sort == "gap":
                for copy, cost in copies.items():
                    yield Attempt(number, copy, "copy", is_late), worth - cost
            elif helps.get(site.line, True) or site.sort == "statement":
                for at, sort in enumerate(site.edits, 1):
                    is_local = sort != "swap" and site.sort != "constant"
                    if not (is_late and sort == "negate"):
                        attempt = Attempt(number, at, sort, is_late and is_local)
                        yield attempt, worth + helps.get(site.line, 0)

    def _like_the_first(
        self, by_name: Mapping[str, list[Step]], ways: Mapping[Step, Trial], seen: Observations
    ) -> list[str]:
        """Those that many of the same edits repair. With no edits, those on much the same path."""
        (own, [first, *fellows]), *others = by_name.items()
        compared, rest = seen.attempts[:_EDITS_TO_COMPARE], seen.attempts[_EDITS_TO_COMPARE:]
        fellows = [step for step in dict.fromkeys(fellows) if step != first][:2]
        tried = [*fellows, *(steps[0] for _, steps in others)][:_WAYS_TO_COMPARE]
        repairs = {step: self._repairing(compared, ways[step]) for step in tried}
        blocks = self._blocks(first)
        never_right = {site for site in blocks if not seen.shares(site)[1]}

        def is_alike(step: Step) -> bool:
            if len(compared) > 1 and step in repairs:
                return len(repairs[step]) >= _LEAST_SHARE * len(compared)
            other = self._blocks(step)
            is_near = len(blocks & other) >= _LEAST_SHARE * len(blocks | other)
            return is_near and (not never_right or not never_right.isdisjoint(other))

        alike = {name: steps[0] for name, steps in others if is_alike(steps[0])}
        kin = [*fellows, *alike.values()]
        sampled = {step: self._repairing(rest, ways[step]) for step in kin[:2]}
        for attempts, found in ((compared, repairs), (rest, sampled)):
            outcomes = [found[step] for step in kin if step in found]
            for one in attempts:
                one.repaired = (1 + sum(one in each for each in outcomes)) / (1 + len(outcomes))
        return [own, *alike]

    def _blocks(self, step: Step) -> set[int]:
        return {site for site in step.action | step.look if self._sites[site].sort == "gap"}

    def _try_on_right_scenarios(
        self, attempts: list[Attempt], failure: Trial, reached: Sites
    ) -> None:
        """Those most like the failing one come first: a false edit is likeliest to spoil them."""
        self._count_spoilt([(one, failure) for one in attempts if one.is_late])
        alike = sorted(self._right, key=lambda one: len(one[1] ^ reached) + len(one[0].calls) / 4)
        queues = {one: _reaching(one.site, alike) for one in attempts}
        for most_edits, most_calls in _ROUNDS:
            attempts = sorted((one for one in attempts if not one.spoilt), key=lambda one: one.rank)
            del attempts[most_edits:]
            self._count_spoilt(
                [(a, trial) for a in attempts for trial in _take(queues[a], most_calls)]
            )
            for attempt in attempts:
                attempt.rounds += 1

    def _count_spoilt(self, pairs: Sequence[tuple[Attempt, Trial]]) -> None:
        passed = self._passes([(attempt, trial, 0) for attempt, trial in pairs])
        for (attempt, _), is_right in zip(pairs, passed, strict=True):
            attempt.spoilt += not is_right

    def _repairing(self, attempts: Sequence[Attempt], failure: Trial) -> list[Attempt]:
        last = failure.last_action
        passed = self._passes([(one, failure, last * one.is_late) for one in attempts])
        return [attempt for attempt, repairs in zip(attempts, passed, strict=True) if repairs]

    def _passes(self, tries: Sequence[tuple[Attempt, Trial, int]]) -> list[bool]:
        self._calls_left -= sum(len(trial.calls) + 1 for _, trial, _ in tries)
        return self._prober.passes(
            [(trial, switch_on(one.site, one.number), at) for one, trial, at in tries]
        )


def _lines(site: Site) -> range:
    return range(site.line, site.end_line + 1)[:100]


def _spread(attempts: Iterable[Attempt], sites: Sequence[Site]) -> list[Attempt]:
    """The first edit of each line, then the second, and so on. Forcing edits come last."""
    by_line: dict[int, list[Attempt]] = {}
    for attempt in sorted(attempts, key=lambda one: one.sort in _FORCING):
        by_line.setdefault(sites[attempt.site].line, []).append(attempt)
    turns = {one: turn for line in by_line.values() for turn, one in enumerate(line)}
    return sorted(turns, key=turns.__getitem__)


def _reaching(site: int, right: Sequence[tuple[Trial, Sites]]) -> Iterator[Trial]:
    return (trial for trial, reached in right if site in reached)


def _take(trials: Iterator[Trial], most_calls: int) -> Iterator[Trial]:
    for trial in trials:
        yield trial
        if (most_calls := most_calls - len(trial.calls)) <= 0:
            return
