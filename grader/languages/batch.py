"""Runs the scripts of many checks as one, since a round trip costs more than most scripts."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import islice

from grader.languages.base import Program
from grader.languages.protocol import PRINTED_PER_SCRIPT
from grader.model.calls import Script, Stopped, Trace


class Batch:
    """Gives the traces that `Program.run` would give for each script alone.

    The scripts together get the limits of one. From the first that is stopped, perhaps by those
    limits, each is run alone.
    """

    def __init__(self, program: Program, scripts: Iterable[Script]) -> None:
        self._program = program
        self._waiting = tuple(scripts)
        self._ready: dict[Script, list[Trace]] = {}

    def run(self, script: Script) -> list[Trace]:
        if script in self._waiting:
            scripts, self._waiting = self._waiting, ()
            self._ready = dict(self._run_together(scripts))
        return self._ready.pop(script, None) or self._program.run(script)

    def _run_together(self, scripts: tuple[Script, ...]) -> Iterable[tuple[Script, list[Trace]]]:
        joined, members = _join(scripts)
        if not all(self._program.find(*member).name for member in members):
            return
        traces = iter(self._program.run(joined))
        printed = 0
        for script in scripts:
            own = list(islice(traces, len(script.scenarios)))
            printed += sum(len(text) for trace in own for text in trace.printed.values())
            # A host may count a character as two.
            if 2 * printed >= PRINTED_PER_SCRIPT or (own and _is_stopped(own[-1])):
                return
            yield script, own


def _is_stopped(trace: Trace) -> bool:
    return bool(trace.replies) and isinstance(trace.replies[-1], Stopped)


@lru_cache(maxsize=8)
def _join(scripts: tuple[Script, ...]) -> tuple[Script, frozenset[tuple[str, str]]]:
    scenarios = tuple(calls for script in scripts for calls in script.scenarios)
    members = frozenset((call.owner, call.member) for calls in scenarios for call in calls)
    return Script(scenarios), members
