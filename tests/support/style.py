"""Runs one `source` check on a piece of code, in which ◀ marks each line that must be reported."""

import textwrap

from grader import engine, intake
from grader.model.submission import SubmittedFile

MARK = "◀"
FILES = {"python": "shape.py", "java": "Shape.java"}
ASSIGNMENT = """
format: 1
name: shapes
suites: [style.yaml]
languages:
  python: {files: [shape.py], allow: [yaml]}
  java: {files: [Shape.java]}
classes:
  Shape:
    constructor: {}
    methods:
      grow: {params: {steps: int}}
      getArea: {returns: int}
      isRound: {returns: bool}
      sort: {}
      toString: {returns: text}
"""


def assignment_files(keys):
    check = f"{{name: rule, about: The rule holds, {keys}}}"
    suite = f"format: 1\nlevel: style\nchecks:\n  - {check}\n"
    return {"assignment.yaml": ASSIGNMENT, "style.yaml": suite}


def tidy(code):
    return textwrap.dedent(code).lstrip("\n")


def outcomes(assignment, files):
    held = [SubmittedFile(name, text.replace(MARK, "").encode()) for name, text in files.items()]
    return engine.run(assignment, intake.assemble("student", held, assignment))


def marked(files):
    return sorted(
        (name, number)
        for name, text in files.items()
        for number, line in enumerate(text.split("\n"), 1)
        for _ in range(line.count(MARK))
    )
