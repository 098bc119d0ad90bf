"""`pytest` checks: an instructor's own test file, run on a Python submission."""

from dataclasses import dataclass
from pathlib import PurePosixPath

from grader.checks.file_of_tests import FileOfTests, FileOfTestsForm, Result
from grader.checks.pytest.runner import run_suite
from grader.checks.pytest.source import definitions, imported
from grader.kinds import Context
from grader.languages.facts import Unparsed
from grader.languages.python import PYTHON
from grader.model.assignment import Procedure
from grader.model.outcomes import Check
from grader.workspace import Workspace


@dataclass(frozen=True, kw_only=True)
class PytestForm(FileOfTestsForm):
    pytest: str
    """A file of pytest or unittest tests, which imports the submission by its name."""

    def prepare(self, context: Context) -> Procedure:
        suite = self.read_suite(context, "pytest", self.pytest, "python")
        if source := suite.files[suite.file]:
            try:
                self.verify_names(context, definitions(source))
            except (SyntaxError, ValueError) as error:
                context.complain(("pytest",), f"Fix {self.pytest} first: {error}.")
        return Tests(suite, self.weights)


@dataclass(frozen=True)
class Tests(FileOfTests):
    def needs_program(self, workspace: Workspace) -> bool:
        """A script that the tests only start may well end when it is imported."""
        sources = workspace.submission.sources
        modules = {PurePosixPath(source.name).stem for source in sources}
        tests = (data for name, data in self.suite.files.items() if name.endswith(PYTHON.suffix))
        if any(modules & imported(data) for data in tests):
            return True
        return any(isinstance(PYTHON.facts(source), Unparsed) for source in sources)

    def results(self, check: Check, workspace: Workspace) -> list[Result]:
        return run_suite(self.suite, check, workspace)
