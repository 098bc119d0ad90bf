"""A Java submission: compiled by the warm compiler, and run in a JVM of its own."""

from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import PurePosixPath

from grader import sandbox
from grader.languages.base import Found, Program, Snippet
from grader.languages.java import literals, snippets
from grader.languages.java.compiler import compile_sources
from grader.languages.java.jdk import find_jdk
from grader.languages.java.jvm import prepare
from grader.languages.java.members import Members
from grader.languages.java.sources import gather
from grader.languages.session import Session
from grader.model.assignment import Assignment
from grader.model.calls import Call, Raised, Script, Trace, Value
from grader.model.submission import Submission


def build(assignment: Assignment, submission: Submission) -> Program:
    with ExitStack() as cleanup:
        return JavaProgram(assignment, submission, cleanup)


class JavaProgram:
    def __init__(self, assignment: Assignment, submission: Submission, cleanup: ExitStack) -> None:
        """Takes over `cleanup` once nothing can fail any more."""
        settings = assignment.languages["java"]
        jdk = find_jdk(settings.release)
        sandbox.prepare()
        self._assignment = assignment
        self._jvm = prepare(jdk)
        self._scratch = cleanup.enter_context(sandbox.Scratch())
        for path in settings.given:
            if not path.endswith(".java"):
                self._scratch.write(PurePosixPath(path).name, assignment.resources[path])
        # The first JVM starts up while the compiler works.
        self._spare: sandbox.Process | None = None
        self._spare = self._start()
        cleanup.callback(self._close_spare)

        sources = gather(assignment, submission)
        seconds = assignment.limits.build_seconds
        compiled = compile_sources(self._jvm, sources, settings.release, seconds)
        self.failure = compiled.failure
        self.slips = sources.slips
        self.notices = sources.notices
        self._package = sources.written[0].package if sources.written else settings.package
        self._members = Members(assignment, compiled.outline, sources.aliases)
        self._throwers: set[tuple[str, str]] = set()
        setup = {
            "classes": compiled.classes,
            "files": {PurePosixPath(unit.name).name: unit.name for unit in sources.written},
            "members": self._describe_members(),
        }
        self._session = Session(self._start, setup, assignment.limits)
        cleanup.callback(self._session.close)
        self._cleanup = cleanup.pop_all()

    def find(self, owner: str, member: str | None = None) -> Found:
        return self._members.find(owner, member)

    def run(self, script: Script) -> list[Trace]:
        traces = self._session.run(script)
        for calls, trace in zip(script.scenarios, traces, strict=False):
            if Raised in map(type, trace.replies):
                pairs = zip(calls, trace.replies, strict=False)
                self._throwers |= {(c.owner, c.member) for c, r in pairs if type(r) is Raised}
        return traces

    def snippet(self, calls: Sequence[Call]) -> Snippet:
        return snippets.write(calls, self._members, self._package, self._throwers)

    def literal(self, value: Value) -> str:
        return literals.literal(value)

    def close(self) -> None:
        self._cleanup.close()

    def _start(self) -> sandbox.Process:
        spare, self._spare = self._spare, None
        heap_mb, hidden = self._assignment.limits.memory_mb, (self._assignment.folder,)
        return spare or self._jvm.start("Host", self._scratch.path, heap_mb, hidden)

    def _close_spare(self) -> None:
        if self._spare:
            self._spare.close()

    def _describe_members(self) -> dict[str, object]:
        """What Member.java needs to find each member that can be called."""
        return {
            f"{owner}.{name}": {
                "class": holder.type.name,
                "name": member.overloads[0].name,
                "overloads": [
                    [each.owner.name, *(param.name for param in each.params)]
                    for each in member.overloads
                ],
            }
            for (owner, name), member in self._members.all.items()
            if member.overloads and (holder := self._members.class_of(owner))
        }
