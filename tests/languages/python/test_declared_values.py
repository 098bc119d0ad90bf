"""Each kind of value, graded from its YAML: right in any style, and wrong for its own reason."""

import subprocess
import sys

import pytest
import yaml

import grader
from grader.languages import protocol
from grader.languages.python import snippets
from grader.languages.python.host import conversion
from grader.model.types import GIVEN_FUNCTIONS, parse_type

POINT = "record Point[x: int, y: int]"
SUIT = "enum Suit[CLUBS, HEARTS]"
DATACLASS = "from dataclasses import *\n@dataclass(frozen=True)\nclass Point:\n x: int\n y: int\n"
GETTERS = """\
class Point:
 def __init__(self, x, y): self._x, self._y = x, y
 def get_x(self): return self._x
 def get_y(self): return self._y
"""
ENUM = "import enum\nclass Suit(enum.Enum):\n CLUBS = 1\n HEARTS = 2\n"
COUNTDOWN = """\
class f:
 def __init__(self, n): self.n = n + 1
 def __iter__(self): return self
 def __next__(self):
  self.n -= 1
  if not self.n: raise StopIteration
  return self.n
"""
# The declaration, the arguments, the result, right programs, and wrong ones with what is said.
CASES = {
    "tuple": (
        {"params": {"t": "tuple[int, ...]"}, "returns": "tuple[int, ...]"},
        [[1]],
        [1, 2],
        ["def f(t): return t + (2,)", "def f(t): return [*t, 2]"],
        {"def f(t): return (2,) + t": "f((1,))"},
    ),
    "set": (
        {"params": {"s": "set[tuple[int, char]]"}, "returns": "set[char]"},
        [[[1, "a"], [2, "b"]]],
        ["b", "a"],
        [
            "def f(s): return {c for _, c in s | set()}",
            "def f(s): return dict.fromkeys('ab').keys()",
        ],
        {"def f(s): return ['a', 'a']": 'f({(1, "a"), (2, "b")})'},
    ),
    "enum": (
        {"params": {"s": SUIT}, "returns": f"map[{SUIT}, {SUIT} | null]"},
        ["CLUBS"],
        {"equals": {"CLUBS": "HEARTS", "HEARTS": None}},
        [ENUM + "def f(s): return {s: Suit(s.value + 1), Suit.HEARTS: None}"],
        {ENUM + "def f(s): return {s: 'HEARTS', Suit.HEARTS: None}": "class str, not Suit"},
    ),
    "record": (
        {"params": {"ps": f"list[{POINT}]"}, "returns": f"set[{POINT}]"},
        [[[1, 2], [0, 5]]],
        [[2, 1], [5, 0]],
        [
            DATACLASS + "def f(ps): return {Point(p.y, p.x) for p in ps}",
            "def f(ps): return {Point(p.get_y(), p.get_x()) for p in ps}\n" + GETTERS,
        ],
        {DATACLASS + "def f(ps): return {(p.y, p.x) for p in ps}": "f([Point(1, 2), Point(0, 5)])"},
    ),
    "iterator": (
        {"params": {"n": "int"}, "returns": "iterator[int]"},
        [2],
        [2, 1],
        ["def f(n): yield from (n, 1)", "def f(n): return range(n, 0, -1)", COUNTDOWN],
        {"def f(n):\n while True: yield n": "got [2, 2, 2"},
    ),
    "lazy": (
        {"params": {"xs": "iterator[int]"}, "returns": "iterator[int]", "lazy": True},
        [[1, 2]],
        [2],
        ["def f(xs):\n next(xs)\n return (x for x in xs)"],
        {"def f(xs): return [*xs][1:]": "a ready-made list, not an iterator"},
    ),
    "function": (
        {"params": {"keep": "function[is_odd]", "xs": "list[int]"}, "returns": "list[int]"},
        ["is_odd", [1, 2]],
        [1],
        ["def f(keep, xs): return list(filter(keep, xs))"],
        {"def f(keep, xs): return xs": "f(lambda x: x % 2 != 0, [1, 2])"},
    ),
    "default": (
        {"params": {"a": "int", "b": "int"}, "defaults": {"b": 1}, "returns": "int"},
        [2],
        3,
        ["def f(a, b=1): return a + b", "def f(a, b=None): return a + (b or 1)"],
        {"def f(a, b=0): return a + b": "expected 3, got 2"},
    ),
    "keyword": (
        {"params": {"a": "int", "by": "int"}, "keywords": ["by"], "returns": "int"},
        [2, 1],
        3,
        ["def f(a, *, by): return a + by", "def f(a, **more): return a + more['by']"],
        {
            "def f(a, b): return a + b": "f is given by by name",
            "def f(a, by): return a": "f(2, by=1)",
        },
    ),
    "changes": (
        {"params": {"xs": "list[int]"}, "changes": ["xs"]},
        [[2, 1]],
        [1, 2],
        ["def f(xs): xs.sort()", "def f(xs):\n xs[:] = sorted(xs)\n return xs"],
        {"def f(xs): return sorted(xs)": "leaves xs as [2, 1] instead of [1, 2]"},
    ),
    "changes and returns": (
        {"params": {"xs": "list[int]"}, "changes": ["xs"], "returns": "int"},
        [[2, 1]],
        [1, [2]],
        ["def f(xs): return xs.pop()"],
        {"def f(xs): return xs[-1]": "got [1, [2, 1]]"},
    ),
    "keeps": (
        {"params": {"m": "map[text, int]"}, "keeps": ["m"], "returns": "int"},
        [{"a": 1, "b": 2}],
        1,
        ["def f(m): return m['a']", "def f(m): return m.setdefault('a', m.pop('a'))"],
        {"def f(m): return m.pop('a')": "f() changed its argument m"},
    ),
}


def grade(folder, api, steps, code):
    assignment = {"format": 1, "name": "v", "suites": ["s.yaml"], **api}
    assignment["languages"] = {"python": {"files": ["work.py"]}}
    check = {"name": "one", "about": "It is right", "steps": steps}
    suite = {"format": 1, "level": "L1", "points": 1, "checks": [check]}
    (folder / "assignment.yaml").write_text(yaml.safe_dump(assignment, sort_keys=False))
    (folder / "s.yaml").write_text(yaml.safe_dump(suite))
    (folder / "work.py").write_text(code + "\n")
    return grader.check(folder, folder / "work.py")


@pytest.mark.parametrize("case", CASES)
def test_right_programs_pass_and_wrong_ones_are_told_why(tmp_path, case):
    declared, args, result, right, wrong = CASES[case]
    given = {"functions": {"f": declared}}, [{"call": "f", "args": args, "returns": result}]
    for code in right:
        assert not grade(tmp_path, *given, code).causes, code
    for code, said in wrong.items():
        fault = grade(tmp_path, *given, code).causes[0].fault
        assert said in "\n".join([fault.summary, fault.detail, *fault.transcript])
        if fault.reproduce:
            command = [sys.executable, "-B", "-c", fault.reproduce]
            subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)


MONEY = """\
class Money:
 def __init__(self, n): self.n = n
 def __add__(self, other): return Money(self.n + other.n)
 def __eq__(self, other): return self.n == other.n
 def __lt__(self, other): return self.n < other.n
"""


@pytest.mark.parametrize(
    ("more", "said"),
    [
        (" def __hash__(self): return self.n", None),
        (" def __hash__(self): return self.n\n def compare_to(a, b): return 7 * (a.n - b.n)", None),
        (" def __hash__(self): return id(self)", "their hashes differ"),
        ("", "has no __hash__"),
    ],
)
def test_operators_equality_and_order(tmp_path, more, said):
    other = {"params": {"other": "Money"}}
    methods = {
        "__add__": {**other, "returns": "Money"},
        "__lt__": {**other, "returns": "bool"},
        "equals": {**other, "returns": "bool", "hashed": True},
        "compareTo": {**other, "returns": "int", "compare": {"sign": True}},
    }
    steps = [
        {"new": "Money", "args": [2], "as": "two"},
        {"new": "Money", "args": [1], "as": "one"},
        {"call": "__add__", "on": "one", "args": [{"ref": "one"}], "as": "sum"},
        {"call": "__lt__", "args": [{"ref": "one"}], "returns": False},
        {"call": "compareTo", "args": [{"ref": "one"}], "returns": 5},
        {"call": "compareTo", "args": [{"ref": "sum"}], "returns": 0},
        {"call": "equals", "args": [{"ref": "sum"}], "returns": True},
    ]
    api = {"classes": {"Money": {"constructor": {"n": "int"}, "methods": methods}}}
    causes = grade(tmp_path, api, steps, MONEY + more).causes
    assert said in causes[0].fault.detail if said else not causes


@pytest.mark.parametrize(
    ("declared", "remedy"),
    [
        ({"changes": ["sx"]}, "parameter"),
        ({"defaults": {"xs": []}}, "Only the last parameters"),
        ({"defaults": {"n": "a"}}, "n is int"),
        ({"changes": ["xs"], "keeps": ["xs"]}, "Take it out of `changes`"),
        ({"hashed": True}, "is for an `equals` method"),
        ({"lazy": True}, "needs a result such as"),
        ({"returns": "function"}, "cannot be checked"),
        ({"returns": "function[nope]"}, "no given function"),
        ({"returns": "enum Suit[A, A]"}, "each constant once"),
        ({"returns": "record Point[x, y]"}, "each field once"),
        ({"returns": "tuple[int, int, ...]"}, "is no type"),
    ],
)
def test_a_declaration_that_makes_no_sense_is_refused(tmp_path, declared, remedy):
    api = {"functions": {"f": {"params": {"xs": "list", "n": "int"}, **declared}}}
    with pytest.raises(grader.GraderError, match=remedy):
        grade(tmp_path, api, [{"call": "f", "args": [[], 1]}], "")


def test_a_reference_that_changes_what_it_must_keep_is_refused(tmp_path):
    declared = {"params": {"xs": "list[int]"}, "keeps": ["xs"], "returns": "int"}
    api = {"functions": {"f": declared}, "references": ["work.py"]}
    steps = [{"call": "f", "args": [[1]], "returns": {"from": "reference"}}]
    with pytest.raises(grader.GraderError, match="reference changed its argument xs"):
        grade(tmp_path, api, steps, "def f(xs): return xs.pop()")


def test_a_transcript_shows_the_function_that_the_host_passes():
    assert conversion.MOST_ITEMS == protocol.MOST_ITEMS
    for name, (takes, _) in GIVEN_FUNCTIONS.items():
        shown = eval(snippets.literal(name, parse_type("function")))
        for numbers in ((-3, 2), (0, 0), (4, 1)):
            args = ["ab" if one == "text" else n for one, n in zip(takes, numbers, strict=False)]
            assert shown(*args) == conversion.FUNCTIONS[name](*args)
