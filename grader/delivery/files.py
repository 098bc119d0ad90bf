"""A package's files, held in memory until all of them are ready."""

import os
import stat
import zipfile
from collections.abc import Mapping
from pathlib import Path
from typing import TypeAlias

from grader.model.errors import GraderError

Files: TypeAlias = dict[str, bytes]
"""By relative path, with forward slashes."""

_ZIP_TIME = (2020, 1, 1, 0, 0, 0)


def write(files: Mapping[str, bytes], out: Path, zip_folder: str = "") -> None:
    """Write a zip if `out` is named like one, else a folder, which must hold no work yet."""
    if out.suffix.lower() == ".zip":
        _write_zip({zip_folder + name: data for name, data in files.items()}, out)
        return
    if out.is_file() or (out.is_dir() and set(os.listdir(out)) - {".git"}):
        raise GraderError(f"{out} is in use, and nothing was changed. Choose a new --out.")
    write_folder(files, out)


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
