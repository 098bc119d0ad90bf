"""Read entries into memory under an assignment's limits, opening archives on the way."""

import io
import posixpath
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fnmatch import fnmatchcase
from itertools import islice
from typing import IO, Any

from grader.intake import formats
from grader.intake.entries import MB, Entry, is_launcher, without_clutter
from grader.intake.refusals import Final, Refused
from grader.kinds import kind_of
from grader.model.assignment import Assignment, Repository
from grader.model.errors import GraderError
from grader.model.submission import Commit, Refusal, SubmittedFile

MAX_LISTED = 200_000
"""Names in all of a submission's folders and archives, whether or not they are read."""
PACKED_ALLOWANCE = 10
"""Archives and histories hold much that is never read, so they may be this many times larger."""
_TRIM = "Hand in only the files that the assignment asks for."


@dataclass
class Gathered:
    files: list[SubmittedFile] = field(default_factory=list)
    compiled: list[str] = field(default_factory=list)
    """Paths of compiler output, which is not read."""
    obstacles: list[Refusal] = field(default_factory=list)
    """What could not be read. It costs nothing where the work is found elsewhere."""
    notices: list[str] = field(default_factory=list)
    commit: Commit | None = None


def gather(entries: Iterable[Entry], assignment: Assignment) -> Gathered:
    """Raises `Refused` where a limit is passed, or a repository has no commit to grade."""
    try:
        return _Gatherer(assignment).gather(entries)
    except OSError as error:
        raise GraderError(
            f"Cannot unpack the submission: {error}. Make room in the temporary folder."
        ) from error


class _Gatherer:
    def __init__(self, assignment: Assignment) -> None:
        self.assignment = assignment
        self.limits = assignment.limits
        self.layout = Layout(assignment)
        self.gathered = Gathered()
        self.repository = assignment.repository
        """None while a commit is read: a repository that is stored in it is only a file."""
        self.committed: list[SubmittedFile] = []
        self.listed = self.count = self.size = self.packed_size = 0

    def gather(self, entries: Iterable[Entry]) -> Gathered:
        gathered = self.gathered
        files = self._read(entries, depth=0)
        if gathered.commit:
            files = self.committed
        elif self.repository and files:
            gathered.notices.append(
                "This is not a git repository, so its files were graded as they are, "
                "whenever they were written"
            )
        wrapping = self.layout.wrapping(files)
        gathered.files = without_clashes(moved(files, wrapping, ""))
        if commit := gathered.commit:
            history = tuple((path.removeprefix(wrapping), text) for path, text in commit.history)
            gathered.commit = replace(commit, history=history)
        return gathered

    def _read(self, entries: Iterable[Entry], depth: int) -> list[SubmittedFile]:
        listing = self._list(entries)
        if self.repository and self._read_repository(self.repository, listing, depth):
            return []
        wanted = self._admit(without_clutter(listing))
        files = []
        for entry in wanted:
            try:
                files += self._take(entry, depth, alone=len(wanted) == 1)
            except Final:
                raise
            except Refused as refused:
                self.gathered.obstacles.append(refused.refusal)
        return files

    def _list(self, entries: Iterable[Entry]) -> list[Entry]:
        listing = list(islice(entries, MAX_LISTED - self.listed + 1))
        self.listed += len(listing)
        if self.listed > MAX_LISTED:
            raise self._too_many()
        return sorted(listing, key=lambda entry: entry.path)

    def _admit(self, entries: list[Entry]) -> list[Entry]:
        """Count declared sizes before anything is read, so that a refusal is quick."""
        wanted = []
        for entry in entries:
            # A whole program in any language may need its compiled files.
            if self.assignment.languages and formats.is_compiled_name(entry.path):
                self.gathered.compiled.append(entry.path)
                continue
            wanted.append(entry)
            self.count += 1
            if entry.kind == "file" and formats.is_zip_name(entry.path):
                self._charge_packed(entry.size)
            elif entry.kind == "file":
                self.size += entry.size
        if self.count > self.limits.archive_files:
            raise self._too_many()
        if self.size > self.limits.archive_mb * MB:
            largest = max(wanted, key=lambda entry: entry.size)
            raise Final(
                "too-large",
                f"Unpacked, the submission is over the limit of {self.limits.archive_mb} MB: "
                f"{largest.path} alone has {largest.size / MB:,.1f} MB. {_TRIM}",
            )
        return wanted

    def _charge_packed(self, size: int) -> None:
        self.packed_size += size
        allowed_mb = self.limits.archive_mb * PACKED_ALLOWANCE
        if self.packed_size > allowed_mb * MB:
            raise Final(
                "too-large",
                f"The submission's archives and history are over the limit of {allowed_mb} MB. "
                + _TRIM,
            )

    def _too_many(self) -> Final:
        return Final(
            "too-many-files",
            f"The submission is over the limit of {self.limits.archive_files} files. {_TRIM}",
        )

    def _take(self, entry: Entry, depth: int, alone: bool) -> list[SubmittedFile]:
        if formats.is_zip_name(entry.path):
            from tempfile import SpooledTemporaryFile

            with SpooledTemporaryFile(max_size=4 * MB) as copy:
                entry.copy_to(copy)
                return self._unpack(entry.path, copy, depth)
        file = SubmittedFile(entry.path, entry.read(), entry.executable)
        if alone and formats.is_zip_in_disguise(file, or_jar=bool(self.assignment.languages)):
            return self._unpack(entry.path, io.BytesIO(file.data), depth)
        return [] if is_launcher(file) else [file]

    def _unpack(self, path: str, stream: IO[bytes], depth: int) -> list[SubmittedFile]:
        from grader.intake.zips import zip_entries

        if depth >= self.limits.archive_depth:
            raise Refused(
                "too-deep",
                f"{path} was not opened: the limit is {self.limits.archive_depth} zips inside "
                "each other. Zip the files once.",
            )
        name = posixpath.basename(path)
        return self.layout.unpacked(path, self._read(zip_entries(stream, name), depth + 1))

    def _read_repository(self, repository: Repository, listing: list[Entry], depth: int) -> bool:
        from grader.intake.git import find_store, snapshot

        store = find_store(without_clutter(listing, keep_git=True), self.layout)
        if store is None:
            return False
        if self.gathered.commit:
            raise Final("several-repositories", "Several zips hold a repository. Hand in only one.")
        self.repository = None
        self._charge_packed(store.size)
        with snapshot(store, repository) as (found, notices):
            self.committed = self._read(found.entries(), depth)
            self.gathered.commit = found.commit_for(file.path for file in self.committed)
            self.gathered.notices += notices
        self.repository = repository
        return True


class Layout:
    def __init__(self, assignment: Assignment) -> None:
        procedures: Mapping[str, Any] = assignment.procedures
        naming = (procedures[one.name] for one in assignment.checks if kind_of(one).names_files)
        paths = [path for one in naming for path in one.deliverables]
        paths += [name for settings in assignment.languages.values() for name in settings.files]
        self._top_names = {_top(posixpath.normpath(path)).casefold() for path in paths}

    def deliverables_in(self, paths: Iterable[str]) -> int:
        """How many of the names at the top are ones that the checks look for."""
        names = {_top(path).casefold() for path in paths}
        return sum(any(fnmatchcase(name, top) for top in self._top_names) for name in names)

    def wrapping(self, files: Sequence[SubmittedFile]) -> str:
        """The folders around everything, up to the depth at which most deliverables lie."""
        prefixes = [""]
        for names in zip(*(file.path.split("/")[:-1] for file in files), strict=False):
            if len(set(names)) > 1:
                break
            prefixes.append(f"{prefixes[-1]}{names[0]}/")
        return max(
            reversed(prefixes),
            key=lambda prefix: self.deliverables_in(file.path[len(prefix) :] for file in files),
        )

    def unpacked(self, archive: str, files: Sequence[SubmittedFile]) -> list[SubmittedFile]:
        """An archive becomes a folder, unless it holds deliverables to join those beside it."""
        folder, name = posixpath.split(archive)
        stem = posixpath.splitext(name)[0].strip(". ") or "archive"
        files = moved(files, "", f"{stem}/")
        wrapping = self.wrapping(files)
        if self.deliverables_in(file.path.removeprefix(wrapping) for file in files):
            files = moved(files, wrapping, "")
        return moved(files, "", posixpath.join(folder, ""))


def moved(files: Iterable[SubmittedFile], old: str, new: str) -> list[SubmittedFile]:
    return [replace(file, path=new + file.path.removeprefix(old)) for file in files]


def without_clashes(files: Sequence[SubmittedFile]) -> list[SubmittedFile]:
    """A zip can hold two files of one name, or a file named like a folder. A disk cannot."""
    folders = {folder for file in files for folder in _folders_of(file.path)}
    taken = folders | {file.path for file in files}
    placed: dict[str, SubmittedFile] = {}
    for number, file in enumerate(dict.fromkeys(files), 2):
        if file.path in placed or file.path in folders:
            stem, suffix = posixpath.splitext(file.path)
            while (path := f"{stem} ({number}){suffix}") in taken:
                number += len(files)
            file = replace(file, path=path)
        placed[file.path] = file
    return sorted(placed.values(), key=lambda file: file.path)


def _folders_of(path: str) -> list[str]:
    return [path[:at] for at, letter in enumerate(path) if letter == "/"]


def _top(path: str) -> str:
    return path.partition("/")[0]
