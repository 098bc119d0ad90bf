"""A Python submission, loaded without the top-level statements that go wrong."""

import re
from collections.abc import Callable, Container, Mapping, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING, Any, NamedTuple

from grader import sandbox
from grader.languages.base import Found, Snippet
from grader.languages.facts import UNUSED_IMPORT
from grader.languages.launch import Launch
from grader.languages.protocol import ProtocolError, decode_remark
from grader.languages.python import HOST, PYTHON, snippets
from grader.languages.python.members import Lookup, spellings, stand_ins
from grader.languages.session import Greeting, Session
from grader.model.assignment import (
    CONSTRUCTOR,
    FUNCTIONS,
    Assignment,
    LanguageSettings,
    Limits,
    Method,
)
from grader.model.calls import Call, Raised, Script, Trace, Value
from grader.model.cells import Places, has_cells
from grader.model.errors import GraderError
from grader.model.outcomes import Finding, Location
from grader.model.submission import SourceFile, Submission, SubmittedFile
from grader.model.types import CONVERTED
from grader.typos import odd_character

if TYPE_CHECKING:
    from grader.languages.probe import Probe, Site

ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
_FRAME = re.compile(r'^  File "(.+)", line (\d{1,9}) in ', re.MULTILINE)
MALFORMED = (ProtocolError, LookupError, TypeError, ValueError, AttributeError, OverflowError)
"""What reading a host's report raises if the submission has tampered with it."""
_INNER_IMPORT = re.compile(r"^[ \t]+(?:import|from \S+ import) ", re.MULTILINE)
_MOST_SKIPPED = 25
_MOST_HANGS = 3
_REMEDY = 'Remove the line, or move it under `if __name__ == "__main__":`.'


def build(assignment: Assignment, submission: Submission) -> "PythonProgram":
    program = PythonProgram(assignment, submission)
    try:
        program.load()
    except BaseException:
        program.close()
        raise
    return program


def probe_program(
    assignment: Assignment, files: Sequence[SubmittedFile], main: SubmittedFile
) -> "Probe | None":
    """It is loaded as the extra file of a submission with no API."""
    allowed = assignment.languages["python"].allow if "python" in assignment.languages else ()
    settings = {"python": LanguageSettings(files=(main.path,), allow=allowed)}
    bare = replace(assignment, languages=settings, api=replace(assignment.api, classes={}))
    code = (file for file in files if file is main or file.path.endswith(PYTHON.suffix))
    extras = tuple(SourceFile(file.path, file.data.decode(errors="replace")) for file in code)
    with ExitStack() as cleanup:
        program = PythonProgram(
            bare, Submission(id="", sha256="", files=tuple(files), extras=extras)
        )
        cleanup.callback(program.close)
        if probe := program.probe(main.path):
            cleanup.callback(probe.close)
            return _Probe(probe.sites, probe.run, cleanup.pop_all().close)
    return None


class PythonProgram:
    """See `Program`. Even compiling happens in the sandbox."""

    notices: tuple[str, ...] = ()

    def __init__(self, assignment: Assignment, submission: Submission) -> None:
        self.failure: Finding | None = None
        self.slips: tuple[Finding, ...] = ()
        self._assignment = assignment
        self._submission = submission
        self._found: dict[tuple[str, str | None], Found] = {}
        settings = assignment.languages["python"]
        self._given = PYTHON.given_code(assignment)
        own = {source.name: source.text for source in (*submission.extras, *submission.sources)}
        self._texts = own | self._given
        self._imports_late = any(map(_INNER_IMPORT.search, self._texts.values()))
        self._main = settings.files[0]
        packages = _locate_packages(settings.allow)
        data = PYTHON.data_files(assignment, submission)
        self._launch = Launch(assignment, data, packages, env=ONE_THREAD)
        self._setup = {
            **_describe_api(assignment),
            "files": self._texts,
            "sources": [source.name for source in submission.sources],
            "given": list(self._given),
            "allowed": settings.allow,
            "packages": importable(packages),
            "memory_mb": assignment.limits.memory_mb,
            "call_seconds": assignment.limits.call_seconds,
            "confined": sandbox.isolation() == "confined",
            "run_demo": True,
            "notebooks": [name for name, text in own.items() if has_cells(text)],
            "skipped": [],
            "unused": [],
        }
        self._session = Session(self._start, self._setup, assignment.limits, self._locate)

    def load(self) -> None:
        try:
            loaded = load(self._session, self._setup, self._assignment.limits)
            self.failure, self.slips = loaded.failure, loaded.slips
            if self.failure is None:
                api = self._assignment.api
                self._found = Lookup(api, loaded.survey, self._texts, self._main).found
                if self._setup["notebooks"]:
                    self._explain_cells(loaded.skipped)
        except MALFORMED:
            message = "While the file was loading, it wrote over the channel that carries results."
            self.failure = Finding(message, Location(self._main))

    def _explain_cells(self, skipped: Sequence[tuple[Finding, str]]) -> None:
        """What is missing because its cell was left out has that cell's error for its flaw."""
        from grader.languages.python.notebook import notices, unparsed_cells

        sources = [SourceFile(file, self._texts[file]) for file in self._setup["notebooks"]]
        unparsed = [cell for source in sources for cell in unparsed_cells(source)]
        self.slips = (*(finding for finding, _ in unparsed), *self.slips)
        self.notices = tuple(notices(sources, (finding for finding, _ in skipped)))
        for (owner, member), found in self._found.items():
            names = [owner] if owner else spellings(member) if member else []
            defines = re.compile(rf"(?m)^(class|def) +({'|'.join(map(re.escape, names))})\b")
            causes = [finding for finding, code in (*unparsed, *skipped) if defines.search(code)]
            is_absent = self._found[owner, None].name is None if owner else found.name is None
            if names and causes and is_absent:
                self._found[owner, member] = Found(None, (causes[-1],))

    def find(self, owner: str, member: str | None = None) -> Found:
        return Found(None, (self.failure,)) if self.failure else self._found[owner, member]

    def run(self, script: Script) -> list[Trace]:
        traces = self._session.run(script)
        if self._imports_late:
            for reply in (reply for trace in traces for reply in trace.replies):
                if isinstance(reply, Raised) and "ImportError" in reply.types:
                    require_modules(reply.message, reply.location, self._texts)
        return traces

    def without_unused_imports(self) -> dict[str, str]:
        """The files that load only without some import that they never use, as they were loaded."""
        from grader.languages.python.host.unused import rewrite

        lines: dict[str, list[int]] = {}
        for file, line in self._setup["unused"]:
            lines.setdefault(file, []).append(line)
        names = self._setup["api_names"]
        return {file: rewrite(lines[file], file, self._texts, names) for file in lines}

    def notebooks_as_loaded(self, tests: str) -> dict[str, str]:
        if not self._setup["notebooks"]:
            return {}
        from grader.languages.python.notebook import as_loaded

        return {
            f: as_loaded(self._texts[f], f, self._setup, tests) for f in self._setup["notebooks"]
        }

    def snippet(self, calls: Sequence[Call], threw: Container[int] = ()) -> Snippet:
        return snippets.snippet(calls, threw, self._assignment.api, self._spell, self._import_line)

    def literal(self, value: Value) -> str:
        return snippets.literal(value)

    def probe(self, script: str | None = None) -> "Probe | None":
        """`script` names the file of a whole program."""
        from grader.languages.probe import MOST_SITES, MOST_STEPS, Site

        # The two take turns in one folder, and a later run starts the program again.
        self._session.close()
        setup = self._setup | {"probe_steps": MOST_STEPS} | ({"script": script} if script else {})
        session = Session(self._start, setup, self._assignment.limits)
        with suppress(*MALFORMED):
            rows = session.open(self._assignment.limits.check_seconds).ready["sites"]
            lines = {name: range(1, text.count("\n") + 2) for name, text in self._texts.items()}
            sites = [_checked(Site(*row), lines, len(rows)) for row in rows[:MOST_SITES]]
            if len(sites) == len(rows):
                return _Probe(sites, session.run, session.close)
        session.close()
        return None

    def close(self) -> None:
        self._session.close()
        self._launch.close()

    def _start(self) -> sandbox.Process:
        return self._launch.start(lambda folder: HOST)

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
        if file in self._setup["notebooks"]:
            return f"# Run this in a new cell, below the one that defines {name}."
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


def _checked(site: "Site", lines_of: Mapping[str, range], count: int) -> "Site":
    """It comes from beside the submission, so each field is checked."""
    lines = lines_of[site.file]
    numbers = (site.line, site.end_line, site.function)
    texts = (site.sort, site.text, *site.edits, *site.reads, *site.writes)
    if {*map(type, numbers)} != {int} or {*map(type, texts)} != {str}:
        raise ProtocolError
    if not (site.line in lines and site.end_line in lines and -1 <= site.function < count):
        raise ProtocolError
    return site


class _Probe(NamedTuple):
    sites: Sequence["Site"]
    run: Callable[[Script], list[Trace]]
    close: Callable[[], None]


@lru_cache(maxsize=8)
def _describe_api(assignment: Assignment) -> dict[str, Any]:
    api = assignment.api
    has_packages = bool(assignment.languages[PYTHON.name].allow)
    owners: dict[str, Any] = {
        owner: {
            "given": declared.given,
            "members": {
                name: {
                    "spellings": spellings(name) + stand_ins(name, method),
                    "arity": len(method.params),
                    "static": method.static,
                    "attribute": method.attribute,
                    **_describe_passing(method, has_packages),
                }
                for name, method in api.members(owner).items()
            },
        }
        for owner, declared in api.classes.items()
    }
    classes = [owner for owner, declared in api.classes.items() if owner and not declared.given]
    methods = (method for owner in api.classes for method in api.members(owner).values())
    types = (type_ for one in methods for type_ in (one.returned, *one.parameters.values()))
    classes += sorted({label for type_ in types for label in type_.labels()})
    functions = api.members(FUNCTIONS) if FUNCTIONS in api.classes else {}
    members = {name for owner in api.classes for name in api.members(owner)} - {CONSTRUCTOR}
    return {
        "api": owners,
        "api_names": [*classes, *(name for function in functions for name in spellings(function))],
        "api_calls": [*classes, *sorted(name for member in members for name in spellings(member))],
    }


def _describe_passing(method: Method, has_packages: bool) -> dict[str, Any]:
    """Nothing for plain values by position, which the host has a quicker way for."""
    rules = {
        "keywords": method.keywords,
        "changes": method.changes,
        "keeps": method.keeps,
        "hashed": method.hashed,
        "lazy": method.lazy,
    }
    types = (method.returned, *method.parameters.values())
    is_converted = any(not CONVERTED.isdisjoint(one.mentions()) for one in types)
    # The declared type says whether a Series is a list or a map.
    is_shaped = has_packages and not {"list", "map"}.isdisjoint(method.returned.mentions())
    if not (any(rules.values()) or is_converted or is_shaped):
        return {}
    params = {name: type_.encode() for name, type_ in method.parameters.items()}
    return {"passing": {"params": params, "returns": method.returned.encode(), **rules}}


def _locate_packages(names: tuple[str, ...]) -> tuple[Path, ...]:
    if not names:
        return ()
    from grader.languages.python.packages import locate

    return locate(names)


def importable(paths: Sequence[Path]) -> dict[str, str]:
    """Leaves out such folders as `numpy.libs`."""
    code = (path for path in paths if path.suffix in ("", ".py", ".so", ".pyd"))
    return {path.name.partition(".")[0]: str(path) for path in code}


@dataclass(frozen=True)
class Loaded:
    survey: Any = None
    failure: Finding | None = None
    slips: tuple[Finding, ...] = ()
    skipped: tuple[tuple[Finding, str], ...] = ()
    """Each statement of a notebook that failed, with its first line."""


def load(session: Session, setup: dict[str, Any], limits: Limits) -> Loaded:
    """Leaves `setup` so that every later process loads cleanly, and without the demo."""
    slips: list[Finding] = []
    imports: list[Finding] = []
    skipped: list[tuple[Finding, str]] = []
    hangs = 0
    while True:
        # A demo may take its time once, since a slow one is no mistake.
        share = 2 if not hangs else 10
        greeting = session.open(max(limits.call_seconds, limits.check_seconds / share))
        had_demo, setup["run_demo"] = setup["run_demo"], False
        if greeting.stopped is None:
            if had_demo and greeting.ready["ran_demo"]:
                continue
            # Later slips are mostly the first one's consequences.
            return Loaded(greeting.ready["found"], None, (*imports, *slips[:1]), tuple(skipped))
        note = greeting.note or {}
        statement = note.get("statement")
        hangs += greeting.stopped.slow
        problem, location = _describe(greeting, setup)
        in_notebook = bool(statement) and location.file in setup.get("notebooks", ())
        if note.get("unused") and not in_notebook and len(setup["unused"]) < _MOST_SKIPPED:
            file, line = note["unused"]
            setup["unused"].append([file, line])
            setup["run_demo"] = had_demo
            try:
                require_modules(note.get("message", ""), location, setup["files"])
            except GraderError:
                continue  # It costs nothing on a machine that has the module, nor then here.
            message = f"{problem} Nothing uses this import, so remove it."
            place = Location(decode_remark(file), int(line))
            imports.append(Finding(message, place, id=f"{UNUSED_IMPORT}:{file}:{len(imports)}"))
            continue
        if "ImportError" in note.get("raised", ()):
            require_modules(note["message"], location, setup["files"])
        if not statement or len(slips) >= _MOST_SKIPPED or hangs > _MOST_HANGS:
            return Loaded(failure=Finding(problem, location))
        file, index, line = statement
        setup["skipped"].append([file, index])
        place = Location(decode_remark(file), int(line))
        if file in setup.get("notebooks", ()):
            problem = problem.replace("While the file was loading,", "When the cell ran,")
            slips.append(Finding(f"{problem} Fix the line, or remove it.", place))
            skipped.append((slips[-1], setup["files"][file].split("\n")[int(line) - 1]))
        else:
            slips.append(Finding(f"{problem} {_REMEDY}", place))


def require_modules(message: str, at: Location | None, texts: dict[str, str]) -> None:
    from grader.languages.python.standard_library import require

    lines = texts.get(at.file, "").split("\n")[at.line - 1 : at.line] if at and at.line else []
    require(message, "".join(lines), texts)


def _describe(greeting: Greeting, setup: dict[str, Any]) -> tuple[str, Location]:
    assert greeting.stopped is not None
    note = greeting.note or {}
    location = greeting.stopped.location or Location(setup["sources"][0])
    if "syntax" in note:
        lines = setup["files"][location.file].split("\n")
        line = lines[location.line - 1] if location.line and location.line <= len(lines) else ""
        places = Places([SourceFile(location.file, setup["files"][location.file])])
        error = places.reworded(location.file, decode_remark(note["syntax"]))
        return syntax_message(error, line, note["column"]), location
    if "raised" not in note:
        return f"While the file was loading, it {greeting.stopped.description}.", location
    kind, detail = decode_remark(note["raised"][0]), decode_remark(note["message"])
    message = _sentence(
        f"While the file was loading, it raised {kind}{f': {detail}' * bool(detail)}"
    )
    if kind == "ModuleNotFoundError":
        allowed = "".join(f", {name}" for name in setup["allowed"])
        message += f" You can import the standard library{allowed} and the files that you hand in."
    return message, location


def syntax_message(error: str, line: str, column: int | None) -> str:
    return f"{_sentence(f'Syntax error: {error}')} {odd_character(line, column) or ''}".strip()


def _sentence(text: str) -> str:
    return text if text.endswith((".", "?", "!")) else f"{text}."
