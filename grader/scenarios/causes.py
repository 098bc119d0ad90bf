"""Failures to causes: which belong together, and which of them the student is shown."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal

from grader.kinds import kind_of
from grader.model.outcomes import Fault, Outcome
from grader.model.report import Cause
from grader.scenarios.symptoms import Symptom, Symptoms, clarity, grouped, name_of


@dataclass(frozen=True, eq=False)
class _Case:
    outcome: Outcome
    fault: Fault
    symptom: Symptom


@dataclass(eq=False)
class _Group:
    cases: list[_Case]
    outcomes: list[Outcome] = field(default_factory=list)
    """The checks whose points it gives back."""

    @property
    def id(self) -> str:
        return self.cases[0].fault.origin or name_of([case.symptom for case in self.cases])


def find_causes(lost: Sequence[Outcome]) -> tuple[Cause, ...]:
    """Group failed and blocked outcomes, which come in the order of the levels.

    Public checks are grouped, named and shown as if there were no hidden ones. A hidden check
    may then follow a public cause, and a blocked check follows the check that blocks it. A check
    that fails by several causes counts for the last: only then do its points come back.
    """
    faulty = [(outcome, outcome.fault) for outcome in lost if outcome.fault]
    order = {outcome.check.name: at for at, (outcome, _) in enumerate(faulty)}
    failures = [pair for pair in faulty if pair[0].blocked_by not in order]

    groups = _grouped(_cases([pair for pair in failures if not pair[0].check.hidden]))
    # An unwritten method is due at the first check that waits for it, whichever reports it.
    due: dict[str, tuple[int, int]] = {}
    for outcome, fault in failures:
        for position, one in enumerate(fault.other_origins * (fault.origin in fault.other_origins)):
            due.setdefault(one, (order[outcome.check.name], position))

    def first_need(group: _Group) -> tuple[int, int]:
        return due.get(group.id) or (order[group.cases[0].outcome.check.name], 0)

    groups.sort(key=first_need)
    shown = {group: _clearest(group) for group in groups}
    places = {group.id: at for at, group in enumerate(groups)}
    for at, group in enumerate(groups):
        for case in group.cases:
            others = () if case is shown[group] else case.fault.other_origins
            groups[max([at, *(places.get(one, 0) for one in others)])].outcomes.append(case.outcome)

    unexplained = []
    has_hidden = any(outcome.check.hidden for outcome, _ in failures)
    for case in (one for one in _cases(failures * has_hidden) if one.outcome.check.hidden):
        awaited = [places[one] for one in case.fault.other_origins if one in places]
        if found := groups[max(awaited)] if awaited else _explaining(case.symptom, groups):
            found.outcomes.append(case.outcome)
        else:
            unexplained.append(case)
    for group in _grouped(unexplained):
        group.outcomes = [case.outcome for case in group.cases]
        shown[group] = _clearest(group)

    group_of = {outcome.check.name: group for group in shown for outcome in group.outcomes}
    for outcome, _ in faulty:
        if outcome.blocked_by in group_of:
            group = group_of[outcome.check.name] = group_of[outcome.blocked_by]
            group.outcomes.append(outcome)
    return tuple(
        _cause(group, shown[group], faulty[first_need(group)[0]][0].check.level, order)
        for group in sorted(shown, key=first_need)
    )


def _cases(failures: Sequence[tuple[Outcome, Fault]]) -> list[_Case]:
    symptoms = Symptoms(fault for _, fault in failures)
    return [_Case(outcome, fault, symptoms.of(fault)) for outcome, fault in failures]


def _grouped(cases: Sequence[_Case]) -> list[_Group]:
    """By their origin, where it was found while the submission ran, and else by their symptoms."""
    signs = {
        case: Symptom(origin, (origin,)) if (origin := case.fault.origin) else case.symptom
        for case in cases
    }
    return [_Group(group) for group in grouped(cases, signs)]


def _explaining(symptom: Symptom, groups: Sequence[_Group]) -> _Group | None:
    """The one group that shares a sign with it. Of several, that with most that look the same."""
    sharing = [g for g in groups if any(case.symptom.explains(symptom) for case in g.cases)]
    same = {
        g: sum(case.symptom.exact_name == symptom.exact_name for case in g.cases) for g in sharing
    }
    best = max(sharing, key=same.__getitem__, default=None)
    return best if best and (same[best] or len(sharing) == 1) else None


def _clearest(group: _Group) -> _Case:
    """Of its lowest level. Among equals a typed check, which can name the rule."""
    level = group.cases[0].outcome.check.level
    return min(
        (case for case in group.cases if case.outcome.check.level == level),
        key=lambda one: (clarity(one.fault, one.symptom), kind_of(one.outcome.check).explored),
    )


def _cause(group: _Group, shown: _Case, level: str, order: dict[str, int]) -> Cause:
    check, fault = shown.outcome.check, shown.fault
    outcomes = sorted(group.outcomes, key=lambda outcome: order[outcome.check.name])
    on_topic = _is_about_its_rule(shown)
    return Cause(
        id=group.id,
        level=level,
        fault=fault,
        hint=check.hint if on_topic or check.hidden else "",
        rule=check.about if on_topic and check.about != fault.summary else "",
        when=fault.when,
        suspects=fault.suspects,
        checks=tuple(outcome.check.name for outcome in outcomes),
        points=sum((outcome.check.points - outcome.score for outcome in outcomes), Decimal(0)),
        hidden=check.hidden,
    )


def _is_about_its_rule(case: _Case) -> bool:
    """Not where it crashed, or had gone wrong on the way there."""
    symptom = case.symptom
    began_earlier = any(drift.start < -1 for drift in symptom.origin) and not symptom.direct
    return not (case.fault.is_off_topic or began_earlier)
