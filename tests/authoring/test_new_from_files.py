"""`grader.new` with a starter and tests, and the small cases that once went wrong."""

import sys
import textwrap
from pathlib import Path

import pytest

import grader
from grader.authoring.watched import by_member
from grader.languages.outline import Materials, Seen
from grader.languages.python import PYTHON
from grader.model.calls import Call

CASES = Path(__file__).parent.parent / "data" / "cases" / "authoring"


def save(folder, files):
    for name, source in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(textwrap.dedent(source), encoding="utf-8")


def lost(created, submission):
    report = grader.check(created.assignment, submission)
    return {outcome.check.name for outcome in report.checks if outcome.status.lost}


def test_the_starter_names_the_file_and_the_api_and_the_tests_give_the_types(tmp_path):
    tests = """\
        import unittest
        from queue_data import PEOPLE
        from line import LIMIT, TooLong, oldest, names, note

        class Tests(unittest.TestCase):
            def test_oldest(self):
                self.assertEqual(oldest(PEOPLE), "Bo")
                self.assertEqual(oldest([("Cy", 70), ("Di", 8)]), "Cy")
                self.assertEqual(oldest([("Flo", 3)]), "Flo")
            def test_too_long(self):
                self.assertRaises(TooLong, oldest, [("Al", age) for age in range(LIMIT + 1)])
            def test_names(self):
                note("ignored")
                self.assertCountEqual(names(PEOPLE), ["Al", "Bo", "Ed"])
        """
    top = "from limits import LIMIT\nclass TooLong(Exception): pass\n"
    model = f"""{top}
def age_of(person): return person[1]
def oldest(xs, key=age_of):
    if len(xs) > LIMIT: raise TooLong
    return max(xs, key=key)[0]
def names(xs): return [x[0] for x in xs]
def note(what): return len(what)
"""
    own = f"""{top}
def oldest(people):
    if people[LIMIT:]: raise TooLong()
    return {{age: name for name, age in set(people)}}[max(age for _, age in people)]
def names(people): return sorted(dict(people), reverse=True)
def note(text): pass
"""
    stubs = "def oldest(people): pass\ndef names(people): pass\ndef note(text): pass\n"
    save(
        tmp_path,
        {
            "meta/example.py": model,
            "line.py": top + stubs,
            "limits.py": "LIMIT = 9\n",
            "queue_data.py": "PEOPLE = [('Al', 30), ('Bo', 41), ('Ed', 12)]\n",
            "line_test.py": tests,
            "own/line.py": own,
            "fitted/line.py": model.replace("max(xs, key=key)", "max(xs[:2], key=key)"),
        },
    )
    made = grader.new(
        tmp_path / "A",
        tmp_path / "meta",
        starter=tmp_path / "line.py",
        tests=tmp_path / "line_test.py",
    )
    functions = made.assignment.api.members("")
    assert list(functions) == ["oldest", "names", "note"]
    assert functions["oldest"].params == {"people": "list[tuple[text, int]]"}
    assert "names is not explored: the tests accept its results in any order." in made.remarks
    assert made.problems == ()
    assert lost(made, tmp_path / "own") == set()
    assert lost(made, tmp_path / "fitted") == {"test.oldest"}


def test_docstring_examples_are_tests_and_inputs(tmp_path):
    model = '''\
        def swap(pair):
            """
            >>> swap((1, 20))
            (20, 1)
            >>> print(swap((7, 4)))
            (4, 7)
            """
            return pair[::-1]
        '''
    save(tmp_path, {"m.py": model, "wrong/m.py": "def swap(pair): return pair"})
    made = grader.new(tmp_path / "A", tmp_path / "m.py")
    assert made.assignment.api.members("")["swap"].params == {"pair": "tuple[int, int]"}
    assert lost(made, tmp_path / "wrong") == {"tests.test_docstrings", "test.swap"}


@pytest.mark.parametrize(
    ("tests", "message"),
    [
        ("from m import f\ndef test_f(): assert f(1) == 3\n", "(?s)does not pass t.py.*test_f"),
        ("def test_f(:\n", "t.py:1: "),
        ("print(1)\n", "no function whose name starts with `test`"),
    ],
)
def test_unusable_tests_are_explained_and_nothing_is_written(tmp_path, tests, message):
    save(tmp_path, {"m.py": "def f(n): return n + 1\n", "t.py": tests})
    with pytest.raises(grader.GraderError, match=message):
        grader.new(tmp_path / "A", tmp_path / "m.py", tests=[tmp_path / "t.py"])
    assert not (tmp_path / "A").exists()


def test_a_list_that_is_tested_for_truth_is_no_bool(tmp_path):
    made = grader.new(tmp_path / "A", CASES / "list-guessed-bool" / "model.py")
    assert lost(made, CASES / "list-guessed-bool" / "sub") == {"test.total"}


@pytest.mark.parametrize("model", ["model.py", "hinted.py"])
def test_tuples_are_passed_as_tuples(tmp_path, model):
    case = CASES / "no-tuple-arguments"
    save(tmp_path, {"model.py": (case / model).read_text()})
    made = grader.new(tmp_path / "A", tmp_path / "model.py")
    assert made.problems == ()
    assert lost(made, case / "sub") == set()


def test_objects_are_not_taken_for_numbers(tmp_path):
    made = grader.new(tmp_path / "A", CASES / "objects-guessed-int" / "model.py")
    assert "reaches is not explored: its start is an object with `neighbours`." in made.remarks
    assert "No check of behaviour" in made.problems[0]


def test_operators_are_checked(tmp_path):
    case = CASES / "operators-silently-dropped"
    made = grader.new(tmp_path / "A", case / "length.py")
    assert made.problems == ()
    assert lost(made, case / "lazy") >= {"test.Length.__add__", "test.Length.__mul__"}


def test_a_type_alias_stands_for_its_type(tmp_path):
    source = (CASES / "new-python-alias" / "al.py").read_text()
    if sys.version_info < (3, 12):
        source = source.removeprefix("type ")
    save(tmp_path, {"al.py": source, "wrong/al.py": source.replace("-= 1", "-= 2")})
    made = grader.new(tmp_path / "A", tmp_path / "al.py")
    assert made.problems == ()
    assert lost(made, tmp_path / "wrong") == {"test.Shelf.free"}


def test_a_value_that_seems_to_hold_itself_gets_a_type():
    model = "def last(start, chain):\n    chain = chain[0]\n    start = chain\n    return start\n"
    [last] = PYTHON.outline(Materials(model={Path("m.py"): model})).functions
    assert last.method.params["chain"].startswith("list[")


def test_a_name_from_one_objects_roll_is_not_tried_on_another():
    made = Seen(Call("Roll", "new", None, (["Al", "Bo"],), "o1"))
    named, other = (
        Seen(Call("Roll", "seat", "o1", ("Bo",))),
        Seen(Call("Roll", "add", "o1", ("Cy",))),
    )
    calls = by_member([(made, named, other)])
    assert [calls["Roll", name][0].is_plain for name in ("seat", "add")] == [False, True]
