"""Small assignments, folders, zips and repositories for the tests of intake."""

import io
import os
import subprocess
import warnings
import zipfile
from dataclasses import dataclass, replace
from decimal import Decimal
from pathlib import Path

from grader import intake
from grader.model.assignment import Api, ApiClass, Assignment, LanguageSettings, Limits
from grader.model.outcomes import Check
from grader.model.submission import SubmittedFile

JAVA = "public class Shape {\n    int sides = 3;\n}\n"
PYTHON = "class Shape:\n    sides = 3\n"
JAVA_STARTER = "public class Shape {\n    // TODO\n}\n"
PYTHON_STARTER = "class Shape:\n    pass  # TODO\n"


@dataclass(frozen=True)
class Deliverables:
    deliverables: tuple[str, ...]


SHAPES = Assignment(
    name="shapes",
    title="Shapes",
    sha256="",
    languages={
        "python": LanguageSettings(files=("shape.py",)),
        "java": LanguageSettings(files=("Shape.java",)),
    },
    api=Api({"Shape": ApiClass()}),
    limits=Limits(),
    encoding="cp1252",
    repository=None,
    levels=(),
    checks=(),
    procedures={},
    resources={
        "starter/shape.py": PYTHON_STARTER.encode(),
        "starter/Shape.java": JAVA_STARTER.encode(),
    },
    folder=Path("/shapes"),
    suites=(),
    description=None,
    references=(),
    starters=(Path("/shapes/starter"),),
    samples=None,
    equivalent_mutants=None,
)
PROJECT = replace(
    SHAPES,
    languages={},
    checks=(Check(name="present", kind="files", level="L0", about="", points=Decimal(1)),),
    procedures={"present": Deliverables(("engine/", "run", "design*.txt"))},
)


def as_bytes(content):
    return content if isinstance(content, bytes) else content.encode()


def assemble(files, assignment=SHAPES):
    held = [SubmittedFile(path, as_bytes(content)) for path, content in files.items()]
    return intake.assemble("student", held, assignment)


def write(folder, files):
    for path, content in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(as_bytes(content))
    return folder


def zipped(files, method=zipfile.ZIP_DEFLATED):
    """`files` is a dict, or pairs. A name may be a `ZipInfo`."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive, warnings.catch_warnings():
        warnings.simplefilter("ignore")
        for name, content in files.items() if isinstance(files, dict) else files:
            member = name if isinstance(name, zipfile.ZipInfo) else zipfile.ZipInfo(name)
            archive.writestr(member, content, method)
    return buffer.getvalue()


def paths(submission):
    return [file.path for file in submission.files]


def sources(submission):
    assert submission.refusal is None, submission.refusal
    return {source.name: source.text for source in submission.sources}


class Repo:
    def __init__(self, folder, *init_options):
        self.folder = folder
        folder.mkdir(parents=True)
        self.git("init", "--initial-branch=master", "--template=", *init_options)

    def git(self, *arguments, day=1):
        """Commits are dated noon of that day in March 2026, and authored long before."""
        environment = {
            "PATH": os.environ["PATH"],
            "GIT_CONFIG_NOSYSTEM": "1",
            "GIT_AUTHOR_DATE": "2020-01-01T00:00:00+00:00",
            "GIT_COMMITTER_DATE": f"2026-03-{day:02}T12:00:00+01:00",
        }
        identity = ("-c", "user.name=Student", "-c", "user.email=student@example.org")
        command = ["git", *identity, *map(str, arguments)]
        done = subprocess.run(
            command, cwd=self.folder, env=environment, capture_output=True, check=True
        )
        return done.stdout.decode().strip()

    def commit(self, day, message, files):
        write(self.folder, files)
        self.git("add", "--all")
        self.git("commit", "--message", message, day=day)
        return self.git("rev-parse", "HEAD")
