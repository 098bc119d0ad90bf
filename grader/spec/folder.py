"""Finds an assignment's folder, and files in it."""

import os
from pathlib import Path

from grader.checks.base import unknown_name
from grader.locations import BUNDLED
from grader.model.errors import GraderError

MAIN_FILE = "assignment.yaml"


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
