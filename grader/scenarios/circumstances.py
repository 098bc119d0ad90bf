"""What a check's other scenarios add to the one that is shown. Nothing is run for it."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from grader.model.assignment import CONSTRUCTOR, Api
from grader.model.calls import Call
from grader.scenarios.reference_states import amount, family, shape
from grader.scenarios.replay import Played
from grader.scenarios.scenario import Scenario

_LEAST_FAILURES = 6
"""Fewer could share a flag's value by chance."""


class Miss(NamedTuple):
    """A wrong value, without the particulars of its scenario."""

    action: str
    member: str
    expected: str
    actual: str
    is_wording: bool
    """Words are telling. A wrong number or flag looks alike under many causes."""


class Circumstances(NamedTuple):
    other_origins: dict[str, tuple[str, ...]]
    """By check: the other causes that its scenarios fail by."""
    when: dict[str, str]
    """By cause."""


def of(origins: Mapping[str, str], played: Mapping[str, Played], api: Api) -> Circumstances:
    """`origins` has the cause of each check."""
    misses = {name: dict(_misses(played[name])) for name in origins}
    shown: dict[Miss, set[str]] = defaultdict(set)
    for name, origin in origins.items():
        if failure := played[name].failure:
            shown[misses[name][failure.number]].add(origin)

    others: dict[str, tuple[str, ...]] = {}
    failing: dict[str, list[tuple[Scenario, Miss]]] = {origin: [] for origin in origins.values()}
    for name, origin in origins.items():
        found: dict[str, None] = {}
        for number, miss in misses[name].items():
            # One that looks like no other cause's failure is taken for its own check's.
            [owner] = shown[miss] if len(shown[miss]) == 1 else [origin]
            if miss.is_wording:
                found[owner] = None
            failing[owner].append((played[name].scenarios[number], miss))
        others[name] = tuple(one for one in found if one != origin)
    return Circumstances(others, {one: _when(failing[one], played, api) for one in failing})


def _misses(played: Played) -> Iterator[tuple[int, Miss]]:
    for number, mismatch in enumerate(played.mismatches):
        if mismatch:
            scenario, at = played.scenarios[number], mismatch.index
            reply = played.traces[number].replies[at]
            is_wording = isinstance(reply, str) and amount(reply) is None
            yield number, Miss(*_question(scenario, at), _summary(reply), is_wording)


def _summary(value: object) -> str:
    return repr(value) if type(value) is int else shape(value)


def _question(scenario: Scenario, at: int) -> tuple[str, str, str]:
    action = next((n for n in range(at, -1, -1) if not scenario.expectation(n).look), at)
    expected = _summary(scenario.expectation(at).scalar)
    return scenario.calls[action].member, family(scenario.calls[at].member), expected


@lru_cache(maxsize=4096)
def _questions(scenario: Scenario) -> frozenset[tuple[str, str, str]]:
    return frozenset(_question(scenario, at) for at in scenario.expectations)


def _when(failing: list[tuple[Scenario, Miss]], played: Mapping[str, Played], api: Api) -> str:
    """A flag that all its failures share, where the same question went right with the other."""
    flags = [dict(_flags(scenario.calls[0], api)) for scenario, _ in failing]
    if len(flags) < _LEAST_FAILURES:
        return ""
    shared = {
        name: value
        for name, value in flags[0].items()
        if all(one.get(name) is value for one in flags)
    }
    questions = {miss[:3] for _, miss in failing}

    def is_right_with(name: str, value: bool) -> bool:
        return any(
            not questions.isdisjoint(_questions(scenario))
            for one in played.values()
            for scenario, mismatch in zip(one.scenarios, one.mismatches, strict=False)
            if not mismatch and (name, value) in _flags(scenario.calls[0], api)
        )

    parts = [
        f"{name} is {str(value).lower()}"
        for name, value in shared.items()
        if is_right_with(name, not value)
    ]
    return f"only when {' and '.join(parts)}" if parts else ""


def _flags(call: Call, api: Api) -> Iterator[tuple[str, bool]]:
    names = api.classes[call.owner].constructor if call.member == CONSTRUCTOR else None
    return (
        (name, arg) for name, arg in zip(names or (), call.args, strict=False) if type(arg) is bool
    )
