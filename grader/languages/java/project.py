"""Sorts an instructor's Java files into those that students write, get and never see."""

from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from tree_sitter import Node

from grader import sandbox
from grader.languages.java import LONG_TERM_JDKS, starter
from grader.languages.java.compiler import Compiled, Rejected, compile_units
from grader.languages.java.declarations import (
    TYPES,
    File,
    has_stubs,
    holds_tests,
    is_finished,
    names_used_in,
    read_files,
    signature,
    types_named_in,
    visible,
    with_nested,
)
from grader.languages.java.jdk import find_jdk
from grader.languages.java.jvm import prepare
from grader.languages.java.sources import Unit
from grader.languages.java.syntax import children_of, modifiers_of, name_of, parse
from grader.languages.outline import Materials
from grader.model.errors import GraderError

_COMPILE_SECONDS = 60


@dataclass(frozen=True, kw_only=True)
class Project:
    """Files by name."""

    model: Mapping[str, File]
    asked: Mapping[str, str]
    """What students hand in, the main file first, each with the text of its starter."""
    given: Mapping[str, File]
    used: Collection[str]
    """The names that the tests use."""
    release: int
    notes: tuple[str, ...]

    @property
    def helpers(self) -> dict[str, File]:
        taken = {*self.asked, *self.given}
        return {name: file for name, file in self.model.items() if name not in taken}

    @property
    def starter_types(self) -> list[Node]:
        roots = (parse(text.encode()) for text in self.asked.values())
        return [one for root in roots for one in children_of(root, *TYPES)]


def sort_files(materials: Materials) -> Project:
    model = read_files(materials.model, "model solution")
    starters = read_files(materials.starter, "starter")
    used = names_used_in(materials.tests.values())
    if len(materials.model) == 1:
        model |= _siblings(model, starters, materials.read)
    if any(file.types for file in starters.values()):
        asked, given = _from_starter(model, starters)
    else:
        asked, given = _from_model(model, used)
    if not asked:
        raise GraderError(
            f"{next(iter(materials.starter or materials.model))} declares no class for students "
            "to write. Give a file with a model solution."
        )
    notes = [
        f"The starter's {name} declares nothing, so the new one has the model's declarations."
        for name, file in starters.items()
        if name in asked and not file.types
    ]
    notes += [
        f"{path} holds tests. Give it with --tests to make checks of them."
        for path, text in materials.model.items()
        if holds_tests(text) and path not in materials.tests
    ]
    _require_one_package([model[name] for name in asked])
    return Project(
        model=model,
        asked=asked,
        given=given,
        used=used,
        release=_release(model | given),
        notes=tuple(notes),
    )


def _siblings(
    model: Mapping[str, File], starters: Mapping[str, File], read: Callable[[Path], str]
) -> dict[str, File]:
    """The files beside a lone model that it needs, found as javac finds them."""
    files = list(model.values())
    for file in files:
        for name in sorted(set(types_named_in(file.root))):
            path = file.path.with_name(f"{name}.java")
            known = with_nested([one for each in files for one in each.types])
            is_starter = any(one.path.resolve() == path.resolve() for one in starters.values())
            if name not in map(name_of, known) and path.is_file() and not is_starter:
                found = read_files({path: read(path)}, "model solution")
                files += [one for one in found.values() if one.name == path.name]
    return {file.name: file for file in files}


def _from_starter(
    model: Mapping[str, File], starters: Mapping[str, File]
) -> tuple[dict[str, str], dict[str, File]]:
    unsolved = [name for name, file in starters.items() if name not in model and has_stubs(file)]
    shared = {name: file for name, file in starters.items() if name in model}
    changed = {name: file for name, file in shared.items() if file.code != model[name].code}
    if unsolved and not changed:
        raise GraderError(
            f"{starters[unsolved[0]].path}: the model solution has no {unsolved[0]}, only "
            f"{', '.join(model)}. Give the folder with the solved files as the reference."
        )
    unfinished = [name for name, file in changed.items() if _is_unfinished(file, model[name])]
    # A starter with no stubs is code to fix or to tidy.
    names = unfinished or list(changed) or list(shared)
    names.sort(key=lambda name: all(map(is_finished, model[name].types)))
    asked = {
        name: starters[name].text if starters[name].types else _stubbed(model[name])
        for name in names
    }
    given = {name: file for name, file in starters.items() if name not in asked and file.types}
    return asked, given


def _stubbed(file: File) -> str:
    types = with_nested(file.types)
    return starter.write(file.root, starter.needed([_main_type(file)], types, ()), ())


def _is_unfinished(shown: File, solved: File) -> bool:
    def members(file: File) -> set[tuple[str, int]]:
        return {signature(node) for one in file.types for node in visible(one)}

    if not shown.types or has_stubs(shown):
        return True
    return bool(members(solved)) and not members(shown)


def _from_model(
    model: Mapping[str, File], used: Collection[str]
) -> tuple[dict[str, str], dict[str, File]]:
    types = with_nested([one for file in model.values() for one in file.types])
    start = list(_entry_points(model, used))
    handed_out = [
        one
        for one in types
        if (name_of(one) in used or (is_finished(one) and _is_shared(one, start)))
        and "private" not in modifiers_of(one)
    ]
    shown = starter.needed(list(dict.fromkeys(start + handed_out)), types, used)
    asked, given = dict[str, str](), dict[str, File]()
    for name, file in model.items():
        if all(map(is_finished, file.types)):
            given |= {name: file} if any(one in shown for one in file.types) else {}
        elif any(one in shown for one in file.types):
            asked[name] = starter.write(file.root, shown, used)
    return asked, given


def _is_shared(type_: Node, start: Collection[Node]) -> bool:
    """It is public, or an exception that students may have to throw, or lies in their file."""
    if "public" in modifiers_of(type_) or type_.child_by_field_name("superclass"):
        return True
    return any(type_.parent == one.parent for one in start)


def _entry_points(model: Mapping[str, File], used: Collection[str]) -> Iterator[Node]:
    """The classes that the tests name, else the public ones, else those that no other uses."""
    mains = {name: _main_type(file) for name, file in model.items() if file.types}
    classes = {name: one for name, one in mains.items() if not is_finished(one)}
    tested = [one for one in classes.values() if name_of(one) in used]
    public = [one for one in classes.values() if "public" in modifiers_of(one)]
    unused = [
        one
        for name, one in classes.items()
        if not any(name_of(one) in types_named_in(model[n].root) for n in model if n != name)
    ]
    yield from tested or public or unused or classes.values()


def _main_type(file: File) -> Node:
    return next(one for one in file.types if f"{name_of(one)}.java" == file.name)


def _require_one_package(files: Collection[File]) -> None:
    first, *others = files
    if stray := next((one for one in others if one.package != first.package), None):
        raise GraderError(
            f"{first.path} and {stray.path} are in different packages, and the files that "
            "students hand in must share one. Move them, or give a starter with only some."
        )


def _release(files: Mapping[str, File]) -> int:
    """The oldest long-term release that compiles the model, since every later JDK has it too."""
    jdk = find_jdk()
    sandbox.prepare()
    units = [Unit(name, file.text) for name, file in files.items()]
    for release in [*(one for one in LONG_TERM_JDKS if one < jdk.version), jdk.version]:
        result = compile_units(prepare(jdk), units, release, _COMPILE_SECONDS)
        if isinstance(result, Compiled):
            return release
        if not isinstance(result, Rejected):
            raise GraderError(result.message)
        error = result
    advice = (
        f"Fix the model solution first. If it needs a later Java than {jdk.version}, set "
        "JAVA_HOME to such a JDK. If it needs other files, give the folder that holds them all."
    )
    if error.code == "compiler.err.doesnt.exist":
        advice = (
            "If that package is your own, give the folder that holds it too. If it is a library, "
            "write assignment.yaml by hand, with its jar under `jars` and a `junit` check."
        )
    message = " ".join(error.message.split())
    raise GraderError(f"{files[error.file].path}:{error.line}: {message}\n{advice}")
