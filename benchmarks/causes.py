"""Measures causes and suspects on solutions with known faults.

python -m benchmarks.causes [tuning|held-out] [--draws N] [--students N] [--only WORD] [--verbose]
"""

import argparse
import random
from collections import defaultdict
from dataclasses import replace
from statistics import mean, median

import grader
from benchmarks.mutants import behaviour_only
from tests.support.corpus import designs, lost, marked, play_student


class Tally:
    def __init__(self, verbose):
        self.verbose = verbose
        self.values = defaultdict(lambda: defaultdict(list))

    def add(self, design, measure, value, why=""):
        self.values[measure][design.file].append(value)
        if self.verbose and value is False and why:
            print(f"{design.name}: not so: {measure}: {why}")

    def show(self):
        for measure, by_file in self.values.items():
            cells = []
            for file, values in by_file.items():
                if isinstance(values[0], bool):
                    cells.append(f"{file} {sum(values)} of {len(values)} ({mean(values):.0%})")
                else:
                    cells.append(f"{file} mean {mean(values):.2f}, median {median(values):.2f}")
            print(f"{measure}: {'; '.join(cells)}")


def judge_suspects(tally, design, label, report, lines):
    held = set().union(*map(marked, report.causes))
    for fault, numbers in lines.items():
        why = f"{fault.name} at {sorted(numbers)}, marked {sorted(held)}"
        tally.add(design, f"{label}: suspects hold the fault", bool(held & numbers), why)
    for cause in filter(marked, report.causes):
        right = any(marked(cause) & numbers for numbers in lines.values())
        why = f"{[f.name for f in lines]}: {cause.fault.summary} {sorted(marked(cause))}"
        tally.add(design, f"{label}: suspects that are given are right", right, why)


def single_faults(tally, tennis, design):
    """Returns the checks that each fault loses by itself."""
    alone = {}
    for fault in design.faults:
        report, lines = design.grade(tennis, [fault])
        if lost(report):
            alone[fault] = lost(report)
            judge_suspects(tally, design, "One fault", report, lines)
            why = f"{fault.name}: {[cause.fault.summary for cause in report.causes]}"
            tally.add(design, "One fault: one cause", len(report.causes) == 1, why)
    return alone


def is_mixed(cause, alone):
    """No one fault accounts for all of its checks that any fault accounts for."""
    blamed = [{fault for fault in alone if check in alone[fault]} for check in cause.checks]
    return not set(alone).intersection(*filter(None, blamed))


def three_faults(tally, tennis, design, alone, faults):
    report, lines = design.grade(tennis, faults)
    own = {fault: alone[fault] for fault in faults}
    mixed = [cause for cause in report.causes if is_mixed(cause, own)]
    why = f"{','.join(f.name for f in faults)}: {len(report.causes)} causes, mixed: "
    why += str([cause.fault.summary for cause in mixed])
    good = not mixed and len(report.causes) <= 6
    tally.add(design, "Three faults: no cause mixes two, six causes at most", good, why)
    tally.add(design, "Three faults: causes", len(report.causes))
    judge_suspects(tally, design, "Three faults", report, lines)


def many_faults(tally, tennis, design, alone, faults):
    judge_suspects(tally, design, "5 to 12 faults", *design.grade(tennis, faults))
    rounds = 0
    for cause, gone, taken, gained in play_student(tennis, design, alone, faults):
        rounds += taken
        why = f"{','.join(f.name for f in faults)}: {cause.fault.summary}"
        tally.add(design, "Student: the first cause is gone", gone, why)
        tally.add(design, "Student: points claimed", float(cause.points))
        tally.add(design, "Student: points off by", float(abs(cause.points - gained)))
    tally.add(design, "Student: rounds for each fault", rounds / len(faults))


def main():
    parser = argparse.ArgumentParser(description="Measure causes and suspects.")
    parser.add_argument("part", nargs="?", default="tuning", choices=["tuning", "held-out"])
    parser.add_argument("--draws", type=int, default=15, help="sets of three faults a design")
    parser.add_argument("--students", type=int, default=2, help="sets of many faults a design")
    parser.add_argument(
        "--only", default="", help="designs with this in their or their file's name"
    )
    parser.add_argument("--verbose", action="store_true", help="show each miss")
    options = parser.parse_args()
    tennis, tally = behaviour_only(grader.load_assignment("tennis")), Tally(options.verbose)
    for design in designs(options.part):
        if options.only not in design.name + design.file:
            continue
        alone = single_faults(tally, tennis, design)
        design, chance = replace(design, faults=tuple(alone)), random.Random(design.name)
        for _ in range(options.draws):
            three_faults(tally, tennis, design, alone, design.draw(3, chance))
        for _ in range(options.students):
            many_faults(tally, tennis, design, alone, design.draw(chance.randint(5, 12), chance))
    tally.show()


if __name__ == "__main__":
    main()
