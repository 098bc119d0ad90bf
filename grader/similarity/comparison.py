"""Ranks the pairs of a class, and says what the works of a pair have in common."""

import math
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from grader.languages.tokens import Tokens, tokens
from grader.model.submission import SourceFile
from grader.similarity.evidence import Reading, passages, rarities
from grader.similarity.fingerprints import Aspect, fingerprints
from grader.similarity.rarity import FULL, Weights
from grader.similarity.works import Evidence, Pair, Work


class _Part(NamedTuple):
    most: float
    """The score of a pair that has this aspect wholly in common, and no other."""
    doubt: int
    """So many rare fingerprints are added to each work, so that a few shared ones prove little."""


_PARTS = {
    Aspect.STRUCTURE: _Part(1.0, 30),
    Aspect.SPELLING: _Part(0.5, 30),
    Aspect.PROSE: _Part(0.5, 10),
    Aspect.CONSTANTS: _Part(0.3, 2),
    Aspect.MISTAKES: _Part(0.4, 2),
}
_LEAST_NEIGHBOURS = 20
_LOOKUPS = 4000
_CHARACTERS_KEPT = 4_000_000
"""The tokens of so much code stay in memory for `evidence`. The rest is read again."""


class Comparison:
    """`ignored` is starter code and given files. `pairs` has the closest `limit`, closest first."""

    def __init__(
        self, works: Sequence[Work], ignored: Iterable[SourceFile] = (), limit: int = 5000
    ) -> None:
        self._works = sorted(works, key=lambda work: (work.is_outside, work.id))
        self._numbers = {work.id: number for number, work in enumerate(self._works)}
        # A starter's constants are idle in it, and read in some of the works.
        given = fingerprints(
            tokens(file.name, file.text, keep) for file in ignored for keep in (False, True)
        )
        self._kept: dict[str, list[Tokens]] = {}
        self._reading = lru_cache(maxsize=64)(self._read)

        prints: dict[Aspect, list[array[int]]] = {aspect: [] for aspect in Aspect}
        sections, room = [], _CHARACTERS_KEPT
        for work in self._works:
            files = _tokens_of(work)
            if (room := room - sum(len(file.text) for file in work.files)) > 0:
                self._kept[work.id] = files
            sections.append((_main_language(files), work.is_outside))
            for aspect, own in fingerprints(files, work.wrong_answers).items():
                prints[aspect].append(array("q", own - given[aspect]))
        teams = _teams(self._works)
        self._indexes = {
            aspect: _Index(own, Weights(own, teams, sections)) for aspect, own in prints.items()
        }

        candidates = {*self._candidates(max(_LEAST_NEIGHBOURS, 2 * limit // (len(works) or 1)))}
        scored = sorted((-score, a, b) for score, a, b in self._scored(candidates) if score)
        self.pairs = [
            Pair(self._works[a].id, self._works[b].id, -score) for score, a, b in scored[:limit]
        ]

    def evidence(self, pair: Pair) -> Evidence:
        """Worked out when asked for, so ask only for the pairs that are shown."""
        a, b = self._reading(pair.a), self._reading(pair.b)
        return Evidence(
            passages(a, b, self._indexes[Aspect.STRUCTURE].holders),
            rarities(a, b, {aspect: index.holders for aspect, index in self._indexes.items()}),
        )

    def _read(self, id: str) -> Reading:
        work = self._works[self._numbers[id]]
        return Reading(work, self._kept.get(id) or _tokens_of(work))

    def _candidates(self, neighbours: int) -> Iterator[tuple[int, int]]:
        """Each work with those that share most of its rarest fingerprints.

        Scoring every pair would take a hundred times as long for ten times the class.
        """
        for a, work in enumerate(self._works):
            if work.is_outside:
                break
            votes: Counter[int] = Counter()
            for index in self._indexes.values():
                votes.update(index.sharers(a))
            del votes[a]
            others = (b for b, _ in votes.most_common())
            allowed = (b for b in others if not work.authors & self._works[b].authors)
            for _, b in zip(range(neighbours), allowed, strict=False):
                yield min(a, b), max(a, b)

    def _scored(self, pairs: Iterable[tuple[int, int]]) -> Iterator[tuple[float, int, int]]:
        """Each aspect closes a share of the gap to 1, so none can speak against another."""
        parts = [(self._indexes[aspect], *part) for aspect, part in _PARTS.items()]
        for a, b in sorted(pairs):
            gap = math.prod(1 - most * index.overlap(a, b, doubt) for index, most, doubt in parts)
            yield 1 - gap, a, b


class _Index:
    """One aspect of every work."""

    def __init__(self, prints: Sequence[Sequence[int]], weights: Weights) -> None:
        self._weights = weights.shared
        self._totals = [weights.total(own) for own in prints]
        # One object for each number, since thousands of sets hold them.
        telling = {one: one for one, weight in weights.shared.items() if weight}
        self._telling = [{telling[one] for one in own if one in telling} for own in prints]
        self.holders: dict[int, list[int]] = defaultdict(list)
        """The works that have a fingerprint, for those that are shared and count."""
        for number, own in enumerate(self._telling):
            for one in own:
                self.holders[one].append(number)

    def sharers(self, work: int) -> list[int]:
        """A work is listed once for each fingerprint in common, as far as the rarest reach."""
        found: list[int] = []
        for holders in sorted(map(self.holders.__getitem__, self._telling[work]), key=len):
            found += holders
            if len(found) > _LOOKUPS:
                break
        return found

    def overlap(self, a: int, b: int, doubt: int) -> float:
        shared = sum(map(self._weights.__getitem__, self._telling[a] & self._telling[b]))
        return shared / (math.sqrt(self._totals[a] * self._totals[b]) + doubt * FULL)


def _tokens_of(work: Work) -> list[Tokens]:
    return [tokens(file.name, file.text) for file in work.files]


def _main_language(files: Sequence[Tokens]) -> str:
    sizes = ((sum(map(len, file.sections)), file.language) for file in files)
    return max(sizes, default=(0, ""))[1]


def _teams(works: Sequence[Work]) -> list[int]:
    """For each work, the number of the first that has an author in common with it."""
    first: dict[str, int] = {}
    teams = []
    for number, work in enumerate(works):
        teams.append(min((first.get(one, number) for one in work.authors), default=number))
        first.update(dict.fromkeys(work.authors, teams[-1]))
    return teams
