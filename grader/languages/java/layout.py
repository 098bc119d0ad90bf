"""Statements, blocks and comments: how Java code lies on the page."""

import re
from typing import Literal

from tree_sitter import Node

from grader.languages.facts import Block, Comment, Facts, Line, Place, Statement
from grader.languages.java.syntax import Text, code_children

BRACED = frozenset(
    {"block", "constructor_body", "class_body", "interface_body", "enum_body", "switch_block"}
)
BODIES = {
    "if_statement": ("consequence", "alternative"),
    "for_statement": ("body",),
    "enhanced_for_statement": ("body",),
    "while_statement": ("body",),
    "do_statement": ("body",),
}
"""The parts of a statement that may go without braces."""

_SIMPLE = frozenset(
    {"expression_statement", "return_statement", "throw_statement", "local_variable_declaration"}
)
_INSIDE_EXPRESSIONS = frozenset({"lambda_expression", "object_creation_expression"})
_CLAUSES = frozenset({"catch_clause", "finally_clause"})
_PLACEHOLDER = re.compile(
    r'return(0|0\.0|null|false|"")?;|;|thrownewUnsupportedOperationException\(.*'
)
_FOR_A_TOOL = re.compile(r"/[/*]\s*(\$NON-NLS|NOPMD|NOSONAR|CHECKSTYLE|noinspection|@formatter)")


class JavaLayout:
    def __init__(self, text: Text, facts: Facts) -> None:
        self._text = text
        self._facts = facts

    def note_braces(self, node: Node, scope: Place) -> None:
        statements = code_children(node)
        if statements and statements[-1].type == "enum_body_declarations":
            statements += code_children(statements.pop())
        closer = node.children[-1]
        self._block(
            statements,
            self._heads(node, scope),
            scope,
            self._text.line(closer, scope) if self._text.starts_line(closer) else None,
            may_be_flush=node.type == "switch_block",
        )

    def note_case(self, node: Node, scope: Place) -> None:
        statements = [child for child in code_children(node) if child.type != "switch_label"]
        # A case's own braces may stand under its label.
        flush = bool(statements) and statements[0].type == "block"
        self._block(statements, (self._text.line(node, scope),), scope, may_be_flush=flush)

    def note_bare_bodies(self, node: Node, scope: Place) -> None:
        for part in BODIES[node.type]:
            body = node.child_by_field_name(part)
            if body and body.type != "block":
                is_else_if = part == "alternative" and body.type == "if_statement"
                heads = (self._text.line(node, scope), *self._else_line(body, scope))
                self._block([body], heads, scope, may_be_flush=is_else_if)

    def note_comment(self, node: Node, scope: Place) -> None:
        text = self._text
        next_code = text.line_at(text.pass_comment(node))
        if not scope.method or _FOR_A_TOOL.match(text.of(node)):
            return
        if next_code == text.line_at(node.end_byte - 1):
            return  # It labels what follows it, as in `add(/* count */ 3)`.
        line = text.line(node, scope)
        indent = line.indent if text.starts_line(node) else None
        self._facts.comments.append(Comment(line.place, indent, next_code))

    def _heads(self, braces: Node, scope: Place) -> tuple[Line, ...]:
        text, owner = self._text, braces.parent
        if owner is None or owner.type in _INSIDE_EXPRESSIONS:
            return ()
        holder = owner.parent.type if owner.parent else ""
        if owner.type == "switch_expression" and holder not in BRACED:
            return ()
        if owner.type in BRACED:
            return (text.line(braces, scope),)
        heads = [text.line(owner, scope), *self._else_line(braces, scope)]
        if owner.type in _CLAUSES and owner.parent:
            heads.insert(0, text.line(owner.parent, scope))
        if name := owner.child_by_field_name("name"):
            heads.append(text.line(name, scope))
        if text.starts_line(braces):
            heads.append(text.line(braces, scope))
        return tuple(heads)

    def _else_line(self, body: Node, scope: Place) -> list[Line]:
        before = body.prev_sibling
        return [self._text.line(before, scope)] if before and before.type == "else" else []

    def _block(
        self,
        statements: list[Node],
        heads: tuple[Line, ...],
        scope: Place,
        closer: Line | None = None,
        may_be_flush: bool = False,
    ) -> None:
        text, lines = self._text, []
        for node in statements:
            kind, line = node.type, text.line(node, scope)
            if kind == "method_declaration" and not scope.method:
                name = text.of(node.child_by_field_name("name"))
                line = Line(line.place._replace(method=name), line.indent)
            code = text.squeezed(node, first_line_only=kind not in _SIMPLE)
            self._facts.statements.append(Statement(line.place, code, _role(kind, code)))
            if text.starts_line(node):
                lines.append(line)
        if lines or closer:
            self._facts.blocks.append(Block(tuple(lines), heads, closer, may_be_flush))


def _role(kind: str, code: str) -> Literal["declaration", "placeholder", "work"]:
    if kind.endswith("_declaration") and kind != "local_variable_declaration":
        return "declaration"
    return "placeholder" if _PLACEHOLDER.fullmatch(code) else "work"
