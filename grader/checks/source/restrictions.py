"""Rules on what code may use: constructs, imports, calls, libraries, classes and files."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from fnmatch import fnmatchcase
from pathlib import PurePosixPath
from typing import NamedTuple, TypeAlias

from grader.checks.source.code import Breach, Code, spelling
from grader.languages import LANGUAGES, facts
from grader.languages.facts import Facts, Import, Invocation, Place

CONSTRUCTS = {
    "loop": "a loop",
    "for": "a for loop",
    "while": "a while loop",
    "do-while": "a do-while loop",
    "comprehension": "a comprehension",
    "recursion": "recursion",
    "if": "an if statement",
    "conditional": "a conditional expression",
    "switch": "a switch or match",
    "break": "a break",
    "continue": "a continue",
    "try": "a try statement",
    "throw": "a throw or raise",
    "lambda": "a lambda",
    "global": "a global statement",
    "print": "console output",
}
_LOOPS = ("for", "while", "do-while", "comprehension")
Method: TypeAlias = tuple[str, str]
"""Its owner and its name."""
_TEST = re.compile(r"(Test|(?<![A-Za-z])test)s?(?![a-z])")
_TRY_IT = "reproduce"
"""Reports tell students to save a program of this name beside their code."""


class _Use(NamedTuple):
    place: Place
    what: str


def ban(code: Code) -> Iterator[Breach]:
    within = code.places_of(code.options.within)
    for _, uses in _targets(code, sure=True):
        for place, what in uses:
            if code.options.within and place.scope not in within:
                continue
            where = f"in {place.method}" if code.options.within else "in this assignment"
            message = f"This line has {what}, which is not allowed {where}."
            yield Breach(place, what, f"{message} {code.options.instead.strip()}".strip())


def require(code: Code) -> Iterator[Breach]:
    """A method meets a requirement through the helpers that it calls, too."""
    graph = _call_graph(code, sure=False)
    top = Place(code.submission.sources[0].name, 0)
    for wanted, uses in _targets(code, sure=False):
        users = {use.place.scope for use in uses if not code.is_exempt(use.place)}
        if not code.options.within and not users:
            yield Breach(top, wanted, f"This assignment asks for {wanted}, and the code has none.")
        for name in code.options.within:
            methods = code.places_of([name])
            if users.isdisjoint(_reached(methods, graph)):
                places = (one.place for one in code.facts.functions if one.place.scope in methods)
                place = next(places, top)
                message = f"This assignment asks for {wanted} in {place.method or name}."
                yield Breach(place, f"{name}:{wanted}", message)


def _targets(code: Code, sure: bool) -> Iterator[tuple[str, list[_Use]]]:
    """Each thing that the check names, with its uses. Doubtful ones count unless `sure`."""
    facts = code.facts
    for name in code.options.constructs:
        kinds = _LOOPS if name == "loop" else (name,)
        uses = [_Use(c.place, CONSTRUCTS[c.kind]) for c in facts.constructs if c.kind in kinds]
        yield CONSTRUCTS[name], _recursion(code, sure) if name == "recursion" else uses
    for name in code.options.imports:
        what = f"an import of {name}"
        yield what, [_Use(one.place, what) for one in facts.imports if _imports(one, name, code)]
    for name in code.options.calls:
        calls = (call for call in facts.calls if _calls(call, name, code, sure))
        uses = [_Use(call.place, f"a call of {call.name.removeprefix('?.')}") for call in calls]
        yield f"a call of {name}", uses


def _imports(imported: Import, pattern: str, code: Code) -> bool:
    """`import java.util.*` imports `java.util.List` only if the code says `List`."""
    have, wanted = imported.name.split("."), pattern.removesuffix(".*").split(".")
    shared = min(len(have), len(wanted))
    return have[:shared] == wanted[:shared] and set(wanted[shared:]).issubset(code.facts.names)


def _calls(call: Invocation, pattern: str, code: Code, sure: bool) -> bool:
    have, wanted = call.name.split("."), pattern.split(".")
    if len(have) < len(wanted):
        # `sqrt` is `Math.sqrt` after an import of everything in `Math`.
        homes = (f".{one.name}" for one in code.facts.imports)
        home = "." + ".".join(wanted[: -len(have)])
        if (sure and wanted[-1] == "*") or not any(name.endswith(home) for name in homes):
            return False
    pairs = zip(reversed(have), reversed(wanted), strict=False)
    if not all(fnmatchcase(spelling(part), spelling(glob)) for part, glob in pairs):
        return False
    # A ban on `sort` is not meant for the student's own method of that name.
    is_own = call.direct and any(one.place.method == have[-1] for one in code.facts.functions)
    is_asked_for = len(wanted) == 1 and spelling(have[-1]) in code.api_methods
    return not is_own or is_asked_for


def _recursion(code: Code, sure: bool) -> list[_Use]:
    graph = _call_graph(code, sure)
    reached = {method: _reached([method], graph) for method in graph}
    return [
        _Use(call.place, CONSTRUCTS["recursion"])
        for call, callee in _own_calls(code, sure)
        if call.place.scope in reached.get(callee, ())
    ]


def _own_calls(code: Code, sure: bool) -> Iterator[tuple[Invocation, Method]]:
    """With no types, an overload or another object's method can only be guessed at."""
    by_name = defaultdict(list)
    for function in code.facts.functions:
        by_name[function.place.method].append(function.place.scope)
    for call in code.facts.calls:
        callees = by_name.get(call.name.rpartition(".")[2], [])
        if not sure or (call.direct and len(callees) == 1):
            yield from ((call, callee) for callee in callees)


def _call_graph(code: Code, sure: bool) -> dict[Method, set[Method]]:
    graph: dict[Method, set[Method]] = {}
    for call, callee in _own_calls(code, sure):
        graph.setdefault(call.place.scope, set()).add(callee)
    return graph


def _reached(start: Iterable[Method], graph: dict[Method, set[Method]]) -> set[Method]:
    reached, pending = set(start), list(start)
    while pending:
        new = graph.get(pending.pop(), set()) - reached
        reached |= new
        pending += new
    return reached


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
        if not _TEST.search(file.name)
        and PurePosixPath(file.name).stem.casefold() != _TRY_IT
        and not file.name.endswith(LANGUAGES[code.language].package_files)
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
