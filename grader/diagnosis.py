"""Groups failures into causes."""

from collections.abc import Sequence
from decimal import Decimal

from grader.model.outcomes import Outcome
from grader.model.report import Cause


def find_causes(lost: Sequence[Outcome]) -> tuple[Cause, ...]:
    """Group failed and blocked outcomes, which come in the order of the levels.

    A blocked check joins the check that blocks it, even a public one if it is hidden itself.
    """
    groups: dict[tuple[str, bool], list[Outcome]] = {}
    group_of: dict[str, list[Outcome]] = {}
    for outcome in lost:
        if outcome.fault is None:
            continue
        evidence = outcome.fault.evidence
        key = (evidence.member if evidence else outcome.fault.id, outcome.check.hidden)
        group = group_of.get(outcome.blocked_by or "") or groups.setdefault(key, [])
        group.append(outcome)
        group_of[outcome.check.name] = group
    return tuple(
        Cause(
            id=fault.id,
            level=group[0].check.level,
            fault=fault,
            hint=group[0].check.hint,
            checks=tuple(one.check.name for one in group),
            points=sum((one.check.points - one.score for one in group), Decimal(0)),
            hidden=group[0].check.hidden,
        )
        for group in groups.values()
        if (fault := group[0].fault)
    )
