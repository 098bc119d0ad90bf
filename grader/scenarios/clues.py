"""What the probe's observations say of each line of the student's: clues, each from 0 to 1."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from difflib import get_close_matches
from functools import lru_cache

from grader.languages.base import Language
from grader.languages.probe import Site
from grader.model.outcomes import Fault, Location
from grader.scenarios.experiments import Attempt, Observations
from grader.scenarios.symptoms import Symptom

Clues = dict[str, float]
_OUTSIDE = -1
"""Stands for the function of a constant or a field's declaration."""
_MOST_LINES_A_SITE = 6
_WORD = re.compile(r'[^\W_]+|[^\w\s\\"]+')
_PARAMETER = re.compile(r"(\w+)\s*(?::[^,)]*)?[,)]")
_ASSIGNED_TO_ITSELF = re.compile(r"^\s*(\w+)\s*=\s*\1\s*;?\s*$")
_OF_NEIGHBOURS = (
    *("specific", "most specific", "only wrong", "repairs", "copy fixes", "missing word"),
    *("assigns", "assigns what is shown", "assigns a like field"),
)
"""Code is often missing beside a line with these. "before repairs" is the line before one."""
_OF_FUNCTIONS = ("specific", "most specific", "repairs", "copy fixes")


class Listing:
    """The student's lines of code, by function, and the sites on each."""

    def __init__(
        self, sites: Sequence[Site], texts: Mapping[str, str], language: Language, starter: str
    ) -> None:
        self.sites = sites
        self.code = {
            Location(name, number): line.strip()
            for name, text in texts.items()
            for number, line in enumerate(language.code_only(text).split("\n"), 1)
        }
        self.on: dict[Location, list[int]] = defaultdict(list)
        ends: dict[int, int] = {}
        for number, site in enumerate(sites):
            function = number if site.sort == "function" else site.function
            ends[function] = max(ends.get(function, 0), site.end_line)
            for line in range(site.line, site.end_line + 1)[:_MOST_LINES_A_SITE]:
                if site.sort != "gap":
                    self.on[Location(site.file, line)].append(number)

        outside = (s for s in sites if s.function == _OUTSIDE and s.sort != "function")
        self.lines = {_OUTSIDE: list(dict.fromkeys(Location(s.file, s.line) for s in outside))}
        self.ignored: dict[int, set[int]] = {}
        """By function, the positions of the parameters that it never reads."""
        given = {line.strip() for line in language.code_only(starter).split("\n")}
        for function in ends.keys() - {_OUTSIDE}:
            head = sites[function]
            numbers = range(head.line, min(ends[function], len(self.code)) + 1)
            code = {at: self.code.get(at, "") for n in numbers for at in [Location(head.file, n)]}
            if len(code) <= 2 or not given.issuperset(code.values()):
                self.lines[function] = [a for a in code if a in self.on or code[a].strip("{}(); ")]
            self.ignored[function] = _ignored_parameters([*code.values()])


def _ignored_parameters(lines: Sequence[str]) -> set[int]:
    text = "\n".join(line for line in lines if not _ASSIGNED_TO_ITSELF.match(line))
    head, _, body = text.partition(")")
    names = [n for n in _PARAMETER.findall(head.partition("(")[2] + ")") if n != "self"]
    reads = (re.search(rf"(?<![.\w]){name}\b(?!\s*=[^=])", body) for name in names)
    return {at for at, found in enumerate(reads) if not found}


def clues(
    listing: Listing,
    seen: Observations,
    fault: Fault,
    symptom: Symptom,
    called: str,
    shared_arguments: set[int],
) -> dict[Location, Clues]:
    """For the lines of each function that the failures reached. `called` is their last action.

    A parameter that was ignored earlier counts only if it is among the `shared_arguments`: those
    that the first call has in all the failures.
    A function that stands as in the starter file is left out.
    """
    reader, sites = _Reader(listing, seen, fault, symptom), listing.sites
    reached = seen.reached | reader.action | reader.look
    functions = {n if sites[n].sort == "function" else sites[n].function for n in reached}
    found: dict[Location, Clues] = {}
    for function in sorted((functions | {_OUTSIDE}) & listing.lines.keys()):
        lines = listing.lines[function]
        own = [dict(reader.line(at)) for at in lines]
        if function == _OUTSIDE:
            found |= zip(lines, own, strict=True)
            continue
        shared = {f"function: {c}": max(line.get(c, 0) for line in own) for c in _OF_FUNCTIONS}
        ignored = listing.ignored[function]
        shared["function: called"] = sites[function].text == called
        shared["function: in action"] = function in reader.action
        shared["function: ignores a parameter"] = bool(
            ignored if function in reader.action else ignored & shared_arguments
        )
        for index, at in enumerate(lines):
            found[at] = line = own[index] | shared
            for name, other in (
                ("after", index - 1),
                ("before", index + 1),
                ("two before", index + 2),
            ):
                near = own[other] if 0 <= other < len(own) else {}
                line |= {f"{name} {c}": near[c] for c in _OF_NEIGHBOURS if c in near}
            if index < 2 and sites[function].text == called:
                line["start of a call that should do nothing"] = reader.is_idle
            if index == len(lines) - 1 and function in reader.action:
                line["end of a call that missed a change"] = reader.has_missed
    return found


class _Reader:
    def __init__(
        self, listing: Listing, seen: Observations, fault: Fault, symptom: Symptom
    ) -> None:
        self._listing, self._seen, self._crash = listing, seen, fault.location
        sites = listing.sites
        self.action = frozenset[int]().union(*(step.action for step in seen.wrong))
        self.look = frozenset[int]().union(*(step.look for step in seen.wrong))
        self._shares = {site: seen.shares(site) for site in self.action | self.look}
        own = (
            n for n in self._shares if sites[n].sort != "gap" and sites[n].function in listing.lines
        )
        self._most_specific = max((_specific(*self._shares[n]) for n in own), default=0)

        evidence, origin = fault.evidence, symptom.origin
        assert evidence
        self.is_idle = origin[0].idle if origin else evidence.idle and not evidence.stale
        missed = (drift.actual == "same" or drift.expected == "reset" for drift in origin)
        self.has_missed = any(missed) if origin else evidence.stale
        is_wording = evidence.is_text and symptom.direct
        due, got = (_words(text * is_wording) for text in (evidence.expected, evidence.actual))
        self._missing = due - got
        self._misspelt = {
            word
            for word in got - due
            if get_close_matches(word.lower(), [w.lower() for w in self._missing], cutoff=0.7)
        }

        self._attempts: dict[Location, list[Attempt]] = defaultdict(list)
        for one in seen.attempts:
            self._attempts[Location(sites[one.site].file, sites[one.site].line)].append(one)
        self._shown = {name for site in self.look for name in sites[site].reads}
        conditions = (
            sites[one.site] for one in seen.attempts if sites[one.site].sort == "condition"
        )
        self._deciding = {name for site in conditions for name in site.reads}
        copied = (
            sites[one.number] for one in seen.attempts if one.sort == "copy" and not one.spoilt
        )
        unassigned = self._shown.difference(*(sites[site].writes for site in self.action))
        self._lacking = {name for site in copied for name in site.writes}
        self._lacking = self._lacking or (unassigned if self.has_missed else set())

    def line(self, at: Location) -> Iterator[tuple[str, float]]:
        on = self._listing.on.get(at, ())
        sites = [self._listing.sites[number] for number in on]
        shares = [self._shares[number] for number in on if number in self._shares]
        is_reached = bool(shares) or not self._seen.reached.isdisjoint(on)
        if shares:
            yield from self._spectrum(shares, in_accessor=not self.look.isdisjoint(on))
        elif is_reached or not on:
            yield "reached earlier" if on else "no site, as `else`", 1
        if attempts := self._attempts.get(at, []):
            yield from self._edits(attempts)
        if any(site.sort == "function" for site in sites):
            yield "head", not any(one.is_fix for one in attempts)
        yield "crash", at == self._crash
        yield "assigned to itself", bool(_ASSIGNED_TO_ITSELF.match(self._listing.code.get(at, "")))
        if words := _words("\n".join(site.text for site in sites if site.sort != "function")):
            yield "missing word", bool(words & self._missing)
            yield "misspelt word", bool(words & self._misspelt)
        if is_reached and (writes := {name for site in sites for name in site.writes}):
            yield from self._assignment(writes, in_wrong_step=bool(shares))

    def _spectrum(
        self, shares: Sequence[tuple[float, float]], in_accessor: bool
    ) -> Iterator[tuple[str, float]]:
        wrong, right = max(shares, key=lambda pair: _specific(*pair))
        yield "in wrong step", max(share for share, _ in shares)
        yield "specific", _specific(wrong, right)
        yield "most specific", _specific(wrong, right) >= 0.9 * self._most_specific > 0
        yield "only wrong", wrong * (right == 0)
        if in_accessor:
            yield "in accessor", 1
            yield "in accessor, specific", _specific(wrong, right)

    def _edits(self, attempts: Sequence[Attempt]) -> Iterator[tuple[str, float]]:
        copies = [one for one in attempts if one.sort == "copy"]
        yield "copy fixes", max((one.repaired for one in copies if not one.spoilt), default=0)
        if edits := [one for one in attempts if one.sort != "copy"]:
            yield "repairs", max(one.repaired for one in edits)
            yield "repairs, spoiling little", max(one.repaired * one.harmlessness for one in edits)
            yield "repairs earlier", max(one.repaired * (not one.is_late) for one in edits)
            yield "small edit repairs", any(one.sort in ("operator", "constant") for one in edits)
            yield "best edit", self._seen.attempts[0] in edits

    def _assignment(
        self, writes: Collection[str], in_wrong_step: bool
    ) -> Iterator[tuple[str, float]]:
        if in_wrong_step:
            yield "assigns", self.has_missed
            yield "assigns what is shown", not self._shown.isdisjoint(writes)
            yield (
                "assigns a like field",
                any(_are_alike(a, b) for a in writes for b in self._lacking),
            )
        else:
            yield "assigned what decides", not self._deciding.isdisjoint(writes)


def _specific(wrong: float, right: float) -> float:
    """1 where all the wrong steps reach a site, and none of the right ones."""
    return wrong * (1 - right)


@lru_cache(maxsize=1024)
def _words(text: str) -> frozenset[str]:
    return frozenset(_WORD.findall(text.replace("\\n", " ")))


@lru_cache(maxsize=1024)
def _are_alike(first: str, second: str) -> bool:
    """As `aCount` and `b_count` are."""
    one, other = ({w.lower() for w in re.findall(r"[A-Z]?[a-z]{2,}", n)} for n in (first, second))
    return bool(one & other) and len(one ^ other) <= 1
