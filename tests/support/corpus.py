"""Clumsy but correct Tennis solutions, and faults at known lines to put into them."""

from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import pairwise
from pathlib import Path

import yaml

from grader import engine, intake
from grader.model.submission import SubmittedFile
from grader.scoring import score

FOLDER = Path(__file__).resolve().parent.parent / "data" / "corpus"


@dataclass(frozen=True)
class KnownFault:
    name: str
    rule: str
    edits: tuple[tuple[int, int, str], ...]
    """Where the right text starts and ends, and what stands in its place."""


@dataclass(frozen=True)
class Design:
    name: str
    file: str
    text: str
    faults: tuple[KnownFault, ...]

    @classmethod
    def read(cls, folder):
        [source] = folder.glob("[Tt]ennis.*")
        text = source.read_text(encoding="utf-8")

        def placed(edit):
            start = text.index(edit["right"])
            return start, start + len(edit["right"]), edit["wrong"]

        listed = yaml.safe_load((folder / "faults.yaml").read_text(encoding="utf-8"))
        faults = [KnownFault(f["name"], f["rule"], tuple(map(placed, f["edits"]))) for f in listed]
        return cls(folder.name, source.name, text, tuple(faults))

    def draw(self, count, chance):
        """Faults of different rules that can stand in one file."""
        chosen = []
        for fault in chance.sample(self.faults, len(self.faults)):
            spans = sorted(edit[:2] for one in (*chosen, fault) for edit in one.edits)
            apart = all(first[1] <= second[0] for first, second in pairwise(spans))
            if apart and fault.rule not in {one.rule for one in chosen}:
                chosen.append(fault)
        return chosen[:count]

    def write(self, faults):
        """The file with those faults, and the lines of each."""
        text, lines, done = "", {fault: set() for fault in faults}, 0
        edits = [(edit, fault) for fault in faults for edit in fault.edits]
        for (start, end, wrong), fault in sorted(edits, key=lambda pair: pair[0]):
            text += self.text[done:start]
            first = text.count("\n") + 1
            lines[fault] |= {first + at for at in _changed(self.text[start:end], wrong)}
            text, done = text + wrong, end
        text += self.text[done:]
        return text, {fault: _with_code(text, numbers) for fault, numbers in lines.items()}

    def grade(self, assignment, faults):
        text, lines = self.write(faults)
        files = [SubmittedFile(self.file, text.encode())]
        return score(engine.run(assignment, intake.assemble("student", files, assignment))), lines


def designs(part):
    return [Design.read(folder) for folder in sorted((FOLDER / part).iterdir())]


def marked(cause):
    return {line for one in cause.suspects for line in range(one.line, one.end_line + 1)}


def lost(report):
    return {one.check.name for one in report.checks if one.status.lost}


def play_student(tennis, design, alone, faults):
    """Fix what the first cause points at, and regrade. Yields what each round came to.

    The student reads the suspects, and else works from the transcript. Suspects that hold no
    fault waste a round.
    """
    faults = list(faults)
    report, lines = design.grade(tennis, faults)
    while report.causes:
        cause = report.causes[0]
        pointed = [fault for fault in faults if marked(cause) & lines[fault]]
        fault = max(pointed or faults, key=lambda one: len(alone[one].intersection(cause.checks)))
        faults.remove(fault)
        after, lines = design.grade(tennis, faults)
        gone = cause.id not in {one.id for one in after.causes}
        yield cause, gone, 1 + bool(marked(cause) and not pointed), after.score - report.score
        report = after


def _changed(right, wrong):
    """The wrong lines, counted from 0. Where lines are only missing, a half: 1.5 is after 1."""
    old, new = ([line.strip() for line in text.split("\n")] for text in (right, wrong))
    for change, _, _, start, end in SequenceMatcher(None, old, new, False).get_opcodes():
        if change != "equal":
            yield from range(start, end) or [start - 0.5]


def _with_code(text, numbers):
    """Missing lines are held by the nearest line of code on either side."""
    lines = [line.strip() for line in text.split("\n")]
    code = [
        number
        for number, line in enumerate(lines, 1)
        if line.strip("{} ") and not line.startswith(("#", "//", "/*", "*", '"""'))
    ]
    held = {number for number in numbers if isinstance(number, int)}
    for gap in numbers - held:
        held |= {*[n for n in code if n < gap][-1:], *[n for n in code if n > gap][:1]}
    return held
