"""A submission as a whole program, started as on the machine where it was written."""

import codecs
import errno
import os
import re
import shlex
import shutil
import sys
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from itertools import dropwhile
from pathlib import Path, PurePosixPath

from grader import sandbox
from grader.languages import LANGUAGES
from grader.languages.launch import Launch
from grader.model.assignment import Assignment
from grader.model.submission import SubmittedFile
from grader.sandbox.policy import clean_environment

_ELF = b"\x7fELF"
_MACH_O = (b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe")
_BINARIES = {"linux": (_ELF,), "darwin": _MACH_O, "win32": (b"MZ\x90",)}
_BY_SUFFIX = {".py": "python3", ".sh": "sh", ".pl": "perl", ".rb": "ruby", ".js": "node"}
_PYTHON_3 = re.compile(r"py|python(3[\d.]*)?")
_NOT_FOUND = re.compile(
    r"([\w.+-]+)['’]?: (?:(?:command )?not found|No such file or directory|Permission denied)"
)
_NOT_STARTED = (126, 127)
_NO_LIBRARY = re.compile(
    r"error while loading shared libraries: ([^\s:]+)|version `(\S+)' not found"
)
_NO_MODULE = re.compile(r"^ModuleNotFoundError: No module named '(\w+)'\s*\Z", re.MULTILINE)
_PYTHON_STARTUP = Path(__file__).with_name("python") / "host" / "startup"
# Only these count as missing from the machine: any slip in a shell script is "not found" too.
_TOOLS = re.compile(
    r"(python|pypy|ruby|perl|php|lua|luajit|node|nodejs|deno|bun|java|javac|scala|kotlin|kotlinc"
    r"|groovy|clojure|clj|lein|racket|raco|guile|sbcl|ghc|runghc|runhaskell|stack|cabal|ocaml|dune"
    r"|go|cargo|rustc|cc|gcc|g\+\+|clang|clang\+\+|make|dotnet|mono|swift|julia|Rscript|elixir"
    r"|escript|erl|swipl|jq|npm|npx|tsc|mvn|gradle|bash|zsh)[\d.]*"
)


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


def is_program(file: SubmittedFile) -> bool:
    return repaired(file).executable or PurePosixPath(file.path).suffix in _BY_SUFFIX


def interpreter(program: SubmittedFile) -> list[str]:
    """The words that go before a repaired program's path. Raises `Unavailable`."""
    if program.data.startswith(_BINARIES.get(sys.platform, (_ELF,))):
        return []
    if _is_binary(program.data):
        raise Unavailable(f"{program.path} was compiled for another operating system")
    name, *options = _first_line(program.data) or [
        _BY_SUFFIX.get(PurePosixPath(program.path).suffix, "sh")
    ]
    if found := _installed(re.split(r"[/\\]", name)[-1].removesuffix(".exe")):
        return [found, *options]
    raise Unavailable(f"{program.path} needs {name}, which this machine does not have")


def missing_tool(stderr: str) -> str | None:
    """The language that a wrapper script could not start, by the shell's complaint."""
    names = _NOT_FOUND.findall(stderr[-500:])
    absent = (name for name in names if not shutil.which(name, path=clean_environment()["PATH"]))
    return next(filter(_TOOLS.fullmatch, absent), None)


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


def _installed(name: str) -> str | None:
    """By name alone: a path on the student's machine says nothing about this one."""
    is_python = _PYTHON_3.fullmatch(name)
    # On Windows, `python3` may be a shortcut to the Store.
    if is_python and sys.platform == "win32":
        return sys.executable
    path = clean_environment()["PATH"]
    if is_python:
        found = shutil.which(name, path=path)
        if not found and "." in name:
            found = _on_users_path(name)
        return found or shutil.which("python3", path=path) or os.path.realpath(sys.executable)
    return shutil.which(name, path=path) or _on_users_path(name)


def _on_users_path(name: str) -> str | None:
    """A shim of pyenv's, or its like, stands for the newest version that has the command."""
    if not (found := shutil.which(name)):
        return None
    if (folder := Path(found).parent).name == "shims":
        versions = [
            one for one in folder.parent.glob("versions/*") if (one / "bin" / name).exists()
        ]
        if versions:
            newest = max(versions, key=lambda one: [*map(int, re.findall(r"\d+", one.name))])
            found = str(newest / "bin" / name)
    # A virtual environment's Python would look for files beside its link.
    return os.path.realpath(found) if name.startswith("python") else found


def _installation(command: str) -> tuple[Path, ...]:
    """The file, and its `lib` if pyenv or conda put it there. Any other `lib` may be private."""
    file = Path(command).resolve()
    prefix = file.parent.parent
    managed = prefix.parent.name == "versions" and (prefix.parent.parent / "shims").is_dir()
    return (file, prefix / "lib") if managed or (prefix / "conda-meta").is_dir() else (file,)


class WholeProgram:
    """Raises `Unavailable` if the program cannot run here."""

    def __init__(
        self,
        assignment: Assignment,
        files: Sequence[SubmittedFile],
        original: SubmittedFile,
        path: str,
    ) -> None:
        """`original` is the one of `files` that stands for the `path` that was asked for."""
        self.notices = [f"{original.path} was run as {path}"] * (original.path != path)
        program = repaired(original)
        if program.data != original.data:
            self.notices.append(f"{original.path} was run with Unix line ends and no BOM")
        self._interpreter = interpreter(program)

        # A project handed in one folder too deep runs from that folder.
        top = original.path.removesuffix(path) if original.path.endswith(f"/{path}") else ""
        self._path = original.path.removeprefix(top)
        inside = [
            replace(repaired(file), path=file.path.removeprefix(top))
            for file in files
            if file.path.startswith(top)
        ]
        readable = _installation(self._interpreter[0]) if self._interpreter else ()
        env = {}
        if sandbox.isolation() == "confined":
            readable += (_PYTHON_STARTUP,)
            env["PYTHONPATH"] = str(_PYTHON_STARTUP)
        self._given = [
            SubmittedFile(name, data)
            for language in assignment.languages
            for name, data in LANGUAGES[language].given_files(assignment).items()
            if name != self._path
        ]
        self._launch = Launch(assignment, inside, readable, env=env)
        self._bare = Launch(assignment, [SubmittedFile("empty", b"")], readable, env=env)
        marked = program.data.startswith(b"#!")
        self.taken_for_shell = not marked and "." not in self._path and bool(self._interpreter)
        starts_itself = marked and program == original
        words = [] if starts_itself else self._interpreter
        names = [*(Path(word).name for word in words[:1]), *words[1:]]
        self.typed = shlex.join([*names, f"./{original.path}"])
        """How the student would start it in a shell."""

    def run(
        self,
        args: Sequence[str],
        stdin: str,
        files: Sequence[SubmittedFile] = (),
        wanted: Sequence[str] = (),
    ) -> sandbox.Result:
        """Each run has a fresh copy of the files, with `files` too. It reads back the `wanted`."""
        files = [*self._given, *files]
        try:
            result = self._launch.run(
                [*self._interpreter, f"./{self._path}", *args], stdin.encode(), files, wanted
            )
        except OSError as error:
            if error.errno != errno.ENOEXEC:
                raise
            raise Unavailable(f"{self._path} was compiled for another processor") from None
        if result.status and (reason := self._machines_fault(result)):
            raise Unavailable(f"{self._path} needs {reason}")
        if not result.stdout and (tool := missing_tool(result.stderr.decode(errors="replace"))):
            raise Unavailable(f"{self._path} needs {tool}, which this machine does not have")
        return result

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
        if empty.status in _NOT_STARTED or (alike and _TOOLS.fullmatch(name)):
            return f"{command}, which does not start in the sandbox"
        return None

    @cached_property
    def _empty_run(self) -> sandbox.Result:
        return self._bare.run([self._interpreter[0], "./empty"], b"")
