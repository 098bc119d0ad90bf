"""Reads a Java model solution, without compiling it."""

import re
import textwrap
from pathlib import Path

from tree_sitter import Node

from grader.languages.java.classes import MAPS, SCALARS, SEQUENCES
from grader.languages.java.syntax import (
    children_of,
    field_of,
    modifiers_of,
    name_of,
    parse,
    text_of,
    walk,
)
from grader.languages.outline import (
    ClassOutline,
    Effect,
    Member,
    Outline,
    Unusable,
    reached_effects,
)
from grader.model.assignment import CONSTRUCTOR, Method
from grader.model.errors import GraderError

_CHARACTERS = ("char", "Character")
_NARROW = (*_CHARACTERS, "short", "Short", "byte", "Byte")
"""These cannot hold every argument that exploration draws."""
_TYPES = {java: name for name, all_ in SCALARS.items() for java in all_ if java not in _NARROW}
_LISTS = [name for name in SEQUENCES if not name.endswith("Set")]
_READS_ONLY = re.compile(r"get\w*|is\w+|to\w+|size|length|contains\w*|equals\w*|peek\w*|stream")
_CALLABLES = ("method_declaration", "constructor_declaration")
_STUB = '{\n    throw new UnsupportedOperationException("TODO");\n}'


def read(path: Path, text: str) -> Outline:
    root = parse(text.encode())
    if broken := next((n for n in walk(root) if n.is_error or n.is_missing), None):
        line = broken.start_point[0] + 1
        raise GraderError(f"{path}:{line}: this is not valid Java. Fix the model solution first.")
    classes = children_of(root, "class_declaration")
    if not classes:
        raise GraderError(f"{path} declares no class. Give a file with a model solution.")
    owner = max(classes, key=lambda one: "public" in modifiers_of(one))
    reader = _Reader(owner)
    outline = reader.outline()
    is_library = outline.constructor is None and all(m.method.static for m in outline.members)
    packages = [text_of(one.named_children[-1]) for one in children_of(root, "package_declaration")]
    return Outline(
        language="java",
        file=f"{outline.name}.java",
        settings={"release": "17"} | ({"package": packages[0]} if packages else {}),
        classes=() if is_library else (outline,),
        functions=outline.members if is_library else (),
        starter=_starter(root, owner, reader.offered),
        left_out=tuple(reader.left_out),
    )


class _Reader:
    def __init__(self, owner: Node) -> None:
        self._name = name_of(owner)
        self._callables = children_of(field_of(owner, "body"), *_CALLABLES)
        self._is_public = "public" in modifiers_of(owner)
        self._type_variables = {
            text_of(variable.named_children[0])
            for variable in walk(owner)
            if variable.type == "type_parameter"
        }
        self.offered = _offered(self._callables)
        self._own: dict[str, Effect] = {}
        self._calls: dict[str, set[str]] = {}
        for node in self._callables:
            name = name_of(node)
            self._own[name] = self._own.get(name, Effect.NONE) | _own_effects(node)
            invoked = (name_of(one) for one in walk(node) if one.type == "method_invocation")
            self._calls.setdefault(name, set()).update(invoked)
        self.left_out: list[str] = []

    def outline(self) -> ClassOutline:
        members: dict[str, Member] = {}
        for node in self.offered:
            try:
                member = self._member(node)
            except Unusable as why:
                self.left_out.append(f"{name_of(node)} is left out: {why}.")
                continue
            if other := members.get(member.name):
                self.left_out.append(
                    f"{name_of(node)} is overloaded: only its longest form is used."
                )
                member = max(other, member, key=lambda one: len(one.method.params))
            members[member.name] = member
        constructor = members.pop(CONSTRUCTOR, None)
        declares_one = any(node.type == "constructor_declaration" for node in self._callables)
        if not declares_one and not all(one.method.static for one in members.values()):
            constructor = Member(name=CONSTRUCTOR, method=Method())
        return ClassOutline(
            name=self._name,
            constructor=constructor,
            members=tuple(members.values()),
            public=self._is_public and (constructor is None or constructor.method.public),
        )

    def _member(self, node: Node) -> Member:
        params, characters = {}, []
        if children_of(field_of(node, "parameters"), "spread_parameter"):
            raise Unusable("it takes any number of arguments")
        for parameter in children_of(field_of(node, "parameters"), "formal_parameter"):
            declared = field_of(parameter, "type")
            type_ = self._type(declared)
            if text_of(declared) in _CHARACTERS and not parameter.child_by_field_name("dimensions"):
                type_ = "text"
                characters.append(name_of(parameter))
            if type_ is None:
                raise Unusable(f"checks cannot pass a {text_of(declared)} for {name_of(parameter)}")
            params[name_of(parameter)] = _nested(type_, parameter)
        result = node.child_by_field_name("type")
        return Member(
            name=name_of(node) if result else CONSTRUCTOR,
            method=Method(
                params=params,
                returns=(self._type(result) or "any") if result else "void",
                static="static" in modifiers_of(node),
                public="public" in modifiers_of(node),
            ),
            characters=tuple(characters),
            effects=reached_effects(name_of(node), self._own, self._calls),
        )

    def _type(self, node: Node) -> str | None:
        if node.type == "array_type":
            item = self._type(field_of(node, "element"))
            return item and _nested(item, node)
        if node.type == "generic_type":
            raw, arguments = node.named_children
            kind = text_of(raw).rpartition(".")[2]
            match [self._type(one) for one in arguments.named_children]:
                case [str(item)] if kind in _LISTS:
                    return f"list[{item}]"
                case ["text", str(item)] if kind in MAPS:
                    return f"map[text, {item}]"
        if text_of(node) in self._type_variables:
            return "text"
        return self._name if text_of(node) == self._name else _TYPES.get(text_of(node))


def _nested(type_: str, declaration: Node) -> str:
    """A list for each pair of brackets."""
    brackets = declaration.child_by_field_name("dimensions")
    depth = text_of(brackets).count("[") if brackets else 0
    return "list[" * depth + type_ + "]" * depth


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


def _starter(root: Node, owner: Node, offered: list[Node]) -> str:
    heading = children_of(root, "package_declaration", "import_declaration")
    body = field_of(owner, "body")
    members = []
    for node in body.named_children:
        if node in offered and node.child_by_field_name("body"):
            members.append(_documented(node, _before(node, field_of(node, "body")) + _STUB))
        elif _is_given(node):
            members.append(_documented(node, _before(node)))
    inside = textwrap.indent("\n\n".join(members), "    ")
    parts = ["\n".join(map(text_of, heading))] if heading else []
    parts.append(_documented(owner, f"{_before(owner, body)}{{\n{inside}\n}}"))
    parts += [_documented(node, _before(node)) for node in root.named_children if _is_given(node)]
    return "\n\n".join(parts) + "\n"


def _offered(callables: list[Node]) -> list[Node]:
    """The public ones. A course that has not come to `public` yet offers all but the private."""
    visible = [n for n in callables if "private" not in modifiers_of(n) and name_of(n) != "main"]
    public = [node for node in visible if "public" in modifiers_of(node)]
    methods = {name_of(node) for node in public if node.type == "method_declaration"}
    if methods <= {"toString", "equals", "hashCode"}:
        return visible
    return [node for node in visible if node in public or node.type == "constructor_declaration"]


def _is_given(node: Node) -> bool:
    """Public constants, enumerations, interfaces and exceptions hold no solution."""
    if node.type == "field_declaration":
        return {"public", "static", "final"} <= modifiers_of(node)
    parent = node.child_by_field_name("superclass")
    is_exception = parent is not None and text_of(parent).endswith("Exception")
    return is_exception or node.type in ("enum_declaration", "interface_declaration")


def _before(node: Node, part: Node | None = None) -> str:
    """The node's text up to one of its parts, moved to the left margin."""
    end = None if part is None else part.start_byte - node.start_byte
    text = (node.text or b"")[:end].decode()
    return re.sub(rf"\n[ \t]{{0,{node.start_point[1]}}}", "\n", text)


def _documented(node: Node, code: str) -> str:
    comment = node.prev_sibling
    has_doc = comment is not None and text_of(comment).startswith("/**")
    return f"{_before(comment)}\n{code}" if comment and has_doc else code
