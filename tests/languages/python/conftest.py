import textwrap

import pytest

import grader
from tests.support import lamp as toy


@pytest.fixture(scope="session")
def lamp(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lamp")
    for name, text in toy.FILES.items():
        (folder / name).write_text(text, encoding="utf-8")
    return grader.load_assignment(folder)


@pytest.fixture(params=["confined", "process"])
def isolation(request, monkeypatch):
    monkeypatch.setenv("GRADER_ISOLATION", "process" if request.param == "process" else "")
    return request.param


@pytest.fixture
def grade(lamp, tmp_path_factory):
    """Grade code as the assignment's file, beside other files given as {name: text}."""

    def run(code, others=None, assignment=lamp):
        folder = tmp_path_factory.mktemp("work")
        main = assignment.languages["python"].files[0]
        for name, text in {main: code, **(others or {})}.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(textwrap.dedent(text), encoding="utf-8")
        return grader.check(assignment, folder, show_hidden=True)

    return run


@pytest.fixture(scope="session")
def tennis_solution(tennis):
    return tennis.references[0].read_text(encoding="utf-8")
