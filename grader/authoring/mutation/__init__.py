"""Tests a suite by seeding faults into its Python reference, one at a time."""

from dataclasses import dataclass

from grader.authoring.mutation.equivalents import identity, read_equivalents
from grader.authoring.mutation.mutants import Mutant
from grader.authoring.mutation.trials import Bench
from grader.model.assignment import Assignment
from grader.model.errors import GraderError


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

    def text(self) -> str:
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
        return "\n\n".join(parts)


def try_mutants(assignment: Assignment, jobs: int | None = None) -> MutationResult:
    """Grade every mutant. `jobs` is the number of processes, by default one for each core."""
    listed = read_equivalents(assignment.equivalent_mutants)
    bench = Bench.of(assignment)
    if check := bench.first_loss(bench.reference):
        raise GraderError(f"The reference fails {check}, and so would every mutant. Mend it first.")
    mutants = bench.mutants()
    killers = bench.each(Bench.killer, mutants, jobs)
    alive = [mutant for mutant, killer in zip(mutants, killers, strict=True) if killer is None]
    survivors = tuple(mutant for mutant in alive if identity(mutant) not in listed)
    made, excused = set(map(identity, mutants)), set(map(identity, alive))
    return MutationResult(
        killed=len(mutants) - len(alive),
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
