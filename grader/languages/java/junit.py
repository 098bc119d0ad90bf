"""What TestHost.java is told in order to run a file of JUnit tests."""

from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from grader.languages.base import blank
from grader.languages.java.compiler import Compiled, compile_units
from grader.languages.java.jars import uses_jupiter
from grader.languages.java.jvm import Jvm
from grader.languages.java.sources import Unit
from grader.languages.java.syntax import name_of, parse, text_of, walk
from grader.model.errors import GraderError

_SWITCHES = {"Disabled", "Ignore"}


def enabled(text: str) -> str:
    """Courses switch tests off so that students can take them one at a time."""
    data = text.encode(errors="replace")
    for node in list(walk(parse(data)))[::-1]:
        is_mark = node.type in ("annotation", "marker_annotation")
        if is_mark and name_of(node).rpartition(".")[2] in _SWITCHES:
            data = data[: node.start_byte] + blank(text_of(node)).encode() + data[node.end_byte :]
    return data.decode()


def request_for(
    jvm: Jvm, tests: Unit, code: Sequence[str], classes: Mapping[str, str], seconds: float
) -> dict[str, Any]:
    """Add what is `selected` and `done`. `code` is that of the tests and of their helpers."""
    runner = "Junit5" if uses_jupiter(code) else "Junit4"
    prefix = f"{tests.package}." if tests.package else ""
    tops = {prefix + name for name in tests.classes}
    return {
        "runner": runner,
        "tools": dict(_runner_classes(jvm, runner, seconds)),
        "classes": dict(classes),
        "tests": sorted(name for name in classes if name.partition("$")[0] in tops),
        "main": tests.stem,
    }


@cache
def _runner_classes(jvm: Jvm, runner: str, seconds: float) -> Mapping[str, str]:
    """The toolkit's code that calls JUnit is compiled for the jars at hand."""
    result = compile_units(jvm, [own_unit(f"junit/{runner}.java")], 11, seconds)
    if not isinstance(result, Compiled):
        raise GraderError(f"These JUnit jars cannot be used: {result.message}. Get newer ones.")
    return result.classes


def own_unit(name: str) -> Unit:
    """A file of the toolkit's own Java code."""
    return Unit(f"levelgrader/{name}", (Path(__file__).parent / "src" / name).read_text("utf-8"))
