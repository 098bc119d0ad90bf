"""A file that a program should write, and the first line at which the written one differs."""

import csv
import io
import json
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import zip_longest
from pathlib import PurePosixPath
from typing import Any, Literal, NamedTuple, NoReturn, TypeAlias, get_args

from grader.intake.names import verify_path
from grader.intake.text import decode
from grader.kinds import Context, Where
from grader.model.assignment import Comparison, Method
from grader.model.calls import Value
from grader.model.errors import GraderError
from grader.sandbox import Result
from grader.sandbox.backend import Written
from grader.scenarios.matchers import FROM_REFERENCE, Equals, Matcher, read_matcher, why_not
from grader.scenarios.texts import NUMBER, same_number

Format: TypeAlias = Literal["text", "csv", "json"]
_SHOWN = 300
_DEEPEST = 50
"""Indenting deeper JSON for a difference could take hundreds of megabytes."""


class WrongFile(NamedTuple):
    name: str
    heading: str
    """Completes "the program ..."."""
    detail: str
    due: str | None = None
    got: str | None = None
    """Both whole texts, where a difference by line says something."""
    is_content: bool = False
    """A wrong answer, which says nothing of its origin, as against a missing or unread file."""


@dataclass(frozen=True)
class ExpectedFile:
    name: str
    format: Format
    compare: Comparison
    text: str | None = None
    matcher: Matcher | None = None
    """In place of one text. With neither, the reference has yet to answer."""

    @property
    def is_asked(self) -> bool:
        return self.text is None and self.matcher is None

    def holding(self, text: str) -> "ExpectedFile":
        """Raises `ValueError` for a text that is not in the format."""
        _parse(text, self.format)
        return replace(self, text=_composed(text))

    def mismatch(self, file: Written) -> WrongFile | None:
        name = self.name
        if file.is_missing:
            instead = f" It wrote {file.instead}: check the name." * bool(file.instead)
            detail = f"The program did not write {name}.{instead}"
            return WrongFile(name, f"does not write {name}", detail)
        if file.problem:
            return WrongFile(
                name, f"writes a {name} that {file.problem}", f"{name} {file.problem}."
            )
        got = _composed(decode(file.data).text)
        try:
            detail, due, shown = self._difference(got)
        except ValueError as error:
            heading = f"writes a {name} that is not {self.format.upper()}"
            detail, due, shown, is_content = f"{name} is {error}.", self.text, got, False
        else:
            heading, is_content = f"writes the wrong text to {name}", True
        if detail and not got.strip():
            detail = f"{name} is empty. Write to it, and close it before the program ends."
            return WrongFile(name, f"leaves {name} empty", detail, self.text, got)
        return WrongFile(name, heading, detail, due, shown, is_content) if detail else None

    def _difference(self, got: str) -> tuple[str, str | None, str]:
        matcher = self.matcher or Equals(self.text, self.compare)
        if self.format == "text" or self.text is None:
            if matcher.fits(got.rstrip("\n"), {}):
                return "", None, got
            if remark := why_not(matcher, got):
                return f"In {self.name}: {remark}.", None, got
            if self.text is None:
                due = matcher.describe(show, {})
                return f"{self.name}: expected {due}, got {show(got.rstrip())}", None, got
            return self._by_line(self.text, got), self.text, got
        expected, actual = _parse(self.text, self.format), _parse(got, self.format)
        if self.format == "csv":
            return self._by_row(expected, actual), self.text, got
        if self._same_json(expected, actual):
            return "", None, got
        due, got = (
            _printable(json.dumps(one, indent=2, sort_keys=True, ensure_ascii=False))
            for one in (expected, actual)
        )
        return self._by_place(expected, actual, ""), due, got

    def _by_line(self, due: str, got: str) -> str:
        blank_counts = self.compare.text != "words" and "punctuation" not in self.compare.ignore
        expected, actual = (
            [
                (number, line)
                for number, line in enumerate(text.rstrip().split("\n"), 1)
                if blank_counts or not Equals("", self.compare).fits(line, {})
            ]
            for text in (due, got)
        )
        for one, other in zip_longest(expected, actual):
            if not (one and other and Equals(one[1], self.compare).fits(other[1], {})):
                return self._at(one and one[1], other, actual)
        return f"{self.name}: expected {show(due)}, got {show(got)}"

    def _by_row(self, expected: list[Any], actual: list[Any]) -> str:
        for one, other in zip_longest(expected, actual):
            if not (one and other and len(one[1]) == len(other[1])):
                return self._at(
                    one and _line(one[1]), other and (other[0], _line(other[1])), actual
                )
            for column, (due, got) in enumerate(zip(one[1], other[1], strict=True), 1):
                if not self._same_cell(due.strip(), got.strip()):
                    place = f"{self.name}, line {other[0]}, column {column}"
                    return f"{place}: expected {show(due)}, got {show(got)}"
        return ""

    def _at(self, due: str | None, got: tuple[int, str] | None, lines: list[Any]) -> str:
        if got is None:
            last = lines[-1][0] if lines else 0
            return f"{self.name} ends after line {last}, but {show(due)} should come next."
        wanted = "the end of the file" if due is None else show(due)
        return f"{self.name}, line {got[0]}: expected {wanted}, got {show(got[1])}"

    def _same_cell(self, due: str, got: str) -> bool:
        # A postcode or an id, such as 007, is text.
        is_code = due[:1] == "0" and due[1:2].isdigit()
        if NUMBER.fullmatch(due) and NUMBER.fullmatch(got) and not is_code:
            return same_number(due, got, self.compare.tolerance)
        return Equals(due, replace(self.compare, look_for="text")).fits(got, {})

    def _same_json(self, expected: Any, actual: Any) -> bool:
        compare = replace(self.compare, look_for="text", text="exact")
        method = Method(returns="any | float", compare=compare)
        return Equals.result_of(method, expected).fits(actual, {})

    def _by_place(self, due: Any, got: Any, path: str) -> str:
        place = self.name + f", at {path}" * bool(path)
        pairs: list[tuple[Any, Any, Any]] = []
        if isinstance(due, dict) and isinstance(got, dict):
            for key in sorted(due.keys() ^ got.keys(), key=lambda key: (key in got, key)):
                problem = "is missing" if key in due else "should not be there"
                return f"{place}: the key {show(key)} {problem}."
            pairs = [(key, due[key], got[key]) for key in due]
        elif isinstance(due, list) and isinstance(got, list) and len(due) == len(got):
            pairs = list(zip(range(len(due)), due, got, strict=True))
        for key, one, other in pairs:
            if not self._same_json(one, other):
                return self._by_place(one, other, f"{path}[{show(key)}]")
        return f"{place}: expected {show(due)}, got {show(got)}"


def read_expected(
    where: Where, name: str, written: Any, compare: Comparison, context: Context
) -> ExpectedFile:
    """The suffix gives the format, unless the value is written as `{csv: ...}` or the like."""
    suffix = PurePosixPath(name).suffix.lower()
    format: Format = "csv" if suffix == ".csv" else "json" if suffix == ".json" else "text"
    for said in get_args(Format):
        if isinstance(written, dict) and list(written) == [said]:
            format, written = said, written[said]
            break
    file = ExpectedFile(name, format, compare)
    if written == FROM_REFERENCE:
        return file
    if format == "json" and not isinstance(written, str):
        written = json.dumps(written)
    if not isinstance(written, str):
        method = Method(returns="text", compare=compare)
        return replace(file, matcher=read_matcher(where, written, method, [], context))
    try:
        return file.holding(written)
    except ValueError as error:
        context.complain(where, f"This is {error}. Correct it, or write {{text: ...}}.")
        return replace(file, text="")


def reference_texts(
    writes: Iterable[ExpectedFile], result: Result, command: str
) -> dict[str, str | None]:
    """What the reference wrote. A file that it left out is not looked at in that case."""
    texts: dict[str, str | None] = {}
    for expected, file in zip(writes, result.written, strict=True):
        if not expected.is_asked:
            continue
        if file.problem:
            raise GraderError(f"Its {file.name} {file.problem} on: {command}")
        texts[file.name] = None
        if not file.is_missing:
            try:
                texts[file.name] = expected.holding(decode(file.data).text).text
            except ValueError as error:
                raise GraderError(f"Its {file.name} is {error}, on: {command}") from None
    return texts


def verify_written(answers: list[dict[str, Any]]) -> None:
    texts = [pair for answer in answers for pair in answer.get("writes", {}).items()]
    written = {name for name, text in texts if text is not None}
    for name, _ in texts:
        if name not in written:
            raise GraderError(f"It never wrote {name}. Correct the name under `writes`.")


def verify_names(names: Iterable[str]) -> None:
    paths = list(names)
    for name in paths:
        verify_path(name)
        if name.endswith("/") or ":" in name or not name.isprintable():
            raise ValueError(f"{name!r} must be a file's name, such as out/report.txt")
        if any(other.startswith(f"{name}/") for other in paths):
            raise ValueError(f"'{name}' cannot be both a file and a folder")


def _parse(text: str, format: Format) -> Any:
    """A CSV file gives its rows, each with its line. The `ValueError` completes "it is ..."."""
    if format == "json":
        try:
            value = read_json(text)
        except json.JSONDecodeError as error:
            raise ValueError(f"not JSON, from line {error.lineno}, column {error.colno}") from None
        except (ValueError, RecursionError):
            raise ValueError("not JSON: it holds NaN or Infinity, or is too large") from None
        if _depth(value) > _DEEPEST:
            raise ValueError(f"nested more than {_DEEPEST} deep")
        return value
    if format == "text":
        return text
    reader = csv.reader(io.StringIO(text), skipinitialspace=True)
    try:
        return [(reader.line_num, row) for row in reader if len(row) > 1 or "".join(row).strip()]
    except csv.Error:
        raise ValueError(f"not CSV, from line {reader.line_num}") from None


def _depth(value: Any) -> int:
    depth, level = 0, [value]
    while level := [one for one in level if isinstance(one, list | dict)]:
        level = [item for one in level for item in (one.values() if isinstance(one, dict) else one)]
        depth += 1
    return depth


def _line(row: list[str]) -> str:
    line = io.StringIO()
    csv.writer(line, lineterminator="").writerow(row)
    return line.getvalue()


def read_json(text: str) -> Value:
    value: Value = json.loads(text, parse_constant=_refuse)
    return value


def _refuse(constant: str) -> NoReturn:
    raise ValueError(f"{constant} is not JSON")


def _composed(text: str) -> str:
    """An accent may be stored with its letter or after it, and both look the same."""
    return unicodedata.normalize("NFC", text)


def _printable(text: str) -> str:
    return text.encode(errors="backslashreplace").decode()


def show(value: Value) -> str:
    text = _printable(json.dumps(value, ensure_ascii=False))
    return text if len(text) <= _SHOWN else f"{text[:_SHOWN]}…"
