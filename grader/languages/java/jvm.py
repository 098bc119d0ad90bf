"""Starts the toolkit's own Java programs, which are built from src/ once for each JDK."""

import atexit
import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from grader import sandbox
from grader.languages.java.jdk import OLDEST, Jdk
from grader.languages.protocol import encode_line
from grader.locations import cache_folder
from grader.model.errors import GraderError
from grader.sandbox.policy import clean_environment

_SOURCES = Path(__file__).parent / "src"
_PACKAGE = "levelgrader"
_JAR_TIME = 1_000_000_000
"""The same for every build, so that an archive also fits the jar of a grader that raced."""
_TOOL_SECONDS = 300
"""For a step that takes a few seconds on an idle machine."""
OVERHEAD_MB = 256
"""What a JVM may use beside its heap."""

_COLLECTOR = (
    "-XX:+UseG1GC",  # The one that can map the JDK's modules, ready made, from an archive.
    "-XX:ParallelGCThreads=1",
    "-XX:ConcGCThreads=1",
    "-XX:G1ConcRefinementThreads=1",
)
_QUICK = (
    "-XX:+IgnoreUnrecognizedVMOptions",
    "-XX:+UnlockDiagnosticVMOptions",
    "-XX:ArchiveRelocationMode=0",  # Else every start rewrites the whole archive in memory.
    *_COLLECTOR,
    "-XX:TieredStopAtLevel=1",
    "-XX:-UsePerfData",
    "-XX:-BytecodeVerificationRemote",  # Every class comes straight from the compiler.
    "-Dsun.reflect.inflationThreshold=2147483647",
    "-Djdk.reflect.useNativeAccessorOnly=true",
)
_QUIET = (
    "-Xlog:disable",
    "-Xrs",  # Else SIGTERM looks like a call of System.exit.
    "-XX:+DisplayVMOutputToStderr",
    "-XX:+DisableAttachMechanism",
    "-XX:+SuppressFatalErrorMessage",
)
_SAME_EVERYWHERE = (
    "-Xss8m",
    "-Dfile.encoding=UTF-8",
    "-Duser.language=en",
    "-Duser.country=US",
    "-Duser.timezone=UTC",
    "-Dline.separator=\n",
    "-Djava.awt.headless=true",
)


@dataclass(frozen=True)
class Jvm:
    jdk: Jdk
    jar: Path
    archive: Path | None
    """Parsed classes (CDS), which halve the time that the compiler takes to start."""
    own_paths: tuple[Path, ...]
    libraries: tuple[Path, ...] = ()
    """Jars that code is compiled and run with."""

    @property
    def readable(self) -> tuple[Path, ...]:
        return (*self.own_paths, *self.libraries)

    @property
    def plain(self) -> "Jvm":
        return replace(self, libraries=())

    def with_libraries(self, jars: Sequence[Path]) -> "Jvm":
        return replace(self, libraries=(*self.libraries, *jars))

    def command(self, main: str, scratch: Path, heap_mb: int) -> list[str]:
        path = os.pathsep.join(map(str, (self.jar, *self.libraries)))
        return [*self.options(scratch, heap_mb), "-cp", path, f"{_PACKAGE}.{main}"]

    def options(self, scratch: Path, heap_mb: int) -> list[str]:
        """A command up to its class path, which must start with `jar` for the archive to fit."""
        return [
            str(self.jdk.java),
            *_QUICK,
            *_QUIET,
            *_SAME_EVERYWHERE,
            *([f"-XX:SharedArchiveFile={self.archive}"] if self.archive else []),
            f"-Xms{min(heap_mb, 48)}m",
            f"-Xmx{heap_mb}m",
            f"-Djava.io.tmpdir={scratch}",
            f"-Duser.home={scratch}",
        ]


@cache
def prepare(jdk: Jdk) -> Jvm:
    sources = {path.name: path.read_text("utf-8") for path in sorted(_SOURCES.glob("*.java"))}
    folder = cache_folder() / "java"
    key = hashlib.sha256(ascii((jdk.identity, folder, _QUICK, sources)).encode()).hexdigest()[:20]
    try:
        jar, archive = _cached(jdk, folder / f"{key}.jar", sources)
    except OSError:
        jar, archive = temporary_jar(), None
        _build_jar(jdk, jar, sources)
    if runs_as_another_user():
        jar, archive = Path(shutil.copyfile(jar, temporary_jar())), None
        jar.chmod(0o644)
    return Jvm(jdk, jar, archive, (*jdk.paths(), jar, *([archive] if archive else [])))


def runs_as_another_user() -> bool:
    """Without Landlock, root's submissions do, and so cannot reach root's cache."""
    if sys.platform != "linux" or os.geteuid() != 0 or os.environ.get("GRADER_ISOLATION"):
        return False
    return sandbox.isolation() != "confined"


def temporary_jar() -> Path:
    """A path that every user may read and no other may write, until this process ends."""
    folder, owner = tempfile.mkdtemp(prefix="grader-java-"), os.getpid()
    os.chmod(folder, 0o755)
    atexit.register(lambda: shutil.rmtree(folder, True) if os.getpid() == owner else None)
    return Path(folder, "grader.jar")


def _cached(jdk: Jdk, jar: Path, sources: dict[str, str]) -> tuple[Path, Path | None]:
    """Files appear whole or not at all, and graders that race build equal ones."""
    if os.pathsep in str(jar):
        raise OSError("a class path cannot name this folder")
    if not jar.is_file():
        cache_folder().mkdir(mode=0o700, parents=True, exist_ok=True)  # Answer keys lie there.
        jar.parent.mkdir(exist_ok=True)
        _build_jar(jdk, jar, sources)
    # A JVM ignores an archive once the jar's time has changed, as in a restored cache.
    archive = jar.with_suffix(f".{int(jar.stat().st_mtime)}.jsa")
    if not archive.is_file():
        with suppress(OSError):
            _build_archive(jdk, jar, archive, sources)
    return jar, archive if archive.is_file() and archive.stat().st_size else None


def _build_jar(jdk: Jdk, jar: Path, sources: dict[str, str]) -> None:
    import zipfile

    with tempfile.TemporaryDirectory(dir=jar.parent) as name:
        work = Path(name)
        for file, text in sources.items():
            (work / file).write_text(text, encoding="utf-8")
        options = ["-proc:none", "-XDstringConcat=inline", "-encoding", "UTF-8", "-d", "."]
        done = _run([jdk.javac, *(f"-J{flag}" for flag in _QUICK), *options, *sources], work)
        if done.returncode:
            said = (done.stdout + done.stderr).decode("utf-8", "replace").strip()
            raise GraderError(f"The JDK in {jdk.home} cannot build the grader's code:\n{said}")
        with zipfile.ZipFile(work / jar.name, "w") as out:
            for path in sorted(work.glob(f"{_PACKAGE}/*.class")):
                out.writestr(zipfile.ZipInfo(f"{_PACKAGE}/{path.name}"), path.read_bytes())
        os.utime(work / jar.name, (_JAR_TIME, _JAR_TIME))
        os.replace(work / jar.name, jar)


def _build_archive(jdk: Jdk, jar: Path, archive: Path, sources: dict[str, str]) -> None:
    """Leaves an empty file where this JDK makes no archives, so that it is tried only once."""
    import zipfile

    with tempfile.TemporaryDirectory(dir=jar.parent) as name, zipfile.ZipFile(jar) as own:
        work = Path(name)
        java: list[str | Path] = [jdk.java, *_COLLECTOR, "-XX:-UsePerfData", "-Xmx256m", "-cp", jar]
        preload = [*_QUICK, "-XX:DumpLoadedClassList=loaded", f"{_PACKAGE}.Compiler$Preload"]
        _run([*java, *preload], work, encode_line({"release": OLDEST, "files": sources}))
        with (work / "loaded").open("a", encoding="utf-8") as loaded:
            loaded.writelines(f"{entry.removesuffix('.class')}\n" for entry in own.namelist())
        dump = ["-Xshare:dump", "-XX:SharedClassListFile=loaded", "-XX:SharedArchiveFile=made"]
        made = work / "made"
        if _run([*java, *dump], work).returncode or not made.is_file():
            made = work / "empty"
            made.touch()
        os.replace(made, archive)


def _run(
    command: Sequence[str | Path], folder: Path, stdin: bytes = b""
) -> subprocess.CompletedProcess[bytes]:
    """Only the toolkit's own code is involved, so this needs no sandbox."""
    try:
        return subprocess.run(
            command,
            cwd=folder,
            env=clean_environment(),
            input=stdin,
            capture_output=True,
            timeout=_TOOL_SECONDS,
        )
    except subprocess.TimeoutExpired:
        raise GraderError(
            f"{command[0]} did not finish within {_TOOL_SECONDS:g} s. "
            "Try again, or set JAVA_HOME to another JDK."
        ) from None
    except OSError as error:
        raise GraderError(f"{command[0]} could not be run: {error.strerror}") from error
