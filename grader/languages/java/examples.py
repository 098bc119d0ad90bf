"""Turns the calls that Watcher.java noted into examples of the API."""

from collections.abc import Iterable, Mapping
from typing import Any

from grader.languages.outline import Example, Member, Outline, Seen
from grader.model.assignment import CONSTRUCTOR, FUNCTIONS
from grader.model.calls import Call, Handle
from grader.model.types import Type, as_key

_Members = Mapping[tuple[str, str], Member]


class _NotPlain(Exception):
    """An argument that no check could pass, such as a lambda."""


def examples(rows: Iterable[list[Any]], outline: Outline) -> list[Example]:
    """Calls that share objects make one example, whichever test or set-up method made them."""
    members = {(owner, one.name): one for owner, one in outline.members()}
    stories = _Stories(members, outline.file.removesuffix(".java") if outline.functions else None)
    for order, row in enumerate(rows):
        stories.add(order, *row)
    return stories.examples()


class _Stories:
    def __init__(self, members: _Members, library: str | None) -> None:
        self._members = members
        self._library = library
        self._all: list[list[tuple[int, Seen]]] = []
        self._made_otherwise: set[int] = set()
        self._objects: dict[int, tuple[str, list[tuple[int, Seen]]]] = {}
        """By number: its class and its calls so far. An object whose past is unknown is absent."""

    def add(
        self,
        order: int,
        owner: str,
        name: str,
        receiver: int | None,
        args: list[Any],
        result: int | None,
        raised: str | None,
    ) -> None:
        if name == CONSTRUCTOR and receiver:
            if receiver in self._objects and self._objects[receiver][0] == owner:
                return  # The constructor that this one began with says it all.
            self._forget(receiver)  # That was its superclass's constructor.
            receiver, result = None, receiver
        elif receiver:
            if receiver not in self._objects:
                self._add_implied_constructor(order, owner, receiver)
            owner = self._objects.get(receiver, (owner,))[0]
        owner = FUNCTIONS if owner == self._library else owner
        member = self._members.get((owner, name))
        involved = [receiver] if receiver else []
        try:
            if member is None or len(args) != len(member.method.params):
                raise _NotPlain
            types = member.method.parameters.values()
            values = [self._value(a, t, involved) for a, t in zip(args, types, strict=True)]
            if receiver and receiver not in self._objects:
                raise _NotPlain
        except _NotPlain:
            if receiver and (member is None or not member.is_accessor):
                self._objects.pop(receiver, None)
            self._made_otherwise.update(filter(None, (receiver, result)))
            return
        binds = result if result and not raised and result not in self._objects else None
        call = Call(owner, name, _name(receiver), tuple(values), _name(binds))
        story = self._joined(involved)
        story.append((order, Seen(call, raised=raised)))
        if binds:
            self._objects[binds] = (owner if name == CONSTRUCTOR else member.method.returns, story)

    def examples(self) -> list[Example]:
        ordered = (sorted(story, key=lambda pair: pair[0]) for story in self._all if story)
        return [tuple(seen for _, seen in story) for story in ordered]

    def _add_implied_constructor(self, order: int, owner: str, number: int) -> None:
        """The one that Java adds has no body to watch."""
        made = self._members.get((owner, CONSTRUCTOR))
        if made and not made.method.params and number not in self._made_otherwise:
            self.add(order, owner, CONSTRUCTOR, number, [], None, None)

    def _forget(self, number: int) -> None:
        if known := self._objects.pop(number, None):
            known[1].pop()

    def _joined(self, numbers: list[int]) -> list[tuple[int, Seen]]:
        if not numbers:
            self._all.append([])
            return self._all[-1]
        story = self._objects[numbers[0]][1]
        for other in [self._objects[number][1] for number in numbers]:
            if other is not story:
                story += other
                other.clear()
                moved = {n: (one[0], story) for n, one in self._objects.items() if one[1] is other}
                self._objects |= moved
        return story

    def _value(self, data: Any, type_: Type, involved: list[int]) -> Any:
        # Another overload may take as many arguments, or a type variable stand for another type.
        if not isinstance(data, dict) and not type_.accepts(data):
            raise _NotPlain
        match data:
            case list():
                items = type_.items(len(data))
                return [self._value(one, t, involved) for one, t in zip(data, items, strict=True)]
            case {"ref": number} if number in self._objects:
                involved.append(number)
                return Handle(f"o{number}")
            case {"map": entries} if all(isinstance(entry, list) for entry in entries):
                return {
                    as_key(self._value(key, type_.key, involved)): self._value(
                        item, type_.value, involved
                    )
                    for key, item in entries
                }
            case {"fields": fields} if type_.name == "record" and {*type_.words} <= {*fields}:
                return self._value([fields[word] for word in type_.words], type_, involved)
            case dict():
                raise _NotPlain
        return data


def _name(number: int | None) -> str | None:
    return f"o{number}" if number else None
