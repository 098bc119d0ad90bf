import pytest

import grader
from tests.support.counter import SOLUTION, changed, files


@pytest.fixture
def grade(make_assignment, tmp_path):
    """Grade the counter's solution, with `old` text changed to `new`, by the given checks."""

    def run(checks, old="", new="", **options):
        path = tmp_path / "counter.py"
        path.write_text(changed(SOLUTION, old, new), encoding="utf-8")
        return grader.check(make_assignment(files(checks)), path, **options)

    return run
