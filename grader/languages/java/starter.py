"""Writes starter files from a Java model solution: its declarations, and none of its work."""

import re
import textwrap
from collections.abc import Collection, Iterator

from tree_sitter import Node

from grader.languages.java.declarations import (
    CALLABLES,
    TYPES,
    is_finished,
    members_of,
    offered,
    types_named_in,
)
from grader.languages.java.syntax import (
    children_of,
    field_of,
    modifiers_of,
    name_of,
    text_of,
    walk,
)

_STUB = 'throw new UnsupportedOperationException("TODO");'


def declarations(owner: Node, used: Collection[str]) -> Iterator[Node]:
    """The parts of a class that its starter shows, as far as they name other types."""
    if is_finished(owner):
        yield owner
        return
    yield from (part for part in owner.named_children if part != field_of(owner, "body"))
    for member in _kept(owner, used):
        if member.type in CALLABLES:
            body = member.child_by_field_name("body")
            yield from (part for part in member.named_children if part != body)
            yield from _delegation(member)
        elif member.type not in TYPES:
            yield member


def write(root: Node, shown: Collection[Node], used: Collection[str]) -> str:
    """The file with only the types in `shown`. `used` has the names that the tests use."""
    types = [_type(one, shown, used) for one in children_of(root, *TYPES) if one in shown]
    words = {"*", *re.findall(r"[\w$]+", "\n".join(types))}
    # An import that only the solution needs would give it away, or name a helper that is gone.
    imports = [
        text_of(one)
        for one in children_of(root, "import_declaration")
        if re.findall(r"[\w$*]+", text_of(one))[-1] in words
    ]
    package = map(text_of, children_of(root, "package_declaration"))
    return "\n\n".join(filter(None, (*package, "\n".join(imports), *types))) + "\n"


def _type(owner: Node, shown: Collection[Node], used: Collection[str]) -> str:
    if is_finished(owner):
        return _documented(owner, _before(owner))
    kept, members = _kept(owner, used), []
    for node in members_of(owner):
        if node in shown:
            members.append(_type(node, shown, used))
        elif node in kept and (body := node.child_by_field_name("body")):
            lines = textwrap.indent("\n".join([*map(_before, _delegation(node)), _STUB]), "    ")
            members.append(_documented(node, f"{_before(node, body)}{{\n{lines}\n}}"))
        elif node in kept:
            members.append(_documented(node, _before(node)))
    inside = textwrap.indent("\n\n".join(members), "    ")
    return _documented(owner, f"{_before(owner, field_of(owner, 'body'))}{{\n{inside}\n}}")


def _kept(owner: Node, used: Collection[str]) -> list[Node]:
    """What is offered, and what the compiler insists on beside it."""
    kept, constants = offered(owner, used), set[str]()
    has_parent = owner.child_by_field_name("superclass") is not None
    for node in members_of(owner):
        modifiers = modifiers_of(node)
        if node.type == "field_declaration":
            if {"public", "static", "final"} <= modifiers and _stands_alone(node, constants):
                kept.append(node)
                constants.update(map(name_of, children_of(node, "variable_declarator")))
        elif node.type == "constructor_declaration":
            kept += [node] if has_parent else []
        elif ("abstract" in modifiers and node.type == "method_declaration") or any(
            "@Override" in text_of(one) for one in children_of(node, "modifiers")
        ):
            kept.append(node)
    return kept


def _stands_alone(constant: Node, earlier: Collection[str]) -> bool:
    """Its value needs nothing that the starter leaves out."""
    declarators = children_of(constant, "variable_declarator")
    for declarator in declarators:
        value = declarator.child_by_field_name("value")
        if value is None or any(one.type == "object_creation_expression" for one in walk(value)):
            return False
        code = " ".join(text_of(one) for one in walk(value) if one.type in ("identifier", "."))
        if set(re.sub(r"[\w$]+( \. [\w$]+)+", "", code).split()).difference(
            earlier, map(name_of, declarators)
        ):
            return False
    return True


def _delegation(member: Node) -> list[Node]:
    """`super(...)`, without which a constructor may not compile, or the `this(...)` for it."""
    body, owner = member.child_by_field_name("body"), member.parent and member.parent.parent
    if body is None or owner is None:
        return []
    is_needed = owner.child_by_field_name("superclass") or owner.type == "record_declaration"
    return children_of(body, "explicit_constructor_invocation") if is_needed else []


def needed(start: Collection[Node], types: Collection[Node], used: Collection[str]) -> list[Node]:
    """Those of `types` that a starter with the types in `start` must declare too."""
    shown = list(start)
    for owner in shown:
        names = {name for part in declarations(owner, used) for name in types_named_in(part)}
        outer = owner.parent and owner.parent.parent
        shown += [t for t in types if t not in shown and (name_of(t) in names or t == outer)]
    return shown


def _before(node: Node, part: Node | None = None) -> str:
    """The node's text up to one of its parts, moved to the left margin."""
    end = None if part is None else part.start_byte - node.start_byte
    text = (node.text or b"")[:end].decode()
    return re.sub(rf"\n[ \t]{{0,{node.start_point[1]}}}", "\n", text)


def _documented(node: Node, code: str) -> str:
    comment = node.prev_sibling
    has_doc = comment is not None and text_of(comment).startswith("/**")
    return f"{_before(comment)}\n{code}" if comment and has_doc else code
