"""The part of instrument.py that puts edits into expressions."""

from abc import ABC, abstractmethod
from dataclasses import replace

from tree_sitter import Node

from grader.languages.java import edits, flow
from grader.languages.java.edits import ARITHMETIC, COMPARISONS, Change
from grader.languages.java.rewriting import (
    TEXTS,
    Parts,
    Rewriter,
    is_short,
    one_line,
    texts_in,
)
from grader.languages.java.scopes import (
    NUMBERS,
    WIDE,
    Scope,
    Variable,
    is_number,
    operator_of,
    parameters_of,
    unboxed,
)
from grader.languages.java.syntax import (
    children_of,
    code_children,
    field_of,
    is_long_chain,
    text_of,
    walk,
)

_NARROW = ("byte", "short", "char")
_DEEPEST_CALLS = 3
"""The compiler's time multiplies with each choice of calls that lies inside another."""


class Expressions(Rewriter, ABC):
    # An expression can hold statements in three ways.

    @abstractmethod
    def _class_body(self, body: Node, around: Scope | None) -> str: ...

    @abstractmethod
    def _block(self, node: Node, scope: Scope, entry: str = "") -> str: ...

    @abstractmethod
    def _switch(self, node: Node, around: Scope, is_statement: bool) -> str: ...

    def _condition(self, node: Node, scope: Scope) -> str:
        if node.type == "parenthesized_expression":
            return self._each(node, lambda each: self._condition(each, scope))
        if flow.declare_patterns(node, scope) or self._is_untouched(node.start_byte):
            return self._value(node, scope)
        if scope.is_constant(node) and scope.has_unassigned():
            return text_of(node)
        changes = [] if flow.binds(node) else edits.of_condition(node)
        site = self._site("condition", node, changes, **flow.fields_used(node, scope))
        text = self._value(node, scope)
        if not changes:  # In this form the compiler still sees what is assigned on either outcome.
            return f"(($({site})==0||true)&&({text}))"
        return f"$condition({site},$({site})<2&&({text}))"

    def _stored(self, node: Node, target: str, scope: Scope) -> str:
        """A value for a variable of this type. Only a constant int fits a narrower one."""
        if unboxed(target.rstrip("[]")) not in _NARROW:
            return self._value(node, scope)
        if node.type == "array_initializer":
            return self._each(node, lambda each: self._stored(each, target, scope))
        if scope.type_of(node) == unboxed(target) or not any(
            map(scope.is_constant, flow.results_of(node))
        ):
            return self._value(node, scope)
        return text_of(node)

    def _value(self, node: Node, scope: Scope) -> str:
        if self._is_untouched(node.start_byte) or is_long_chain(node):
            return text_of(node)
        sort = node.type
        if sort in ("identifier", "field_access"):
            return self._read(node, scope)
        if sort in NUMBERS:
            if text_of(node).replace("_", "").rstrip("lL") in (str(2**31), str(2**63)):
                return text_of(node)  # It is allowed only straight after a minus.
            return f"({text_of(node)}+$offset({self._site('value', node, edits.of_number(node))}))"
        if sort in ("true", "false"):
            return f"({sort}^$flip({self._site('value', node, edits.of_boolean(node))}))"
        if sort in TEXTS:
            changes = edits.of_text(node, self._literals)
            site = self._site("value", node, changes, text=texts_in(node))
            return self._choice(site, node, text_of(node), changes)
        if sort == "binary_expression":
            return self._operation(node, scope)
        if sort == "unary_expression" and operator_of(node) == "!" and not flow.binds(node):
            site = self._site("value", node, edits.of_negation(node))
            return f"($flip({site})^{self._inside(node, scope)})"
        if sort in flow.CALLS and (changes := self._call_changes(node, scope)):
            site = self._site("value", node, changes)
            return self._choice(site, node, self._inside(node, scope), changes)
        return self._inside(node, scope)

    def _inside(self, node: Node, scope: Scope) -> str:
        """The expression itself stays as it is, and its parts are rewritten."""

        def part(name: str) -> Parts:
            child = node.child_by_field_name(name)
            return [(child, self._value(child, scope))] if child else []

        match node.type:
            case "method_invocation" | "explicit_constructor_invocation" | "field_access":
                return self._with(node, part("object") + part("arguments"))
            case "object_creation_expression":
                parts = part("arguments")
                parts += [(b, self._class_body(b, scope)) for b in children_of(node, "class_body")]
                return self._with(node, parts)
            case "cast_expression":
                return self._with(node, part("value"))
            case "instanceof_expression":
                flow.declare_patterns(node, scope)
                return self._with(node, part("left"))
            case "assignment_expression" | "update_expression":
                target, *values = code_children(node)
                kept = target.type == "parenthesized_expression"
                parts = [] if kept else [(target, self._inside(target, scope))]
                written = scope.type_of(target) if operator_of(node) == "=" else ""
                parts += [(each, self._stored(each, written, scope)) for each in values]
                return self._with(node, parts)
            case "array_creation_expression":
                sizes = children_of(node, "dimensions_expr")
                parts = [(each, self._inside(each, scope)) for each in sizes]
                if value := node.child_by_field_name("value"):
                    parts.append(
                        (value, self._stored(value, text_of(field_of(node, "type")), scope))
                    )
                return self._with(node, parts)
            case "ternary_expression":
                condition, one, other = code_children(node)
                parts = [(condition, self._condition(condition, scope))]
                for each, beside in ((one, other), (other, one)):
                    # Beside a char, a constant int is a char too.
                    unknown = "char" if scope.type_of(each) == "int" else ""
                    parts.append(
                        (each, self._stored(each, scope.type_of(beside) or unknown, scope))
                    )
                return self._with(node, parts)
            case "lambda_expression":
                return self._lambda(node, scope)
            case "switch_expression":
                return self._switch(node, scope, False)
            case (
                "parenthesized_expression"
                | "argument_list"
                | "array_access"
                | "array_initializer"
                | "dimensions_expr"
                | "unary_expression"
                | "binary_expression"
            ):
                return self._each(node, lambda each: self._value(each, scope))
        return text_of(node)

    def _lambda(self, node: Node, around: Scope) -> str:
        body, params = field_of(node, "body"), {each.name: each for each in parameters_of(node)}
        scope = replace(
            around,
            locals=around.locals | params,
            captured_before=node.start_byte,
            reassigned=around.reassigned | flow.assigned_names(body),
            returns="",
        )
        if body.type == "block":
            return self._with(node, [(body, self._block(body, scope, "$step();"))])
        # A call may return nothing, and then it cannot be a part of an expression.
        rewrite = self._inside if body.type in flow.CALLS else self._value
        return self._with(node, [(body, rewrite(body, scope))])

    def _read(self, node: Node, scope: Scope) -> str:
        variable = scope.variable(node)
        changes = edits.of_name(node, scope) if is_short(node) else []
        site = self._site("value", node, changes) if changes else ""
        text = self._inside(node, scope)
        if variable and (constant := self._sites.constants.get(variable)):
            if variable.type in WIDE:
                text = self._worked_out(variable, scope) or text
                text = f"({text}+$offset({constant}))"
            elif variable.type == "boolean":
                text = f"({text}^$flip({constant}))"
            elif is_short(node):
                text = self._choice(constant, node, text, [])
        return self._choice(site, node, text, changes) if changes else text

    def _worked_out(self, constant: Variable, scope: Scope) -> str:
        """A constant's own arithmetic, so that the edits of the constants in it hold too."""
        home = replace(scope, locals={})
        value = constant.value
        if not value or constant.owner is not scope.owner or not home.is_constant(value):
            return ""
        used = list(flow.variables_in(value, home))
        if not used or any(each.name in scope.locals for each in used) or not is_short(value):
            return ""
        parts = [
            (each, f"({self._worked_out(one, scope) or one.name}+$offset({site}))")
            for each in walk(value)
            if each.type == "identifier" and each.parent and each.parent.type != "field_access"
            if (one := home.variable(each)) and one.type in WIDE
            if (site := self._sites.constants.get(one))
        ]
        return f"({constant.type})({one_line(self._with(value, parts))})"

    def _call_changes(self, call: Node, scope: Scope) -> list[Change]:
        if not is_short(call) or flow.binds(call) or _call_depth(call) > _DEEPEST_CALLS:
            return []
        return edits.of_call(call, scope)

    def _operation(self, node: Node, scope: Scope) -> str:
        left, sign, right = (field_of(node, name) for name in ("left", "operator", "right"))
        operator = sign.type
        if operator == "+" and scope.is_constant(node) and not is_number(scope.type_of(node)):
            return self._joined_text(node, scope)
        is_logical = operator in ("&&", "||")
        changes = [] if is_logical and flow.binds(node) else edits.of_operation(node, scope)
        if not changes:
            return self._inside(node, scope)
        site = self._site("value", node, changes)
        a, b = self._value(left, scope), self._value(right, scope)
        if is_logical:
            helper = "$and" if operator == "&&" else "$or"
            parts = [(left, f"{helper}({site},3,{a})"), (right, f"{helper}({site},2,{b})")]
            return f"($flip({site})^({self._with(node, parts)}))"
        if operator in ARITHMETIC:
            call = f"$compute({site},{ARITHMETIC.index(operator)}"
        elif len(changes) == len(COMPARISONS) - 1:
            call = f"$compare({site},{COMPARISONS.index(operator)}"
        elif changes[-1].start == node.start_byte:
            call = f"$same({site},{str(operator == '==').lower()}"
        else:
            return f"($flip({site})^{self._with(node, [(left, a), (right, b)])})"
        return f"{call},{self._with(node, [(left, a), (sign, ','), (right, b)])})"

    def _joined_text(self, node: Node, scope: Scope) -> str:
        """Constant text stays in one piece, since `==` tells it from text that is joined later."""
        if scope.type_of(node) != "String":
            return text_of(node)
        literals = [each for each in walk(node) if each.type in TEXTS] if is_short(node) else []
        changes = [change for each in literals for change in edits.of_text(each, self._literals)]
        site = self._site("value", node, changes, text=texts_in(node))
        text = self._choice(site, node, text_of(node), changes)
        for variable in dict.fromkeys(flow.variables_in(node, scope)):
            if constant := self._sites.constants.get(variable):
                text = f"($({constant})<0?null:{text})"
        return text


def _call_depth(node: Node) -> int:
    return (node.type in flow.CALLS) + max(map(_call_depth, node.named_children), default=0)
