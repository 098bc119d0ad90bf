"""Runs an instructor's JUnit tests on a copy of the model that notes the calls made on it."""

import json
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from typing import Any

from tree_sitter import Node

from grader import sandbox
from grader.languages.java import jars
from grader.languages.java.compiler import Compiled, compile_units
from grader.languages.java.declarations import (
    TYPES,
    callables_of,
    holds_tests,
    is_finished,
    parameters_of,
    with_nested,
)
from grader.languages.java.declared_types import simple_name
from grader.languages.java.examples import examples
from grader.languages.java.junit import enabled, own_unit, request_for
from grader.languages.java.jvm import OVERHEAD_MB
from grader.languages.java.program import jvm_for
from grader.languages.java.sources import Unit
from grader.languages.java.syntax import (
    children_of,
    field_of,
    modifiers_of,
    name_of,
    parse,
    text_of,
)
from grader.languages.launch import Launch
from grader.languages.outline import Example, Materials, Outline
from grader.languages.protocol import encode_line
from grader.model.assignment import CONSTRUCTOR, Assignment
from grader.model.errors import GraderError
from grader.model.submission import SubmittedFile

_SECONDS = 20
"""For one file of tests. The calls that it made by then are examples enough."""
_LEAVE = (
    " } catch (java.lang.Throwable $thrown) { $call.threw($thrown); throw $thrown; }"
    " finally { $call.leave(); } "
)


def watch(assignment: Assignment, materials: Materials, outline: Outline) -> list[Example]:
    classes = [one.name for one in outline.classes]
    model = outline.reference_files(materials)
    units = [Unit(name, _watched(text, classes)) for name, text in model.items()]
    units += [Unit(name, text) for name, text in outline.given.items()]
    own = {(unit.package, name) for unit in units for name in unit.classes}
    tests = [Unit(f"tests/{path.name}", enabled(text)) for path, text in materials.tests.items()]
    tests = [one for one in tests if (one.package, one.stem) not in own]
    code = [one.code for one in tests]
    jvm = jvm_for(assignment).with_libraries(jars.for_tests(assignment, code))
    release, seconds = assignment.languages["java"].release, assignment.limits.build_seconds
    # The compiler does not see the toolkit's jar.
    tools = map(own_unit, ("Watcher.java", "Json.java"))
    built = compile_units(jvm, [*units, *tests, *tools], release, seconds)
    if not isinstance(built, Compiled):
        raise GraderError(f"The tests do not compile together with the model: {built.message}")

    data = [SubmittedFile(*item) for item in materials.data.items()]
    launch = Launch(assignment, data, jvm.readable, OVERHEAD_MB)
    heap_mb = assignment.limits.memory_mb
    found: list[Example] = []
    for unit in (one for one in tests if holds_tests(one.text)):
        request = request_for(jvm, unit, [unit.code], built.classes, seconds)
        with ExitStack() as cleanup:
            cleanup.callback(launch.close)
            process = launch.start(lambda folder: jvm.command("TestHost", folder, heap_mb))
            cleanup.callback(process.close)
            process.send(encode_line(request | {"selected": [], "done": []}))
            found += examples(_calls(process), outline)
    return found


def _calls(process: sandbox.Process) -> Iterator[list[Any]]:
    stopwatch, pending = sandbox.Stopwatch(process), b""
    while stopwatch.read() < _SECONDS and (output := process.read()) is not None:
        *lines, pending = (pending + output[0]).split(b"\n")
        for line in lines:
            if line.startswith(b'{"called":'):
                yield json.loads(line)["called"]
            elif line == b'{"end":true}':
                return


def _watched(text: str, classes: Iterable[str]) -> str:
    """The source with each body inside calls of Watcher.java. Every line keeps its number."""
    data, api = text.encode(), set(classes)
    types = with_nested(children_of(parse(data), *TYPES))
    edits = [
        edit
        for owner in types
        if not is_finished(owner)
        for node in callables_of(owner)
        if "private" not in modifiers_of(node) and node.child_by_field_name("body")
        for edit in _edits(owner, node, api)
    ]
    for at, code in sorted(edits, key=lambda edit: edit[0])[::-1]:
        data = data[:at] + code.encode() + data[at:]
    return data.decode()


def _edits(owner: Node, node: Node, api: set[str]) -> Iterator[tuple[int, str]]:
    body = field_of(node, "body")
    name = name_of(node) if node.type == "method_declaration" else CONSTRUCTOR
    names = (
        name_of(p.named_children[-1] if "..." in text_of(p) else p) for p in parameters_of(node)
    )
    receiver = "null" if "static" in modifiers_of(node) else "this"
    delegation = children_of(body, "explicit_constructor_invocation")
    yield (
        delegation[0].end_byte if delegation else body.start_byte + 1,
        f' levelgrader.Watcher $call = levelgrader.Watcher.enter("{name_of(owner)}", "{name}", '
        f"{receiver}, new java.lang.Object[] {{{', '.join(names)}}}); try {{ ",
    )
    result = node.child_by_field_name("type")
    if result and simple_name(result) in api:
        for value in _returned(body):
            yield value.start_byte, f" $call.<{' '.join(text_of(result).split())}>returning("
            yield value.end_byte, ")"
    yield body.end_byte - 1, _LEAVE


def _returned(node: Node) -> Iterator[Node]:
    for child in node.named_children:
        if child.type == "return_statement":
            yield child.named_children[-1]
        elif child.type not in ("lambda_expression", "class_body"):
            yield from _returned(child)
