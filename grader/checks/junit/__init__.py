"""`junit` checks: an instructor's own JUnit 4 or 5 file, run on a Java submission."""

from dataclasses import dataclass, replace

from grader.checks.file_of_tests import FileOfTests, FileOfTestsForm, Result
from grader.checks.junit.runner import run_suite
from grader.checks.junit.source import read_sources
from grader.kinds import Context
from grader.languages.java.jars import for_toolkit
from grader.model.assignment import Assignment, Procedure
from grader.model.outcomes import Check
from grader.workspace import Workspace


@dataclass(frozen=True, kw_only=True)
class JunitForm(FileOfTestsForm):
    junit: str
    """A file of JUnit 4 or 5 tests, which is compiled with the submission."""

    def prepare(self, context: Context) -> Procedure:
        suite = self.read_suite(context, "junit", self.junit, "java")
        if not suite.file.endswith(".java"):
            context.complain(("junit",), "Name a .java file. Compiled tests cannot be used.")
        elif suite.files[suite.file]:
            sources = read_sources(suite)
            if names := sources[0].names(sources):
                self.verify_names(context, names)
            else:
                context.complain(("junit",), f"{self.junit} has no test. Mark each with @Test.")
        # The tests of the class that the file is named after go by their own names.
        main = f"{suite.file.removesuffix('.java')}::"
        selected = tuple(name.removeprefix(main) for name in self.tests)
        weights = {name.removeprefix(main): weight for name, weight in self.weights.items()}
        return JunitTests(replace(suite, selected=selected), weights)


@dataclass(frozen=True)
class JunitTests(FileOfTests):
    def results(self, check: Check, workspace: Workspace) -> list[Result]:
        return run_suite(self.suite, check, workspace)

    def tools(self, assignment: Assignment) -> dict[str, bytes]:
        return for_toolkit(assignment, [one.unit.code for one in read_sources(self.suite)])
