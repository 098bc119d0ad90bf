"""Finds an assignment's folder, and loads it as a validated `Assignment`."""

import os
import pickle
import sys
from pathlib import Path

from grader import cache
from grader.cache import grader_sha256
from grader.locations import BUNDLED
from grader.model.assignment import Assignment
from grader.model.errors import GraderError
from grader.spec.errors import SpecError
from grader.typos import unknown_name

MAIN_FILE = "assignment.yaml"
__all__ = ["SpecError", "bundled_names", "load"]


def bundled_names() -> list[str]:
    return sorted(path.parent.name for path in BUNDLED.glob(f"testsuites/*/{MAIN_FILE}"))


def split_part(name_or_folder: str | os.PathLike[str]) -> tuple[str, str | None]:
    """Read `NAME@PART`, unless a folder really has that name."""
    whole = os.fspath(name_or_folder)
    name, _, part = whole.rpartition("@")
    if not name or os.path.exists(whole) or os.path.basename(part) != part:
        return whole, None
    return name, part


def locate(name_or_folder: str | os.PathLike[str]) -> Path:
    """A folder that holds an assignment wins over a bundled one of the same name."""
    path = Path(name_or_folder)
    if path.name == MAIN_FILE and path.is_file():
        return path.parent
    if os.path.isfile(path / MAIN_FILE):
        return path
    name, bundled = os.fspath(name_or_folder), bundled_names()
    if name in bundled:
        return BUNDLED / "testsuites" / name
    if os.path.exists(path) or not bundled:
        problem = f"There is no {MAIN_FILE} in '{name}'."
    else:
        problem = unknown_name("assignment", name, bundled)
    raise GraderError(f"{problem} Give a bundled name or a folder with an {MAIN_FILE} first.")


def files_under(folder: Path, name: str) -> list[str]:
    """The file of that name, or every file in the folder of that name, relative to `folder`."""
    root = folder / name
    if not os.path.isdir(root):
        return [name] if os.path.exists(root) else []
    return sorted(
        f"{name.rstrip('/')}/{path.relative_to(root).as_posix()}"
        for path in root.rglob("*")
        if path.is_file() and "__pycache__" not in path.parts
    )


def load(name_or_folder: str | os.PathLike[str], part: str | None = None) -> Assignment:
    """Load a bundled assignment or a folder, without its answer key.

    Validating takes longer than grading, so the result is cached until a file changes.
    """
    if part is None:
        name_or_folder, part = split_part(name_or_folder)
    folder = locate(name_or_folder)
    key = repr((folder.absolute(), part))
    version = grader_sha256() + sys.version
    if stored := cache.read("assignments", key, version):
        cached: Assignment = pickle.loads(stored)
        if _is_current(cached):
            return cached

    from grader.spec.loader import read_assignment

    assignment = read_assignment(folder, part)
    cache.write("assignments", key, version, pickle.dumps(assignment))
    return assignment


def _is_current(assignment: Assignment) -> bool:
    folder, resources = assignment.folder, assignment.resources
    named = (assignment.description, assignment.samples, assignment.equivalent_mutants)
    known = {os.path.abspath(folder / name) for name in resources}
    try:
        return (
            all((folder / name).read_bytes() == content for name, content in resources.items())
            and all(path.exists() for path in (*named, *assignment.references) if path)
            and all(
                os.path.abspath(name) in known
                for starter in assignment.starters
                for name in files_under(folder, str(starter))
            )
        )
    except OSError:
        return False
