"""Grades mutants as submissions, on every core."""

import multiprocessing
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from typing import Any, TypeVar

from grader import engine, intake
from grader.authoring.mutation.mutants import Mutant, mutants_of
from grader.checks import NOT_AUTOMATIC
from grader.checks.workspace import Workspace
from grader.classroom.pool import cores
from grader.model.assignment import Assignment
from grader.model.errors import GraderError
from grader.model.outcomes import Status
from grader.model.submission import Submission, SubmittedFile

T = TypeVar("T")

NOT_BEHAVIOUR = NOT_AUTOMATIC | {"source"}
"""A mutant that only a style rule objects to has still got past the suite."""


@dataclass(frozen=True)
class Bench:
    """A Python reference, and the assignment that its mutants are tried on."""

    assignment: Assignment
    reference: Submission

    @classmethod
    def of(cls, assignment: Assignment) -> "Bench":
        for path in assignment.references:
            reference = intake.read(path, assignment)
            if reference.language == "python" and not reference.refusal:
                return cls(assignment, reference)
        raise GraderError(
            f"Mutants are made of a Python reference, and {assignment.name} has none. "
            "Add one to `references`, or leave out --mutants."
        )

    def mutants(self) -> list[Mutant]:
        return [mutant for source in self.reference.sources for mutant in mutants_of(source)]

    def submission(self, mutant: Mutant) -> Submission:
        texts = {one.name: one.text for one in (*self.reference.extras, *self.reference.sources)}
        texts[mutant.file] = mutant.apply(texts[mutant.file])
        code = [SubmittedFile(name, text.encode()) for name, text in texts.items()]
        rest = [file for file in self.reference.files if not file.path.endswith(".py")]
        return intake.assemble("mutant", [*code, *rest], self.assignment)

    def first_loss(self, submission: Submission) -> str | None:
        """The name of the first check of behaviour that it fails. The rest are not run."""
        with Workspace(self.assignment, submission) as workspace:
            grading = engine.Grading(workspace)
            for check in self.assignment.checks:
                if check.kind not in NOT_BEHAVIOUR:
                    outcome = grading.outcome(check)
                    if outcome.status is Status.ERROR:
                        raise GraderError(f"{check.name} could not be run: {outcome.message}")
                    if outcome.status.lost:
                        return check.name
        return None

    def killer(self, mutant: Mutant) -> str | None:
        return self.first_loss(self.submission(mutant))

    def each(
        self, trial: Callable[["Bench", Mutant], T], mutants: Sequence[Mutant], jobs: int | None
    ) -> list[T]:
        """The trial's result for every mutant, in order."""
        jobs = min(jobs or cores(), len(mutants))
        if jobs <= 1:
            return [trial(self, mutant) for mutant in mutants]
        # A forked worker would share this process's sandbox.
        context = multiprocessing.get_context("spawn")
        with ProcessPoolExecutor(jobs, context, _set_up, (self, trial)) as pool:
            return list(pool.map(_try, mutants, chunksize=4))


_worker: dict[str, Any] = {}


def _set_up(bench: Bench, trial: Callable[[Bench, Mutant], Any]) -> None:
    _worker.update(bench=bench, trial=trial)


def _try(mutant: Mutant) -> Any:
    return _worker["trial"](_worker["bench"], mutant)
