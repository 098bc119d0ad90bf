"""A batch gives what its scripts would give alone."""

from contextlib import closing

import pytest

from grader import intake
from grader.languages.python.program import build
from grader.model.calls import Call, Script
from grader.workspace import Batch
from tests.support.lamp import SOLUTION, describing

DESCRIBE = Call("Lamp", "describe", "lamp")
SCRIPTS = [
    Script(((Call("Lamp", "new", None, (level,), "lamp"), *[DESCRIBE] * 20),) * 2)
    for level in range(4)
]


@pytest.mark.parametrize(
    ("code", "runs"),
    [
        (SOLUTION, 1),
        (describing("assert self._level != 2"), 1),
        (describing("if self._level == 2: sys.exit()"), 3),
        (describing("if self._level == 2: time.sleep(99)"), 2),
        (describing("time.sleep(0.015)"), None),
        (describing("print('x' * 10_000)"), 4),
        (SOLUTION.replace("def describe", "def other"), 4),
    ],
    ids=[
        "right",
        "raises",
        "stops",
        "hangs",
        "slow only together",
        "loud only together",
        "incomplete",
    ],
)
def test_traces_are_the_same(lamp, tmp_path, monkeypatch, code, runs):
    (tmp_path / "lamp.py").write_text(code)
    with closing(build(lamp, intake.read(tmp_path / "lamp.py", lamp))) as program:
        run, asked = program.run, []
        alone = list(map(run, SCRIPTS))
        monkeypatch.setattr(program, "run", lambda script: asked.append(script) or run(script))
        assert list(map(Batch(program, SCRIPTS).run, SCRIPTS)) == alone
    assert runs in (len(asked), None)
