"""Grading one submission of a class, which is the same in any process on any machine."""

import hashlib
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TypeAlias

from grader import engine, sandbox
from grader.classroom import codec
from grader.classroom.downloads.handins import Part
from grader.classroom.downloads.listing import FolderListing, Listing
from grader.classroom.records import Attachment, Member
from grader.classroom.student_reports import StudentReports, compose
from grader.intake import from_entries, read
from grader.intake.entries import MB, Entry
from grader.intake.formats import signature
from grader.intake.text import decode
from grader.model.assignment import Assignment
from grader.model.errors import GraderError
from grader.model.marks import Marks
from grader.model.outcomes import Outcome, Outcomes, Status, Subject
from grader.model.submission import Submission, SubmittedFile
from grader.version import VERSION

TEXT = "text/plain"
MOST_FILES = 60
MOST_BYTES = 40 * MB
MOST_TEXT_BYTES = MB // 2
_SVG = "image/svg+xml"


@dataclass(frozen=True, kw_only=True)
class Setting:
    """What is the same for the whole class."""

    assignment: Assignment
    level: str | None
    download: Path
    allow_unconfined: bool


@dataclass(frozen=True, kw_only=True)
class Job:
    id: str
    parts: tuple[Part, ...]
    members: tuple[Member, ...]
    marks: Marks
    deadline: str | None
    """Where the assignment reads git, this replaces its own deadline."""
    basis: str
    stamp: str
    known_digest: str
    """A submission with this digest has been graded on the same basis already."""
    submission: Submission | None = None
    """Read in advance, for a worker on another machine."""


@dataclass(frozen=True, kw_only=True)
class Result:
    digest: str
    files: str
    outcomes: bytes
    attachments: tuple[Attachment, ...]
    edition: StudentReports


Batch: TypeAlias = list[tuple[Job, Result | None]]
"""Jobs that finished while the last ones were being saved, so a slow disk holds nobody up."""


def require_confinement(allow_unconfined: bool, machine: str = "This machine") -> None:
    if not allow_unconfined and sandbox.isolation() != "confined":
        raise GraderError(
            f"{machine} cannot confine submissions, so they could read and change your files and "
            "one another's. Grade on Linux, or accept that with --allow-unconfined."
        )


def fetch(setting: Setting, listing: Listing, job: Job) -> Submission:
    return read_parts(listing, job.parts, _assignment(setting, job), job.id)


def read_parts(
    listing: Listing, parts: tuple[Part, ...], assignment: Assignment, id: str
) -> Submission:
    """Read a submission as `grader check` would, under the names that the student gave."""
    if isinstance(listing, FolderListing) and len(parts) == 1 and not parts[0].name:
        return read(listing.root / parts[0].item.path, assignment, id)
    return from_entries(id, _entries(listing, parts), assignment)


def grade(setting: Setting, job: Job, submission: Submission) -> Result | None:
    """None where the submission turns out to be unchanged."""
    facts = (submission.sha256, submission.commit, submission.refusal, submission.notices)
    digest = hashlib.sha256(codec.dumps(facts).encode()).hexdigest()
    if digest == job.known_digest:
        return None
    outcomes = engine.run(_assignment(setting, job), submission, setting.level)
    kept = choose(submission, setting.assignment.encoding)
    return _result(job, outcomes, digest, kept)


def failure(setting: Setting, job: Job, error: Exception) -> Result:
    """Every check ends in `error`, which costs the student nothing and is tried again."""
    assignment = setting.assignment
    message = sandbox.explain(error)
    subject = Subject(
        assignment=assignment.name,
        title=assignment.title,
        suite_sha256=assignment.sha256,
        grader_version=VERSION,
        submission_id=job.id,
        submission_sha256="",
        language=None,
        isolation="process",
        sources=(),
        commit=None,
        refused=False,
    )
    checks = tuple(Outcome(check, Status.ERROR, message=message) for check in assignment.checks)
    outcomes = Outcomes(subject=subject, levels=assignment.levels, checks=checks, notices=())
    return _result(job, outcomes, "", ())


def _result(job: Job, outcomes: Outcomes, digest: str, kept: tuple[Attachment, ...]) -> Result:
    return Result(
        digest=digest,
        files=outcomes.subject.submission_sha256,
        outcomes=zlib.compress(codec.dumps(outcomes).encode(), level=1),
        attachments=kept,
        edition=compose(outcomes, job.members, job.marks),
    )


def _assignment(setting: Setting, job: Job) -> Assignment:
    assignment = setting.assignment
    if assignment.repository is None or job.deadline is None:
        return assignment
    return replace(assignment, repository=replace(assignment.repository, deadline=job.deadline))


def _entries(listing: Listing, parts: tuple[Part, ...]) -> Iterator[Entry]:
    for part in parts:
        for file in listing.files(part.item):
            if not part.item.is_folder:
                # A name such as `..` must not become a path.
                yield replace(file, path=part.name) if part.name.strip(". ") else file
            elif len(parts) > 1:
                yield replace(file, path=f"{part.item.name}/{file.path}")
            else:
                yield file


def choose(submission: Submission, encoding: str) -> tuple[Attachment, ...]:
    """PDFs come first, then images, then text, each nearest the top folder first."""
    sources = {source.text for source in submission.sources}
    read = (_read(file, encoding) for file in submission.files)
    others = [a for a in read if a.media_type != TEXT or a.data.decode() not in sources]
    others.sort(key=lambda a: (not a.media_type, a.media_type[:5], a.path.count("/"), a.path))
    room = MOST_BYTES
    chosen = []
    for attachment in others[:MOST_FILES]:
        fits = len(attachment.data) <= room
        chosen.append(attachment if fits else Attachment(attachment.path, "", b""))
        room -= len(chosen[-1].data)
    if len(others) > MOST_FILES:
        chosen.append(Attachment(f"and {len(others) - MOST_FILES} more", "", b""))
    return tuple(chosen)


def _read(file: SubmittedFile, encoding: str) -> Attachment:
    # By content, since a name is the student's claim.
    if (kind := signature(file.data)) in ("pdf", "png", "jpeg", "gif", "webp"):
        media_type = "application/pdf" if kind == "pdf" else f"image/{kind}"
        return Attachment(file.path, media_type, file.data)
    if file.path.lower().endswith(".svg"):
        return Attachment(file.path, _SVG, file.data)
    if len(file.data) <= MOST_TEXT_BYTES and "\0" not in (text := decode(file.data, encoding).text):
        return Attachment(file.path, TEXT, text.encode(errors="replace"))
    return Attachment(file.path, "", b"")
