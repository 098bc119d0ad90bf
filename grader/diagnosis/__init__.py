"""Groups failures into causes."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal

from grader.checks.changes import family
from grader.diagnosis.symptoms import Symptom, Symptoms, name_of
from grader.model.outcomes import Fault, Outcome
from grader.model.report import Cause


@dataclass(frozen=True)
class _Case:
    outcome: Outcome
    fault: Fault
    symptom: Symptom


@dataclass(eq=False)
class _Group:
    """Failures that share a sign, each with the next."""

    cases: list[_Case]
    signs: set[Hashable]
    followers: list[Outcome] = field(default_factory=list)
    """They cost points here, and have no say in how the cause reads."""

    def explains(self, symptom: Symptom) -> bool:
        if symptom.vague and any(case.symptom.astray & symptom.astray for case in self.cases):
            return True
        return not self.signs.isdisjoint(symptom.signs)


def find_causes(lost: Sequence[Outcome]) -> tuple[Cause, ...]:
    """Group failed and blocked outcomes, which come in the order of the levels.

    Public checks are grouped, named and shown as if there were no hidden ones. A hidden check
    may then follow a public cause, and a blocked check follows the check that blocks it.
    """
    faulty = [(outcome, outcome.fault) for outcome in lost if outcome.fault]
    order = {outcome.check.name: at for at, (outcome, _) in enumerate(faulty)}
    failures = [pair for pair in faulty if pair[0].blocked_by not in order]

    public = _cases([pair for pair in failures if not pair[0].check.hidden])
    groups = _grouped([case for case in public if not case.symptom.vague], order)
    groups += _grouped(
        _unclaimed([one for one in public if one.symptom.vague], groups, order), order
    )
    if len(public) < len(failures):
        hidden = [case for case in _cases(failures) if case.outcome.check.hidden]
        groups += _grouped(_unclaimed(hidden, groups, order), order)

    group_of = {outcome.check.name: group for group in groups for outcome in _outcomes(group)}
    for outcome, _ in faulty:
        if outcome.blocked_by in group_of:
            group = group_of[outcome.check.name] = group_of[outcome.blocked_by]
            group.followers.append(outcome)
    groups.sort(key=lambda group: order[group.cases[0].outcome.check.name])
    return tuple(_cause(group, order) for group in groups)


def _cases(failures: Sequence[tuple[Outcome, Fault]]) -> list[_Case]:
    symptoms = Symptoms(fault for _, fault in failures)
    return [_Case(outcome, fault, symptoms.of(fault)) for outcome, fault in failures]


def _grouped(cases: Sequence[_Case], order: dict[str, int]) -> list[_Group]:
    groups: list[_Group] = []
    for case in cases:
        merged = _Group([case], set(case.symptom.signs))
        for group in [one for one in groups if not one.signs.isdisjoint(case.symptom.signs)]:
            groups.remove(group)
            merged.cases += group.cases
            merged.signs |= group.signs
        merged.cases.sort(key=lambda one: order[one.outcome.check.name])
        groups.append(merged)
    return groups


def _unclaimed(cases: Sequence[_Case], groups: list[_Group], order: dict[str, int]) -> list[_Case]:
    """Let each case follow the first group that explains it, and return the rest."""
    groups = sorted(groups, key=lambda group: order[group.cases[0].outcome.check.name])
    rest = []
    for case in cases:
        if group := next((one for one in groups if one.explains(case.symptom)), None):
            group.followers.append(case.outcome)
        else:
            rest.append(case)
    return rest


def _outcomes(group: _Group) -> list[Outcome]:
    return [*(case.outcome for case in group.cases), *group.followers]


def _cause(group: _Group, order: dict[str, int]) -> Cause:
    level = group.cases[0].outcome.check.level
    lowest = sorted(
        (one for one in group.cases if one.outcome.check.level == level), key=_obscurity
    )
    shown = lowest[0]
    # A typed check names the rule, where an exploration can only say what it watches.
    typed = (one for one in lowest if one.outcome.check.kind != "explore")
    told = next((one for one in typed if _tells_the_same(one, shown)), shown)
    outcomes = sorted(_outcomes(group), key=lambda outcome: order[outcome.check.name])
    # A scenario's hint is about its rule, so it does not help with a slip that has its own summary.
    off_topic = told.fault.evidence and told.fault.summary != told.outcome.check.about
    return Cause(
        id=name_of([case.symptom for case in group.cases]),
        level=level,
        fault=replace(shown.fault, summary=told.fault.summary),
        hint="" if off_topic else told.outcome.check.hint,
        checks=tuple(outcome.check.name for outcome in outcomes),
        points=sum((outcome.check.points - outcome.score for outcome in outcomes), Decimal(0)),
        hidden=shown.outcome.check.hidden,
    )


def _tells_the_same(case: _Case, shown: _Case) -> bool:
    one, other = case.symptom, shown.symptom
    alike = one.name == other.name or (bool(one.astray) and one.astray == other.astray)
    return alike and _obscurity(case)[:2] == _obscurity(shown)[:2]


def _obscurity(case: _Case) -> tuple[bool, bool, int]:
    """The clearest failure shows the value that went wrong first, after the fewest calls."""
    evidence, symptom = case.fault.evidence, case.symptom
    if evidence is None:
        return False, False, 0
    follows = bool(symptom.astray) and family(evidence.member) not in symptom.astray
    return not symptom.direct, follows, len(evidence.actions)
