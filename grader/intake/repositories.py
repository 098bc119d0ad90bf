"""A branch as it stood at a deadline."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from itertools import dropwhile
from math import inf
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO

from grader.intake.entries import Chunks, Entry, Kind, decoded_name, entry
from grader.intake.git import Git, damaged
from grader.intake.refusals import Final, listed
from grader.intake.stores import Store
from grader.model.assignment import Repository
from grader.model.errors import GraderError
from grader.model.submission import Commit

MAX_MESSAGE = 1000

_BRANCH_FOLDERS = ("refs/heads/", "refs/remotes/origin/")
_TREE_LINE = re.compile(rb"(\d+) \w+ ([0-9a-f]+) +(\S+)\t([^\0]*)\0")
# One record of `log --raw -z`: a commit's id, or a change with the blob that it left.
_LOG_RECORD = re.compile(rb"\n?(?:([0-9a-f]+)|:[^\0]* ([0-9a-f]+) [A-Z]+\0([^\0]*))?\0")


@dataclass(frozen=True)
class _Dated:
    sha: str
    seconds: int


class Snapshot:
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
def snapshot(store: Store, repository: Repository) -> Iterator[tuple[Snapshot, list[str]]]:
    """The commit to grade, and notices that say why. Raises `Final` if there is none."""
    if not store.parts:
        raise Final("no-commit", "The repository has no commits. Commit your work, and push it.")
    with TemporaryDirectory(prefix="grader-git-") as folder:
        git, refs = store.install(Path(folder))
        sha, notices = _choose_commit(git, refs, repository)
        with git.running("cat-file", "--batch") as (_, ask, answers):
            yield Snapshot(git, sha, ask, answers), notices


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
