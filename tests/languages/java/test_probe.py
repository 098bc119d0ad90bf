"""A probe behaves like its submission until an edit is switched on."""

from contextlib import closing
from pathlib import Path

import pytest

from grader.languages.java import probe as probing
from grader.languages.probe import REACHED, switch_on
from grader.locations import BUNDLED
from grader.model.assignment import CONSTRUCTOR
from grader.model.calls import Call, Raised, Script

NEW = Call("Box", CONSTRUCTOR, bind="box")
AWKWARD = Path(__file__).parents[2] / "data/probe/Box.java"
SOURCE = """\
public class Box {
    private int playerAPoints = 10;
    private int playerAGames = 2, playerBGames = 3;
    private boolean over;
    static final int BONUS = 100, DOUBLED = 2 * BONUS;
    static int loaded = start();
    static int start() { return 7; }
    void winA() { playerAGames += 5; }
    void winB() { playerBGames++; }
    int mix(int a, int b, int c) { return a * 100 + b * 10 + c; }
    public Object run(String what) {
        switch (what) {
            case "compare": return "" + (playerAGames < 2) + (playerAGames < 3) + (4 < 3);
            case "name": return playerAGames;
            case "logic": return over && !over;
            case "divide": return 7 / 2;
            case "constant": return BONUS + BONUS + DOUBLED;
            case "mix": return mix(1, 2, 3);
            case "text": return "Deuce";
            case "same": return what == "same";
            case "loaded": return loaded;
            case "max": return Math.max(4, 9);
            case "loop": while (over) { } return "deuce";
        }
        if (!over)
            winA();
        return playerAGames + "-" + playerBGames;
    }
}
"""


def run(what):
    return Call("Box", "run", "box", (what,))


@pytest.fixture(scope="module")
def probe(build):
    with closing(build({"Box.java": SOURCE}).probe()) as made:
        yield made


def site_at(probe, code, sort, index=0):
    line = SOURCE[: SOURCE.index(code)].count("\n") + 1
    return [n for n, site in enumerate(probe.sites) if (site.line, site.sort) == (line, sort)][
        index
    ]


def results(probe, what, *switches):
    script = Script(tuple((switch_on(*switch), NEW, run(what)) for switch in switches))
    return [trace.replies[-1] for trace in probe.run(script)]


@pytest.mark.parametrize(
    ("what", "code", "sort", "index", "expected"),
    [
        ("name", '"name"', "value", 0, [3, 10]),
        ("logic", '"logic"', "value", 0, [True, False, True]),
        ("divide", '"divide"', "value", 0, [14, 1]),
        ("divide", '"divide"', "value", 1, [4, 3]),
        ("constant", "BONUS =", "constant", 0, [404, 396]),
        ("mix", "int mix", "function", 0, [213, 321, 132, 231, 312]),
        ("mix", '"mix"', "value", 0, [213, 132]),
        ("same", '"same"', "value", 0, [True, True]),
        ("max", '"max"', "value", 0, [4]),
        ("loaded", "return 7", "value", 0, [7, 7]),
        ("play", "if (!over)", "condition", 0, ["2-3", "7-3", "2-3"]),
        ("play", "void winA", "function", 0, ["2-3"]),
        ("play", "void winA", "statement", 0, ["2-3", "-3-3", "5-3", "2-8", "2-3"]),
        ("play", " winA();", "value", 0, ["2-4"]),
        ("play", "playerAGames = 2", "value", 0, ["8-3", "6-3"]),
    ],
)
def test_each_edit_does_what_it_says(probe, what, code, sort, index, expected):
    site = site_at(probe, code, sort, index)
    switches = [(site, n + 1) for n in range(len(probe.sites[site].edits))]
    assert results(probe, what, *switches) == expected


def test_a_comparison_has_the_five_other_operators(probe):
    site = next(n for n, site in enumerate(probe.sites) if site.edits == ("operator",) * 5)
    replies = results(probe, "compare", *((site, n) for n in range(1, 6)))
    assert [reply.startswith("true") for reply in replies] == [True, False, True, True, False]


def test_text_becomes_the_most_similar_text(probe):
    site = site_at(probe, '"text"', "value")
    assert probe.sites[site].text == "Deuce"
    assert results(probe, "text", (site, 1)) == ["deuce"]


def test_a_gap_runs_a_copy_of_a_statement_or_of_an_initialiser(probe):
    gap = site_at(probe, "void winA", "gap", -1)
    moved = [site_at(probe, code, "statement") for code in ("void winB", "playerAGames = 2")]
    assert results(probe, "play", *((gap, site) for site in moved)) == ["7-4", "2-3"]
    increment = probe.sites[moved[0]]
    assert increment.reads == increment.writes == ("playerBGames",)
    assert probe.sites[increment.function].text == "winB"
    assert increment.movable
    assert not probe.sites[0].movable


def test_sites_are_reached_once_and_each_scenario_starts_afresh(probe):
    winning = site_at(probe, "void winA", "function")
    first = (switch_on(winning, 1), NEW, run("play"), REACHED, REACHED, run("play"))
    one, other = probe.run(Script((first, (REACHED, NEW, run("play")))))
    assert chr(winning) in one.replies[3]
    assert chr(site_at(probe, "void winB", "function")) not in one.replies[3]
    assert one.replies[4] == ""
    assert other.replies == ["", None, "7-3"]


def test_an_endless_loop_or_recursion_raises(probe):
    loop = site_at(probe, '"loop"', "condition"), 2
    recursion = site_at(probe, "void winA", "gap"), site_at(probe, " winA();", "statement")
    for reply in (*results(probe, "loop", loop), *results(probe, "play", recursion)):
        assert isinstance(reply, Raised)


@pytest.fixture
def compilations(monkeypatch):
    """What the compiler answered, for each attempt at a probe."""
    answers, compile_units = [], probing.compile_units

    def record(*args, **options):
        answers.append(compile_units(*args, **options))
        return answers[-1]

    monkeypatch.setattr(probing, "compile_units", record)
    return answers


def test_awkward_code_compiles_at_once_and_behaves_the_same(build, compilations):
    program = build({"Box.java": AWKWARD.read_text("utf-8")}, release=17)
    assert program.failure is None
    script = Script(((NEW, run("run")), (NEW, run(None))))
    with closing(program.probe()) as probe:
        assert len(compilations) == 1, compilations[0]
        returned, raised = (trace.replies[-1] for trace in probe.run(script))
        expected, error = (trace.replies[-1] for trace in program.run(script))
    assert len(expected) > 30
    assert returned == expected
    assert (raised.types, raised.location) == (error.types, error.location)


@pytest.mark.parametrize(
    ("leaves", "is_taken_over"),
    [
        ("", True),
        ('new java.io.File("left.txt").createNewFile();', False),
        ("new java.util.Timer(true);", False),
    ],
)
def test_a_probe_takes_over_the_jvm_unless_something_may_be_left(build, leaves, is_taken_over):
    source = f"""public class Box {{ static int runs;
        public Object run(String what) throws Exception {{ {leaves}
            return java.util.List.of(++runs, ProcessHandle.current().pid()); }} }}"""
    program, script = build({"Box.java": source}), Script(((NEW, run("")),))
    _, first = program.run(script)[0].replies[-1]
    with closing(program.probe()) as probe:
        runs, second = probe.run(script)[0].replies[-1]
        assert probe.run(Script(((NEW, run(""), REACHED),)))[0].replies[-1]
        _, third = program.run(script)[0].replies[-1]
    assert (runs, second == first) == (1, is_taken_over)
    assert third not in (first, second)


@pytest.mark.parametrize("name", ["correct-pairs", "prints", "untidy"])
def test_samples_compile_at_once(build, compilations, name):
    box = "public class Box { public Object run(String what) { return what; } }"
    source = (BUNDLED / "samples/tennis" / name / "Tennis.java").read_text("utf-8")
    files = {"Box.java": box, "Tennis.java": source}
    with closing(build(files, asked="Box.java, Tennis.java").probe()) as probe:
        assert {site.file for site in probe.sites} == set(files)
    assert len(compilations) == 1


def test_only_the_line_that_does_not_compile_loses_its_edits(build, compilations):
    source = """public class Box { public Object run(String what) {
        java.util.function.Supplier<Byte> narrow = () -> 1;
        return narrow.get() + 2; } }"""
    with closing(build({"Box.java": source}).probe()) as probe:
        assert {site.line for site in probe.sites if site.sort == "value"} == {3}
        assert probe.run(Script(((NEW, run("")),)))[0].replies[-1] == 3
    assert len(compilations) == 2


def test_a_submission_that_is_too_large_or_broken_has_no_probe(build):
    large = "public class Box { int n; public Object run(String what) { %s return n; } }"
    assert build({"Box.java": large % ("n = 1;" * 1600)}).probe() is None
    assert build({"Box.java": large % "n = ;"}).probe() is None
