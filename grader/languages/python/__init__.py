"""Python, as the rest of the toolkit sees it."""

import keyword
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from grader import sandbox
from grader.languages.base import Language, Mutant, Program
from grader.model.assignment import Assignment
from grader.model.submission import SourceFile, Submission, SubmittedFile

if TYPE_CHECKING:
    from grader.languages.facts import Facts, Unparsed
    from grader.languages.outline import Example, Materials, Outline
    from grader.languages.probe import Probe
    from grader.languages.repair import Repairer

HOST = sandbox.PythonMain("grader.languages.python.host.main")


class Python(Language):
    name = "python"
    title = "Python"
    suffix = ".py"
    settings = ("allow", "version")

    comment = r"#[^\n]*"
    string = "|".join(
        [rf"{quote * 3}(?:\\.|.)*?(?:{quote * 3}|\Z)" for quote in "\"'"]
        + [rf"{quote}(?:\\.|[^{quote}\\\n])*+{quote}?" for quote in "\"'"]
    )
    definition = r"(?m)^(?:class|def)[ \t]+(\w+)[ \t]*[(:\[]"
    keywords = keyword.kwlist
    prompt = ">>> "
    to_string = "__str__"
    make_private = "Start its name with an underscore."
    add_doc = 'Start its body with a """docstring""".'

    data_suffixes = (*Language.data_suffixes, ".ini", ".toml")
    package_files = ("__init__.py",)
    requirements = ("ruff>=0.17",)
    has_mutants = True
    has_notebooks = True
    test_kind = "pytest"

    def screen(self, assignment: Assignment, submission: Submission) -> Submission:
        from grader.languages.python.versions import screen

        return screen(assignment, submission)

    def build(self, assignment: Assignment, submission: Submission) -> Program:
        from grader.languages.python.program import build

        return build(assignment, submission)

    def join_cells(self, cells: Mapping[int, str]) -> str:
        from grader.languages.python.notebook import join_cells

        return join_cells(cells)

    def cells_left_out(self, notebook: SourceFile) -> list[str]:
        from grader.languages.python.notebook import notices, unparsed_cells

        return notices([notebook], (finding for finding, _ in unparsed_cells(notebook)))

    def probe_program(
        self, assignment: Assignment, files: Sequence[SubmittedFile], main: SubmittedFile
    ) -> "Probe | None":
        from grader.languages.python.program import probe_program

        return probe_program(assignment, files, main)

    def prewarm(self) -> None:
        with suppress(OSError):
            sandbox.prepare(HOST)

    def repairer(self, assignment: Assignment) -> "Repairer":
        from grader.languages.python.repair import PythonRepairer

        return PythonRepairer(assignment)

    def facts(self, source: SourceFile) -> "Facts | Unparsed":
        from grader.languages.python.facts import read

        return read(source)

    def outline(self, materials: "Materials") -> "Outline":
        from grader.languages.python.outline import read

        return read(materials)

    def watch(
        self, assignment: Assignment, materials: "Materials", outline: "Outline"
    ) -> "list[Example]":
        from grader.languages.python.watch import watch

        return watch(assignment, materials, outline)

    def mutants(self, source: SourceFile) -> Iterable[Mutant]:
        from grader.languages.python.mutants import mutants_of

        return mutants_of(source)


PYTHON = Python()
