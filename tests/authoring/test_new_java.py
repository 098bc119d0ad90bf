import re
import textwrap
from pathlib import Path

import pytest
from click.testing import CliRunner

import grader
from grader.cli import main
from grader.languages.java import JAVA
from grader.languages.java.compiler import Compiled, compile_units
from grader.languages.java.jdk import find_jdk
from grader.languages.java.jvm import prepare
from grader.languages.java.sources import Unit
from grader.languages.outline import Materials
from grader.model.errors import GraderError

pytestmark = pytest.mark.java

ROOT = Path(__file__).parents[2]
CASES = ROOT / "tests/data/cases/authoring"
STUB = "{ throw new UnsupportedOperationException(); }"


def run(*args):
    result = CliRunner().invoke(main, list(map(str, args)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.output


def outline(model, starter=None, tests=None):
    def files(folder, texts):
        return {Path(folder, f"{n}.java"): textwrap.dedent(t) for n, t in (texts or {}).items()}

    return JAVA.outline(
        Materials(model=files("m", model), starter=files("s", starter), tests=files("t", tests))
    )


def api(made):
    return {one.name: list(one.method.params.values()) for _, one in made.members()}


@pytest.mark.parametrize(
    "model",
    [
        "new-ignores-sibling-java/Gate.java",
        "java-starter-does-not-compile/Chain.java",
        "new-java-release/Point.java",
    ],
)
def test_the_starter_of_a_lone_model_builds(tmp_path, model):
    run("new", tmp_path / "made", "--reference", CASES / model)
    report = grader.check(tmp_path / "made", tmp_path / "made/starter")
    lost = {one.check.name for one in report.checks if one.status.lost}
    assert lost
    assert all(name.startswith("test.") for name in lost)


def test_the_release_is_one_that_the_jdk_has_and_the_model_needs():
    version = find_jdk().version
    counter, meter = (CASES / "new-java-release" / f"{name}.java" for name in ("Counter", "Meter"))
    assert outline({"Counter": counter.read_text()}).settings["release"] == str(min(version, 17))
    if version >= 21:
        assert outline({"Meter": meter.read_text()}).settings["release"] == "21"
    else:
        with pytest.raises(GraderError, match=r"(?s)Meter.java:\d+: .*later Java.*JAVA_HOME"):
            outline({"Meter": meter.read_text()})


def test_the_starter_says_what_is_asked_given_and_private_to_the_model():
    suit = "enum Suit { RED, BLACK }"
    made = outline(
        {
            "Hand": """class Hand {
                int score(Suit suit, java.util.Set<Character> faces) { return Table.of(twice(1)); }
                int twice(int n) { return 2 * n; }
            }""",
            "Table": "class Table { static int of(int n) { return n; } }",
            "Suit": suit,
        },
        {
            "Hand": f"class Hand {{ int score(Suit suit, java.util.Set<Character> f) {STUB} }}",
            "Suit": f"// Do not change this.\n{suit}",
        },
    )
    assert (made.file, [*made.given], [*made.helpers]) == (
        "Hand.java",
        ["Suit.java"],
        ["Table.java"],
    )
    assert api(made) == {"new": [], "score": ["enum Suit[RED, BLACK]", "set[char]"]}
    assert not made.classes[0].public


def test_an_empty_starter_asks_for_what_the_tests_call():
    made = outline(
        {"Oven": "class Oven { int left(int n) { return all() - n; } int all() { return 4; } }"},
        {"Oven": "class Oven {}"},
        {"OvenTest": "class OvenTest { @Test void a() { new Oven().left(1); } }"},
    )
    assert api(made) == {"new": [], "left": ["int"]}


def test_what_checks_cannot_pass_is_left_to_the_tests():
    model = {"Due": "class Due { static int days(java.time.LocalDate day) { return 1; } }"}
    assert "cannot pass a java.time.LocalDate" in outline(model).left_out[0]
    tested = outline(model, tests={"T": "class T { @Test void a() { Due.days(null); } }"})
    assert "cannot pass a java.time.LocalDate" in tested.functions[0].unexplored


def test_written_starters_compile_and_hold_no_solution():
    made = outline(
        {
            "Shape": """
                import java.util.*;
                public abstract class Shape implements Comparable<Shape> {
                    public static final int SIDES = 4, CORNERS = SIDES;
                    public static final int SECRET = secret();
                    public enum Fill { NONE, SOLID }
                    private static class Node { int secret; }
                    protected Shape(String name) { new Node().secret = 1; }
                    public abstract double area();
                    abstract int rank();
                    public Node top() { return null; }
                    public int compareTo(Shape other) { return secret(); }
                    private static int secret() { return 7; }
                }""",
            "Square": """
                public class Square extends Shape {
                    public Square(int side) { super("square"); Secret.use(); }
                    public double area() { return Secret.use(); }
                    @Override int rank() { return 1; }
                }""",
            "Secret": "class Secret { static int use() { return 1; } }",
        }
    )
    starters = {made.file: made.starter} | {n: text for n, (_, text) in made.more_files.items()}
    assert list(starters) == ["Shape.java", "Square.java"]
    assert "secret" not in "".join(starters.values()).lower()
    assert "CORNERS" in made.starter
    units = [Unit(*item) for item in starters.items()]
    assert isinstance(compile_units(prepare(find_jdk()), units, 11, 60), Compiled)


def test_the_generic_collection_of_the_manual(tmp_path, monkeypatch):
    page = (ROOT / "docs/java-from-your-files.md").read_text(encoding="utf-8")
    files = dict(re.findall(r"`(\w+/\w+\.java)`[^\n]*\n\n```java\n(.*?)```", page, re.DOTALL))
    model = files["model/Ring.java"]
    files["right/Ring.java"] = (
        model.replace("public boolean isFull", "private boolean isFull")
        .replace("ArrayDeque", "LinkedList")
        .replace("size() == capacity", "size() >= capacity")
    )
    files["wrong/Ring.java"] = model.replace("items.iterator()", "items.descendingIterator()")
    monkeypatch.chdir(tmp_path)
    for name, text in files.items():
        Path(name).parent.mkdir()
        Path(name).write_text(text, encoding="utf-8")
    for command in re.findall(r"^grader (\w+ ring.*)", page, re.MULTILINE):
        run(*command.split())

    def lost(folder):
        return {one.check.name for one in grader.check("ring", folder).checks if one.status.lost}

    assert "- [8]" in Path("ring/assignment.yaml").read_text(encoding="utf-8")
    assert lost("right") == set()
    assert lost("wrong") == {"test.Ring.iterator"}


@pytest.mark.parametrize(
    ("assertion", "is_explored"),
    [("containsExactly(1, 2)", True), ("containsOnly(1, 2)", False), ("hasSize(2)", False)],
)
def test_a_list_is_explored_only_if_the_tests_fix_its_order(assertion, is_explored):
    made = outline(
        {"Sums": "class Sums { static int[] parts(int n) { return new int[] {1, n - 1}; } }"},
        tests={"T": f"class T {{ @Test void a() {{ assertThat(Sums.parts(3)).{assertion}; }} }}"},
    )
    assert (not made.functions[0].unexplored) == is_explored


def test_a_map_whose_order_differs_in_every_jvm_is_no_chance(tmp_path):
    model = tmp_path / "Steps.java"
    pairs = ", ".join(f'"{key}", n + {step}' for step, key in enumerate("abcdefgh"))
    model.write_text(
        f"import java.util.Map;\nclass Steps {{\n"
        f"static Map<String, Integer> from(int n) {{ return Map.of({pairs}); }} }}\n",
        encoding="utf-8",
    )
    run("new", tmp_path / "made", "--reference", model)
    assert "The suite holds" in run("validate", tmp_path / "made")


def test_a_model_that_needs_a_library_is_told_of_jars():
    with pytest.raises(GraderError, match=r"(?s)Plot.java:1: package org.plots .*`jars`"):
        outline({"Plot": "import org.plots.Pen; class Plot { Pen pen() { return null; } }"})
