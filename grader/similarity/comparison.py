"""Ranks the pairs of a class, and says what the works of a pair have in common."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import combinations

from grader.languages.tokens import tokens
from grader.model.submission import SourceFile
from grader.similarity.works import Evidence, Lines, Pair, Passage, Rarity, Work, WrongAnswer

_RUN = 10


class Comparison:
    """`ignored` is starter code and given files. `pairs` has the closest `limit`, closest first."""

    def __init__(
        self, works: Sequence[Work], ignored: Iterable[SourceFile] = (), limit: int = 5000
    ) -> None:
        self._works = {work.id: work for work in works}
        given = _runs(ignored)
        self._runs = {work.id: _runs(work.files) for work in works}
        self._holders: dict[tuple[str, ...], list[Work]] = defaultdict(list)
        for work in sorted(works, key=lambda work: (work.is_outside, work.id)):
            for run in self._runs[work.id].keys() - given.keys():
                self._holders[run].append(work)
        self._most = max(3, len(works) // 4)
        shared = Counter(
            (a.id, b.id)
            for holders in self._holders.values()
            if len(holders) <= self._most
            for a, b in combinations(holders, 2)
            if not (a.is_outside or a.authors & b.authors)
        )
        pairs = (
            Pair(a, b, 2 * count / (len(self._runs[a]) + len(self._runs[b])))
            for (a, b), count in shared.items()
        )
        self.pairs = sorted(pairs, key=lambda pair: (-pair.score, pair.a, pair.b))[:limit]

    def evidence(self, pair: Pair) -> Evidence:
        """Worked out when asked for, so ask only for the pairs that are shown."""
        theirs, passages = self._runs[pair.b], list[Passage]()
        for run, lines in self._runs[pair.a].items():
            if run in theirs and 0 < len(self._holders[run]) <= self._most:
                last = passages[-1].a if passages else None
                if not last or last.file != lines.file or last.last < lines.first:
                    passages.append(Passage(lines, theirs[run]))
        counts: Counter[WrongAnswer] = Counter(
            wrong for work in self._works.values() for wrong in set(work.wrong_answers)
        )
        rarities = (
            Rarity("wrong answer", f"{wrong.check}: {wrong.answer}", counts[wrong])
            for wrong in self._works[pair.a].wrong_answers
            if wrong in self._works[pair.b].wrong_answers and counts[wrong] <= self._most
        )
        return Evidence(tuple(passages), tuple(rarities))


def _runs(files: Iterable[SourceFile]) -> dict[tuple[str, ...], Lines]:
    runs: dict[tuple[str, ...], Lines] = {}
    for file in files:
        found = tokens(file.name, file.text)
        for at in range(len(found) - _RUN + 1):
            run = found[at : at + _RUN]
            lines = Lines(file.name, run[0].line, run[-1].line)
            runs.setdefault(tuple(token.shape for token in run), lines)
    return runs
