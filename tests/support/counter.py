"""A tiny assignment, for tests of the loader and the engine."""

import textwrap

ASSIGNMENT = """\
format: 1
name: counter
suites: [suite.yaml]
references: [reference/counter.py]
languages:
  python: {files: [counter.py]}
limits: {call_seconds: 0.2, hangs_per_level: 2}
classes:
  Counter:
    constructor: {start: int}
    methods:
      add: {params: {amount: int}}
      addAll: {params: {letters: text}}
      absorb: {params: {other: Counter}}
      copy: {returns: Counter}
      getCount: {returns: int}
      getHalf: {returns: float}
      getLabel: {returns: text}
      getHistory: {returns: "list[int]"}
      show: {}
instances:
  zero: {new: Counter, args: [0]}
shorthands:
  adds: {call: add, letters: {o: [1], t: [2]}, shown_as: addAll}
"""

SOLUTION = """\
class Counter:
    def __init__(self, start):
        self._history = [start]

    def add(self, amount):
        if amount < 0:
            raise ValueError("negative")
        self._history.append(amount)

    def add_all(self, letters):
        for letter in letters:
            self.add(1 if letter == "o" else 2)

    def absorb(self, other):
        self.add(other.get_count())

    def copy(self):
        return Counter(sum(self._history))

    def get_count(self):
        return sum(self._history)

    def get_half(self):
        return sum(self._history) / 2

    def get_label(self):
        return f"Count: {sum(self._history)}"

    def get_history(self):
        return list(self._history)

    def show(self):
        print("Now", sum(self._history))
"""


def suite(checks, level="L1", points=10):
    """The checks start on line 5."""
    head = f"format: 1\nlevel: {level}\npoints: {points}\nchecks:\n"
    return head + textwrap.dedent(checks).lstrip("\n")


def files(checks, assignment=ASSIGNMENT):
    return {
        "assignment.yaml": assignment,
        "suite.yaml": suite(checks),
        "reference/counter.py": SOLUTION,
    }


def changed(text, old, new):
    assert old in text
    return text.replace(old, new, 1)
