"""Pick the language and the files to grade. Between two different candidates, never guess."""

import posixpath
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from grader.intake import formats
from grader.intake.code import Code, distinct, essence, spelling
from grader.intake.entries import MB
from grader.intake.names import plain_name, same_name
from grader.intake.refusals import Refused, listed
from grader.intake.text import decode
from grader.model.assignment import FUNCTIONS, Assignment
from grader.model.submission import SourceFile, SubmittedFile

MAX_SOURCE_BYTES = MB


@dataclass(frozen=True)
class Selection:
    language: str
    sources: tuple[SourceFile, ...]
    extras: tuple[SourceFile, ...]
    notices: tuple[str, ...]


def select(files: Sequence[SubmittedFile], assignment: Assignment) -> Selection | None:
    """None if no file can be the work. Raises `Refused` if several can."""
    searches = [_Search(language, files, assignment) for language in assignment.languages]
    found = [search for search in searches if search.chosen]
    if not found:
        return None
    best = max(search.strength for search in found)
    winners = [search for search in found if search.strength == best]
    if len(winners) > 1 and not winners[0].untouched:
        raise _undecided([code for search in winners for code in search.chosen.values()])
    return winners[0].selection()


def _undecided(rivals: Sequence[Code]) -> Refused:
    return Refused(
        "several-candidates",
        f"{listed(code.path for code in rivals)} differ, and each could be the solution. "
        "Hand in only the one that should be graded.",
    )


@dataclass
class _Search:
    """The best reading of a submission in one language."""

    language: str
    files: Sequence[SubmittedFile]
    assignment: Assignment
    chosen: dict[str, Code] = field(default_factory=dict)
    """By the name that each is graded under."""
    rivals: list[Code] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.settings = self.assignment.languages[self.language]
        self.suffix = posixpath.splitext(self.settings.files[0])[1]
        self.api = _names_to_write(self.assignment)
        self.given = [file for file in self.files if self._is_given(file)]
        self.codes = sorted(self._read_codes(), key=self._nearness)
        self._choose_by_name()
        self._choose_by_content()
        self._choose_only_file()

    @property
    def untouched(self) -> bool:
        return all(code.untouched for code in self.chosen.values())

    @property
    def strength(self) -> tuple[bool, bool, bool]:
        """Real work beats a starter file, and code beats a text file that quotes some."""
        codes = self.chosen.values()
        recognised = any(self._asked_name(code) or self._defines(code) for code in codes)
        return (not self.untouched, recognised, any(code.plain_name for code in codes))

    def _is_given(self, file: SubmittedFile) -> bool:
        name = posixpath.basename(file.path)
        return any(_is_called(name, posixpath.basename(given)) for given in self.settings.given)

    def _read_codes(self) -> Iterator[Code]:
        starters = _starter_texts(self.assignment)
        given = {file.path for file in self.given}
        for file in self.files:
            name = posixpath.basename(file.path)
            plain = plain_name(name, self.suffix)
            may_be_code = plain or posixpath.splitext(name)[1].lower() in ("", ".txt")
            if not may_be_code or file.path in given or len(file.data) > MAX_SOURCE_BYTES:
                continue
            if name == "__init__.py" or not formats.why_not_source(file, name):
                decoded = decode(file.data, self.assignment.encoding)
                yield Code(file, decoded, self.suffix, plain, essence(decoded.text) in starters)

    def _nearness(self, code: Code) -> tuple[bool, bool, int, str]:
        """Of duplicates, the one with the right name nearest to the top is graded."""
        exact = code.name in map(posixpath.basename, self.settings.files)
        return (not exact, code.name != code.plain_name, code.path.count("/"), code.path)

    def _asked_name(self, code: Code) -> str | None:
        names = self.settings.files
        return next((n for n in names if _is_called(code.name, posixpath.basename(n))), None)

    def _defines(self, code: Code) -> list[str]:
        return [name for name in self.api if spelling(name) in code.definitions]

    def _choose_by_name(self) -> None:
        for name in self.settings.files:
            named = [code for code in self.codes if self._asked_name(code) == name]
            if code := self._one_of(named):
                self.chosen[name] = code

    def _choose_by_content(self) -> None:
        for wanted in self.api:
            holders = [code for code in self.codes if spelling(wanted) in code.definitions]
            taken = [code for code in holders if code in self.chosen.values()]
            if any(not code.untouched for code in taken) or self._has_all_files():
                continue
            others = [code for code in holders if not self._asked_name(code)]
            code = self._one_of([code for code in others if code.plain_name] or others)
            if code is None or (taken and code.untouched):
                continue
            self.chosen = {name: kept for name, kept in self.chosen.items() if kept not in taken}
            self.chosen[self._graded_name(code)] = code

    def _has_all_files(self) -> bool:
        """A lone file that is asked for and there is the work, whatever it imports."""
        only, *more = self.settings.files
        return (
            not more
            and only in self.chosen
            and not self.chosen[only].untouched
            and bool(self._asked_name(self.chosen[only]))
        )

    def _choose_only_file(self) -> None:
        """With a misnamed class in a misnamed file, the checks say more than a refusal would."""
        codes = distinct(code for code in self.codes if code.plain_name)
        if not self.chosen and len(codes) == 1 and len(self.settings.files) == 1:
            self.chosen[self.settings.files[0]] = codes[0]

    def _one_of(self, codes: list[Code]) -> Code | None:
        if len(codes) > 1:
            codes = [code for code in codes if not code.untouched] or codes[:1]
            codes = distinct([code for code in codes if self._defines(code)] or codes)
        if len(codes) > 1:
            self.rivals = self.rivals or codes
        return codes[0] if codes else None

    def _graded_name(self, code: Code) -> str:
        """The name of a file that was chosen for what it defines."""
        free = [name for name in self.settings.files if name not in self.chosen]
        defined = self._defines(code)
        for name in free:
            if spelling(posixpath.splitext(posixpath.basename(name))[0]) in map(spelling, defined):
                return name
        if len(self.settings.files) == 1 and free:
            return free[0]
        if code.plain_name and code.plain_name not in self.chosen:
            return code.plain_name
        return defined[0] + self.suffix

    def selection(self) -> Selection:
        if self.rivals:
            raise _undecided(self.rivals)
        order = {name: position for position, name in enumerate(self.settings.files)}
        names = sorted(self.chosen, key=lambda name: order.get(name, len(order)))
        sources = {name: self.chosen[name] for name in names}
        return Selection(
            self.language,
            _source_files(sources),
            _source_files(self._extras()),
            tuple(self._notices(sources)),
        )

    def _extras(self) -> dict[str, Code]:
        home = posixpath.dirname(next(iter(self.chosen.values())).path)
        home = f"{home}/" if home else ""
        written = {name for code in self.chosen.values() for name in self._defines(code)}
        extras: dict[str, Code] = {}
        for code in sorted(self.codes, key=lambda code: not code.path.startswith(home)):
            if not code.plain_name or code in self.chosen.values() or self._asked_name(code):
                continue
            if written.intersection(self._defines(code)) & self.assignment.api.classes.keys():
                continue
            folder = posixpath.dirname(code.path.removeprefix(home))
            name = posixpath.join(folder if code.path.startswith(home) else "", code.plain_name)
            if name not in self.chosen:
                extras.setdefault(name, code)
        return extras

    def _notices(self, sources: dict[str, Code]) -> Iterator[str]:
        for name, code in sources.items():
            if code.name != posixpath.basename(name):
                yield f"{code.path} was graded as {name}"
            if code.decoded.assumed:
                yield f"{code.path} is not UTF-8, so it was read as {code.decoded.assumed}"
            if code.untouched:
                yield f"{code.path} is the starter file, unchanged"
        if self.given:
            copies = listed(file.path for file in self.given)
            yield f"The assignment's own files were used in place of {copies}"


def _source_files(codes: dict[str, Code]) -> tuple[SourceFile, ...]:
    return tuple(SourceFile(name, code.decoded.text) for name, code in codes.items())


def _is_called(name: str, wanted: str) -> bool:
    suffix = posixpath.splitext(wanted)[1]
    return same_name(name, wanted) or same_name(plain_name(name, suffix) or "", wanted)


def _names_to_write(assignment: Assignment) -> list[str]:
    """The classes and functions that the student defines."""
    classes = assignment.api.classes
    functions = classes[FUNCTIONS].methods if FUNCTIONS in classes else {}
    return [*(name for name, c in classes.items() if name != FUNCTIONS and not c.given), *functions]


def _starter_texts(assignment: Assignment) -> set[str]:
    names = {starter.name for starter in assignment.starters}
    return {
        essence(decode(data, assignment.encoding).text)
        for path, data in assignment.resources.items()
        if names.intersection(path.split("/")[-1:])
    }
