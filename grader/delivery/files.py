"""A package's files, held in memory until all are ready, with the toolkit that each carries."""

import os
import stat
import zipfile
from collections.abc import Mapping
from importlib.metadata import packages_distributions
from pathlib import Path
from typing import Any, TypeAlias

from grader.kinds import kind_of
from grader.languages import LANGUAGES
from grader.locations import PACKAGE, TEMPLATES
from grader.model.assignment import Assignment
from grader.model.errors import GraderError
from grader.overwriting import in_the_way, real

Files: TypeAlias = dict[str, bytes]
"""By relative path, with forward slashes."""
_ZIP_TIME = (2020, 1, 1, 0, 0, 0)
HOME = ".grader"
_ALWAYS = (
    "chardet==7.8.0",
    "click>=8.1",
    "jinja2>=3.1",
    "psutil>=5.9",
    "pydantic>=2.8",
    "pyyaml>=6.0",
)
_NOT_FOR_CHECKING = {"authoring", "bundled", "classroom", "review", "similarity"}


def write(files: Mapping[str, bytes], out: Path, zip_folder: str = "") -> None:
    """Write a zip if `out` is named like one, else a folder, which must hold no work yet."""
    place = real(out)
    if out.suffix.lower() == ".zip":
        if place.exists() and not _is_package(place):
            raise in_the_way(out)
        _write_zip({zip_folder + name: data for name, data in files.items()}, out)
        return
    if place.is_file() or (place.is_dir() and set(os.listdir(place)) - {".git"}):
        raise GraderError(f"{out} is in use, and nothing was changed. Choose a new --out.")
    write_folder(files, out)


def _is_package(path: Path) -> bool:
    """A kit that someone worked in and zipped again has other times."""
    if not path.is_file() or not path.stat().st_size:
        return path.is_file()
    try:
        with zipfile.ZipFile(path) as archive:
            entries = archive.infolist()
    except zipfile.BadZipFile:
        return False
    has_toolkit = any(one.filename.endswith(f"{HOME}/requirements.txt") for one in entries)
    return has_toolkit and all(one.date_time == _ZIP_TIME for one in entries)


def write_folder(files: Mapping[str, bytes], folder: Path) -> None:
    for name, data in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
        if _is_script(data):
            path.chmod(0o755)


def _write_zip(files: Mapping[str, bytes], path: Path) -> None:
    """The same files always make the same bytes. An earlier zip is replaced in one step."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f"{path.name}.{os.getpid()}.part")
    try:
        with zipfile.ZipFile(draft, "w") as archive:
            for name, data in sorted(files.items()):
                entry = zipfile.ZipInfo(name, _ZIP_TIME)
                entry.create_system = 3  # Unix, or the mode would be ignored.
                entry.external_attr = (stat.S_IFREG | (0o755 if _is_script(data) else 0o644)) << 16
                archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _is_script(data: bytes) -> bool:
    return data.startswith(b"#!")


def toolkit(assignment: Assignment) -> Files:
    """Laid out as an installed copy is, without the bundled assignments and their solutions."""
    files = {
        **_tree(PACKAGE, "grader", skip={"reports", *_NOT_FOR_CHECKING}),
        **_tree(TEMPLATES, "grader/reports", skip={"delivery"}),
        "requirements.txt": "".join(f"{line}\n" for line in requirements(assignment)).encode(),
    }
    for check in assignment.checks:
        if kind_of(check).has_tools:
            procedure: Any = assignment.procedures[check.name]
            files |= procedure.tools(assignment)
    return {f"{HOME}/{name}": data for name, data in files.items()}


def requirements(assignment: Assignment) -> list[str]:
    """Only the libraries that grading this assignment needs, and those that it allows."""
    needed = set(_ALWAYS).union(
        *(LANGUAGES[name].requirements for name in assignment.languages),
        *(kind_of(check).requirements for check in assignment.checks),
    )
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
