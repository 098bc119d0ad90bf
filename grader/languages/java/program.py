"""A Java submission: compiled by the warm compiler, and run in a JVM of its own."""

from collections.abc import Container, Sequence
from contextlib import ExitStack
from functools import lru_cache, partial
from pathlib import PurePosixPath

from grader import sandbox
from grader.languages.base import Found, Program, Snippet
from grader.languages.java import JAVA, snippets
from grader.languages.java.building import Build, build_sources
from grader.languages.java.compiler import start_compiler
from grader.languages.java.hosts import Hosts
from grader.languages.java.jdk import find_jdk
from grader.languages.java.jvm import Jvm, prepare
from grader.languages.java.members import Members
from grader.languages.java.sources import Sources, gather
from grader.languages.probe import Probe
from grader.model.assignment import Assignment, Method
from grader.model.calls import Call, Script, Stopped, Trace, Value
from grader.model.submission import Submission

_STILL_LOADING = "was still setting up the static fields of "


def build(assignment: Assignment, submission: Submission) -> Program:
    with ExitStack() as cleanup:
        return JavaProgram(assignment, submission, cleanup)


def compiles(assignment: Assignment, submission: Submission) -> bool:
    sandbox.prepare()
    jvm = prepare(find_jdk(assignment.languages["java"].release))
    _, built, _ = compile_submission(jvm, assignment, submission)
    return not (built.failure or built.lost)


def jvm_for(assignment: Assignment) -> Jvm:
    settings = assignment.languages["java"]
    jvm = prepare(find_jdk(settings.release))
    if not settings.jars:
        return jvm
    from grader.languages.java.jars import listed

    return jvm.with_libraries(listed(assignment))


@lru_cache(maxsize=1)
def compile_submission(
    jvm: Jvm, assignment: Assignment, submission: Submission
) -> tuple[Sources, Build, Members]:
    """Remembers one submission, since hidden checks have a program of their own."""
    sources = gather(assignment, submission)
    built = build_sources(jvm, assignment, sources)
    return sources, built, Members(assignment, built.compiled.outline, sources.aliases, built.lost)


class JavaProgram:
    """See `Program`."""

    def __init__(self, assignment: Assignment, submission: Submission, cleanup: ExitStack) -> None:
        """`cleanup` closes what was started, unless all goes well."""
        sandbox.prepare()
        self._assignment = assignment
        self._jvm = jvm_for(assignment)
        start_compiler(self._jvm)
        data = JAVA.data_files(assignment, submission)
        self._new_hosts = partial(Hosts, self._jvm, assignment, data)
        self._hosts = self._new_hosts()
        if assignment.api.classes:  # Else nothing calls it: JUnit has a JVM of its own.
            self._hosts.start_early()
        cleanup.callback(self.close)

        sources, built, self._members = compile_submission(self._jvm, assignment, submission)
        self.failure = built.failure
        self.slips = (*built.slips, *sources.slips)
        self.notices = sources.notices
        self._package = sources.written[0].package
        self._units = built.units
        self._files = tuple(unit.name for unit in built.units)
        self._own = {unit.name for unit in sources.written}
        self._endless: list[str] = []
        """How initialisers ran out of time. Later hosts do not wait for those again."""
        seconds = assignment.limits.check_seconds / 2
        self._setup = {
            "loading": {
                "millis": round(seconds * 1000),
                "overdue": f"{_STILL_LOADING}{{}} after {seconds:g} s",
                "endless": self._endless,
            },
            "classes": built.compiled.classes,
            "files": {PurePosixPath(unit.name).name: unit.name for unit in sources.written},
            "members": self._describe_members(),
        }
        self._hosts.session.setup = self._setup
        cleanup.pop_all()

    def find(self, owner: str, member: str | None = None) -> Found:
        return self._members.find(owner, member)

    def run(self, script: Script) -> list[Trace]:
        traces = self._hosts.session.run(script)
        last = traces[-1].replies[-1] if traces and traces[-1].replies else None
        if isinstance(last, Stopped) and last.description.startswith(_STILL_LOADING):
            self._endless.append(last.description)
        return traces

    def snippet(self, calls: Sequence[Call], threw: Container[int] = ()) -> Snippet:
        return snippets.write(calls, self._members, self._package, self._files, threw)

    def literal(self, value: Value) -> str:
        return snippets.literal(value)

    def probe(self) -> Probe | None:
        from grader.languages.java.probe import make_probe

        if self.failure:
            return None
        # The probe takes over the running JVM. Any later script starts another.
        hosts, self._hosts = self._hosts, self._new_hosts()
        self._hosts.session.setup = setup = self._setup
        return make_probe(self._jvm, self._assignment, hosts, self._units, self._own, setup)

    def close(self) -> None:
        self._hosts.close()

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
                **self._declaration(self._assignment.api.members(owner)[name]),
            }
            for (owner, name), member in self._members.all.items()
            if member.overloads and (holder := self._members.class_of(owner))
        }

    def _declaration(self, method: Method) -> dict[str, object]:
        defaults = method.with_defaults([None] * method.required)[method.required :]
        return {
            "names": list(method.params),
            "params": [self._members.bound(one).encode() for one in method.parameters.values()],
            "returns": self._members.bound(method.returned).encode(),
            "defaults": Call("", "", args=defaults).encode()[3],
            "changes": method.changes,
            "keeps": method.keeps,
            "hashed": method.hashed,
            "lazy": method.lazy,
        }
