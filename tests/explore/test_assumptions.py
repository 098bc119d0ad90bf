"""Explored inputs stay inside the handout, and still go beyond the examples."""

import json
import shutil
from pathlib import Path
from random import Random
from types import SimpleNamespace

import pytest
from pydantic import TypeAdapter

import grader
from grader import answers, spec
from grader.authoring.assumptions import Example, infer
from grader.checks.explore.arguments import Arguments, Constants
from grader.checks.explore.assumed import Assumption, all_hold
from grader.checks.explore.space import Domain, Parameter
from grader.checks.seeded import Seeded
from grader.model.assignment import Method
from grader.model.calls import Call
from grader.model.errors import GraderError
from grader.model.types import ANY
from grader.spec import SpecError

CASES = Path(__file__).parents[1] / "data/cases/authoring"
RANK = {"score": "int", "ascending": "list[int]"}
RANKS = [(7, [1, 4, 10]), (0, []), (30, [5, 5, 8, 20]), (2, [3])]


def inferred(name, params, calls):
    found = infer(name, Method(params=params), [Example(one) for one in calls])
    return {"examples": found.examples, "assume": found.assume}


@pytest.fixture
def build(make_assignment):
    def build(name, params, keys, *models, returns="any"):
        main = {
            "format": 1,
            "name": "task",
            "languages": {"python": {"files": ["model.py"]}},
            "references": [f"r{at}/model.py" for at in range(len(models))],
            "suites": ["checks.yaml"],
            "functions": {name: {"params": params, "returns": returns}},
            "explorations": {"all": {"calls": [name], "effort": 600, **keys}},
        }
        check = {"name": "all", "about": "Right", "points": 10, "explore": "all", "watch": name}
        return make_assignment(
            {
                "assignment.yaml": json.dumps(main),
                "checks.yaml": json.dumps({"format": 1, "level": "L1", "checks": [check]}),
                **{f"r{at}/model.py": model for at, model in enumerate(models)},
            }
        )

    return build


def passed_to(assignment):
    key = answers.find(spec.load(assignment.folder))
    return [Call.decode(row).args for row in key["all"]["calls"]]


def case(name):
    return (CASES / name / "model.py").read_text(encoding="utf-8")


@pytest.mark.parametrize("calls", [RANKS, []])
def test_a_binary_search_passes_and_one_that_is_wrong_at_a_tie_fails(build, tmp_path, calls):
    name = "sorted-input-inexpressible"
    assignment = build("rank", RANK, inferred("rank", RANK, calls), case(name))
    assert grader.check(assignment, CASES / name / "sub").score == 10
    wrong = case(f"{name}/sub").replace("bisect_left", "bisect_right")
    (tmp_path / "model.py").write_text(wrong, encoding="utf-8")
    assert grader.check(assignment, tmp_path / "model.py").score == 0
    assert all(one in passed_to(assignment) for one in calls)


def test_pairs_stay_pairs_with_distinct_ages(build):
    params = {"people": "list[list]"}
    people = [["Ann", 30], ["Bo", 19], ["Cy", 44], ["Di", 25]]
    keys = inferred("oldest_first", params, [(people[:n],) for n in (0, 1, 3, 4)])
    assignment = build("oldest_first", params, keys, case("pairs-drawn-ragged"))
    assert grader.check(assignment, CASES / "pairs-drawn-ragged/sub").score == 10
    tables = [table for (table,) in passed_to(assignment)]
    assert all(len({age for _, age in table}) == len(table) for table in tables)
    assert len(tables) > 30
    assert 2 in map(len, tables)


@pytest.mark.parametrize(
    ("calls", "key", "holds"),
    [
        ([([4, 9, 2], 0), ([7], 0), ([5, 1, 8, 3], 3)], "f.b", {"index_of": "a"}),
        ([([4, 9, 2], 9), ([7], 7), ([5, 1, 8, 3], 3)], "f.b", {"within": "a"}),
        ([(1, 4), (6, 6), (2, 9)], "f.a", {"at_most": "b", "range": [1, 6]}),
        ([([1, 5], [7, 2]), ([], []), ([4], [9])], "f.b", {"same_length_as": "a"}),
        ([(2, [1, 0]), (8, [7, 3, 0]), (10, [9])], "f.b", {"each_below": "a"}),
        ([(3, 1), (9, 5), (15, 2)], "f.a", {"odd": True}),
        ([(2, 1), (23, 5), (11, 2)], "f.a", {"one_of": [2, 11, 23]}),
        ([(4, 1), (81, 5), (25, 2)], "f.a", {"one_of": [4, 25, 81]}),
        ([("a1", 1), ("h8", 5), ("c3", 2)], "f.a", {"pattern": "[ach][138]"}),
        ([("1 + 2", 1), ("(3 * 4)", 5), ("7", 2)], "f", {"vary": False}),
        ([("XIV", 1), ("MCM", 5), ("III", 2)], "f", {"vary": False}),
    ],
)
def test_what_the_examples_share_is_assumed(calls, key, holds):
    assert holds.items() <= inferred("f", {"a": "any", "b": "any"}, calls)["assume"][key].items()


def test_an_example_that_the_api_does_not_take_is_left_out():
    calls = [(1,), ("x",), (), (1, 2), (object(),), (float("nan"),)]
    assert inferred("f", {"n": "int"}, calls)["examples"] == {"f": [[1]]}


def test_whatever_the_examples_they_keep_to_what_is_inferred_and_so_do_their_variations():
    random = Random(1)

    def maker(depth):
        kind = random.randrange(7 if depth else 4)
        inner = [maker(depth - 1) for _ in range(2 if kind > 3 else 0)]
        return [
            lambda: random.randint(-9, 30),
            lambda: random.randint(0, 40) / 8,
            lambda: random.random() < 0.5,
            lambda: "".join(random.choices("abcdefghijklm", k=random.randrange(6))),
            lambda: [inner[0]() for _ in range(random.randrange(5))],
            lambda: [one() for one in inner],
            lambda: {key: inner[0]() for key in random.sample("abcd", random.randrange(4))},
        ][kind]

    varied = 0
    for _ in range(200):
        makers = maker(2), maker(2)
        calls = [tuple(one() for one in makers) for _ in range(random.randint(1, 6))]
        written = inferred("f", {"a": "any", "b": "any"}, calls)["assume"]
        rules = TypeAdapter(dict[str, Assumption]).validate_python(written)
        assumed = {name[2:]: one for name, one in rules.items() if name != "f"}
        assert all(all_hold(assumed, dict(zip("ab", one, strict=True))) for one in calls)
        domain = Domain(("a", "b"), tuple(calls), assumed, rules["f"], None, False)
        space = SimpleNamespace(domains={("", "f"): domain})
        arguments = Arguments(space, Constants((0,), ()), Seeded(1))
        for _ in range(5):
            drawn = arguments.draw("", "f", [Parameter(ANY)] * 2, [])
            assert all_hold(assumed, dict(zip("ab", drawn, strict=True)))
            varied += drawn not in calls
    assert varied > 200


def test_a_guess_is_named():
    assert "no example" in infer("f", Method(params={"n": "int"})).guessed[0]


@pytest.mark.parametrize(("raises", "refused"), [("never", []), ("in_examples", [(4,)])])
def test_other_calls_that_throw_are_left_out(build, raises, refused):
    model = "def f(n):\n    if n % 4 == 0:\n        raise ValueError\n    return n\n"
    keys = {"examples": {"f": [[1], [4]]}, "assume": {"f": {"raises": raises}}}
    calls = passed_to(build("f", {"n": "int"}, keys, model))
    assert [one for one in calls if one[0] % 4 == 0] == refused
    assert len(calls) > 10


@pytest.mark.parametrize(("returns", "is_asked"), [("int", False), ("int | null", True)])
def test_a_null_that_the_type_does_not_list_is_left_out(build, returns, is_asked):
    keys = {"examples": {"f": [[1], [3]]}, "assume": {"f": {"raises": "never"}}}
    model = "def f(n):\n    return n if n % 4 else None\n"
    calls = passed_to(build("f", {"n": "int"}, keys, model, returns=returns))
    assert any(n % 4 == 0 for (n,) in calls) == is_asked


def test_an_input_on_which_references_disagree_is_dropped_and_reported(build):
    keys = {"assume": {"n": {"range": [-3, 3]}}}
    models = "def f(n):\n    return n // 2\n", "def f(n):\n    return int(n / 2)\n"
    assignment = build("f", {"n": "int"}, keys, *models)
    assert sorted(passed_to(assignment)) == [(-2,), (0,), (1,), (2,), (3,)]
    validation = grader.validate(assignment, jobs=1)
    assert validation.holds
    assert any("disagree on 2" in one.name and "f(-" in one.name for one in validation.results)


def test_values_of_every_type_are_drawn(build):
    params = {"a": "tuple[char, int]", "b": "set[int]", "c": "int | null", "d": "function[double]"}
    model = "def f(a, b, c, d):\n    return d(a[1]) + len(b) + (c or 0)\n"
    calls = passed_to(build("f", params, {}, model, returns="int"))
    assert all(len(a[0]) == 1 and len(set(b)) == len(b) for a, b, _, _ in calls)
    assert {c is None for _, _, c, _ in calls} == {True, False}


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"assume": {"nn": {"range": [0, 1]}}}, "parameter"),
        ({"assume": {"n": {"below": "m"}}}, "parameter of f"),
        ({"assume": {"n": {"pattern": "("}}}, "no regular expression"),
        ({"assume": {"n": {"each": {"rnge": [0, 1]}}}}, "range"),
        ({"assume": {"f": {"vary": False}}}, "list `examples`"),
        ({"examples": {"f": [[1, 2]]}}, r"as \[n\]"),
        ({"examples": {"f": [["x"]]}}, "n is int"),
        ({"assume": {"n": {"below": "n"}}}, "No arguments for f"),
    ],
)
def test_a_mistake_is_explained(build, keys, message):
    with pytest.raises((SpecError, GraderError), match=message):
        build("f", {"n": "int"}, keys, "def f(n):\n    return n\n")


def test_a_call_is_not_made_in_a_state_that_is_ruled_out(make_assignment, tmp_path):
    model = (
        "class Lift:\n    at = 0\n    def up(self):\n        self.at += 1\n"
        "    def down(self):\n        self.at -= 1\n    def floor(self):\n        return self.at\n"
    )
    files = {
        "assignment.yaml": """
            format: 1
            name: lift
            languages: {python: {files: [lift.py]}}
            references: [model/lift.py]
            suites: [checks.yaml]
            classes:
              Lift: {constructor: {}, methods: {up: {}, down: {}, floor: {returns: int}}}
            explorations:
              all: {of: Lift, calls: [up, down], effort: 99, assume: {down: {not_when: {floor: 0}}}}
            """,
        "checks.yaml": """
            format: 1
            level: L1
            checks: [{name: floor, about: Right, points: 1, explore: all, watch: floor}]
            """,
        "model/lift.py": model,
    }
    assignment = make_assignment(files)
    for down, score in (("= max(self.at - 1, 0)", 1), ("= 0", 0)):
        (tmp_path / "lift.py").write_text(model.replace("-= 1", down), encoding="utf-8")
        assert grader.check(assignment, tmp_path / "lift.py").score == score


@pytest.mark.parametrize(("alike", "is_flagged"), [(2, False), (3, True)])
def test_the_class_page_doubts_a_scenario_that_good_students_fail(
    build, tmp_path, alike, is_flagged
):
    name = "sorted-input-inexpressible"
    assignment = build("rank", RANK, {}, case(name))
    for number in range(alike):
        shutil.copytree(CASES / name / "sub", tmp_path / f"class/student{number}")
    grader.grade(assignment, tmp_path / "class", tmp_path / "results", jobs=1)
    page = (tmp_path / "results/index.html").read_text(encoding="utf-8")
    assert ("Does the handout promise this?" in page) == is_flagged
