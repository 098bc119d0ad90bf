"""Find a JDK that can compile for the assignment's release."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from grader.model.errors import GraderError

OLDEST = 11
"""The oldest JDK that builds the toolkit's own Java code."""

_EXE = ".exe" if sys.platform == "win32" else ""


@dataclass(frozen=True)
class Jdk:
    home: Path
    version: int

    @property
    def java(self) -> Path:
        return self.home / "bin" / f"java{_EXE}"

    @property
    def javac(self) -> Path:
        return self.home / "bin" / f"javac{_EXE}"

    @property
    def identity(self) -> str:
        """Changes when the JDK is updated in place."""
        modules = (self.home / "lib" / "modules").stat()
        return f"{self.home} {modules.st_size} {modules.st_mtime_ns}"

    def paths(self) -> tuple[Path, ...]:
        """What a JVM reads. Linux distributions link parts of the JDK to other folders."""
        parts = (path for name in ("lib", "conf") for path in (self.home / name).rglob("*"))
        links = (path for path in (self.home / "conf", *parts) if path.is_symlink())
        linked = (*links, *self._conda_libraries())
        return (self.home, *(link.resolve() for link in linked if link.exists()))

    def _conda_libraries(self) -> list[Path]:
        """Conda's JDK, in lib/jvm, is linked with these. The system's may be missing or too old."""
        lib = self.home.parent
        if not (lib.parent / "conda-meta").is_dir():
            return []
        return [lib / name for name in ("libz.so.1", "libstdc++.so.6", "libgcc_s.so.1")]


def find_jdk(release: int = OLDEST) -> Jdk:
    """The first JDK in JAVA_HOME or on the PATH that is new enough."""
    return _search(max(release, OLDEST), os.environ.get("JAVA_HOME"), os.environ.get("PATH"))


@cache
def _search(needed: int, java_home: str | None, path: str | None) -> Jdk:
    rejected: dict[Path, str] = {}
    for home in _homes(java_home, path):
        jdk = Jdk(home, _version(home))
        if not jdk.java.is_file():
            rejected[home] = f"There is no Java in {home}."
        elif not jdk.javac.is_file():
            rejected[home] = f"The Java in {home} can run programs but has no compiler."
        elif jdk.version < needed:
            rejected[home] = f"The JDK in {home} is too old."
        else:
            return jdk
    raise GraderError(
        " ".join(
            (
                f"Grading Java needs a JDK, version {needed} or later, and none was found.",
                *rejected.values(),
                f"Install one ({_how_to_install()}), then put its bin folder on the PATH",
                "or set JAVA_HOME.",
            )
        )
    )


def _homes(java_home: str | None, path: str | None) -> Iterator[Path]:
    if java_home:
        yield Path(java_home.strip('"')).resolve()
    for tool in ("javac", "java"):
        for folder in (path or "").split(os.pathsep):
            if (found := shutil.which(tool, path=folder)) and (home := _home_of(Path(found))):
                yield home


def _home_of(tool: Path) -> Path | None:
    home = tool.resolve().parent.parent
    if (home / "release").is_file() or (home / "lib" / "modules").is_file():
        return home
    if sys.platform == "darwin" and tool.parent == Path("/usr/bin"):
        # Apple's stub is there with or without a JDK, and may open a dialog if it is run.
        answer = re.match(r"(/.+)", _output("/usr/libexec/java_home"))
    else:
        # A version manager's shim, or the launcher that Oracle's installer puts on the PATH.
        java = tool.with_stem("java")
        answer = re.search(r"java\.home = (.+)", _output(java, "-XshowSettings", "-version"))
    return Path(answer[1].strip()).resolve() if answer else None


def _output(*command: str | Path) -> str:
    try:
        done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, timeout=60)
    except (OSError, subprocess.TimeoutExpired):
        return ""
    return os.fsdecode(done.stdout + done.stderr)


def _version(home: Path) -> int:
    """The major version, or 0 if it is unknown. Java 8 calls itself 1.8."""
    try:
        text = (home / "release").read_text(encoding="utf-8", errors="replace")
    except OSError:
        text = _output(home / "bin" / f"java{_EXE}", "-version")  # Some builds lack the file.
    found = re.search(r'(?:^JAVA_VERSION="?| version ")(?:1\.)?(\d+)', text, re.MULTILINE)
    return int(found[1]) if found else 0


def _how_to_install() -> str:
    commands = {
        "darwin": "brew install --cask temurin",
        "win32": "winget install EclipseAdoptium.Temurin.21.JDK",
    }
    command = commands.get(sys.platform, "sudo apt install default-jdk")
    return f"from https://adoptium.net, or with `{command}`"
