"""Chooses the files to compile, and works around wrong package and class names."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import PurePosixPath
from typing import Self

from grader.languages.base import blank
from grader.languages.java import JAVA
from grader.model.assignment import Assignment
from grader.model.outcomes import Finding, Location
from grader.model.submission import Submission

_NAME = r"[\w$]+"
_TYPE = rf"(?<![\w$.])(?:class|interface|enum|record)\s+({_NAME})"
# The second form is a name that Java does not allow, such as `hw-2`.
_PACKAGE = re.compile(rf"\bpackage\s+({_NAME}(?:\s*\.\s*{_NAME})*|[\w$.-]+(?: \d+)?)\s*;")


@dataclass(frozen=True)
class Declaration:
    """A top-level class, interface, enum or record."""

    name: str
    public: bool
    start: int
    name_at: int
    end: int


@dataclass(frozen=True)
class Unit:
    """A source file. Every edit keeps each line at its number."""

    name: str
    text: str

    @property
    def stem(self) -> str:
        return PurePosixPath(self.name).stem

    @cached_property
    def code(self) -> str:
        """The text with its comments and literals turned into spaces."""
        return JAVA.code_only(self.text)

    @cached_property
    def package(self) -> str:
        return re.sub(r"\s*\.\s*", ".", self._header[1]) if self._header else ""

    @property
    def package_location(self) -> Location:
        return self.location(self._header.start() if self._header else 0)

    @cached_property
    def declarations(self) -> tuple[Declaration, ...]:
        found = []
        depth = start = 0
        opened: re.Match[str] | None = None
        for token in re.finditer(rf"[{{}}();]|{_TYPE}", self.code):
            depth += (token[0] in "{(") - (token[0] in "})")
            if depth == 0 and token[1]:
                opened = opened or token
            elif depth == 0 and token[0] in "};":
                if opened:
                    found.append(self._declaration(start, opened, token.end()))
                start, opened = token.end(), None
        if opened:
            found.append(self._declaration(start, opened, len(self.code)))
        return tuple(found)

    @cached_property
    def classes(self) -> frozenset[str]:
        return frozenset(declaration.name for declaration in self.declarations)

    @cached_property
    def mentions(self) -> frozenset[str]:
        """The names that it uses, but neither declares nor imports from the JDK."""
        imported = re.findall(rf"\bimport\s+javax?\.[\w.]*?({_NAME})\s*;", self.code)
        own = {*re.findall(_TYPE, self.code), *imported}
        return frozenset(re.findall(_NAME, self.code)) - own

    def location(self, offset: int) -> Location:
        return Location(self.name, self.text.count("\n", 0, offset) + 1)

    def without(self, classes: frozenset[str]) -> Self:
        unit = self
        for declaration in self.declarations:
            if declaration.name in classes:
                unit = unit.replacing(declaration.start, declaration.end)
        return unit

    def in_package(self, package: str) -> Self:
        if package == self.package:
            return self
        unit = self.replacing(*self._header.span()) if self._header else self
        return replace(unit, text=f"package {package}; {unit.text}") if package else unit

    def following(self, classes: frozenset[str], old: str, new: str) -> Self:
        """Rewrite imports and qualified names for classes that moved to another package."""
        names = "|".join(map(re.escape, sorted(classes)))
        moved = rf"(?<![\w$.]){re.escape(old)}\.(?=\*|(?:{names})(?![\w$]))"
        imported = rf"\bimport\s+{moved}[\w$*]+\s*;"
        unit = self
        for found in reversed(list(re.finditer(f"{imported}|({moved})", self.code))):
            unit = unit.replacing(*found.span(), f"{new}." if new and found[1] else "")
        return unit

    @cached_property
    def _header(self) -> re.Match[str] | None:
        return _PACKAGE.search(self.code.partition("{")[0])

    def _declaration(self, start: int, keyword: re.Match[str], end: int) -> Declaration:
        public = "public" in re.findall(_NAME, self.code[start : keyword.start()])
        return Declaration(keyword[1], public, start, keyword.start(1), end)

    def replacing(self, start: int, end: int, text: str = "") -> Self:
        new = text or blank(self.text[start:end])
        return replace(self, text=self.text[:start] + new + self.text[end:])


@dataclass(frozen=True)
class Sources:
    written: tuple[Unit, ...]
    """The student's files that are compiled, as they were handed in."""
    units: tuple[Unit, ...]
    """What the compiler gets: those files repaired, then the given ones."""
    aliases: Mapping[str, str]
    """The student's name for each public class that is not named after its file."""
    slips: tuple[Finding, ...]
    notices: tuple[str, ...]


def gather(assignment: Assignment, submission: Submission) -> Sources:
    settings = assignment.languages["java"]
    given = [Unit(name, text) for name, text in JAVA.given_code(assignment).items()]
    given_names = {unit.name for unit in given}
    asked = [Unit(file.name, file.text) for file in submission.sources]
    extras = [
        Unit(file.name, file.text)
        for file in submission.extras
        if PurePosixPath(file.name).name not in given_names
    ]
    written = asked + needed_extras(extras, asked + given, frozenset(assignment.api.classes))
    strays = [unit for unit in written if _is_stray(unit, asked, settings.package)]
    distinct, notices = _without_duplicates(written, given)
    repaired = [_repackaged(unit, strays, settings.package) for unit in distinct]
    return Sources(
        written=tuple(written),
        units=(*repaired, *given),
        aliases=_aliases(asked),
        slips=(*(_package_slip(unit, settings.package) for unit in strays), *_misnamed(asked)),
        notices=tuple(notices),
    )


def needed_extras(extras: Sequence[Unit], start: Sequence[Unit], api: frozenset[str]) -> list[Unit]:
    """The extras that declare a class which the API or a compiled file names."""
    chosen: list[Unit] = []
    while extras:
        compiled = (*start, *chosen)
        wanted = api.union(*(unit.mentions for unit in compiled))
        missing = wanted.difference(*(unit.classes for unit in compiled))
        offers = [unit for unit in extras if unit.classes & missing]
        if not offers:
            break
        # Where two files declare a class, the one that is named after it comes first.
        chosen.append(min(offers, key=lambda unit: unit.stem not in missing))
    return chosen


def _without_duplicates(
    written: Sequence[Unit], given: Sequence[Unit]
) -> tuple[list[Unit], list[str]]:
    """Keep each class's first declaration. The given files come before the student's."""
    homes = {name: f"the given {unit.name}" for unit in given for name in unit.classes}
    units, notices = [], []
    for unit in written:
        repeated = unit.classes.intersection(homes)
        units.append(unit.without(repeated))
        notices += [
            f"The class {name} in {unit.name} was replaced by the one in {homes[name]}"
            for name in sorted(repeated)
        ]
        homes |= dict.fromkeys(unit.classes - repeated, unit.name)
    return units, notices


def _is_stray(unit: Unit, asked: Sequence[Unit], package: str) -> bool:
    """An extra file may have a package of its own, unless it shares the asked files' slip."""
    if unit.package == package or not unit.classes:
        return False
    return not unit.package or any(unit.package == other.package for other in asked)


def _repackaged(unit: Unit, strays: Sequence[Unit], package: str) -> Unit:
    if any(unit.name == stray.name for stray in strays):
        unit = unit.in_package(package)
    for stray in strays:
        if stray.package:
            unit = unit.following(stray.classes, stray.package, package)
    return unit


def _package_slip(unit: Unit, package: str) -> Finding:
    if not package:
        message = f"Remove `package {unit.package};`: this assignment uses no package."
    elif not unit.package:
        message = f"{unit.name} has no package. Start it with `package {package};`."
    else:
        message = f"The package must be {package}, not {unit.package}. Write `package {package};`."
    return Finding(message, unit.package_location)


def _misnamed(asked: Sequence[Unit]) -> Iterator[Finding]:
    for unit in asked:
        for declared in unit.declarations:
            if declared.public and declared.name != unit.stem:
                yield Finding(
                    f"A public class must have its file's name, but {declared.name} is in "
                    f"{unit.name}.",
                    unit.location(declared.name_at),
                )


def _aliases(asked: Sequence[Unit]) -> dict[str, str]:
    return {
        unit.stem: declared.name
        for unit in asked
        for declared in unit.declarations
        if declared.public and unit.stem not in unit.classes
    }
