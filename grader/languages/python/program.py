"""A Python submission, ready to answer calls."""

import re
from collections.abc import Container, Sequence
from functools import lru_cache
from pathlib import Path, PurePosixPath
from typing import Any

from grader import sandbox
from grader.languages.base import Found, Snippet
from grader.languages.python import snippets
from grader.languages.python.early import HOST
from grader.languages.python.loading import MALFORMED, load
from grader.languages.python.lookup import Lookup
from grader.languages.python.spelling import spellings
from grader.languages.session import Session
from grader.model.assignment import CONSTRUCTOR, FUNCTIONS, Assignment
from grader.model.calls import Call, Script, Trace, Value
from grader.model.outcomes import Finding, Location
from grader.model.submission import Submission

DATA_SUFFIXES = (".txt", ".csv", ".json", ".dat", ".ini", ".toml")
ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
_FRAME = re.compile(r'^  File "(.+)", line (\d{1,9}) in ', re.MULTILINE)


def build(assignment: Assignment, submission: Submission) -> "PythonProgram":
    program = PythonProgram(assignment, submission)
    try:
        program.load()
    except BaseException:
        program.close()
        raise
    return program


class PythonProgram:
    """See `Program`. Even compiling happens in the sandbox."""

    notices: tuple[str, ...] = ()

    def __init__(self, assignment: Assignment, submission: Submission) -> None:
        self.failure: Finding | None = None
        self.slips: tuple[Finding, ...] = ()
        self._assignment = assignment
        self._submission = submission
        self._found: dict[tuple[str, str | None], Found] = {}
        self._scratch: sandbox.Scratch | None = None
        settings = assignment.languages["python"]
        given = {PurePosixPath(path).name: assignment.resources[path] for path in settings.given}
        self._given = {name: _decode(data) for name, data in given.items() if name.endswith(".py")}
        self._data = {
            file.path: file.data for file in submission.files if file.path.endswith(DATA_SUFFIXES)
        } | {name: data for name, data in given.items() if name not in self._given}
        own = {source.name: source.text for source in (*submission.extras, *submission.sources)}
        self._texts = own | self._given
        self._main = settings.files[0]
        self._packages = _locate_packages(settings.allow)
        self._setup = {
            **_describe_api(assignment),
            "files": self._texts,
            "sources": [source.name for source in submission.sources],
            "given": list(self._given),
            "allowed": settings.allow,
            "packages": importable(self._packages),
            "memory_mb": assignment.limits.memory_mb,
            "call_seconds": assignment.limits.call_seconds,
            "confined": sandbox.isolation() == "confined",
            "run_demo": True,
            "skipped": [],
        }
        self._session = Session(self._start, self._setup, assignment.limits, self._locate)

    def load(self) -> None:
        try:
            loaded = load(self._session, self._setup, self._assignment.limits)
            self.failure, self.slips = loaded.failure, loaded.slips
            if self.failure is None:
                api = self._assignment.api
                self._found = Lookup(api, loaded.survey, self._texts, self._main).found
        except MALFORMED:
            message = "While the file was loading, it wrote over the channel that carries results."
            self.failure = Finding(message, Location(self._main))

    def find(self, owner: str, member: str | None = None) -> Found:
        return Found(None, (self.failure,)) if self.failure else self._found[owner, member]

    def run(self, script: Script) -> list[Trace]:
        return self._session.run(script)

    def snippet(self, calls: Sequence[Call], threw: Container[int] = ()) -> Snippet:
        return snippets.snippet(calls, threw, self._assignment.api, self._spell, self._import_line)

    def literal(self, value: Value) -> str:
        return snippets.literal(value)

    def close(self) -> None:
        self._session.close()
        if self._scratch:
            self._scratch.close()

    def _start(self) -> sandbox.Process:
        """Each process has a new folder, so that files which stopped one do not stop the next."""
        if self._scratch:
            self._scratch.close()
        self._scratch = sandbox.Scratch()
        for name, data in self._data.items():
            self._scratch.write(name, data)
        policy = sandbox.Policy(
            scratch=self._scratch.path,
            readable=self._packages,
            hidden=(self._assignment.folder, *self._assignment.references),
            memory_mb=self._assignment.limits.memory_mb,
            env=ONE_THREAD,
        )
        return sandbox.start(HOST, policy)

    def _locate(self, errors: str) -> Location | None:
        """Read the last of faulthandler's dumps, which list the innermost frame first."""
        for file, line in _FRAME.findall(re.split("Timeout|Fatal Python error", errors)[-1]):
            if file in self._texts and file not in self._given:
                return Location(file, int(line))
        return None

    def _spell(self, owner: str, member: str) -> str:
        found = self._found.get((owner, member))
        return found.name if found and found.name else spellings(member)[0]

    def _import_line(self, name: str) -> str:
        files = [*self._given, *(source.name for source in self._submission.sources)]
        definition = re.compile(rf"^(class|def) +{re.escape(name)}\b", re.MULTILINE)
        file = next((file for file in files if definition.search(self._texts[file])), self._main)
        saved_as = file if file in self._given else self._saved_as(file)
        module = saved_as.removesuffix(".py")
        if saved_as.endswith(".py") and module.isidentifier():
            return f"from {module} import {name}"
        return f'{name} = __import__("runpy").run_path({snippets.literal(saved_as)})["{name}"]'

    def _saved_as(self, graded_as: str) -> str:
        """The name on the student's disk, such as `shapes (1).py`."""
        stem = PurePosixPath(graded_as).stem.casefold()
        names = [PurePosixPath(file.path).name for file in self._submission.files]
        code = [name for name in names if ".py" in name.casefold()]
        alike = code if len(code) == 1 else [n for n in code if n.casefold().startswith(stem)]
        return graded_as if graded_as in names or not alike else alike[0]


@lru_cache(maxsize=8)
def _describe_api(assignment: Assignment) -> dict[str, Any]:
    api = assignment.api
    owners: dict[str, Any] = {
        owner: {
            "given": declared.given,
            "members": {
                name: {
                    "spellings": spellings(name),
                    "arity": len(method.params),
                    "static": method.static,
                    "attribute": method.attribute,
                }
                for name, method in api.members(owner).items()
            },
        }
        for owner, declared in api.classes.items()
    }
    classes = [owner for owner, declared in api.classes.items() if owner and not declared.given]
    functions = api.members(FUNCTIONS) if FUNCTIONS in api.classes else {}
    members = {name for owner in api.classes for name in api.members(owner)} - {CONSTRUCTOR}
    return {
        "api": owners,
        "api_names": [*classes, *(name for function in functions for name in spellings(function))],
        "api_calls": [*classes, *sorted(name for member in members for name in spellings(member))],
    }


def _locate_packages(names: tuple[str, ...]) -> tuple[Path, ...]:
    if not names:
        return ()
    from grader.languages.python.packages import locate

    return locate(names)


def importable(paths: Sequence[Path]) -> dict[str, str]:
    """Leaves out such folders as `numpy.libs`."""
    code = (path for path in paths if path.suffix in ("", ".py", ".so", ".pyd"))
    return {path.name.partition(".")[0]: str(path) for path in code}


def _decode(source: bytes) -> str:
    return source.decode("utf-8-sig", "replace")
