"""The JVMs that run one submission's code, one after another."""

from collections.abc import Iterable

from grader.languages.java.jvm import OVERHEAD_MB, Jvm
from grader.languages.launch import Launch
from grader.languages.session import Session
from grader.model.assignment import Assignment
from grader.model.submission import SubmittedFile
from grader.sandbox import Process


class Hosts:
    def __init__(self, jvm: Jvm, assignment: Assignment, data: Iterable[SubmittedFile]) -> None:
        self._jvm = jvm
        self._heap_mb = assignment.limits.memory_mb
        self._launch = Launch(assignment, data, jvm.readable, OVERHEAD_MB)
        self._spare: Process | None = None
        self.session = Session(self._next, None, assignment.limits)
        """Give it its `setup` before it runs anything."""

    def start_early(self) -> None:
        """Let the first JVM start up while the compiler works."""
        try:
            self._spare = self._next()
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        self.session.close()
        spare, self._spare = self._spare, None
        if spare:
            spare.close()
        self._launch.close()

    def _next(self) -> Process:
        spare, self._spare = self._spare, None
        return spare or self._launch.start(
            lambda folder: self._jvm.command("Host", folder, self._heap_mb)
        )
