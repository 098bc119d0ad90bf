"""The one way to start a student's code."""

import os
import stat
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path

from grader import sandbox
from grader.languages.written import read_written
from grader.model.assignment import Assignment
from grader.model.submission import SubmittedFile
from grader.sandbox.policy import Command, PythonMain

_MOST_BUILT_BYTES = 256 << 20


class Launch:
    """Starts confined processes under the assignment's limits, with its references out of reach.

    Each gets a new folder that holds `files`, so that what stopped one does not stop the next.
    The folder lasts until the next start, or until `close`.
    """

    def __init__(
        self,
        assignment: Assignment,
        files: Iterable[SubmittedFile],
        readable: tuple[Path, ...] = (),
        runtime_mb: int = 0,
        env: Mapping[str, str] | None = None,
    ) -> None:
        """`runtime_mb` is the memory that the language's runtime needs beside the code's."""
        self._assignment = assignment
        self._files = tuple(files)
        self._readable = readable
        self._runtime_mb = runtime_mb
        self._env = env or {}
        self.seconds = assignment.limits.check_seconds
        """For one `run`."""
        self._scratch: sandbox.Scratch | None = None

    def with_env(self, env: Mapping[str, str]) -> "Launch":
        more = {**self._env, **env}
        return Launch(self._assignment, self._files, self._readable, self._runtime_mb, more)

    def start(self, command: Callable[[Path], Command]) -> sandbox.Process:
        """`command` is told the folder."""
        policy = self._new_policy(self._files)
        return sandbox.start(command(policy.scratch), policy)

    def run(
        self,
        command: Command,
        stdin: bytes,
        files: Sequence[SubmittedFile] = (),
        wanted: Sequence[str] = (),
    ) -> sandbox.Result:
        """Run a whole program to its end, with more `files`, and read back the `wanted` ones."""
        # A copy that was handed in would pass for a written file, or be appended to.
        taken = [*wanted, *(file.path for file in files)]
        kept = [file for file in self._files if not any(_clash(file.path, one) for one in taken)]

        def attempt(typed: bool) -> sandbox.Result:
            return sandbox.again_if_killed(
                lambda: self._run(command, stdin, [*kept, *files], wanted, typed)
            )

        result = attempt(typed=not isinstance(command, PythonMain))
        if result.unread.strip() and not result.limit:
            # A program that reads only what is already there never waits for a line.
            piped = attempt(typed=False)
            if piped.status == 0 and piped.stdout != result.stdout:
                return piped
        return result

    def _run(
        self,
        command: Command,
        stdin: bytes,
        files: Sequence[SubmittedFile],
        wanted: Sequence[str],
        typed: bool,
    ) -> sandbox.Result:
        limits = self._assignment.limits
        try:
            policy = self._new_policy(files)
            result = sandbox.run(
                command,
                policy,
                stdin=stdin,
                seconds=self.seconds,
                output_mb=limits.output_mb,
                keep_bytes=limits.value_kb * 1024,
                typed=typed,
            )
            before = {file.path for file in files}
            written = [read_written(policy.scratch, one, limits.value_kb, before) for one in wanted]
        finally:
            self.close()
        # The folder's name differs on every run, and means nothing to the student.
        folder = f"{policy.scratch}/".encode(errors="replace")
        return replace(result, stderr=result.stderr.replace(folder, b""), written=tuple(written))

    def build(self, command: Command) -> tuple[sandbox.Result, list[SubmittedFile]]:
        """Run a compiler to its end. Returns the files that it made or changed too."""

        def attempt() -> tuple[sandbox.Result, list[SubmittedFile]]:
            with closing(self):
                policy = self._new_policy(self._files)
                result = sandbox.run(command, policy, seconds=self._assignment.limits.build_seconds)
                before = {file.path: file.data for file in self._files}
                made = [
                    one for one in _files_in(policy.scratch) if before.get(one.path) != one.data
                ]
            folder = f"{policy.scratch}/".encode(errors="replace")
            return replace(result, stderr=result.stderr.replace(folder, b"")), made

        return sandbox.again_if_killed(attempt)

    def close(self) -> None:
        scratch, self._scratch = self._scratch, None
        if scratch:
            scratch.close()

    def _new_policy(self, files: Sequence[SubmittedFile]) -> sandbox.Policy:
        self.close()
        scratch = self._scratch = sandbox.Scratch()
        for file in files:
            scratch.write(file.path, file.data, file.executable)
        return sandbox.Policy(
            scratch=scratch.path,
            readable=self._readable,
            hidden=(self._assignment.folder, *self._assignment.references),
            memory_mb=self._assignment.limits.memory_mb + self._runtime_mb,
            env=self._env,
        )


def _clash(one: str, other: str) -> bool:
    """Whether one path is the other, or a folder above it."""
    return f"{one}/".startswith(f"{other}/") or other.startswith(f"{one}/")


def _files_in(folder: Path) -> Iterator[SubmittedFile]:
    """Plain files only: a link could lead to what the process itself may not read."""
    room = _MOST_BUILT_BYTES
    for parent, _, names in os.walk(folder):
        for path in (Path(parent, name) for name in sorted(names)):
            with suppress(OSError):
                about = path.lstat()
                if stat.S_ISREG(about.st_mode) and about.st_size <= room:
                    room -= about.st_size
                    data, name = path.read_bytes(), path.relative_to(folder).as_posix()
                    # A confined process cannot set a run bit.
                    yield SubmittedFile(name, data, executable=True)
