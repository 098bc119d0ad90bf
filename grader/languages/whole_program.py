"""A submission as a whole program, started as on the machine where it was written."""

import codecs
import errno
import platform
import re
import shlex
import sys
from collections.abc import Container, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property
from itertools import dropwhile
from pathlib import Path, PurePosixPath
from string import digits
from typing import TYPE_CHECKING

from grader import sandbox
from grader.languages import LANGUAGES
from grader.languages.building import LINKER, Built, build, compile_error
from grader.languages.installed import TOOLS, installation, installed, missing_tool
from grader.languages.launch import Launch
from grader.languages.recipes import Recipe, recipe_for
from grader.model.assignment import Assignment
from grader.model.outcomes import Blocked, Fault, Location, fault_id
from grader.model.submission import SubmittedFile

if TYPE_CHECKING:
    from grader.languages.probe import Probe

_ELF = b"\x7fELF"
_MACH_O = (b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe")
_BINARIES = {"linux": (_ELF,), "darwin": _MACH_O, "win32": (b"MZ\x90",)}
_SHELL_COMMAND = re.compile(
    rb"(?m)(?:^|[;|]|&&)\s*(?:(?:echo|printf|exec|cat|read|cd|awk|sed|python3?|java|node) |\./)"
)
_NOT_STARTED = (126, 127)
_NO_LIBRARY = re.compile(
    r"error while loading shared libraries: ([^\s:]+)|version `(\S+)' not found"
)
_NO_MODULE = re.compile(r"^ModuleNotFoundError: No module named '(\w+)'\s*\Z", re.MULTILINE)
_PYTHON_STARTUP = Path(__file__).with_name("python") / "host" / "startup"


class Unavailable(Exception):
    """This machine cannot run the program, which says nothing of the program."""


def repaired(file: SubmittedFile) -> SubmittedFile:
    """Undo what zips and Windows editors do to a program. Other files are left alone."""
    data = file.data
    if data.startswith((codecs.BOM_UTF16_LE + b"#\0!\0", codecs.BOM_UTF16_BE + b"\0#\0!")):
        data = data.decode("utf-16", "replace").encode()
    data = data.removeprefix(codecs.BOM_UTF8)
    if _is_binary(data):
        return replace(file, executable=True)
    if not (data.startswith(b"#!") or file.path.endswith(".sh")):
        return file
    # A launcher with an archive behind it would not survive having every line end changed.
    count = 1 if b"\0" in data else 0
    return SubmittedFile(file.path, re.sub(rb"(?<!\r)\r+\n", b"\n", data, count=count), True)


def recipe_of(program: SubmittedFile, path: str, assignment: Assignment) -> Recipe | None:
    """By its own suffix, or else by the one asked for, as for `fare.c.txt`. A binary has none."""
    if _is_binary(program.data):
        return None
    return recipe_for(program.path, assignment.programs) or recipe_for(path, assignment.programs)


def _interpreter(program: SubmittedFile, recipe: Recipe | None) -> list[str]:
    """The words that go before a repaired program's path. Raises `Unavailable`."""
    if program.data.startswith(_BINARIES.get(sys.platform, (_ELF,))):
        return []
    if _is_binary(program.data):
        raise Unavailable(f"{program.path} was compiled for another operating system")
    name, *options = _first_line(program.data) or [(recipe and recipe.interpreter) or "sh"]
    if found := installed(re.split(r"[/\\]", name)[-1].removesuffix(".exe")):
        return [found, *options]
    raise Unavailable(f"{program.path} needs {name}, which this machine does not have")


def _is_binary(data: bytes) -> bool:
    return any(data.startswith(marks) for marks in _BINARIES.values())


def _first_line(data: bytes) -> list[str]:
    """The interpreter that a `#!` line names, then its options."""
    if not data.startswith(b"#!"):
        return []
    words = data[2:512].partition(b"\n")[0].decode(errors="replace").replace("\0", "").split()
    if words and PurePosixPath(words[0]).name == "env":
        return list(dropwhile(lambda word: word.startswith("-") or "=" in word, words[1:]))
    return words


class WholeProgram:
    """Raises `Unavailable` if it cannot run here, and `Blocked` if it does not compile."""

    def __init__(
        self,
        assignment: Assignment,
        files: Sequence[SubmittedFile],
        original: SubmittedFile,
        path: str,
    ) -> None:
        """`original` is the one of `files` that stands for the `path` that was asked for."""
        self.name = path
        self._call_seconds = assignment.limits.call_seconds
        self.notices = [f"{original.path} was run as {path}"] * (original.path != path)
        program = repaired(original)
        if program.data != original.data:
            self.notices.append(f"{original.path} was run with Unix line ends and no BOM")

        # A project handed in one folder too deep runs from that folder.
        top = original.path.removesuffix(path) if original.path.endswith(f"/{path}") else ""
        recipe = recipe_of(program, path, assignment)
        code = recipe.suffixes + recipe.headers if recipe and not recipe.is_script else ()
        if any(file.path.endswith(code) and not file.path.startswith(top) for file in files):
            top = ""  # The folder is a package, or one of several.
        self._path = original.path.removeprefix(top)
        self._top = top
        inside = [
            replace(repaired(file), path=file.path.removeprefix(top))
            for file in files
            if file.path.startswith(top)
        ]
        self._given = [
            SubmittedFile(name, data)
            for language in assignment.languages
            for name, data in LANGUAGES[language].given_files(assignment).items()
            if name != self._path
        ]
        inside = list({file.path: file for file in (*inside, *self._given)}.values())
        marked = program.data.startswith(b"#!")
        self._interpreter: list[str] = []
        self._syntax: tuple[str, ...] = ()
        if recipe and not recipe.is_script and (recipe.name in assignment.programs or not marked):
            try:
                built = build(assignment, recipe, inside, replace(program, path=self._path))
            except Blocked as error:
                raise self._as_handed_in(error) from None
        else:
            self._interpreter = _interpreter(program, recipe)
            built = self._as_it_is(original, starts_itself=marked and program == original)
            name = Path(self._interpreter[0]).stem if self._interpreter else ""
            if recipe and name.rstrip(digits) == recipe.interpreter.rstrip(digits):
                self._syntax = recipe.syntax
        self.taken_for_shell = bool(self._interpreter) and not (marked or recipe)
        self.typed = built.typed
        """How the student would start it in a shell."""
        self.setup = built.setup
        """How the student would build it first, if it needs that."""

        readable = built.readable
        env: dict[str, str] = {}
        if sandbox.isolation() == "confined":
            readable += (_PYTHON_STARTUP, LINKER)
            env |= {"PYTHONPATH": str(_PYTHON_STARTUP), "COMPILER_PATH": str(LINKER)}
        self._assignment, self._recipe = assignment, recipe
        self._command = built.command
        self._sources = inside
        self._launch = Launch(assignment, [*inside, *built.files], readable, built.runtime_mb, env)
        self._bare = Launch(assignment, [SubmittedFile("empty", b"")], readable, env=env)
        if self.taken_for_shell:
            self._verify_shell_script(program)

    def _as_it_is(self, original: SubmittedFile, starts_itself: bool) -> Built:
        words = [] if starts_itself else self._interpreter
        names = [*(Path(word).name for word in words[:1]), *words[1:]]
        return Built(
            command=(*self._interpreter, f"./{self._path}"),
            typed=shlex.join([*names, f"./{original.path}"]),
            readable=installation(self._interpreter[0]) if self._interpreter else (),
        )

    def _verify_shell_script(self, program: SubmittedFile) -> None:
        """Nothing says what the file is, so `sh` gets it only if it reads as a shell script."""
        suffix = PurePosixPath(self._path).suffix
        could_be = not suffix or _SHELL_COMMAND.search(program.data)
        if could_be and not self._read_only(("-n",)).status:
            return
        if suffix:
            raise Unavailable(
                f"The grader knows no language for {suffix} files, such as {self._path} "
                "(an assignment can add one under `programs`)"
            )
        raise Blocked(
            Fault(
                id=fault_id("no #! line"),
                summary=f"{self._path} does not say what language it is in",
                detail="It has no #! line, and it is no shell script. "
                "Start it with a line such as #!/usr/bin/env python3.",
                location=Location(program.path, 1),
            )
        )

    def _read_only(self, options: Sequence[str]) -> sandbox.Result:
        return self._launch.build([self._interpreter[0], *options, f"./{self._path}"])[0]

    @cached_property
    def _syntax_error(self) -> Fault | None:
        """Looked for only once a run has failed, since it costs a process."""
        if not self._syntax or not (result := self._read_only(self._syntax)).status:
            return None
        return self._as_handed_in(compile_error(result, self._sources, self._path)).fault

    def _as_handed_in(self, error: Blocked) -> Blocked:
        at = error.fault.location
        return Blocked(replace(error.fault, location=at and replace(at, file=self._top + at.file)))

    @contextmanager
    def hurried(self) -> Iterator[None]:
        """Meanwhile a run has only the time of one call."""
        usual = self._launch.seconds
        self._launch.seconds = min(usual, self._call_seconds)
        try:
            yield
        finally:
            self._launch.seconds = usual

    def run(
        self,
        args: Sequence[str],
        stdin: str,
        files: Sequence[SubmittedFile] = (),
        wanted: Sequence[str] = (),
        seed: int | None = None,
    ) -> sandbox.Result:
        """Each run has a fresh copy of the files, with `files` too. It reads back the `wanted`."""
        files = [*self._given, *files]
        launch, command = (self._launch, self._command) if seed is None else self._seeded(seed)
        try:
            result = launch.run([*command, *args], stdin.encode(), files, wanted)
        except OSError as error:
            if error.errno != errno.ENOEXEC:
                raise
            raise Unavailable(f"{self._path} was compiled for another processor") from None
        if result.status and (reason := self._machines_fault(result)):
            raise Unavailable(f"{self._path} needs {reason}")
        if not result.stdout and (tool := missing_tool(result.stderr.decode(errors="replace"))):
            raise Unavailable(f"{self._path} needs {tool}, which this machine does not have")
        if result.status and not result.stdout and self._syntax_error:
            raise Blocked(self._syntax_error)
        return result

    def probe(self, wanted: Container[str]) -> "Probe | None":
        """See `Language.probe_program`. As in a run, no copy of a `wanted` file is there."""
        if not (self._recipe and (language := LANGUAGES.get(self._recipe.name))):
            return None
        by_path = {file.path: file for file in (*self._sources, *self._given)}
        files = [file for path, file in by_path.items() if path not in wanted or path == self._path]
        main = next(file for file in files if file.path == self._path)
        return language.probe_program(self._assignment, files, main)

    def handed_in_as(self, path: str) -> str | None:
        """A file's path in the submission, if it is the student's own."""
        return None if any(file.path == path for file in self._given) else self._top + path

    def _seeded(self, seed: int) -> tuple[Launch, Sequence[str]]:
        recipe = self._recipe
        if not (recipe and recipe.generator):
            raise Unavailable(f"{self._path} cannot be given a seed as it is built and run here")
        if recipe.generator == "rand" and platform.libc_ver()[0] != "glibc":
            raise Unavailable(f"{self._path} can be given a seed only on Linux with glibc")
        env = {"GRADER_SEED": str(seed), "PYTHONPATH": str(_PYTHON_STARTUP)}
        if sandbox.isolation() != "confined":
            env["GRADER_UNCONFINED"] = "1"
        options = [f"{recipe.seed_option}{seed}"] * bool(recipe.seed_option)
        return self._launch.with_env(env), (self._command[0], *options, *self._command[1:])

    def _machines_fault(self, result: sandbox.Result) -> str | None:
        """What a failed run lacked. An interpreter is tried again without the student's files."""
        errors = result.stderr.decode(errors="replace")
        if not self._interpreter:
            library = None if result.stdout else _NO_LIBRARY.search(errors)
            return library and f"{library[1] or library[2]}, which this machine does not have"
        command = self._interpreter[0]
        name = Path(command).name
        module = _NO_MODULE.search(errors) if name.startswith("python") else None
        is_standard = module and module[1] in sys.stdlib_module_names
        if (
            module
            and is_standard
            and self._bare.run([command, "-c", f"import {module[1]}"], b"").status
        ):
            return f"the standard module {module[1]}, which {command} does not have"
        if result.stdout or not (empty := self._empty_run).status:
            return None
        # Some tools refuse an empty program, but then in other words than a real one.
        alike = empty.stderr.partition(b"\n")[0] == result.stderr.partition(b"\n")[0]
        if empty.status in _NOT_STARTED or (alike and TOOLS.fullmatch(name)):
            return f"{command}, which does not start in the sandbox"
        return None

    @cached_property
    def _empty_run(self) -> sandbox.Result:
        return self._bare.run([self._interpreter[0], "./empty"], b"")
