"""Rules on what a submission is made of: libraries, classes and files."""

import re
from collections.abc import Iterator
from pathlib import PurePosixPath

from grader.checks.source.code import Breach, Code
from grader.languages import facts
from grader.languages.facts import Facts, Place

_NO_PART_OF_THE_WORK = re.compile(r"(Test|(?<![A-Za-z])test)s?(?![a-z])|package-info|__init__")


def no_outside_libraries(code: Code) -> Iterator[Breach]:
    settings = code.assignment.languages[code.language]
    submitted = (file.name for file in (*code.submission.sources, *code.submission.extras))
    paths = (PurePosixPath(path).with_suffix("") for path in (*submitted, *settings.given))
    own = {part for path in paths for part in path.parts}
    own |= {*settings.allow, settings.package, *code.facts.packages}
    reported = set()
    for imported in code.facts.imports:
        parts = imported.name.split(".")
        is_own = any(f".{name}." in f".{imported.name}." for name in own)
        if not (imported.standard or is_own or (imported.place, parts[0]) in reported):
            reported.add((imported.place, parts[0]))
            yield Breach(
                imported.place,
                imported.name,
                f"{imported.name} does not come with the language, so your code runs only where "
                "it is installed. Do without it.",
            )


def no_extra_classes(code: Code) -> Iterator[Breach]:
    """A misnamed class stands in for the one that is missing, and Java's functions need one."""
    asked = [name for name, one in code.assignment.api.classes.items() if not one.given]
    written = [one for one in code.facts.classes if not code.is_exempt(one.place)]
    known = code.assignment.api.classes
    others = sorted((one for one in written if one.name not in known), key=lambda c: c.place.owner)
    missing = set(asked).difference(one.name for one in written)
    allowed = " and ".join(filter(None, asked)) or "the functions that were asked for"
    for extra in others[len(missing) :]:
        message = f"{extra.name} is a class too many: write only {allowed}. Move its work there."
        yield Breach(extra.place, extra.name, message)


def no_extra_files(code: Code) -> Iterator[Breach]:
    extras = {
        file.name: found
        for file in code.submission.extras
        if not _NO_PART_OF_THE_WORK.search(file.name)
        and isinstance(found := facts.read(code.language, file), Facts)
    }
    classes = facts.merged([code.facts, *extras.values()]).classes
    wanted = set(code.options.allow_subtypes_of)
    while more := {one.name for one in classes if wanted.intersection(one.parents)} - wanted:
        wanted |= more
    wanted.update(code.assignment.api.classes)
    for name, found in extras.items():
        if wanted.isdisjoint(one.name for one in found.classes):
            message = f"The assignment does not ask for {name}. Hand in the work without it."
            yield Breach(Place(name, 0), "", message)
