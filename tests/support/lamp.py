"""A tiny assignment, in which only one check reaches `describe`."""

import textwrap

ASSIGNMENT = """\
format: 1
name: lamp
suites: [suite.yaml]
languages:
  python: {files: [lamp.py]}
limits: {call_seconds: 0.3, check_seconds: 2, memory_mb: 96, output_mb: 2}
classes:
  Lamp:
    constructor: {level: int}
    methods:
      turnUp: {params: {steps: int}}
      getLevel: {returns: int}
      describe: {returns: text}
instances:
  dark: {new: Lamp, args: [0]}
"""

SUITE = """\
format: 1
level: L1
points: 7
checks:
  - {name: builds, about: It loads, api: builds}
  - {name: clean, about: Loading only defines the class, api: clean}
  - {name: members, about: It has its methods, api: [Lamp.new, Lamp.turnUp, Lamp.getLevel]}
  - name: before
    about: It counts
    new: dark
    steps: [{call: turnUp, args: [2]}, {expect: {getLevel: 2}}]
  - name: describe
    about: It says its level
    new: dark
    steps: [{call: turnUp, args: [1]}, {expect: {describe: Level 1}}]
  - name: after
    about: It adds up
    new: dark
    steps: [{call: turnUp, args: [3]}, {call: turnUp, args: [4]}, {expect: {getLevel: 7}}]
  - name: hidden
    about: It starts dark
    hidden: true
    new: dark
    steps: [{expect: {getLevel: 0}}]
"""

FILES = {"assignment.yaml": ASSIGNMENT, "suite.yaml": SUITE}

SOLUTION = """\
import os, sys, threading, time
class Lamp:
    def __init__(self, level):
        self._level = level
    def turn_up(self, steps):
        self._level += steps
    def get_level(self):
        return self._level
    def describe(self):
        return f"Level {self._level}"
"""

FIRST_LINE = 10
"""Where `describing` puts its code."""


def describing(code):
    """The solution, with this code at the start of `describe`."""
    *head, last = SOLUTION.splitlines(keepends=True)
    return "".join([*head, textwrap.indent(textwrap.dedent(code).strip(), " " * 8), "\n", last])


def lost(report):
    """The checks that did not pass, by name."""
    return {one.check.name: one for one in report.checks if one.status != "passed"}


def lost_by_level(report):
    """For Tennis: the checks of L0 to L4 that did not pass."""
    return {name: one for name, one in lost(report).items() if one.check.level.startswith("L")}
