"""What a piece of Java declares, reads and assigns, and whether the code after it is reached."""

import re
from collections.abc import Container, Iterator

from tree_sitter import Node

from grader.languages.java.scopes import (
    FIELDS,
    Scope,
    Variable,
    declared_type,
    operator_of,
    target_of,
)
from grader.languages.java.syntax import (
    children_of,
    code_children,
    field_of,
    modifiers_of,
    name_of,
    text_of,
    walk,
)

JUMPS = frozenset(f"{word}_statement" for word in ("return", "break", "continue", "throw", "yield"))
ASSIGNMENTS = ("assignment_expression", "update_expression")
CALLS = ("method_invocation", "object_creation_expression")


def declare(declaration: Node, declarator: Node, scope: Scope) -> Variable:
    is_plain = declarator.type == "variable_declarator"
    value = declarator.child_by_field_name("value") if is_plain else None
    written = declared_type(declaration, declarator)
    if written == "var":
        written = scope.type_of(value) if value else ""
    variable = scope.locals[name_of(declarator)] = Variable(
        name_of(declarator),
        "" if "<>" in written else written,
        declarator.start_byte,
        frozenset(modifiers_of(declaration)),
        value=value,
        assigned=not is_plain or value is not None,
    )
    return variable


def declare_patterns(node: Node, scope: Scope) -> bool:
    """Where a pattern's variables can be used is not worked out, so they count as unassigned."""
    if node.type != "switch_label" and b"instanceof" not in (node.text or b""):
        return False
    names = list(_pattern_names(node))
    for name in names:
        scope.locals[text_of(name)] = Variable(text_of(name), "", name.start_byte, assigned=False)
    return bool(names)


def _pattern_names(node: Node) -> Iterator[Node]:
    for each in walk(node):
        if each.type in ("type_pattern", "record_pattern_component"):
            yield each.named_children[-1]
        elif each.type == "instanceof_expression" and (name := each.child_by_field_name("name")):
            yield name


def binds(node: Node) -> bool:
    """Whether it gives a variable a value, which the compiler follows through `&&` and `!`."""
    if not re.search(rb"instanceof|[^=!<>]=[^=]", node.text or b""):
        return False
    return any(_pattern_names(node)) or any(
        operator_of(each) == "=" for each in assignments_in(node)
    )


def assignments_in(node: Node) -> Iterator[Node]:
    return (each for each in walk(node) if each.type in ASSIGNMENTS)


def assigned_names(node: Node) -> frozenset[str]:
    return frozenset(text_of(target_of(each)) for each in assignments_in(node))


def captured_names(body: Node) -> set[str]:
    if not re.search(rb"->|new|class|enum|record|interface", body.text or b""):
        return set()
    holders = (each for each in walk(body) if each.type in ("lambda_expression", "class_body"))
    return {text_of(each) for one in holders for each in walk(one) if each.type == "identifier"}


def variables_in(node: Node, scope: Scope, without: Container[Node] = ()) -> Iterator[Variable]:
    """Those that the code names."""
    nodes = [node]
    while nodes:
        node = nodes.pop()
        if node not in without and (variable := scope.variable(node)):
            yield variable
        named = node.child_by_field_name("field") or node.child_by_field_name("name")
        nodes += [child for child in reversed(node.named_children) if child != named]


def fields_used(node: Node, scope: Scope) -> dict[str, tuple[str, ...]]:
    """The `reads` and `writes` of a site. To assign an element is to assign its array."""
    written, only_written = [], []
    for assignment in assignments_in(node):
        target = target_of(assignment)
        while target.type == "array_access":
            target = field_of(target, "array")
        written.append(scope.variable(target))
        if operator_of(assignment) == "=":
            only_written.append(target)
    return {
        key: tuple(dict.fromkeys(each.name for each in variables if each and each.owner))
        for key, variables in (
            ("reads", variables_in(node, scope, only_written)),
            ("writes", written),
        )
    }


def calls_own_method(node: Node, scope: Scope) -> bool:
    if node.type != "method_invocation":
        return False
    receiver = node.child_by_field_name("object")
    return receiver is None or receiver.type == "this" or scope.method(node) is not None


def runs_code_when_loaded(member: Node) -> bool:
    if member.type in FIELDS and "static" in modifiers_of(member):
        return any(each.type in CALLS for each in walk(member))
    return member.type == "static_initializer"


def results_of(node: Node) -> Iterator[Node]:
    """The expressions of which one gives this one its value."""
    if node.type in ("parenthesized_expression", "ternary_expression"):
        for each in code_children(node)[-2:]:
            yield from results_of(each)
    elif node.type == "switch_expression":
        for each in walk(node):
            if each.type in ("expression_statement", "yield_statement"):
                yield from results_of(code_children(each)[0])
    else:
        yield node


def completes(node: Node, scope: Scope) -> bool:
    """Whether the compiler surely allows a statement after this one."""
    parts = code_children(node)
    match node.type:
        case "block" | "labeled_statement" | "synchronized_statement" | "catch_clause":
            return not parts or completes(parts[-1], scope)
        case "if_statement":
            return len(parts) < 3 or any(completes(each, scope) for each in parts[1:])
        case "while_statement" | "for_statement" | "do_statement":
            condition, body = node.child_by_field_name("condition"), field_of(node, "body")
            if condition is None or scope.is_constant(condition):
                return _breaks(body)
            return node.type != "do_statement" or completes(body, scope)
        case "try_statement" | "try_with_resources_statement":
            last = [code_children(each)[-1] for each in children_of(node, "finally_clause")]
            return all(completes(each, scope) for each in last) and any(
                completes(each, scope) for each in children_of(node, "block", "catch_clause")
            )
        case "switch_expression":
            cases = code_children(parts[-1])
            labels = [
                text_of(label) for each in cases for label in children_of(each, "switch_label")
            ]
            ends = [each for each in cases if each.type == "switch_rule"] or cases[-1:]
            return (
                not any("default" in label for label in labels)
                or any(map(_breaks, cases))
                or any(completes(code_children(each)[-1], scope) for each in ends)
            )
    return node.type not in JUMPS


def _breaks(node: Node) -> bool:
    """Whether it holds a `break` that leaves the loop or switch around it."""
    if node.type == "break_statement":
        return not code_children(node)
    holds = node.type in ("block", "if_statement", "switch_block_statement_group", "switch_rule")
    return holds and any(map(_breaks, node.named_children))
