"""How many slips of one token are repaired to the original's behaviour.

    python benchmarks/repairs.py [--slips 48] [--seed 3] [--language python]

Each slip is put at a random place of a random Tennis solution. One that still compiles is drawn
again. A repair counts as right if it restores the original's tokens, or if every check of
behaviour ends as it does for the original, with the same message.
"""

import argparse
import ast
import random
from collections import Counter
from dataclasses import replace
from itertools import cycle
from pathlib import Path

import grader
from grader import engine, intake
from grader.languages import LANGUAGES
from grader.languages.token_edits import Text
from grader.model.assignment import Assignment
from grader.model.outcomes import STUB_MESSAGE
from grader.model.submission import SourceFile, Submission
from grader.workspace import Workspace

ROOT = Path(__file__).resolve().parent.parent
FOLDERS = ("samples/tennis", "tests/data/corpus/tuning")
SLIPS = {
    "java": [";", ")", "}", "(", "{", "quote", "stray", "pasted", "keyword", "name"],
    "python": [":", ")", "indent", "(", "quote", "stray", "pasted", "keyword"],
}


def with_slip(text: Text, slip: str, chance: random.Random) -> str:
    tokens = text.tokens
    if slip in ("quote", "pasted"):
        token = chance.choice([t for t in tokens if t.text[0] in "\"'"])
        at = chance.choice([token.start, token.end - 1])
        curly = "”" if token.text[0] == '"' else "’"
        return text.splice(at, at + 1, curly if slip == "pasted" else "", "").text
    if slip == "stray":
        return text.adding(chance.choice(tokens).end, chance.choice(";)}(,.")).text
    if slip == "indent":
        at = text.offset(line := chance.choice(tokens).line)
        width = max(len(text.indent(line)) + chance.choice([-4, -2, -1, 1, 2, 4]), 0)
        return text.splice(at, at + len(text.indent(line)), " " * width, "").text
    if slip in ("keyword", "name"):
        words = [t for t in tokens if t.text.isidentifier() and len(t.text) > 3]
        keywords = text.language.keywords
        token = chance.choice([t for t in words if (t.text in keywords) == (slip == "keyword")])
        word, at = token.text, chance.randrange(1, len(token.text) - 1)
        swapped = word[:at] + word[at + 1] + word[at] + word[at + 2 :]
        typo = chance.choice([word[:at] + word[at + 1 :], swapped, word.lower()])
        return text.replacing(token, typo).text
    token = chance.choice([t for t in tokens if t.text == slip])
    return text.splice(token.start, token.end, "", "").text


def essence(submission: Submission) -> object:
    text = submission.sources[0].text
    if submission.language == "python":
        return ast.dump(ast.parse(text))
    return [token.text for token in Text(LANGUAGES["java"], text).tokens]


def behaviour(assignment: Assignment, submission: Submission) -> object:
    return [(one.status, one.message) for one in engine.run(assignment, submission, "L4").checks]


def result(assignment: Assignment, original: Submission, broken: Submission) -> str:
    with Workspace(assignment, broken, assignment.checks) as workspace:
        repaired = workspace.repair()
    if repaired is None:
        return "not repaired"
    copy = repaired.submission
    if STUB_MESSAGE in copy.sources[0].text:
        return "stubbed"
    same = essence(copy) == essence(original)
    same = same or behaviour(assignment, copy) == behaviour(assignment, original)
    return "right" if same else "wrong"


def measure(assignment: Assignment, name: str, count: int, seed: int) -> Counter[str]:
    language, chance = LANGUAGES[name], random.Random(seed)
    paths = sorted(p for folder in FOLDERS for p in (ROOT / folder).rglob(f"*{language.suffix}"))
    repairer = language.repairer(assignment)
    assert repairer is not None
    results = Counter[str]()
    for slip, _ in zip(cycle(SLIPS[name]), range(count), strict=False):
        while True:
            original = intake.read(chance.choice(paths), assignment)
            source = original.sources[0]
            text = with_slip(Text(language, source.text), slip, chance)
            broken = replace(original, sources=(SourceFile(source.name, text),))
            if error := repairer.first_error(broken):
                break
        results[outcome := result(assignment, original, broken)] += 1
        if outcome != "right":
            lines = zip(text.split("\n"), source.text.split("\n"), strict=False)
            line = next(new for new, old in lines if new != old)
            print(f"{outcome}: {slip} in {line!r}: {error.code}")
    return results


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--slips", type=int, default=48)
    parser.add_argument("--seed", type=int, default=3)
    parser.add_argument("--language", choices=list(SLIPS))
    options = parser.parse_args()
    assignment = grader.load_assignment("tennis")
    for name in [options.language] if options.language else SLIPS:
        print(name, dict(measure(assignment, name, options.slips, options.seed)))


if __name__ == "__main__":
    main()
