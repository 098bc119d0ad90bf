"""A slip costs one check, and a mistake that stops the file from loading is named."""

import pytest

from tests.support.lamp import SOLUTION, lost, lost_by_level

BOTTOM = SOLUTION.count("\n") + 1

SLIPS = {
    "name = input('Name? ')": "waited for keyboard input",
    "exit()": "ended the program with exit()",
    "sys.exit(1)": "ended the program with exit()",
    "os._exit(0)": "ended the program with os._exit()",
    "os.abort()": "crashed (Aborted)",
    "print(1 / 0)": "raised ZeroDivisionError: division by zero",
    "lamp = Lamp()\nlamp.turn_up(1)\nprint(lamp.get_level())": "raised TypeError",
    "assert Lamp(1).get_level() == 2": "raised AssertionError",
    "import pygame; pygame.init()": "No module named 'pygame'. You can import the standard library",
    "while True: time.sleep(1)": "was still running",
    "while True: print('x' * 1000)": "printed more than 2 MB",
    "while True:\n    Lamp(int(input())).describe()": "waited for keyboard input",
}


@pytest.mark.parametrize("code", SLIPS)
def test_a_slip_after_the_class_fails_one_check(grade, code):
    failures = lost(grade(f"{SOLUTION}{code}\n"))
    assert list(failures) == ["clean"]
    fault = failures["clean"].fault
    assert SLIPS[code] in fault.detail
    assert "__main__" in fault.detail
    assert str(fault.location) == f"lamp.py, line {BOTTOM}"


def test_an_unguarded_main_is_a_slip(grade, isolation):
    code = SOLUTION + "def main():\n    print(Lamp(int(input())).describe())\nmain()\n"
    assert list(lost(grade(code))) == ["clean"]


def test_what_follows_a_slip_is_still_defined(grade):
    code = SOLUTION.replace('f"Level ', 'f"{WORD} ') + "input()\nWORD = 'Level'\n"
    assert list(lost(grade(code))) == ["clean"]


def test_a_slip_in_tennis_costs_one_check_of_the_first_level(grade, tennis, tennis_solution):
    failures = lost_by_level(grade(tennis_solution + "\ninput('Press Enter')\n", assignment=tennis))
    assert [one.check.level for one in failures.values()] == ["L0"]


@pytest.mark.parametrize(
    "demo",
    [
        "lamp = Lamp(5)\nlamp.turn_up(1)\nprint(lamp.describe(), 'é🎾')",
        "for n in range(3):\n    print(Lamp(n).describe())\n    time.sleep(0.15)",
        "def main():\n    print(Lamp(1).describe())\nmain()",
        "if __name__ == '__main__':\n    input()\n    exit()",
        "if '__main__' == __name__:\n    input()",
        "import unittest\nclass Test(unittest.TestCase): pass\n"
        "if __name__ == '__main__': unittest.main()",
        "help(Lamp)",
        "def play(lamp, steps):\n    lamp.turn_up(steps)\nplay(Lamp(0), 3)",
        "import doctest\ndoctest.testmod()",
        "assert Lamp(1).get_level() == 1",
    ],
)
def test_a_demo_at_the_bottom_costs_nothing(grade, demo):
    assert lost(grade(f"{SOLUTION}{demo}\n")) == {}


def test_a_demo_leaves_no_state_behind(grade):
    shared = SOLUTION.replace("self._level = level", "pass").replace("self._level", "Lamp._level")
    assert lost(grade(shared + "    _level = 0\nLamp(0).turn_up(5)\n")) == {}


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ("class Lamp:", "class Lamp", 2, "Syntax error: expected ':'."),
        ('f"Level {self._level}"', "“Level”", 10, 'Type " instead.'),
        ("return self._level", "return\u00a0self._level", 8, "Type a plain space instead."),
        ("        return self", "\treturn self", 8, "tabs and spaces"),
        ("import os,", "import numpy; numpy.go(); import os,", 1, "No module named 'numpy'."),
        ("import os,", "import grader; grader.go(); import os,", 1, "No module named 'grader'."),
        ("return self._level", "return self._level\0", None, "null bytes"),
        ("return self._level", "return " + "(" * 300, 8, "too many nested parentheses"),
        ("import os,", "return; import os,", 1, "'return' outside function"),
    ],
)
def test_a_file_that_does_not_load_says_why(grade, old, new, line, words):
    failures = lost(grade(SOLUTION.replace(old, new, 1)))
    fault = failures.pop("builds").fault
    assert words in fault.detail
    assert fault.location.line == line
    assert len(failures) == 6
    assert {(one.status, one.blocked_by) for one in failures.values()} == {("blocked", "builds")}


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("def get_level", "def get_levle", "You wrote get_levle. Did you mean get_level?"),
        ("def get_level(self)", "def get_level()", "get_level lacks self"),
        ("def get_level(self)", "def get_level(self, n)", "takes 1 argument besides self"),
        ("def get_level", "@property\n    def get_level", "Remove its @property."),
    ],
)
def test_a_wrong_method_blocks_only_the_checks_that_call_it(grade, old, new, words):
    failures = lost(grade(SOLUTION.replace(old, new)))
    assert words in failures["members"].fault.detail
    assert set(failures) == {"members", "before", "after", "hidden"}


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("class Lamp", "class lamp", "You wrote lamp. Did you mean Lamp?"),
        ("__init__", "_init_", "You wrote _init_. Did you mean __init__?"),
    ],
)
def test_a_misspelt_class_or_constructor_is_pointed_out(grade, old, new, words):
    assert words in lost(grade(SOLUTION.replace(old, new)))["members"].fault.detail
