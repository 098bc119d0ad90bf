import shutil
import threading
from contextlib import ExitStack, contextmanager

import pytest

import grader
from grader.review.app import HOST, listening
from grader.review.guard import Marker
from tests.support.classroom import grade, save
from tests.support.review import ASSIGNMENT, CLASS, TA, Network


@pytest.fixture(scope="session")
def greeting(tmp_path_factory):
    return grader.load_assignment(save(tmp_path_factory.mktemp("greeting"), ASSIGNMENT))


@pytest.fixture(scope="session")
def graded(tmp_path_factory, greeting):
    """A fresh copy of the results of a class, which is graded once for all tests."""
    originals = {}

    def copy(files, assignment=greeting):
        key = (frozenset(files.items()), id(assignment))
        if key not in originals:
            folder = tmp_path_factory.mktemp("unmarked")
            grade(assignment, save(folder / "class", files), folder / "out")
            originals[key] = (folder / "out", assignment)
        return shutil.copytree(originals[key][0], tmp_path_factory.mktemp("results") / "out")

    return copy


@pytest.fixture
def out(graded):
    return graded(CLASS)


@pytest.fixture
def regrade(greeting, tmp_path, out):
    """Grade the class again, with these files added or replaced."""

    def run(files, assignment=greeting):
        grade(assignment, save(tmp_path / "class", CLASS | files), out)

    return run


@pytest.fixture
def serve():
    """Start a server for one TA in this process."""

    @contextmanager
    def running(folder, marker):
        with listening(folder, [marker], 0) as server:
            server.app = Network(server.app)
            thread = threading.Thread(target=server.serve_forever, args=[0.01])
            thread.start()
            try:
                yield TA(f"http://{HOST}:{server.port}/{marker.token}/", server.app)
            finally:
                server.shutdown()
                thread.join()

    with ExitStack() as stack:
        yield lambda folder, name="Ada": stack.enter_context(running(folder, Marker(name)))


@pytest.fixture
def ada(serve, out):
    return serve(out, "Ada")


@pytest.fixture
def ben(serve, out):
    return serve(out, "Ben")
