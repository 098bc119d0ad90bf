"""Reads a branch as it stood at a deadline, from a copy of the repository's objects and refs.

Only objects and refs are copied. Hooks, config, attributes, alternates, grafts and links
stay behind, so none of them can act.
"""

import os
import re
import shutil
import subprocess
import threading
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from itertools import dropwhile
from math import inf
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO

from grader.intake.entries import MB, Chunks, Entry, Kind, decoded_name, entry
from grader.intake.refusals import Final, listed
from grader.intake.unpack import Layout
from grader.model.assignment import Repository
from grader.model.errors import GraderError
from grader.model.submission import Commit

SECONDS = 60
MAX_OUTPUT = 24 * MB
_MAX_COMPARED = 100
_BUNDLE = "incoming.bundle"
_TABLES = "reftable/tables.list"
_DATA = re.compile(
    r"objects/[0-9a-f]{2}/[0-9a-f]{38,62}|objects/pack/[\w-]+\.(?:pack|idx)"
    r"|refs/heads/.+|refs/remotes/origin/.+|packed-refs|shallow"
    r"|reftable/(?:[\w-]+\.ref|tables\.list)"
)
_SHA256_NAME = re.compile(r"objects/(?:../[0-9a-f]{62}|pack/\w+-[0-9a-f]{64})")
MAX_MESSAGE = 1000
_BRANCH_FOLDERS = ("refs/heads/", "refs/remotes/origin/")
_TREE_LINE = re.compile(rb"(\d+) \w+ ([0-9a-f]+) +(\S+)\t([^\0]*)\0")
# One record of `log --raw -z`: a commit's id, or a change with the blob that it left.
_LOG_RECORD = re.compile(rb"\n?(?:([0-9a-f]+)|:[^\0]* ([0-9a-f]+) [A-Z]+\0([^\0]*))?\0")


def damaged(why: str) -> Final:
    return Final("damaged-repository", f"The repository cannot be read: {why}.")


class Git:
    def __init__(self, folder: Path) -> None:
        program = shutil.which("git")
        if program is None:
            raise GraderError("This assignment is handed in as a git repository. Install git.")
        self._command = [program, "--no-replace-objects", f"--git-dir={folder}"]
        self._folder = folder
        self._environment = {
            **{name: os.environ[name] for name in ("PATH", "SYSTEMROOT") if name in os.environ},
            "HOME": str(folder),
            "LC_ALL": "C",
            "GIT_CONFIG_NOSYSTEM": "1",
            "GIT_ALLOW_PROTOCOL": "none",
            # A few bytes of a pack can ask for gigabytes.
            "GIT_ALLOC_LIMIT": "512m",
        }

    def output(self, *arguments: str, feed: bytes = b"", may_be_cut: bool = False) -> bytes:
        """What a command prints, given all its input at once."""
        with self.running(*arguments) as (process, input, output):
            # A git that has already failed is told by its exit status.
            with suppress(OSError), input:
                input.write(feed)
            data = output.read(MAX_OUTPUT + 1)
            if len(data) > MAX_OUTPUT:
                if not may_be_cut:
                    raise damaged("it has too many files or commits")
            elif process.wait() and not may_be_cut:
                raise damaged("it is damaged, or parts of it are kept elsewhere")
        return data

    @contextmanager
    def running(
        self, *arguments: str
    ) -> Iterator[tuple[subprocess.Popen[bytes], IO[bytes], IO[bytes]]]:
        """The process, its input and its output. It ends with the block, or after `SECONDS`."""
        with subprocess.Popen(
            [*self._command, *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            cwd=self._folder,
            env=self._environment,
        ) as process:
            assert process.stdin and process.stdout
            watchdog = threading.Timer(SECONDS, process.kill)
            watchdog.start()
            try:
                yield process, process.stdin, process.stdout
            finally:
                watchdog.cancel()
                watchdog.join()
                process.kill()
                with suppress(OSError):
                    process.stdin.close()


@dataclass(frozen=True)
class GitFolder:
    parts: Mapping[str, Entry]
    """By their path in a bare repository."""

    @property
    def size(self) -> int:
        return sum(part.size for part in self.parts.values())

    def install(self, folder: Path) -> tuple[Git, dict[str, str]]:
        """Copy the data to an empty folder. Returns git there, and the commit of each ref."""
        git = Git(folder)
        for name in ("objects", "refs"):
            (folder / name).mkdir()
        for path, part in self.parts.items():
            _copy(part, folder / path)
        (folder / "HEAD").write_bytes(b"ref: refs/heads/unborn\n")
        (folder / "config").write_bytes(self._config(folder).encode())
        if _TABLES in self.parts:
            self._keep_tables_inside(folder)
        if _BUNDLE in self.parts:
            lines = git.output("bundle", "unbundle", _BUNDLE)
        else:
            lines = git.output("for-each-ref", "--format=%(objectname) %(refname)")
        refs = re.findall(r"^([0-9a-f]{40,64}) (.+)$", lines.decode(errors="replace"), re.M)
        return git, {name: sha for sha, name in refs}

    def _config(self, folder: Path) -> str:
        is_sha256 = any(map(_SHA256_NAME.match, self.parts))
        if _BUNDLE in self.parts:
            with (folder / _BUNDLE).open("rb") as bundle:
                is_sha256 = b"@object-format=sha256" in bundle.read(64)
        return (
            "[core]\nbare = true\nrepositoryformatversion = 1\n[pack]\nthreads = 1\n[extensions]\n"
            + ("objectformat = sha256\n" if is_sha256 else "")
            + ("refstorage = reftable\n" if _TABLES in self.parts else "")
        )

    def _keep_tables_inside(self, folder: Path) -> None:
        with (folder / _TABLES).open(encoding="ascii", errors="replace") as tables:
            if any(f"reftable/{line.strip()}" not in self.parts for line in tables):
                raise damaged("its list of branches is damaged")


def find_store(entries: Sequence[Entry], layout: Layout) -> GitFolder | None:
    """The checkout, bare repository or bundle nearest to the top."""
    files = {entry.path: entry for entry in entries if entry.kind == "file"}
    places = [place for path in files if (place := _place_marked_by(path, files)) is not None]
    if _work_lies_outside(places, files, layout):
        places = [place for place in places if not place.endswith("/.git/")]
    if not places:
        return None
    top = min(map(_depth, places))
    nearest = [place for place in places if _depth(place) == top]
    if len(nearest) > 1:
        raise Final(
            "several-repositories", f"{listed(nearest)} are each a repository. Hand in only one."
        )
    if nearest[0] in files:
        return GitFolder({_BUNDLE: files[nearest[0]]})
    inside = {
        path.removeprefix(nearest[0]): entry
        for path, entry in files.items()
        if path.startswith(nearest[0])
    }
    return GitFolder({path: entry for path, entry in inside.items() if _DATA.fullmatch(path)})


def _place_marked_by(path: str, files: Mapping[str, Entry]) -> str | None:
    """A bundle's path, or a git folder's with its closing slash."""
    if path.lower().endswith(".bundle"):
        return path
    if f"/{path}".endswith("/HEAD"):
        place = path.removesuffix("HEAD")
        if place.endswith(".git/") or f"{place}config" in files:
            return place
    return None


def _work_lies_outside(places: list[str], files: Mapping[str, Entry], layout: Layout) -> bool:
    """A library that was cloned into a plain folder is not the student's repository."""
    checkouts = tuple(place.removesuffix(".git/") for place in places[:_MAX_COMPARED])
    outside = (entry.name for path, entry in files.items() if not path.startswith(checkouts))
    return bool(layout.deliverables_in(outside))


def _depth(place: str) -> int:
    """A checkout comes before a bundle or another repository that lies in it."""
    path = f"/{place}".rstrip("/").removesuffix("/.git")
    return path.count("/")


def _copy(part: Entry, target: Path) -> None:
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with target.open("wb") as file:
            part.copy_to(file)
    except (FileExistsError, NotADirectoryError, IsADirectoryError, UnicodeError) as error:
        raise damaged(f"{part.path} cannot be a branch") from error


@dataclass(frozen=True)
class _Dated:
    sha: str
    seconds: int


class Checkout:
    """The files of one commit. They can be read until the `snapshot` block ends."""

    def __init__(self, git: Git, sha: str, ask: IO[bytes], answers: IO[bytes]) -> None:
        self._git, self._sha, self._ask, self._answers = git, sha, ask, answers
        self._versions: dict[tuple[bytes, bytes], str] = {}

    def entries(self) -> Iterator[Entry]:
        tree = self._git.output("ls-tree", "-r", "-l", "-z", self._sha)
        for line in _TREE_LINE.finditer(tree):
            mode, blob, size, raw_path = line.groups()
            # The other modes are symbolic links and submodules.
            kind: Kind = "file" if mode.startswith(b"100") else "link"
            if kind == "file" and not size.isdigit():
                raise damaged("some of its files are kept elsewhere")
            length = int(size) if kind == "file" else 0
            source = partial(self._chunks, blob, length)
            found = entry(decoded_name(raw_path), length, source, mode == b"100755", kind)
            self._versions[blob, raw_path] = found.path
            yield found

    def _chunks(self, blob: bytes, size: int) -> Chunks:
        try:
            self._ask.write(blob + b"\n")
            self._ask.flush()
        except OSError as error:
            raise damaged("one of its files is damaged") from error
        if self._answers.readline() != b"%s blob %d\n" % (blob, size):
            raise damaged("one of its files is damaged")
        data = self._answers.read(size)
        if self._answers.read(1) != b"\n":
            raise damaged("one of its files is damaged")
        yield data

    def commit_for(self, paths: Iterable[str]) -> Commit:
        """The commit, with the history of these paths."""
        wanted = set(paths)
        changers = {path: sha for path, sha in self._changers().items() if path in wanted}
        described = self._describe({self._sha, *changers.values()})
        history = tuple((path, described[sha][1]) for path, sha in sorted(changers.items()))
        return Commit(self._sha, *described[self._sha], history)

    def _changers(self) -> dict[str, str]:
        """For each path, the latest commit that left it as it is. A plain merge is no change."""
        options = ("--format=%H", "--raw", "-z", "-c", "--root", "--no-abbrev", "--no-renames")
        log = self._git.output("log", "--date-order", *options, self._sha, may_be_cut=True)
        changers: dict[str, str] = {}
        current = self._sha
        for record in _LOG_RECORD.finditer(log):
            sha, blob, raw_path = record.groups()
            if sha:
                current = sha.decode()
            elif path := self._versions.get((blob, raw_path)):
                changers.setdefault(path, current)
        return changers

    def _describe(self, shas: set[str]) -> dict[str, tuple[str, str]]:
        """Each commit's time and message."""
        options = ("--no-walk", "--stdin", "-z", "--format=%H %cI %B")
        log = self._git.output("log", *options, feed="\n".join(shas).encode())
        records = re.findall(r"([0-9a-f]+) (\S*) ([^\0]*)\0", log.decode(errors="replace"))
        described = {sha: (time, message.strip()[:MAX_MESSAGE]) for sha, time, message in records}
        if not shas <= described.keys():
            raise damaged("one of its commits is damaged")
        return described


@contextmanager
def snapshot(store: GitFolder, repository: Repository) -> Iterator[tuple[Checkout, list[str]]]:
    """The commit to grade, and notices that say why. Raises `Final` if there is none."""
    if not store.parts:
        raise Final("no-commit", "The repository has no commits. Commit your work, and push it.")
    with TemporaryDirectory(prefix="grader-git-") as folder:
        git, refs = store.install(Path(folder))
        sha, notices = _choose_commit(git, refs, repository)
        with git.running("cat-file", "--batch") as (_, ask, answers):
            yield Checkout(git, sha, ask, answers), notices


def _choose_commit(
    git: Git, refs: Mapping[str, str], repository: Repository
) -> tuple[str, list[str]]:
    branch, deadline = repository.branch, _deadline(repository)
    # A teacher's clone may be behind its origin, and a student's ahead of it.
    lines = [_first_parents(git, tip) for tip in _tips(refs, branch)]
    in_time = [_as_it_stood(line, deadline) for line in lines]
    chosen = max(in_time, key=lambda line: (line[0].seconds, len(line)) if line else (-1, 0))
    if not chosen and _is_shallow(git):
        raise damaged("it is a shallow clone, which lacks the commits before the deadline")
    if not chosen:
        raise Final(
            "no-commit",
            f"Every commit on {branch} is dated after the deadline, {repository.deadline}.",
        )
    sha = chosen[0].sha
    notices = [f"The branch {branch} was graded as it stood at commit {sha[:7]}"]
    late = {commit.sha for line in lines for commit in line if commit.seconds > deadline}
    if any(commit.sha in late for commit in chosen):
        notices.append(f"Commit {sha[:7]} is dated in time, but builds on one that is dated late")
    elif late:
        count = "1 commit was" if len(late) == 1 else f"{len(late)} commits were"
        notices.append(f"{count} made after the deadline, {repository.deadline}, and not graded")
    if len({line[0].sha for line in in_time if line}) > 1:
        notices.append(f"{branch} and origin/{branch} differ, so the newer of the two was graded")
    return sha, notices


def _tips(refs: Mapping[str, str], branch: str) -> list[str]:
    if tips := [refs[folder + branch] for folder in _BRANCH_FOLDERS if folder + branch in refs]:
        return list(dict.fromkeys(tips))
    names = {
        name.removeprefix(folder)
        for name in refs
        for folder in _BRANCH_FOLDERS
        if name.startswith(folder)
    } - {"HEAD"}
    others = f" It has {listed(sorted(names))}." if names else ""
    raise Final("no-branch", f"The repository has no branch {branch}.{others}")


def _first_parents(git: Git, tip: str) -> list[_Dated]:
    """Newest first. What was merged in counts from the day of the merge."""
    lines = git.output("rev-list", "--first-parent", "--timestamp", tip, "--").splitlines()
    if not lines:
        raise damaged("its branch holds no commit")
    return [_Dated(sha.decode(), int(seconds)) for seconds, sha in map(bytes.split, lines)]


def _as_it_stood(line: list[_Dated], deadline: float) -> list[_Dated]:
    return list(dropwhile(lambda commit: commit.seconds > deadline, line))


def _is_shallow(git: Git) -> bool:
    return git.output("rev-parse", "--is-shallow-repository").strip() == b"true"


def _deadline(repository: Repository) -> float:
    if repository.deadline is None:
        return inf
    with suppress(ValueError):
        if (moment := datetime.fromisoformat(repository.deadline)).tzinfo:
            return moment.timestamp()
    raise GraderError(
        f"The deadline '{repository.deadline}' in assignment.yaml is not a time with an offset. "
        "Write it like 2026-03-01T23:59:00+01:00."
    )
