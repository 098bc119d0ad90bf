"""The lines behind a whole program's failed public checks, and which of those are one cause."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, field, replace

from grader.checks.run.cases import Case, Output, printed
from grader.checks.run.faults import FailedRun
from grader.checks.run.probing import Edit, ProgramProber, Seen, Trial, WrongWord, first_wrong_word
from grader.checks.run.program import program_for
from grader.languages.probe import Probe, Site
from grader.languages.whole_program import Unavailable
from grader.model.errors import GraderError
from grader.model.outcomes import Blocked, Fault, Location, Outcome, Status, Suspect
from grader.sandbox import Killed
from grader.workspace import Workspace

_MOST_TRIALS = 40
_MOST_EDITS = 300
_MOST_REPAIRS = 12
"""Of those that repair one case, how many are tried on all."""
_MOST_LINES = 3
"""A clue that points at more lines than this tells too little."""


@dataclass(eq=False)
class _Failed:
    fault: Fault
    run: FailedRun
    trial: Trial
    lines: list[Location] = field(default_factory=list)
    signs: set[object] = field(default_factory=set)
    """Failures that share one are one cause."""


def with_suspects(
    outcomes: Sequence[Outcome],
    workspace: Workspace,
    names: tuple[str, ...],
    cases: Mapping[str, tuple[Sequence[Case], Output]],
    ran: Mapping[str, FailedRun | None],
) -> Sequence[Outcome]:
    """`cases` are those of the public checks of the program with these `names`."""
    own = [one for one in outcomes if one.check.name in cases and one.status is Status.FAILED]
    failed = {
        one.check.name: _Failed(one.fault, run, Trial(run.case, cases[one.check.name][1]))
        for one in own
        if one.fault and (run := ran[one.check.name])
    }
    if not failed:
        return outcomes
    trials = [Trial(case, output) for each, output in cases.values() for case in each]
    # Whatever goes wrong here, the grade stands.
    with suppress(GraderError, OSError, Blocked, Unavailable, Killed):
        program = program_for(names, own[0].check, workspace)
        if probe := program.probe({file.name for one in trials for file in one.case.writes}):
            with closing(probe):
                _look_into(list(failed.values())[:_MOST_TRIALS], trials, probe)
        for one in failed.values():
            named = ((program.handed_in_as(at.file), at.line) for at in one.lines)
            one.lines = [Location(file, line) for file, line in named if file]
    faults = _grouped(failed)
    return [replace(one, fault=faults.get(one.check.name, one.fault)) for one in outcomes]


def _look_into(failures: Sequence[_Failed], trials: Sequence[Trial], probe: Probe) -> None:
    shown = [one.trial for one in failures]
    others = [trial for trial in trials if all(trial.case is not one.case for one in shown)]
    others = others[:: len(others) // _MOST_TRIALS + 1]
    _Search(ProgramProber(probe), [*shown, *others]).explain(failures)


def _grouped(failed: Mapping[str, _Failed]) -> dict[str, Fault]:
    groups: list[list[_Failed]] = []
    for one in failed.values():
        one.signs.add(one.fault.id)
        if one.run.crashed and one.fault.location:
            one.lines.insert(0, one.fault.location)
        linked = [group for group in groups if any(one.signs & other.signs for other in group)]
        groups = [group for group in groups if group not in linked]
        groups.append([*(other for group in linked for other in group), one])
    # A cause keeps the id of its first fault, which is the same for every student.
    origins = {
        one: group[0].fault.id if len({each.fault.id for each in group}) > 1 else ""
        for group in groups
        for one in group
    }
    return {
        name: replace(one.fault, suspects=Suspect.at(one.lines), origin=origins[one])
        for name, one in failed.items()
    }


class _Search:
    def __init__(self, prober: ProgramProber, trials: Sequence[Trial]) -> None:
        self._prober = prober
        self._trials = trials
        self._seen = prober.run([(trial, None) for trial in trials])
        self._right = [at for at, seen in enumerate(self._seen) if seen and seen.passed]

    def explain(self, failures: Sequence[_Failed]) -> None:
        """The failures are those of the first trials."""
        faithful = {
            at: seen
            for at, (one, seen) in enumerate(zip(failures, self._seen, strict=False))
            if seen and _is_like(seen, one.run)
        }
        for at, seen in faithful.items():
            failure = failures[at]
            if failure.signs:
                continue
            # An earlier search found no edit for the same wrong word.
            wrong = first_wrong_word(failure.trial.case, seen)
            is_known = any(wrong in one.signs for one in failures[:at])
            lines, repaired = ([], set[int]()) if is_known else self._repair(at, seen)
            for other in repaired & faithful.keys():
                if not failures[other].signs:
                    failures[other].signs.add(at)
                    failures[other].lines += lines
            if not repaired:
                self._follow_clues(failure, seen, wrong)

    def _repair(self, at: int, seen: Seen) -> tuple[list[Location], set[int]]:
        """The lines whose edits repair this trial and most others and spoil none; those trials."""
        sites, right = self._prober.sites, [self._seen[one] for one in self._right]
        rarest = sorted(
            seen.reached, key=lambda site: (sum(site in one.reached for one in right if one), site)
        )
        edits = [(site, n + 1) for site in rarest for n in range(len(sites[site].edits))]
        del edits[_MOST_EDITS:]
        tried = self._prober.run([(self._trials[at], edit) for edit in edits])
        repairs = [edit for edit, one in zip(edits, tried, strict=True) if one and one.passed]
        effects = {edit: self._repaired_by(edit) for edit in repairs[:_MOST_REPAIRS]}
        best = max(effects.values(), key=len, default=set())
        lines = _lines(sites[site] for (site, _), effect in effects.items() if effect == best)
        # With one case to go by, an edit may suit it by chance.
        is_tested = len(best) + len(self._right) > 1
        return (lines, best) if best and is_tested and len(lines) <= _MOST_LINES else ([], set())

    def _repaired_by(self, edit: Edit) -> set[int]:
        """Empty if it spoils any."""
        met = [at for at, seen in enumerate(self._seen) if seen and edit[0] in seen.reached]
        tried = self._prober.run([(self._trials[at], edit) for at in met])
        passed = {at for at, one in zip(met, tried, strict=True) if one and one.passed}
        return passed - {*self._right} if passed >= {*met} & {*self._right} else set()

    def _follow_clues(self, failure: _Failed, seen: Seen, wrong: WrongWord | None) -> None:
        if failure.run.crashed or seen.result.limit:
            return
        sites = self._prober.sites
        right = [one.reached for one in self._seen if one and one.passed]
        only_wrong = seen.reached.difference(*right) if right else ()
        own = _lines(sites[site] for site in sorted(only_wrong) if sites[site].sort == "statement")
        failure.lines += own if len(own) <= _MOST_LINES else ()
        if failure.run.wrong.kind != "output":
            return
        if wrong and wrong.printer.file in {site.file for site in sites}:
            is_wording = not any(map(str.isdigit, wrong.due + wrong.got))
            failure.lines.insert(0 if is_wording else len(failure.lines), wrong.printer)
            if is_wording:
                failure.signs.add(wrong)


def _is_like(seen: Seen, run: FailedRun) -> bool:
    """Whether the probe went wrong as the program did. If not, it tells nothing."""
    if run.result.limit or seen.result.limit:
        return run.result.limit in ("time", "output") and bool(seen.result.limit)
    return not seen.passed and printed(seen.result) == printed(run.result)


def _lines(sites: Iterable[Site]) -> list[Location]:
    return list(dict.fromkeys(Location(site.file, site.line) for site in sites))
