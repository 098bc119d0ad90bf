"""The one folder that a sandboxed process may write in."""

import os
import tempfile
from pathlib import Path
from typing import Self

from grader.sandbox.removal import SCRATCH_PREFIX, remove_tree


class Scratch:
    """A private temporary folder. Close the processes that use it first."""

    def __init__(self) -> None:
        self.path = Path(tempfile.mkdtemp(prefix=SCRATCH_PREFIX)).resolve()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def write(self, name: str, data: bytes, executable: bool = False) -> Path:
        """Add a file by its relative path, before any process runs here."""
        # Sandboxed programs read names as UTF-8, whatever the grader's locale.
        path = self.path / os.fsdecode(name.encode("utf-8", "surrogateescape"))
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            path.write_bytes(data)
        except OSError as error:
            error.filename = str(path)  # A failed write names no file.
            raise
        if executable:
            path.chmod(0o755)
        return path

    def close(self) -> None:
        remove_tree(str(self.path))
