"""What tools leave beside a student's work. What is known by its name is never read or counted."""

from collections.abc import Iterable

from grader.intake.entries import Entry
from grader.model.submission import SubmittedFile

_FOLDERS = frozenset(
    {
        *("__macosx", ".trashes", ".spotlight-v100", ".fseventsd", "$recycle.bin"),
        *(".git", ".hg", ".svn"),
        *(".venv", "site-packages", "conda-meta", "node_modules", ".tox", ".gradle"),
        *("__pycache__", ".pytest_cache", ".mypy_cache", ".ruff_cache", ".hypothesis"),
        *(".idea", ".vscode", ".vs", ".settings", ".metadata", ".history", ".ipynb_checkpoints"),
        *(".grader", "grader-report"),
    }
)
_FILES = frozenset({".ds_store", "thumbs.db", "desktop.ini", "module-info.java", "pyvenv.cfg"})
_PREFIXES = ("._", "~$", ".#", ".~lock.")
_SUFFIXES = ("~", ".swp")

_ENVIRONMENT_MARKERS = frozenset({"pyvenv.cfg", "conda-meta"})
# Only an environment's own folders go: beginners often save their work inside one.
_ENVIRONMENT_FOLDERS = frozenset(
    {"bin", "dlls", "etc", "include", "lib", "lib64", "library", "scripts", "share", "ssl"}
)


def is_clutter(name: str, in_environment: bool = False, keep_git: bool = False) -> bool:
    """Whether a file or folder of this name is clutter."""
    name = name.lower()
    if name == ".git":
        return not keep_git
    return (
        name in _FOLDERS
        or name in _FILES
        or name.startswith(_PREFIXES)
        or name.endswith(_SUFFIXES)
        or (in_environment and name in _ENVIRONMENT_FOLDERS)
    )


def is_launcher(file: SubmittedFile) -> bool:
    """The script that starts the grader in a student's kit. Only its first lines tell."""
    return file.path.endswith(".py") and b"level-grader: launcher" in file.data[:200]


def is_environment(names: Iterable[str]) -> bool:
    """Whether a folder that holds these names is a virtual environment, whatever it is called."""
    return not _ENVIRONMENT_MARKERS.isdisjoint(names)


def without_clutter(entries: Iterable[Entry], keep_git: bool = False) -> list[Entry]:
    entries = list(entries)
    environments = {
        tuple(parts[:depth])
        for parts in (entry.path.split("/") for entry in entries if entry.kind != "unsafe")
        for depth, part in enumerate(parts)
        if part in _ENVIRONMENT_MARKERS
    }

    def wanted(entry: Entry) -> bool:
        parts = tuple(entry.path.split("/"))
        return not any(
            is_clutter(
                part,
                part.lower() in _ENVIRONMENT_FOLDERS and parts[:depth] in environments,
                keep_git,
            )
            for depth, part in enumerate(parts)
        )

    return [entry for entry in entries if entry.kind == "unsafe" or wanted(entry)]
