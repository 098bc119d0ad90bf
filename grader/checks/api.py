"""`api` checks: the code builds, and has the classes and methods that were asked for."""

from dataclasses import dataclass, replace

from grader.kinds import CheckForm, Context
from grader.model.assignment import FUNCTIONS, Procedure
from grader.model.outcomes import Check, Fault, Finding, Outcome, failed, fault_id, passed
from grader.scenarios.members import require_class, slip_id, structure_fault
from grader.workspace import Workspace


@dataclass(frozen=True, kw_only=True)
class ApiForm(CheckForm):
    api: str | tuple[str, ...]
    """`builds`, `clean`, or names: `Class`, `Class.new`, `Class.method`, `function`."""

    def prepare(self, context: Context) -> Procedure:
        simple: dict[str, Procedure] = {"builds": Builds(), "clean": Clean()}
        if self.api in simple:
            return simple[self.api]
        parts: dict[str, tuple[str, str | None]] = {}
        for owner in context.api.classes:
            if owner != FUNCTIONS:
                parts[owner] = (owner, None)
            for member in context.api.members(owner):
                parts[f"{owner}.{member}".lstrip(".")] = (owner, member)
        names = (self.api,) if isinstance(self.api, str) else self.api
        if not names:
            context.complain(("api",), "Name at least one class or method.")
        choices = [*parts, *simple] if isinstance(self.api, str) else list(parts)
        return Declares(
            tuple(
                parts[name]
                for position, name in enumerate(names)
                if context.known(("api", position), "class or method", name, choices)
            )
        )


class Builds:
    def run(self, check: Check, workspace: Workspace) -> Outcome:
        workspace.program(check)
        if workspace.repaired and not workspace.repaired.compiled:
            return failed(check, workspace.repaired.fault)
        return passed(check)


class Clean:
    """Building needed no workaround. This is the one check that a slip costs."""

    def run(self, check: Check, workspace: Workspace) -> Outcome:
        slips = workspace.program(check).slips
        if not slips:
            return passed(check)
        fault = Fault(
            id=fault_id("slip", workspace.submission.language or ""),
            summary="The code builds only with a workaround",
            detail=" ".join(slip.message for slip in slips),
            location=slips[0].location,
        )
        return failed(check, fault, tuple(replace(slip, id=slip_id(slip)) for slip in slips))


@dataclass(frozen=True)
class Declares:
    parts: tuple[tuple[str, str | None], ...]

    def run(self, check: Check, workspace: Workspace) -> Outcome:
        program = workspace.program(check)
        faults: list[Fault] = []
        for owner, member in self.parts:
            require_class(program, owner)
            if (found := program.find(owner, member)).flaws:
                faults.append(structure_fault(owner, member, found))
        repaired = workspace.repaired
        if not faults and repaired and repaired.compiled and repaired.misspelt & set(self.parts):
            return failed(check, repaired.fault)
        if not faults:
            return passed(check)
        # A finding carries its fault's id, so a check that it blocks can name this one.
        findings = tuple(Finding(fault.detail, fault.location, id=fault.id) for fault in faults)
        detail = " ".join(fault.detail for fault in faults)
        return failed(check, replace(faults[0], detail=detail), findings)
