"""`withheld` checks: what stands for a hidden check in a student's kit."""

from dataclasses import dataclass
from typing import Literal

from grader.checks.base import CheckForm, Context
from grader.checks.workspace import Workspace
from grader.model.assignment import Procedure
from grader.model.outcomes import Check, Outcome, Status


@dataclass(frozen=True, kw_only=True)
class WithheldForm(CheckForm):
    withheld: Literal[True]

    def prepare(self, context: Context) -> Procedure:
        return self

    def run(self, check: Check, workspace: Workspace) -> Outcome:
        return Outcome(check, Status.NOT_RUN, message="Course staff run this hidden check.")
