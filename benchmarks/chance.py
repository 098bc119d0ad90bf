"""Grade each correct Oracles sample many times, and count the gradings that lose a point.

python benchmarks/chance.py [TIMES]
"""

import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import grader
from grader.authoring.verdicts import read_verdicts


def shortfalls(sample: Path) -> list[str]:
    checks = grader.check("oracles", sample).checks
    automatic = (one for one in checks if one.check.kind != "rubric")
    return [f"{one.check.name}: {one.message}" for one in automatic if one.status != "passed"]


def main(times: int) -> int:
    verdicts = read_verdicts(grader.load_assignment("oracles"))
    failures = 0
    with ProcessPoolExecutor() as pool:
        for sample in (path for path, verdict in verdicts.items() if not verdict.loses):
            failed = list(filter(None, pool.map(shortfalls, [sample] * times)))
            print(f"{sample.name}: {times - len(failed)} of {times} gradings passed", *failed)
            failures += len(failed)
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if sys.argv[1:] else 200))
