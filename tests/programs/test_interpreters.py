"""An interpreter runs wherever it is installed, or else a TA is asked."""

import os
import shutil

import pytest

import grader
from grader.languages.whole_program import Unavailable, WholeProgram
from grader.model.submission import SubmittedFile
from tests.conftest import ROOT

CASE = ROOT / "tests/data/cases/machine/blocked-interpreter-scores-zero/submission"


@pytest.fixture(scope="module")
def evolution():
    return grader.load_assignment("evolution")


@pytest.fixture
def install(tmp_path, monkeypatch):
    def write(path, text, on_path=False):
        file = tmp_path / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text)
        file.chmod(0o755)
        if on_path:
            monkeypatch.setenv("PATH", f"{file.parent}{os.pathsep}{os.environ['PATH']}")
        return file

    return write


def run(assignment, text):
    file = SubmittedFile("main", text.encode())
    return WholeProgram(assignment, [file], file, "main").run([], "")


def test_a_refused_interpreter_needs_review(evolution, install, tmp_path):
    real = install("elsewhere/python", "#!/bin/sh\necho true")
    install("bin/python2.9", f"#!/bin/sh\nexec {real}", on_path=True)
    work = shutil.copytree(CASE, tmp_path / "work")
    (work / "xattack").write_text((CASE / "xattack").read_text().replace("2.7", "2.9"))
    refused = [one for one in grader.check(evolution, work).checks if "sandbox" in one.message]
    assert {one.status for one in refused} == {"needs-review"}


@pytest.mark.parametrize("prefix", ["pyenv/versions/2.9.10", "conda"])
def test_an_installation_is_readable_but_not_its_packages(evolution, install, tmp_path, prefix):
    names = ["lib/python2.9/os.py", "lib/python2.9/site-packages/key.py", "notes.txt"]
    files = " ".join(str(install(f"{prefix}/{name}", f"{name}\n")) for name in names)
    install(f"{prefix}/bin/python2.9", f"#!/bin/sh\ncat {files}; true", on_path=prefix == "conda")
    if prefix == "conda":
        install("conda/conda-meta/history", "")
    else:
        install("pyenv/versions/2.9.9/bin/python2.9", "#!/bin/sh\necho older")
        install("pyenv/shims/python2.9", "#!/bin/sh\nexit 1", on_path=True)
    assert run(evolution, "#!/usr/bin/env python2.9\n").stdout == b"lib/python2.9/os.py\n"


def test_any_other_lib_folder_stays_closed(evolution, install):
    notes = install("home/lib/notes.txt", "private")
    install("home/bin/python2.9", f"#!/bin/sh\ncat {notes}", on_path=True)
    with pytest.raises(Unavailable, match="does not start in the sandbox"):
        run(evolution, "#!/usr/bin/env python2.9\n")


def test_only_a_standard_module_is_the_machines_to_have(evolution):
    with pytest.raises(Unavailable, match="standard module winsound"):
        run(evolution, "#!/usr/bin/python3\nimport winsound")
    assert run(evolution, "#!/usr/bin/python3\nimport jsno").status == 1
    assert run(evolution, "#!/bin/sh\nexit 127").status == 127


def test_a_program_can_use_a_pool(evolution):
    code = "from multiprocessing import Pool\nwith Pool(2) as p: print(p.map(abs, [-1, -2]))"
    result = run(evolution, f"#!/usr/bin/python3\n{code}")
    assert (result.stdout, result.stderr) == (b"[1, 2]\n", b"")
