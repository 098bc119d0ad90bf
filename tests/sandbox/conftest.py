"""Graders in processes of their own, as root or as an ordinary user."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from grader.locations import PACKAGE

NOBODY = 65534
SYSTEM_PYTHON = "/usr/bin/python3"


@pytest.fixture(scope="session")
def open_copy():
    """The toolkit's code, where every user can read it."""
    with tempfile.TemporaryDirectory() as folder:
        os.chmod(folder, 0o755)
        shutil.copytree(PACKAGE, Path(folder, "toolkit", "grader"))
        yield Path(folder, "toolkit")


class Account:
    """A user with a home of their own, which holds their temporary folder."""

    def __init__(self, uid, home, toolkit):
        self.uid, self.home, self._toolkit = uid, home, toolkit
        self.write("tmp/.keep", "")

    def write(self, name, text):
        path = self.home / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
        for owned in (path, path.parent, self.home):
            os.chown(owned, self.uid, -1)
        return path

    def start(self, code, *args, **env):
        """Run Python code that can import the toolkit, but none of its libraries."""
        other = {"user": NOBODY, "group": NOBODY, "extra_groups": []}
        return subprocess.Popen(
            [SYSTEM_PYTHON, "-S", "-c", code, *map(str, args)],
            env={
                "PYTHONPATH": str(self._toolkit),
                "HOME": str(self.home),
                "TMPDIR": str(self.home / "tmp"),
                **env,
            },
            cwd=self.home,
            stdout=subprocess.PIPE,
            text=True,
            **(other if self.uid != os.geteuid() else {}),
        )

    def run(self, code, *args, **env):
        with self.start(code, *args, **env) as process:
            output = process.stdout.read()
        assert process.returncode == 0
        return output


@pytest.fixture(params=["root", "ordinary user"])
def account(request, open_copy):
    if sys.platform != "linux":
        pytest.skip("needs Linux")
    if request.param == "root" and os.geteuid() != 0:
        pytest.skip("needs root")
    uid = 0 if request.param == "root" else os.geteuid() or NOBODY
    with tempfile.TemporaryDirectory() as home:
        os.chmod(home, 0o755)
        yield Account(uid, Path(home), open_copy)
