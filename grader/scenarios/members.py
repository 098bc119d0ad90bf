"""Faults of structure, which `api` checks report and other checks are blocked by."""

from collections.abc import Iterable
from dataclasses import replace

from grader.languages.base import Found, Program
from grader.model.assignment import CONSTRUCTOR, FUNCTIONS
from grader.model.outcomes import Blocked, Fault, Finding, fault_id


def label(owner: str, member: str | None) -> str:
    if member is None:
        return f"The class {owner}"
    if member == CONSTRUCTOR:
        return f"The constructor of {owner}"
    return f"The function {member}" if owner == FUNCTIONS else f"The method {member} of {owner}"


def structure_fault(owner: str, member: str | None, found: Found) -> Fault:
    problem = "is not declared as asked" if found.name else "is missing or cannot be used"
    return Fault(
        id=fault_id("structure", owner, member or "", problem),
        summary=f"{label(owner, member)} {problem}",
        detail=" ".join(flaw.message for flaw in found.flaws),
        location=next((flaw.location for flaw in found.flaws if flaw.location), None),
    )


def slip_id(slip: Finding) -> str:
    return fault_id("slip", slip.message)


def require_class(program: Program, owner: str) -> None:
    if owner != FUNCTIONS and (found := program.find(owner)).name is None:
        fault = structure_fault(owner, None, found)
        # A class in a file that does not compile is missing for that reason alone.
        if slip := next((flaw for flaw in found.flaws if flaw in program.slips), None):
            fault = replace(fault, id=slip_id(slip))
        raise Blocked(fault)


def require_members(program: Program, members: Iterable[tuple[str, str]]) -> None:
    """Raise `Blocked` for the first of these owners' members that cannot be called."""
    for owner, member in members:
        if (found := program.find(owner, member)).name is None:
            require_class(program, owner)
            raise Blocked(structure_fault(owner, member, found))
