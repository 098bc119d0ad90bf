"""What a failure looks like from outside: the signs that it may share with others.

A wrong count spreads: to other counts, to flags, and to every text that describes them. So a
failure is traced back to the call at which the state first went astray, and known by what went
wrong there. Text that is wrong while the state is right is known by the words that differ.
"""

import re
from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeVar

from grader.model.outcomes import Drift, Evidence, Fault, fault_id
from grader.scenarios.reference_states import family

T = TypeVar("T")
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
    origin: tuple[Drift, ...] = ()
    """The drifts that began at the call which it goes back to."""
    vague: bool = False
    """It is not known at which step they did, so it may follow any cause that spoils them."""

    @property
    def exact_name(self) -> str:
        """It also tells how the values moved: `name` is the same for "reset" and for "up"."""
        if not self.origin or self.origin[0].idle:
            return self.name
        return fault_id(self.origin[0].call, *_movements(self.origin))

    def explains(self, other: "Symptom") -> bool:
        return bool(other.vague and self.astray & other.astray) or not set(self.signs).isdisjoint(
            other.signs
        )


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
        # A wrong flag moves words about. It does not account for other words.
        if (
            origin
            and origin[0].flag
            and evidence.is_text
            and not _is_state(evidence)
            and not _is_reordered(evidence)
        ):
            origin = []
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
        if evidence.actions and evidence.is_pattern:
            # It says too little of what is due, so it goes with any that says the same.
            says = member, "says", _wording(evidence)
            return Symptom(fault_id(member, evidence.expected), (says,), vague=True)
        if evidence.actions and evidence.is_text:
            return _misworded(evidence)
        if evidence.error:
            name = fault_id(member, evidence.error, evidence.call)
            return Symptom(name, ((member, evidence.error),))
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
        return Symptom(
            symptom.name,
            signs,
            direct=_is_state(evidence),
            astray=_families(origin),
            origin=tuple(origin),
        )


def _is_state(evidence: Evidence) -> bool:
    member = family(evidence.member)
    return any(drift.family == member and drift.end == 0 for drift in evidence.drifts)


def _families(origin: list[Drift]) -> frozenset[str]:
    return frozenset(drift.family for drift in origin)


def _deviation(origin: list[Drift]) -> Deviation:
    return frozenset((drift.family, _way(drift)) for drift in origin)


def _movements(origin: Iterable[Drift]) -> list[str]:
    """The same whichever accessor of a family moved, and whatever its fellows then held."""
    telling = {
        one.family: one
        for one in sorted(origin, key=lambda d: (d.actual != "same", d.actual, d.expected))
    }
    return sorted(
        f"{name} {'' if d.flag else (d.expected, d.actual)}" for name, d in telling.items()
    )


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
    wording = _wording(evidence)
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


def _is_reordered(evidence: Evidence) -> bool:
    due, got = (sorted(TOKEN.findall(text)) for text in (evidence.expected, evidence.actual))
    return due == got


def _wording(evidence: Evidence) -> str:
    words = TOKEN.findall(evidence.actual.strip('"'))
    return " ".join(_general(words, set(evidence.argument_words)))


def _general(tokens: Iterable[str], arguments: set[str]) -> list[str]:
    """Without the particulars: which name it was, and which number."""
    return [
        ARGUMENT if token in arguments else NUMBER if token[0].isdigit() else token
        for token in tokens
    ]


def grouped(failures: Sequence[T], symptoms: Mapping[T, Symptom]) -> list[list[T]]:
    """Those that share a sign, each with the next. The order of `failures` is kept."""
    groups: list[tuple[list[T], set[Hashable]]] = []
    for failure in sorted(failures, key=lambda one: symptoms[one].vague):
        symptom = symptoms[failure]
        explaining = (g for g, _ in groups if any(symptoms[one].explains(symptom) for one in g))
        if symptom.vague and (group := max(explaining, key=len, default=None)):
            group.append(failure)
            continue
        members, signs = [failure], set(symptom.signs)
        for joined in [one for one in groups if not one[1].isdisjoint(symptom.signs)]:
            groups.remove(joined)
            members += joined[0]
            signs |= joined[1]
        groups.append((members, signs))
    order = {failure: at for at, failure in enumerate(failures)}.__getitem__
    return sorted((sorted(group, key=order) for group, _ in groups), key=lambda g: order(g[0]))


def clarity(fault: Fault, symptom: Symptom) -> tuple[bool, bool, int, int]:
    """The clearest failure comes first: it shows the first wrong value, after the fewest calls."""
    evidence = fault.evidence
    if evidence is None:
        return False, False, 0, 0
    follows = bool(symptom.astray) and family(evidence.member) not in symptom.astray
    return symptom.vague or not symptom.direct, follows, len(evidence.actions), evidence.size
