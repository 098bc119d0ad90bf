"""Groups failures into causes, by the signs that they share.

A wrong count spreads: to other counts, to flags, and to every text that describes them. So a
failure is traced back to the call at which the state first went astray, and known by what went
wrong there. Text that is wrong while the state is right is known by the words that differ.
"""

import re
from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal

from grader.kinds import kind_of
from grader.model.outcomes import Drift, Evidence, Fault, Outcome, fault_id
from grader.model.report import Cause
from grader.scenarios.reference_states import family

TOKEN = re.compile(r"\d+(?:\.\d+)?|\w+|\\.|[^\w\s]")
NUMBER, ARGUMENT = "<number>", "<argument>"
Deviation = frozenset[tuple[str, str]]
"""What one call got wrong: families of accessors, each with the way in which it is off."""


@dataclass(frozen=True)
class Symptom:
    name: str
    """Depends on neither the language, nor the check, nor the particular values."""
    signs: tuple[Hashable, ...]
    direct: bool = True
    """False where the wrong value only follows from an earlier one."""
    stale: tuple[str, str] | None = None
    """Where a text failed to change: a name for that, and the text."""
    astray: frozenset[str] = frozenset()
    """The families of accessors that went wrong first."""
    vague: bool = False
    """It is not known at which step they did, so it may follow any cause that spoils them."""


def name_of(symptoms: Sequence[Symptom]) -> str:
    """The id of a cause, given the symptoms of its failures, lowest level first."""
    stale = [symptom.stale for symptom in symptoms if symptom.stale]
    # Stale text is whatever came before it, which differs from one student to the next.
    if len(stale) == len(symptoms) and len({text for _, text in stale}) > 1:
        return stale[0][0]
    return next((symptom for symptom in symptoms if symptom.direct), symptoms[0]).name


class Symptoms:
    """Reads a failure in the light of the others in its report."""

    def __init__(self, faults: Iterable[Fault]) -> None:
        evidence = [fault.evidence for fault in faults if fault.evidence]
        # An accessor that fails no check may differ where the handout leaves its value open.
        self._failing = {family(one.member) for one in evidence}
        self._wrong_results = {one.member for one in evidence if one.ending == "returned"}
        origins = [self._origin(one) for one in evidence if _is_state(one)]
        self._deviations = {_deviation(one) for one in origins if one and not one[0].compound}
        self._counted = {drift.family for one in evidence for drift in one.drifts}

    def of(self, fault: Fault) -> Symptom:
        evidence = fault.evidence
        if evidence is None:
            return Symptom(fault.id, (fault.id,))
        origin = self._origin(evidence)
        if origin and origin[0].compound:
            name = fault_id(origin[0].call)
            astray = frozenset(drift.family for drift in evidence.drifts)
            return Symptom(name, (name,), astray=astray, vague=True)
        if origin and (
            kin := [other for other in self._deviations if _akin(other, _deviation(origin))]
        ):
            return self._astray(evidence, origin, kin)
        member = family(evidence.member)
        if evidence.ending != "returned":
            place = fault.location if evidence.ending == "raised" else None
            name = fault_id(member, evidence.actual)
            return Symptom(name, (name, (evidence.actual, place), ("error", fault.actual)))
        if evidence.idle and not evidence.stale:
            return _not_idle(evidence.last_action, evidence)
        if member in self._counted and not evidence.drifts and not evidence.stale:
            return Symptom(fault_id(member), (member,), astray=frozenset({member}), vague=True)
        if evidence.actions and evidence.is_text:
            return _misworded(evidence)
        return Symptom(fault_id(member), (member,))

    def _origin(self, evidence: Evidence) -> list[Drift]:
        """The drifts that began at the call which the failure goes back to."""
        drifts = [drift for drift in evidence.drifts if drift.family in self._failing]
        counts = [drift for drift in drifts if not drift.flag]
        own = [one for one in drifts if one.end == 0 and one.family == family(evidence.member)]
        lasting = [one for one in counts if one.end == 0] or [one for one in drifts if one.end == 0]
        if not (own or lasting):
            return []
        start = min(drift.start for drift in own or lasting)
        while earlier := [drift.start for drift in counts if drift.start < start <= drift.end]:
            start = min(earlier)
        began = [drift for drift in drifts if drift.start == start]
        return [drift for drift in began if not drift.flag] or began

    def _astray(self, evidence: Evidence, origin: list[Drift], kin: list[Deviation]) -> Symptom:
        call = origin[0].call
        if origin[0].idle:
            symptom = _not_idle(call, evidence)
        else:
            parts = sorted(" ".join(part) for part in _deviation(origin))
            # A rule with the wrong threshold acts too soon in one place and too late in another.
            rule = [(call, _families(origin))] if _is_state(evidence) else []
            symptom = Symptom(fault_id(call, *parts), (*kin, *rule))
        # A call that gives the wrong answer and the wrong state has one fault.
        result = (family(call),) if call in self._wrong_results else ()
        signs = symptom.signs + result
        return Symptom(symptom.name, signs, direct=_is_state(evidence), astray=_families(origin))


def _is_state(evidence: Evidence) -> bool:
    member = family(evidence.member)
    return any(drift.family == member and drift.end == 0 for drift in evidence.drifts)


def _families(origin: list[Drift]) -> frozenset[str]:
    return frozenset(drift.family for drift in origin)


def _deviation(origin: list[Drift]) -> Deviation:
    return frozenset((drift.family, _way(drift)) for drift in origin)


def _way(drift: Drift) -> str:
    if drift.idle:
        return "not idle"
    if drift.flag:
        return "wrong"
    if drift.actual == "same":
        return "missed"
    return "extra" if drift.expected == "same" else "wrong"


def _akin(first: Deviation, second: Deviation) -> bool:
    return first <= second or second <= first


def _not_idle(call: str, evidence: Evidence) -> Symptom:
    """A call did something where it should have done nothing.

    One with no arguments but flags is refused for the object's state, as all its fellows are.
    """
    name = fault_id("not idle", "" if call in evidence.flag_actions else call)
    return Symptom(name, (name,))


def _misworded(evidence: Evidence) -> Symptom:
    member = family(evidence.member)
    arguments = set(evidence.argument_words)
    due, got = (TOKEN.findall(text.strip('"')) for text in (evidence.expected, evidence.actual))
    wording = " ".join(_general(got, arguments))
    stale = fault_id(member, "stale", evidence.last_action)
    missing = sorted(set(_general(Counter(due) - Counter(got), arguments)))
    stray = sorted(set(_general(Counter(got) - Counter(due), arguments)))
    name = fault_id(member, *missing, "for", *stray)

    signs: list[Hashable] = [name]
    if missing == [ARGUMENT]:
        # One wrong field shows in every text, yet a wrong word in one text says nothing of another.
        signs.append("wrong argument")
        name = fault_id(name, *_general(due, arguments))
    if missing != stray:
        telling = [word for word in missing if word == NUMBER or word.isalnum()]
        signs += [(member, "lacks", word) for word in telling if word not in stray]
        signs.append((member, "says", wording))
    if not evidence.stale or evidence.idle:
        return Symptom(name, tuple(signs))
    return Symptom(name, (*signs, stale), stale=(stale, wording))


def _general(tokens: Iterable[str], arguments: set[str]) -> list[str]:
    """Without the particulars: which name it was, and which number."""
    return [
        ARGUMENT if token in arguments else NUMBER if token[0].isdigit() else token
        for token in tokens
    ]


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
    typed = (one for one in lowest if not kind_of(one.outcome.check).explored)
    told = next((one for one in typed if _tells_the_same(one, shown)), shown)
    outcomes = sorted(_outcomes(group), key=lambda outcome: order[outcome.check.name])
    # A scenario's hint is about its rule, so it is no help with a fault that has its own summary.
    off_topic = told.fault.evidence and told.fault.summary != told.outcome.check.about
    return Cause(
        id=name_of([case.symptom for case in group.cases]),
        level=level,
        fault=replace(shown.fault, summary=told.fault.summary),
        hint="" if off_topic else told.outcome.check.hint,
        checks=tuple(outcome.check.name for outcome in outcomes),
        points=sum((outcome.check.points - outcome.score for outcome in outcomes), Decimal(0)),
        hidden=shown.outcome.check.hidden,
        suspects=shown.fault.suspects,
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
