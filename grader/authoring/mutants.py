"""Tests a suite by seeding faults into its reference, one at a time."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from grader import engine, intake
from grader.checks.run import RunCheck
from grader.classroom import pool
from grader.intake.text import decode
from grader.kinds import kind_of
from grader.languages import LANGUAGES, language_of
from grader.languages.base import Language, Mutant
from grader.model.assignment import Assignment, Form
from grader.model.errors import GraderError
from grader.model.outcomes import Status
from grader.model.submission import SourceFile, Submission, SubmittedFile
from grader.spec.documents import read_form
from grader.workspace import Workspace

Identity = tuple[str, str, str]
UNBUILT = ""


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


def mutated_language(reference: Submission) -> Language | None:
    """A whole program is in no language of the assignment's, so its files decide."""
    found = [LANGUAGES.get(reference.language or "")]
    if not reference.language:
        found = [language_of(file.path) for file in reference.files]
    return next((one for one in found if one and one.has_mutants and not reference.refusal), None)


@dataclass(frozen=True)
class Bench:
    """A reference, and the assignment that its mutants are tried on."""

    assignment: Assignment
    reference: Submission
    language: Language

    @classmethod
    def of(cls, assignment: Assignment) -> "Bench":
        for path in assignment.references:
            reference = intake.read(path, assignment)
            if language := mutated_language(reference):
                if not reference.language:
                    code = (one for one in reference.files if one.path.endswith(language.suffix))
                    sources = tuple(SourceFile(one.path, decode(one.data).text) for one in code)
                    reference = replace(reference, sources=sources)
                return cls(assignment, reference, language)
        able = " or ".join(one.title for one in LANGUAGES.values() if one.has_mutants)
        raise GraderError(
            f"Mutants are made of a {able} reference, and {assignment.name} has none. "
            "Add one to `references`, or leave out --mutants."
        )

    def mutants(self) -> list[Mutant]:
        made = (one for source in self.reference.sources for one in self.language.mutants(source))
        return [mutant for mutant in made if not self._rewords_a_prompt(mutant)]

    def _rewords_a_prompt(self, mutant: Mutant) -> bool:
        """That is no fault where prompts are free."""
        runs = (one for one in self.assignment.procedures.values() if isinstance(one, RunCheck))
        cases = [case for run in runs if "prompts" in run.compare.ignore for case in run.cases]
        lines, language = (mutant.was, mutant.becomes), self.language
        if not cases or len({_bare(language.code_only(line)) for line in lines}) > 1:
            return False
        was, becomes = (
            {found[0].strip("'\"") for found in re.finditer(language.string, line)}
            for line in lines
        )
        pieces = (piece for text in was - becomes for piece in re.split(r"\\.|\{.*?\}|%\w", text))
        words = max(pieces, key=len, default="").strip()
        printed = any(case.reads and words in case.reads.text for case in cases)
        return bool(words) and printed and not any(words in repr(case.prints) for case in cases)

    def submission(self, mutant: Mutant) -> Submission:
        texts = {one.name: one.text for one in (*self.reference.extras, *self.reference.sources)}
        texts[mutant.file] = mutant.apply(texts[mutant.file])
        code = [SubmittedFile(name, text.encode()) for name, text in texts.items()]
        rest = [
            file for file in self.reference.files if not file.path.endswith(self.language.suffix)
        ]
        return intake.assemble("mutant", [*code, *rest], self.assignment)

    def first_loss(self, submission: Submission) -> str | None:
        """The name of the first check of behaviour that it fails. The rest are not run."""
        with Workspace(self.assignment, submission) as workspace:
            grading = engine.Grading(workspace)
            for check in self.assignment.checks:
                if kind_of(check).behaviour:
                    outcome = grading.outcome(check)
                    if outcome.status is Status.ERROR:
                        raise GraderError(f"{check.name} could not be run: {outcome.message}")
                    if outcome.status is Status.BLOCKED and not submission.language:
                        return UNBUILT
                    if outcome.status.lost:
                        return check.name
        return None

    def killer(self, mutant: Mutant) -> str | None:
        """`UNBUILT` for one that a compiler refuses, which says nothing of the suite."""
        submission = self.submission(mutant)
        if submission.language and not self.language.compiles(self.assignment, submission):
            return UNBUILT
        return self.first_loss(submission)


@dataclass(frozen=True)
class MutationResult:
    killed: int
    equivalent: int
    """Survivors that the assignment lists, with a reason."""
    survivors: tuple[Mutant, ...]
    """Those that it does not."""
    stale: tuple[str, ...]
    """Entries of that list which excuse no survivor."""

    @property
    def sound(self) -> bool:
        return not (self.survivors or self.stale)

    def paragraphs(self) -> list[str]:
        """What is wrong, and last the counts."""
        total = self.killed + self.equivalent + len(self.survivors)
        parts = [mutant.diff() for mutant in self.survivors]
        if self.survivors:
            parts.append(
                "Add a check that each of these fails. If no fair check can, list the mutant "
                "with the reason in the file that `equivalent_mutants` names."
            )
        if self.stale:
            parts.append("\n".join(self.stale))
        parts.append(
            f"{total} mutants: {self.killed} killed, {self.equivalent} listed as equivalent, "
            f"{len(self.survivors)} survived"
        )
        return parts


def try_mutants(assignment: Assignment, jobs: int | None = None) -> MutationResult:
    """Grade every mutant. `jobs` is the number of processes, by default one for each core."""
    listed = read_equivalents(assignment.equivalent_mutants)
    bench = Bench.of(assignment)
    if (check := bench.first_loss(bench.reference)) is not None:
        raise GraderError(
            f"The reference fails {check or 'to build'}, and so would every mutant. Fix it first."
        )
    mutants = bench.mutants()
    killers = list(pool.in_order(bench.killer, mutants, jobs))
    alive = [mutant for mutant, killer in zip(mutants, killers, strict=True) if killer is None]
    survivors = tuple(mutant for mutant in alive if identity(mutant) not in listed)
    made, excused = set(map(identity, mutants)), set(map(identity, alive))
    return MutationResult(
        killed=len(mutants) - len(alive) - killers.count(UNBUILT),
        equivalent=len(alive) - len(survivors),
        survivors=survivors,
        stale=tuple(
            f"{assignment.equivalent_mutants}: "
            f"{'a check kills' if key in made else 'the reference no longer gives'} "
            f"the mutant {entry}. Remove its entry."
            for key, entry in listed.items()
            if key not in excused
        ),
    )
