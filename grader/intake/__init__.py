"""A file, folder, zip or git repository to a `Submission`.

What is wrong with a submission becomes its `refusal`. A `GraderError` means that the call or
this machine is at fault.
"""

import hashlib
import os
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from grader.intake import why_missing
from grader.intake.choose import select
from grader.intake.entries import Entry, file_entry, folder_entries, held_entry, portable_name
from grader.intake.notebook_programs import with_programs
from grader.intake.refusals import Refused
from grader.intake.unpack import Gathered, gather
from grader.model.assignment import Assignment
from grader.model.errors import GraderError
from grader.model.submission import Submission, SubmittedFile

_MAX_OBSTACLES_SHOWN = 5


def read(path: str | os.PathLike[str], assignment: Assignment, id: str | None = None) -> Submission:
    """The `id` defaults to the name of the file or folder."""
    name, entries = _listed(path, assignment)
    return from_entries(id or portable_name(name), entries, assignment)


def sha256_of(path: str | os.PathLike[str], assignment: Assignment) -> str:
    """That of what `read` would return, without looking for the work among the files."""
    try:
        return _sha256(gather(_listed(path, assignment)[1], assignment))
    except Refused as refused:
        return _sha256(Gathered(obstacles=[refused.refusal]))


def _listed(path: str | os.PathLike[str], assignment: Assignment) -> tuple[str, Iterable[Entry]]:
    if not os.path.exists(path):
        raise GraderError(f"There is no file or folder {path}. Check the path of the submission.")
    place = Path(path)
    if place.is_dir():
        entries = folder_entries(place, keep_git=assignment.repository is not None)
        return os.path.basename(os.path.abspath(place)), entries
    return place.stem, [file_entry(place)]


def assemble(id: str, files: Iterable[SubmittedFile], assignment: Assignment) -> Submission:
    """Like `read`, for files that are already in memory."""
    return from_entries(id, map(held_entry, files), assignment)


def from_entries(id: str, entries: Iterable[Entry], assignment: Assignment) -> Submission:
    """Like `read`, for some entries of a folder or zip. Only those that matter are read."""
    try:
        gathered = gather(entries, assignment)
    except Refused as refused:
        sha256 = _sha256(Gathered(obstacles=[refused.refusal]))
        return Submission(id=id, sha256=sha256, files=(), refusal=refused.refusal)
    submission = Submission(
        id=id, sha256=_sha256(gathered), files=tuple(gathered.files), commit=gathered.commit
    )
    if assignment.languages:
        submission = _with_sources(submission, gathered, assignment)
    else:
        submission = replace(submission, refusal=why_missing.why_no_files(gathered))
    submission = with_programs(submission, assignment)
    unread = [o.detail for o in dict.fromkeys(gathered.obstacles) if o != submission.refusal]
    notices = (*gathered.notices, *submission.notices, *unread[:_MAX_OBSTACLES_SHOWN])
    return replace(submission, notices=notices)


def _with_sources(submission: Submission, gathered: Gathered, assignment: Assignment) -> Submission:
    try:
        selection = select(gathered, assignment)
    except Refused as refused:
        return replace(submission, refusal=refused.refusal)
    if selection is None:
        return replace(submission, refusal=why_missing.why_no_source(gathered, assignment))
    spoiled = why_missing.spoiled_work(gathered, assignment)
    if spoiled and selection.untouched:
        return replace(submission, refusal=spoiled)
    return replace(
        submission,
        language=selection.language,
        sources=selection.sources,
        extras=selection.extras,
        undecided=selection.undecided,
        notices=(*selection.notices, *([spoiled.detail] if spoiled else [])),
    )


def _sha256(gathered: Gathered) -> str:
    """The same for the same files, whether they come in a folder or a zip, and wherever."""
    digest = hashlib.sha256(gathered.commit.sha.encode() if gathered.commit else b"")
    for file in gathered.files:
        digest.update(f"\0{file.path}\0{len(file.data)}\0".encode())
        digest.update(file.data)
    if not gathered.files:
        digest.update(repr((gathered.compiled, gathered.obstacles)).encode())
    return digest.hexdigest()
