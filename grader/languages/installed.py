"""The interpreters and compilers of this machine, and what of each the sandbox may read."""

import os
import re
import shutil
import sys
from pathlib import Path

from grader.sandbox.policy import clean_environment

_PYTHON_3 = re.compile(r"py|python(3[\d.]*)?")
_NOT_FOUND = re.compile(
    r"([\w.+-]+)['’]?: (?:(?:command )?not found|No such file or directory|Permission denied)"
)
# Only these count as missing from the machine: any slip in a shell script is "not found" too.
TOOLS = re.compile(
    r"(python|pypy|ruby|perl|php|lua|luajit|node|nodejs|deno|bun|java|javac|scala|kotlin|kotlinc"
    r"|groovy|clojure|clj|lein|racket|raco|guile|sbcl|ghc|runghc|runhaskell|stack|cabal|ocaml|dune"
    r"|go|cargo|rustc|cc|gcc|g\+\+|clang|clang\+\+|make|dotnet|mono|swift|julia|Rscript|elixir"
    r"|escript|erl|swipl|jq|npm|npx|tsc|mvn|gradle|bash|zsh)[\d.]*"
)


def missing_tool(stderr: str) -> str | None:
    """The language that a wrapper script could not start, by the shell's complaint."""
    names = _NOT_FOUND.findall(stderr[-500:])
    absent = (name for name in names if not shutil.which(name, path=clean_environment()["PATH"]))
    return next(filter(TOOLS.fullmatch, absent), None)


def installed(name: str) -> str | None:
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


def installation(command: str) -> tuple[Path, ...]:
    """The file, and its `lib` if pyenv or conda put it there. Any other `lib` may be private."""
    file = Path(command).resolve()
    prefix = file.parent.parent
    managed = prefix.parent.name == "versions" and (prefix.parent.parent / "shims").is_dir()
    return (file, prefix / "lib") if managed or (prefix / "conda-meta").is_dir() else (file,)
