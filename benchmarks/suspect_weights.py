"""Fits the weights in grader/scenarios/suspects.py, and prints them. Run it when a clue changes.

    pip install scipy
    python -m benchmarks.suspect_weights

The examples are the tuning corpus's faults, alone and in fours, and mutants of its Python
designs. The weights make the faulty lines as likely as they can, and are drawn towards zero.
"""

import random
from unittest.mock import patch

import numpy as np
from scipy.optimize import minimize

import grader
from benchmarks.mutants import behaviour_only
from grader.languages import language_of
from grader.model.submission import SourceFile
from grader.scenarios import diagnosis
from tests.support.corpus import KnownFault, designs

SHRINK, PRUNE = 0.15, 0.5
"""The penalties on a weight's square and on its size."""


def submissions():
    """Each design with some faults, and how much that example counts."""
    for design in designs("tuning"):
        chance = random.Random(7)
        yield from ((design, [fault], 1) for fault in design.faults)
        yield from ((design, design.draw(4, chance), 0.3) for _ in range(4))
        mutants = language_of(design.file).mutants(SourceFile(design.file, design.text))
        for mutant in chance.sample(list(mutants), 15) if design.file.endswith(".py") else ():
            start = sum(len(line) + 1 for line in design.text.split("\n")[: mutant.line - 1])
            edit = start, start + len(mutant.was), mutant.becomes
            yield design, [KnownFault("mutant", "", (edit,))], 0.5


def examples():
    tennis = behaviour_only(grader.load_assignment("tennis"))
    for design, faults, weight in submissions():
        with patch.object(diagnosis, "odds_of", wraps=diagnosis.odds_of) as weighed:
            faulty = set().union(*design.grade(tennis, faults)[1].values())
        for clues, _ in (call.args for call in weighed.call_args_list):
            if any(at.line in faulty for at in clues):
                yield [(line, at.line in faulty) for at, line in clues.items()], weight


def main():
    found = list(examples())
    rows = [row for lines, _ in found for row in lines]
    names = sorted({name for clues, _ in rows for name in clues})
    values = np.array([[clues.get(name, 0) for name in names] for clues, _ in rows], float)
    is_faulty = np.array([faulty for _, faulty in rows])
    example = np.repeat(np.arange(len(found)), [len(lines) for lines, _ in found])
    counts = np.array([weight for _, weight in found])

    def loss(halves):
        """A weight is its positive part less its negative part, which keeps this smooth."""
        weights = np.subtract(*halves.reshape(2, -1))
        odds = np.exp(values @ weights)
        every, faulty = np.bincount(example, odds), np.bincount(example, odds * is_faulty)
        pull = odds * (1 / every[example] - is_faulty / faulty[example]) * counts[example]
        slope = values.T @ pull + 2 * SHRINK * weights
        size = SHRINK * weights @ weights + PRUNE * halves.sum()
        return counts @ np.log(every / faulty) + size, np.concatenate([slope, -slope]) + PRUNE

    start = np.zeros(2 * len(names))
    best = minimize(loss, start, jac=True, bounds=[(0, None)] * len(start)).x
    for name, weight in zip(names, np.subtract(*best.reshape(2, -1)), strict=True):
        if abs(weight) >= 0.15:
            print(f'    "{name}": {weight:.1f},')


if __name__ == "__main__":
    main()
