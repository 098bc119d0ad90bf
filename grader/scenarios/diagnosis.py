"""Finds the origin of each failed public scenario, while the submission can still be run.

Failures that look alike are taken together, lowest level first. Those that the same edits do not
repair are set apart. Where an edit is a fix, the failures that it repairs are one cause, whatever
they look like, and the others are read again with the fix switched on.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from statistics import mode

from grader.intake.code import starter_files
from grader.languages import LANGUAGES
from grader.languages.base import Program
from grader.languages.probe import Probe
from grader.model.calls import Script, Stopped
from grader.model.errors import GraderError
from grader.model.outcomes import Fault, Location, Outcome, Suspect
from grader.scenarios import circumstances
from grader.scenarios.clues import Listing, clues
from grader.scenarios.divergence import with_drifts
from grader.scenarios.experiments import Attempt, Experiments, Observations
from grader.scenarios.probing import Prober
from grader.scenarios.replay import Played
from grader.scenarios.suspects import Odds, best_lines, combined, odds_of
from grader.scenarios.symptoms import Symptom, Symptoms, clarity, grouped, name_of
from grader.scenarios.transcripts import Failure, evidence_of
from grader.scenarios.trials import Trial, origin_trial, own_trial, right_trials
from grader.scenarios.unwritten import Unwritten, UnwrittenMethods
from grader.workspace import Workspace

_MOST_GROUPS = 24
"""Later ones are not looked into."""


@dataclass(eq=False)
class _Origin:
    name: str
    odds: list[Odds] = field(default_factory=list)
    """For each part of it that was looked into."""


@dataclass(eq=False)
class _Case:
    """A failed check. What it shows changes as fixes are found."""

    level: str
    played: Played
    failure: Failure
    fault: Fault
    symptom: Symptom = field(init=False)
    origin: _Origin | None = None
    repaired_by: _Origin | None = None

    @property
    def can_run_again(self) -> bool:
        return not isinstance(self.failure.reply, Stopped)


def diagnosed(outcomes: Sequence[Outcome], workspace: Workspace) -> tuple[Outcome, ...]:
    """The same outcomes and scores, with more known of the faults of public scenarios."""
    played: Mapping[str, Played] = workspace.played
    faults = {one.check.name: one.fault for one in outcomes if one.fault and one.fault.evidence}
    failing = {name: played[name] for name in faults if name in played}
    if not failing:
        return tuple(outcomes)
    checks = {one.check.name: one.check for one in outcomes}
    program = workspace.program(checks[next(iter(failing))])
    api = workspace.assignment.api
    unwritten = UnwrittenMethods(
        failing.values(), played.values(), workspace.submission, program, api
    )
    waiting = {name: found for name, one in failing.items() if (found := unwritten.awaited(one))}
    cases = {
        name: _Case(checks[name].level, one, one.failure, faults[name])
        for name, one in failing.items()
        if one.failure and name not in waiting
    }
    _Diagnosis(list(cases.values()), workspace, program).run()

    origins = {name: case.origin for name, case in cases.items() if case.origin}
    known = circumstances.of({name: one.name for name, one in origins.items()}, played, api)
    odds = {origin: combined(origin.odds) for origin in origins.values()}
    suspects = {origin: best_lines(own, odds.values()) for origin, own in odds.items()}
    told = dict(_unwritten_faults(waiting))
    for name, origin in origins.items():
        stopped_at = None if cases[name].can_run_again else faults[name].location
        later = (one.id for one in unwritten.needed(failing[name].scenarios))
        told[name] = replace(
            faults[name],
            origin=origin.name,
            other_origins=(*known.other_origins[name], *later),
            when=known.when[origin.name],
            suspects=Suspect.at([stopped_at]) if stopped_at else suspects[origin],
        )
    for name in faults.keys() - failing.keys():
        # A hidden check shapes no cause, but it waits for the same methods as the others.
        needed = unwritten.needed(getattr(workspace.assignment.procedures[name], "scenarios", ()))
        told[name] = replace(faults[name], other_origins=tuple(one.id for one in needed))
    if not workspace.assignment.suspects:
        told = {name: replace(fault, suspects=()) for name, fault in told.items()}
    return tuple(
        replace(one, fault=told[one.check.name]) if one.check.name in told else one
        for one in outcomes
    )


def _unwritten_faults(waiting: Mapping[str, Sequence[Unwritten]]) -> Iterator[tuple[str, Fault]]:
    """Each method is reported by the first check that is free to. The rest wait for it."""
    reported: set[Unwritten] = set()
    for name, methods in waiting.items():
        method = next((one for one in methods if one not in reported), methods[0])
        reported.add(method)
        fault = Fault(
            id=method.id,
            summary=f"{method.title} does nothing yet",
            detail="Its body is empty, or only a placeholder.",
            location=method.place,
            is_off_topic=True,
            origin=method.id,
            other_origins=tuple(one.id for one in methods),
            suspects=Suspect.at([method.place]),
        )
        yield name, fault


class _Diagnosis:
    """Gives each case an origin."""

    _prober: Prober
    _experiments: Experiments

    def __init__(self, cases: Sequence[_Case], workspace: Workspace, program: Program) -> None:
        self._cases = cases
        self._workspace = workspace
        self._api = workspace.assignment.api
        self._program = program
        self._origins: dict[str, _Origin] = {}
        self._fixed: dict[Location, _Origin] = {}

    def run(self) -> None:
        is_wanted = self._workspace.assignment.suspects and any(
            c.can_run_again for c in self._cases
        )
        # Whatever goes wrong with the probe, the grade stands.
        with suppress(GraderError, OSError):
            if is_wanted and (probe := self._program.probe()):
                with closing(probe):
                    self._experiment(probe)
        for group in self._groups():
            self._settle(group)
        for case in self._cases:
            if not case.origin:
                self._settle([case], case.repaired_by or self._likeliest_origin(case))

    def _likeliest_origin(self, vague: _Case) -> _Origin | None:
        """That of most failures which may explain it, if any is of its own level or a lower one."""
        last = max(at for at, case in enumerate(self._cases) if case.level == vague.level)
        explaining = [
            case
            for case in self._cases[: last + 1]
            if case.origin and case.symptom.explains(vague.symptom)
        ]
        alike = [case for case in explaining if case.level == vague.level] or explaining
        return mode(case.origin for case in alike) if alike else None

    def _experiment(self, probe: Probe) -> None:
        self._prober = Prober(probe)
        self._experiments = Experiments(self._prober, right_trials(self._workspace.played.values()))
        groups = self._groups()
        for _ in range(_MOST_GROUPS):
            if groups and self._look_into(groups.pop(0)):
                groups = self._groups()

    def _groups(self) -> list[list[_Case]]:
        symptoms = Symptoms(case.fault for case in self._cases)
        pending = [case for case in self._cases if not case.origin]
        for case in pending:
            case.symptom = symptoms.of(case.fault)
        # A vague failure waits for the others, unless nothing else could explain it.
        clear = [case for case in self._cases if not case.symptom.vague]
        pending = [
            case
            for case in pending
            if not case.symptom.vague
            or not any(one.symptom.explains(case.symptom) for one in clear)
        ]
        return grouped(pending, {case: case.symptom for case in pending})

    def _settle(self, cases: Sequence[_Case], origin: _Origin | None = None) -> _Origin:
        name = name_of(
            [replace(c.symptom, name=c.symptom.exact_name) for c in _clearest_first(cases)]
        )
        origin = origin or self._origins.setdefault(name, _Origin(name))
        for case in cases:
            case.origin = origin
        return origin

    def _look_into(self, group: list[_Case]) -> bool:
        """Settle at least one of the group. Return whether the rest must be grouped anew."""
        ranked = [case for case in _clearest_first(group) if case.can_run_again]
        if not ranked or all(case.repaired_by for case in ranked):
            self._settle(group, ranked[0].repaired_by if ranked else None)
            return False
        ranked.sort(key=lambda case: bool(case.repaired_by))
        first = ranked[0]
        trials = {c: origin_trial(c.failure, c.symptom, self._program, self._api) for c in ranked}
        names = [case.symptom.exact_name for case in ranked]
        seen = self._experiments.observe(list(trials.values()), names)
        apart = [ranked[at] for at in seen.apart if not ranked[at].symptom.vague]
        if not seen.fix:
            # One that spoils only a part of what the first does goes back to another fault.
            apart += [c for c in ranked if frozenset() < c.symptom.astray < first.symptom.astray]
            apart += self._independent(
                [case for case in ranked[1:] if case not in apart], seen, trials
            )
        group = [case for case in group if case not in apart]
        origin = self._keep(seen.fix, group, trials) if seen.fix else self._settle(group)
        if seen.wrong:
            action = trials[first].calls[trials[first].last_action]
            called = self._program.find(action.owner, action.member).name or ""
            found = clues(
                self._listing,
                seen,
                first.fault,
                first.symptom,
                called,
                _shared_arguments(trials[c] for c in ranked if c in group),
            )
            origin.odds.append(odds_of(found, seen))
        return bool(apart or seen.fix)

    def _independent(
        self, cases: Sequence[_Case], seen: Observations, trials: Mapping[_Case, Trial]
    ) -> list[_Case]:
        """Wrong text that stays wrong under the edits that put its state right. It is read anew."""
        found = []
        for case in cases:
            evidence, origin = case.fault.evidence, case.symptom.origin
            follows = origin and origin[0].start == -1 and not case.symptom.direct
            if not (follows and evidence and evidence.is_text):
                continue
            if self._experiments.stays_wrong(own_trial(case.failure), trials[case], seen):
                case.fault = replace(case.fault, evidence=replace(evidence, drifts=()))
                found.append(case)
        return found

    def _keep(self, fix: Attempt, group: Sequence[_Case], trials: Mapping[_Case, Trial]) -> _Origin:
        """Switch a fix on for good. `trials` has the group's cases, the clearest first."""
        prober = self._prober
        prober.keep(fix.site, fix.number)
        failing = [case for case in self._cases if case.can_run_again and not case.repaired_by]
        repaired = prober.passing({case: own_trial(case.failure) for case in failing})
        site = prober.sites[fix.site]
        place = Location(site.file, site.line)
        own = [next(iter(trials)), *(case for case in group if case in repaired)]
        origin = self._fixed[place] = self._settle(own, self._fixed.get(place))
        # A copied statement or a partial fix may repair another fault's failure by chance.
        is_sure = fix.sort != "copy" and fix.repaired == 1
        for case in repaired:
            case.repaired_by = origin
            if is_sure or case in trials:
                case.origin = origin
        for case in prober.passing({c: trial for c, trial in trials.items() if not c.origin}):
            self._read_again(case)
        return origin

    def _read_again(self, case: _Case) -> None:
        """It first went wrong by a fault that is now fixed, and still fails by another."""
        old, run = case.failure, self._prober.run
        traces = run(Script((old.scenario.calls[: old.mismatch.index + 1],)))
        if traces and (mismatch := old.scenario.first_mismatch(traces[0])):
            failure = case.failure = replace(old, trace=traces[0], mismatch=mismatch)
            fault = replace(case.fault, evidence=evidence_of(failure))
            find, shorthands = self._program.find, case.played.shorthands
            case.fault = with_drifts(fault, failure, find, run, self._api, shorthands) or fault

    @cached_property
    def _listing(self) -> Listing:
        submission = self._workspace.submission
        texts = {one.name: one.text for one in (*submission.extras, *submission.sources)}
        language = LANGUAGES[submission.language or ""]
        starters = starter_files(self._workspace.assignment)
        starter = "\n".join(one.text for one in starters if one.name.endswith(language.suffix))
        return Listing(self._prober.sites, texts, language, starter)


def _shared_arguments(trials: Iterable[Trial]) -> set[int]:
    """The positions at which all give their first call the same argument."""
    columns = zip(*(trial.calls[0].args for trial in trials), strict=False)
    return {at for at, values in enumerate(columns) if len(set(map(repr, values))) == 1}


def _clearest_first(cases: Sequence[_Case]) -> list[_Case]:
    return sorted(cases, key=lambda case: clarity(case.fault, case.symptom))
