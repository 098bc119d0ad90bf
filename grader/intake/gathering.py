"""Read entries into memory under an assignment's limits, opening archives on the way."""

import io
import posixpath
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from itertools import islice

from grader.intake import formats
from grader.intake.clutter import without_clutter
from grader.intake.entries import MB, Entry
from grader.intake.refusals import Refused
from grader.model.assignment import Assignment
from grader.model.submission import Commit, Refusal, SubmittedFile

MAX_LISTED = 200_000
"""Entries in one folder or archive, before compiled files and git's own are set aside."""


@dataclass
class Gathered:
    files: list[SubmittedFile] = field(default_factory=list)
    compiled: list[str] = field(default_factory=list)
    """Paths of stale compiler output, which is not read."""
    obstacles: list[Refusal] = field(default_factory=list)
    """What could not be read. It matters only if the work is not found elsewhere."""
    notices: list[str] = field(default_factory=list)
    commit: Commit | None = None


def gather(entries: Iterable[Entry], assignment: Assignment) -> Gathered:
    """Raises `Refused` where a limit is passed."""
    gatherer = _Gatherer(assignment)
    gatherer.add(entries, folder="", depth=0)
    return gatherer.gathered


class _Gatherer:
    def __init__(self, assignment: Assignment) -> None:
        self.assignment = assignment
        self.limits = assignment.limits
        self.gathered = Gathered()
        self.count = 0
        self.size = 0

    def add(self, entries: Iterable[Entry], folder: str, depth: int) -> None:
        listing = list(islice(entries, MAX_LISTED + 1))
        if len(listing) > MAX_LISTED:
            raise self._too_many()
        wanted = []
        for entry in sorted(without_clutter(listing), key=lambda entry: entry.path):
            entry = replace(entry, path=posixpath.join(folder, entry.path))
            if self.assignment.languages and entry.path.lower().endswith(formats.COMPILED_SUFFIXES):
                self.gathered.compiled.append(entry.path)
            else:
                self._charge(entry)
                wanted.append(entry)
        for entry in wanted:
            self._take(entry, depth)

    def _take(self, entry: Entry, depth: int) -> None:
        try:
            file = SubmittedFile(entry.path, entry.read(), entry.executable)
            members = self._members(file, depth)
        except Refused as refused:
            self.gathered.obstacles.append(refused.refusal)
            return
        if members is None:
            self.gathered.files.append(file)
        else:
            self.size -= entry.size
            self.add(members, posixpath.splitext(file.path)[0], depth + 1)

    def _members(self, file: SubmittedFile, depth: int) -> list[Entry] | None:
        if not formats.is_zip(file):
            return None
        if depth >= self.limits.archive_depth:
            raise Refused("too-deep", f"{file.path} lies too deep.")
        from grader.intake.zips import zip_entries

        return zip_entries(io.BytesIO(file.data), file.path)

    def _charge(self, entry: Entry) -> None:
        self.count += 1
        self.size += entry.size
        if self.count > self.limits.archive_files:
            raise self._too_many()
        if self.size > self.limits.archive_mb * MB:
            raise Refused("too-large", f"The submission is over {self.limits.archive_mb} MB.")

    def _too_many(self) -> Refused:
        return Refused("too-many-files", f"More than {self.limits.archive_files} files.")
