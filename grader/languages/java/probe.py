"""The probe of a Java submission: its files with every edit in them."""

import re
from collections.abc import Callable, Container, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path, PurePosixPath

from grader.languages.java.compiler import Compiled, Rejected, compile_units
from grader.languages.java.hosts import Hosts
from grader.languages.java.instrument import function_lines, instrument
from grader.languages.java.jvm import Jvm
from grader.languages.java.rewriting import TooManySites
from grader.languages.java.sources import Unit
from grader.languages.probe import MOST_STEPS, PROBE, Site
from grader.languages.protocol import encode_line
from grader.model.assignment import Assignment, LanguageSettings
from grader.model.calls import Call, Script, Trace
from grader.model.submission import SubmittedFile

_MOST_RETRIES = 3
_EXIT = re.compile(r"(?<![\w$.])System\.exit(?= *\()")
_SWITCHES = "levelgrader.Probe"


@dataclass(frozen=True)
class JavaProbe:
    """See `Probe`."""

    sites: Sequence[Site]
    run: Callable[[Script], list[Trace]]
    close: Callable[[], None]


def probe_program(
    assignment: Assignment, files: Sequence[SubmittedFile], main: SubmittedFile
) -> JavaProbe | None:
    from grader.languages.java.console import compile_console

    jvm, release, units, _, start = compile_console(assignment, files, main)
    own = {unit.name for unit in units} & {file.path for file in files}
    units = [Unit(unit.name, _EXIT.sub(f"{_SWITCHES}.$exit", unit.text)) for unit in units]
    data = [file for file in files if file.path not in own]
    setup = {
        "loading": {"millis": 1000, "overdue": "was still loading", "endless": []},
        "files": {PurePosixPath(name).name: name for name in own},
        "members": {},
        "main": start,
    }
    settings = {"java": LanguageSettings(files=(), release=release)}
    hosts = Hosts(jvm, assignment, data)
    hosts.start_early()
    return make_probe(jvm, replace(assignment, languages=settings), hosts, units, own, setup)


def make_probe(
    jvm: Jvm,
    assignment: Assignment,
    hosts: Hosts,
    units: Sequence[Unit],
    own: Container[str],
    setup: Mapping[str, object],
) -> JavaProbe | None:
    """`units` compile as they are, and `own` names the student's. Takes over `hosts`."""
    with ExitStack() as cleanup:
        cleanup.callback(hosts.close)
        built = _build(jvm, assignment, units, own)
        if built is None:
            return None
        compiled, sites = built
        classes = {name: code for name, code in compiled.classes.items() if name != _SWITCHES}
        changed = {"classes": classes, "probe": {"sites": len(sites), "steps": MOST_STEPS}}
        session = hosts.session
        session.setup = {**setup, **changed}
        if session.is_open:
            # The JVM that ran the submission is warm. One that cannot change over retires.
            load = Call(PROBE, "load", args=(encode_line(changed).decode("ascii"),))
            session.run(Script(((load,),)))
        return JavaProbe(sites, session.run, cleanup.pop_all().close)


def _build(
    jvm: Jvm, assignment: Assignment, units: Sequence[Unit], own: Container[str]
) -> tuple[Compiled, list[Site]] | None:
    release, seconds = assignment.languages["java"].release, assignment.limits.build_seconds
    written = [unit for unit in units if unit.name in own]
    others = [*(unit for unit in units if unit.name not in own), _stub()]
    untouched: set[tuple[str, int]] = set()
    for retries in range(_MOST_RETRIES + 1):
        try:
            rewritten, sites = instrument(written, untouched)
        except (TooManySites, RecursionError):
            return None
        result = compile_units(jvm, [*rewritten, *others], release, seconds, bare=True)
        if not isinstance(result, Rejected):
            return (result, sites) if isinstance(result, Compiled) else None
        named = {(file, line) for file, line in result.places}
        untouched |= named
        # The edit that is to blame may be on another line, as when a method is too large.
        for unit in written if retries else ():
            lines = {line for file, line in named if file == unit.name}
            untouched.update((unit.name, line) for line in function_lines(unit, lines))
    return None


@cache
def _stub() -> Unit:
    """The heads of the public methods in Probe.java."""
    source = (Path(__file__).parent / "src" / "Probe.java").read_text("utf-8")
    heads = re.findall(r"public static (.*\)) \{", source)
    methods = "".join(f"public static native {head};" for head in heads)
    return Unit("levelgrader/Probe.java", f"package levelgrader; public class Probe {{{methods}}}")
