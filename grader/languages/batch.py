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
    limits, each is run alone. A call that hung would do so alone too, and is not repeated.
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
            if 2 * printed >= PRINTED_PER_SCRIPT:
                return
            stop = _stop(own)
            if stop is None or (stop.reason == "timeout" and not stop.cumulative):
                yield script, own
            if stop:
                return


def _stop(traces: list[Trace]) -> Stopped | None:
    last = traces[-1].replies[-1] if traces and traces[-1].replies else None
    return last if isinstance(last, Stopped) else None


@lru_cache(maxsize=8)
def _join(scripts: tuple[Script, ...]) -> tuple[Script, frozenset[tuple[str, str]]]:
    scenarios = tuple(calls for script in scripts for calls in script.scenarios)
    members = frozenset((call.owner, call.member) for calls in scenarios for call in calls)
    return Script(scenarios), members
