"""The files of a submission that may be code in one language."""

import posixpath
import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from grader.intake.text import Decoded
from grader.model.submission import SubmittedFile

# A search, not a parse: a file with a syntax error must still be found, to be told so.
_DEFINITIONS = {
    ".py": re.compile(r"^(?:class|def)[ \t]+(\w+)[ \t]*[(:\[]", re.M),
    ".java": re.compile(
        r"\b(?:class|interface|enum|record)\s+(\w+)[^{};:=]{0,300}\{"
        r"|\bstatic\s[\w<>\[\], .]{1,100}?\s(\w+)\s*\("
    ),
}
_NOT_CODE = {
    ".py": re.compile(r'#.*|"""[\s\S]*?(?:"""|\Z)' r"|'''[\s\S]*?(?:'''|\Z)"),
    ".java": re.compile(r'//.*|/\*[\s\S]*?(?:\*/|\Z)|"(?:[^"\\\n]|\\.)*+"?|' r"'\\?.'"),
}


@dataclass(frozen=True, eq=False)
class Code:
    file: SubmittedFile
    decoded: Decoded
    suffix: str
    """Of the language that it is taken for."""
    plain_name: str | None
    """Its name without copy marks. None for a text file that lacks the language's suffix."""
    untouched: bool
    """It is one of the assignment's starter files."""

    @property
    def path(self) -> str:
        return self.file.path

    @property
    def name(self) -> str:
        return posixpath.basename(self.file.path)

    @cached_property
    def definitions(self) -> frozenset[str]:
        """The classes and functions that it seems to define, as `spelling` writes them."""
        code = _NOT_CODE[self.suffix].sub(" ", self.decoded.text)
        found = _DEFINITIONS[self.suffix].finditer(code)
        return frozenset(spelling(match[match.lastindex or 0]) for match in found)


def spelling(name: str) -> str:
    """The same for `getTotal` and `get_total`."""
    return name.replace("_", "").casefold()


def essence(text: str) -> str:
    """Equal for two texts that differ only in what an editor changes on saving."""
    return "\n".join(filter(None, (line.rstrip().expandtabs(4) for line in text.split("\n"))))


def distinct(codes: Iterable[Code]) -> list[Code]:
    """The first of each group of duplicates."""
    first: dict[str, Code] = {}
    for code in codes:
        first.setdefault(essence(code.decoded.text), code)
    return list(first.values())
