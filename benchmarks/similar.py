"""How well and how fast `grader similar` ranks. docs/similar.md has the figures.

python -m benchmarks.similar ranking
python -m benchmarks.similar speed
python -m benchmarks.similar dataset IR-Plag-Dataset/case-01 IR-Plag-Dataset/case-02

`dataset` needs `pip install copydetect`, and cases of oscarkarnalim/sourcecodeplagiarismdataset.
"""

import argparse
import random
import resource
import time
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from itertools import combinations
from pathlib import Path
from statistics import mean

from benchmarks.solutions import SUFFIXES, Solution
from grader.intake.text import decode
from grader.model.submission import SourceFile
from grader.similarity.comparison import Comparison
from grader.similarity.works import Work

Scores = Mapping[frozenset[str], float]
COPIES_IN_A_CLASS = 2


def generated(
    size: int, copies: int, language: str, seed: int = 0
) -> tuple[list[Work], set[frozenset[str]]]:
    """So many independent solutions, then the copies. Also the pairs that should be found."""
    solutions = [Solution(seed * 100_000 + number) for number in range(size)]
    works = [Work(id=f"s{at}", files=(one.file(language),)) for at, one in enumerate(solutions)]
    for at in range(copies):
        works.append(Work(id=f"copy{at}", files=(solutions[at].file(language, disguised=True),)))
    return works, {frozenset((f"s{at}", f"copy{at}")) for at in range(copies)}


def ranking(seeds: Sequence[int]) -> bool:
    missed = 0
    for language in SUFFIXES:
        found, lowest, highest = [], [], []
        for seed in seeds:
            works, copied = generated(400, 10, language, seed)
            scores = ours(works)
            found.append(len(copied.intersection([*scores][:10])))
            lowest.append(min(scores.get(pair, 0) for pair in copied))
            highest.append(max(score for pair, score in scores.items() if pair not in copied))
        missed += 10 * len(found) - sum(found)
        print(
            f"{language:11} copies in the top ten: {found}, "
            f"lowest copy {min(lowest):.2f}, highest other pair {max(highest):.2f}"
        )
    return not missed


def speed() -> bool:
    """Each work is three solutions in one, which makes it as long as a week's assignment."""
    seconds = []
    for size in (400, 4000):
        parts = [Solution(seed).file("java") for seed in range(3 * size)]
        texts = ["".join(one.text for one in parts[at::size]) for at in range(size)]
        works = [
            Work(id=str(at), files=(SourceFile(parts[0].name, text),))
            for at, text in enumerate(texts)
        ]
        start = time.process_time()
        Comparison(works)
        seconds.append(time.process_time() - start)
        lines = mean(text.count("\n") for text in texts)
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
        print(f"{size} works of {lines:.0f} lines: {seconds[-1]:.1f} s of CPU, {peak} MB")
    return seconds[0] <= 10 and seconds[1] <= 15 * seconds[0]


def ours(works: Sequence[Work]) -> Scores:
    return {frozenset((pair.a, pair.b)): pair.score for pair in Comparison(works).pairs}


def copydetect(works: Sequence[Work]) -> Scores:
    """With its defaults. It gives the share of each file that matches, and this is their mean."""
    from io import StringIO

    from copydetect import CodeFingerprint, compare_files, defaults

    window = defaults.GUARANTEE_THRESHOLD - defaults.NOISE_THRESHOLD + 1
    prints = {
        work.id: CodeFingerprint(
            file.name, defaults.NOISE_THRESHOLD, window, fp=StringIO(file.text)
        )
        for work in works
        for file in work.files
    }
    return {
        frozenset((a, b)): mean(compare_files(prints[a], prints[b])[1])
        for a, b in combinations(prints, 2)
    }


def areas(case: Path, tool: Callable[[Sequence[Work]], Scores]) -> dict[str, float]:
    """The chance that the original and a copy outrank another pair of their class.

    A class is the original, every independent solution, and two copies. Each copy is in one class.
    """
    (original,), honest, copies = (
        [
            Work(
                id=str(path.relative_to(case)),
                files=(SourceFile(path.name, decode(path.read_bytes()).text),),
            )
            for path in sorted((case / folder).rglob("*.java"))
        ]
        for folder in ("original", "non-plagiarized", "plagiarized")
    )
    random.Random(0).shuffle(copies)
    others = {
        "original": [(original, one) for one in honest],
        "any": [*combinations([original, *honest], 2)],
    }
    wins = defaultdict(list)
    for at in range(0, len(copies), COPIES_IN_A_CLASS):
        few = copies[at : at + COPIES_IN_A_CLASS]
        scores = defaultdict(float, tool([original, *honest, *few]))
        for copy in few:
            score = scores[frozenset((original.id, copy.id))]
            for name, pairs in others.items():
                rivals = [scores[frozenset((a.id, b.id))] for a, b in pairs]
                wins[name].append(mean((score > one) + (score == one) / 2 for one in rivals))
            wins[Path(copy.id).parts[1]].append(wins["any"][-1])
    return {name: mean(wins[name]) for name in (*others, *sorted(wins.keys() - others.keys()))}


def dataset(cases: Sequence[Path]) -> None:
    for tool in (ours, copydetect):
        rows = {case.name: areas(case, tool) for case in cases}
        rows["mean"] = {key: mean(row[key] for row in rows.values()) for key in rows[cases[0].name]}
        for name, row in rows.items():
            print(f"{tool.__name__:11}{name:8}", *(f"{key} {row[key]:.2f} " for key in row))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("ranking").add_argument(
        "--seeds", type=int, nargs="+", default=range(5, 10)
    )
    commands.add_parser("speed")
    commands.add_parser("dataset").add_argument("cases", type=Path, nargs="+")
    options = parser.parse_args()
    if options.command == "dataset":
        dataset(options.cases)
    elif not (ranking(options.seeds) if options.command == "ranking" else speed()):
        raise SystemExit("A bound was missed.")


if __name__ == "__main__":
    main()
