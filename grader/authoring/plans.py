"""What a new assignment explores, within which assumptions, and what it leaves unchecked."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from grader.authoring.assumptions import Example, Inferred, infer
from grader.authoring.watched import Calls
from grader.languages.outline import ClassOutline, Effect, Member, Outline
from grader.model.assignment import CONSTRUCTOR, FUNCTIONS


@dataclass(frozen=True)
class Exploration:
    name: str
    owner: str | None
    calls: tuple[Member, ...]
    watched: tuple[Member, ...]
    constructor: Member | None = None
    examples: Mapping[str, list[list[Any]]] = field(default_factory=dict)
    assume: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    guessed: tuple[str, ...] = ()
    derived: tuple[Member, ...] = ()
    """Methods that return another object of the class. A typed scenario reads its accessors."""

    @property
    def makes(self) -> tuple[Member, ...]:
        """Every call that takes arguments from the exploration."""
        return (*self.calls, self.constructor) if self.constructor else self.calls

    def check_name(self, member: Member) -> str:
        return ".".join(filter(None, ("test", self.owner, member.name)))

    def unvaried(self) -> "Exploration":
        """Keeps to the examples, where there are some."""
        names = [one.name for one in self.makes if one.method.params and one.name in self.examples]
        fixed = {name: {**self.assume.get(name, {}), "vary": False} for name in names}
        rest = {k: rules for k, rules in self.assume.items() if k.partition(".")[0] not in fixed}
        return replace(self, assume=rest | fixed)


def explorations(outline: Outline, calls: Calls) -> tuple[Exploration, ...]:
    planned = (_assuming(one, calls) for one in _possible_explorations(outline))
    return tuple(one for one in planned if one.watched)


def _assuming(exploration: Exploration, calls: Calls) -> Exploration:
    inferred = []
    for member in exploration.makes:
        method = member.method
        seen = calls.get((exploration.owner or FUNCTIONS, member.name), ())
        examples = [
            Example(one.call.args, one.raised is not None)
            for one in seen
            if one.is_plain and method.required <= len(one.call.args) <= len(method.params)
        ]
        found = infer(member.name, method, examples)
        if not calls and Effect.RAISES in member.effects:
            found = _with_refusals(found)
        inferred.append(found)
    assume = {name: rules for one in inferred for name, rules in one.assume.items()}

    def shows_something(member: Member) -> bool:
        may_raise = assume.get(member.name, {}).get("raises") != "never"
        return may_raise or member.method.has_result or Effect.PRINTS in member.effects

    return replace(
        exploration,
        watched=tuple(filter(shows_something, exploration.watched)),
        examples={name: rows for one in inferred for name, rows in one.examples.items()},
        assume=assume,
        guessed=tuple(sentence for one in inferred for sentence in one.guessed),
    )


def _with_refusals(found: Inferred) -> Inferred:
    """With no tests to go by, a model that throws on purpose says itself which numbers it takes."""
    assume = {
        name: kept
        for name, rules in found.assume.items()
        if (kept := {key: rule for key, rule in rules.items() if key not in ("raises", "range")})
    }
    return replace(found, assume=assume, guessed=found.guessed if assume else ())


def remarks(outline: Outline, planned: Sequence[Exploration]) -> list[str]:
    """What the instructor should look at."""
    members = [member for _, member in outline.members()]
    said = list(outline.left_out)
    if guesses := dict.fromkeys(f"{n}: {m.method.params[n]}" for m in members for n in m.guessed):
        said.append(f"Check the guessed types in assignment.yaml: {', '.join(guesses)}.")
    if attributes := [member.name for member in members if member.method.attribute]:
        said.append(f"Students must use these attribute names: {', '.join(attributes)}.")
    said += [f"{m.name} is not explored: {m.unexplored}." for m in members if m.unexplored]
    if names := ", ".join(_unwatched(outline, planned)):
        said.append(
            f"Only your tests check these, as they show no plain value: {names}."
            if outline.tests
            else f"Nothing checks what these do, as they show no plain value: {names}. "
            "Give tests with --tests, or write `steps` checks for them."
        )
    if names := ", ".join(_refusing(planned)):
        said.append(f"Students must throw wherever the model does, in: {names}.")
    # Each starts with the member's name, and many end alike.
    alike: dict[str, dict[str, None]] = {}
    for why in (why for one in planned for why in one.guessed):
        name, _, rest = why.partition(" ")
        alike.setdefault(rest, {})[name] = None
    said += [f"{'Each of ' * (len(who) > 1)}{', '.join(who)} {rest}" for rest, who in alike.items()]
    return list(dict.fromkeys(said))


def _refusing(planned: Sequence[Exploration]) -> dict[str, None]:
    return {
        member.name: None
        for one in planned
        for member in one.makes
        if Effect.RAISES in member.effects and "raises" not in one.assume.get(member.name, {})
    }


def _unwatched(outline: Outline, planned: Sequence[Exploration]) -> list[str]:
    """The methods and functions of which no exploration would see a fault."""
    seen = {
        (one.owner or FUNCTIONS, member.name)
        for one in planned
        for member in (
            *one.watched,
            *one.derived,
            *(m for m in one.calls if Effect.CHANGES in m.effects),
        )
    }
    return [
        one.name
        for owner, one in outline.members()
        if (owner, one.name) not in seen and one.name != CONSTRUCTOR and not one.unexplored
    ]


def _possible_explorations(outline: Outline) -> Iterator[Exploration]:
    # An argument that is an object is built from plain values alone.
    names = {one.name for one in outline.classes}
    plain = {
        one.name
        for one in outline.classes
        if one.constructor and not (one.constructor.unexplored or _uses(one.constructor, names))
    }

    def can_call(member: Member) -> bool:
        return not (member.unexplored or _uses(member, names - plain))

    def shows_value(member: Member) -> bool:
        return member.is_observable and names.isdisjoint(member.method.result.mentions())

    for owner in outline.classes:
        members = list(filter(can_call, owner.members))
        if owner.constructor and can_call(owner.constructor):
            own = [one for one in members if not one.method.static]
            calls = tuple(one for one in own if not one.is_accessor)
            watched = tuple(filter(shows_value, own))
            # Apart from the methods, so that a fault in one of them is not put down to it.
            if shows_value(made := owner.constructor):
                yield Exploration(f"{owner.name}.{made.name}", owner.name, (), (made,), made)
            derived = tuple(one for one in own if not outline.tests and _derives(owner, one))
            yield Exploration(owner.name, owner.name, calls, watched, made, derived=derived)
        for member in members:
            if member.method.static and shows_value(member):
                yield Exploration(f"{owner.name}.{member.name}", owner.name, (member,), (member,))
    for member in outline.functions:
        if can_call(member) and shows_value(member):
            yield Exploration(member.name, None, (member,), (member,))


def _derives(owner: ClassOutline, member: Member) -> bool:
    """Whether it makes an object like its own, from values that are safe to make up."""
    numbers = {"int", "float"}
    return (
        member.method.returns == owner.name
        and any(one.is_accessor and one.method.returns != owner.name for one in owner.members)
        and set(member.method.params.values()) <= {*numbers, owner.name}
        and owner.constructor is not None
        and set(owner.constructor.method.params.values()) <= numbers
    )


def _uses(member: Member, classes: set[str]) -> bool:
    return not classes.isdisjoint(re.findall(r"\w+", " ".join(member.method.params.values())))
