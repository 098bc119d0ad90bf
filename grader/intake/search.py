"""The best reading of a submission in one language."""

import posixpath
from collections.abc import Iterator, Sequence

from grader.intake import formats
from grader.intake.code import Code, distinct, essence, spelling
from grader.intake.entries import MB
from grader.intake.gathering import Gathered
from grader.intake.names import is_called, plain_name, stem_of
from grader.intake.starters import starter_files
from grader.intake.text import decode
from grader.model.assignment import FUNCTIONS, Assignment
from grader.model.submission import SubmittedFile

MAX_SOURCE_BYTES = MB


class Search:
    def __init__(self, language: str, gathered: Gathered, assignment: Assignment) -> None:
        files = gathered.files
        self.language = language
        self._assignment = assignment
        settings = assignment.languages[language]
        self.asked = settings.files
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
        self.codes = sorted(self._read_codes(files), key=self._nearness)
        self.chosen: dict[str, Code] = {}
        """By the name that each is graded under."""
        self.rivals: list[Code] = []
        """Different files that could each be the same part of the work."""
        self._choose_by_name()
        self._choose_by_content()
        self._choose_lone_file()

    @property
    def untouched(self) -> bool:
        return all(code.untouched for code in self.chosen.values())

    @property
    def strength(self) -> tuple[bool, ...]:
        """Real work beats a starter file, the API beats a name, and a name beats none."""
        codes = self.chosen.values()
        return (not self.untouched, any(map(self.defines, codes)), any(map(self.asked_name, codes)))

    def asked_name(self, code: Code) -> str | None:
        return next((name for name in self.asked if is_called(code.path, name)), None)

    def defines(self, code: Code) -> list[str]:
        """The API's classes and functions that are in the file."""
        return [name for name in self._api if spelling(name) in code.definitions]

    def _read_codes(self, files: Sequence[SubmittedFile]) -> Iterator[Code]:
        starters = {essence(file.text) for file in starter_files(self._assignment)}
        for file in files:
            name = posixpath.basename(file.path)
            plain = plain_name(name, self._suffix)
            if not (plain or self._may_be_code(name)) or file.path in self._copies_of_given:
                continue
            if len(file.data) > MAX_SOURCE_BYTES:
                continue
            if name == "__init__.py" or not formats.why_not_source(file, name):
                decoded = decode(file.data, self._assignment.encoding)
                yield Code(file, decoded, self._suffix, plain, essence(decoded.text) in starters)

    def _may_be_code(self, name: str) -> bool:
        """`Shape.txt` may be, if it defines the class. A README that quotes the class is not."""
        is_text = posixpath.splitext(name)[1].lower() in ("", ".txt")
        return self._alone or (is_text and stem_of(name) in map(stem_of, self.asked))

    def _nearness(self, code: Code) -> tuple[bool, bool, int, str]:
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

    def _one_of(self, codes: list[Code]) -> Code | None:
        if len(codes) > 1:
            codes = [code for code in codes if not code.untouched] or codes[:1]
            codes = distinct([code for code in codes if self.defines(code)] or codes)
        if len(codes) > 1 and not self.rivals:
            self.rivals = codes
        return codes[0] if codes else None

    def _graded_name(self, code: Code) -> str:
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
