import shutil
import threading
from contextlib import ExitStack, contextmanager

import pytest

import grader
from grader.review.app import HOST, listening
from grader.review.guard import Marker
from tests.support.classroom import grade, save
from tests.support.review import ASSIGNMENT, CLASS, TA


@pytest.fixture(scope="session")
def greeting(tmp_path_factory):
    return grader.load_assignment(save(tmp_path_factory.mktemp("greeting"), ASSIGNMENT))


@pytest.fixture(scope="session")
def unmarked(tmp_path_factory, greeting):
    folder = tmp_path_factory.mktemp("unmarked")
    grade(greeting, save(folder / "class", CLASS), folder / "out")
    return folder / "out"


@pytest.fixture
def out(unmarked, tmp_path):
    return shutil.copytree(unmarked, tmp_path / "out")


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
            thread = threading.Thread(target=server.serve_forever, args=[0.01])
            thread.start()
            try:
                yield TA(f"http://{HOST}:{server.port}/{marker.token}/")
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
