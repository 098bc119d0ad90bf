"""YAML to a validated `Assignment`."""

import os
import pickle
import sys

from grader import cache
from grader.fingerprint import packages_sha256
from grader.model.assignment import Assignment
from grader.spec.errors import SpecError
from grader.spec.folder import bundled_names, files_under, locate, split_part

__all__ = ["SpecError", "bundled_names", "load"]


def load(name_or_folder: str | os.PathLike[str], part: str | None = None) -> Assignment:
    """Load a bundled assignment or a folder, without its answer key.

    Validating takes longer than grading, so the result is cached until a file changes.
    """
    if part is None:
        name_or_folder, part = split_part(name_or_folder)
    folder = locate(name_or_folder)
    key = repr((folder.absolute(), part))
    version = packages_sha256("model", "checks", "languages", "spec") + sys.version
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
