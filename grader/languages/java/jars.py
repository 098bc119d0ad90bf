"""The jars that code needs: the assignment's own, else those that a kit or the system has."""

import hashlib
import io
import os
import re
import zipfile
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from grader.languages.java.jvm import runs_as_another_user, temporary_jar
from grader.locations import PACKAGE, cache_folder
from grader.model.assignment import Assignment
from grader.model.errors import GraderError

_PACKED = Path(__file__).parent / "jars"
"""Only the toolkit in a kit or an autograder has this folder."""
FOLDERS = (_PACKED, Path("/usr/share/java"))
_LICENCES = Path("/usr/share/doc")


class _Library(NamedTuple):
    title: str
    used: str
    """Matches code that needs it."""
    classes: tuple[str, ...]
    """Jars that hold all of these supply it."""
    jars: str
    debian: str
    """The package to install, then those that it brings along."""
    download: str


_JUPITER = _Library(
    "JUnit 5",
    r"\borg\.junit\.jupiter\b",
    ("org/junit/jupiter/engine/JupiterTestEngine", "org/junit/platform/launcher/Launcher"),
    "junit-jupiter-api junit-jupiter-engine junit-jupiter-params junit-platform-commons "
    "junit-platform-engine junit-platform-launcher opentest4j apiguardian-api univocity-parsers",
    "junit5 libopentest4j-java libapiguardian-java libunivocity-parsers-java",
    "junit-platform-console-standalone",
)
_LIBRARIES = (
    _JUPITER,
    _Library(
        "JUnit 4",
        r"\borg\.junit\.(?!jupiter|platform)|\bjunit\.framework\b",
        ("org/junit/runner/JUnitCore", "org/hamcrest/Matcher"),
        "junit4 hamcrest",
        "junit4 libhamcrest-java",
        "junit and hamcrest",
    ),
    _Library(
        "Hamcrest",
        r"\borg\.hamcrest\b",
        ("org/hamcrest/Matchers",),
        "hamcrest",
        "libhamcrest-java",
        "hamcrest",
    ),
    _Library(
        "AssertJ",
        r"\borg\.assertj\b",
        ("org/assertj/core/api/Assertions",),
        "assertj-core byte-buddy",
        "libassertj-core-java libbyte-buddy-java",
        "assertj-core and byte-buddy",
    ),
)


def uses_jupiter(code: Sequence[str]) -> bool:
    return any(re.search(_JUPITER.used, text) for text in code)


@lru_cache(maxsize=8)
def listed(assignment: Assignment) -> tuple[Path, ...]:
    """Copies, since a submission cannot read the assignment's folder."""
    return tuple(_copy(assignment.resources[name]) for name in _entries(assignment))


def for_tests(assignment: Assignment, code: Sequence[str]) -> tuple[Path, ...]:
    """What these tests need beside the jars that are `listed`."""
    return tuple(map(_reachable, _from_outside(assignment, code)))


def for_toolkit(assignment: Assignment, code: Sequence[str]) -> dict[str, bytes]:
    """The same with their licences for a package, by their paths in its toolkit."""
    folder = _PACKED.resolve().relative_to(PACKAGE.resolve().parent).as_posix()
    files = {jar.name: jar for jar in _from_outside(assignment, code)}
    for library in _not_supplied(assignment, code):
        for package in library.debian.split():
            files[f"{package}.licence.txt"] = _LICENCES / package / "copyright"
    return {f"{folder}/{name}": one.read_bytes() for name, one in files.items() if one.is_file()}


@lru_cache(maxsize=8)
def _entries(assignment: Assignment) -> dict[str, frozenset[str]]:
    entries = {}
    for name in assignment.languages["java"].jars:
        try:
            with zipfile.ZipFile(io.BytesIO(assignment.resources[name])) as jar:
                entries[name] = frozenset(jar.namelist())
        except (zipfile.BadZipFile, ValueError, NotImplementedError):
            raise GraderError(f"{name}, under `jars`, is not a jar. Download it again.") from None
    return entries


def _not_supplied(assignment: Assignment, code: Sequence[str]) -> Iterator[_Library]:
    held = _entries(assignment).values()
    for library in _LIBRARIES:
        supplied = all(any(f"{name}.class" in jar for jar in held) for name in library.classes)
        if not supplied and any(re.search(library.used, text) for text in code):
            yield library


def _from_outside(assignment: Assignment, code: Sequence[str]) -> list[Path]:
    needed = _not_supplied(assignment, code)
    return list(dict.fromkeys(jar for library in needed for jar in _installed(library)))


def _installed(library: _Library) -> list[Path]:
    for folder in FOLDERS:
        paths = [folder / f"{name}.jar" for name in library.jars.split()]
        if all(path.is_file() for path in paths):
            return paths
    raise GraderError(
        f"The tests need {library.title}, which was not found. Install it with "
        f"`sudo apt install {library.debian.split()[0]}`, or get {library.download} from Maven "
        "Central and list each file under `languages: java: jars:` in assignment.yaml."
    )


@cache
def _reachable(jar: Path) -> Path:
    """A submission cannot read the toolkit's folder."""
    return _copy(jar.read_bytes()) if jar.parent == _PACKED else jar.resolve()


def _copy(data: bytes) -> Path:
    path = cache_folder() / "java" / f"{hashlib.sha256(data).hexdigest()[:20]}.library.jar"
    if not runs_as_another_user() and os.pathsep not in str(path):
        try:
            if not path.is_file():
                draft = path.with_suffix(f".{os.getpid()}")
                draft.write_bytes(data)
                draft.replace(path)
            return path
        except OSError:
            pass  # The cache is read-only or full.
    path = temporary_jar().with_name(path.name)
    path.write_bytes(data)
    path.chmod(0o644)
    return path
