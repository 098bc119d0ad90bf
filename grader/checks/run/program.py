"""A submission as a whole program, run on a fresh copy of its files each time."""

import errno
import shlex
from dataclasses import replace
from pathlib import Path, PurePosixPath

from grader import sandbox
from grader.checks.base import Blocked, fault_id
from grader.checks.files.finding import lookalikes
from grader.checks.run import scripts
from grader.checks.run.inputs import Input
from grader.checks.run.scripts import Unavailable
from grader.checks.workspace import Workspace
from grader.model.outcomes import Check, Fault
from grader.model.submission import SubmittedFile


class WholeProgram:
    """Raises `Blocked` if the program is missing, and `Unavailable` if it cannot run here."""

    def __init__(self, path: str, check: Check, workspace: Workspace) -> None:
        self._assignment = workspace.assignment
        original = _find(path, workspace.submission.files)
        if original.path != path:
            workspace.notice(check, f"{original.path} was run as {path}")
        program = scripts.repaired(original)
        if program.data != original.data:
            workspace.notice(check, f"{original.path} was run with Unix line ends and no BOM")
        self._interpreter = scripts.interpreter(program)

        # A project handed in one folder too deep runs from that folder.
        top = original.path.removesuffix(path) if original.path.endswith(f"/{path}") else ""
        self._path = original.path.removeprefix(top)
        self._files = [
            replace(scripts.repaired(file), path=file.path.removeprefix(top))
            for file in workspace.submission.files
            if file.path.startswith(top)
        ]
        marked = program.data.startswith(b"#!")
        self.taken_for_shell = not marked and "." not in self._path and bool(self._interpreter)
        starts_itself = marked and program == original
        words = [] if starts_itself else self._interpreter
        names = [*(Path(word).name for word in words[:1]), *words[1:]]
        self.typed = shlex.join([*names, f"./{original.path}"])
        """How the student would start it in a shell."""

    def run(self, given: Input) -> sandbox.Result:
        assignment, limits = self._assignment, self._assignment.limits
        with sandbox.Scratch() as scratch:
            for file in self._files:
                scratch.write(file.path, file.data, file.executable)
            policy = sandbox.Policy(
                scratch=scratch.path,
                readable=tuple(Path(word).resolve() for word in self._interpreter[:1]),
                hidden=(assignment.folder, *assignment.references),
                memory_mb=limits.memory_mb,
            )
            try:
                result = sandbox.run(
                    [*self._interpreter, f"./{self._path}", *given.args],
                    policy,
                    stdin=given.stdin.encode(),
                    seconds=limits.check_seconds,
                    output_mb=limits.output_mb,
                    keep_bytes=limits.value_kb * 1024,
                )
            except OSError as error:
                if error.errno != errno.ENOEXEC:
                    raise
                raise Unavailable(f"{self._path} was compiled for another processor") from None
            # The folder's name differs on every run, and means nothing to the student.
            stderr = result.stderr.replace(f"{scratch.path}/".encode(errors="replace"), b"")
        if not result.stdout and (tool := scripts.missing_tool(stderr.decode(errors="replace"))):
            raise Unavailable(f"{self._path} needs {tool}, which this machine does not have")
        return replace(result, stderr=stderr)


def _find(path: str, files: tuple[SubmittedFile, ...]) -> SubmittedFile:
    name = PurePosixPath(path).name
    for file in lookalikes(path, files):
        if PurePosixPath(file.path).name == name or scripts.is_program(file):
            return file
    raise Blocked(
        Fault(
            id=fault_id("missing", path),
            summary=f"The program {path} is missing",
            detail=f"The submission has no {path}, so there is nothing to run.",
        )
    )
