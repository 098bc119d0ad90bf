"""`pytest` checks: an instructor's own test file, run on a Python submission."""

from dataclasses import dataclass

from grader.checks.file_of_tests import FileOfTests, FileOfTestsForm, Result
from grader.checks.pytest.runner import run_suite
from grader.checks.pytest.source import definitions
from grader.kinds import Context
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
    def results(self, check: Check, workspace: Workspace) -> list[Result]:
        return run_suite(self.suite, check, workspace)
