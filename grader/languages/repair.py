"""Makes a copy of a submission that compiles, so that one slip does not cost every check.

The compiler's first error suggests a few edits, likeliest first. The one after which the compiler
gets furthest is kept, and where none helps, the method is stubbed. No check is ever asked, and
every edit keeps each line at its number.
"""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cached_property
from itertools import islice

from grader.languages.base import Found, Language, Program
from grader.languages.token_edits import Edit, Text
from grader.model.assignment import Assignment
from grader.model.cells import Places
from grader.model.outcomes import STUB_MESSAGE, Fault, Finding, Location, fault_id
from grader.model.submission import SourceFile, Submission
from grader.typos import is_typo

MOST_CHANGES = 12
MOST_COMPILES = 300
_MOST_EDITS_AN_ERROR = 40
_MOST_BUILDS = 5
MOST_CHARACTERS = 100_000

_Part = tuple[str, str | None]
"""A class of the API, or one of its members."""


class Stage(IntEnum):
    """A compiler reports an error of one stage only when the earlier stages have none."""

    TOKENS = 0
    SYNTAX = 1
    MEANING = 2


@dataclass(frozen=True)
class CompileError:
    file: str
    line: int
    column: int
    """Counts from 0."""
    stage: Stage
    code: str
    """The compiler's name for the error, or its message."""
    finding: Finding
    """As the student is told."""


@dataclass(frozen=True)
class Patch:
    """One change to the copy."""

    error: Finding
    location: Location
    change: str
    """Such as "added `;`"."""


@dataclass(frozen=True)
class Repaired:
    submission: Submission
    patches: tuple[Patch, ...]
    ran: bool
    """Some of the original could be run."""
    compiled: bool
    """All of the original did, and its only slips are misspelt names of the API."""
    misspelt: frozenset[_Part]
    """Those classes and members."""

    @cached_property
    def fault(self) -> Fault:
        first = self.patches[0]
        several = len({patch.location.file for patch in self.patches}) > 1
        places = Places((*self.submission.sources, *self.submission.extras))

        def where(at: Location) -> str:
            return places.name(at) if several else places.lines(at.file, at.line or 0)

        changes = "; ".join(f"{patch.change} ({where(patch.location)})" for patch in self.patches)
        return Fault(
            id=fault_id("misspelt" if self.compiled else "build"),
            summary="A name is misspelt" if self.compiled else "The code does not compile or load",
            detail=f"{first.error.message} A copy was graded, in which the grader {changes}.",
            location=first.location,
        )


class Repairer(ABC):
    """What a language knows of its compiler's errors."""

    @abstractmethod
    def first_error(self, submission: Submission) -> CompileError | None:
        """None also where no edit of the student's own files can help."""

    @abstractmethod
    def edits(self, text: Text, error: CompileError) -> Iterable[Edit]:
        """Likeliest first."""

    @abstractmethod
    def stubs(self, text: Text, error: CompileError, message: str) -> Iterable[Edit]:
        """Ways to make the method with the error throw `message`, the least drastic first."""

    def load_edit(self, text: Text, failure: Finding) -> Edit | None:
        """For code that compiles, and fails while it loads."""
        return None


def repair(
    language: Language,
    assignment: Assignment,
    submission: Submission,
    program: Program,
    missing: frozenset[_Part] = frozenset(),
) -> Repaired | None:
    """None where `program`, which is the submission's, needs no repair, or none is found.

    The `missing` parts of the API are known not to be misspelt.
    """
    repairer = language.repairer(assignment)
    if repairer is None:
        return None
    copy = _Copy(language, repairer, submission, missing)
    if not copy.make_it_compile():
        return None
    compiled = not (copy.patches or program.failure)
    if not copy.patches and not copy.fix_names(assignment, program):
        return None
    for _ in range(_MOST_BUILDS):
        with closing(language.build(assignment, copy.submission)) as built:
            if copy.fix_names(assignment, built):
                continue
            # A name that is alike, on a method with other parameters, was no misspelling.
            if unusable := {part for part in copy.misspelt if built.find(*part).name is None}:
                return repair(language, assignment, submission, program, missing | unusable)
            if built.failure or repairer.first_error(copy.submission):
                return None
            ran = program.failure is None
            return Repaired(copy.submission, tuple(copy.patches), ran, compiled, copy.misspelt)
    return None


def _misspellings(assignment: Assignment, program: Program) -> dict[_Part, Found]:
    """Leaves out a name that is as like one missing member as another."""
    api = assignment.api
    parts = [(owner, member) for owner in api.classes for member in (None, *api.members(owner))]
    meant: dict[str, set[str]] = {}
    firsts: dict[str, tuple[_Part, Found]] = {}
    for part in parts:
        found = program.find(*part)
        if found.misspelt and is_typo(*found.misspelt):
            meant.setdefault(found.misspelt[0], set()).add(found.misspelt[1])
            firsts.setdefault(found.misspelt[0], (part, found))
    return dict(first for written, first in firsts.items() if len(meant[written]) == 1)


class _Copy:
    def __init__(
        self,
        language: Language,
        repairer: Repairer,
        submission: Submission,
        missing: frozenset[_Part],
    ) -> None:
        self._missing = missing
        self.submission = submission
        self.patches: list[Patch] = []
        self.misspelt = frozenset[_Part]()
        self._language = language
        self._repairer = repairer
        self._compiles = 0

    def make_it_compile(self) -> bool:
        error = self._repairer.first_error(self.submission)
        while error:
            text = self._text(error.file)
            if text is None or len(self.patches) >= MOST_CHANGES:
                return False
            edits = self._repairer.edits(text, error)
            stubs = self._repairer.stubs(text, error, STUB_MESSAGE)
            best = self._best(edits, error) or self._first(stubs, error)
            if best is None:
                return False
            self._keep(error.file, best[0], error.finding)
            error = best[1]
        return True

    def fix_names(self, assignment: Assignment, program: Program) -> bool:
        """Correct names that only a build shows to be misspelt. False if there are none."""
        before = len(self.patches)
        if (failure := program.failure) and failure.location:
            text = self._text(failure.location.file)
            if text and (edit := self._repairer.load_edit(text, failure)):
                self._keep(failure.location.file, edit, failure)
        for part, found in _misspellings(assignment, program).items():
            if part in self._missing:
                continue
            flaw = found.flaws[0]
            for name in _texts(self.submission):
                text = self._text(name)
                if text and found.misspelt and found.misspelt[0] in text.names:
                    edit = text.renaming(*found.misspelt)
                    if flaw.location and flaw.location.file == name and flaw.location.line:
                        edit = replace(edit, line=flaw.location.line)
                    self._keep(name, edit, flaw)
                    self.misspelt |= {part}
        return len(self.patches) > before

    def _text(self, file: str) -> Text | None:
        text = _texts(self.submission).get(file)
        return Text(self._language, text) if text and len(text) <= MOST_CHARACTERS else None

    def _keep(self, file: str, edit: Edit, error: Finding) -> None:
        self.submission = _with_text(self.submission, file, edit.text)
        self.patches.append(Patch(error, Location(file, edit.line), edit.change))

    def _helpful(
        self, edits: Iterable[Edit], error: CompileError
    ) -> Iterator[tuple[Edit, CompileError | None]]:
        """The edits that remove the error, each with the error that comes next."""
        seen = set()
        for edit in islice(edits, _MOST_EDITS_AN_ERROR):
            if edit.text in seen or self._compiles >= MOST_COMPILES:
                continue
            seen.add(edit.text)
            self._compiles += 1
            after = self._repairer.first_error(_with_text(self.submission, error.file, edit.text))
            if after is None or _is_past(after, error, edit):
                yield edit, after

    def _first(
        self, edits: Iterable[Edit], error: CompileError
    ) -> tuple[Edit, CompileError | None] | None:
        return next(self._helpful(edits, error), None)

    def _best(
        self, edits: Iterable[Edit], error: CompileError
    ) -> tuple[Edit, CompileError | None] | None:
        helpful = []
        for edit, after in self._helpful(edits, error):
            if after is None and not edit.is_guess:
                return edit, after
            helpful.append((edit, after))
        # `games` may be meant as `gamesA` or `gamesB`: both compile, so neither is known.
        guesses = Counter(edit.is_guess for edit, _ in helpful)[True]
        known = [pair for pair in helpful if guesses == 1 or not pair[0].is_guess]
        return max(known, key=lambda pair: _progress(pair[1], pair[0]), default=None)


def _is_past(after: CompileError, before: CompileError, edit: Edit) -> bool:
    if after.file != before.file or after.stage > before.stage:
        return True
    if after.stage == before.stage == Stage.MEANING:
        # These come in no order of lines.
        return after.line != before.line or (edit.is_guess and after.column > before.column + 2)
    return after.line > max(before.line, edit.line)


def _progress(after: CompileError | None, edit: Edit) -> tuple[int, int]:
    if after is None:
        return 2, 0
    if after.line == edit.line:
        return -1, 0
    return (1, 0) if after.stage == Stage.MEANING else (0, after.line)


def _texts(submission: Submission) -> Mapping[str, str]:
    return {file.name: file.text for file in (*submission.sources, *submission.extras)}


def _with_text(submission: Submission, name: str, text: str) -> Submission:
    def edited(files: tuple[SourceFile, ...]) -> tuple[SourceFile, ...]:
        return tuple(SourceFile(name, text) if file.name == name else file for file in files)

    data = text.encode(errors="replace")
    return replace(
        submission,
        sources=edited(submission.sources),
        extras=edited(submission.extras),
        files=tuple(replace(f, data=data) if f.path == name else f for f in submission.files),
    )
