"""The small edits that can be made to a piece of Java so that it still compiles."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from heapq import nsmallest
from itertools import combinations, pairwise
from typing import NamedTuple

from tree_sitter import Node

from grader.languages.java.scopes import (
    PRIMITIVE_NUMBERS,
    Scope,
    Variable,
    arguments_of,
    is_number,
    operator_of,
    target_of,
)
from grader.languages.java.syntax import field_of, text_of
from grader.languages.probe import Edit

COMPARISONS = ("<", "<=", ">", ">=", "==", "!=")
ARITHMETIC = ("+", "-", "*", "/", "%")
"""Probe.java knows the operators by their places in these two."""
_NEAREST = 2
_MOST_ROTATED = 5


class Change(NamedTuple):
    """An edit, as the text that takes the place of a span of the file's bytes."""

    edit: Edit
    start: int
    end: int
    text: str


def _replacing(edit: Edit, node: Node, texts: Iterable[str]) -> list[Change]:
    return [Change(edit, node.start_byte, node.end_byte, text) for text in texts]


def of_condition(node: Node) -> list[Change]:
    return [
        *_replacing("negate", node, [f"!({text_of(node)})"]),
        *_replacing("always", node, ["true"]),
        *_replacing("never", node, ["false"]),
    ]


def of_number(node: Node) -> list[Change]:
    return _replacing("constant", node, (f"({text_of(node)} {sign} 1)" for sign in "+-"))


def of_boolean(node: Node) -> list[Change]:
    flipped = {"true": "false", "false": "true"}.get(node.type, f"!({text_of(node)})")
    return _replacing("constant", node, [flipped])


def of_text(node: Node, literals: Sequence[str]) -> list[Change]:
    """`literals` are the file's, with their quotes."""
    own = text_of(node)
    pairs = _letter_pairs(own)

    def distance(other: str) -> float:
        return -len(pairs & _letter_pairs(other)) / len(pairs | _letter_pairs(other))

    others = (other for other in literals if other != own and other[0] == own[0])
    return _replacing("constant", node, nsmallest(_NEAREST, others, key=distance))


def of_negation(node: Node) -> list[Change]:
    return _replacing("operator", field_of(node, "operator"), [""])


def of_operation(node: Node, scope: Scope) -> list[Change]:
    left, sign, right = (field_of(node, name) for name in ("left", "operator", "right"))
    operator = sign.type
    if operator in ("&&", "||"):
        return [
            *_replacing("operator", sign, ["||" if operator == "&&" else "&&"]),
            *_replacing("operator", node, [text_of(left), text_of(right)]),
        ]
    family: Sequence[str] = ()
    if operator in ("==", "!="):
        types = {scope.type_of(left), scope.type_of(right)}
        if types & PRIMITIVE_NUMBERS and "Object" not in types:
            family = COMPARISONS
        elif "String" in types and "null_literal" not in (left.type, right.type):
            equals = f"{'!' * (operator == '!=')}({text_of(left)}).equals({text_of(right)})"
            return [
                *_replacing("operator", sign, {"==", "!="} - {operator}),
                *_replacing("operator", node, [equals]),
            ]
        else:
            family = ("==", "!=")
    elif operator in COMPARISONS:
        family = COMPARISONS
    elif operator == "-" or (operator == "+" and is_number(scope.type_of(node))):
        family = ARITHMETIC[:2]
    elif operator in ARITHMETIC[2:]:
        family = ARITHMETIC[2:]
    return _replacing("operator", sign, (other for other in family if other != operator))


def of_name(node: Node, scope: Scope, assigned: bool = False) -> list[Change]:
    """Other variables to read in place of this one, or other fields to assign."""
    variable = scope.variable(node)
    if variable is None or not variable.type or (assigned and not variable.owner):
        return []
    qualified = node.type == "field_access"
    holder = variable.owner if qualified else scope.owner
    assert holder is not None
    names = dict(holder.fields)
    if not qualified:
        names |= (variable.owner.fields if variable.owner else {}) | scope.locals
    static = _names_a_class(field_of(node, "object"), scope) if qualified else scope.static

    def fits(other: Variable) -> bool:
        if other.owner is None:
            captured = other.at < scope.captured_before and other.name in scope.reassigned
            return other.assigned and not captured and not assigned
        return not (
            (assigned and "final" in other.modifiers)
            or (static and "static" not in other.modifiers)
            or (other.owner is not scope.owner and _is_less_open(other, variable))
            or (scope.constructing and not other.assigned)
            or (scope.constructing and not scope.returns and other.at >= node.start_byte)
            or (other.value and other.value.start_byte <= node.start_byte < other.value.end_byte)
        )

    others = [
        (other.name, other.at)
        for other in names.values()
        if other.type == variable.type and other.name != variable.name and fits(other)
    ]
    name = field_of(node, "field") if qualified else node
    return _replacing("name", name, _nearest(variable.name, variable.at, others))


def _is_less_open(other: Variable, variable: Variable) -> bool:
    return bool(
        other.modifiers & {"private", "static"} ^ variable.modifiers & {"private", "static"}
    )


def _names_a_class(node: Node, scope: Scope) -> bool:
    return text_of(node) in scope.classes and scope.variable(node) is None


def of_call(call: Node, scope: Scope) -> list[Change]:
    """Of a method or a constructor."""
    changes = []
    if call.type == "method_invocation":
        name, receiver = field_of(call, "name"), call.child_by_field_name("object")
        if receiver and text_of(receiver) == "Math" and text_of(name) in ("min", "max"):
            return _replacing("operator", name, {"min", "max"} - {text_of(name)})
        if (found := scope.method(call)) and found[1].returns:
            holder, method = found
            static = _names_a_class(receiver, scope) if receiver else scope.static
            static |= not receiver and holder is not scope.owner and "static" in method.modifiers
            others = [
                (other.name, other.at)
                for other in holder.methods
                if (other.params, other.returns) == (method.params, method.returns)
                and other.name != method.name
                and other.throws in ("", method.throws)
                and (not static or "static" in other.modifiers)
                and (holder is scope.owner or "private" not in other.modifiers - method.modifiers)
            ]
            changes += _replacing("name", name, _nearest(method.name, method.at, others))
    for one, other in pairwise(arguments_of(call)):
        written = scope.type_of(one)
        if written and written == scope.type_of(other) and one.text != other.text:
            swapped = f"{text_of(other)}, {text_of(one)}"
            changes.append(Change("swap", one.start_byte, other.end_byte, swapped))
    return changes


def of_assignment(node: Node, scope: Scope) -> list[Change]:
    """Also of an increment. The variable must have a value already."""
    operator, target = operator_of(node), target_of(node)
    if node.type == "update_expression":
        sign = next(child for child in node.children if not child.is_named)
        others = ["--" if operator == "++" else "++"]
    else:
        sign, written = field_of(node, "operator"), scope.type_of(target)
        number = written in PRIMITIVE_NUMBERS or written in ("Integer", "Long", "Double")
        same = written == scope.type_of(field_of(node, "right"))
        others = {
            "=": ["+="] * (same and (number or written == "String")),
            "+=": ["-="] * number + ["="] * (same and bool(written)),
            "-=": ["+="],
            "*=": ["/="],
            "/=": ["*="],
        }.get(operator, [])
    return _replacing("operator", sign, others) + of_name(target, scope, assigned=True)


def skipping(statement: Node) -> list[Change]:
    return _replacing("skip", statement, [";"])


def of_function(params: Sequence[Variable], at: int, void: bool) -> list[Change]:
    """Statements to put at the offset where the function's own begin."""
    changes = [Change("return", at, at, "if(true)return;")] * void
    for written in dict.fromkeys(each.type for each in params):
        names = [each.name for each in params if each.type == written]
        cycles: list[tuple[str, ...]] = [*combinations(names, 2)]
        if len(names) <= _MOST_ROTATED:
            cycles += [
                each for a, b, c in combinations(names, 3) for each in ((a, b, c), (a, c, b))
            ]
        for cycle in cycles:
            moves = "".join(f"{to}={source};" for to, source in pairwise(("$t", *cycle, "$t")))
            changes.append(Change("swap", at, at, f"{{{written} {moves}}}"))
    return changes


def _nearest(name: str, at: int, others: Iterable[tuple[str, int]]) -> list[str]:
    """playerAGames is nearest to playerBGames, and then to playerAPoints."""
    words = _words(name)

    def distance(other: tuple[str, int]) -> tuple[int, int, int]:
        theirs = _words(other[0])
        shared = words & theirs
        return len(words ^ theirs) - len(shared), -sum(map(len, shared)), abs(other[1] - at)

    return [other for other, _ in nsmallest(_NEAREST, others, key=distance)]


@lru_cache(maxsize=1024)
def _words(name: str) -> frozenset[str]:
    return frozenset(map(str.lower, re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+", name)))


@lru_cache(maxsize=1024)
def _letter_pairs(text: str) -> frozenset[tuple[str, str]]:
    return frozenset(pairwise(text.lower()))
