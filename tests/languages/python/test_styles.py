"""A correct solution gets full marks however it is written."""

import pytest

from tests.support.lamp import ASSIGNMENT, FILES, SOLUTION, describing, lost

METHODS = """
    def turn_up(self, steps): self.level += steps
    def get_level(self): return self.level
    def describe(self): return f"Level {self.level}"
"""
PLAIN = "\n    def __init__(self, level): self.level = level" + METHODS


def with_word(before="", after="", word="WORD"):
    """A solution that takes the word "Level" from elsewhere in the module."""
    return f"{before}\nclass Lamp:{PLAIN.replace('Level ', '{' + word + '} ')}{after}\n"


STYLES = {
    "camelCase": SOLUTION.replace("turn_up", "turnUp").replace("get_level", "getLevel"),
    "dataclass": "from dataclasses import *\n@dataclass(slots=True)\nclass Lamp:\n    level: int"
    + METHODS,
    "postponed annotations": "from __future__ import annotations\nimport dataclasses, typing\n"
    "@dataclasses.dataclass\nclass Lamp:\n    level: Later\n    n: typing.ClassVar[int] = 0"
    + METHODS
    + "def later(x: Missing): pass\n",
    "slots": "class Lamp:\n    __slots__ = ('level',)" + PLAIN,
    "coding line": "# -*- coding: latin-1 -*-\n" + describing("assert len('é') == 1"),
    "generic": "from typing import *\nT = TypeVar('T')\n@final\nclass Lamp(Generic[T]):" + PLAIN,
    "abstract base": "import abc\nclass Base(abc.ABC):" + PLAIN + "class Lamp(Base): pass\n",
    "alias": "class Light:" + PLAIN + "Lamp = Light\n",
    "factory": "class _Lamp:" + PLAIN + "def Lamp(level): return _Lamp(level)\n",
    "partial": "import functools\nclass _Lamp:" + PLAIN + "Lamp = functools.partial(_Lamp)\n",
    "__new__": "class Lamp:\n    def __new__(cls, level):\n        self = super().__new__(cls)\n"
    "        self.level = level\n        return self" + METHODS,
    "defaults and stars": SOLUTION.replace("self, level", "this, level=0, /, *rest, on=True")
    .replace("self._level = level", "this._level = level")
    .replace("steps)", "steps=1, **more)"),
    "decorators": "def logged(f):\n    return lambda *args: f(*args)\n"
    + SOLUTION.replace("    def ", "    @logged\n    def "),
    "lru_cache": with_word(
        "import functools\n@functools.lru_cache\ndef word(): return 'Level'", word="word()"
    ),
    "partialmethod": "from functools import partialmethod\nclass Lamp:"
    + PLAIN
    + "    def _get(self, name): return getattr(self, name)\n"
    "    get_level = partialmethod(_get, 'level')\n",
    "property": "class Lamp:" + PLAIN + "    @property\n    def level(self): return self._n\n"
    "    @level.setter\n    def level(self, n): self._n = n\n",
    "closures": "class Lamp:\n    def __init__(self, level):\n        steps = [level]\n"
    "        self.turn_up = steps.append\n        self.get_level = lambda: sum(steps)\n"
    "        self.describe = lambda: f'Level {sum(steps)}'\n",
    "delegation": "class Bulb:" + PLAIN + "class Lamp:\n"
    "    def __init__(self, level): self._bulb = Bulb(level)\n"
    "    def __getattr__(self, name): return getattr(self._bulb, name)\n",
    "method added later": SOLUTION.replace("get_level", "_get") + "Lamp.get_level = Lamp._get\n",
    "methods added in a loop": SOLUTION.replace("get_level", "_get")
    + "for name in ['get_level']:\n    setattr(Lamp, name, Lamp._get)\n",
    "enum results": "import enum\nN = enum.IntEnum('N', list('abcdefgh'), start=0)\n"
    "class Text(str, enum.Enum): ONE = 'Level 1'\n"
    + SOLUTION.replace("return self._level", "return N(self._level)").replace(
        'f"Level {self._level}"', "Text.ONE"
    ),
    "returns self": SOLUTION.replace("+= steps", "+= steps; return self"),
    "falsy object": SOLUTION + "    def __len__(self): return 0\n    __hash__ = None\n",
    "table after the class": with_word(
        after="WORDS = {}\nfor n in range(3):\n    WORDS[n] = 'Level'", word="WORDS[1]"
    ),
    "table filled by a function": with_word(
        after="WORDS = []\ndef fill(into): into.append('Level')\nfill(WORDS)", word="WORDS[0]"
    ),
    "table filled by main": with_word(
        after="WORDS = []\ndef fill(into): into.append('Level')\n"
        "def main():\n    fill(WORDS)\n    print('ready')\nmain()",
        word="WORDS[0]",
    ),
    "objects that register themselves": "class Lamp:\n    made = []\n"
    + PLAIN.replace("= level", "= level; Lamp.made.append(self)").replace(
        "Level {self.level}", "Level {Lamp.made[0].level + self.level - 9}"
    )
    + "Lamp(9)\n",
    "constant of its own class": with_word(after="ONE = Lamp('Level')", word="ONE.level"),
    "optional import": "try:\n    import colorama\nexcept ImportError:\n    pass\n" + SOLUTION,
    "conditional class": "if True:\n    class Lamp:" + PLAIN.replace("\n", "\n    "),
    "__file__": with_word("import pathlib\nassert pathlib.Path(__file__).resolve().parent.is_dir()")
    + "WORD = 'Level'\n",
    "reads its own source": describing("import inspect; assert 'def' in inspect.getsource(Lamp)"),
    "copies and pickles": describing(
        "import copy, pickle; self = pickle.loads(pickle.dumps(copy.deepcopy(self)))"
    ),
    "deep recursion": "def down(n): return n and down(n - 1)\n" + describing("down(990)"),
    "deeper recursion": "import sys; sys.setrecursionlimit(10**5)\n"
    "def down(n): return n and down(n - 1)\n" + describing("down(20_000)"),
    "thread pool": describing(
        "from concurrent.futures import ThreadPoolExecutor as Pool\n"
        "with Pool(8) as pool: list(pool.map(str, range(20)))"
    ),
    "asyncio": "import asyncio\n" + describing("asyncio.run(asyncio.sleep(0))"),
    "temporary files": "import tempfile\n"
    + describing("with tempfile.TemporaryFile() as file: file.write(b'x')"),
    "much of the library": "import collections, csv, datetime, decimal, fractions, hashlib, heapq\n"
    "import itertools, random, re, sqlite3, statistics, textwrap, uuid, zlib\n" + SOLUTION,
    "makes a folder": "import os; os.mkdir('logs')\n" + SOLUTION,
    "does what a process can do once": "import multiprocessing\n"
    "multiprocessing.set_start_method('spawn')\n" + SOLUTION,
    "slower to load than a call may be": "import time; time.sleep(0.4)\n" + SOLUTION,
    "large table": "import time; time.sleep(0.1); TABLE = b'x' * (60 << 20)\n"
    + describing("time.sleep(0.1)"),
    "starts a thread": "import threading\nthreading.Timer(99, print).start()\n" + SOLUTION,
}


@pytest.mark.parametrize("style", STYLES)
def test_one_file(grade, style):
    assert lost(grade(STYLES[style])) == {}


LAYOUTS = {
    "helper": (with_word("from words import WORD"), {"words.py": "WORD = 'Level'"}),
    "class in a helper": ("from light import *", {"light.py": SOLUTION}),
    "package": (
        with_word("from parts.words import WORD"),
        {
            "parts/__init__.py": "",
            "parts/words.py": "from .a import *",
            "parts/a.py": "WORD='Level'",
        },
    ),
    "circle": (with_word("import words", word="words.W"), {"words.py": "import lamp\nW = 'Level'"}),
    "helper named as a library": (
        with_word("from token import WORD"),
        {"token.py": "WORD='Level'"},
    ),
    "data file": (with_word("WORD = open('word.txt').read()"), {"word.txt": "Level"}),
    "data beside the file": (
        with_word("import pathlib\nWORD = (pathlib.Path(__file__).parent / 'w.txt').read_text()"),
        {"w.txt": "Level"},
    ),
    "a test that does not compile": (SOLUTION, {"test_lamp.py": "from lamp import Lamp\ndef ("}),
    "an unused file named as a library": (
        "import random, statistics\n" + SOLUTION,
        {"notes/random.py": "input()"},
    ),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_several_files(grade, layout):
    assert lost(grade(*LAYOUTS[layout])) == {}


def test_an_allowed_package_can_be_imported_and_no_other(grade, make_assignment, isolation):
    allowing = ASSIGNMENT.replace("[lamp.py]", "[lamp.py], allow: [jinja2]")
    assignment = make_assignment({**FILES, "assignment.yaml": allowing})
    code = with_word("import jinja2\nWORD = jinja2.Template('Level').render()")
    assert lost(grade(code, assignment=assignment)) == {}
    fault = lost(grade("import yaml; yaml.load\n" + code, assignment=assignment))["builds"].fault
    assert "You can import the standard library, jinja2 and the files" in fault.detail


STATE = {
    "class attribute": "class Lamp:\n    s = []\n    def __init__(self, level): pass",
    "module global": "STEPS = []\nclass Lamp:\n    def __init__(self, level): self.s = STEPS",
    "default argument": "class Lamp:\n    def __init__(self, level, steps=[]): self.s = steps",
    "cache": "import functools\n@functools.cache\ndef steps(): return []\n"
    "class Lamp:\n    def __init__(self, level): self.s = steps()",
    "helper module": "import store\nclass Lamp:\n    def __init__(self, level): self.s = store.S",
    "rebound global": "S = None\nclass Lamp:\n    def __init__(self, level):\n"
    "        global S\n        self.s = S = [] if S is None else S",
    "new class attribute": "class Lamp:\n    def __init__(self, level):\n"
    "        self.s = Lamp.s = getattr(Lamp, 's', [])",
    "function attribute": "def f(): pass\nclass Lamp:\n"
    "    def __init__(self, level): self.s = vars(f).setdefault('s', [])",
    "closure": "get = (lambda steps: lambda: steps)([])\nclass Lamp:\n"
    "    def __init__(self, level): self.s = get()",
    "bound method": "get = iter(range(9)).__next__\nclass Lamp:\n"
    "    def __init__(self, level): self.s = [get()]",
    "renamed key": "D = {'': 0}\nclass Lamp:\n    def __init__(self, level):\n"
    "        [key] = D\n        self.s = [len(key)]\n        D[key + 'x'] = D.pop(key)",
    "moved item": "A, B = [0] * 9, []\nclass Lamp:\n    def __init__(self, level):\n"
    "        self.s = [len(B)]\n        B.append(A.pop())",
    "late import": "class Lamp:\n    def __init__(self, level): self.s = __import__('store').S",
    "builtins": "import builtins\nclass Lamp:\n"
    "    def __init__(self, level): self.s = vars(builtins).setdefault('STEPS', [])",
    "data file": "class Lamp:\n    def __init__(self, level):\n"
    "        self.s = [len(open('n.txt').read())]\n        print(1, file=open('n.txt', 'a'))",
    "file": "import os\nclass Lamp:\n    def __init__(self, level):\n"
    "        self.s = [os.path.exists('saved')]\n        open('saved', 'w').close()",
}


SLOW = "import time; time.sleep(0.1)\n"


@pytest.mark.parametrize(
    ("place", "load"),
    [
        *((place, "") for place in STATE),
        *((place, SLOW) for place in ("class attribute", "data file", "file")),
    ],
)
def test_each_scenario_starts_from_fresh_state(grade, place, load):
    methods = """
    def turn_up(self, steps): self.s.append(steps)
    def get_level(self): return sum(self.s)
    def describe(self): return f"Level {sum(self.s)}"
"""
    assert lost(grade(load + STATE[place] + methods, {"store.py": "S = []", "n.txt": ""})) == {}
