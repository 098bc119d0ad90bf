"""One run of a program, and what is wrong with its result."""

import json
from dataclasses import dataclass
from typing import Literal, NoReturn, TypeAlias

from grader.checks.matchers import Equals, Matcher, printed_text
from grader.checks.run.inputs import Input
from grader.model.assignment import Comparison, Method
from grader.model.calls import Value
from grader.sandbox import Result

Output: TypeAlias = Literal["lines", "words", "json"]

_SHOWN = 300


@dataclass(frozen=True)
class Mismatch:
    kind: Literal["stopped", "crashed", "not-json", "output", "status"]
    detail: str
    expected: str | None = None
    actual: str | None = None


@dataclass(frozen=True, kw_only=True)
class Case:
    input: Input
    prints: Matcher | None
    may_be_silent: bool = False
    exits: int | None = None

    def mismatch(self, result: Result, output: Output) -> Mismatch | None:
        if result.limit:
            return Mismatch("stopped", f"The program {result.description}.")
        if wrong := self._wrong_output(result, output):
            return wrong
        if self.exits is not None and result.status != self.exits:
            detail = f"expected exit status {self.exits}, but the program {result.description}"
            return Mismatch("status", detail)
        return None

    def _wrong_output(self, result: Result, output: Output) -> Mismatch | None:
        text = printed(result)
        if self.prints is None or (self.may_be_silent and not text.strip()):
            return None
        expected = self.prints.describe(_show, {}) + " or nothing" * self.may_be_silent
        kind: Literal["output", "not-json"] = "output"
        actual, remark = _show(text), ""
        if result.truncated:
            remark = ", which is too long to compare"
        else:
            try:
                value = read_output(text, output)
                if self.prints.fits(value, {}):
                    return None
                actual = _show(value)
            except (ValueError, RecursionError):
                kind, remark = "not-json", ", which is not one JSON value"
        if not text.strip() and result.status:
            detail = (
                f"expected {expected}, but the program printed nothing and {result.description}"
            )
            return Mismatch("crashed", detail)
        if not text.strip():
            return Mismatch("output", f"expected {expected}, got nothing", expected, "nothing")
        return Mismatch(kind, f"expected {expected}, got {actual}{remark}", expected, actual)


def printed(result: Result) -> str:
    return result.stdout.decode("utf-8-sig", errors="replace").replace("\r\n", "\n")


def read_output(text: str, output: Output) -> Value:
    """Raises `ValueError` where JSON is wanted and the text is none."""
    if output != "json":
        return text.rstrip("\n")
    value: Value = json.loads(text, parse_constant=_refuse)
    return value


def as_method(output: Output) -> Method:
    """Output is compared as the result of a call would be. JSON has one kind of number."""
    if output == "json":
        return Method(returns="any | float")
    compare = Comparison(text="words") if output == "words" else printed_text("").compare
    return Method(returns="text", compare=compare)


def same_as_reference(text: str, output: Output) -> Matcher:
    return Equals.result_of(as_method(output), read_output(text, output))


def _refuse(constant: str) -> NoReturn:
    raise ValueError(f"{constant} is not JSON")


def _show(value: Value) -> str:
    text = json.dumps(value, ensure_ascii=False).encode(errors="backslashreplace").decode()
    return text if len(text) <= _SHOWN else f"{text[:_SHOWN]}…"
