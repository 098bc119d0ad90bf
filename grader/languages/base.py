"""What a language supplies: a `Language`, and the `Program` that it builds of a submission."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import TYPE_CHECKING, Protocol

from grader.model.assignment import Assignment, LanguageSettings
from grader.model.calls import Call, Script, Trace, Value
from grader.model.errors import GraderError
from grader.model.outcomes import Finding
from grader.model.submission import SourceFile, Submission, SubmittedFile

if TYPE_CHECKING:
    from grader.languages.facts import Facts, Unparsed
    from grader.languages.outline import Example, Materials, Outline
    from grader.languages.probe import Probe
    from grader.languages.repair import Repairer

_TYPED_LINES_SHOWN = 20


@dataclass(frozen=True)
class Found:
    """How a class or member of the API turned out in the submission."""

    name: str | None
    """The student's spelling of it. None where it cannot be used; `flaws` then says why."""
    flaws: tuple[Finding, ...] = ()
    """Each way in which it differs from the API. A private method has one, yet can be called."""
    misspelt: tuple[str, str] | None = None
    """Where it is missing: a like name that the student wrote, and what that should be."""


@dataclass(frozen=True)
class Snippet:
    lines: tuple[str, ...]
    """One statement a call, as a student would type it. The last is a bare expression."""
    program: str
    """Runs beside the submission as it stands, and ends by printing the last call's result."""


class Program(Protocol):
    """A built submission. Its code runs only in a process of its own."""

    @property
    def failure(self) -> Finding | None:
        """Why none of it can run, such as the first compile error."""

    @property
    def slips(self) -> tuple[Finding, ...]:
        """Mistakes that were worked around, such as a wrong package."""

    @property
    def notices(self) -> tuple[str, ...]:
        """What was assumed, at no cost to the student."""

    def find(self, owner: str, member: str | None = None) -> Found:
        """Look up a member of the API, or with no member the class itself. Cheap to repeat."""

    def run(self, script: Script) -> list[Trace]:
        """Run each scenario from fresh state, static fields included.

        The list ends early with the first trace that was `Stopped`. The next run then
        gets a new process.
        """

    def snippet(self, calls: Sequence[Call], threw: Container[int] = ()) -> Snippet:
        """Write calls as code, in the student's own spelling.

        `threw` has the indexes of earlier calls that throw, which the program must survive.
        """

    def literal(self, value: Value) -> str:
        """Write a value as code, with text in double quotes and invisible characters escaped."""

    def probe(self) -> "Probe | None":
        """A copy to try edits on. None where it cannot be made."""

    def close(self) -> None:
        """End every process and remove every file."""


@dataclass(frozen=True)
class Mutant:
    """A source file with one small mistake."""

    file: str
    scope: str
    """The function that it is in, as `Class.method`."""
    line: int
    was: str
    becomes: str
    """The whole lines that change, from `line` on."""

    def apply(self, text: str) -> str:
        lines = text.split("\n")
        lines[self.line - 1 : self.line + self.was.count("\n")] = [self.becomes]
        return "\n".join(lines)

    def diff(self) -> str:
        lines = [
            f"{sign}{line}"
            for sign, text in (("-", self.was), ("+", self.becomes))
            for line in text.split("\n")
        ]
        return "\n".join([f"@@ {self.file}, line {self.line}, in {self.scope} @@", *lines])


@dataclass(frozen=True, kw_only=True)
class Toolchain:
    """What a machine needs beside the grader, as each package asks for it."""

    description: str
    """A line for a kit's README, in Markdown."""
    github_steps: str
    """Steps of a GitHub Actions job, as a YAML list."""
    debian_package: str
    gradescope_setup: str
    """Bash for setup.sh, which offers `$prefix` and `install_packages`."""
    gradescope_run: str = ""
    """Bash for run_autograder."""


class Language(ABC):
    """All that the toolkit knows of one language. Methods import what they need when called."""

    name: str
    """Its key under `languages` in assignment.yaml."""
    title: str
    suffix: str
    settings: tuple[str, ...] = ()
    """The keys of `LanguageSettings` that it reads, beside `files` and `given`."""

    comment: str
    string: str
    """Regular expressions, used with DOTALL. One that is never closed must match too."""
    definition: str
    """A regular expression whose last group is the name of a class or function being defined."""
    keywords: Sequence[str] = ()
    prompt: str = ""
    """Stands before a call that the student could type."""
    to_string: str = "toString"
    """The method that the API calls `toString`."""
    make_private: str = ""
    add_doc: str = ""
    """Sentences that end the findings of `private-fields` and `doc-comments`."""

    data_suffixes: tuple[str, ...] = (".txt", ".csv", ".json", ".dat")
    """The student's other files that the code can open."""
    package_files: tuple[str, ...] = ()
    """Files that describe a package and are no work, such as `__init__.py`. They may be empty."""
    clutter: tuple[str, ...] = ()
    """Files that tools write, in lower case. They are never read."""
    requirements: tuple[str, ...] = ()
    """The libraries that a kit installs for it."""
    has_mutants = False
    has_notebooks = False
    test_kind = ""
    """The key of the kind of check that runs an instructor's test file."""

    @abstractmethod
    def build(self, assignment: Assignment, submission: Submission) -> Program:
        """Raises `GraderError` only where the machine is at fault, as with no JDK."""

    def screen(self, assignment: Assignment, submission: Submission) -> Submission:
        """Adds notices or a refusal for code that needs another version of the language."""
        return submission

    def join_cells(self, cells: Mapping[int, str]) -> str:
        """A notebook's code cells, by number, as `model.cells` describes. See `has_notebooks`."""
        raise GraderError(f"Notebooks in {self.title} cannot be read.")

    def cells_left_out(self, notebook: SourceFile) -> list[str]:
        """A notice for each of the first few cells that do not parse."""
        return []

    def prewarm(self) -> None:
        """Start slow things early, for a submission that seems to be in it. Never raises."""
        return

    def toolchain(self, settings: LanguageSettings) -> Toolchain | None:
        return None

    def facts(self, source: SourceFile) -> "Facts | Unparsed":
        """For `source` checks."""
        raise GraderError(f"Source checks cannot read {self.title}.")

    def outline(self, materials: "Materials") -> "Outline":
        """The API and the files of an assignment, for `grader new`."""
        path = next(iter(materials.model))
        raise GraderError(f"{path}: `grader new` cannot read {self.title}. Write the YAML by hand.")

    def watch(
        self, assignment: Assignment, materials: "Materials", outline: "Outline"
    ) -> "list[Example]":
        """Run the tests on the model, confined, and return the calls of the API that they made.

        `assignment` is a draft of `outline`, with its API, its reference and no check of behaviour.
        """
        return []

    def mutants(self, source: SourceFile) -> Iterable[Mutant]:
        """For `grader validate --mutants`, where `has_mutants` is set."""
        return ()

    def compiles(self, assignment: Assignment, mutant: Submission) -> bool:
        """For a language whose `mutants` cannot tell from one file."""
        return True

    def probe_program(
        self, assignment: Assignment, files: Sequence[SubmittedFile], main: SubmittedFile
    ) -> "Probe | None":
        """As `Program.probe`, for a whole program that builds. It answers `probe.run_main`."""
        return None

    def repairer(self, assignment: Assignment) -> "Repairer | None":
        """For assignments with a `repair_penalty`."""
        return None

    def code_only(self, text: str) -> str:
        """The text with comments and literals turned into spaces. It need not compile."""
        return re.sub(
            f"{self.comment}|{self.string}", lambda found: blank(found[0]), text, flags=re.DOTALL
        )

    def data_files(self, assignment: Assignment, submission: Submission) -> list[SubmittedFile]:
        """What lies in the code's working folder. Given files replace the student's."""
        own = {f.path: f.data for f in submission.files if f.path.endswith(self.data_suffixes)}
        given = self.given_files(assignment).items()
        files = own | {name: data for name, data in given if not name.endswith(self.suffix)}
        return [SubmittedFile(path, data) for path, data in files.items()]

    def given_files(self, assignment: Assignment) -> dict[str, bytes]:
        paths = assignment.languages[self.name].given
        return {PurePosixPath(path).name: assignment.resources[path] for path in paths}

    def given_code(self, assignment: Assignment) -> dict[str, str]:
        return {
            name: data.decode("utf-8-sig", "replace")
            for name, data in self.given_files(assignment).items()
            if name.endswith(self.suffix)
        }


def typed_remark(call: Call, comment: str, literal: Callable[[str], str]) -> str:
    """Ends a call's line in a transcript, if the call has a standard input."""
    if call.stdin is None:
        return ""
    lines = [literal(line) for line in call.stdin.split("\n")[:-1]]
    if (more := len(lines) - _TYPED_LINES_SHOWN) > 1:
        lines[_TYPED_LINES_SHOWN:] = [f"and {more:,} more lines"]
    return f"  {comment} typed: {', '.join(lines) or 'nothing'}"


def blank(text: str) -> str:
    """Spaces in the shape of the text, so that what follows keeps its line and column."""
    return "\n".join(" " * len(line) for line in text.split("\n"))
