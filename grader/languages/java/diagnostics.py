"""Puts the compiler's first error into words for a beginner."""

from collections.abc import Mapping
from typing import Any

from grader.languages.hints import odd_character
from grader.languages.java.sources import Sources
from grader.languages.java.unit import Unit
from grader.model.errors import GraderError
from grader.model.outcomes import Finding, Location

_LONGEST = 600
_UNCLOSED = ("compiler.err.unclosed.str.lit", "compiler.err.unclosed.char.lit")
_ADVICE = {
    "compiler.err.premature.eof": "A closing brace is probably missing.",
    "compiler.err.doesnt.exist": "Only Java's own library and the assignment's files are there.",
}


def explain(error: Mapping[str, Any], sources: Sources) -> Finding:
    """`error` has the `file`, `line`, `code` and `message` that Compiler.java reports."""
    message = _one_line(error["message"])
    if not error["file"]:
        raise GraderError(f"The Java compiler cannot work: {message}")
    line = error["line"] if error["line"] > 0 else None
    unit = next((unit for unit in sources.written if unit.name == error["file"]), None)
    if unit is None:
        where = Location(error["file"], line)
        return Finding(f"The given file does not compile with your code ({where}): {message}")
    odd = _odd_character(unit, line, error["code"]) if line else None
    advice = odd or _ADVICE.get(error["code"])
    return Finding(f"{message}. {advice}" if advice else message, Location(unit.name, line))


def _one_line(message: str) -> str:
    first, *rest = (" ".join(line.split()) for line in message.strip().split("\n"))
    text = f"{first} ({'; '.join(part.strip('()') for part in rest)})" if rest else first
    return text if len(text) <= _LONGEST else f"{text[:_LONGEST]}…"


def _odd_character(unit: Unit, line: int, code: str) -> str | None:
    """In a comment or a literal such a character is harmless, unless it was meant to end it."""
    lines = (unit.text if code in _UNCLOSED else unit.code).split("\n")
    return odd_character(lines[line - 1]) if line <= len(lines) else None
