"""`run` checks: a whole program in any language, judged by what it prints and how it ends."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, partial
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from grader.checks.run.cases import (
    Case,
    Input,
    Output,
    Template,
    printed,
    same_as_reference,
)
from grader.checks.run.dialogue import Reads, with_turns, without_prompts
from grader.checks.run.faults import STDERR_SHOWN, FailedRun, describe, is_wrong_answer
from grader.checks.run.generation import Generate, InputSearch, Point
from grader.checks.run.program import program_for
from grader.checks.run.writes import (
    ExpectedFile,
    reference_texts,
    verify_written,
)
from grader.kinds import Recorded
from grader.languages.whole_program import Unavailable, WholeProgram
from grader.model.assignment import Comparison
from grader.model.errors import GraderError
from grader.model.outcomes import (
    Blocked,
    Check,
    Fault,
    Outcome,
    failed,
    fault_id,
    needs_review,
    passed,
)
from grader.model.submission import SubmittedFile
from grader.sandbox import Result
from grader.workspace import Workspace

_NEARLY_ALL = 0.8
_FEWEST_WITNESSES = 3
"""Fewer checks than this may all fail for reasons of their own."""
_FOUND: WeakKeyDictionary[Workspace, dict[str, "_Failure | None"]] = WeakKeyDictionary()
"""By check, so that looking ahead at one costs no second run of it."""


class _Failure(NamedTuple):
    run: FailedRun
    fault: Fault


@dataclass(frozen=True)
class RunCheck:
    programs: tuple[str, ...]
    """The names that the program may have, one for each language."""
    output: Output
    cases: tuple[Case, ...]
    compare: Comparison = field(default_factory=Comparison)

    @property
    def deliverables(self) -> tuple[str, ...]:
        return self.programs

    def run(self, check: Check, workspace: Workspace) -> Outcome:
        hangs = workspace.hangs(check)
        try:
            failure = self._failure_in_time(check, workspace)
        except Unavailable as reason:
            return needs_review(check, f"{reason}, so a TA runs it.")
        if failure is None:
            return passed(check)
        if failure.run.result.limit == "time":
            hangs.add(check, failure.fault)
        if workspace.assignment.suspects and not check.hidden:
            workspace.afterwards[_with_suspects] = None
        fault, on_topic = self._traced(check, failure, workspace)
        # The hint is all that a student gets of a hidden check.
        shown = check if on_topic or check.hidden else replace(check, hint="")
        return failed(shown, replace(fault, is_off_topic=not on_topic))

    def _failure_in_time(self, check: Check, workspace: Workspace) -> _Failure | None:
        """After too many hangs a check is hurried, so that it is blocked only if it is slow too."""
        try:
            workspace.hangs(check).guard(check)
        except Blocked:
            with program_for(self.programs, check, workspace).hurried():
                failure = self.first_failure(check, workspace)
            if failure and failure.run.result.limit == "time":
                raise
            return failure
        return self.first_failure(check, workspace)

    def first_failure(self, check: Check, workspace: Workspace) -> _Failure | None:
        """The smallest input goes first, and a failure ends it, since every run costs a process."""
        found = _FOUND.setdefault(workspace, {})
        if check.name not in found:
            program, failure = program_for(self.programs, check, workspace), None
            files = workspace.submission.files
            right: list[str] = []
            for case in sorted(self.cases, key=lambda case: case.input.size):
                result = _run(program, case.input, _wanted(case))
                if wrong := case.mismatch(result, self.output):
                    run = FailedRun(case, result, wrong, tuple(right), self.output)
                    fault = describe(check.name, program.name, program, run, files)
                    failure = _Failure(run, _naming_seed(fault, case.input.seed))
                    break
                right.append(printed(result))
            found[check.name] = failure
        return found[check.name]

    def _traced(self, check: Check, own: _Failure, workspace: Workspace) -> tuple[Fault, bool]:
        """The fault in the light of the program's first check, and whether the hint is about it."""
        if own.run.result.limit:
            return own.fault, True
        failures = self._public_failures(workspace)
        name, basic = next(failures, ("", None))
        if basic is None or basic.run.passed:
            return own.fault, not (own.run.crashed and name == check.name)
        if is_wrong_answer(basic.run) and _follows(own, basic):
            later = [failure for _, failure in failures]
            alike = sum(_follows(failure, basic) for failure in later)
            if alike >= max(_FEWEST_WITNESSES, _NEARLY_ALL * len(later)):
                summary = f"{own.fault.summary}, and most other checks fail with it"
                id = fault_id("run", *self.programs, "everything")
                return replace(own.fault, id=id, summary=summary), name == check.name
        if own.fault.id == basic.fault.id:
            return own.fault, name == check.name and not own.run.crashed
        return own.fault, True

    def _public_failures(self, workspace: Workspace) -> Iterator[tuple[str, _Failure | None]]:
        """Of the checks that run this program, in order, until one goes over a limit."""
        for check in workspace.assignment.checks:
            other = workspace.assignment.procedures[check.name]
            if isinstance(other, RunCheck) and other.programs == self.programs and not check.hidden:
                try:
                    failure = other.first_failure(check, workspace)
                except Unavailable:
                    return
                yield check.name, failure
                if failure and failure.run.result.limit:
                    return


def _with_suspects(outcomes: Sequence[Outcome], workspace: Workspace) -> tuple[Outcome, ...]:
    """The same scores, with more known of the faults of public checks."""
    from grader.checks.run.suspects import with_suspects

    ran = {name: failure and failure.run for name, failure in _FOUND[workspace].items()}
    checks: dict[tuple[str, ...], dict[str, RunCheck]] = {}
    for check in (one.check for one in outcomes if not one.check.hidden and one.check.name in ran):
        if isinstance(procedure := workspace.assignment.procedures[check.name], RunCheck):
            checks.setdefault(procedure.programs, {})[check.name] = procedure
    for names, own in checks.items():
        cases = {name: (one.cases, one.output) for name, one in own.items()}
        outcomes = with_suspects(outcomes, workspace, names, cases, ran)
    return tuple(outcomes)


def _naming_seed(fault: Fault, seed: int | None) -> Fault:
    remark = f"Random numbers started from the seed {seed}, so draw them just as the handout says."
    return replace(fault, detail=f"{fault.detail.rstrip('.')}. {remark}") if seed else fault


def _follows(failure: _Failure | None, basic: _Failure) -> bool:
    """It is wrong from its smallest input on, or gives the basic check's wrong answer to all."""
    if failure is None or not is_wrong_answer(failure.run):
        return False
    answers = {*failure.run.passed, printed(failure.run.result)}
    return not failure.run.passed or answers == {printed(basic.run.result)}


@dataclass(frozen=True, kw_only=True)
class Question:
    """A case that the reference completes."""

    case: Case
    prints: bool
    exits: bool

    @property
    def is_open(self) -> bool:
        return self.prints or self.exits or any(file.is_asked for file in self.case.writes)


@dataclass(frozen=True, kw_only=True)
class AskedRunCheck(Recorded):
    """A check that leaves some cases to the reference."""

    typed: RunCheck
    questions: tuple[Question, ...]
    template: Template
    generate: Generate | None
    writes: tuple[ExpectedFile, ...] = ()
    """Of a generated case."""

    @property
    def deliverables(self) -> tuple[str, ...]:
        return self.typed.deliverables

    def record(self, check: Check, reference: Workspace) -> Any:
        try:
            ask = cache(partial(_run, program_for(self.typed.programs, check, reference)))

            def answer(question: Question) -> dict[str, Any]:
                given, wanted = question.case.input, _wanted(question.case)
                result = ask(given, wanted)
                if question.prints and "prompts" in question.case.compare.ignore:
                    result = with_turns(
                        result, given.stdin, lambda some: ask(replace(given, stdin=some), wanted)
                    )
                return self._answer(question, result)

            def judged(point: Point) -> object:
                found = answer(self._generated(point))
                return found["prints"], found["exits"], found.get("writes")

            points = InputSearch(self.generate, judged).points() if self.generate else []
            generated = {one.case.input: one for one in map(self._generated, points)}.values()
            answers = [answer(question) for question in (*self.questions, *generated)]
            verify_written(answers)
            return answers
        except (Unavailable, ValueError) as reason:
            raise GraderError(f"{str(reason).rstrip('.')}.") from None

    def with_answers(self, answers: Any) -> RunCheck:
        cases = list(self.typed.cases)
        for index, answer in enumerate(answers):
            files = tuple(answer.get("files", {}).items())
            case = self._case(
                Input(tuple(answer["args"]), answer["stdin"], files, self.template.seed)
            )
            if index < len(self.questions):
                case = self.questions[index].case
            if answer["prints"] is not None:
                prints = same_as_reference(answer["prints"], self.typed.output, case.compare)
                case = replace(case, prints=prints)
            if reads := answer.get("reads"):
                whole = reads.get("text", answer["prints"])
                case = replace(case, reads=Reads(whole, tuple(reads["at"]), reads["past_end"]))
            if answer["exits"] is not None:
                case = replace(case, exits=answer["exits"])
            texts = answer.get("writes", {})
            writes = tuple(
                file.holding(texts[file.name]) if file.is_asked else file
                for file in case.writes
                if not file.is_asked or texts[file.name] is not None
            )
            cases.append(replace(case, writes=writes))
        return replace(self.typed, cases=tuple(cases))

    def _case(self, given: Input) -> Case:
        return Case(input=given, prints=None, writes=self.writes, compare=self.typed.compare)

    def _generated(self, point: Point) -> Question:
        assert self.generate
        case = self._case(self.template.fill({**self.generate.with_, **point}))
        return Question(case=case, prints=True, exits=self.generate.exit_status)

    def _answer(self, question: Question, result: Result) -> dict[str, Any]:
        given, text = question.case.input, printed(result)
        turns: dict[str, Any] = {}
        if question.prints and (reads := Reads.of(result)) and (given.stdin or reads.past_end):
            turns["reads"] = {"at": list(reads.offsets), "past_end": reads.past_end}
            if "prompts" in question.case.compare.ignore:
                turns["reads"]["text"], text = text, without_prompts(result)
        command = given.shell(f"./{self.typed.programs[0]}")
        unexpected_status = not question.exits and result.status != (question.case.exits or 0)
        if result.limit or unexpected_status:
            stderr = result.stderr[-STDERR_SHOWN:].decode(errors="replace")
            raise GraderError(f"It {result.description} on: {command}\n{stderr}".rstrip())
        if result.truncated:
            raise GraderError(f"It printed more than `value_kb` allows on: {command}")
        if question.prints:
            try:
                same_as_reference(text, self.typed.output, question.case.compare)
            except ValueError:
                raise GraderError(f"It printed {text[:80]!r}, not JSON, on: {command}") from None
        files = {
            "files": dict(given.files),
            "writes": reference_texts(question.case.writes, result, command),
        }
        return {
            **{key: texts for key, texts in files.items() if texts},
            **turns,
            "args": list(given.args),
            "stdin": given.stdin,
            "prints": text if question.prints else None,
            "exits": result.status if question.exits else None,
        }


def _wanted(case: Case) -> tuple[str, ...]:
    return tuple(file.name for file in case.writes)


def _run(program: WholeProgram, given: Input, wanted: tuple[str, ...]) -> Result:
    files = [SubmittedFile(name, text.encode()) for name, text in given.files]
    return program.run(given.args, given.stdin, files=files, wanted=wanted, seed=given.seed)
