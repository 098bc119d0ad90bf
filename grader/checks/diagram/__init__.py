"""`diagram` checks: a UML class diagram, read from draw.io's model of it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from pathlib import PurePosixPath
from typing import TypeVar

from grader.checks.diagram.drawing import read_drawing
from grader.checks.diagram.expected import Expected, read_member, read_relation
from grader.checks.diagram.judging import judge_abstract, judge_members, judge_relation
from grader.checks.diagram.match_classes import ClassMatch, Judgement, Remark
from grader.intake.names import lookalikes, verify_path
from grader.kinds import CheckForm, Context, Where
from grader.model.assignment import Procedure
from grader.model.outcomes import (
    Blocked,
    Check,
    Fault,
    Finding,
    Location,
    Outcome,
    failed,
    fault_id,
    needs_review,
    passed,
)
from grader.model.submission import SubmittedFile
from grader.workspace import Workspace

_DRAWINGS = (".pdf", ".drawio", ".xml", ".png", ".jpg", ".jpeg", ".svg")
_CENT = Decimal("0.01")
_Read = TypeVar("_Read")


@dataclass(frozen=True, kw_only=True)
class DiagramForm(CheckForm):
    diagram: str
    """The file that students hand in: a PDF from draw.io, or a .drawio file."""
    classes: tuple[str, ...] = ()
    members: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """By class, in UML's notation. `any` in place of a name leaves it to the student."""
    abstract: tuple[str, ...] = ()
    """Each a class, or `Class.operation`."""
    relations: tuple[str, ...] = ()
    """Sentences such as `Car aggregates 4 Wheel`."""
    partial_credit: bool = False
    """Each item has an equal share of the points. Otherwise any mistake costs them all."""

    def __post_init__(self) -> None:
        verify_path(self.diagram)
        if not (self.classes or any(self.members.values()) or self.abstract or self.relations):
            raise ValueError("A diagram check needs classes, members, abstract or relations")

    def prepare(self, context: Context) -> Procedure:
        def each(
            where: Where, texts: Sequence[str], read: Callable[[str], _Read]
        ) -> Iterator[_Read]:
            for index, text in enumerate(texts):
                try:
                    yield read(text)
                except ValueError as error:
                    context.complain((*where, index), str(error))

        abstract = (text.removesuffix("()").partition(".") for text in self.abstract)
        expected = Expected(
            classes=self.classes,
            members=tuple(
                (name, member)
                for name, texts in self.members.items()
                for member in each(("members", name), texts, read_member)
            ),
            abstract=tuple((name, operation) for name, _, operation in abstract),
            relations=tuple(each(("relations",), self.relations, read_relation)),
        )
        return DiagramCheck(self.diagram, expected, self.partial_credit)


@dataclass(frozen=True)
class DiagramCheck:
    path: str
    expected: Expected
    partial_credit: bool

    @property
    def deliverables(self) -> tuple[str, ...]:
        return (self.path,)

    def run(self, check: Check, workspace: Workspace) -> Outcome:
        file = self._find(check, workspace)
        if isinstance(file, Outcome):
            return file
        drawing = read_drawing(file.data)
        if isinstance(drawing, str):
            return needs_review(check, f"{file.path} {drawing}, so a TA marks it.")
        # The other checks tell a misnamed class from an extra one, and a member's proper box.
        siblings = [
            procedure
            for procedure in workspace.assignment.procedures.values()
            if isinstance(procedure, DiagramCheck) and procedure.path == self.path
        ]
        cast = ClassMatch(drawing, sum((each.expected for each in siblings), Expected()))
        remarks = list(self._remarks(cast))
        if self is siblings[0] and cast.unasked:
            names = ", ".join(box.name for box in cast.unasked)
            remarks.append(Remark(Judgement.COMMENT, "unasked", f"Not asked for: {names}."))
        return self._outcome(check, remarks, Location(file.path))

    def _find(self, check: Check, workspace: Workspace) -> SubmittedFile | Outcome:
        files = workspace.submission.files
        drawings = [file for file in files if file.path.casefold().endswith(_DRAWINGS)]
        found = lookalikes(self.path, drawings) or (drawings if len(files) == 1 else [])
        # In another format it may be a leftover draft, unless there is nothing else.
        suffix = PurePosixPath(self.path).suffix.casefold()
        if found and (found[0].path.casefold().endswith(suffix) or len(drawings) == 1):
            if found[0].path != self.path:
                workspace.notice(check, f"{found[0].path} was graded as {self.path}")
            return found[0]
        if drawings:
            names = ", ".join(file.path for file in drawings[:5])
            return needs_review(check, f"There is no {self.path}. A TA looks for it in: {names}.")
        summary = f"{self.path} is missing"
        detail = f"The submission has no {self.path}, nor any other PDF or picture."
        raise Blocked(Fault(id=fault_id("missing", self.path), summary=summary, detail=detail))

    def _remarks(self, cast: ClassMatch) -> Iterator[Remark]:
        for name in self.expected.classes:
            yield cast.judge_class(name)
        for name in dict.fromkeys(name for name, _ in self.expected.members):
            yield from judge_members(cast, name, self.expected.members_of(name))
        for name, operation in self.expected.abstract:
            yield judge_abstract(cast, name, operation)
        for relation in self.expected.relations:
            yield judge_relation(cast, relation)

    def _outcome(self, check: Check, remarks: list[Remark], location: Location) -> Outcome:
        def having(verdict: Judgement) -> list[Remark]:
            return [remark for remark in remarks if remark.verdict is verdict]

        def findings(costs: Mapping[str, Decimal]) -> tuple[Finding, ...]:
            by_id = {remark.id: remark.message for remark in remarks}
            return tuple(
                Finding(message, location, costs.get(id, Decimal(0)), id)
                for id, message in by_id.items()
            )

        wrong, unsure = having(Judgement.WRONG), having(Judgement.UNSURE)
        if unsure and (self.partial_credit or not wrong):
            return needs_review(check, _joined(unsure), findings({}))
        if not wrong and having(Judgement.RIGHT):
            return passed(check, findings=findings({}))

        # With nothing right either, all that the check asks about is absent.
        wrong = wrong or having(Judgement.MOOT)
        items = len(remarks) - len(having(Judgement.COMMENT))
        costs = {}
        for id in dict.fromkeys(remark.id for remark in wrong):
            weight = sum(remark.weight for remark in wrong if remark.id == id)
            share = (check.points * weight / items).quantize(_CENT, "ROUND_UP")
            costs[id] = share if self.partial_credit else check.points
        # A missing class is one cause, whichever checks it fails.
        fault = Fault(
            id=fault_id(self.path, wrong[0].id),
            summary=wrong[0].message.partition(". ")[0].removesuffix("."),
            detail=_joined(wrong),
            location=location,
        )
        score = max(Decimal(0), check.points - sum(costs.values()))
        return failed(check, fault, findings(costs), score)


def _joined(remarks: Sequence[Remark]) -> str:
    return " ".join(dict.fromkeys(remark.message for remark in remarks))
