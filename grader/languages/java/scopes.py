"""What the names in Java code stand for, and the types of expressions, where the text shows them.

A type is its text without needless spaces, and empty where it is not evident.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

from tree_sitter import Node

from grader.languages.java.syntax import (
    children_of,
    code_children,
    field_of,
    is_long_chain,
    modifiers_of,
    name_of,
    text_of,
)

CLASSES = frozenset(f"{sort}_declaration" for sort in ("class", "interface", "enum", "record"))
FIELDS = ("field_declaration", "constant_declaration")
INTEGERS = frozenset(f"{base}_integer_literal" for base in ("decimal", "hex", "octal", "binary"))
NUMBERS = INTEGERS | {"decimal_floating_point_literal", "hex_floating_point_literal"}
WIDE = ("int", "long", "float", "double")
PRIMITIVE_NUMBERS = frozenset({"byte", "short", "char", *WIDE})
_UNBOXED = {"Integer": "int", "Character": "char"} | {
    name: name.lower() for name in ("Byte", "Short", "Long", "Float", "Double", "Boolean")
}
_LITERALS = {
    "string_literal": "String",
    "character_literal": "char",
    "true": "boolean",
    "false": "boolean",
}
_LIBRARY_RESULTS = {
    name: result
    for result, names in {
        "int": "length size indexOf lastIndexOf compareTo parseInt ordinal nextInt intValue",
        "char": "charAt",
        "double": "sqrt pow floor ceil parseDouble nextDouble doubleValue",
        "String": "toString substring trim strip repeat nextLine",
    }.items()
    for name in names.split()
}


@dataclass(frozen=True, eq=False)
class Variable:
    name: str
    type: str
    at: int
    """The offset of its declaration."""
    modifiers: frozenset[str] = frozenset()
    owner: "Class | None" = None
    """None for a local or a parameter."""
    value: Node | None = None
    assigned: bool = True
    """False for a local or a final field that is declared without a value."""


@dataclass(frozen=True)
class Method:
    name: str
    params: tuple[str, ...]
    returns: str
    throws: str
    modifiers: frozenset[str]
    at: int


@dataclass(eq=False)
class Class:
    body: Node
    outer: "Class | None"
    parent: str = ""
    fields: dict[str, Variable] = field(default_factory=dict)
    methods: list[Method] = field(default_factory=list)


def members_of(body: Node) -> list[Node]:
    inner = children_of(body, "enum_body_declarations") if body.type == "enum_body" else [body]
    return code_children(inner[0]) if inner else []


def declared_type(declaration: Node, declarator: Node | None = None) -> str:
    dimensions = (declarator or declaration).child_by_field_name("dimensions")
    parts = (declaration.child_by_field_name("type"), dimensions)
    written = " ".join(text_of(part) for part in parts if part)
    return re.sub(r" ?([^\w$ ]) ?", r"\1", " ".join(written.split()))


def parameters_of(function: Node) -> list[Variable]:
    """Also those of a lambda or a record."""
    listed = function.child_by_field_name("parameters")
    if listed is None:
        return []
    found = []
    for node in [listed] if listed.type == "identifier" else code_children(listed):
        if node.type == "identifier":
            found.append(Variable(text_of(node), "", node.start_byte))
        elif node.type == "formal_parameter":
            written = declared_type(node)
            found.append(Variable(name_of(node), written * (written != "var"), node.start_byte))
        elif node.type == "spread_parameter":
            element, declarator = code_children(node)[-2:]
            found.append(Variable(name_of(declarator), f"{text_of(element)}[]", node.start_byte))
    return found


def read_class(body: Node, outer: Class | None) -> Class:
    assert body.parent is not None
    parent = body.parent.child_by_field_name("superclass")
    found = Class(body, outer, text_of(parent.named_children[-1]).split("<")[0] if parent else "")
    for part in parameters_of(body.parent):
        modifiers = frozenset({"private", "final"})
        found.fields[part.name] = replace(part, modifiers=modifiers, owner=found, assigned=False)
    for member in members_of(body):
        modifiers = frozenset(modifiers_of(member))
        if member.type in FIELDS:
            if member.type == "constant_declaration":
                modifiers |= {"static", "final"}
            for each in member.children_by_field_name("declarator"):
                name, value = name_of(each), each.child_by_field_name("value")
                assigned = value is not None or "final" not in modifiers
                written = declared_type(member, each)
                found.fields[name] = Variable(
                    name, written, each.start_byte, modifiers, found, value, assigned
                )
        elif member.type == "method_declaration":
            generic = member.child_by_field_name("type_parameters")
            method = Method(
                name_of(member),
                tuple(each.type for each in parameters_of(member)),
                "" if generic else declared_type(member),
                "".join(map(text_of, children_of(member, "throws"))),
                modifiers,
                member.start_byte,
            )
            found.methods.append(method)
    return found


def unboxed(written: str) -> str:
    return _UNBOXED.get(written, written)


def is_number(written: str) -> bool:
    return unboxed(written) in PRIMITIVE_NUMBERS


def operator_of(node: Node) -> str:
    if node.type == "update_expression":
        return next(child.type for child in node.children if not child.is_named)
    return field_of(node, "operator").type


def target_of(assignment: Node) -> Node:
    """Also of an increment."""
    return code_children(assignment)[0]


def arguments_of(call: Node) -> list[Node]:
    return code_children(field_of(call, "arguments"))


@dataclass(frozen=True)
class Scope:
    classes: Mapping[str, Class]
    """The submission's, by simple name."""
    owner: Class
    locals: dict[str, Variable] = field(default_factory=dict)
    static: bool = False
    constructing: bool = False
    """In a constructor or an initialiser, where a final field may have no value yet."""
    captured_before: int = 0
    """The offset of the innermost lambda or class. It captures the locals declared earlier."""
    reassigned: frozenset[str] = frozenset()
    """The names that the outermost function assigns."""
    returns: str = ""

    def inner(self) -> "Scope":
        return replace(self, locals=dict(self.locals))

    def has_unassigned(self) -> bool:
        """Whether the compiler may need to prove here that a variable has been given a value."""
        fields = self.owner.fields.values() if self.constructing else ()
        return not all(each.assigned for each in (*self.locals.values(), *fields))

    def variable(self, node: Node) -> Variable | None:
        if node.type == "identifier":
            name = text_of(node)
            if (local := self.locals.get(name)) and (
                local.at > self.owner.body.start_byte or name not in self.owner.fields
            ):
                return local
            holders = self._holders(None)
        elif node.type == "field_access":
            name = text_of(field_of(node, "field"))
            holders = self._holders(field_of(node, "object"))
        else:
            return None
        return next((holder.fields[name] for holder in holders if name in holder.fields), None)

    def method(self, call: Node) -> tuple[Class, Method] | None:
        """One of the submission's, where only one fits the number of arguments."""
        name, count = name_of(call), len(arguments_of(call))
        for holder in self._holders(call.child_by_field_name("object")):
            if named := [each for each in holder.methods if each.name == name]:
                fitting = [each for each in named if len(each.params) == count]
                return (holder, fitting[0]) if len(fitting) == 1 else None
        return None

    def type_of(self, node: Node) -> str:
        if is_long_chain(node):
            return ""
        match node.type:
            case "identifier" | "field_access":
                if variable := self.variable(node):
                    return variable.type
                return "int" if text_of(node).endswith(".length") else ""
            case "parenthesized_expression" | "update_expression":
                return self.type_of(code_children(node)[0])
            case "cast_expression" | "object_creation_expression":
                return declared_type(node)
            case "array_access":
                array = self.type_of(field_of(node, "array"))
                return array[:-2] if array.endswith("[]") else ""
            case "unary_expression":
                operand = field_of(node, "operand")
                return "boolean" if operator_of(node) == "!" else _promoted(self.type_of(operand))
            case "binary_expression":
                return self._type_of_operation(node)
            case "ternary_expression":
                one, other = (self.type_of(each) for each in code_children(node)[1:])
                return one if one == other else ""
            case "method_invocation":
                return self._type_of_call(node)
        if node.type in NUMBERS:
            suffix = text_of(node)[-1].lower()
            if node.type in INTEGERS:
                return "long" if suffix == "l" else "int"
            return "float" if suffix == "f" else "double"
        return _LITERALS.get(node.type, "")

    def is_constant(self, node: Node, depth: int = 0) -> bool:
        """Whether the compiler may work out its value."""
        if is_long_chain(node):
            return node.type == "binary_expression"
        match node.type:
            case "identifier" | "field_access":
                variable = self.variable(node)
                if variable is None:
                    return text_of(node).rpartition(".")[2].isupper()
                scope = Scope(self.classes, variable.owner) if variable.owner else self
                return (
                    "final" in variable.modifiers
                    and variable.value is not None
                    and depth < 10  # Constants may be defined by each other.
                    and scope.is_constant(variable.value, depth + 1)
                )
            case "cast_expression":
                return self.is_constant(field_of(node, "value"), depth)
            case "parenthesized_expression" | "unary_expression" | "ternary_expression":
                return all(self.is_constant(each, depth) for each in code_children(node))
            case "binary_expression":
                return all(self.is_constant(each, depth) for each in code_children(node)[::-1])
        return node.type in NUMBERS or node.type in _LITERALS

    def _holders(self, receiver: Node | None) -> Iterator[Class]:
        """The classes in which a member is looked for, in order."""
        holder: Class | None = self.owner
        if receiver and receiver.type != "this":
            holder = self.classes.get(self.type_of(receiver) or text_of(receiver))
        while holder:
            seen: list[Class] = []
            ancestor: Class | None = holder
            while ancestor and ancestor not in seen:
                seen.append(ancestor)
                yield ancestor
                ancestor = self.classes.get(ancestor.parent)
            holder = None if receiver else holder.outer

    def _type_of_operation(self, node: Node) -> str:
        operator = operator_of(node)
        if operator in ("<", "<=", ">", ">=", "==", "!=", "&&", "||"):
            return "boolean"
        if (right := self.type_of(field_of(node, "right"))) == "String":
            return right
        left = self.type_of(field_of(node, "left"))
        if left == "String":
            return left
        return _promoted(left) if operator in ("<<", ">>", ">>>") else _promoted(left, right)

    def _type_of_call(self, call: Node) -> str:
        if found := self.method(call):
            return found[1].returns
        name, receiver = name_of(call), call.child_by_field_name("object")
        if receiver is None:
            return ""
        if name in ("min", "max", "abs") and text_of(receiver) == "Math":
            return _promoted(*map(self.type_of, arguments_of(call)))
        if name in ("get", "getOrDefault"):
            element = re.fullmatch(r"\w*(?:List<|Map<\w+,)(\w+)>", self.type_of(receiver))
            return element[1] if element else ""
        return _LIBRARY_RESULTS.get(name, "")


def _promoted(*types: str) -> str:
    if not all(map(is_number, types)):
        return ""
    return next((wide for wide in WIDE[::-1] if wide in map(unboxed, types)), "int")
