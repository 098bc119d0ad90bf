"""A `run` check as it is written in YAML."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from grader.checks.run import AskedRunCheck, Question, RunCheck
from grader.checks.run.cases import (
    Case,
    Input,
    Output,
    Template,
    as_method,
)
from grader.checks.run.generation import Generate
from grader.checks.run.writes import (
    ExpectedFile,
    read_expected,
    verify_names,
)
from grader.intake.names import verify_path
from grader.kinds import CheckForm, Context, Where
from grader.languages.recipes import verify_seed
from grader.model.assignment import Comparison, Form, Procedure
from grader.scenarios.matchers import FROM_REFERENCE, is_number, read_matcher, verify_comparison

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
    files: Mapping[str, Any] = field(default_factory=dict)
    """Put in the program's folder, with the check's."""
    writes: Mapping[str, Any] = field(default_factory=dict)
    """The files that it must leave there, with the check's."""
    seed: int | None = None

    def __post_init__(self) -> None:
        if self.exits not in (None, FROM_REFERENCE) and type(self.exits) is not int:
            raise ValueError("`exits` must be a whole number or {from: reference}")


@dataclass(frozen=True, kw_only=True)
class RunForm(CheckForm):
    run: str | tuple[str, ...]
    """The program's path in the submission, or a list of which it has any one."""
    args: tuple[Any, ...] = ()
    stdin: Any = ""
    """Text is sent as it is, and anything else as one line of JSON."""
    variables: Mapping[str, Any] = field(default_factory=dict)
    """What `$name` stands for in `args` and `stdin`, unless a case says otherwise."""
    output: Output = "lines"
    compare: Comparison = field(default_factory=Comparison)
    files: Mapping[str, Any] = field(default_factory=dict)
    """The text of each file that is put in the program's folder."""
    writes: Mapping[str, Any] = field(default_factory=dict)
    """The files that every case must leave there."""
    seed: int | None = None
    """Where the program's random numbers start, unless a case says otherwise."""
    cases: tuple[CaseForm, ...] = ()
    generate: Generate | None = None

    def __post_init__(self) -> None:
        if not self._programs:
            raise ValueError("`run` needs the name of a program")
        for path in self._programs:
            verify_path(path)
        verify_names([*self.files, *self.writes])
        for case in self.cases:
            verify_names([*self.files, *self.writes, *case.files, *case.writes])
        for seed in (self.seed, *(case.seed for case in self.cases)):
            if seed is not None:
                verify_seed(seed, self._programs)
        if not (self.cases or self.generate):
            raise ValueError("A run check needs `cases`, `generate` or both")

    @property
    def _programs(self) -> tuple[str, ...]:
        paths = (self.run,) if isinstance(self.run, str) else self.run
        return tuple(path.removeprefix("./") for path in paths)

    def prepare(self, context: Context) -> Procedure:
        verify_comparison(("compare",), self.compare, context)
        template = Template(self.args, self.stdin, self.variables, self.files, self.seed)
        writes = self._writes((), self.writes, context)
        questions = [
            self._question(("cases", index), case, template, writes, context)
            for index, case in enumerate(self.cases)
        ]
        if plan := self.generate:
            first = {name: plan.choices(name)[0] for name in plan.vary}
            self._input(("generate",), template, {**plan.with_, **first}, context)
        asked = tuple(each for each in questions if each.is_open)
        cases = tuple(each.case for each in questions if not each.is_open)
        typed = RunCheck(self._programs, self.output, cases, self.compare)
        if not asked and not self.generate:
            return typed
        return AskedRunCheck(
            typed=typed,
            questions=asked,
            template=template,
            generate=self.generate,
            writes=tuple(writes.values()),
        )

    def _writes(
        self, where: Where, written: Mapping[str, Any], context: Context
    ) -> dict[str, ExpectedFile]:
        compare = as_method("words" if self.output == "words" else "lines", self.compare).compare
        return {
            name: read_expected((*where, "writes", name), name, one, compare, context)
            for name, one in written.items()
        }

    def _question(
        self,
        where: Where,
        form: CaseForm,
        template: Template,
        writes: Mapping[str, ExpectedFile],
        context: Context,
    ) -> Question:
        writes = {**writes, **self._writes(where, form.writes, context)}
        if form.prints is _LEFT_OUT and form.exits is None and not writes:
            context.complain(where, "A case needs `prints`, `exits` or `writes`.")
        template = replace(
            template, files={**template.files, **form.files}, seed=form.seed or self.seed
        )
        if form.args is not None:
            template = replace(template, args=form.args)
        if form.stdin is not _LEFT_OUT:
            template = replace(template, stdin=form.stdin)
        asks_prints, asks_exits = form.prints == FROM_REFERENCE, form.exits == FROM_REFERENCE
        prints = None
        if form.prints is not _LEFT_OUT and not asks_prints:
            method, due = as_method(self.output, self.compare), form.prints
            numbers = due if isinstance(due, list) else [due]
            by_number = self.output != "json" and self.compare.look_for.endswith("numbers")
            if by_number and numbers and all(map(is_number, numbers)):
                due = " ".join(map(str, numbers))
            prints = read_matcher((*where, "prints"), due, method, [], context)
        case = Case(
            input=self._input(where, template, form.with_, context),
            prints=prints,
            may_be_silent=form.may_be_silent,
            exits=None if asks_exits else form.exits,
            writes=tuple(writes.values()),
            compare=self.compare,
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
