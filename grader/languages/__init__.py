"""The languages that submissions can be written in. Each is imported when first needed."""

from dataclasses import dataclass
from importlib import import_module

from grader.languages.base import Builder, Program
from grader.model.assignment import Assignment
from grader.model.submission import Submission


@dataclass(frozen=True)
class Language:
    """A language's package holds `program.build` and `facts.read`."""

    package: str
    suffix: str

    def build(self, assignment: Assignment, submission: Submission) -> Program:
        builder: Builder = import_module(f"{self.package}.program").build
        return builder(assignment, submission)


LANGUAGES = {
    "python": Language("grader.languages.python", ".py"),
    "java": Language("grader.languages.java", ".java"),
}
