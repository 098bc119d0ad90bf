"""One submission while it is being graded."""

from collections import Counter
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from typing import Self

from grader.checks.base import Blocked, fault_id
from grader.languages import LANGUAGES
from grader.languages.base import Program
from grader.languages.batch import Batch
from grader.model.assignment import Assignment
from grader.model.calls import Call, Script, Trace
from grader.model.errors import GraderError
from grader.model.outcomes import Check, Fault
from grader.model.submission import Submission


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
        self, assignment: Assignment, submission: Submission, upcoming: Sequence[Check] = ()
    ) -> None:
        self.assignment = assignment
        self.submission = submission
        self.cleanup = ExitStack()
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

    def hangs(self, check: Check) -> Hangs:
        return self._hangs[check.hidden]

    def program(self, check: Check) -> Program:
        """Raises `Blocked` if the code does not build."""
        if check.hidden not in self._programs:
            self._programs[check.hidden] = self._build(check)
        program = self._programs[check.hidden]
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
            procedures = self.assignment.procedures
            alike = (procedures[one.name] for one in self._upcoming if one.hidden == check.hidden)
            scripts = (one.script for one in alike if hasattr(one, "script"))
            self._batches[check.hidden] = Batch(self.program(check), scripts)
        return self._batches[check.hidden].run(script)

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
