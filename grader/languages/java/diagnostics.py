"""Puts the compiler's first error into words for a beginner."""

import re

from grader.languages.hints import odd_character
from grader.languages.java.compiler import Rejected
from grader.languages.java.unit import Unit
from grader.model.outcomes import Finding, Location

_LONGEST = 600
_UNCLOSED = ("compiler.err.unclosed.str.lit", "compiler.err.unclosed.char.lit")
_TOO_NEW = ("compiler.err.feature.not.supported", "compiler.err.preview.feature.disabled")
_ADVICE = {
    "compiler.err.premature.eof": "A closing brace is probably missing.",
    "compiler.err.doesnt.exist": "Only Java's own library and the assignment's files are there.",
}


def explain(error: Rejected, written: Unit | None, release: int) -> Finding:
    """`written` is the student's file that the error lies in, or None for a given file."""
    message = _one_line(error.message)
    where = Location(error.file, error.line if error.line > 0 else None)
    if written is None:
        return Finding(f"The given {where} does not compile with your code: {message}.")
    advice = _odd_character(written, error) or _ADVICE.get(error.code)
    if error.code.startswith(_TOO_NEW):
        message = error.message.partition("\n")[0]
        advice = f"This assignment uses Java {release}, so write it another way."
    elif error.code == "compiler.err.illegal.start.of.expr" and _starts_a_member(written, error):
        advice = "A closing brace is probably missing in the method above."
    elif re.search(r"symbol: method .*location: (variable \S+ of type|\w+) java\.", message):
        advice = f"Check the spelling, and that Java {release} has this method."
    return Finding(f"{message.rstrip('.')}. {advice or ''}".rstrip(), where)


def _one_line(message: str) -> str:
    first, *rest = (" ".join(line.split()) for line in message.strip().split("\n"))
    text = f"{first} ({'; '.join(part.strip('()') for part in rest)})" if rest else first
    return text if len(text) <= _LONGEST else f"{text[:_LONGEST]}…"


def _starts_a_member(unit: Unit, error: Rejected) -> bool:
    line = "".join(unit.code.split("\n")[error.line - 1 : error.line])
    return bool(re.match(r"\s*(public|private|protected)\b.*\(.*\)[^;]*$", line))


def _odd_character(unit: Unit, error: Rejected) -> str | None:
    """In a comment or a literal such a character is harmless, unless it was meant to end it."""
    lines = (unit.text if error.code in _UNCLOSED else unit.code).split("\n")
    return odd_character(lines[error.line - 1]) if 0 < error.line <= len(lines) else None
