"""Runs an instructor's JUnit tests on a copy of the model that notes the calls made on it."""

import json
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from tree_sitter import Node

from grader.languages.java.declarations import (
    TYPES,
    callables_of,
    is_finished,
    parameters_of,
    with_nested,
)
from grader.languages.java.declared_types import simple_name
from grader.languages.java.syntax import (
    children_of,
    field_of,
    modifiers_of,
    name_of,
    parse,
    text_of,
)
from grader.languages.outline import Example, Member, Outline, Seen
from grader.model.assignment import CONSTRUCTOR, FUNCTIONS
from grader.model.calls import Call, Handle
from grader.model.types import TYPE_NAMES, Type, as_key

_LEAVE = (
    " } catch (java.lang.Throwable $thrown) { $call.threw($thrown); throw $thrown; }"
    " finally { $call.leave(); } "
)
_Members = Mapping[tuple[str, str], Member]


class _NotPlain(Exception):
    """An argument that no check could pass, such as a lambda."""


def watched(text: str, classes: Iterable[str]) -> str:
    """The source with each body inside calls of Watcher.java. Every line keeps its number."""
    data, api = text.encode(), set(classes)
    types = with_nested(children_of(parse(data), *TYPES))
    edits = [
        edit
        for owner in types
        if not is_finished(owner)
        for node in callables_of(owner)
        if "private" not in modifiers_of(node) and node.child_by_field_name("body")
        for edit in _edits(owner, node, api)
    ]
    for at, code in sorted(edits, key=lambda edit: edit[0])[::-1]:
        data = data[:at] + code.encode() + data[at:]
    return data.decode()


def _edits(owner: Node, node: Node, api: set[str]) -> Iterator[tuple[int, str]]:
    body = field_of(node, "body")
    name = name_of(node) if node.type == "method_declaration" else CONSTRUCTOR
    names = (
        name_of(p.named_children[-1] if "..." in text_of(p) else p) for p in parameters_of(node)
    )
    receiver = "null" if "static" in modifiers_of(node) else "this"
    delegation = children_of(body, "explicit_constructor_invocation")
    yield (
        delegation[0].end_byte if delegation else body.start_byte + 1,
        f' levelgrader.Watcher $call = levelgrader.Watcher.enter("{name_of(owner)}", "{name}", '
        f"{receiver}, new java.lang.Object[] {{{', '.join(names)}}}); try {{ ",
    )
    result = node.child_by_field_name("type")
    if result and simple_name(result) in api:
        for value in _returned(body):
            yield value.start_byte, f" $call.<{' '.join(text_of(result).split())}>returning("
            yield value.end_byte, ")"
    yield body.end_byte - 1, _LEAVE


def _returned(node: Node) -> Iterator[Node]:
    for child in node.named_children:
        if child.type == "return_statement":
            yield child.named_children[-1]
        elif child.type not in ("lambda_expression", "class_body"):
            yield from _returned(child)


def examples(lines: Iterable[str], outline: Outline) -> list[Example]:
    """Calls that share objects make one example, whichever test or set-up method made them."""
    members = {(FUNCTIONS, one.name): one for one in outline.functions}
    for owner in outline.classes:
        made = [owner.constructor] if owner.constructor else []
        members |= {(owner.name, one.name): one for one in (*made, *owner.members)}
    stories = _Stories(members, outline.file.removesuffix(".java") if outline.functions else None)
    for order, line in enumerate(lines):
        stories.add(order, *json.loads(line))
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
            # Another overload may take as many arguments.
            if not member.guessed and not all(map(_fits, values, types)):
                raise _NotPlain
        except _NotPlain:
            if receiver and (member is None or not member.is_accessor):
                self._objects.pop(receiver, None)
            self._made_otherwise.update(filter(None, (receiver, result)))
            return
        binds = result if result and not raised and result not in self._objects else None
        call = Call(owner, name, _name(receiver), tuple(values), _name(binds))
        shown = tuple(map(_shown_type, values, types)) if member.guessed else ()
        story = self._joined(involved)
        story.append((order, Seen(call, shown, raised=raised)))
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


def _fits(value: Any, type_: Type) -> bool:
    return isinstance(value, Handle) or type_.accepts(value)


def _name(number: int | None) -> str | None:
    return f"o{number}" if number else None


def _shown_type(value: Any, declared: Type) -> str:
    """The declared type, with what the value shows in place of a type variable's."""
    if isinstance(value, list) and declared.name in ("list", "set", "iterator"):
        inner = sorted({_shown_type(item, declared.item) for item in value})
        return f"{declared.name}[{' | '.join(inner)}]" if inner else declared.name
    if declared.name in ("text", "int") and type(value) in (bool, int, float, str):
        return TYPE_NAMES[type(value)]
    return str(declared)
