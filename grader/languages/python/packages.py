"""Finds the installed packages that an assignment allows, and those that they need."""

import re
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path

from grader.model.errors import GraderError


@cache
def locate(names: tuple[str, ...]) -> tuple[Path, ...]:
    """Their top-level files and folders. A name is the one to import, or the one to install."""
    paths: set[Path] = set()
    providers = _providers()
    pending = []
    for name in (name.partition(".")[0] for name in names):
        spec = find_spec(name)
        if spec is None and not _is_installed(name):
            raise GraderError(
                f"The assignment allows the package {name}, which is not installed. "
                f"Install it beside the grader: pip install {name}"
            )
        if spec and (spec.submodule_search_locations or spec.has_location):
            paths.update(map(Path, spec.submodule_search_locations or [str(spec.origin)]))
        pending += providers.get(name, [name])
    seen = set()
    while pending:
        if (name := pending.pop()) not in seen and _is_installed(name):
            seen.add(name)
            distribution = metadata.distribution(name)
            tops = {file.parts[0] for file in distribution.files or ()} - {"..", "__pycache__"}
            paths.update(Path(str(distribution.locate_file(top))) for top in tops)
            needs = [need for need in distribution.requires or () if "extra ==" not in need]
            pending += [re.split(r"[^\w.-]", need)[0] for need in needs]
    return tuple(sorted(paths))


@cache
def _providers() -> Mapping[str, list[str]]:
    return metadata.packages_distributions()


def _is_installed(distribution: str) -> bool:
    with suppress(metadata.PackageNotFoundError):
        return metadata.distribution(distribution) is not None
    return False


def is_importable(name: str) -> bool:
    """From an installed package. A file in the working folder does not count."""
    return name in metadata.packages_distributions()
