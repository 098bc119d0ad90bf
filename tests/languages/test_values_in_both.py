"""Each kind of value gets the same verdict in Python and in Java."""

import subprocess
from contextlib import closing
from pathlib import Path

import pytest

import grader
from grader import intake
from grader.languages.java import JAVA
from grader.languages.java.jdk import find_jdk
from grader.model.calls import Call
from tests.support.java import changed

FOLDER = Path(__file__).parents[1] / "data/values-in-both"
FILES = ("values.py", "Values.java")
MISTAKES = {
    "tuple": [("a // b, a % b", "a % b, a // b"), ("a / b, a % b", "a % b, a / b")],
    "pair": [("pair[::-1]", "(0, pair[0])"), ("pair.second()", "0")],
    "set": [("a & b", "a | b"), ("retainAll", "addAll")],
    "char": [("(letter) + 1", "(letter) + 2"), ("letter + 1", "letter + 2")],
    "enum": [("side is Side", "side is not Side"), ("side == Side", "side != Side")],
    "record": [("p.y, p.x", "p.x, p.y"), ("p.y(), p.x()", "p.x(), p.y()")],
    "optional": [("None if", "0 if"), ("n / 2)", "n / 2).or(() -> Optional.of(0))")],
    "default": [('word + " "', '"Ho "'), ('word + " "', '"Ho "')],
    "changes": [("numbers[:] =", "numbers ="), ("Arrays.fill(numbers, 0)", "numbers = new int[2]")],
    "keeps": [
        ("return min(numbers)", "numbers.sort(); return numbers[0]"),
        ("return Collections.min(numbers)", "numbers.sort(null); return numbers.get(0)"),
    ],
    "lazy": [
        ("iter(range", "list(range"),
        ("() -> IntStream.rangeClosed(1, last).iterator()", "List.of(1, 2)"),
    ],
    "iterator": [("next(numbers) +", "next(numbers) -"), ("next() +", "next() -")],
    "function": [("f(n)", "f(f(n))"), ("r -> r", "r -> f.apply((T) r)")],
    "predicate": [("if test(n)", "if not test(n)"), ("test::passes", "n -> !test.passes(n)")],
    "comparator": [("min(words", "max(words"), ("order.reversed()", "order")],
    "hashed": [("def __hash__", "def hash"), ("int hashCode", "int hash")],
    "order": [("cents < other", "cents > other"), ("cents - other", "cents + other")],
    "generic": [
        ("yield from self.items", "yield self.items[2]"),
        ("at < items.size()", "at <= items.size()"),
    ],
}


@pytest.fixture(scope="module")
def assignment():
    return grader.load_assignment(FOLDER)


def lost(assignment, path):
    return [one.check.name for one in grader.check(assignment, path).checks if one.status.lost]


@pytest.mark.parametrize("file", FILES)
def test_a_right_solution_loses_nothing(assignment, file):
    assert lost(assignment, FOLDER / file) == []


def test_the_java_types_fit_their_declarations(assignment):
    api = assignment.api
    with closing(JAVA.build(assignment, intake.read(FOLDER / "Values.java", assignment))) as java:
        found = [java.find(owner, name) for owner in api.classes for name in api.members(owner)]
    assert [flaw.message for one in found for flaw in one.flaws] == []


@pytest.mark.parametrize("half", [0, 1])
@pytest.mark.parametrize("file", FILES)
def test_each_mistake_costs_its_own_check(assignment, tmp_path, file, half):
    names, text = list(MISTAKES)[half::2], (FOLDER / file).read_text("utf-8")
    for name in names:
        text = changed(text, *MISTAKES[name][FILES.index(file)])
    (tmp_path / file).write_text(text, encoding="utf-8")
    assert lost(assignment, tmp_path / file) == names


def test_the_java_that_reproduces_a_call_compiles_and_shows_the_value(assignment, tmp_path):
    args = {
        "label": (["a", 1],),
        "common": ([1, 2], [2]),
        "after": ("a",),
        "flip": ("HEADS",),
        "mirror": ([[1, 2]],),
        "half": (None,),
        "greet": ("Al",),
        "total": ([1, 2],),
        "apply": ([1, 2], "double"),
        "count": ([1, 2], "is_even"),
        "best": (["a", "b"], "descending"),
        "upto": (2,),
        "clear": ([1, 2],),
    }
    with closing(JAVA.build(assignment, intake.read(FOLDER / "Values.java", assignment))) as java:
        calls = [Call("", name, args=values) for name, values in args.items()]
        sources = {"Clear": java.snippet(calls), "Upto": java.snippet(calls[-2:-1])}
    for name, snippet in sources.items():
        (tmp_path / f"{name}.java").write_text(snippet.program.replace("Reproduce", name), "utf-8")
    jdk = find_jdk(17)
    files = [FOLDER / "Values.java", *tmp_path.glob("*.java")]
    subprocess.run([jdk.javac, "-d", tmp_path, *files], check=True)
    for name, shown in {"Clear": "[0, 0]\n", "Upto": "[1, 2]\n"}.items():
        assert subprocess.check_output([jdk.java, "-cp", tmp_path, name], text=True) == shown
