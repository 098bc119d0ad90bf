"""Compiles without the imports that an editor added, which are neither there nor used."""

import re
from collections.abc import Container, Iterator, Sequence

from grader.languages.facts import UNUSED_IMPORT
from grader.languages.java.compiler import Compiled, Rejected, compile_units
from grader.languages.java.jvm import Jvm
from grader.languages.java.sources import Unit
from grader.model.outcomes import Finding

_IMPORT = re.compile(r"\bimport\s+(?:static\s+)?((?:[\w$]+\s*\.\s*)+([\w$]+|\*))\s*;")
_UNRESOLVED = (
    "compiler.err.doesnt.exist",
    "compiler.err.cant.resolve",
    "compiler.err.import.static.not.found",
    "compiler.err.package.not.visible",
)
_MOST_ROUNDS = 10


def compile_without_unused(
    jvm: Jvm, units: Sequence[Unit], own: Container[str], release: int, seconds: float
) -> tuple[Compiled | Rejected | Finding, list[Unit], list[Finding]]:
    """The result, the units as they were compiled, and a slip for each import that was left out."""
    tidied = {unit.name: unit for unit in units}
    slips = []
    starred: dict[str, Rejected] = {}
    for _ in range(_MOST_ROUNDS):
        result = compile_units(jvm, list(tidied.values()), release, seconds)
        if not isinstance(result, Rejected) or not result.code.startswith(_UNRESOLVED):
            break
        unit = tidied[result.file]
        unused = list(_unused(unit, result)) if unit.name in own else []
        if not unused:
            # What is missing now may be what a `*` stood for.
            result = starred.get(unit.name, result)
            break
        for found in unused:
            tidied[unit.name] = tidied[unit.name].replacing(*found.span())
            name = "".join(found[1].split())
            message = (
                f"Remove the import of {name}. Your code does not use it, "
                "and only Java's own library and the assignment's files are there."
            )
            where = unit.location(found.start())
            slips.append(Finding(message, where, id=f"{UNUSED_IMPORT}:{unit.name}:{name}"))
            if found[2] == "*":
                starred.setdefault(unit.name, result)
    return result, list(tidied.values()), slips


def _unused(unit: Unit, error: Rejected) -> Iterator[re.Match[str]]:
    """The import with the first error, and those that are alone on a line with an error."""
    names = set(re.findall(r"[\w$]+", _IMPORT.sub("", unit.code)))
    lines = unit.code.split("\n")
    alone = {lines[line - 1].strip() for file, line in error.places if file == unit.name}
    at = len(unit.text.encode("utf-16-le")[: 2 * error.position].decode("utf-16-le", "ignore"))
    for found in _IMPORT.finditer(unit.code):
        if found[2] not in names and (found.start() <= at < found.end() or found[0] in alone):
            yield found
