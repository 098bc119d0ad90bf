import textwrap

import pytest

import grader
from tests.support.classroom import AUTOMATIC, COUNTER, counters, grade, save


def _load(folder, files):
    return grader.load_assignment(save(folder, {n: textwrap.dedent(t) for n, t in files.items()}))


@pytest.fixture(scope="session")
def counter(tmp_path_factory):
    return _load(tmp_path_factory.mktemp("counter"), COUNTER)


@pytest.fixture(scope="session")
def automatic(tmp_path_factory):
    """The same with nothing for a TA to mark."""
    return _load(tmp_path_factory.mktemp("automatic"), AUTOMATIC)


@pytest.fixture(scope="session")
def slow_class(tmp_path_factory, counter):
    """Twenty who take long enough to be interrupted, and their gradebook."""
    folder = tmp_path_factory.mktemp("slow")
    submissions = save(folder / "class", counters(20, "import time\ntime.sleep(0.04)\n"))
    grade(counter, submissions, folder / "out", jobs=2)
    return submissions, (folder / "out" / "gradebook.csv").read_bytes()
