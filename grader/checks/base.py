"""What every kind of check builds on.

A kind is a `CheckForm` subclass, which is its YAML, and the `Procedure` that the form's
`prepare` returns. A simple kind is its own procedure.
"""

import hashlib
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, Protocol, runtime_checkable

from grader.model.assignment import Api, Form, LanguageSettings, Procedure
from grader.model.outcomes import Check, Fault, Finding, Outcome, Status

Where = tuple[str | int, ...]
"""Keys and list positions that lead from a check's mapping to one of its values."""


@dataclass(frozen=True, kw_only=True)
class Instance(Form):
    """Constructor arguments, named once for many checks."""

    new: str
    args: tuple[Any, ...] = ()
    name: str = ""
    """What the object is called in steps and transcripts. By default, its class in lower case."""


@dataclass(frozen=True, kw_only=True)
class Shorthand(Form):
    """A step in which each letter stands for one call."""

    call: str
    letters: Mapping[str, tuple[Any, ...]]
    """The arguments that each letter stands for. Spaces between letters are skipped."""
    shown_as: str | None = None
    """A method that takes the letters as text, which keeps transcripts short."""


@dataclass(frozen=True, kw_only=True)
class Context:
    """What a form may consult while it is prepared."""

    api: Api
    languages: Mapping[str, LanguageSettings]
    instances: Mapping[str, Instance]
    shorthands: Mapping[str, Shorthand]
    explorations: Mapping[str, Any]
    """Each a `checks.explore.plan.Exploration`."""
    starters: tuple[str, ...]
    complain: Callable[[Where, str], None]
    """Report a mistake and carry on, so that all of them come at once."""
    read: Callable[[Where, str], bytes]
    """Read a file that the YAML names. A missing one is complained of, and reads as empty."""

    def known(self, where: Where, what: str, name: str, names: Iterable[str]) -> bool:
        """Whether `name` is among `names`. If not, complain and offer the nearest."""
        choices = list(names)
        if name not in choices:
            self.complain(where, unknown_name(what, name, choices))
        return name in choices


def unknown_name(what: str, name: str, names: Iterable[str]) -> str:
    from difflib import get_close_matches

    by_folded = {choice.casefold(): choice for choice in names}
    nearest = get_close_matches(name.casefold(), by_folded, n=1)
    if nearest:
        return f"There is no {what} '{name}'. Did you mean '{by_folded[nearest[0]]}'?"
    if by_folded:
        return f"There is no {what} '{name}'. Choose from: {', '.join(by_folded.values())}."
    return f"There is no {what} '{name}'. Declare it in assignment.yaml."


@dataclass(frozen=True, kw_only=True)
class CheckForm(Form, ABC):
    """The keys that every check has."""

    name: str
    about: str
    """What is right, as a plain sentence. It heads the failure in a report."""
    hint: str = ""
    points: float | None = None
    """Left out, the check has an equal share of what remains of its level's points."""
    hidden: bool = False
    needs: tuple[str, ...] = ()

    @abstractmethod
    def prepare(self, context: Context) -> Procedure:
        """Verify what the types alone cannot, and return what will grade."""


@runtime_checkable
class Recorded(Protocol):
    """A procedure whose expected values come from the reference, by way of the answer key."""

    def record(self, check: Check, reference: Any) -> Any:
        """Ask the reference, in its `Workspace`. Returns JSON data, the same on every run."""

    def with_answers(self, answers: Any) -> Procedure:
        """The procedure that grades by what `record` returned, with no reference."""


class Blocked(Exception):
    """Raised by a procedure that cannot run because of a fault that others may share.

    The first check to meet the fault fails with it. Later ones are blocked, and name that check.
    """

    def __init__(self, fault: Fault) -> None:
        super().__init__(fault.detail)
        self.fault = fault


def fault_id(*parts: str) -> str:
    return hashlib.sha256("\0".join(parts).encode(errors="replace")).hexdigest()[:12]


def passed(check: Check, message: str = "", findings: tuple[Finding, ...] = ()) -> Outcome:
    return Outcome(check, Status.PASSED, check.points, message, findings=findings)


def failed(
    check: Check, fault: Fault, findings: tuple[Finding, ...] = (), score: Decimal = Decimal(0)
) -> Outcome:
    return Outcome(check, Status.FAILED, score, fault.detail, fault, findings)


def needs_review(check: Check, message: str, findings: tuple[Finding, ...] = ()) -> Outcome:
    return Outcome(check, Status.NEEDS_REVIEW, message=message, findings=findings)
