"""The file that lists mutants which no fair check can tell from the reference."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from grader.authoring.mutation.mutants import Mutant
from grader.model.assignment import Form
from grader.spec.documents import read_form

Identity = tuple[str, str, str]


@dataclass(frozen=True, kw_only=True)
class Equivalent(Form):
    in_: str
    """The function, as a survivor's diff names it."""
    was: str
    """The line as it stands in the reference."""
    becomes: str | tuple[str, ...]
    """The line as mutated, or several that share a reason."""
    because: str

    def __post_init__(self) -> None:
        if not self.because.strip():
            raise ValueError("say under `because` why no check can tell the difference")


@dataclass(frozen=True, kw_only=True)
class EquivalentsFile(Form):
    format: Literal[1]
    equivalent: tuple[Equivalent, ...] = ()


def read_equivalents(path: Path | None) -> dict[Identity, str]:
    """Each listed mutant, with words that point to its entry."""
    entries = read_form(path, EquivalentsFile).equivalent if path else ()
    return dict(pair for entry in entries for pair in _listed(entry))


def identity(mutant: Mutant) -> Identity:
    """Free of line numbers and layout, so that it outlasts edits elsewhere."""
    return mutant.scope, _bare(mutant.was), _bare(mutant.becomes)


def _listed(entry: Equivalent) -> Iterator[tuple[Identity, str]]:
    for becomes in (entry.becomes,) if isinstance(entry.becomes, str) else entry.becomes:
        yield (entry.in_, _bare(entry.was), _bare(becomes)), f"in {entry.in_}: {becomes}"


def _bare(code: str) -> str:
    return re.sub(r"\s+", "", code).replace("'", '"')
