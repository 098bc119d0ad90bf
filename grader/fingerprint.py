"""Digests of the toolkit's own code, which tell when a stored result is out of date."""

import hashlib
import os
from functools import cache
from pathlib import Path

from grader.locations import PACKAGE, TEMPLATES


def grader_sha256() -> str:
    """Changes with any of the code or the templates."""
    return _digest(PACKAGE, TEMPLATES)


def packages_sha256(*names: str) -> str:
    """Changes with the code of these subpackages."""
    return _digest(*(PACKAGE / name for name in names))


@cache
def _digest(*roots: Path) -> str:
    digest = hashlib.sha256()
    for root in roots:
        for folder, subfolders, names in os.walk(root):
            subfolders[:] = sorted(set(subfolders) - {"__pycache__", "bundled", "reports"})
            for name in sorted(names):
                with open(os.path.join(folder, name), "rb") as file:
                    digest.update(os.fsencode(name) + b"\0" + file.read())
    return digest.hexdigest()
