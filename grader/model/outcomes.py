"""What running the checks found. It needs no assignment beside it to be scored."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum
from typing import ClassVar, Literal, TypeAlias

from grader.model.submission import Commit, SourceFile

Isolation: TypeAlias = Literal["confined", "process"]


class Status(StrEnum):
    PASSED = "passed"
    FAILED = "failed"
    BLOCKED = "blocked"
    NEEDS_REVIEW = "needs-review"
    NOT_RUN = "not-run"
    ERROR = "error"

    @property
    def pending(self) -> bool:
        """The points are neither earned nor lost yet."""
        return self in (Status.NEEDS_REVIEW, Status.NOT_RUN, Status.ERROR)

    @property
    def lost(self) -> bool:
        return self in (Status.FAILED, Status.BLOCKED)


@dataclass(frozen=True)
class Level:
    name: str
    title: str


@dataclass(frozen=True, kw_only=True)
class Check:
    """What every kind of check has. Points are whole hundredths, so they add up exactly."""

    name: str
    kind: str
    level: str
    about: str
    points: Decimal
    hint: str = ""
    hidden: bool = False
    needs: tuple[str, ...] = ()
    """Earlier checks that block this one if they fail."""


@dataclass(frozen=True)
class Location:
    file: str
    line: int | None = None

    def __str__(self) -> str:
        return self.file if self.line is None else f"{self.file}, line {self.line}"


@dataclass(frozen=True)
class Suspect:
    """Lines of the student's own that a fault probably lies in, or where code is missing."""

    file: str
    line: int
    end_line: int

    MOST_LINES: ClassVar[int] = 6

    @classmethod
    def at(cls, locations: Iterable[Location]) -> "tuple[Suspect, ...]":
        """The first few lines, in their order. Neighbours are joined."""
        lines = [(one.file, one.line) for one in dict.fromkeys(locations) if one.line]
        del lines[cls.MOST_LINES :]
        suspects: dict[Suspect, None] = {}
        for file, line in lines:
            first = last = line
            while (file, first - 1) in lines:
                first -= 1
            while (file, last + 1) in lines:
                last += 1
            suspects[cls(file, first, last)] = None
        return tuple(suspects)


@dataclass(frozen=True)
class Finding:
    """A remark that stands beside a line of the source."""

    message: str
    location: Location | None = None
    points: Decimal = Decimal(0)
    """Deducted from its check, which never goes below zero."""
    id: str = ""
    """Unique in its check, and the same when the file is graded again: a TA overrules by it."""
    staff_only: bool = False


@dataclass(frozen=True)
class Picture:
    """An image that may come from the student's process: show it only through `<img>`."""

    title: str
    svg: str


@dataclass(frozen=True, kw_only=True)
class Drift:
    """A stretch of a failing scenario in which one accessor differs from the reference's."""

    family: str
    """The accessor's name, without what tells `getX` from `getY`."""
    flag: bool
    call: str
    """The method after which it began."""
    start: int
    end: int
    """Both count calls back from the failure, so 0 is an end that never came."""
    expected: str
    actual: str
    """How the value should have moved at the start, and how it did: `up`, `same`, `reset`."""
    idle: bool
    """That call should have changed nothing."""
    compound: bool = False
    """That call stands for many others, as the method that a shorthand is shown as does."""


@dataclass(frozen=True)
class Evidence:
    """The first wrong value of a scenario, in words that are the same in every language."""

    actions: tuple[str, ...]
    """The calls before it that may change state, such as `account.deposit(5)`."""
    member: str
    expected: str
    actual: str
    drifts: tuple[Drift, ...] = ()
    stale: bool = False
    """The wrong value is what the accessor gave before the last action."""
    idle: bool = False
    """The last action changed nothing of the reference's state."""
    ending: Literal["returned", "raised", "stopped"] = "returned"
    is_text: bool = False
    """Text was expected, and text or nothing came."""
    last_action: str = ""
    """The name of its method."""
    flag_actions: tuple[str, ...] = ()
    """The methods that were called with no arguments but true and false."""
    argument_words: tuple[str, ...] = ()
    """The words in the actions' text arguments."""
    is_pattern: bool = False
    """Any text that matches a pattern would have done."""
    error: str = ""
    """How a function's result is off, such as `too high`. Empty after any action."""
    size: int = 0
    """How large the arguments are."""
    call: str = ""
    """The failing call, where it has arguments."""


@dataclass(frozen=True)
class Line:
    """A line of a terminal: what the program printed there, and then what was typed."""

    printed: str = ""
    typed: str | None = None
    mark: tuple[int, int] | None = None
    """On the first line that differs: the stretch of `printed` that does, which may be empty."""
    note: str = ""
    """The grader's words in place of a line, such as `ends`."""


@dataclass(frozen=True)
class Exchange:
    expected: Line | None
    actual: Line | None

    @property
    def lines(self) -> tuple[Line, ...]:
        return tuple(line for line in (self.expected, self.actual) if line)


@dataclass(frozen=True)
class Dialogue:
    """A run of a whole program, beside the expected one."""

    rows: tuple[Exchange, ...]
    placed: bool
    """It is known where the program read each line."""
    free_prompts: bool = False


@dataclass(frozen=True, kw_only=True)
class Fault:
    """Why a check failed."""

    id: str
    """The same for every student who fails in this way. Equal ids are one cause."""
    summary: str
    """A plain sentence from the check's `about` or a template."""
    detail: str
    """What happened: `expected 2, got 3`."""
    location: Location | None = None
    transcript: tuple[str, ...] = ()
    """Lines that the student could have typed."""
    reproduce: str = ""
    """A whole program that shows the fault when it is run beside the submission."""
    expected: str | None = None
    actual: str | None = None
    printed: str = ""
    pictures: tuple[Picture, ...] = ()
    evidence: Evidence | None = None
    expected_text: str | None = None
    actual_text: str | None = None
    """Both are set, without quotes or escapes, where either is text of several lines."""
    dialogue: Dialogue | None = None
    """Shown after the transcript, which starts the program, in place of the values."""
    is_off_topic: bool = False
    """It has nothing to do with its check's rule and hint, as a crash has not."""
    origin: str = ""
    """The id of its cause, where that was found while the submission could still be run."""
    other_origins: tuple[str, ...] = ()
    """The ids of other causes that its check fails by too."""
    when: str = ""
    suspects: tuple[Suspect, ...] = ()


@dataclass(frozen=True)
class Outcome:
    check: Check
    status: Status
    score: Decimal = Decimal(0)
    message: str = ""
    fault: Fault | None = None
    """Set on every failed check, and on a blocked one to the fault that blocks it."""
    findings: tuple[Finding, ...] = ()
    blocked_by: str | None = None


@dataclass(frozen=True, kw_only=True)
class Subject:
    """Whose work was graded, against what, and how."""

    assignment: str
    title: str
    suite_sha256: str
    grader_version: str
    submission_id: str
    submission_sha256: str
    language: str | None
    isolation: Isolation
    sources: tuple[SourceFile, ...]
    commit: Commit | None
    refused: bool
    """Nothing in the submission could be graded."""
    undecided: bool = False
    """It is the unchanged starters of several languages. A notice says how to choose."""


STUB_MESSAGE = "this method does not compile"
"""What a method throws once a repair has stubbed it."""


@dataclass(frozen=True, kw_only=True)
class Repair:
    """A copy of the code was graded, in which slips were repaired or methods stubbed."""

    fault: Fault
    """The error and what was changed. The checks that it costs have a fault with its id."""
    penalty: Decimal
    """In percent of what the copy earned."""


@dataclass(frozen=True, kw_only=True)
class Outcomes:
    subject: Subject
    levels: tuple[Level, ...]
    checks: tuple[Outcome, ...]
    notices: tuple[str, ...]
    repair: Repair | None = None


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
