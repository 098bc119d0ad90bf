"""Reads the API of an assignment from a Java model solution and its starter."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from pathlib import Path

from tree_sitter import Node

from grader.languages.java.declarations import (
    callables_of,
    compared_loosely,
    holds_tests,
    is_finished,
    offered,
    parameters_of,
    signature,
    visible,
    with_nested,
)
from grader.languages.java.declared_types import DeclaredTypes, simple_name
from grader.languages.java.project import Project, sort_files
from grader.languages.java.sources import Unit
from grader.languages.java.syntax import (
    children_of,
    field_of,
    modifiers_of,
    name_of,
    text_of,
    walk,
)
from grader.languages.outline import (
    ClassOutline,
    Effect,
    Materials,
    Member,
    Outline,
    Unusable,
    reached_effects,
)
from grader.model.assignment import CONSTRUCTOR, Comparison, Method

_READS_ONLY = re.compile(r"get\w*|is\w+|to\w+|size|length|contains\w*|equals\w*|peek\w*|stream")


def read(materials: Materials) -> Outline:
    project = sort_files(materials)
    reader = _Reader(project, materials.tests.values())
    classes = reader.classes()
    file, *others = project.asked
    is_library = (
        [f"{one.name}.java" for one in classes] == [file]
        and classes[0].constructor is None
        and all(member.method.static for member in classes[0].members)
    )
    package = project.model[file].package
    return Outline(
        language="java",
        file=file,
        settings={"release": str(project.release)} | ({"package": package} if package else {}),
        classes=() if is_library else classes,
        functions=classes[0].members if is_library else (),
        starter=project.asked[file],
        left_out=tuple(dict.fromkeys((*project.notes, *reader.left_out))),
        reference=project.model[file].text,
        more_files={name: (project.model[name].text, project.asked[name]) for name in others},
        given={name: one.text for name, one in project.given.items()},
        helpers={name: one.text for name, one in project.helpers.items()},
        tests=tuple(path for path, text in materials.tests.items() if holds_tests(text)),
        support=dict(_support(materials.tests, package, project.asked)),
    )


def _support(
    tests: Mapping[Path, str], package: str, taken: Collection[str]
) -> Iterator[tuple[str, str]]:
    """A helper in another package may share its name with a file that students hand in."""
    for path, text in tests.items():
        own = Unit(path.name, text).package
        if own != package and not holds_tests(text) and path.name in taken:
            yield "/".join((*own.split("."), path.name)), text


class _Reader:
    def __init__(self, project: Project, tests: Collection[str]) -> None:
        self._has_tests = bool(tests)
        self._loose = compared_loosely(tests)
        self._used = project.used
        solved = with_nested([one for file in project.model.values() for one in file.types])
        self._solved = {name_of(one): one for one in reversed(solved)}
        self._asked = {
            name_of(one): one
            for one in with_nested(project.starter_types)
            if name_of(one) in self._solved and self._is_work(one)
        }
        supplied = with_nested([one for file in project.given.values() for one in file.types])
        finished = [*filter(is_finished, with_nested(project.starter_types)), *supplied]
        self._types = DeclaredTypes(self._asked, {name_of(one): one for one in finished}, tests)
        self.left_out: list[str] = []

    def _is_work(self, type_: Node) -> bool:
        if is_finished(type_) or "private" in modifiers_of(type_):
            return False
        is_top = type_.parent is not None and type_.parent.type == "program"
        return is_top or any(one.type == "method_declaration" for one in visible(type_))

    def classes(self) -> tuple[ClassOutline, ...]:
        return tuple(map(self._class, self._asked))

    def _class(self, name: str) -> ClassOutline:
        owner, members = self._solved[name], dict[str, Member]()
        effects = _effects(list(self._lineage(name)))
        for solved, shown in self._api(name):
            if signature(shown) == ("hashCode", 0):
                continue  # Any number will do, so it is checked only through `equals`.
            try:
                member = self._member(name, solved, shown, effects[name_of(solved)])
            except Unusable as why:
                self.left_out.append(f"{name_of(solved)} is left out: {why}.")
                continue
            if other := members.get(member.name):
                self.left_out.append(
                    f"{name_of(solved)} is overloaded: the API lists only one form."
                )
                member = max(other, member, key=_usefulness)
            members[member.name] = member
        constructor = members.pop(CONSTRUCTOR, None)
        is_public = all("public" in modifiers_of(one) for one in (owner, self._asked[name]))
        if owner.type == "record_declaration":
            constructor = self._record(owner, members)
        elif constructor is None and not all(one.method.static for one in members.values()):
            made = [one for one in callables_of(owner) if one.type == "constructor_declaration"]
            if not made or any(one in visible(owner) and not parameters_of(one) for one in made):
                constructor = Member(name=CONSTRUCTOR, method=Method())
                is_public &= all("public" in modifiers_of(one) for one in made)
        is_inner = owner.type == "class_declaration" and owner.parent != _root(owner)
        if "abstract" in modifiers_of(owner) or (is_inner and "static" not in modifiers_of(owner)):
            constructor = None
        return ClassOutline(
            name=name,
            constructor=constructor,
            members=tuple(members.values()),
            public=is_public and (constructor is None or constructor.method.public),
        )

    def _lineage(self, name: str) -> Iterator[Node]:
        """The model's class, then its superclasses. The compiler has ruled out a cycle."""
        yield (owner := self._solved[name])
        for parent in children_of(owner, "superclass"):
            simple = simple_name(parent.named_children[0])
            if simple in self._solved and simple != name:
                yield from self._lineage(simple)

    def _api(self, name: str) -> Iterator[tuple[Node, Node]]:
        """Each member as the model declares it, and as the starter does."""
        lineage = list(self._lineage(name))
        solved = [
            node
            for owner in lineage
            for node in visible(owner)
            if owner == lineage[0] or node.type == "method_declaration"
        ]
        shown = visible(self._asked[name])
        for parent in filter(None, (self._asked.get(name_of(one)) for one in lineage[1:])):
            own = set(map(signature, shown))
            methods = (one for one in visible(parent) if one.type == "method_declaration")
            shown += [one for one in methods if signature(one) not in own]
        # A starter may leave it to students to declare what the tests call.
        declared = set(map(name_of, shown))
        is_bare = declared <= {name}
        shown += [
            one
            for one in offered(lineage[0], self._used)
            if name_of(one) not in declared
            and (_called_as(one) in self._used or (is_bare and not self._used))
        ]
        for node in shown:
            alike = [one for one in solved if signature(one) == signature(node)]
            alike.sort(key=lambda one: _spelling(one) != _spelling(node))
            if alike:
                yield alike[0], node
            elif parameters_of(node) or node.type == "method_declaration":
                self.left_out.append(
                    f"{name_of(node)} is left out: the starter has it, but the model solution's "
                    f"{name} has none with {len(parameters_of(node))} parameters."
                )

    def _record(self, owner: Node, members: dict[str, Member]) -> Member:
        """Adds the accessors to `members`, and returns the constructor."""
        params, unexplored = self._params(owner)
        for name, type_ in params.items():
            members.setdefault(
                name, Member(name=name, method=Method(returns=type_), result_stated=True)
            )
        checks = children_of(field_of(owner, "body"), "compact_constructor_declaration")
        effects = _own_effects(checks[0]) if checks else Effect.NONE
        method = Method(params=params)
        return Member(name=CONSTRUCTOR, method=method, effects=effects, unexplored=unexplored)

    def _member(self, owner: str, solved: Node, shown: Node, effects: Effect) -> Member:
        if name_of(shown) == "equals" and _spelling(shown) == _spelling(solved) == ["Object"]:
            # Where the starter asks for no hashCode, a solution without one is correct.
            hashed = ("hashCode", 0) in map(signature, visible(self._asked[owner]))
            other = {name_of(parameters_of(shown)[0]): owner}
            return Member(name="equals", method=Method(params=other, returns="bool", hashed=hashed))
        params, unexplored = self._params(shown)
        if unexplored and not self._has_tests:
            raise Unusable(unexplored)
        is_static = "static" in modifiers_of(shown)
        if is_static != ("static" in modifiers_of(solved)):
            raise Unusable("it is static in only one of the starter and the model solution")
        if list(params.values()) != list(self._params(solved)[0].values()):
            raise Unusable("its parameters differ between the starter and the model solution")
        results = {self._types.of_result(shown), self._types.of_result(solved)}
        if len(results) > 1 and "void" in results:
            raise Unusable("it is void in only one of the starter and the model solution")
        if None in results and not unexplored:
            unexplored = f"checks cannot compare a {text_of(field_of(shown, 'type'))}"
        elif name_of(shown) in self._loose and any(str(one).startswith("list") for one in results):
            unexplored = unexplored or "the tests accept more than one list as its result"
        return Member(
            name=name_of(shown) if shown.type == "method_declaration" else CONSTRUCTOR,
            method=Method(
                params=params,
                returns=(len(results) == 1 and results.pop()) or "any",
                static=is_static,
                public=all("public" in modifiers_of(one) for one in (shown, solved)),
                compare=Comparison(sign=name_of(shown) in ("compareTo", "compare")),
            ),
            unexplored=unexplored,
            result_stated=True,
            effects=effects,
        )

    def _params(self, node: Node) -> tuple[dict[str, str], str]:
        """With why checks cannot pass them, if one had to be called `any`."""
        params, obstacle = {}, ""
        for parameter in parameters_of(node):
            if parameter.type == "spread_parameter":
                name, type_ = name_of(parameter.named_children[-1]), None
                obstacle = "it takes any number of arguments"
            elif not (type_ := self._types.of_variable(parameter)):
                name, declared = name_of(parameter), text_of(field_of(parameter, "type"))
                obstacle = f"checks cannot pass a {declared} for {name}"
            else:
                name = name_of(parameter)
            params[name] = type_ or "any"
        return params, obstacle


def _usefulness(overload: Member) -> tuple[bool, int]:
    return not overload.unexplored, len(overload.method.params)


def _called_as(node: Node) -> str:
    return name_of(node) if node.type == "method_declaration" else f"new {name_of(node)}"


def _root(node: Node) -> Node:
    while node.parent:
        node = node.parent
    return node


def _spelling(callable_: Node) -> list[str]:
    types = (one.child_by_field_name("type") or one for one in parameters_of(callable_))
    return list(map(simple_name, types))


def _effects(lineage: Sequence[Node]) -> dict[str, Effect]:
    own: dict[str, Effect] = {}
    calls: dict[str, set[str]] = {}
    for node in (one for owner in lineage for one in callables_of(owner)):
        name = name_of(node)
        own[name] = own.get(name, Effect.NONE) | _own_effects(node)
        invoked = (name_of(one) for one in walk(node) if one.type == "method_invocation")
        calls.setdefault(name, set()).update(invoked)
    return {name: reached_effects(name, own, calls) for name in own}


def _own_effects(method: Node) -> Effect:
    """Where it is in doubt, a method is taken to change the object."""
    nodes = list(walk(method))
    local = {name_of(node) for node in nodes if node.type == "variable_declarator"}
    effects = Effect.NONE
    for node in nodes:
        if node.type == "throw_statement":
            effects |= Effect.RAISES
        elif node.type in ("assignment_expression", "update_expression"):
            if text_of(node.named_children[0]) not in local:
                effects |= Effect.CHANGES
        elif node.type == "method_invocation" and (on := node.child_by_field_name("object")):
            receiver = text_of(on)
            is_field = receiver[0].islower() and receiver not in (*local, "this")
            if receiver == "System.out":
                effects |= Effect.PRINTS
            elif is_field and not _READS_ONLY.fullmatch(name_of(node)):
                effects |= Effect.CHANGES
    return effects
