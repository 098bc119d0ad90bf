"""The files of a submission that may be code in one language, and the starter files."""

import posixpath
import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache
from os.path import normpath
from pathlib import Path

from grader.intake.notebooks import code_of, notebook_stem
from grader.intake.refusals import Refused
from grader.intake.text import Decoded, decode
from grader.languages import LANGUAGES
from grader.languages.base import Language
from grader.model.assignment import Assignment
from grader.model.submission import SourceFile, SubmittedFile


@dataclass(frozen=True, eq=False)
class CodeFile:
    file: SubmittedFile
    decoded: Decoded
    language: Language
    """The one that it is taken for."""
    plain_name: str | None
    """Its name without copy marks. None for a text file that lacks the language's suffix."""
    untouched: bool
    """It is one of the assignment's starter files."""
    is_notebook: bool = False

    @property
    def path(self) -> str:
        return self.file.path

    @property
    def name(self) -> str:
        return posixpath.basename(self.file.path)

    @cached_property
    def definitions(self) -> frozenset[str]:
        """The classes and functions that it seems to define, as `spelling` writes them."""
        # A search, not a parse: a file with a syntax error must still be found, to be told so.
        found = re.finditer(self.language.definition, self.language.code_only(self.decoded.text))
        return frozenset(spelling(match[match.lastindex or 0]) for match in found)


def spelling(name: str) -> str:
    """The same for `getTotal` and `get_total`."""
    return name.replace("_", "").casefold()


@lru_cache(maxsize=16)
def essence(text: str) -> str:
    """Equal for two texts that differ only in what an editor changes on saving."""
    return "\n".join(filter(None, (line.rstrip().expandtabs(4) for line in text.split("\n"))))


def distinct(codes: Iterable[CodeFile]) -> list[CodeFile]:
    """The first of each group of duplicates."""
    first: dict[str, CodeFile] = {}
    for code in codes:
        first.setdefault(essence(code.decoded.text), code)
    return list(first.values())


@lru_cache(maxsize=8)
def starter_files(assignment: Assignment) -> tuple[SourceFile, ...]:
    """A starter is a file, or a folder of them."""
    starters = [Path(normpath(assignment.folder / starter)) for starter in assignment.starters]
    return tuple(
        SourceFile(Path(path).name, _starter_text(SubmittedFile(path, data), assignment))
        for path, data in assignment.resources.items()
        if any(map(Path(normpath(assignment.folder / path)).is_relative_to, starters))
    )


def _starter_text(file: SubmittedFile, assignment: Assignment) -> str:
    for language in LANGUAGES.values():
        if language.has_notebooks and notebook_stem(file):
            with suppress(Refused):
                return code_of(file, language)
    return decode(file.data, assignment.encoding).text
