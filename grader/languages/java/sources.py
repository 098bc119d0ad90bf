"""Choose the files to compile, and work around slips in their package and class names."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath

from grader.languages.java.unit import Unit
from grader.model.assignment import Assignment
from grader.model.outcomes import Finding
from grader.model.submission import Submission


@dataclass(frozen=True)
class Sources:
    written: tuple[Unit, ...]
    """The student's files that are compiled, as they were handed in."""
    units: tuple[Unit, ...]
    """What the compiler gets: those files repaired, then the given ones."""
    aliases: Mapping[str, str]
    """The student's name for each public class that is not named after its file."""
    slips: tuple[Finding, ...]
    notices: tuple[str, ...]


def gather(assignment: Assignment, submission: Submission) -> Sources:
    settings = assignment.languages["java"]
    given = [
        Unit(PurePosixPath(path).name, assignment.resources[path].decode("utf-8-sig", "replace"))
        for path in settings.given
        if path.endswith(".java")
    ]
    given_names = {unit.name for unit in given}
    asked = [Unit(file.name, file.text) for file in submission.sources]
    extras = [
        Unit(file.name, file.text)
        for file in submission.extras
        if PurePosixPath(file.name).name not in given_names
    ]
    written = asked + _needed(extras, asked + given, frozenset(assignment.api.classes))
    strays = [unit for unit in written if _is_stray(unit, asked, settings.package)]
    distinct, notices = _without_duplicates(written, given)
    repaired = [_repackaged(unit, strays, settings.package) for unit in distinct]
    return Sources(
        written=tuple(written),
        units=(*repaired, *given),
        aliases=_aliases(asked),
        slips=(*(_package_slip(unit, settings.package) for unit in strays), *_misnamed(asked)),
        notices=tuple(notices),
    )


def _needed(extras: Sequence[Unit], start: Sequence[Unit], api: frozenset[str]) -> list[Unit]:
    """The extras that declare a class which the API or a compiled file names."""
    chosen: list[Unit] = []
    while extras:
        compiled = (*start, *chosen)
        wanted = api.union(*(unit.mentions for unit in compiled))
        missing = wanted.difference(*(unit.classes for unit in compiled))
        offers = [unit for unit in extras if unit.classes & missing]
        if not offers:
            break
        # Where two files declare a class, the one that is named after it comes first.
        chosen.append(min(offers, key=lambda unit: unit.stem not in missing))
    return chosen


def _without_duplicates(
    written: Sequence[Unit], given: Sequence[Unit]
) -> tuple[list[Unit], list[str]]:
    """Keep each class's first declaration. The given files come before the student's."""
    homes = {name: f"the given {unit.name}" for unit in given for name in unit.classes}
    units, notices = [], []
    for unit in written:
        repeated = unit.classes.intersection(homes)
        units.append(unit.without(repeated))
        notices += [
            f"The class {name} in {unit.name} was replaced by the one in {homes[name]}"
            for name in sorted(repeated)
        ]
        homes |= dict.fromkeys(unit.classes - repeated, unit.name)
    return units, notices


def _is_stray(unit: Unit, asked: Sequence[Unit], package: str) -> bool:
    """An extra file may have a package of its own, unless it shares the asked files' slip."""
    if unit.package == package or not unit.classes:
        return False
    return not unit.package or any(unit.package == other.package for other in asked)


def _repackaged(unit: Unit, strays: Sequence[Unit], package: str) -> Unit:
    if any(unit.name == stray.name for stray in strays):
        unit = unit.in_package(package)
    for stray in strays:
        if stray.package:
            unit = unit.following(stray.classes, stray.package, package)
    return unit


def _package_slip(unit: Unit, package: str) -> Finding:
    if not package:
        message = f"Remove `package {unit.package};`: this assignment uses no package."
    elif not unit.package:
        message = f"{unit.name} has no package. Start it with `package {package};`."
    else:
        message = f"The package must be {package}, not {unit.package}. Write `package {package};`."
    return Finding(message, unit.package_location)


def _misnamed(asked: Sequence[Unit]) -> Iterator[Finding]:
    for unit in asked:
        for declared in unit.declarations:
            if declared.public and declared.name != unit.stem:
                yield Finding(
                    f"A public class must have its file's name, but {declared.name} is in "
                    f"{unit.name}.",
                    unit.location(declared.name_at),
                )


def _aliases(asked: Sequence[Unit]) -> dict[str, str]:
    return {
        unit.stem: declared.name
        for unit in asked
        for declared in unit.declarations
        if declared.public and unit.stem not in unit.classes
    }
