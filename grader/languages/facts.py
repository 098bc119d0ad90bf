"""What a source file holds, in words that are the same for every language.

Nothing is run to learn a fact. Where a language cannot be sure of one, it leaves it out.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal, NamedTuple, TypeAlias

from grader.languages import LANGUAGES
from grader.model.outcomes import Location
from grader.model.submission import SourceFile

UNUSED_IMPORT = "unused-import"
"""Starts the id of the slip for an import that is neither there nor used."""
MAX_CHARACTERS = 200_000
"""A longer file is not parsed, since parsing happens in the grader's own process."""

DEMO = "main"
"""The method that code under Python's `if __name__ == "__main__":` counts as."""

ConstructKind: TypeAlias = Literal[
    "for",
    "while",
    "do-while",
    "comprehension",
    "if",
    "conditional",
    "switch",
    "break",
    "continue",
    "try",
    "throw",
    "lambda",
    "global",
    "print",
]


class Place(NamedTuple):
    file: str
    line: int
    owner: str = ""
    """The class around it."""
    method: str = ""
    """The outermost function around it. A function's own place names itself."""

    @property
    def scope(self) -> tuple[str, str]:
        return self.owner, self.method


class Doc(NamedTuple):
    """A doc comment that holds a word at least."""

    missing_tags: tuple[str, ...] = ()
    """Those that the language's convention asks for, such as `@param size`."""
    empty_tags: tuple[str, ...] = ()
    """Those that are asked for and there, with no words after them."""
    blank: bool = False
    """It holds nothing but empty tags."""
    stray: bool = False
    """It stands before a field, but is a heading, or was written for something else."""


class Class(NamedTuple):
    place: Place
    name: str
    doc: Doc | None
    parents: tuple[str, ...]


class Function(NamedTuple):
    """A method, constructor or top-level function. One inside another is only part of it."""

    place: Place
    last_line: int
    api_name: str
    """Its name, or what the API calls a special method: `new`, `toString`."""
    doc: Doc | None
    parameters: int
    public: bool
    returns: bool
    is_property: bool = False


class Field(NamedTuple):
    """State of an object or class. A constant is no field."""

    place: Place
    name: str
    private: bool
    doc: Doc | None = None
    takes_doc: bool = False


class FieldUse(NamedTuple):
    place: Place
    name: str
    reads: bool
    assigns: bool
    """The field of this very object or class, or a part of it, gets a new value."""


class Variable(NamedTuple):
    """A local variable or a parameter, but not that of a loop, lambda or exception handler."""

    place: Place
    name: str


class Construct(NamedTuple):
    place: Place
    kind: ConstructKind


class Invocation(NamedTuple):
    place: Place
    name: str
    """Dotted, with imports resolved: `math.sqrt`. `?.sort` where the receiver has no name."""
    direct: bool
    """It has no receiver but this object or class, and was not imported."""


class Import(NamedTuple):
    place: Place
    name: str
    """Dotted, without `.*`."""
    standard: bool
    """It comes with the language."""


class Statement(NamedTuple):
    place: Place
    text: str
    """Without white space. Only the first line, of one that holds other statements."""
    role: Literal["declaration", "placeholder", "work"]
    """A placeholder is what a stub holds, such as `pass` or `return 0`."""


class Line(NamedTuple):
    place: Place
    indent: str


class Block(NamedTuple):
    """Statements that belong at one depth."""

    lines: tuple[Line, ...]
    """Of the statements that start a line."""
    heads: tuple[Line, ...]
    """The lines that it may be indented from, its statement's first. Empty where that is open."""
    closer: Line | None = None
    """Its closing brace, if that starts a line."""
    may_be_flush: bool = False


class Comment(NamedTuple):
    """A comment inside a method, unless it is a doc comment or meant for a tool."""

    place: Place
    indent: str | None
    """None where it follows code on its line."""
    next_code: int
    """The number of the next line that holds code."""


@dataclass
class Facts:
    classes: list[Class] = field(default_factory=list)
    functions: list[Function] = field(default_factory=list)
    fields: list[Field] = field(default_factory=list)
    field_uses: list[FieldUse] = field(default_factory=list)
    variables: list[Variable] = field(default_factory=list)
    constructs: list[Construct] = field(default_factory=list)
    calls: list[Invocation] = field(default_factory=list)
    imports: list[Import] = field(default_factory=list)
    statements: list[Statement] = field(default_factory=list)
    blocks: list[Block] = field(default_factory=list)
    """Each comes before those inside it."""
    comments: list[Comment] = field(default_factory=list)
    names: list[str] = field(default_factory=list)
    """Every identifier."""
    packages: list[str] = field(default_factory=list)
    """Those that it declares itself part of."""
    links: list[str] = field(default_factory=list)
    """The names by which it may reach other files, without their suffix."""


class Unparsed(NamedTuple):
    """Why a file has no facts."""

    location: Location
    reason: str = "does not parse"


@lru_cache(maxsize=64)
def read(language: str, source: SourceFile) -> Facts | Unparsed:
    """Parses a file once, however many checks ask. Do not change the result."""
    if len(source.text) > MAX_CHARACTERS:
        return Unparsed(Location(source.name), f"is over {MAX_CHARACTERS:,} characters long")
    try:
        return LANGUAGES[language].facts(source)
    except (RecursionError, MemoryError):
        return Unparsed(Location(source.name), "is nested too deeply to be read")


def merged(files: Sequence[Facts]) -> Facts:
    if len(files) == 1:
        return files[0]
    whole = Facts()
    for facts in files:
        for kind, found in vars(facts).items():
            getattr(whole, kind).extend(found)
    return whole


def indent_of(line: str) -> str:
    return line[: len(line) - len(line.lstrip(" \t"))]
