"""`rubric` checks: items that a person marks."""

from dataclasses import dataclass

from grader.checks.base import CheckForm, Context, needs_review
from grader.checks.workspace import Workspace
from grader.model.assignment import Procedure
from grader.model.outcomes import Check, Outcome


@dataclass(frozen=True, kw_only=True)
class RubricForm(CheckForm):
    rubric: str
    """What the TA looks for. Students read it too."""

    def prepare(self, context: Context) -> Procedure:
        return self

    def run(self, check: Check, workspace: Workspace) -> Outcome:
        return needs_review(check, self.rubric)
