"""Runs a check on the reference many times, to show answers that depend on chance."""

from time import monotonic

from grader.checks.base import Blocked
from grader.checks.workspace import Workspace
from grader.model.assignment import Procedure
from grader.model.outcomes import Check, Status

_RUNS = 100
"""A second run is not enough: a tossed coin agrees with the first half of the time."""
_SECONDS = 1.0
"""A slow check is run less often. No answer key or grade depends on this."""


def endings(check: Check, procedure: Procedure, reference: Workspace) -> set[Status]:
    """How the runs ended. They stop as soon as two differ."""

    def run() -> Status:
        try:
            return procedure.run(check, reference).status
        except Blocked:
            return Status.FAILED

    seen = {run()}
    deadline = monotonic() + _SECONDS
    for _ in range(_RUNS - 1):
        seen.add(run())
        if len(seen) > 1 or monotonic() > deadline:
            break
    return seen
