"""Which submissions share a cause, or findings of one rule."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from decimal import Decimal

from grader.classroom.records import Record
from grader.classroom.store import Store
from grader.model.outcomes import Finding, Location, Outcome, Outcomes, Status, Suspect, fault_id
from grader.model.report import Cause
from grader.render import wording
from grader.scoring import score


@dataclass(frozen=True, kw_only=True)
class Occurrence:
    """A fault as one submission has it, whatever TAs have done about it."""

    id: str
    title: str
    detail: str
    points: Decimal
    hidden: bool
    suspects: tuple[Suspect, ...]
    cause: Cause | None = None
    check: str = ""
    findings: tuple[Finding, ...] = ()
    """Of `check`, where it is no cause."""

    @property
    def place(self) -> Suspect | None:
        """Where a comment stands. For a hidden check, even a line would tell of its inputs."""
        return self.suspects[0] if self.suspects and not self.hidden else None

    @property
    def can_be_overruled(self) -> bool:
        return bool(self.cause or self.points)


def occurrences(outcomes: Outcomes) -> dict[str, Occurrence]:
    """By id. A check whose findings cost points of their own is split by rule."""
    found: list[Occurrence] = []
    itemised = set()
    for outcome in outcomes.checks:
        failed = outcome.status is Status.FAILED
        if failed and not outcome.check.hidden and any(each.points for each in outcome.findings):
            itemised.add(outcome.check.name)
        if outcome.check.name in itemised or not outcome.status.lost:
            found += _of_findings(outcome)
    repair = outcomes.repair and outcomes.repair.fault
    causes = [
        _of_cause(cause)
        for cause in score(outcomes).causes
        if cause.fault == repair or not itemised.issuperset(cause.checks)
    ]
    return {each.id: each for each in causes + found}


def _of_cause(cause: Cause) -> Occurrence:
    where = cause.fault.location
    return Occurrence(
        id=cause.id,
        title=wording.heading(cause),
        detail=wording.detail(cause.fault),
        points=cause.points,
        hidden=cause.hidden,
        suspects=cause.suspects or Suspect.at([where] if where else []),
        cause=cause,
    )


def _of_findings(outcome: Outcome) -> list[Occurrence]:
    check = outcome.check
    by_rule = defaultdict(list)
    for finding in outcome.findings:
        if finding.points or finding.staff_only or (finding.location and finding.location.line):
            by_rule[finding.id.partition(":")[0]].append(finding)
    return [
        Occurrence(
            id=fault_id("findings", check.name, rule),
            title=f"{check.name}: {findings[0].message}",
            detail=wording.counted(len(findings), "finding"),
            points=min(_cost(findings), check.points if outcome.status.lost else Decimal(0)),
            hidden=check.hidden,
            suspects=Suspect.at(_locations(findings)),
            check=check.name,
            findings=tuple(findings),
        )
        for rule, findings in by_rule.items()
    ]


def _cost(findings: list[Finding]) -> Decimal:
    return sum((each.points for each in findings), Decimal(0))


def _locations(findings: list[Finding]) -> list[Location]:
    return [each.location for each in findings if each.location]


Sharers = list[tuple[Record, Occurrence]]


def typical(sharers: Sharers) -> tuple[Record, Occurrence]:
    """One that has the commonest title."""
    titles = Counter(fault.title for _, fault in sharers)
    return max(sharers, key=lambda pair: titles[pair[1].title])


class FaultIndex:
    """Reading a class's outcomes takes seconds, so each is read again only after a regrade."""

    def __init__(self) -> None:
        self._known: dict[str, tuple[tuple[str, str], dict[str, Occurrence]]] = {}

    def read(self, store: Store) -> dict[str, Sharers]:
        found = defaultdict(list)
        for record in store.records():
            if record.summary:
                for fault in self._of(store, record).values():
                    found[fault.id].append((record, fault))
        return dict(found)

    def _of(self, store: Store, record: Record) -> dict[str, Occurrence]:
        graded = (record.basis, record.digest)
        known = self._known.get(record.id)
        # After an error there is no basis, and the next run may find something else.
        if not (known and known[0] == graded and record.basis):
            known = self._known[record.id] = graded, occurrences(store.outcomes(record.id))
        return known[1]
