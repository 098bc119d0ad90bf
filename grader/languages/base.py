"""What a language supplies to the checks."""

from collections.abc import Container, Sequence
from dataclasses import dataclass
from typing import Protocol

from grader.model.assignment import Assignment
from grader.model.calls import Call, Script, Trace, Value
from grader.model.outcomes import Finding
from grader.model.submission import Submission


@dataclass(frozen=True)
class Found:
    """How a class or member of the API turned out in the submission."""

    name: str | None
    """The student's spelling of it. None where it cannot be used; `flaws` then says why."""
    flaws: tuple[Finding, ...] = ()
    """Each way in which it differs from the API. A private method has one, yet can be called."""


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

    def close(self) -> None:
        """End every process and remove every file."""


class Builder(Protocol):
    """The `build` function of a language's `program` module."""

    def __call__(self, assignment: Assignment, submission: Submission) -> Program:
        """Raises `GraderError` only where the machine is at fault, as with no JDK."""
