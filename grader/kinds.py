"""What a kind of check is, and the list of them.

A kind is a `Kind` with its properties, a `CheckForm` subclass, which is its YAML, and the
`Procedure` that the form's `prepare` returns. A simple form is its own procedure.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from importlib import import_module
from typing import Any

from grader.model.assignment import Api, Form, LanguageSettings, Procedure
from grader.model.errors import GraderError
from grader.model.outcomes import Check, Outcome
from grader.typos import unknown_name

Where = tuple[str | int, ...]
"""Keys and list positions that lead from a check's mapping to one of its values."""


@dataclass(frozen=True, kw_only=True)
class Instance(Form):
    """Constructor arguments, named once for many checks."""

    new: str
    args: tuple[Any, ...] = ()
    name: str = ""
    """What the object is called in steps and transcripts. By default, its class in lower case."""


@dataclass(frozen=True, kw_only=True)
class Shorthand(Form):
    """A step in which each letter stands for one call."""

    call: str
    letters: Mapping[str, tuple[Any, ...]]
    """The arguments that each letter stands for. Spaces between letters are skipped."""
    shown_as: str | None = None
    """A method that takes the letters as text, which keeps transcripts short."""


@dataclass(frozen=True, kw_only=True)
class Context:
    """What a form may consult while it is prepared."""

    api: Api
    languages: Mapping[str, LanguageSettings]
    instances: Mapping[str, Instance]
    shorthands: Mapping[str, Shorthand]
    explorations: Mapping[str, Any]
    """Each a `checks.explore.space.Exploration`."""
    starters: tuple[str, ...]
    complain: Callable[[Where, str], None]
    """Report a mistake and carry on, so that all of them come at once."""
    read: Callable[[Where, str], bytes]
    """Read a file that the YAML names. A missing one is complained of, and reads as empty."""

    def known(self, where: Where, what: str, name: str, names: Iterable[str]) -> bool:
        """Whether `name` is among `names`. If not, complain and offer the nearest."""
        choices = list(names)
        if name not in choices:
            self.complain(where, unknown_name(what, name, choices))
        return name in choices


@dataclass(frozen=True, kw_only=True)
class CheckForm(Form, ABC):
    """The keys that every check has."""

    name: str
    about: str
    """What is right, as a plain sentence. It heads the failure in a report."""
    hint: str = ""
    points: float | None = None
    """Left out, the check has an equal share of what remains of its level's points."""
    hidden: bool = False
    needs: tuple[str, ...] = ()

    @abstractmethod
    def prepare(self, context: Context) -> Procedure:
        """Verify what the types alone cannot, and return what will grade."""


class Recorded(ABC):
    """A procedure that cannot grade until the answer key has given it the reference's values."""

    script = None

    def run(self, check: Check, workspace: Any) -> Outcome:
        raise GraderError(f"{check.name} needs the answer key: use grader.load_assignment.")

    @abstractmethod
    def record(self, check: Check, reference: Any) -> Any:
        """Ask the reference, in its `Workspace`. Returns JSON data, the same on every run."""

    @abstractmethod
    def with_answers(self, answers: Any) -> Procedure:
        """The procedure that grades by what `record` returned, with no reference."""


@dataclass(frozen=True)
class Kind:
    """Other code asks for these properties, and never compares a kind's name."""

    name: str
    """As reports write it."""
    key: str
    """The YAML key that marks a check as this kind."""
    form_path: str
    """`module:Class`, imported when an assignment first uses it."""
    automatic: bool = True
    """It looks at the submission."""
    manual: bool = False
    """A person gives its score."""
    behaviour: bool = False
    """Only working code should pass it: a starter file must not, and it can kill a mutant."""
    explored: bool = False
    """Its scenarios were found by search, so its sentence names no one rule."""
    batched: bool = False
    """Its procedures have a `script`, which runs in one batch with those of other checks."""
    names_files: bool = False
    """Its procedures list `deliverables`, such as `docs/`, which intake must not unwrap."""
    runs_programs: bool = False
    """Its `deliverables` are whole programs, whose toolchains a package brings."""
    has_tools: bool = False
    """Its procedures have `tools(assignment)`: files of this machine that a package carries."""
    requirements: tuple[str, ...] = ()
    """The libraries that a kit installs for it."""
    shares: tuple[str, ...] = ()
    """Keys of its own that would otherwise mark another kind."""

    def form(self) -> type[CheckForm]:
        module, _, name = self.form_path.partition(":")
        form: type[CheckForm] = getattr(import_module(module), name)
        return form


KINDS: dict[str, Kind] = {}
"""By name."""
_UNKNOWN = Kind("", "", "")


def register(*kinds: Kind) -> None:
    KINDS.update((kind.name, kind) for kind in kinds)


def kind_of(check: Check) -> Kind:
    """Stored results may hold a kind that is not registered here. It has the defaults."""
    return KINDS.get(check.kind, _UNKNOWN)


register(
    Kind("api", "api", "grader.checks.api:ApiForm"),
    Kind("calls", "steps", "grader.checks.calls:CallsForm", behaviour=True, batched=True),
    Kind("statistics", "statistics", "grader.checks.statistics:StatisticsForm", behaviour=True),
    Kind(
        "explore",
        "explore",
        "grader.checks.explore:ExploreForm",
        behaviour=True,
        explored=True,
        batched=True,
    ),
    Kind(
        "run",
        "run",
        "grader.checks.run.form:RunForm",
        behaviour=True,
        names_files=True,
        shares=("files",),
        runs_programs=True,
    ),
    Kind(
        "pytest",
        "pytest",
        "grader.checks.pytest:PytestForm",
        behaviour=True,
        requirements=("pytest>=8.4", "pytest-json-report>=1.5"),
    ),
    Kind("junit", "junit", "grader.checks.junit:JunitForm", behaviour=True, has_tools=True),
    Kind("source", "source", "grader.checks.source:SourceForm"),
    Kind("files", "files", "grader.checks.files:FilesForm", names_files=True),
    Kind(
        "diagram",
        "diagram",
        "grader.checks.diagram:DiagramForm",
        names_files=True,
        requirements=("defusedxml>=0.7.1",),
    ),
    Kind("rubric", "rubric", "grader.checks.staff:RubricForm", automatic=False, manual=True),
    Kind("withheld", "withheld", "grader.checks.staff:WithheldForm", automatic=False),
)
