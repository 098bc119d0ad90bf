"""What an instructor's Java files declare, and which of it is work for students."""

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from tree_sitter import Node

from grader.languages.java import JAVA
from grader.languages.java.syntax import (
    COMMENTS,
    children_of,
    code_children,
    field_of,
    in_older_forms,
    modifiers_of,
    name_of,
    parse,
    text_of,
    walk,
)
from grader.model.errors import GraderError

CALLABLES = ("method_declaration", "constructor_declaration")
TYPES = (
    "class_declaration",
    "record_declaration",
    "enum_declaration",
    "interface_declaration",
    "annotation_type_declaration",
)
_TEST = re.compile(r"@(\w+\.)*(\w*Test|TestFactory|Theory)\b|\bextends\s+TestCase\b")
_EXACT = re.compile(r"assert\w*Equals|is\w*EqualTo|containsExactly(ElementsOf)?|equalTo|is")
_ANY_ORDER = re.compile(r"\w+InAnyOrder\w*|containsOnly|hasSameElementsAs")
_OF_EVERY_OBJECT = {"toString", "equals", "hashCode"}
_PLACEHOLDER = re.compile(
    r'\{(return(-?[01](\.0)?[LF]?|null|false|true|""|new\w+(\[0]|<>\(\)));'
    r"|thrownew(UnsupportedOperation|Runtime|NotImplemented)\w*\(.*\);)?\}",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class File:
    path: Path
    text: str
    root: Node

    @property
    def types(self) -> list[Node]:
        """The top-level ones."""
        return children_of(self.root, *TYPES)

    @property
    def name(self) -> str:
        """What Java wants it to be called."""
        names = [name_of(one) for one in self.types if "public" in modifiers_of(one)]
        names += [name_of(one) for one in self.types if name_of(one) == self.path.stem]
        names += [name_of(one) for one in sorted(self.types, key=is_finished)]
        return f"{names[0]}.java" if names else self.path.name

    @property
    def package(self) -> str:
        declared = children_of(self.root, "package_declaration")
        return text_of(declared[0].named_children[-1]) if declared else ""

    @property
    def code(self) -> str:
        return _squeezed(self.root)


def holds_tests(text: str) -> bool:
    return bool(_TEST.search(JAVA.code_only(text)))


def read_files(texts: Mapping[Path, str], what: str) -> dict[str, File]:
    """By name, without tests. `what` is "model solution" or "starter"."""
    files: dict[str, File] = {}
    for path, text in texts.items():
        if path.stem in ("package-info", "module-info") or holds_tests(text):
            continue
        root = parse(text.encode())
        if root.has_error:
            root = parse(in_older_forms(text.encode()))
        if broken := next((n for n in walk(root) if n.is_error or n.is_missing), None):
            line = broken.start_point[0] + 1
            raise GraderError(f"{path}:{line}: this is not valid Java. Fix the {what} first.")
        file = File(path, text, root)
        if other := files.get(file.name):
            raise GraderError(
                f"{other.path} and {path} both declare {file.name.removesuffix('.java')}. "
                f"Give a folder that holds only the {what}."
            )
        files[file.name] = file
    return files


def names_used_in(tests: Collection[str]) -> set[str]:
    """The classes and methods that tests name, and `new Name`. With reflection, text counts."""
    names: set[str] = set()
    for text in tests:
        root = parse(text.encode())
        names.update(types_named_in(root))
        for node in walk(root):
            if node.type == "method_invocation":
                names.add(name_of(node))
            elif node.type == "object_creation_expression":
                names.add(f"new {text_of(field_of(node, 'type')).partition('<')[0]}")
            elif node.type == "method_reference":
                names.add(text_of(node.children[-1]))
            elif node.type == "string_fragment" and "java.lang.reflect" in "".join(tests):
                names.add(text_of(node))
    return names


def compared_loosely(tests: Collection[str]) -> set[str]:
    """The methods for whose results the tests accept any order, or never name an exact value."""
    called, exact, unordered = set[str](), set[str](), set[str]()
    for node in (node for text in tests for node in walk(parse(text.encode()))):
        if node.type == "method_declaration":
            names = {name_of(one) for one in walk(node) if one.type == "method_invocation"}
            called |= names
            exact |= names if any(map(_EXACT.fullmatch, names)) else set()
            unordered |= names if any(map(_ANY_ORDER.fullmatch, names)) else set()
    return (called - exact) | unordered


def types_named_in(node: Node) -> Iterator[str]:
    names = (text_of(one) for one in walk(node) if one.type in ("type_identifier", "identifier"))
    return (name for name in names if name[0].isupper())


def members_of(owner: Node) -> list[Node]:
    members = code_children(field_of(owner, "body"))
    if members and members[-1].type == "enum_body_declarations":
        members += code_children(members.pop())
    return members


def callables_of(owner: Node) -> list[Node]:
    return [node for node in members_of(owner) if node.type in CALLABLES]


def with_nested(types: Collection[Node]) -> list[Node]:
    found = list(types)
    for owner in found:
        found += [node for node in members_of(owner) if node.type in TYPES]
    return found


def parameters_of(callable_: Node) -> list[Node]:
    """A record's are its components."""
    return children_of(field_of(callable_, "parameters"), "formal_parameter", "spread_parameter")


def signature(callable_: Node) -> tuple[str, int]:
    return name_of(callable_), len(parameters_of(callable_))


def visible(owner: Node) -> list[Node]:
    callables = callables_of(owner)
    return [n for n in callables if "private" not in modifiers_of(n) and name_of(n) != "main"]


def offered(owner: Node, used: Collection[str]) -> list[Node]:
    """What a model's class offers: all that is public or that the tests use.

    A course that has not come to `public` yet, and has no tests, offers all but the private.
    """
    seen = visible(owner)
    chosen = [n for n in seen if "public" in modifiers_of(n) or name_of(n) in used]
    if {name_of(n) for n in chosen if n.type == "method_declaration"} <= _OF_EVERY_OBJECT:
        return seen
    return [node for node in seen if node in chosen or node.type == "constructor_declaration"]


def is_finished(type_: Node) -> bool:
    """Enumerations, interfaces, exceptions and bare records hold no solution."""
    if type_.type == "record_declaration":
        return not members_of(type_)
    parent = type_.child_by_field_name("superclass")
    is_exception = parent and text_of(parent).endswith(("Exception", "Error", "Throwable"))
    return bool(is_exception) or type_.type != "class_declaration"


def has_stubs(file: File) -> bool:
    types = with_nested(file.types)
    if any(one.type == "class_declaration" and not is_finished(one) for one in types) and not any(
        node.type == "method_declaration" for one in types for node in members_of(one)
    ):
        return True
    bodies = (
        node.child_by_field_name("body")
        for one in types
        for node in visible(one)
        if node.type == "method_declaration" or "Unsupported" in text_of(node)
    )
    return any(body and _PLACEHOLDER.fullmatch(_squeezed(body)) for body in bodies)


def _squeezed(node: Node) -> str:
    leaves = (one for one in walk(node) if not one.children and one.type not in COMMENTS)
    return "".join(map(text_of, leaves))
