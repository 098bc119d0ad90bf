"""Builds a whole program from its source, confined, and words the compiler's first error."""

import posixpath
import re
import shlex
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from string import Template

from grader import sandbox
from grader.languages.installed import installation, installed, missing_tool
from grader.languages.launch import Launch
from grader.languages.recipes import BUILT_IN, Recipe
from grader.model.assignment import Assignment
from grader.model.errors import GraderError
from grader.model.outcomes import Blocked, Fault, Location, fault_id
from grader.model.submission import SubmittedFile
from grader.typos import odd_character

NATIVE = Path(__file__).with_name("native")
LINKER = NATIVE / "linker"
_PROGRAM = "program.exe"
"""Windows needs the suffix, and no other system minds it."""
_RUNTIME = "grader-runtime.c"
_COMPILER_MB = 768
_SHOWN = 2000
_LONGEST = 400
_NOT_STARTED = (126, 127)
_ERROR = re.compile(r"(?:fatal )?\berror(?:\[\w+\])?: +(.+)|^(\w*Error: .+)")
_UNDEFINED = re.compile(r"undefined reference to [`'‘](.+)['’]|\"_(\w+)\", referenced from")
_TWICE = re.compile(r"multiple definition of [`'‘]([^'’]+)")
_PLACE = re.compile(r'(?=(?:^|[\s"/])([^\s"/:][^"/:]*?)(?:", line |:|\()(\d{1,9})\b)')
_COMMENT = re.compile(r'"(?:\\.|[^"\\\n])*"|//[^\n]*|/\*.*?\*/', re.DOTALL)


@dataclass(frozen=True, kw_only=True)
class Built:
    """All that starting a program takes."""

    command: tuple[str, ...]
    typed: str
    """How the student would start it in a shell."""
    files: tuple[SubmittedFile, ...] = ()
    """What the build made."""
    readable: tuple[Path, ...] = ()
    runtime_mb: int = 0
    setup: str = ""
    """How the student would build it first."""


def build(
    assignment: Assignment, recipe: Recipe, files: Sequence[SubmittedFile], main: SubmittedFile
) -> Built:
    """Raises `Blocked` where the code is at fault, and `GraderError` where the machine is."""
    if not recipe.run:
        from grader.languages.java.console import build_console

        return build_console(assignment, files, main)
    made: list[SubmittedFile] = []
    sources = [main.path]
    if recipe.build:
        sources, made = _compile(assignment, recipe, files, main)
    words = _words(recipe.run, sources)
    if words[0].startswith("./"):
        start = words[0].removeprefix("./")
        if all(file.path != start for file in (*made, *files)):
            summary = f"{main.path} does not compile"
            detail = f"The build ended well, but made no {start}."
            raise Blocked(Fault(id=fault_id("build", "no program"), summary=summary, detail=detail))
    tool, readable = _tool(words[0], recipe)
    short = f"./{PurePosixPath(main.path).stem}"
    return Built(
        command=(tool, *words[1:]),
        typed=shlex.join(_words(recipe.run, sources, short)),
        files=tuple(made),
        readable=readable,
        setup=shlex.join(_words(recipe.build.replace("$runtime", ""), sources, short)),
    )


def has_entry(recipe: Recipe, file: SubmittedFile) -> bool:
    code = _COMMENT.sub(" ", file.data.decode(errors="replace"))
    return bool(recipe.entry and re.search(recipe.entry, code))


def _compile(
    assignment: Assignment, recipe: Recipe, files: Sequence[SubmittedFile], main: SubmittedFile
) -> tuple[list[str], list[SubmittedFile]]:
    """The sources that went in, and the files that came out."""
    failures: dict[tuple[str, ...], sandbox.Result] = {}
    for sources in _choices(recipe, files, main):
        words = _words(recipe.build, sources)
        if words not in failures:
            result, made = _run(assignment, recipe, words, files)
            if result.status == 0:
                return sources, made
            failures[words] = result
            if result.limit:
                break
    # With fewer files no draft takes the blame, but then the linker may miss a needed one.
    first, *later = failures.values()
    own = (
        one
        for one in reversed(later)
        if not _UNDEFINED.search(one.stderr.decode("utf-8", "replace"))
    )
    result = next(own, first)
    _verify_compiler(assignment, recipe, result)
    raise compile_error(result, files, main.path)


def _choices(
    recipe: Recipe, files: Sequence[SubmittedFile], main: SubmittedFile
) -> Iterator[list[str]]:
    """Every helper file, and then fewer, so that a stray draft costs nothing."""
    code = b"\n".join(f.data for f in files if f.path.endswith(recipe.suffixes + recipe.headers))
    included = re.findall(r'#\s*include\s*"(?:[^"\n]*/)?([^"\n]+)"', code.decode(errors="replace"))
    helpers = [
        PurePosixPath(file.path)
        for file in files
        if file.path != main.path
        and file.path.endswith(recipe.suffixes)
        and posixpath.basename(file.path) not in included
        and not has_entry(recipe, file)
    ]
    stems = {PurePosixPath(name).stem for name in included}
    yield [main.path, *map(str, helpers)]
    yield [main.path, *(str(path) for path in helpers if path.stem in stems)]
    yield [main.path]


def _words(command: str, sources: Sequence[str], program: str = f"./{_PROGRAM}") -> tuple[str, ...]:
    """No shell sees them, and no file's name can pass for an option."""
    paths = [path if path[0].isalnum() else f"./{path}" for path in sources]
    stem = PurePosixPath(sources[0]).stem
    values = {"main": paths[0], "stem": stem, "program": program, "runtime": _RUNTIME}
    return tuple(
        filled
        for word in shlex.split(command)
        for filled in (paths if word == "$sources" else [Template(word).safe_substitute(values)])
    )


def _tool(name: str, recipe: Recipe) -> tuple[str, tuple[Path, ...]]:
    if name.startswith("./"):
        return name, ()
    if found := installed(name):
        return found, installation(found)
    raise _missing(name, recipe)


def _missing(name: str, recipe: Recipe) -> GraderError:
    packages = f" (`sudo apt install {' '.join(recipe.apt)}`)" * bool(recipe.apt)
    return GraderError(
        f"Grading {recipe.title} needs {name}, which this machine does not have. "
        f"Install it{packages}, and grade again."
    )


def _run(
    assignment: Assignment, recipe: Recipe, words: Sequence[str], files: Sequence[SubmittedFile]
) -> tuple[sandbox.Result, list[SubmittedFile]]:
    tool, readable = _tool(words[0], recipe)
    if _RUNTIME in words:
        files = [*files, SubmittedFile(_RUNTIME, (NATIVE / "runtime.c").read_bytes())]
    env = {}
    if sandbox.isolation() == "confined" and "$program" not in recipe.build:
        readable, env = (*readable, LINKER), {"COMPILER_PATH": str(LINKER)}
    return Launch(assignment, files, readable, _COMPILER_MB, env).build([tool, *words[1:]])


def _verify_compiler(assignment: Assignment, recipe: Recipe, result: sandbox.Result) -> None:
    """A compiler that is broken or half installed refuses every program."""
    said = result.stderr.decode(errors="replace")
    name = shlex.split(recipe.build)[0]
    if tool := missing_tool(said):
        raise _missing(tool, recipe)
    is_broken = result.status in _NOT_STARTED and not name.startswith("./")
    plain = BUILT_IN.get(recipe.name, recipe)
    if plain.sample and not is_broken:
        # The assignment's own options are tried too, where they do not need the student's files.
        command = recipe.build if "$sources" in recipe.build else plain.build
        sample = SubmittedFile(f"sample{plain.suffixes[0]}", plain.sample.encode())
        words = _words(command, [sample.path])
        if not any(word.endswith(plain.suffixes) for word in shlex.split(command)):
            tried, _ = _run(assignment, recipe, words, [sample])
            is_broken, said = tried.status != 0, tried.stderr.decode(errors="replace")
    if is_broken:
        raise GraderError(
            f"{name} cannot build any {recipe.title} program here. Check that it is fully "
            f"installed, and any `build` command in assignment.yaml. It said: {said[:_LONGEST]}"
        )


def compile_error(result: sandbox.Result, files: Sequence[SubmittedFile], main: str) -> Blocked:
    """The first error of a compiler, or of an interpreter that only read the code."""
    said = (result.stderr.strip() or result.stdout).decode(errors="replace")
    lines = said.splitlines()
    found = ((at, _ERROR.search(line)) for at, line in enumerate(lines) if line[:1].strip())
    at, error = next(((at, error) for at, error in found if error), (0, None))
    location = _nearest_place(lines, at, files)
    if result.limit:
        return does_not_compile(main, f"The compiler {result.description}", None)
    if undefined := _UNDEFINED.search(said):
        name = undefined[1] or undefined[2]
        if name == "main":
            return does_not_compile(main, "There is no `main` function. Check its spelling", None)
        message = f"`{name}` is used but never defined. Check its spelling, and hand in every file"
        return does_not_compile(main, message, _mention(name.partition("(")[0], files, main))
    if twice := _TWICE.search(said):
        return does_not_compile(main, f"`{twice[1]}` is defined in more than one file", None)
    message = (error[1] or error[2]) if error else "".join(lines[:1])
    message = message[:_LONGEST] or f"The compiler {result.description}"
    if location and (odd := odd_character(_COMMENT.sub("", _line(location, files)))):
        message = f"{message.rstrip('.')}. {odd}"
    # An interpreter's trace starts and ends in its own code.
    return does_not_compile(main, message, location, said * bool(error and error[1]))


def does_not_compile(main: str, message: str, at: Location | None, said: str = "") -> Blocked:
    return Blocked(
        Fault(
            id=fault_id("build", main),
            summary=f"{main} does not compile",
            detail=f"{message.rstrip('.')}{'' if message.endswith('?') else '.'}",
            location=at,
            printed=said[:_SHOWN],
        )
    )


def _nearest_place(lines: list[str], at: int, files: Sequence[SubmittedFile]) -> Location | None:
    for near in sorted(range(min(len(lines), at + 50)), key=lambda other: abs(other - at)):
        line = lines[near][:_LONGEST]
        for name, number in _PLACE.findall(line):
            named = [file.path for file in files if posixpath.basename(file.path) == name]
            if named:
                path = max(named, key=lambda path: len(path) * (path in line))
                return Location(path, int(number))
    return None


def _mention(name: str, files: Sequence[SubmittedFile], main: str) -> Location | None:
    """The linker knows no lines. A use is indented, where a declaration is not."""
    text = next(file.data for file in files if file.path == main).decode(errors="replace")
    found = re.search(rf"^[ \t].*\b{re.escape(name)}\b", text, re.MULTILINE)
    return Location(main, text.count("\n", 0, found.start()) + 1) if found else None


def _line(at: Location, files: Sequence[SubmittedFile]) -> str:
    data = next(file.data for file in files if file.path == at.file)
    number = at.line or 0
    return b"".join(data.split(b"\n")[number - 1 : number]).decode(errors="replace")
