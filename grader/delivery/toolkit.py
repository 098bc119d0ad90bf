"""The copy of the toolkit that every package carries, since it is on no package index."""

import os
from importlib.metadata import packages_distributions
from pathlib import Path

from grader.delivery.files import Files
from grader.locations import PACKAGE, TEMPLATES
from grader.model.assignment import Assignment

HOME = ".grader"

_ALWAYS = ("click>=8.1", "jinja2>=3.1", "psutil>=5.9", "pydantic>=2.8", "pyyaml>=6.0")
_WHERE_USED = {
    "java": ("tree-sitter>=0.23", "tree-sitter-java>=0.23"),
    "diagram": ("defusedxml>=0.7.1",),
    "pytest": ("pytest>=8.4", "pytest-json-report>=1.5"),
}
"""By language, or by kind of check."""

_NOT_FOR_CHECKING = {"authoring", "bundled", "classroom", "review"}


def toolkit(assignment: Assignment) -> Files:
    """Laid out as an installed copy is, without the bundled assignments and their solutions."""
    files = {
        **_tree(PACKAGE, "grader", skip={"reports", *_NOT_FOR_CHECKING}),
        **_tree(TEMPLATES, "grader/reports", skip={"delivery"}),
        "requirements.txt": "".join(f"{line}\n" for line in requirements(assignment)).encode(),
    }
    return {f"{HOME}/{name}": data for name, data in files.items()}


def requirements(assignment: Assignment) -> list[str]:
    """Only the libraries that grading this assignment needs, and those that it allows."""
    used = {*assignment.languages, *(check.kind for check in assignment.checks)}
    needed = {*_ALWAYS, *(line for name in used for line in _WHERE_USED.get(name, ()))}
    allowed = [name for settings in assignment.languages.values() for name in settings.allow]
    providers = packages_distributions() if allowed else {}
    return sorted(needed | {providers.get(name, [name])[0] for name in allowed})


def _tree(root: Path, name: str, skip: set[str]) -> Files:
    files = {}
    for folder, subfolders, names in os.walk(root):
        subfolders[:] = sorted(set(subfolders) - skip - {"__pycache__"})
        for path in (Path(folder, each) for each in sorted(names) if not each.startswith(".")):
            files[f"{name}/{path.relative_to(root).as_posix()}"] = path.read_bytes()
    return files
