"""One run of a program: its input, made from a template, and what is wrong with its result."""

import json
import re
import shlex
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal, NoReturn, TypeAlias

from grader.model.assignment import Comparison, Method
from grader.model.calls import Value
from grader.sandbox import Result
from grader.scenarios.matchers import Equals, Matcher, printed_text

_VARIABLE = re.compile(r"\$(?:(\$)|([A-Za-z_]\w*)|\{([A-Za-z_]\w*)\})")
_MAX_NESTING = 8
Output: TypeAlias = Literal["lines", "words", "json"]
_SHOWN = 300


@dataclass(frozen=True)
class Input:
    args: tuple[str, ...]
    stdin: str

    @property
    def size(self) -> int:
        return sum(map(len, self.args)) + len(self.args) + len(self.stdin)

    def shell(self, program: str) -> str:
        """The same run, as one command for a POSIX shell."""
        command = " ".join((program, *map(shlex.quote, self.args)))
        if not self.stdin:
            return f"{command} < /dev/null"
        layout = r"%s\n" if self.stdin.endswith("\n") else "%s"
        text = shlex.quote(self.stdin.removesuffix("\n"))
        return f"printf '{layout}' {text} | {command}"


@dataclass(frozen=True)
class Template:
    args: tuple[Any, ...]
    stdin: Any
    """Text is sent as it is, and anything else as one line of JSON."""
    variables: Mapping[str, Any]

    def fill(self, values: Mapping[str, Any]) -> Input:
        """Raises `ValueError` for a variable that is undeclared, or defined by itself."""
        variables = {**self.variables, **values}
        args, stdin = self.args, self.stdin
        if variables:
            args, stdin = _filled([list(args), stdin], variables, depth=0)
        return Input(tuple(map(_text, args)), _text(stdin) + "\n" * (not isinstance(stdin, str)))


def _filled(template: Any, variables: Mapping[str, Any], depth: int) -> Any:
    def value(mention: re.Match[str]) -> Any:
        name = mention[2] or mention[3]
        if name is None:
            return "$"
        if name not in variables:
            raise ValueError(f"Declare '{name}' under `variables`, or write $$ for a dollar sign.")
        if depth == _MAX_NESTING:
            raise ValueError(f"The variable '{name}' is defined by itself.")
        return _filled(variables[name], variables, depth + 1)

    if isinstance(template, list):
        return [_filled(item, variables, depth) for item in template]
    if isinstance(template, dict):
        return {key: _filled(item, variables, depth) for key, item in template.items()}
    if not isinstance(template, str):
        return template
    if whole := _VARIABLE.fullmatch(template):
        return value(whole)
    return _VARIABLE.sub(lambda mention: _text(value(mention)), template)


def _text(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


@dataclass(frozen=True)
class WrongRun:
    kind: Literal["stopped", "crashed", "not-json", "output", "status"]
    detail: str
    expected: str | None = None
    actual: str | None = None
    text: str | None = None
    """What was expected, where that is one plain text."""


@dataclass(frozen=True, kw_only=True)
class Case:
    input: Input
    prints: Matcher | None
    may_be_silent: bool = False
    exits: int | None = None

    def mismatch(self, result: Result, output: Output) -> WrongRun | None:
        if result.limit:
            return WrongRun("stopped", f"The program {result.description}.")
        if wrong := self._wrong_output(result, output):
            return wrong
        if self.exits is not None and result.status != self.exits:
            detail = f"expected exit status {self.exits}, but the program {result.description}"
            return WrongRun("status", detail)
        return None

    def _wrong_output(self, result: Result, output: Output) -> WrongRun | None:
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
        due = None
        if output != "json" and isinstance(self.prints, Equals) and not result.truncated:
            due = self.prints.value if isinstance(self.prints.value, str) else None
        if not text.strip() and result.status:
            detail = (
                f"expected {expected}, but the program printed nothing and {result.description}"
            )
            return WrongRun("crashed", detail)
        if not text.strip():
            return WrongRun("output", f"expected {expected}, got nothing", expected, "nothing", due)
        return WrongRun(kind, f"expected {expected}, got {actual}{remark}", expected, actual, due)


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
