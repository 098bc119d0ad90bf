"""What to run, and what it may use."""

import os
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeAlias

from grader.locations import PACKAGE

# Our packages are left empty: their imports would slow the start and bloat every fork.
_BOOTSTRAP = """\
import os, sys
_, root, main = sys.argv
sys.modules["grader"] = type(sys)("grader")
sys.modules["grader"].__path__ = [root]
class EmptyPackages:
    def find_spec(name, path, target=None):
        folder = os.path.join(root, *name.split(".")[1:])
        if path == [os.path.dirname(folder)] and os.path.isdir(folder):
            spec = type(sys.__spec__)(name, None, is_package=True)
            spec.submodule_search_locations.append(folder)
            return spec
sys.meta_path.insert(0, EmptyPackages)
__import__(main, fromlist=["main"]).main()
"""

_WINDOWS_NEEDS = ("SYSTEMROOT", "SYSTEMDRIVE", "COMSPEC", "PATHEXT")


@dataclass(frozen=True)
class PythonMain:
    """The `main()` of a module of ours that imports only the standard library and its siblings.

    On Linux it is forked from a warm process, which calls the module's `warm_up()` once it is in
    repeated use.
    """

    module: str
    libraries: tuple[tuple[str, str], ...] = ()
    """Names and paths for the module's `import_libraries()`, which is called before the first fork
    in place of `warm_up()`. The warm process is then its own, so that no other fork has them."""

    @property
    def argv(self) -> list[str]:
        flags = ["-S", "-s", "-P", "-X", "utf8"]
        return [sys.executable, *flags, "-c", _BOOTSTRAP, str(PACKAGE), self.module]


Command: TypeAlias = Sequence[str] | PythonMain


@dataclass(frozen=True, kw_only=True)
class Policy:
    """Beside this, a process may read the system's programs and Python's standard library."""

    scratch: Path
    """Its working, home and temporary folder: the path of a `Scratch`."""
    readable: tuple[Path, ...] = ()
    """More files and folders to read and run, such as a JDK or another `Scratch`."""
    writable: tuple[Path, ...] = ()
    """More folders to write in."""
    hidden: tuple[Path, ...] = ()
    """Kept from it even where they lie inside a readable folder, such as the assignment's."""
    memory_mb: int = 256
    """Resident memory of all its processes together. A JVM needs its heap and about 150 more."""
    disk_mb: int = 64
    """What it may add to the scratch folder."""
    env: Mapping[str, str] = field(default_factory=dict)
    """Added to a clean environment."""

    def environment(self) -> dict[str, str]:
        folders = dict.fromkeys(("HOME", "USERPROFILE", "TMPDIR", "TEMP", "TMP"), str(self.scratch))
        return {**clean_environment(), **folders, **self.env}


def clean_environment() -> dict[str, str]:
    """The same on every machine, as far as programs can still start."""
    environment = {
        "PATH": "/usr/local/bin:/usr/bin:/bin",
        "LANG": "en_US.UTF-8" if sys.platform == "darwin" else "C.UTF-8",
        "TZ": "UTC",
        "PYTHONHASHSEED": "0",
        "PYTHONUTF8": "1",
    }
    inherited = ("PATH", *_WINDOWS_NEEDS) if sys.platform == "win32" else ("LD_LIBRARY_PATH",)
    return environment | {name: os.environ[name] for name in inherited if name in os.environ}
