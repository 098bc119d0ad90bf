"""Starts an assignment from a model solution."""

import os
import re
import tempfile
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path

from grader.authoring.drafts import drafts
from grader.authoring.outline import Outline
from grader.authoring.rehearsal import unsound_checks
from grader.authoring.schemas import write_schemas
from grader.intake.text import decode
from grader.languages import LANGUAGES
from grader.model.errors import GraderError

_LARGEST_REFERENCE = 1 << 20


@dataclass(frozen=True)
class Created:
    outline: Outline
    switched_off: Mapping[str, str]
    """The checks that are written as comments, each with the reason."""


def create(folder: Path, reference: Path) -> Created:
    """Write a working assignment into `folder`. No file that is there is ever replaced."""
    language = next((n for n, one in LANGUAGES.items() if one.suffix == reference.suffix), None)
    if language is None:
        suffixes = " or ".join(one.suffix for one in LANGUAGES.values())
        raise GraderError(f"{reference}: give a model solution whose name ends in {suffixes}.")
    if reference.stat().st_size > _LARGEST_REFERENCE:
        raise GraderError(f"{reference} is over 1 MB. Give the source file of a model solution.")
    text = decode(reference.read_bytes()).text
    read: Callable[[Path, str], Outline] = import_module(f"{__package__}.{language}_outline").read
    outline = read(reference, text)
    if not outline.functions and not any(one.members for one in outline.classes):
        reasons = "".join(f" {sentence}" for sentence in outline.left_out)
        raise GraderError(
            f"{reference} has no public method or function that checks can call.{reasons} "
            "For a whole program, write `run` checks instead."
        )

    copy = f"reference/{outline.file}"
    code = {copy: text, f"starter/{outline.file}": outline.starter}
    with tempfile.TemporaryDirectory() as trial:
        _write(drafts(_name(folder), outline, {}) | code, Path(trial))
        switched_off = unsound_checks(Path(trial), shown_as=reference)
    files = drafts(_name(folder), outline, switched_off) | code
    if (folder / copy).exists() and (folder / copy).samefile(reference):
        del files[copy]
    if taken := [name for name in files if os.path.lexists(folder / name)]:
        raise GraderError(f"{folder} already has {', '.join(taken)}. Choose another folder.")
    write_schemas(folder)
    _write(files, folder)
    return Created(outline, switched_off)


def _write(files: Mapping[str, str], folder: Path) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(content, encoding="utf-8", newline="\n")


def _name(folder: Path) -> str:
    return "-".join(re.findall(r"\w+", Path(os.path.abspath(folder)).name)) or "assignment"
