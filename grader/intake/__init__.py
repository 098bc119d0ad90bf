"""A file, folder, archive or git repository to a `Submission`."""

import hashlib
import os
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from grader.intake import formats
from grader.intake.entries import Entry, held_entry
from grader.intake.folders import file_entry, folder_entries, portable_name
from grader.intake.gathering import gather
from grader.intake.refusals import Refused
from grader.intake.selection import select
from grader.model.assignment import Assignment
from grader.model.errors import GraderError
from grader.model.submission import Submission, SubmittedFile


def read(path: str | os.PathLike[str], assignment: Assignment, id: str | None = None) -> Submission:
    """What is wrong with the submission becomes its `refusal`. A bad `path` is a `GraderError`."""
    path = Path(os.path.abspath(path))
    if not os.path.exists(path):
        raise GraderError(f"There is no file or folder {path}. Check the path of the submission.")
    if path.is_dir():
        return from_entries(id or portable_name(path.name), folder_entries(path), assignment)
    return from_entries(id or portable_name(path.stem), [file_entry(path)], assignment)


def assemble(id: str, files: Iterable[SubmittedFile], assignment: Assignment) -> Submission:
    """The same, for files that are already in memory."""
    return from_entries(id, map(held_entry, files), assignment)


def from_entries(id: str, entries: Iterable[Entry], assignment: Assignment) -> Submission:
    """The same, for entries of a folder or zip. Only those that matter are read."""
    files: list[SubmittedFile] = []
    try:
        gathered = gather(entries, assignment)
        files = gathered.files
        while (
            files
            and all("/" in f.path for f in files)
            and len({f.path.split("/")[0] for f in files}) == 1
        ):
            files = [replace(f, path=f.path.partition("/")[2]) for f in files]
        sha = hashlib.sha256(repr([(f.path, f.data) for f in files]).encode()).hexdigest()
        if not assignment.languages:
            return Submission(id=id, sha256=sha, files=tuple(files))
        if s := select(files, assignment):
            return Submission(
                id=id,
                sha256=sha,
                files=tuple(files),
                language=s.language,
                sources=s.sources,
                extras=s.extras,
                notices=s.notices,
            )
        for file in files:
            if why := formats.why_not_source(file, "the source file"):
                raise Refused(why.id, why.detail)
        raise Refused("missing-file", "No source file was found.")
    except Refused as refused:
        return Submission(
            id=id,
            sha256=hashlib.sha256(str(refused).encode()).hexdigest(),
            files=tuple(files),
            refusal=refused.refusal,
        )
