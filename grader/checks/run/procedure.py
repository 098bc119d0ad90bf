"""Carry out a `run` check, and ask the reference for what the check leaves to it."""

from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from grader.checks.base import failed, fault_id, needs_review, passed
from grader.checks.run.cases import Case, Mismatch, Output, printed, same_as_reference
from grader.checks.run.generation import Generate, Point, Search
from grader.checks.run.inputs import Input, Template
from grader.checks.run.program import WholeProgram
from grader.checks.run.scripts import Unavailable
from grader.checks.workspace import Workspace
from grader.model.errors import GraderError
from grader.model.outcomes import Check, Fault, Outcome
from grader.sandbox import Result

_STDERR_SHOWN = 2000
# One of these usually fails many checks, for a reason that none of them is about.
_SUMMARIES = {
    "stopped": "{program} went over a limit",
    "crashed": "{program} ended in an error",
    "not-json": "{program} printed something that is not JSON",
}


@dataclass(frozen=True)
class RunCheck:
    program: str
    output: Output
    cases: tuple[Case, ...]

    @property
    def deliverables(self) -> tuple[str, ...]:
        return (self.program,)

    def run(self, check: Check, workspace: Workspace) -> Outcome:
        """Stops at the first case that fails, since every run costs a process."""
        hangs = workspace.hangs(check)
        hangs.guard(check)
        try:
            program = WholeProgram(self.program, check, workspace)
            for case in self.cases:
                result = program.run(case.input)
                if mismatch := case.mismatch(result, self.output):
                    fault = self._fault(check, program, case, result, mismatch)
                    if result.limit == "time":
                        hangs.add(check, fault)
                    return failed(check, fault)
        except Unavailable as reason:
            return needs_review(check, f"{reason}, so a TA runs it.")
        return passed(check)

    def _fault(
        self, check: Check, program: WholeProgram, case: Case, result: Result, mismatch: Mismatch
    ) -> Fault:
        command = case.input.shell(program.typed)
        shared = _SUMMARIES.get(mismatch.kind)
        detail = mismatch.detail
        if mismatch.kind == "crashed" and program.taken_for_shell:
            detail += ". It has no #! line, so it was run as a shell script"
        scope = str(result.limit) if shared else check.name
        return Fault(
            id=fault_id("run", self.program, mismatch.kind, scope),
            summary=shared.format(program=self.program) if shared else check.about,
            detail=detail,
            transcript=tuple(f"$ {command}".split("\n")),
            reproduce=f"{command}\n",
            expected=mismatch.expected,
            actual=mismatch.actual,
            printed=result.stderr[-_STDERR_SHOWN:].decode(errors="replace"),
        )


@dataclass(frozen=True, kw_only=True)
class Question:
    """A case that the reference completes."""

    case: Case
    prints: bool
    exits: bool


@dataclass(frozen=True, kw_only=True)
class AskedRunCheck:
    """A `Recorded` procedure: a check that cannot grade until the reference has answered."""

    typed: RunCheck
    questions: tuple[Question, ...]
    template: Template
    generate: Generate | None

    @property
    def deliverables(self) -> tuple[str, ...]:
        return self.typed.deliverables

    def run(self, check: Check, workspace: Workspace) -> Outcome:
        raise GraderError(f"{check.name} needs the answer key. Use grader.load_assignment.")

    def record(self, check: Check, reference: Workspace) -> Any:
        try:
            ask = cache(WholeProgram(self.typed.program, check, reference).run)

            def answer(question: Question) -> dict[str, Any]:
                return self._answer(question, ask(question.case.input))

            def judged(point: Point) -> tuple[str | None, int | None]:
                found = answer(self._generated(point))
                return found["prints"], found["exits"]

            points = Search(self.generate, judged).points() if self.generate else []
            generated = dict.fromkeys(map(self._generated, points))
            return [answer(question) for question in (*self.questions, *generated)]
        except (Unavailable, ValueError) as reason:
            raise GraderError(f"{str(reason).rstrip('.')}.") from None

    def with_answers(self, answers: Any) -> RunCheck:
        cases = list(self.typed.cases)
        for index, answer in enumerate(answers):
            given = Input(tuple(answer["args"]), answer["stdin"])
            case = Case(input=given, prints=None)
            if index < len(self.questions):
                case = self.questions[index].case
            if answer["prints"] is not None:
                case = replace(case, prints=same_as_reference(answer["prints"], self.typed.output))
            if answer["exits"] is not None:
                case = replace(case, exits=answer["exits"])
            cases.append(case)
        return replace(self.typed, cases=tuple(cases))

    def _generated(self, point: Point) -> Question:
        assert self.generate
        case = Case(input=self.template.fill({**self.generate.with_, **point}), prints=None)
        return Question(case=case, prints=True, exits=self.generate.exit_status)

    def _answer(self, question: Question, result: Result) -> dict[str, Any]:
        given, text = question.case.input, printed(result)
        command = given.shell(f"./{self.typed.program}")
        unexpected_status = not question.exits and result.status != (question.case.exits or 0)
        if result.limit or unexpected_status:
            stderr = result.stderr[-_STDERR_SHOWN:].decode(errors="replace")
            raise GraderError(f"It {result.description} on: {command}\n{stderr}".rstrip())
        if result.truncated:
            raise GraderError(f"It printed more than `value_kb` allows on: {command}")
        if question.prints:
            try:
                same_as_reference(text, self.typed.output)
            except ValueError:
                raise GraderError(f"It printed {text[:80]!r}, not JSON, on: {command}") from None
        return {
            "args": list(given.args),
            "stdin": given.stdin,
            "prints": text if question.prints else None,
            "exits": result.status if question.exits else None,
        }
