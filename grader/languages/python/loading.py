"""Loads a submission, leaving out the top-level statements that go wrong."""

from dataclasses import dataclass
from typing import Any

from grader.languages.hints import odd_character
from grader.languages.protocol import ProtocolError, decode_remark
from grader.languages.session import Greeting, Session
from grader.model.assignment import Limits
from grader.model.outcomes import Finding, Location

MALFORMED = (ProtocolError, LookupError, TypeError, ValueError, AttributeError, OverflowError)
"""What reading a host's report raises if the submission has tampered with it."""

_MOST_SKIPPED = 25
_MOST_HANGS = 3
_REMEDY = 'Remove the line, or move it under `if __name__ == "__main__":`.'


@dataclass(frozen=True)
class Loaded:
    survey: Any = None
    failure: Finding | None = None
    slips: tuple[Finding, ...] = ()


def load(session: Session, setup: dict[str, Any], limits: Limits) -> Loaded:
    """Leaves `setup` so that every later process loads cleanly, and without the demo."""
    slips: list[Finding] = []
    hangs = 0
    while True:
        # A demo may take its time once, since a slow one is no mistake.
        share = 2 if not hangs else 10
        greeting = session.open(max(limits.call_seconds, limits.check_seconds / share))
        had_demo, setup["run_demo"] = setup["run_demo"], False
        if greeting.stopped is None:
            if had_demo and greeting.ready["ran_demo"]:
                continue
            # Later slips are mostly the first one's consequences.
            return Loaded(greeting.ready["found"], slips=tuple(slips[:1]))
        note = greeting.note or {}
        statement = note.get("statement")
        hangs += greeting.stopped.slow
        problem, location = _describe(greeting, setup)
        if not statement or len(slips) == _MOST_SKIPPED or hangs > _MOST_HANGS:
            return Loaded(failure=Finding(problem, location))
        file, index, line = statement
        setup["skipped"].append([file, index])
        slips.append(Finding(f"{problem} {_REMEDY}", Location(decode_remark(file), int(line))))


def _describe(greeting: Greeting, setup: dict[str, Any]) -> tuple[str, Location]:
    assert greeting.stopped is not None
    note = greeting.note or {}
    location = greeting.stopped.location or Location(setup["sources"][0])
    if "syntax" in note:
        lines = setup["files"][location.file].split("\n")
        line = lines[location.line - 1] if location.line and location.line <= len(lines) else ""
        message = _sentence(f"Syntax error: {decode_remark(note['syntax'])}")
        return f"{message} {odd_character(line, note['column']) or ''}".strip(), location
    if "raised" not in note:
        return f"While the file was loading, it {greeting.stopped.description}.", location
    kind, detail = decode_remark(note["raised"][0]), decode_remark(note["message"])
    message = _sentence(
        f"While the file was loading, it raised {kind}{f': {detail}' * bool(detail)}"
    )
    if kind == "ModuleNotFoundError":
        allowed = "".join(f", {name}" for name in setup["allowed"])
        message += f" You can import the standard library{allowed} and the files that you hand in."
    return message, location


def _sentence(text: str) -> str:
    return text if text.endswith((".", "?", "!")) else f"{text}."
