"""An assignment: what students write, and the checks that grade it."""

import re
import shlex
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar, Literal, Protocol

from grader.model.outcomes import Check, Level, Outcome
from grader.model.types import Type, parse_type
from grader.model.types import split_outside_brackets as split_outside_brackets

FUNCTIONS = ""
"""The owner of functions that belong to no class. In Java they are static methods."""

CONSTRUCTOR = "new"


class Form:
    """Base of every dataclass that is read from YAML.

    The spec loader validates these with pydantic, which they need not import: a cached
    assignment then loads without it. A `ValueError` from `__post_init__` is reported
    with the file and line of the mapping.
    """

    __pydantic_config__: ClassVar[dict[str, Any]] = {
        "extra": "forbid",
        "alias_generator": lambda name: name.removesuffix("_"),  # `as_` is written `as`
    }


@dataclass(frozen=True, kw_only=True)
class Limits(Form):
    """What one submission may use."""

    call_seconds: float = 1.0
    """CPU time for one call. Time asleep or waiting counts too."""
    check_seconds: float = 10.0
    """The same, for all the calls of one check, or for one run of a whole program."""
    build_seconds: float = 30.0
    """The same, for compiling."""
    hangs_per_level: int = 4
    """After this many timeouts in a level, its other checks are blocked."""
    memory_mb: int = 256
    output_mb: int = 16
    """Printing more than this in one check stops the program."""
    value_kb: int = 256
    """The largest value that a call may return."""
    archive_mb: int = 100
    """The size of a submission once it is unpacked."""
    archive_files: int = 5000
    archive_depth: int = 3
    """How deep zips may lie inside zips."""

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            if value <= 0:
                raise ValueError(f"{name} must be more than 0")


@dataclass(frozen=True, kw_only=True)
class Comparison(Form):
    """Which differences between a returned value and the expected one do not matter."""

    text: Literal["exact", "trimmed", "words"] = "exact"
    """`trimmed` ignores space at both ends; `words` all spacing and blank lines."""
    replace: Mapping[str, str] = field(default_factory=dict)
    """Regular expressions, replaced in both texts before they are compared."""
    tolerance: float = 1e-9
    """How far a float may be off."""
    skip: tuple[Literal["int", "float", "bool", "text"], ...] = ()
    """A result of one of these types is accepted whatever its value."""
    sign: bool = False
    """Only whether a number is below, at or above 0 counts, as for `compareTo`."""
    ignore: tuple[Literal["prompts", "case", "punctuation"], ...] = ()
    """In text. `prompts` is what a whole program prints just before it reads."""
    look_for: Literal["text", "text_and_numbers", "numbers", "only_numbers"] = "text"
    """In text. `numbers` are found in order among any words, and `only_numbers` allows no others.
    `text_and_numbers` compares it all, but the numbers by their value."""


@dataclass(frozen=True, kw_only=True)
class Method(Form):
    """A method or function. Its types are written as `model.types` says."""

    params: Mapping[str, str] = field(default_factory=dict)
    returns: str = "void"
    static: bool = False
    public: bool = True
    """Whether the method must be public, in a language that has access modifiers."""
    attribute: bool = False
    """Python reads it without calling: a property or a plain attribute."""
    compare: Comparison = Comparison()
    defaults: Mapping[str, Any] = field(default_factory=dict)
    """The last parameters, which a call may leave out, each with the value that it then has."""
    keywords: tuple[str, ...] = ()
    """The last parameters, which are passed by name in a language that can."""
    changes: tuple[str, ...] = ()
    """Parameters that it changes in place. Their values after the call are part of `result`."""
    keeps: tuple[str, ...] = ()
    """Parameters that it must not change."""
    hashed: bool = False
    """For `equals`: two objects that are equal must have the same hash."""
    lazy: bool = False
    """For a result of `iterator[T]`: a ready-made collection will not do."""

    @property
    def returned(self) -> Type:
        """As the code declares it."""
        return parse_type(self.returns)

    @property
    def result(self) -> Type:
        """What checks see: what it returns, then what it `changes`. Several make a tuple."""
        if not self.changes:
            return self.returned
        parts = [self.returned] * (self.returns != "void")
        parts += [parse_type(self.params[name]) for name in self.changes]
        return parts[0] if len(parts) == 1 else Type("tuple", tuple(parts))

    @property
    def has_result(self) -> bool:
        return self.returns != "void" or bool(self.changes)

    @property
    def required(self) -> int:
        """How many arguments a call must have."""
        return len(self.params) - len(self.defaults)

    def with_defaults(self, args: Sequence[Any]) -> tuple[Any, ...]:
        """A call's arguments and those that it leaves out, for a language without defaults."""
        rest = list(self.parameters.items())[len(args) :]
        return (*args, *(type_.convert(self.defaults[name]) for name, type_ in rest))

    @property
    def parameters(self) -> dict[str, Type]:
        return {name: parse_type(text) for name, text in self.params.items()}

    def arguments(self, values: Sequence[Any]) -> tuple[Any, ...]:
        """Values from YAML or an answer key, converted to the parameters' types."""
        return tuple(map(Type.convert, self.parameters.values(), values))


@dataclass(frozen=True, kw_only=True)
class ApiClass(Form):
    """A class or interface that checks may use."""

    constructor: Mapping[str, str] | None = None
    """Parameter names and types. Left out where checks never construct the class."""
    defaults: Mapping[str, Any] = field(default_factory=dict)
    keywords: tuple[str, ...] = ()
    """These two are the constructor's, as in `Method`."""
    methods: Mapping[str, Method] = field(default_factory=dict)
    extends: tuple[str, ...] = ()
    """Classes and interfaces that it must descend from. Their methods can be called on it."""
    public: bool = True
    given: bool = False
    """The assignment supplies it, so the student does not write it."""


@dataclass(frozen=True)
class Api:
    """Everything that checks may call, by owner: a class's name or `FUNCTIONS`."""

    classes: Mapping[str, ApiClass]

    def members(self, owner: str) -> Mapping[str, Method]:
        """The owner's methods, inherited ones too, and its constructor as `CONSTRUCTOR`."""
        if owner not in self._members:
            self._members[owner] = self._gather(owner)
        return self._members[owner]

    @cached_property
    def _members(self) -> dict[str, Mapping[str, Method]]:
        return {}

    def _gather(self, owner: str) -> dict[str, Method]:
        declared = self.classes[owner]
        members: dict[str, Method] = {}
        for parent in declared.extends:
            members |= self.members(parent)
        members.pop(CONSTRUCTOR, None)
        if declared.constructor is not None:
            members[CONSTRUCTOR] = Method(
                params=declared.constructor,
                returns=owner,
                public=declared.public,
                defaults=declared.defaults,
                keywords=declared.keywords,
            )
        return members | dict(declared.methods)


@dataclass(frozen=True, kw_only=True)
class LanguageSettings(Form):
    """How the assignment is handed in, in one language."""

    files: tuple[str, ...]
    """The files that students hand in. The first holds the functions, if there are any."""
    package: str = ""
    release: int = 11
    """The Java release that code is compiled for, whichever JDK is installed."""
    version: Literal["3.11", "3.12", "3.13", "3.14", "3.15"] | None = None
    """The newest Python that code may need, whichever is installed."""
    given: tuple[str, ...] = ()
    """Support files, which replace a student's copies of the same name."""
    allow: tuple[str, ...] = ()
    """Installed Python packages that a submission may import, beside the standard library."""
    jars: tuple[str, ...] = ()
    """Java libraries that submissions and tests are compiled and run with."""


@dataclass(frozen=True, kw_only=True)
class ProgramSettings(Form):
    """A language for `run` checks, or other commands for one that the grader knows.

    A command is split as a shell would, but run without one. In it `$main` is the program's file,
    `$stem` its bare name, `$sources` it and its helper files, and `$program` the file to make.
    """

    suffixes: tuple[str, ...] = ()
    build: str = ""
    run: str = ""
    apt: tuple[str, ...] = ()
    """The Debian and Ubuntu packages that workflows and Gradescope install for it."""

    def __post_init__(self) -> None:
        for suffix in self.suffixes:
            if not re.fullmatch(r"\.[\w+]+", suffix):
                raise ValueError(f"'{suffix}' must be a suffix with its dot, such as .rs")
        for package in self.apt:
            if not re.fullmatch(r"[a-z0-9][a-z0-9.+-]+", package):
                raise ValueError(f"'{package}' must be the name of one package, such as rustc")
        for command in filter(None, (self.build, self.run)):
            try:
                words = shlex.split(command)
            except ValueError:
                raise ValueError(f"Close the quotes in `{command}`") from None
            if not words or {"&&", "||", "|", ";", ">", "<"} & set(words):
                raise ValueError(f"`{command}` must be one command. For more, write sh -c '...'")
            for name in re.findall(r"\$\{?([a-z]+)", command.replace("$$", "")):
                if name not in ("main", "stem", "sources", "program", "runtime"):
                    raise ValueError(f"${name} is none of $main, $stem, $sources and $program")


@dataclass(frozen=True, kw_only=True)
class Repository(Form):
    """Read a git repository as it stood at a deadline, not its working files."""

    branch: str
    deadline: str | None = None
    """An ISO 8601 time with its offset, such as 2026-03-01T23:59:00+01:00."""


class Procedure(Protocol):
    """How one check is carried out. Each kind of check supplies its own; all can be pickled."""

    def run(self, check: Check, workspace: Any) -> Outcome:
        """Judge the submission in a `workspace.Workspace`."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Assignment:
    """A validated assignment. Grading reads nothing from its folder, so it can travel."""

    name: str
    title: str
    sha256: str
    """Covers the YAML and every file in `resources`."""
    languages: Mapping[str, LanguageSettings]
    """Empty where the work is a whole program in any language, or no code at all."""
    api: Api
    limits: Limits
    encoding: str
    """Tried for a file that has no byte-order mark and is not UTF-8."""
    repository: Repository | None
    levels: tuple[Level, ...]
    checks: tuple[Check, ...]
    procedures: Mapping[str, Procedure]
    """By the name of the check."""
    resources: Mapping[str, bytes]
    """The YAML files and those that grading needs, by their path as the YAML writes it."""
    folder: Path
    part: str | None = None
    """Set where only one part's suites were loaded."""
    suites: tuple[str, ...]
    description: Path | None
    references: tuple[Path, ...]
    """Model solutions, each a file or folder. The first answers what a check leaves to it."""
    starters: tuple[Path, ...]
    samples: Path | None
    """The YAML file that lists example submissions with their verdicts."""
    equivalent_mutants: Path | None
    repair_penalty: Decimal | None = None
    """In percent. None where code that does not compile is not repaired."""
    suspects: bool = True
    """Whether causes point at lines."""
    programs: Mapping[str, ProgramSettings] = field(default_factory=dict)
    warnings: tuple[str, ...] = ()
    """What the YAML says to no effect, each with its file and line."""

    @property
    def max_score(self) -> Decimal:
        return sum((check.points for check in self.checks), Decimal(0))
