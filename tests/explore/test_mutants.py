import random

import pytest

from benchmarks.mutants import diagnose
from grader.authoring.mutants import Bench, identity, read_equivalents, try_mutants
from grader.languages.python.mutants import mutants_of
from grader.model.submission import SourceFile


@pytest.fixture(scope="module")
def bench(behaviour):
    return Bench.of(behaviour)


@pytest.fixture(scope="module")
def mutants(bench):
    return bench.mutants()


def test_a_sample_of_tennis_mutants_is_killed_and_explained(tennis, bench, mutants):
    listed = read_equivalents(tennis.equivalent_mutants)
    sample = random.Random(1).sample([one for one in mutants if identity(one) not in listed], 30)
    diagnoses = [diagnose(bench, mutant) for mutant in sample]
    assert all(one.causes and one.snippets and not one.untrue for one in diagnoses)
    assert sum(one.causes <= 3 for one in diagnoses) >= 27


def test_every_listed_equivalent_is_a_mutant_that_survives(tennis, bench, mutants):
    made = {identity(mutant): mutant for mutant in mutants}
    listed = read_equivalents(tennis.equivalent_mutants)
    assert listed
    assert [key for key in listed if bench.killer(made[key])] == []


def test_each_usual_operator_is_applied():
    text = "def f(a, b):\n    if a < 2 and b:\n        return a + b\n    return 'é'\n"
    lines = {mutant.becomes.strip() for mutant in mutants_of(SourceFile("f.py", text))}
    assert lines >= {
        "if a <= 2 and b:",
        "if a < 3 and b:",
        "if a < 2 or b:",
        "if not (a < 2 and b):",
        "return a - b",
        "return b + b",
        'return "Xé"',
        "pass",
    }


def sign(make_assignment, equivalents):
    return make_assignment(
        {
            "assignment.yaml": """
                format: 1
                name: sign
                languages: {python: {files: [sign.py]}}
                references: [model/sign.py]
                equivalent_mutants: equivalents.yaml
                suites: [checks.yaml]
                functions: {negative: {params: {n: int}, returns: bool}}
                """,
            "checks.yaml": """
                format: 1
                level: L1
                checks:
                  - name: sign
                    about: Below zero is negative
                    points: 1
                    cases: {n: [-1, 0]}
                    steps: [{call: negative, args: [{case: n}], returns: {from: reference}}]
                """,
            "model/sign.py": "def negative(n):\n    return n < 0\n",
            "equivalents.yaml": f"format: 1\nequivalent: {equivalents}\n",
        }
    )


def test_a_survivor_is_shown_as_a_diff(make_assignment):
    result = try_mutants(sign(make_assignment, "[]"), jobs=1)
    assert not result.sound
    diff = result.paragraphs()[0]
    assert "line 2, in negative @@\n-    return n < 0\n+    return n != 0" in diff


def test_an_entry_excuses_a_survivor_and_nothing_else(make_assignment):
    entry = "[{in: negative, was: return n < 0, becomes: %s, because: n is never positive}]"
    assert try_mutants(sign(make_assignment, entry % "return n != 0"), jobs=2).sound
    result = try_mutants(sign(make_assignment, entry % "[return n != 0, return n > 0]"), jobs=1)
    assert not result.sound
    assert "a check kills the mutant in negative: return n > 0" in result.stale[0]
