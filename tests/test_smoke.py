"""Each main command once, as a user types it. CI repeats these on the newest Python."""

import json
import os
import re
import shutil
import subprocess
import sys
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

import pytest

ROOT = Path(__file__).resolve().parent.parent
# A filter in PYTHONWARNINGS cannot name a whole package. This one reaches the workers too.
STRICT = r"""import warnings
for category in DeprecationWarning, PendingDeprecationWarning:
    warnings.filterwarnings("error", category=category, module=r"grader(\.|$)")
"""
REFERENCE = '''def double(number: int) -> int:
    """Return twice the number."""
    return 2 * number
'''
GRADER = [sys.executable, "-m", "grader"]


@pytest.fixture(scope="module")
def work(tmp_path_factory):
    folder = tmp_path_factory.mktemp("smoke") / "my course"
    (folder / "site").mkdir(parents=True)
    (folder / "site/sitecustomize.py").write_text(STRICT)
    (folder / "twice.py").write_text(REFERENCE)
    grader(folder, "new", "twice", "--reference", "twice.py")
    return folder


@pytest.fixture(scope="module")
def results(work):
    for student, text in (("ada", REFERENCE), ("bob", REFERENCE.replace("2 *", "3 *"))):
        (work / "class" / student).mkdir(parents=True)
        (work / "class" / student / "twice.py").write_text(text)
    unconfined = [] if sys.platform == "linux" else ["--allow-unconfined"]
    grader(work, "grade", "twice", "class", "--out", "results", "--jobs", "2", *unconfined)
    return work / "results"


def options(work):
    env = os.environ | {"PYTHONPATH": str(work / "site"), "PYTHONUTF8": "1"}
    return {"cwd": work, "env": env, "encoding": "utf-8"}


def grader(work, *args, status=0):
    done = subprocess.run([*GRADER, *args], capture_output=True, timeout=300, **options(work))
    assert done.returncode == status, done.stdout + done.stderr
    assert "DeprecationWarning" not in done.stdout + done.stderr
    return done.stdout


@pytest.mark.parametrize("file", ["tennis.py", pytest.param("Tennis.java", marks=pytest.mark.java)])
def test_check(work, file):
    said = grader(work, "check", "tennis", ROOT / "reference/tennis" / file)
    assert "82 of 82" in said


def test_check_explains_a_fault(work):
    said = grader(work, "check", "tennis", ROOT / "samples/tennis/forty-all/tennis.py", status=1)
    assert "What to fix first" in said


@pytest.mark.parametrize(("case", "line", "minor"), [("py-fstr", 70, 12), ("py-fwd", 128, 14)])
def test_newer_code_gets_its_points_or_waits(work, case, line, minor):
    file = ROOT / "tests/data/cases/machine/python-version-gap" / case / "tennis.py"
    is_understood = sys.version_info >= (3, minor)
    said = grader(work, "check", "tennis", file, status=0 if is_understood else 1)
    assert f"Line {line} needs Python 3.{minor}" in " ".join(said.split())
    assert ("82 of 82" if is_understood else "No points have been decided") in said


def test_new_and_validate(work):
    assert "twice.py" in grader(work, "validate", "twice")


def test_grade_and_export(work, results):
    (work / "roster.csv").write_text(
        "Student,ID,SIS User ID,SIS Login ID,Section,Twice (1)\n"
        "Points Possible,,,,,100\nAda,1,,ada,A,\nBob,2,,bob,A,\n"
    )
    sheets = ["--roster", "roster.csv", "--out", "upload.csv"]
    grader(work, "export", results, "--to", "canvas", "--scale", *sheets)
    rows = (work / "upload.csv").read_text("utf-8-sig").splitlines()
    ada, bob = (float(row.rpartition(",")[2]) for row in rows[-2:])
    assert bob < ada == 100


def test_review(work, results):
    command = [*GRADER, "review", results, "--no-browser", "--as", "ta"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, **options(work)) as server:
        try:
            address = urlsplit(re.search(r"http://\S+", server.stdout.readline())[0])
            with closing(HTTPConnection(address.netloc, timeout=60)) as connection:
                connection.request("GET", address.path)
                assert connection.getresponse().status == 200
        finally:
            server.terminate()


def test_package(work):
    grader(work, "package", "twice", "--for", "students", "--out", "kit")
    shutil.copy(work / "twice.py", work / "kit")
    grader(work, "check", "kit", "kit/twice.py")
    report = json.loads((work / "grader-report/report.json").read_text("utf-8"))
    assert report["score"] > 0
