"""Checks that are left to staff: `rubric` items, and `withheld` ones in a student's kit."""

from dataclasses import dataclass
from typing import Literal

from grader.kinds import CheckForm, Context
from grader.model.assignment import Procedure
from grader.model.outcomes import Check, Outcome, Status, needs_review
from grader.workspace import Workspace


@dataclass(frozen=True, kw_only=True)
class RubricForm(CheckForm):
    rubric: str
    """What the TA looks for. Students read it too."""

    def prepare(self, context: Context) -> Procedure:
        return self

    def run(self, check: Check, workspace: Workspace) -> Outcome:
        return needs_review(check, self.rubric)


@dataclass(frozen=True, kw_only=True)
class WithheldForm(CheckForm):
    withheld: Literal[True]

    def prepare(self, context: Context) -> Procedure:
        return self

    def run(self, check: Check, workspace: Workspace) -> Outcome:
        return Outcome(check, Status.NOT_RUN, message="Course staff run this hidden check.")
