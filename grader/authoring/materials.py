"""Reads the files and folders that an instructor gives to `grader new`."""

from collections.abc import Sequence
from pathlib import Path

from grader.intake.text import decode
from grader.languages import language_of, suffixes
from grader.languages.base import Language
from grader.languages.outline import Materials
from grader.model.errors import GraderError

_LARGEST_FILE = 1 << 20
_MOST_FILES = 200


def gather(
    reference: Path, starter: Path | None, tests: Sequence[Path]
) -> tuple[Language, Materials]:
    found = [one for path in files_in(reference) if (one := language_of(path.name))]
    if not found:
        known = " or ".join(suffixes())
        raise GraderError(
            f"{reference}: for a console program, add --input FILE with what is typed in one run. "
            f"Methods and functions can be checked only in a model whose name ends in {known}."
        )
    language = max(found, key=found.count)

    def sources(given: Path, others: Sequence[Path]) -> dict[Path, str]:
        """A folder may hold what another option names."""
        inner = [one.resolve() for one in others if one.resolve() != given.resolve()]
        inner = [one for one in inner if one.is_relative_to(given.resolve())]
        paths = [
            path
            for path in files_in(given)
            if path.name.endswith(language.suffix)
            if not any(map(path.resolve().is_relative_to, inner))
        ]
        if not paths:
            raise GraderError(f"{given}: give {language.title} source, as the model solution is.")
        if len(paths) > _MOST_FILES:
            raise GraderError(f"{given} has {len(paths)} source files. Give one assignment's.")
        return {path: read_text(path) for path in paths}

    solutions = [reference, *filter(None, [starter])]
    return language, Materials(
        model=sources(reference, [*solutions, *tests]),
        starter=sources(starter, [*solutions, *tests]) if starter else {},
        tests={path: text for one in tests for path, text in sources(one, solutions).items()},
        data={
            path.relative_to(one).as_posix(): path.read_bytes()
            for one in tests
            for path in files_in(one)
            if path.name.endswith(language.data_suffixes) and path.stat().st_size <= _LARGEST_FILE
        },
        read=read_text,
    )


def files_in(given: Path) -> list[Path]:
    """Leaves out what is hidden in a folder, such as a virtual environment."""
    if not given.is_dir():
        return [given]
    paths = sorted(path for path in given.iterdir() if not path.name.startswith("."))
    real = (path for path in paths if path.is_file() or (path.is_dir() and not path.is_symlink()))
    return [file for path in real for file in files_in(path)]


def read_text(path: Path) -> str:
    if path.stat().st_size > _LARGEST_FILE:
        raise GraderError(f"{path} is over 1 MB. Give a smaller file.")
    return decode(path.read_bytes()).text
