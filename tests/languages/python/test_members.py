"""Members that are read, or reached through Python's own syntax."""

import subprocess
import sys

import pytest

from tests.support.lamp import lost

FILES = {
    "assignment.yaml": """
        format: 1
        name: box
        suites: [suite.yaml]
        languages:
          python: {files: [box.py]}
        classes:
          Box:
            constructor: {size: int}
            methods:
              size: {returns: int, attribute: true}
              __len__: {returns: int}
              __repr__: {returns: text}
              __eq__: {params: {other: any}, returns: bool}
        instances:
          two: {new: Box, args: [2]}
    """,
    "suite.yaml": """
        format: 1
        level: L1
        points: 4
        checks:
          - {name: size, about: Its size, new: two, steps: [{expect: {size: 2}}]}
          - {name: len, about: Its length, new: two, steps: [{expect: {__len__: 2}}]}
          - {name: repr, about: Its text, new: two, steps: [{expect: {__repr__: Box 2}}]}
          - {name: eq, about: Equal, new: two, steps: [{call: __eq__, args: [2], returns: false}]}
    """,
}
METHODS = """
    def __len__(self): return 2
    def __repr__(self): return "Box 2"
    def __str__(self): return "a box"
    def __eq__(self, other): return NotImplemented
"""
STORED = "class Box:\n    def __init__(self, size): self.size = size"
GETTER = (
    "class Box:\n    def __init__(self, size): pass\n    @property\n    def size(self): return 2"
)


@pytest.fixture
def box(make_assignment):
    return make_assignment(FILES)


@pytest.mark.parametrize(
    "head",
    [
        STORED,
        STORED + "\n    __slots__ = ['size']",
        GETTER,
        "import dataclasses\n@dataclasses.dataclass(frozen=True)\nclass Box:\n    size: int",
        "import typing\nclass Box(typing.NamedTuple):\n    size: int",
    ],
)
def test_an_attribute_may_be_written_in_any_way(grade, box, head):
    assert lost(grade(head + METHODS, assignment=box)) == {}


@pytest.mark.parametrize(
    ("head", "words"),
    [
        (GETTER.replace("@property", ""), "size is defined with def, but is read without ()."),
        (STORED.replace("self.size", "self.n"), "Box has no attribute size"),
    ],
)
def test_a_missing_attribute_is_explained(grade, box, head, words):
    failures = lost(grade(head + METHODS, assignment=box))
    assert list(failures) == ["size"]
    assert words in failures["size"].fault.detail


def test_failures_read_as_python_and_can_be_run(grade, box, tmp_path):
    wrong = (STORED + " + 1" + METHODS).replace("2", "3").replace("NotImplemented", "True")
    faults = [one.fault for one in lost(grade(wrong, assignment=box)).values()]
    lines = [fault.transcript[-1] for fault in faults]
    assert lines == ["box.size", "len(box)", "repr(box)", "box == 2"]
    (tmp_path / "box.py").write_text(wrong)
    program = "".join(fault.reproduce for fault in faults)
    shown = subprocess.check_output([sys.executable, "-S", "-c", program], cwd=tmp_path, text=True)
    assert shown.splitlines() == ["3", "3", "Box 3", "True"]
