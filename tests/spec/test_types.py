import pytest

from grader import GraderError
from grader.model.types import parse_type

ASSIGNMENT = """\
format: 1
name: types
languages: {{python: {{files: [f.py]}}}}
functions:
  f:
    params: {{x: "{param}"}}
    returns: "{result}"
explorations: {{all: {{calls: [f]}}}}
references: [f.py]
suites: [suite.yaml]
"""
SUITE = """\
format: 1
level: L1
points: 1
checks:
- {name: typed, about: It is right, steps: [{call: f, args: [1], returns: 1}]}
- {name: explored, about: It is right, explore: all, watch: f}
"""
MALFORMED = (
    *("map[int]", "map[int, int, int]", "map[]", "map[, int]", "map[int,, int]", "list[]"),
    *("list[int, int]", "list[int,]", "list[int][int]", "list[map[int]]", "int[text]", "int[]"),
    *(
        "int[text, void] bool",
        "int text",
        "int |",
        "| int",
        "int || text",
        "",
        "]int[",
        "list<int>",
    ),
)


@pytest.mark.parametrize(("place", "line"), [("param", 6), ("result", 7)])
@pytest.mark.parametrize(
    ("text", "remedy"),
    [
        *((text, "is no type. Write one like") for text in MALFORMED),
        ("list[int", "Close each bracket"),
        ("list[void]", "cannot hold void"),
        ("list[flaot]", "Did you mean 'float'?"),
        pytest.param("list[" * 500 + "int" + "]" * 500, "at most 40", id="deep"),
    ],
)
def test_a_bad_type_is_refused_at_its_line(make_assignment, text, remedy, place, line):
    types = {"param": "int", "result": "int", place: text}
    files = {"assignment.yaml": ASSIGNMENT.format(**types), "suite.yaml": SUITE}
    with pytest.raises(GraderError) as refusal:
        make_assignment(files | {"f.py": "def f(x):\n    return x\n"})
    lines = str(refusal.value).splitlines()
    assert any(f"assignment.yaml:{line}:" in one and remedy in one for one in lines), lines


def test_spacing_does_not_matter():
    assert (
        str(parse_type(" map [int,list[ text|int ]]|bool")) == "map[int, list[text | int]] | bool"
    )
