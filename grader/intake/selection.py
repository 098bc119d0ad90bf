"""Pick the language and the files to grade. Between two different candidates, never guess."""

import posixpath
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from grader.intake.code import Code, distinct
from grader.intake.gathering import Gathered
from grader.intake.refusals import Refused, listed
from grader.intake.search import Search
from grader.model.assignment import Assignment
from grader.model.submission import SourceFile


@dataclass(frozen=True)
class Selection:
    language: str
    sources: tuple[SourceFile, ...]
    extras: tuple[SourceFile, ...]
    notices: tuple[str, ...]
    untouched: bool
    """Only starter files were found."""


def select(gathered: Gathered, assignment: Assignment) -> Selection | None:
    """None if no file can be the work. Raises `Refused` if several can."""
    searches = (Search(language, gathered, assignment) for language in assignment.languages)
    found = [search for search in searches if search.chosen]
    if not found:
        return None
    best = max(found, key=lambda search: search.strength)
    equals = [search for search in found if search.strength == best.strength]
    if len(equals) > 1 and not best.untouched:
        raise _undecided(code for search in equals for code in search.chosen.values())
    if best.rivals:
        raise _undecided(best.rivals)
    names = [name for name in best.asked if name in best.chosen]
    sources = {name: best.chosen[name] for name in (*names, *best.chosen)}
    return Selection(
        best.language,
        _source_files(sources),
        _source_files(_extras(best)),
        tuple(_notices(best, sources)),
        best.untouched,
    )


def _undecided(rivals: Iterable[Code]) -> Refused:
    return Refused(
        "several-candidates",
        f"{listed(code.path for code in rivals)} differ, and each could be the solution. "
        "Hand in only the one that should be graded.",
    )


def _source_files(codes: Mapping[str, Code]) -> tuple[SourceFile, ...]:
    return tuple(SourceFile(name, code.decoded.text) for name, code in codes.items())


def _extras(search: Search) -> dict[str, Code]:
    """Other code, named from the folder of the work, so that its imports still hold."""
    chosen = search.chosen.values()
    home = posixpath.join(posixpath.dirname(next(iter(chosen)).path), "")
    extras: dict[str, Code] = {}
    for code in sorted(search.codes, key=lambda code: not code.path.startswith(home)):
        if not code.plain_name or code in chosen or search.asked_name(code):
            continue
        folder = posixpath.dirname(code.path[len(home) :]) if code.path.startswith(home) else ""
        name = posixpath.join(folder, code.plain_name)
        if name not in search.chosen and not _repeats_the_work(search, code):
            extras.setdefault(name, code)
    return extras


def _repeats_the_work(search: Search, code: Code) -> bool:
    """It is another version of what the chosen files define, and they do not use it."""
    written = {name for chosen in search.chosen.values() for name in search.defines(chosen)}
    defined = search.defines(code)
    return bool(defined) and written.issuperset(defined) and not _is_mentioned(search, code)


def _is_mentioned(search: Search, code: Code) -> bool:
    stem = posixpath.splitext(code.name)[0]
    pattern = re.compile(rf"\b{re.escape(stem)}\b")
    return any(pattern.search(chosen.decoded.text) for chosen in search.chosen.values())


def _notices(search: Search, sources: Mapping[str, Code]) -> Iterator[str]:
    for name, code in sources.items():
        if code.name != posixpath.basename(name):
            yield f"{code.path} was graded as {name}"
        if code.decoded.assumed:
            yield f"{code.path} is not UTF-8, so it was read as {code.decoded.assumed}"
        if code.untouched:
            yield f"{code.path} is the starter file, unchanged"
    versions = distinct([*sources.values(), *filter(search.defines, search.codes)])
    passed_over = [
        code.path
        for code in versions
        if code not in sources.values() and not code.untouched and _repeats_the_work(search, code)
    ]
    if passed_over:
        graded = listed(code.path for code in sources.values())
        yield f"The work in {graded} was graded, and not the other version in {listed(passed_over)}"
    if search.changed_given:
        yield f"The assignment's own files were used in place of {listed(search.changed_given)}"
