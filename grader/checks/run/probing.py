"""Runs cases on the probe of a whole program, and finds who printed the first wrong word."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from grader.checks.run.cases import Case, Output
from grader.checks.run.dialogue import without_prompts
from grader.languages.probe import REACHED, Probe, run_main, switch_on
from grader.languages.protocol import ProtocolError, decode_place
from grader.model.calls import Script
from grader.model.outcomes import Location
from grader.sandbox import Result, Turn
from grader.sandbox.backend import Written
from grader.scenarios.matchers import Equals
from grader.scenarios.probing import Prober

Edit = tuple[int, int]
"""A site, and the number of one of its edits."""
_MOST_RUNS = 1500
_MOST_ENDLESS_RUNS = 60
"""Each of them takes all the steps that there are."""
_BATCH = 50
_NUMBER = r"-?\d+(?:\.\d+)?"


class Trial(NamedTuple):
    case: Case
    output: Output


class Seen(NamedTuple):
    result: Result
    passed: bool
    reached: frozenset[int]
    printers: list[list[tuple[str, Location | None]]]
    """What was printed before each read and after the last, piece by piece."""


class ProgramProber:
    """The work is limited by counts, so that a slow machine finds the same."""

    def __init__(self, probe: Probe) -> None:
        self.sites = probe.sites
        self._prober = Prober(probe)
        self._runs = self._endless = 0

    def run(self, tries: Sequence[tuple[Trial, Edit | None]]) -> list[Seen | None]:
        """None where nothing is known."""
        seen: list[Seen | None] = []
        for start in range(0, len(tries), _BATCH):
            if self._runs >= _MOST_RUNS or self._endless >= _MOST_ENDLESS_RUNS:
                break
            batch = tries[start : start + _BATCH]
            traces = self._prober.run(Script(tuple(_calls(*one) for one in batch)))
            for (trial, _), trace in zip(batch, traces, strict=False):
                seen.append(self._read(trial, *trace.replies[-2:]))
            self._runs += len(batch)
        return seen + [None] * (len(tries) - len(seen))

    def _read(self, trial: Trial, reply: Any, reached: Any) -> Seen | None:
        """The replies come from beside the submission."""
        try:
            result, printers = _result(trial.case, *reply)
            sites = frozenset(site for site in map(ord, reached) if site < len(self.sites))
        except (ProtocolError, TypeError, ValueError, AttributeError):
            self._endless += 1
            return None
        self._endless += bool(result.limit)
        return Seen(result, not trial.case.mismatch(result, trial.output), sites, printers)


def _calls(trial: Trial, edit: Edit | None) -> tuple[Any, ...]:
    given, wanted = trial.case.input, [file.name for file in trial.case.writes]
    main = run_main(given.args, given.stdin, dict(given.files), wanted, given.seed)
    return (switch_on(*edit), main, REACHED) if edit else (main, REACHED)


def _result(
    case: Case, status: Any, exchange: Any, texts: Any
) -> tuple[Result, list[list[tuple[str, Location | None]]]]:
    printers: list[list[tuple[str, Location | None]]] = [[]]
    typed: list[str] = []
    for text, *place in exchange:
        if place:
            printers[-1].append((text, decode_place(place[0])))
        for line in () if place else text.splitlines(keepends=True):
            typed.append(line)
            printers.append([])
    said = ["".join(text for text, _ in pieces) for pieces in printers]
    written = (
        Written(file.name, is_missing=True) if text is None else Written(file.name, text.encode())
        for file, text in zip(case.writes, texts, strict=True)
    )
    result = Result(
        stdout="".join(said).encode(),
        stderr=b"",
        truncated=False,
        status=None if status is None else int(status),
        limit="time" if status is None else None,
        description="",
        turns=tuple(map(Turn, said, typed)),
        final=said[-1],
        written=tuple(written),
    )
    return result, printers


class WrongWord(NamedTuple):
    printer: Location
    due: str
    got: str


def first_wrong_word(case: Case, seen: Seen) -> WrongWord | None:
    """None where output is only missing, or no one text is expected."""
    matcher, compare = case.prints, case.compare
    if not (isinstance(matcher, Equals) and isinstance(matcher.value, str)):
        return None
    by_number = compare.look_for == "numbers"
    word = (
        _NUMBER if by_number else rf"{_NUMBER}|\w+" + r"|\S" * ("punctuation" not in compare.ignore)
    )
    words: list[tuple[str, Location | None]] = []
    for at, pieces in enumerate(seen.printers):
        text = "".join(piece for piece, _ in pieces)
        places = [place for piece, place in pieces for _ in piece]
        if "prompts" in compare.ignore and at < len(seen.printers) - 1:
            text = without_prompts(replace(seen.result, turns=(Turn(text, ""),), final=""))
        words += [(found[0], places[found.start()]) for found in re.finditer(word, text)]
    expected = re.findall(word, matcher.value)
    if by_number and len(expected) != len(words):
        return None
    for due, (got, place) in zip([*expected, ""], words, strict=False):
        if not replace(matcher, value=due).fits(got, {}):
            return WrongWord(place, due, got) if place else None
    return None
