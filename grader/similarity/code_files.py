"""Which files of a submission are compared, and which code counts for nothing."""

import posixpath
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from grader.intake import formats, notebooks
from grader.intake.choose import MAX_SOURCE_BYTES
from grader.intake.code import essence, starter_files
from grader.intake.names import plain_name
from grader.intake.refusals import Refused
from grader.intake.text import decode
from grader.languages import LANGUAGES, suffixes
from grader.languages.recipes import recipes
from grader.model.assignment import Api, Assignment, Limits
from grader.model.submission import SourceFile, SubmittedFile

MOST_CHARACTERS = 500_000
"""Of one submission, so that a library that was copied in does not hold up the class."""

ANY_ASSIGNMENT = Assignment(
    name="",
    title="",
    sha256="",
    languages={},
    api=Api({}),
    limits=Limits(),
    encoding="cp1252",
    repository=None,
    levels=(),
    checks=(),
    procedures={},
    resources={},
    folder=Path(),
    suites=(),
    description=None,
    references=(),
    starters=(),
    samples=None,
    equivalent_mutants=None,
)
"""Asks for nothing, so intake unpacks and keeps everything."""


class CodeFiles:
    def __init__(self, assignment: Assignment) -> None:
        self.assignment = assignment
        self._recipes = recipes(assignment.programs)
        known = (suffix for one in self._recipes for suffix in (*one.suffixes, *one.headers))
        self._suffixes = tuple(dict.fromkeys((*suffixes(), *known)))
        resources = (SubmittedFile(path, data) for path, data in assignment.resources.items())
        self.handed_out = tuple(self.among(resources))
        """Starter code, given files and the course's own tests."""
        unchanged = (*self.handed_out, *starter_files(assignment))
        self._unchanged = {essence(file.text) for file in unchanged}

    def among(self, files: Iterable[SubmittedFile]) -> Iterator[SourceFile]:
        """Each is named with the suffix of its language, whatever it was saved as."""
        files = list(files)
        written = notebooks.notebooks_in(files)
        for file in files:
            if file in written:
                yield from _cells(file)
            elif (
                len(file.data) <= MAX_SOURCE_BYTES
                and (name := self._name(file))
                and not notebooks.notebook_stem(file)
                and not formats.why_not_source(file, name)
            ):
                yield SourceFile(name, decode(file.data, self.assignment.encoding).text)

    def own(self, files: Iterable[SourceFile]) -> tuple[list[SourceFile], list[str]]:
        """Without duplicates and what was handed out; and the names that there was no room for."""
        kept: dict[str, SourceFile] = {}
        seen, room, left_out = {"", *self._unchanged}, MOST_CHARACTERS, []
        for number, file in enumerate(files, 1):
            if (text := essence(file.text)) in seen:
                continue
            seen.add(text)
            if len(file.text) > room:
                left_out.append(file.name)
                continue
            room -= len(file.text)
            name = self._name(SubmittedFile(file.name, file.text[:200].encode(errors="replace")))
            stem, suffix = posixpath.splitext(name := name or file.name)
            name = f"{stem} ({number}){suffix}" if name in kept else name
            kept[name] = SourceFile(name, file.text)
        return list(kept.values()), left_out

    def _name(self, file: SubmittedFile) -> str | None:
        if file.path.endswith(self._suffixes):
            return file.path
        folder, name = posixpath.split(file.path)
        for suffix in self._suffixes:
            if suffix.lower() in name.lower() and (plain := plain_name(name, suffix)):
                return posixpath.join(folder, plain)
        if not file.data.startswith(b"#!"):
            return None
        words = file.data[2:200].partition(b"\n")[0].decode(errors="replace").split()
        commands = {_unversioned(posixpath.basename(word)) for word in words}
        scripts = (one for one in self._recipes if one.is_script)
        recipe = next((one for one in scripts if _unversioned(one.interpreter) in commands), None)
        return file.path + (recipe.suffixes[0] if recipe else "")


def _unversioned(command: str) -> str:
    return command.rstrip("0123456789.")


def _cells(notebook: SubmittedFile) -> Iterator[SourceFile]:
    path = posixpath.join(posixpath.dirname(notebook.path), notebooks.notebook_stem(notebook) or "")
    for language in LANGUAGES.values():
        if language.has_notebooks:
            with suppress(Refused):
                yield SourceFile(path + language.suffix, notebooks.code_of(notebook, language))
