"""Corrects an outline by what the instructor's tests did with the model."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from grader.authoring.assumptions import LONGEST_EXAMPLE
from grader.languages.outline import Example, Member, Outline, Seen
from grader.model.assignment import CONSTRUCTOR, FUNCTIONS

Calls = Mapping[tuple[str, str], Sequence[Seen]]
"""By the owner and the name of the member."""


def by_member(examples: Sequence[Example]) -> Calls:
    calls = defaultdict(list)
    tied = {key for example in examples for key in _tied(example)}
    for seen in (seen for example in examples for seen in example):
        key = seen.call.owner, seen.call.member
        calls[key].append(replace(seen, is_plain=False) if key in tied else seen)
    return dict(calls)


def _tied(example: Example) -> Iterator[tuple[str, str]]:
    """Methods that name an item which their object was made from. Others would lack that item."""
    made = {one.call.bind: one.call.args for one in example if one.call.member == CONSTRUCTOR}
    for call in (one.call for one in example if one.call.receiver):
        held = [one for one in made.get(call.receiver, ()) if isinstance(one, list | dict)]
        if any(isinstance(arg, str) and arg in items for arg in call.args for items in held):
            yield call.owner, call.member


def corrected(outline: Outline, calls: Calls) -> Outline:
    def members(owner: str, found: Sequence[Member]) -> tuple[Member, ...]:
        asked = (one for one in found if not one.if_called or (owner, one.name) in calls)
        return tuple(_member(one, calls.get((owner, one.name), ())) for one in asked)

    classes = tuple(
        replace(
            owner,
            members=members(owner.name, owner.members),
            constructor=next(iter(members(owner.name, [made])), None)
            if (made := owner.constructor)
            else None,
        )
        for owner in outline.classes
    )
    return replace(outline, classes=classes, functions=members(FUNCTIONS, outline.functions))


def _member(member: Member, calls: Sequence[Seen]) -> Member:
    if not calls:
        return member
    method = member.method
    counts = [len(one.call.args) for one in calls if not one.raised] or [len(method.params)]
    # A default that no test changes is the model's own business, and so is one that none uses.
    names = list(method.params)[: max(*counts, method.required)]
    types = max((one.types for one in calls), key=len)
    seen = dict(zip(names, types, strict=False))
    params = {name: _type(member, name, seen.get(name, "")) for name in names}
    returns = method.returns
    if member.name != CONSTRUCTOR and not member.result_stated:
        returns = next(filter(None, (one.returned for one in calls)), returns)
    unexplored = member.unexplored if not types else ""
    if not calls[0].result_counts:
        returns = "void"
    elif not calls[0].order_counts:
        unexplored = "the tests accept its results in any order"
    if "any" in seen.values() or not any(one.is_plain for one in calls):
        unexplored = "the tests pass it values that checks cannot make"
    elif all(len(repr(one.call.args)) > LONGEST_EXAMPLE for one in calls if one.is_plain):
        unexplored = "the tests pass it only very large values"
    method = replace(
        method,
        params=params,
        returns=returns,
        defaults={
            name: method.defaults[name] for name in names[min(counts) :] if name in method.defaults
        },
        keywords=tuple(name for name in method.keywords if name in params),
        changes=tuple(name for name in method.changes if name in params),
    )
    guessed = tuple(name for name in member.guessed if name in params and name not in seen)
    return replace(member, method=method, guessed=guessed, unexplored=unexplored)


def _type(member: Member, name: str, seen: str) -> str:
    declared = member.method.params[name]
    return seen if seen and (name in member.guessed or declared == "any") else declared
