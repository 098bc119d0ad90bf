"""What is stored of a class, beside each submission's `Outcomes`."""

from dataclasses import dataclass
from decimal import Decimal

from grader.classroom.downloads.handins import IdKind, Leftover
from grader.classroom.late import Lateness, StoredPolicy
from grader.model.outcomes import Level
from grader.model.report import LevelScore


@dataclass(frozen=True)
class RealName:
    """A roster's name for a student whom the download knows by a login or a run of letters."""

    student: str
    name: str


@dataclass(frozen=True, kw_only=True)
class Course:
    """The assignment and the download, as of the latest run."""

    assignment: str
    title: str
    max_score: Decimal
    levels: tuple[Level, ...]
    last_level: str | None
    layout: str
    strays: tuple[Leftover, ...]
    set_aside: tuple[Leftover, ...]
    suite: str = ""
    """A digest of the suite and its answers, when the whole class was last graded."""
    late: StoredPolicy | None = None
    """Of that run."""
    starters: tuple[str, ...] = ()
    """The `code_digest` of each starter file."""
    real_names: tuple[RealName, ...] = ()
    adding: tuple[str, ...] = ()
    """The submissions of the latest run, if that was `--add`."""


@dataclass(frozen=True, kw_only=True)
class Member:
    id: str
    name: str
    aliases: tuple[str, ...]
    folder: str
    """Under `students/`."""
    id_kind: IdKind = IdKind.USUAL


@dataclass(frozen=True)
class Enrolment:
    members: tuple[Member, ...]
    lateness: Lateness
    paths: tuple[str, ...] = ()
    """The files and folders that were graded, from the top of the download, as it names them."""
    added_from: str = ""
    """The path that `--add` was given."""

    @property
    def names(self) -> str:
        return ", ".join(member.name for member in self.members)


@dataclass(frozen=True)
class Concern:
    """A reason for staff to look at a submission."""

    heading: str
    detail: str


@dataclass(frozen=True, kw_only=True)
class Summary:
    """All that the gradebook, the class page and an export need of a report."""

    score: Decimal
    max_score: Decimal
    pending: Decimal
    not_run: Decimal
    """The part of `pending` that lies beyond the last level graded."""
    adjustments: Decimal
    levels: tuple[LevelScore, ...]
    language: str
    unmarked: int
    """How many checks wait for a person."""
    stale: bool
    errors: tuple[str, ...]
    concerns: tuple[Concern, ...]
    comments: tuple[str, ...]
    reasons: tuple[str, ...] = ()
    """Of the adjustments, each with its points."""
    code: tuple[str, ...] | None = None
    """The `code_digest` of each source file. None where an earlier release made the summary."""

    @property
    def reviewed(self) -> bool:
        return not self.unmarked and not self.stale


@dataclass(frozen=True, kw_only=True)
class StoredCause:
    """A cause as one student has it."""

    id: str
    level: str
    summary: str
    detail: str
    transcript: tuple[str, ...]
    hidden: bool
    points: Decimal
    explored: bool = False
    """Only scenarios that the grader found show it, and none that a person wrote."""


@dataclass(frozen=True)
class Attachment:
    """A file that a TA sees beside the source."""

    path: str
    media_type: str
    """Empty for a file that is only listed."""
    data: bytes


@dataclass(frozen=True, kw_only=True)
class Record:
    """A submission's row. The schema in `database` says what each fingerprint covers."""

    number: int
    id: str
    enrolment: Enrolment
    basis: str
    stamp: str
    digest: str
    files: str
    edition: str
    summary: Summary | None
    """None until it has been graded."""
