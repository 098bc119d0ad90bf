"""One run of a program: its input, made from a template, and what is wrong with its result."""

import json
import re
import shlex
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal, TypeAlias

from grader.checks.run.dialogue import Reads, readings
from grader.checks.run.writes import ExpectedFile, WrongFile, read_json, show
from grader.model.assignment import Comparison, Method
from grader.model.calls import Value
from grader.sandbox import Result
from grader.scenarios.matchers import Equals, Matcher, printed_text, why_not

_VARIABLE = re.compile(r"\$(?:(\$)|([A-Za-z_]\w*)|\{([A-Za-z_]\w*)\})")
_MAX_NESTING = 8
_LINES_SHOWN = 30
Output: TypeAlias = Literal["lines", "words", "json"]


@dataclass(frozen=True)
class Input:
    args: tuple[str, ...]
    stdin: str
    files: tuple[tuple[str, str], ...] = ()
    """The name and text of each file that is put in the program's folder."""
    seed: int | None = None

    @property
    def size(self) -> int:
        in_files = sum(len(text) for _, text in self.files)
        return sum(map(len, self.args)) + len(self.args) + len(self.stdin) + in_files

    @property
    def listing(self) -> tuple[str, ...]:
        """The supplied files, as a terminal would show them."""
        shown: list[str] = []
        for name, text in self.files:
            lines = text.splitlines()
            shown += [f"$ cat {shlex.quote(name)}", *(line[:300] for line in lines[:_LINES_SHOWN])]
            if len(lines) > _LINES_SHOWN:
                shown.append(f"… ({len(lines)} lines in all)")
        return tuple(shown)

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
    files: Mapping[str, Any] = field(default_factory=dict)
    seed: int | None = None

    def fill(self, values: Mapping[str, Any]) -> Input:
        """Raises `ValueError` for a variable that is undeclared, or defined by itself."""
        variables = {**self.variables, **values}
        args, stdin, files = self.args, self.stdin, dict(self.files)
        if variables:
            args, stdin, files = _filled([list(args), stdin, files], variables, depth=0)
        supplied = tuple((name, _content(one)) for name, one in files.items())
        return Input(tuple(map(_text, args)), _content(stdin), supplied, self.seed)


def _content(value: Any) -> str:
    return _text(value) + "\n" * (not isinstance(value, str))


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
    kind: Literal["stopped", "crashed", "not-json", "output", "status", "file"]
    detail: str
    expected: str | None = None
    actual: str | None = None
    text: str | None = None
    """What was expected, where that is one plain text."""
    file: WrongFile | None = None


@dataclass(frozen=True, kw_only=True)
class Case:
    input: Input
    prints: Matcher | None
    may_be_silent: bool = False
    exits: int | None = None
    writes: tuple[ExpectedFile, ...] = ()
    compare: Comparison = field(default_factory=Comparison)

    reads: Reads | None = None
    """The reference's."""

    @property
    def text(self) -> str | None:
        """What it must print, where that is one plain text."""
        value = self.prints.value if isinstance(self.prints, Equals) else None
        return value if isinstance(value, str) else None

    def answers(self, result: Result) -> Iterator[str]:
        """What of the output may be the answers, likeliest first."""
        if "prompts" in self.compare.ignore:
            return readings(result, self.text or "", self.input.stdin)
        return iter([printed(result)])

    def mismatch(self, result: Result, output: Output) -> WrongRun | None:
        if result.limit:
            return WrongRun("stopped", f"The program {result.description}.")
        likeliest, *others = dict.fromkeys(self.answers(result))
        wrong = self._wrong_output(likeliest, result, output)
        if wrong and all(self._wrong_output(text, result, output) for text in others):
            return wrong
        written = {file.name: file for file in result.written}
        for expected in self.writes:
            if file := expected.mismatch(written[expected.name]):
                return WrongRun("file", file.detail, file=file)
        if self.exits is not None and result.status != self.exits:
            detail = f"expected exit status {self.exits}, but the program {result.description}"
            return WrongRun("status", detail)
        return None

    def _wrong_output(self, text: str, result: Result, output: Output) -> WrongRun | None:
        if self.prints is None or (self.may_be_silent and not text.strip()):
            return None
        expected = self.prints.describe(show, {}) + " or nothing" * self.may_be_silent
        kind: Literal["output", "not-json"] = "output"
        actual, remark = show(text), ""
        if result.truncated:
            remark = ", which is too long to compare"
        else:
            try:
                value = read_output(text, output)
                if self.prints.fits(value, {}):
                    return None
                actual = show(value)
                remark = f". {why}." if (why := why_not(self.prints, value)) else ""
            except (ValueError, RecursionError):
                kind, remark = "not-json", ", which is not one JSON value"
        due = self.text if output != "json" and not result.truncated else None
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
    return read_json(text) if output == "json" else text.rstrip("\n")


def as_method(output: Output, compare: Comparison) -> Method:
    """Output is compared as the result of a call would be. JSON has one kind of number."""
    if output == "json":
        return Method(returns="any | float", compare=compare)
    if compare.look_for == "text" and compare.tolerance > Comparison.tolerance:
        compare = replace(compare, look_for="text_and_numbers")
    if output == "words":
        return Method(returns="text", compare=replace(compare, text="words"))
    line_ends = printed_text("").compare.replace
    return Method(
        returns="text", compare=replace(compare, replace={**compare.replace, **line_ends})
    )


def same_as_reference(text: str, output: Output, compare: Comparison) -> Matcher:
    return Equals.result_of(as_method(output, compare), read_output(text, output))
