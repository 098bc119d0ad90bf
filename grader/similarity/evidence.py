"""What two works have in common, by line, for a person to look at."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sized
from heapq import heapify, heappop, heappush
from itertools import chain
from typing import NamedTuple

from grader.languages.rewrites import Token
from grader.languages.tokens import Tokens
from grader.similarity.fingerprints import (
    LONG_RUN,
    Aspect,
    of_constant,
    of_mistake,
    of_prose,
    of_word,
    runs,
    shapes_of,
)
from grader.similarity.works import Lines, Passage, Rarity, RarityKind, Work

Holders = Mapping[int, Sized]
"""The works that have each fingerprint. Given code and common code are not in it."""

_PLACES_TRIED = 8
_GAP = 12
"""Tokens that may differ within one passage."""
_LEAST_PASSAGE = 12
_MOST_HOLDERS = 5
_MOST_OF_A_KIND = 5
_LEAST_CHARACTERS = 4
_KINDS: tuple[RarityKind, ...] = ("wrong answer", "comment", "number", "text", "name")


class _Thing(NamedTuple):
    kind: RarityKind
    aspect: Aspect
    fingerprint: int


class Reading:
    """A work's files as one row of tokens, with the things in it that could be rare."""

    def __init__(self, work: Work, files: Iterable[Tokens]) -> None:
        self.places: list[tuple[str, int]] = []
        self.runs: list[int | None] = []
        """The run that starts at each token. None where its section ends too soon."""
        self.things: dict[_Thing, tuple[str, Lines | None]] = {}
        for wrong in work.wrong_answers:
            thing = _Thing("wrong answer", Aspect.MISTAKES, of_mistake(wrong))
            self.things[thing] = (f"{wrong.check}: {wrong.answer}", None)
        for file, (sections, asides, _) in zip(work.files, files, strict=True):
            for code in sections:
                self.places += [(file.name, token.line) for token in code]
                self.runs += runs(shapes_of(code), LONG_RUN)
                self.runs += [None] * (len(self.places) - len(self.runs))
            firsts = {token.text: token for token in reversed([*chain(asides, *sections)])}
            for token in sorted(firsts.values(), key=lambda token: token.line):
                last = token.line + token.text.rstrip().count("\n")
                for thing in _things(token):
                    place = Lines(file.name, token.line, last)
                    self.things.setdefault(thing, (token.text.strip(), place))

    def lines(self, start: int, size: int) -> Lines:
        places = self.places[start : start + size]
        return Lines(*min(places), max(places)[1])


def _things(token: Token) -> list[_Thing]:
    if token.kind == "number":
        return [_Thing("number", Aspect.CONSTANTS, one) for one in of_constant(token.text)]
    if token.kind in ("sign", "keyword") or len(token.text) < _LEAST_CHARACTERS:
        return []
    if token.kind == "name":
        return [_Thing("name", Aspect.SPELLING, of_word(token.text))]
    kind: RarityKind = "comment" if token.kind == "comment" else "text"
    return [_Thing(kind, Aspect.PROSE, whole) for whole in of_prose(token)[:1]]


def rarities(a: Reading, b: Reading, holders: Mapping[Aspect, Holders]) -> tuple[Rarity, ...]:
    found: dict[RarityKind, list[Rarity]] = {kind: [] for kind in _KINDS}
    for thing, (text, lines) in a.things.items():
        works = len(holders[thing.aspect].get(thing.fingerprint, ()))
        if thing in b.things and 0 < works <= _MOST_HOLDERS:
            found[thing.kind].append(Rarity(thing.kind, text, works, lines, b.things[thing][1]))
    rarest: list[Rarity] = []
    for of_a_kind in found.values():
        rarest += sorted(of_a_kind, key=lambda one: (one.works, -len(one.text)))[:_MOST_OF_A_KIND]
    return tuple(sorted(rarest, key=lambda one: (one.kind == "name", one.works)))


class _Match(NamedTuple):
    """In tokens."""

    a: int
    b: int
    size_a: int
    size_b: int


def passages(a: Reading, b: Reading, holders: Holders) -> tuple[Passage, ...]:
    joined: list[_Match] = []
    for match in sorted(_tiles(a, b, holders)):
        if joined and _continues(joined[-1], match, a, b):
            last = joined.pop()
            ends = match.a + match.size_a, match.b + match.size_b
            match = _Match(last.a, last.b, ends[0] - last.a, ends[1] - last.b)
        joined.append(match)
    long = [one for one in joined if one.size_a >= _LEAST_PASSAGE] or joined
    return tuple(Passage(a.lines(one.a, one.size_a), b.lines(one.b, one.size_b)) for one in long)


def _continues(last: _Match, match: _Match, a: Reading, b: Reading) -> bool:
    return (
        0 <= match.a - last.a - last.size_a <= _GAP
        and 0 <= match.b - last.b - last.size_b <= _GAP
        and a.places[last.a][0] == a.places[match.a][0]
        and b.places[last.b][0] == b.places[match.b][0]
    )


def _tiles(a: Reading, b: Reading, holders: Holders) -> Iterator[_Match]:
    """Greedy string tiling: the longest stretch first, and no token in two."""
    queue = [(-size, at_a, at_b) for at_a, at_b, size in _stretches(a, b, holders)]
    heapify(queue)
    taken_a, taken_b = bytearray(len(a.places)), bytearray(len(b.places))
    while queue:
        negative, at_a, at_b = heappop(queue)
        size, start = -negative, 0
        if 1 not in taken_a[at_a : at_a + size] and 1 not in taken_b[at_b : at_b + size]:
            taken_a[at_a : at_a + size] = taken_b[at_b : at_b + size] = b"\1" * size
            yield _Match(at_a, at_b, size, size)
            continue
        for end in range(size + 1):
            if end == size or taken_a[at_a + end] or taken_b[at_b + end]:
                if end - start >= LONG_RUN:
                    heappush(queue, (start - end, at_a + start, at_b + start))
                start = end + 1


def _stretches(a: Reading, b: Reading, holders: Holders) -> Iterator[tuple[int, int, int]]:
    """Where each equal stretch starts in both, and its tokens. It has a run that counts."""
    places: dict[int | None, list[int]] = defaultdict(list)
    for at, run in enumerate(b.runs):
        if run in holders:
            places[run].append(at)
    reached: dict[int, int] = {}
    for at, run in enumerate(a.runs):
        for shift in (at_b - at for at_b in places.get(run, [])[:_PLACES_TRIED]):
            if at >= reached.get(shift, 0):
                first, last = (_follow(a, b, at, shift, step, holders) for step in (-1, 1))
                reached[shift] = last + 1
                yield first, first + shift, last - first + LONG_RUN


def _follow(a: Reading, b: Reading, at: int, shift: int, step: int, holders: Holders) -> int:
    """The furthest equal run that counts. It crosses a few that are given or common."""
    furthest = at
    while (
        abs(at - furthest) <= _GAP + LONG_RUN
        and 0 <= at < len(a.runs)
        and 0 <= at + shift < len(b.runs)
        and a.runs[at] is not None
        and a.runs[at] == b.runs[at + shift]
    ):
        if a.runs[at] in holders:
            furthest = at
        at += step
    return furthest
