"""Picks the language and the files to grade. Between two different candidates, it never guesses."""

import posixpath
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from grader.intake import formats, notebooks
from grader.intake.code import CodeFile, distinct, essence, spelling, starter_files
from grader.intake.entries import MB
from grader.intake.names import is_called, plain_name, stem_of
from grader.intake.refusals import Refused, listed
from grader.intake.text import Decoded, decode
from grader.intake.unpack import Gathered
from grader.languages import LANGUAGES
from grader.model.assignment import FUNCTIONS, Assignment
from grader.model.submission import SourceFile, SubmittedFile

MAX_SOURCE_BYTES = MB


class Candidates:
    def __init__(
        self,
        language: str,
        gathered: Gathered,
        assignment: Assignment,
        with_notebooks: bool = False,
    ) -> None:
        files = gathered.files
        self.language = language
        self._assignment = assignment
        settings = assignment.languages[language]
        self.asked = settings.files
        self._language = LANGUAGES[language]
        self._suffix = posixpath.splitext(self.asked[0])[1]
        self._api = _names_to_write(assignment)
        self._alone = len(files) == 1 and not gathered.compiled and not gathered.obstacles
        self._copies_of_given = [
            file.path for file in files if any(is_called(file.path, g) for g in settings.given)
        ]
        given = {_unix(assignment.resources[path]) for path in settings.given}
        self.changed_given = [
            file.path
            for file in files
            if file.path in self._copies_of_given and _unix(file.data) not in given
        ]
        self.unread: list[Refused] = []
        """Why some notebooks could not be read."""
        codes = [*self._read_codes(files), *(self._read_notebooks(files) if with_notebooks else ())]
        self.codes = sorted(codes, key=self._nearness)
        self.chosen: dict[str, CodeFile] = {}
        """By the name that each is graded under."""
        self.rivals: list[CodeFile] = []
        """Different files that could each be the same part of the work."""
        self._choose_by_name()
        self._choose_by_content()
        self._choose_lone_file()
        self._choose_lone_notebook()

    @property
    def untouched(self) -> bool:
        return all(code.untouched for code in self.chosen.values())

    @property
    def strength(self) -> tuple[bool, ...]:
        """Real work beats a starter file, the API beats a name, and a name beats none."""
        codes = self.chosen.values()
        return (not self.untouched, any(map(self.defines, codes)), any(map(self.asked_name, codes)))

    def asked_name(self, code: CodeFile) -> str | None:
        path = code.plain_name if code.is_notebook and code.plain_name else code.path
        return next((name for name in self.asked if is_called(path, name)), None)

    def defines(self, code: CodeFile) -> list[str]:
        """The API's classes and functions that are in the file."""
        return [name for name in self._api if spelling(name) in code.definitions]

    def _read_codes(self, files: Sequence[SubmittedFile]) -> Iterator[CodeFile]:
        starters = {essence(file.text) for file in starter_files(self._assignment)}
        for file in files:
            name = posixpath.basename(file.path)
            plain = plain_name(name, self._suffix)
            if not (plain or self._may_be_code(name)) or file.path in self._copies_of_given:
                continue
            if len(file.data) > MAX_SOURCE_BYTES or notebooks.notebook_stem(file):
                continue
            if name in self._language.package_files or not formats.why_not_source(file, name):
                decoded = decode(file.data, self._assignment.encoding)
                yield CodeFile(
                    file, decoded, self._language, plain, essence(decoded.text) in starters
                )

    def _read_notebooks(self, files: Sequence[SubmittedFile]) -> Iterator[CodeFile]:
        starters = {essence(file.text) for file in starter_files(self._assignment)}
        for file in notebooks.notebooks_in(files):
            try:
                text = notebooks.code_of(file, self._language)
            except Refused as refused:
                self.unread.append(refused)
                continue
            name, untouched = (
                f"{notebooks.notebook_stem(file)}{self._suffix}",
                essence(text) in starters,
            )
            yield CodeFile(file, Decoded(text), self._language, name, untouched, is_notebook=True)

    def _may_be_code(self, name: str) -> bool:
        """`Shape.txt` may be, if it defines the class. A README that quotes the class is not."""
        is_text = posixpath.splitext(name)[1].lower() in ("", ".txt")
        return self._alone or (is_text and stem_of(name) in map(stem_of, self.asked))

    def _nearness(self, code: CodeFile) -> tuple[bool, bool, int, str]:
        """Of duplicates, the one with the right name nearest to the top is graded."""
        exact = code.name in map(posixpath.basename, self.asked)
        return (not exact, code.name != code.plain_name, code.path.count("/"), code.path)

    def _choose_by_name(self) -> None:
        for name in self.asked:
            if code := self._one_of([c for c in self.codes if self.asked_name(c) == name]):
                self.chosen[name] = code

    def _choose_by_content(self) -> None:
        """Find what the files that were asked for lack, or hold only as an untouched starter."""
        if len(self.asked) == 1 and not self.untouched:
            return
        for wanted in self._api:
            holders = [code for code in self.codes if wanted in self.defines(code)]
            taken = [code for code in holders if code in self.chosen.values()]
            if any(not code.untouched for code in taken):
                continue
            others = [code for code in holders if not self.asked_name(code)]
            code = self._one_of([code for code in others if code.plain_name] or others)
            if code and not (taken and code.untouched):
                self.chosen = {name: c for name, c in self.chosen.items() if c not in taken}
                self.chosen[self._graded_name(code)] = code

    def _choose_lone_file(self) -> None:
        """Of a misnamed class in a misnamed file, the checks say more than a refusal would."""
        codes = [code for code in self.codes if code.plain_name]
        if codes and self._alone and not self.chosen and len(self.asked) == 1:
            self.chosen[self.asked[0]] = codes[0]

    def _choose_lone_notebook(self) -> None:
        """Its name says nothing, and the cell with the definition may not parse."""
        codes = [code for code in self.codes if code.is_notebook and not code.untouched]
        if codes and self.untouched and len(self.asked) == 1 and not self.unread:
            self.chosen = {self.asked[0]: self._one_of(codes) or codes[0]}

    def _one_of(self, codes: list[CodeFile]) -> CodeFile | None:
        if len(codes) > 1:
            codes = [code for code in codes if not code.untouched] or codes[:1]
            codes = distinct([code for code in codes if self.defines(code)] or codes)
        if len(codes) > 1 and not self.rivals:
            self.rivals = codes
        return codes[0] if codes else None

    def _graded_name(self, code: CodeFile) -> str:
        """The name for a file that was chosen for what it defines."""
        free = [name for name in self.asked if name not in self.chosen]
        named_after_class = [name for name in free if spelling(stem_of(name)) in code.definitions]
        if named_after_class or (free and len(self.asked) == 1):
            return (named_after_class or free)[0]
        if code.plain_name and code.plain_name not in self.chosen:
            return code.plain_name
        return self.defines(code)[0] + self._suffix


def _names_to_write(assignment: Assignment) -> list[str]:
    """The classes and functions that the student defines."""
    classes = assignment.api.classes
    functions = classes[FUNCTIONS].methods if FUNCTIONS in classes else {}
    return [*(name for name, c in classes.items() if name != FUNCTIONS and not c.given), *functions]


def _unix(data: bytes) -> bytes:
    return data.replace(b"\r\n", b"\n")


@dataclass(frozen=True)
class Chosen:
    language: str
    sources: tuple[SourceFile, ...]
    extras: tuple[SourceFile, ...]
    notices: tuple[str, ...]
    untouched: bool
    """Only starter files were found."""
    undecided: bool
    """They are those of several languages, so `language` is only the first."""


def select(gathered: Gathered, assignment: Assignment) -> Chosen | None:
    """None if no file can be the work. Raises `Refused` if several can."""
    searches = (Candidates(language, gathered, assignment) for language in assignment.languages)
    found = [search for search in searches if search.chosen]
    if all(search.untouched for search in found) and notebooks.notebooks_in(gathered.files):
        found = _in_notebooks(gathered, assignment) or found
    if not found:
        return None
    best = max(found, key=lambda search: search.strength)
    equals = [search for search in found if search.strength == best.strength]
    if len(equals) > 1 and not best.untouched:
        raise _undecided(code for search in equals for code in search.chosen.values())
    if best.rivals:
        raise _undecided(best.rivals)
    names = [name for name in best.asked if name in best.chosen]
    sources = {name: best.chosen[name] for name in (*names, *best.chosen)}
    undecided = len(equals) > 1
    return Chosen(
        best.language,
        _source_files(sources),
        _source_files(_extras(best)),
        (_how_to_choose(equals),) if undecided else tuple(_notices(best, sources)),
        best.untouched,
        undecided,
    )


def _how_to_choose(searches: Sequence[Candidates]) -> str:
    ways = (
        f"{listed(code.path for code in one.chosen.values())} for {LANGUAGES[one.language].title}"
        for one in searches
    )
    return (
        f"The starter files are unchanged. Choose one language: write your code in "
        f"{', or in '.join(ways)}. The language whose file you change is the one that is checked."
    )


def _in_notebooks(gathered: Gathered, assignment: Assignment) -> list[Candidates]:
    """Where no source file holds any work. Raises `Refused` if a damaged notebook may hold it."""
    languages = (name for name in assignment.languages if LANGUAGES[name].has_notebooks)
    searches = [Candidates(name, gathered, assignment, with_notebooks=True) for name in languages]
    for search in searches:
        if search.untouched and search.unread:
            raise search.unread[0]
    return [search for search in searches if search.chosen]


def _undecided(rivals: Iterable[CodeFile]) -> Refused:
    return Refused(
        "several-candidates",
        f"{listed(code.path for code in rivals)} differ, and each could be the solution. "
        "Hand in only the one that should be graded.",
    )


def _source_files(codes: Mapping[str, CodeFile]) -> tuple[SourceFile, ...]:
    return tuple(SourceFile(name, code.decoded.text) for name, code in codes.items())


def _extras(search: Candidates) -> dict[str, CodeFile]:
    """Other code, named from the folder of the work, so that its imports still hold."""
    chosen = search.chosen.values()
    home = posixpath.join(posixpath.dirname(next(iter(chosen)).path), "")
    extras: dict[str, CodeFile] = {}
    for code in sorted(search.codes, key=lambda code: not code.path.startswith(home)):
        if not code.plain_name or code.is_notebook or code in chosen or search.asked_name(code):
            continue
        folder = posixpath.dirname(code.path[len(home) :]) if code.path.startswith(home) else ""
        name = posixpath.join(folder, code.plain_name)
        if name not in search.chosen and not _repeats_the_work(search, code):
            extras.setdefault(name, code)
    return extras


def _repeats_the_work(search: Candidates, code: CodeFile) -> bool:
    """It is another version of what the chosen files define, and they do not use it."""
    written = {name for chosen in search.chosen.values() for name in search.defines(chosen)}
    defined = search.defines(code)
    return bool(defined) and written.issuperset(defined) and not _is_mentioned(search, code)


def _is_mentioned(search: Candidates, code: CodeFile) -> bool:
    stem = posixpath.splitext(code.name)[0]
    pattern = re.compile(rf"\b{re.escape(stem)}\b")
    return any(pattern.search(chosen.decoded.text) for chosen in search.chosen.values())


def _notices(search: Candidates, sources: Mapping[str, CodeFile]) -> Iterator[str]:
    for name, code in sources.items():
        if code.is_notebook:
            yield notebooks.notice(code.path, name)
            yield from code.language.cells_left_out(SourceFile(name, code.decoded.text))
        elif code.name != posixpath.basename(name):
            yield f"{code.path} was graded as {name}"
        if code.decoded.assumed:
            yield f"{code.path} is not UTF-8, so it was read as {code.decoded.assumed}"
        if code.untouched:
            yield f"{code.path} is the starter file, unchanged"
    versions = distinct([*sources.values(), *filter(search.defines, search.codes)])
    passed_over = [
        code.path
        for code in versions
        if code not in sources.values() and not code.untouched and _repeats_the_work(search, code)
    ]
    if passed_over:
        graded = listed(code.path for code in sources.values())
        yield f"The work in {graded} was graded, and not the other version in {listed(passed_over)}"
    yield from map(str, search.unread)
    if search.changed_given:
        yield f"The assignment's own files were used in place of {listed(search.changed_given)}"
