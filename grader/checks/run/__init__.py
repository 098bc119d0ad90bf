"""`run` checks: a whole program in any language, judged by what it prints and how it ends."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from grader.checks.base import CheckForm, Context, Where
from grader.checks.expected import FROM_REFERENCE, read_matcher
from grader.checks.files.finding import verify_path
from grader.checks.run.cases import Case, Output, as_method
from grader.checks.run.generation import Generate
from grader.checks.run.inputs import Input, Template
from grader.checks.run.procedure import AskedRunCheck, Question, RunCheck
from grader.model.assignment import Form, Procedure

_LEFT_OUT = object()
"""For keys whose value may be null."""


@dataclass(frozen=True, kw_only=True)
class CaseForm(Form):
    with_: Mapping[str, Any] = field(default_factory=dict)
    """Other values for some of the check's variables."""
    args: tuple[Any, ...] | None = None
    stdin: Any = _LEFT_OUT
    prints: Any = _LEFT_OUT
    may_be_silent: bool = False
    """Printing nothing is right too."""
    exits: Any = None

    def __post_init__(self) -> None:
        if self.prints is _LEFT_OUT and self.exits is None:
            raise ValueError("A case needs `prints`, `exits` or both")
        if self.exits not in (None, FROM_REFERENCE) and type(self.exits) is not int:
            raise ValueError("`exits` must be a whole number or {from: reference}")


@dataclass(frozen=True, kw_only=True)
class RunForm(CheckForm):
    run: str
    """The program's path in the submission."""
    args: tuple[Any, ...] = ()
    stdin: Any = ""
    """Text is sent as it is, and anything else as one line of JSON."""
    variables: Mapping[str, Any] = field(default_factory=dict)
    """What `$name` stands for in `args` and `stdin`, unless a case says otherwise."""
    output: Output = "lines"
    cases: tuple[CaseForm, ...] = ()
    generate: Generate | None = None

    def __post_init__(self) -> None:
        verify_path(self.run.removeprefix("./"))
        if not (self.cases or self.generate):
            raise ValueError("A run check needs `cases`, `generate` or both")

    def prepare(self, context: Context) -> Procedure:
        template = Template(self.args, self.stdin, self.variables)
        questions = [
            self._question(("cases", index), case, template, context)
            for index, case in enumerate(self.cases)
        ]
        if plan := self.generate:
            first = {name: plan.choices(name)[0] for name in plan.vary}
            self._input(("generate",), template, {**plan.with_, **first}, context)
        asked = tuple(each for each in questions if each.prints or each.exits)
        cases = tuple(each.case for each in questions if not (each.prints or each.exits))
        typed = RunCheck(self.run.removeprefix("./"), self.output, cases)
        if not asked and not self.generate:
            return typed
        return AskedRunCheck(
            typed=typed, questions=asked, template=template, generate=self.generate
        )

    def _question(
        self, where: Where, form: CaseForm, template: Template, context: Context
    ) -> Question:
        if form.args is not None:
            template = replace(template, args=form.args)
        if form.stdin is not _LEFT_OUT:
            template = replace(template, stdin=form.stdin)
        asks_prints, asks_exits = form.prints == FROM_REFERENCE, form.exits == FROM_REFERENCE
        prints = None
        if form.prints is not _LEFT_OUT and not asks_prints:
            method = as_method(self.output)
            prints = read_matcher((*where, "prints"), form.prints, method, [], context)
        case = Case(
            input=self._input(where, template, form.with_, context),
            prints=prints,
            may_be_silent=form.may_be_silent,
            exits=None if asks_exits else form.exits,
        )
        return Question(case=case, prints=asks_prints, exits=asks_exits)

    def _input(
        self, where: Where, template: Template, values: Mapping[str, Any], context: Context
    ) -> Input:
        for name in values:
            if name not in self.variables:
                declared = f" Choose from: {', '.join(self.variables)}." if self.variables else ""
                context.complain(where, f"'{name}' is not under `variables`.{declared}")
        try:
            return template.fill(values)
        except ValueError as error:
            context.complain(where, str(error))
            return Input((), "")
