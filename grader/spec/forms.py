"""The keys of assignment.yaml and of a suite file, and what makes assignment.yaml valid."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Literal

from grader.checks.explore.resolve import verify_explorations
from grader.checks.explore.space import Exploration
from grader.kinds import Context, Instance, Shorthand, Where
from grader.languages import LANGUAGES
from grader.languages.recipes import recipes
from grader.model.assignment import (
    CONSTRUCTOR,
    FUNCTIONS,
    Api,
    ApiClass,
    Form,
    LanguageSettings,
    Limits,
    Method,
    ProgramSettings,
    Repository,
)
from grader.model.types import BUILT_IN, parse_type
from grader.scenarios.matchers import type_remedy, verify_comparison
from grader.scenarios.steps import STEP_KEYS, verify_arguments


@dataclass(frozen=True, kw_only=True)
class AssignmentFile(Form):
    """Paths are relative to the folder that holds this file."""

    format: Literal[1]
    name: str
    """A short name, for reports and file names."""
    title: str = ""
    description: str | None = None
    """The handout for students."""
    suites: tuple[str, ...]
    """The files that hold the checks, lowest level first."""
    parts: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """Suites that are due together. `NAME@PART` stands for that part alone in any command."""
    languages: Mapping[str, LanguageSettings] = field(default_factory=dict)
    programs: Mapping[str, ProgramSettings] = field(default_factory=dict)
    """For `run` checks: more languages, or other commands for those that the grader knows."""
    references: tuple[str, ...] = ()
    """Model solutions. The first answers what a check leaves to the reference."""
    starters: tuple[str, ...] = ()
    """Files or folders that students start from."""
    samples: str | None = None
    """The file that lists example submissions with their verdicts."""
    equivalent_mutants: str | None = None
    """The file that lists mutants which no check can tell from the reference."""
    classes: Mapping[str, ApiClass] = field(default_factory=dict)
    functions: Mapping[str, Method] = field(default_factory=dict)
    instances: Mapping[str, Instance] = field(default_factory=dict)
    shorthands: Mapping[str, Shorthand] = field(default_factory=dict)
    explorations: Mapping[str, Exploration] = field(default_factory=dict)
    limits: Limits = field(default_factory=Limits)
    encoding: str = "cp1252"
    """Tried for a submitted file that has no byte-order mark and is not UTF-8."""
    repository: Repository | None = None
    repair_penalty: float | None = None
    """Grade code that does not compile as a repaired copy, for this percentage of its score."""
    suspects: bool = True
    """Whether a report marks the lines that a fault probably lies in."""


@dataclass(frozen=True, kw_only=True)
class SuiteFile(Form):
    format: Literal[1]
    level: str
    """Several files may add checks to one level. The first gives its title and points."""
    title: str = ""
    points: float | None = None
    """Left out, the level is worth the sum of its checks' own points."""
    checks: tuple[Any, ...]


def build_api(form: AssignmentFile) -> Api:
    functions = {FUNCTIONS: ApiClass(methods=form.functions)} if form.functions else {}
    return Api({**form.classes, **functions})


def verify_api(form: AssignmentFile, context: Context) -> bool:
    """Nothing else can be verified while a type or a class's ancestry makes no sense."""
    sound = True
    for place, text in _types(form):
        sound &= _verify_type(place, text, context)
    for where, method in _methods(form).items():
        for key in ("defaults", "keywords", "changes", "keeps"):
            for name in getattr(method, key):
                sound &= context.known((*where, key), "parameter", name, method.params)
    for name, declared in form.classes.items():
        where = ("classes", name, "extends")
        for parent in declared.extends:
            sound &= context.known(where, "class", parent, form.classes)
        ancestors = list(declared.extends)
        for ancestor in ancestors:
            further = form.classes.get(ancestor, ApiClass()).extends
            ancestors.extend(parent for parent in further if parent not in ancestors)
        if name in ancestors:
            context.complain(where, f"{name} extends itself. Break the circle.")
            sound = False
    return sound


def verify(form: AssignmentFile, context: Context) -> None:
    if form.repair_penalty is not None and not 0 <= form.repair_penalty <= 100:
        context.complain(("repair_penalty",), "'repair_penalty' is a percentage, from 0 to 100.")
    _verify_settings(form, context)
    for name, settings in form.programs.items():
        try:
            recipes({name: settings})
        except ValueError as error:
            context.complain(("programs", name), str(error))
    for name, declared in form.classes.items():
        _verify_name(("classes", name), name, context)
        for member, method in declared.methods.items():
            _verify_method(("classes", name, "methods", member), member, method, context)
    for member, method in form.functions.items():
        _verify_method(("functions", member), member, method, context)
    for where, method in _methods(form).items():
        _verify_passing(where, method, context)
    _verify_instances(form, context)
    _verify_shorthands(form, context)
    verify_explorations(context)


def _verify_settings(form: AssignmentFile, context: Context) -> None:
    if not re.fullmatch(r"\w[\w.-]*", form.name):
        context.complain(("name",), "Use letters, digits and dashes here, and the rest in `title`.")
    if not form.suites:
        context.complain(("suites",), "List at least one suite file.")
    if context.api.classes and not form.languages:
        context.complain((), "Add `languages`, to say which files hold the code.")
    for name, settings in form.languages.items():
        context.known(("languages", name), "language", name, LANGUAGES)
        if not settings.files:
            context.complain(("languages", name, "files"), "List at least one file.")
    try:
        b"a".decode(form.encoding, "replace")
    except (LookupError, ValueError):
        context.complain(("encoding",), f"'{form.encoding}' is no text encoding. Try cp1252.")
    if form.repository and form.repository.deadline and not _has_offset(form.repository.deadline):
        remedy = "Write the deadline with its offset, such as 2026-03-01T23:59:00+01:00."
        context.complain(("repository", "deadline"), remedy)


def _has_offset(time: str) -> bool:
    try:
        return datetime.fromisoformat(time).tzinfo is not None
    except ValueError:
        return False


def _verify_name(where: Where, name: str, context: Context) -> None:
    if not name.isidentifier() or name == CONSTRUCTOR:
        context.complain(where, f"'{name}' cannot be a name in code. Use letters, digits and _.")


def _methods(form: AssignmentFile) -> dict[Where, Method]:
    """A constructor's keys stand in its class."""
    methods: dict[Where, Method] = {("functions", n): one for n, one in form.functions.items()}
    for owner, declared in form.classes.items():
        methods["classes", owner] = Method(
            params=declared.constructor or {},
            defaults=declared.defaults,
            keywords=declared.keywords,
        )
        methods |= {("classes", owner, "methods", name): m for name, m in declared.methods.items()}
    return methods


def _types(form: AssignmentFile) -> Iterator[tuple[Where, str]]:
    for where, method in _methods(form).items():
        key = "constructor" if where[:-1] == ("classes",) else "params"
        yield (*where, "returns"), method.returns
        yield from (((*where, key, name), text) for name, text in method.params.items())


def _verify_passing(where: Where, method: Method, context: Context) -> None:
    names = list(method.params)
    for key, listed in (("defaults", method.defaults), ("keywords", method.keywords)):
        if listed and set(listed) != set(names[-len(listed) :]):
            context.complain((*where, key), f"Only the last parameters can be `{key}`. Move them.")
    for name, value in method.defaults.items():
        if value is not None and not (type_ := method.parameters[name]).accepts(value):
            remedy = type_remedy(value, type_)
            context.complain((*where, "defaults"), f"{name} is {type_}, not {value!r}. {remedy}")
    for name in method.changes:
        if name in method.keeps or name in method.defaults:
            remedy = "Take it out of `changes`, or out of `keeps` and `defaults`."
            context.complain((*where, "changes"), f"{name} must be passed and may change. {remedy}")
    for key, watched in (("changes", method.changes), ("keeps", method.keeps)):
        for name in watched:
            held = set(method.parameters[name].mentions())
            if not held <= set(BUILT_IN) - {"iterator", "function"}:
                remedy = "Call its accessors in a step, or declare it as a record."
                context.complain((*where, key), f"`{key}` cannot look inside {name}. {remedy}")
    if method.hashed and (len(names) != 1 or method.returns != "bool" or "methods" not in where):
        context.complain((*where, "hashed"), "`hashed` is for an `equals` method. Remove it here.")
    if method.lazy and "iterator" not in method.returned.names:
        context.complain((*where, "lazy"), '`lazy` needs a result such as "iterator[int]".')
    if "function" in method.returned.mentions():
        context.complain((*where, "returns"), "A returned function cannot be checked. Use a test.")


def _verify_type(where: Where, text: str, context: Context) -> bool:
    """Whether it parses."""
    try:
        names = parse_type(text).mentions()
    except ValueError as error:
        context.complain(where, str(error))
        return False
    for name in names:
        context.known(where, "type", name, [*BUILT_IN, *filter(None, context.api.classes)])
    return True


def _verify_method(where: Where, name: str, method: Method, context: Context) -> None:
    _verify_name(where, name, context)
    verify_comparison((*where, "compare"), method.compare, context)
    if "prompts" in method.compare.ignore:
        context.complain((*where, "compare"), "A result has no prompts. Take `prompts` out.")


def _verify_instances(form: AssignmentFile, context: Context) -> None:
    buildable = [name for name, one in form.classes.items() if one.constructor is not None]
    for name, instance in form.instances.items():
        where = ("instances", name)
        if instance.name:
            _verify_name((*where, "name"), instance.name, context)
        if context.known((*where, "new"), "class with a constructor", instance.new, buildable):
            constructor = context.api.members(instance.new)[CONSTRUCTOR]
            verify_arguments((*where, "args"), instance.new, constructor, instance.args, context)


def _verify_shorthands(form: AssignmentFile, context: Context) -> None:
    methods = {name: one for owner in form.classes.values() for name, one in owner.methods.items()}
    for name, shorthand in form.shorthands.items():
        where = ("shorthands", name)
        if name in STEP_KEYS:
            context.complain(where, f"'{name}' already means something in a step. Rename it.")
        if shorthand.shown_as:
            context.known((*where, "shown_as"), "method", shorthand.shown_as, methods)
        if not context.known((*where, "call"), "method", shorthand.call, methods):
            continue
        for letter, args in shorthand.letters.items():
            place = (*where, "letters", letter)
            if len(letter) != 1:
                context.complain(place, f"'{letter}' must be a single character.")
            verify_arguments(place, shorthand.call, methods[shorthand.call], args, context)
