"""What a rule looks at, and what it reports."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import PurePosixPath
from typing import NamedTuple

from grader.intake.code import starter_files
from grader.languages import LANGUAGES, facts
from grader.languages.facts import DEMO, Facts, Place, Unparsed
from grader.model.assignment import Assignment, Form
from grader.model.errors import GraderError
from grader.model.submission import SourceFile, Submission


@dataclass(frozen=True, kw_only=True)
class Options(Form):
    """The keys of a check that its rules read."""

    exempt: tuple[str, ...] = ()
    """Methods that no rule applies to. `main` also stands for Python's `__main__` block."""
    constructs: tuple[str, ...] = ()
    """What to ban or require, such as `loop`, `recursion` or `print`."""
    imports: tuple[str, ...] = ()
    """Modules, packages or classes to ban or require, with everything in them."""
    calls: tuple[str, ...] = ()
    """Calls to ban or require, by the end of their dotted name: `sort`, `Math.*`."""
    within: tuple[str, ...] = ()
    """Ban or require only in these methods of the API."""
    instead: str = ""
    """A sentence on what to do instead of what is banned. It ends each finding."""
    allow_subtypes_of: tuple[str, ...] = ()
    """A file that declares a subtype of one of these is no extra file."""


class Breach(NamedTuple):
    place: Place
    subject: str
    """Tells it from the rule's other breaches in that method, as a field's name does."""
    message: str
    partial: bool = False
    """The rule is met in part, so in proportion this costs half."""


@dataclass(frozen=True)
class Code:
    assignment: Assignment
    submission: Submission
    language: str
    facts: Facts
    """Of the files that were asked for, and of the student's other files that those use."""
    options: Options
    rules: frozenset[str]
    """Those that cost points anywhere in the assignment. A slip is left to one of them."""

    def places_of(self, names: Iterable[str]) -> set[tuple[str, str]]:
        """The owner and name of each function that is called `method` or `Class.method`."""
        wanted = set(map(spelling, names))
        return {
            one.place.scope
            for one in self.facts.functions
            for name in (one.api_name, one.place.method)
            if not wanted.isdisjoint((spelling(name), spelling(f"{one.place.owner}.{name}")))
        }

    def is_exempt(self, place: Place) -> bool:
        if place.method == DEMO and DEMO in self.options.exempt:
            return True
        return place.scope in self._exempt

    def is_unwritten(self) -> bool:
        """Whether it holds only stubs and what the starter files gave."""
        suffix = LANGUAGES[self.language].suffix
        starters = [file for file in starter_files(self.assignment) if file.name.endswith(suffix)]
        asks_for_methods = bool(self.api_methods)
        return all(
            one.role != "work"
            or (asks_for_methods and not one.place.method)
            or self.is_exempt(one.place)
            or any(_holds(self.language, file, one.text) for file in starters)
            for one in self.facts.statements
        )

    @cached_property
    def api_methods(self) -> set[str]:
        """As `spelling` writes them."""
        classes = self.assignment.api.classes.values()
        return {spelling(name) for one in classes for name in one.methods}

    @cached_property
    def _exempt(self) -> set[tuple[str, str]]:
        return self.places_of(self.options.exempt)


def _holds(language: str, file: SourceFile, statement: str) -> bool:
    # The search of the text nearly always saves parsing the file.
    if statement not in "".join(file.text.split()):
        return False
    found = facts.read(language, file)
    return isinstance(found, Facts) and any(one.text == statement for one in found.statements)


@lru_cache(maxsize=1024)
def spelling(name: str) -> str:
    """The same for `getTotal` and `get_total`, but not for `_get_total`."""
    return name[:1].casefold() + name[1:].replace("_", "").casefold()


def read_code(
    assignment: Assignment, submission: Submission, options: Options, rules: frozenset[str]
) -> Code | Unparsed:
    language = submission.language
    if language is None:
        raise GraderError("A source check needs `languages` in assignment.yaml.")
    read: list[Facts] = []
    pending, unused = list(submission.sources), list(submission.extras)
    while pending:
        for file in pending:
            found = facts.read(language, file)
            if isinstance(found, Unparsed):
                return found
            read.append(found)
        pending = _linked(unused, read) if unused else []
        unused = [file for file in unused if file not in pending]
    return Code(assignment, submission, language, facts.merged(read), options, rules)


def _linked(files: list[SourceFile], read: list[Facts]) -> list[SourceFile]:
    """A student's own tests and leftovers are not part of the work."""
    names = {name for one in read for name in one.links}
    names -= {declared.name for one in read for declared in one.classes}
    return [file for file in files if PurePosixPath(file.name).stem in names]
