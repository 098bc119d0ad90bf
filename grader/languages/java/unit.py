"""The package and top-level classes of one file, read even where it does not compile."""

import re
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import PurePosixPath
from typing import Self

from grader.model.outcomes import Location

_NOT_CODE = re.compile(
    r"""//[^\n]* | /\*.*?(?:\*/|\Z)
    | "{3}(?:\\.|[^\\])*?(?:"{3}|\Z) | "(?:\\.|[^"\\\n])*"? | '(?:\\.|[^'\\\n])*'?""",
    re.DOTALL | re.VERBOSE,
)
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
        return _NOT_CODE.sub(lambda found: _blank(found[0]), self.text)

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
                unit = unit._replacing(declaration.start, declaration.end)
        return unit

    def in_package(self, package: str) -> Self:
        if package == self.package:
            return self
        unit = self._replacing(*self._header.span()) if self._header else self
        return replace(unit, text=f"package {package}; {unit.text}") if package else unit

    def following(self, classes: frozenset[str], old: str, new: str) -> Self:
        """Rewrite imports and qualified names for classes that moved to another package."""
        names = "|".join(map(re.escape, sorted(classes)))
        moved = rf"(?<![\w$.]){re.escape(old)}\.(?=\*|(?:{names})(?![\w$]))"
        imported = rf"\bimport\s+{moved}[\w$*]+\s*;"
        unit = self
        for found in reversed(list(re.finditer(f"{imported}|({moved})", self.code))):
            unit = unit._replacing(*found.span(), f"{new}." if new and found[1] else "")
        return unit

    @cached_property
    def _header(self) -> re.Match[str] | None:
        return _PACKAGE.search(self.code.partition("{")[0])

    def _declaration(self, start: int, keyword: re.Match[str], end: int) -> Declaration:
        public = "public" in re.findall(_NAME, self.code[start : keyword.start()])
        return Declaration(keyword[1], public, start, keyword.start(1), end)

    def _replacing(self, start: int, end: int, text: str = "") -> Self:
        new = text or _blank(self.text[start:end])
        return replace(self, text=self.text[:start] + new + self.text[end:])


def _blank(text: str) -> str:
    return "\n".join(" " * len(line) for line in text.split("\n"))
