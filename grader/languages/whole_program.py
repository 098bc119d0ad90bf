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
from itertools import dropwhile
from pathlib import Path, PurePosixPath

from grader import sandbox
from grader.languages.launch import Launch
from grader.model.assignment import Assignment
from grader.model.submission import SubmittedFile
from grader.sandbox.policy import clean_environment

_ELF = b"\x7fELF"
_MACH_O = (b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe")
_BINARIES = {"linux": (_ELF,), "darwin": _MACH_O, "win32": (b"MZ\x90",)}
_BY_SUFFIX = {".py": "python3", ".sh": "sh", ".pl": "perl", ".rb": "ruby", ".js": "node"}
_PYTHON_3 = re.compile(r"py|python(3[\d.]*)?")
_NOT_FOUND = re.compile(r"([\w.+-]+)['’]?: (?:(?:command )?not found|No such file or directory)")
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
        found = shutil.which(name, path=path) or shutil.which("python3", path=path)
        return found or os.path.realpath(sys.executable)
    return shutil.which(name, path=path) or shutil.which(name)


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
        readable = tuple(Path(word).resolve() for word in self._interpreter[:1])
        self._launch = Launch(assignment, inside, readable)
        marked = program.data.startswith(b"#!")
        self.taken_for_shell = not marked and "." not in self._path and bool(self._interpreter)
        starts_itself = marked and program == original
        words = [] if starts_itself else self._interpreter
        names = [*(Path(word).name for word in words[:1]), *words[1:]]
        self.typed = shlex.join([*names, f"./{original.path}"])
        """How the student would start it in a shell."""

    def run(self, args: Sequence[str], stdin: str) -> sandbox.Result:
        """Each run has a fresh copy of the files."""
        try:
            result = self._launch.run(
                [*self._interpreter, f"./{self._path}", *args], stdin.encode()
            )
        except OSError as error:
            if error.errno != errno.ENOEXEC:
                raise
            raise Unavailable(f"{self._path} was compiled for another processor") from None
        if not result.stdout and (tool := missing_tool(result.stderr.decode(errors="replace"))):
            raise Unavailable(f"{self._path} needs {tool}, which this machine does not have")
        return result
