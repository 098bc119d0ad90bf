"""Compiles as much of a submission as can be: a broken file costs only what depends on it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import PurePosixPath

from grader.languages.java.compiler import Compiled, Rejected
from grader.languages.java.imports import compile_without_unused
from grader.languages.java.jvm import Jvm
from grader.languages.java.members import spellings
from grader.languages.java.sources import Sources, Unit
from grader.model.assignment import CONSTRUCTOR, Assignment
from grader.model.errors import GraderError
from grader.model.outcomes import Finding, Location
from grader.typos import is_typo, odd_character

_MOST_ATTEMPTS = 20
_LONGEST = 600
_UNCLOSED = ("compiler.err.unclosed.str.lit", "compiler.err.unclosed.char.lit")
_TOO_NEW = ("compiler.err.feature.not.supported", "compiler.err.preview.feature.disabled")
_METHOD = re.compile(r"[\w>\]]\s+(\w+)\s*\([^(){};]*\)\s*(?:throws[\w\s,.]+)?\{")
_ADVICE = {
    "compiler.err.premature.eof": "A closing brace is probably missing.",
    "compiler.err.doesnt.exist": "Only Java's own library and the assignment's files are there.",
}


@dataclass(frozen=True)
class Build:
    compiled: Compiled = field(default_factory=Compiled)
    units: tuple[Unit, ...] = ()
    """Those that were compiled."""
    failure: Finding | None = None
    slips: tuple[Finding, ...] = ()
    lost: Mapping[str, Finding] = field(default_factory=dict)
    """For each class that was left out, the error that is to blame."""


def build_sources(jvm: Jvm, assignment: Assignment, sources: Sources) -> Build:
    """Leave out the file with the first error, until the rest compiles or is worth nothing."""
    settings, seconds = assignment.languages["java"], assignment.limits.build_seconds
    asked = {PurePosixPath(name).stem for name in settings.files}
    asked |= {name for name, declared in assignment.api.classes.items() if not declared.given}
    written = {unit.name: unit for unit in sources.written}
    own = frozenset[str]().union(*map(_names, sources.written))
    units = {unit.name: unit for unit in sources.units}
    lost: dict[str, Finding] = {}
    for _ in range(_MOST_ATTEMPTS):
        result, tidied, unused = compile_without_unused(
            jvm, list(units.values()), written, settings.release, seconds
        )
        if isinstance(result, Finding):
            return Build(failure=result)
        if isinstance(result, Compiled):
            lost = {name: _named(error) for name, error in lost.items()}
            # An error in a file that nothing turned out to need is no slip.
            needed = (lost[name] for name in lost if name in asked or name not in own)
            # A file is empty here if another declares its classes too, which javac would refuse.
            kept = tuple(unit for unit in tidied if unit.classes)
            return Build(result, kept, slips=(*dict.fromkeys(needed), *unused), lost=lost)
        unit = units.pop(result.file)
        blame = next((lost[name] for name in lost if name in unit.mentions), None)
        if blame is None:
            if unit.name not in written and unit.mentions.isdisjoint(asked | own):
                raise _broken_given(result)
            misspelt = misspelt_declaration(result, sources.written, api_names(assignment))
            blame = misspelt or explain(result, written.get(unit.name), settings.release)
        lost |= dict.fromkeys(_names(unit).difference(lost), blame)
        if all(asked.isdisjoint(_names(units[name])) for name in units if name in written):
            break
    return Build(failure=next(iter(lost.values())))


def _names(unit: Unit) -> frozenset[str]:
    """A file that does not parse may hide the class that it is named after."""
    return unit.classes | {unit.stem}


def _named(error: Finding) -> Finding:
    if error.location is None:
        return error
    return replace(error, message=f"{error.location.file} does not compile: {error.message}")


def _broken_given(error: Rejected) -> GraderError:
    return GraderError(
        f"The assignment's own {error.file} does not compile (line {error.line}): {error.message}"
    )


def api_names(assignment: Assignment) -> frozenset[str]:
    api = assignment.api
    members = {name for owner in api.classes for name in api.members(owner)} - {CONSTRUCTOR}
    return frozenset(filter(None, api.classes)).union(*map(spellings, members))


def misspelt_declaration(
    error: Rejected, written: Sequence[Unit], api: frozenset[str]
) -> Finding | None:
    """javac blames a correct call of `winSet`, or an `@Override`, for the declaration `winset`."""
    called = re.search(r"symbol: +method (\w+)", error.message)
    if not called and "does.not.override" not in error.code:
        return None
    declared = {
        found[1]: unit.location(found.start(1))
        for unit in written
        for found in _METHOD.finditer(unit.code)
    }
    missing = api.difference(declared)
    for name in sorted(missing.intersection([called[1]]) if called else missing):
        for other, location in declared.items():
            if other not in api and is_typo(other, name):
                return Finding(
                    f"There is no method {name}. Did you mean {other} to be {name}?", location
                )
    return None


def explain(error: Rejected, written: Unit | None, release: int) -> Finding:
    """`written` is the student's file that the error lies in, or None for a given file."""
    message = one_line(error.message)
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


def one_line(message: str) -> str:
    first, *rest = (" ".join(line.split()) for line in message.strip().split("\n"))
    text = f"{first} ({'; '.join(map(_unwrapped, rest))})" if rest else first
    return text if len(text) <= _LONGEST else f"{text[:_LONGEST]}…"


def _unwrapped(part: str) -> str:
    return part[1:-1] if part.startswith("(") and part.endswith(")") else part


def _starts_a_member(unit: Unit, error: Rejected) -> bool:
    line = "".join(unit.code.split("\n")[error.line - 1 : error.line])
    return bool(re.match(r"\s*(public|private|protected)\b.*\(.*\)[^;]*$", line))


def _odd_character(unit: Unit, error: Rejected) -> str | None:
    """In a comment or a literal such a character is harmless, unless it was meant to end it."""
    lines = (unit.text if error.code in _UNCLOSED else unit.code).split("\n")
    return odd_character(lines[error.line - 1]) if 0 < error.line <= len(lines) else None
