"""One submission while it is being graded: its program, its batches and its hangs."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import islice
from typing import TYPE_CHECKING, Any, Self

from grader.kinds import kind_of
from grader.languages import LANGUAGES
from grader.languages.base import Program
from grader.languages.protocol import PRINTED_PER_SCRIPT
from grader.model.assignment import Assignment
from grader.model.calls import Call, Script, Stopped, Trace
from grader.model.errors import GraderError
from grader.model.outcomes import Blocked, Check, Fault, Outcome, fault_id
from grader.model.submission import SourceFile, Submission
from grader.sandbox import Killed, explain

if TYPE_CHECKING:
    from grader.languages.repair import Repaired


class Batch:
    """Gives the traces that `Program.run` would give for each script alone.

    The scripts together get the limits of one. From the first that is stopped, perhaps by those
    limits, each is run alone. A call that hung would do so alone too, and is not repeated.
    """

    def __init__(self, program: Program, scripts: Iterable[Script]) -> None:
        self._program = program
        self._waiting = tuple(scripts)
        self._ready: dict[Script, list[Trace]] = {}

    def run(self, script: Script) -> list[Trace]:
        if script in self._waiting:
            scripts, self._waiting = self._waiting, ()
            self._ready = dict(self._run_together(scripts))
        return self._ready.pop(script, None) or self._program.run(script)

    def _run_together(self, scripts: tuple[Script, ...]) -> Iterable[tuple[Script, list[Trace]]]:
        joined, members = _join(scripts)
        if not all(self._program.find(*member).name for member in members):
            return
        traces = iter(self._program.run(joined))
        printed = 0
        for script in scripts:
            own = list(islice(traces, len(script.scenarios)))
            printed += sum(len(text) for trace in own for text in trace.printed.values())
            # A host may count a character as two.
            if 2 * printed >= PRINTED_PER_SCRIPT:
                return
            stop = _stop(own)
            if stop is None or (stop.reason == "timeout" and not stop.cumulative):
                yield script, own
            if stop:
                return


def _stop(traces: list[Trace]) -> Stopped | None:
    last = traces[-1].replies[-1] if traces and traces[-1].replies else None
    return last if isinstance(last, Stopped) else None


@lru_cache(maxsize=8)
def _join(scripts: tuple[Script, ...]) -> tuple[Script, frozenset[tuple[str, str]]]:
    scenarios = tuple(calls for script in scripts for calls in script.scenarios)
    members = frozenset((call.owner, call.member) for calls in scenarios for call in calls)
    return Script(scenarios), members


@dataclass
class Hangs:
    """The timeouts so far, so that each is paid for once."""

    allowed_per_level: int
    counts: Counter[str] = field(default_factory=Counter)
    latest: dict[str, Fault] = field(default_factory=dict)
    prefixes: list[tuple[tuple[Call, ...], Fault]] = field(default_factory=list)
    retry_stopped: bool = False
    """Trying a shorter transcript stopped the program once, so none is tried again."""

    def add(self, check: Check, fault: Fault, calls: Sequence[Call] = ()) -> None:
        self.counts[check.level] += 1
        self.latest[check.level] = fault
        if calls:
            self.prefixes.append((tuple(calls), fault))

    def guard(self, check: Check, scenarios: Sequence[tuple[Call, ...]] = ()) -> None:
        """Raise `Blocked` if the level has hung too often or a scenario is known to hang."""
        for prefix, fault in self.prefixes:
            if any(calls[: len(prefix)] == prefix for calls in scenarios):
                why = "This check starts with calls that already ran out of time"
                raise Blocked(replace(fault, summary=why))
        count = self.counts[check.level]
        if count >= self.allowed_per_level:
            why = f"{count} checks of {check.level} ran out of time, which is the limit"
            raise Blocked(replace(self.latest[check.level], summary=why))


class Workspace:
    """Builds the program when a check first needs it: a diagram has none.

    Hidden checks have a program and a record of hangs of their own, so that a submission
    cannot carry their inputs over to a public check.
    """

    def __init__(
        self,
        assignment: Assignment,
        submission: Submission,
        upcoming: Sequence[Check] = (),
        repaired: "Repaired | None" = None,
    ) -> None:
        self.repaired = repaired
        """Set where `submission` is a repaired copy."""
        self.assignment = assignment
        self.submission = submission
        self.cleanup = ExitStack()
        self.played: dict[str, Any] = {}
        """For each public check that ran scenarios, its `scenarios.replay.Played`."""
        self.shown: dict[str, SourceFile] = {}
        """The source of whole programs, for the report."""
        self.afterwards: dict[
            Callable[[Sequence[Outcome], Workspace], tuple[Outcome, ...]], None
        ] = {}
        """Steps that look into faults once every check has run. They change no score."""
        self._programs: dict[bool, Program | GraderError] = {}
        self._upcoming = upcoming
        self._batches: dict[bool, Batch] = {}
        self._hangs = {hidden: Hangs(assignment.limits.hangs_per_level) for hidden in (False, True)}
        self._notices = list(submission.notices)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.cleanup.close()

    @property
    def notices(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(self._notices))

    def notice(self, check: Check, text: str) -> None:
        """Tell the student what was assumed. A hidden check tells nothing."""
        if not check.hidden:
            self._notices.append(text)

    def show(self, sources: Iterable[SourceFile]) -> None:
        self.shown |= {source.name: source for source in sources}

    def hangs(self, check: Check) -> Hangs:
        return self._hangs[check.hidden]

    def program(self, check: Check) -> Program:
        """Raises `Blocked` if the code does not build."""
        program = self._built(check)
        if isinstance(program, GraderError):
            raise GraderError(str(program))
        if failure := program.failure:
            raise Blocked(
                Fault(
                    id=fault_id("build"),
                    summary="The code does not compile or load",
                    detail=failure.message,
                    location=failure.location,
                )
            )
        return program

    def run(self, check: Check, script: Script) -> list[Trace]:
        """Run a check's script, in one batch with those of the upcoming checks."""
        if check.hidden not in self._batches:
            procedures: Mapping[str, Any] = self.assignment.procedures
            alike = (one for one in self._upcoming if one.hidden == check.hidden)
            scripts = filter(
                None, (procedures[one.name].script for one in alike if kind_of(one).batched)
            )
            self._batches[check.hidden] = Batch(self.program(check), scripts)
        return self._batches[check.hidden].run(script)

    def repair(self) -> "Repaired | None":
        """A copy to grade instead, where the assignment allows one and the code needs it."""
        automatic = [check for check in self._upcoming if kind_of(check).automatic]
        if self.assignment.repair_penalty is None or self.submission.refusal or not automatic:
            return None
        try:
            program = self._built(automatic[0])
            if isinstance(program, Killed):
                raise program
            return None if isinstance(program, GraderError) else self._repair(program)
        except Exception as error:  # A full disk or a bug of ours is never a student's zero.
            # After any other `GraderError`, the checks say what is wrong with the code as it is.
            if isinstance(error, Killed) or not isinstance(error, GraderError):
                self._programs = dict.fromkeys((False, True), GraderError(explain(error)))
            return None

    def _repair(self, program: Program) -> "Repaired | None":
        api, language = self.assignment.api, self.submission.language
        members = ((owner, member) for owner in api.classes for member in api.members(owner))
        misspelt = any(program.find(*member).misspelt for member in members)
        if language is None or not (program.failure or program.slips or misspelt):
            return None
        from grader.languages.repair import repair

        return repair(LANGUAGES[language], self.assignment, self.submission, program)

    def _built(self, check: Check) -> Program | GraderError:
        if check.hidden not in self._programs:
            self._programs[check.hidden] = self._build(check)
        return self._programs[check.hidden]

    def _build(self, check: Check) -> Program | GraderError:
        if self.submission.language is None:
            return GraderError(f"{check.name} calls code, so assignment.yaml needs `languages`.")
        try:
            program = LANGUAGES[self.submission.language].build(self.assignment, self.submission)
        except GraderError as error:
            return error
        self.cleanup.callback(program.close)
        for text in program.notices:
            self.notice(check, text)
        return program
