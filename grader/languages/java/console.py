"""A Java program with a `main`, built by the warm compiler whatever its package and class."""

import base64
import os
import shlex
from collections.abc import Sequence
from pathlib import Path

from grader import sandbox
from grader.languages.building import Built, does_not_compile
from grader.languages.java.building import explain
from grader.languages.java.compiler import Compiled, Rejected, compile_units
from grader.languages.java.imports import compile_without_unused
from grader.languages.java.jdk import OLDEST, find_jdk
from grader.languages.java.jvm import OVERHEAD_MB, Jvm, prepare
from grader.languages.java.seeding import seeded
from grader.languages.java.sources import Unit, needed_extras
from grader.model.assignment import Assignment
from grader.model.outcomes import Finding, Location
from grader.model.submission import SubmittedFile

_CLASSES = ".classes"
_INSTANCE_MAIN = 25
"""The first release in which `main` need not be public and static."""


def build_console(
    assignment: Assignment, files: Sequence[SubmittedFile], main: SubmittedFile
) -> Built:
    jvm, _, units, result, start = compile_console(assignment, files, main)
    limits, paths = assignment.limits, {file.path for file in files}
    options = [*jvm.options(Path(), limits.memory_mb), "-XX:MaxJavaStackTraceDepth=40"]
    return Built(
        command=(*options, "-cp", f"{jvm.jar}{os.pathsep}{_CLASSES}", *_starter(), start),
        typed=shlex.join(["java", start]),
        files=tuple(
            SubmittedFile(f"{_CLASSES}/{name.replace('.', '/')}.class", base64.b64decode(data))
            for name, data in result.classes.items()
        ),
        readable=jvm.readable,
        runtime_mb=OVERHEAD_MB,
        setup=shlex.join(
            ["javac", "-d", ".", *(unit.name for unit in units if unit.name in paths)]
        ),
    )


def _starter() -> tuple[str, ...]:
    """Where all input is sent at once, the first `Scanner` would leave none for a second."""
    return () if sandbox.sees_reads() else ("levelgrader.LineByLine",)


def compile_console(
    assignment: Assignment, files: Sequence[SubmittedFile], main: SubmittedFile
) -> tuple[Jvm, int, list[Unit], Compiled, str]:
    """The JVM and release, the units that went in, what came out, and the class to start."""
    settings, limits = assignment.languages.get("java"), assignment.limits
    jdk = find_jdk(settings.release if settings else OLDEST)
    jvm, release = prepare(jdk), settings.release if settings else jdk.version
    units = {
        file.path: Unit(file.path, file.data.decode(errors="replace"))
        for file in (main, *files)
        if file is main or file.path.endswith(".java")
    }
    first, *extras = units.values()
    chosen = [first, *needed_extras(extras, [first], frozenset())]
    result, tidied, _ = compile_without_unused(jvm, chosen, units, release, limits.build_seconds)
    if isinstance(result, Rejected):
        result = explain(result, units[result.file], release)
    if isinstance(result, Finding):
        raise does_not_compile(main.path, result.message, result.location)
    start = _main_class(result, first, release)
    if (drawing := seeded(tidied)) != list(tidied):
        again = compile_units(jvm, drawing, release, limits.build_seconds)
        if isinstance(again, Compiled):
            return jvm, release, drawing, again, start
    return jvm, release, list(tidied), result, start


def _main_class(compiled: Compiled, unit: Unit, release: int) -> str:
    """The class that is named after the file comes first, then the file's other classes."""
    starts = [
        (one.type.simple != unit.stem, one.type.simple not in unit.classes, one.type.name)
        for one in compiled.outline.classes.values()
        if one.type.name in compiled.classes
        for method in compiled.outline.methods(one)
        if method.name == "main"
        and (
            release >= _INSTANCE_MAIN
            or (
                {"public", "static"} <= method.modifiers
                and [param.name for param in method.params] == ["java.lang.String[]"]
            )
        )
    ]
    if starts:
        return min(starts)[-1]
    if release >= _INSTANCE_MAIN and unit.stem in compiled.classes:
        return unit.stem
    message = "There is no method `public static void main(String[] args)` to start from"
    raise does_not_compile(unit.name, message, Location(unit.name))
