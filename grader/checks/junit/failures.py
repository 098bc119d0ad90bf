"""Words what a JUnit test threw: the test's own line, and expected beside actual."""

import re
from collections.abc import Mapping, Sequence
from pathlib import PurePosixPath
from typing import Any

from grader.checks.file_of_tests import SKIPPED, Result, several_lines
from grader.checks.junit.building import LACKS
from grader.checks.junit.source import Source
from grader.languages.java.snippets import literal
from grader.languages.protocol import decode_remark
from grader.model.outcomes import Location

_COMPARED = tuple(
    re.compile(pattern, re.DOTALL)
    for pattern in (
        r"(?P<note>.*?)expected: ?<(?P<due>.*)> but was: ?<(?P<got>.*)>",  # JUnit
        r"(?P<note>.*?)expected: (?P<due>.*)\n but was: (?P<got>.*)",  # AssertJ
        r"(?P<note>.*?)Expecting:\s+<(?P<got>.*)>"
        r"\s+to be equal to:\s+<(?P<due>.*)>\s+but was not\.",
        r"(?P<note>.*?)Expected: (?P<due>.*)\n +but: (?:was )?(?P<got>.*)",  # Hamcrest
    )
)
_NOISE = re.compile(r"(?<=[\w;])@[0-9a-f]{5,8}\b|\bjava\.(?:lang|util)\.(?=[A-Z])|\n\s+at .*")
_CONDITION = re.compile(r"(?:\w+\.)*assert(True|False|Null|NotNull)\b")
_OPPOSITES = {
    "True": ("true", "false"),
    "False": ("false", "true"),
    "NotNull": ("an object", "null"),
}


def read_failure(
    name: str, thrown: Mapping[str, Any], sources: Sequence[Source], own: Mapping[str, str]
) -> Result:
    """`own` has the student's files, by the names that stack traces give them."""
    if thrown.get("skipped"):
        return Result(name, SKIPPED)
    message = thrown["message"].strip()
    if LACKS in message:
        return Result(name, f"{_brief(message[message.index(LACKS) :])}.")
    frames = [(file, int(line)) for file, line in thrown["frames"]]
    location = next((Location(own[file], line) for file, line in frames if file in own), None)
    statement = _statement(frames, sources)
    if not thrown["assertion"]:
        what = ": ".join(filter(None, (thrown["type"], message)))
        return Result(name, f"failed: it threw {_brief(what)}", location, statement)
    note, sides = _comparison(thrown, message, statement)
    if sides is None:
        return Result(name, f"failed: {_brief(message) or 'an assertion'}", location, statement)
    due, got = (decode_remark(_NOISE.sub("", side)) for side in sides)
    problem = f"failed: {note}{': ' * bool(note)}expected {due}, got {got}"
    texts = several_lines(*thrown["texts"]) if "texts" in thrown else None
    return Result(name, problem, location, statement, (due, got), texts)


def _statement(frames: Sequence[tuple[str, int]], sources: Sequence[Source]) -> str:
    """The test's own call of a helper says more than the helper's line does."""
    for source in sources:
        lines = [line for file, line in frames if file == PurePosixPath(source.unit.name).name]
        if lines:
            return source.statement(lines[-1])
    return ""


def _comparison(
    thrown: Mapping[str, Any], message: str, statement: str
) -> tuple[str, tuple[str, str] | None]:
    found = next(filter(None, (pattern.fullmatch(message) for pattern in _COMPARED)), None)
    note = _brief(found["note"]).removesuffix("==>").strip(" ,;:") if found else ""
    if "texts" in thrown:
        due, got = thrown["texts"]
        return note, (literal(due), literal(got))
    if found:
        return note, (found["due"], found["got"])
    # JUnit 4 says nothing of these.
    condition = _CONDITION.match(statement)
    return "", _OPPOSITES.get(condition[1]) if condition and not message else None


def _brief(message: str) -> str:
    """On one line, and the same on every run."""
    return decode_remark(" ".join(_NOISE.sub("", message).replace(" ==> ", ": ").split()))
