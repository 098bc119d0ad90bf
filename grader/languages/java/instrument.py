"""Rewrites Java files so that they hold every edit, each behind a switch of Probe.java.

Every line keeps its number. `if (games >= 6)` becomes, in short,

    if ($condition(11, $(11) < 2 && $compare(12, 3, ($(13) == 0 ? games : sets), 6 + $offset(14))))
"""

import re
from collections.abc import Container, Iterator, Sequence
from dataclasses import replace

from tree_sitter import Node

from grader.languages.java import edits, flow
from grader.languages.java.edits import Change
from grader.languages.java.expressions import Expressions
from grader.languages.java.rewriting import (
    MARK,
    TEXTS,
    Sites,
    is_short,
    one_line,
    texts_in,
)
from grader.languages.java.scopes import (
    CLASSES,
    FIELDS,
    WIDE,
    Class,
    Scope,
    declared_type,
    members_of,
    operator_of,
    parameters_of,
    read_class,
    target_of,
)
from grader.languages.java.sources import Unit
from grader.languages.java.syntax import (
    Text,
    children_of,
    code_children,
    field_of,
    modifiers_of,
    name_of,
    parse,
    text_of,
    walk,
)
from grader.languages.probe import Site
from grader.model.submission import SourceFile

_FUNCTIONS = ("method_declaration", "constructor_declaration", "compact_constructor_declaration")
_LOOPS = ("while_statement", "do_statement", "for_statement", "enhanced_for_statement")
_MOST_LITERALS = 300


def instrument(
    units: Sequence[Unit], untouched: Container[tuple[str, int]]
) -> tuple[list[Unit], list[Site]]:
    """The code that starts on an `untouched` file and line gets no edits."""
    sites = Sites()
    files = [_File(unit, index, sites, untouched) for index, unit in enumerate(units)]
    texts = [file.rewrite() for file in files]
    order = sorted(range(len(sites.all)), key=sites.places.__getitem__)
    if order and sites.all[order[0]].movable:
        # Edit 0 is no edit, so no gap could run site 0. The start of its class takes that number.
        first = sites.all[order[0]]
        order.insert(0, len(sites.all))
        sites.all.append(Site("gap", first.file, first.line, first.end_line, -1))
    numbers = {old: new for new, old in enumerate(order)} | {-1: -1}
    marked = re.compile(rf"{MARK}(\d+)")
    return [
        Unit(unit.name, marked.sub(lambda found: str(numbers[int(found[1])]), text))
        for unit, text in zip(units, texts, strict=True)
    ], [sites.all[old]._replace(function=numbers[sites.all[old].function]) for old in order]


def changes_in(unit: Unit) -> list[Change]:
    """Every edit that `instrument` would put behind a switch."""
    file = _File(unit, 0, Sites(), ())
    file.rewrite()
    return file.changes


def function_lines(unit: Unit, lines: Container[int]) -> Iterator[int]:
    """All the lines of the functions that hold one of these."""
    text = Text(SourceFile(unit.name, unit.text))
    for node in walk(parse(text.data)):
        if node.type in _FUNCTIONS:
            span = range(text.line_at(node.start_byte), text.line_at(node.end_byte) + 1)
            if any(line in lines for line in span):
                yield from span


class _File(Expressions):
    """Rewrites classes, functions and statements."""

    def __init__(
        self, unit: Unit, index: int, sites: Sites, untouched: Container[tuple[str, int]]
    ) -> None:
        super().__init__(unit, index, sites, untouched)
        self._root = parse(self._text.data)
        self._moves: list[str] | None = None
        """The cases of the class's `$move`, or None where it can have none."""
        self._classes: dict[int, Class] = {}
        self._labels: set[str] = set()
        """The names in case labels, which must stay constants."""
        if not self._root.has_error:
            self._survey()

    def rewrite(self) -> str:
        declared = [] if self._root.has_error else children_of(self._root, *CLASSES)
        parts = [(node, self._declaration(node, None)) for node in declared]
        if parts:
            parts[0] = parts[0][0], f"import static levelgrader.Probe.*;{parts[0][1]}"
        return self._between(0, len(self._text.data), parts)

    def _survey(self) -> None:
        for node in children_of(self._root, *CLASSES):
            self._read_class(field_of(node, "body"), None)
        literals: dict[str, None] = {}
        for node in walk(self._root):
            if node.type in TEXTS and "\n" not in text_of(node):
                literals[text_of(node)] = None
            elif node.type == "switch_label":
                self._labels.update(re.findall(r"[\w$]+", text_of(node)))
        self._literals = list(literals)[:_MOST_LITERALS]

    def _read_class(self, body: Node, outer: Class | None) -> Class:
        found = self._classes[body.start_byte] = read_class(body, outer)
        if body.parent and body.parent.type in CLASSES:
            self._sites.classes.setdefault(name_of(body.parent), found)
        scope = Scope(self._sites.classes, found)
        for variable in found.fields.values():
            value = variable.value
            if not value or not value.parent or "final" not in variable.modifiers:
                continue
            if "static" in variable.modifiers or scope.is_constant(value):
                changes = edits.of_number(value) if variable.type in WIDE else []
                changes += edits.of_boolean(value) if variable.type == "boolean" else []
                self._sites.constants[variable] = self._site(
                    "constant", value.parent, changes, text=texts_in(value), function=-1
                )
        for member in members_of(body):
            if member.type in CLASSES:
                self._read_class(field_of(member, "body"), found)
        return found

    # Classes and functions

    def _declaration(self, node: Node, around: Scope | None) -> str:
        body = field_of(node, "body")
        return self._with(node, [(body, self._class_body(body, around))])

    def _class_body(self, body: Node, around: Scope | None) -> str:
        owner = self._classes.get(body.start_byte)
        owner = owner or self._read_class(body, around.owner if around else None)
        scope = Scope(self._sites.classes, owner, captured_before=body.start_byte)
        if around:
            scope = replace(scope, locals=dict(around.locals), reassigned=around.reassigned)
        members, outer_moves = members_of(body), self._moves
        can_move = members and body.type != "interface_body"
        self._moves = [] if can_move and not self._is_untouched(body.end_byte - 1) else None
        parts = [(member, self._member(member, scope)) for member in members]
        text = self._with(body, parts)[:-1]
        if self._moves is not None:
            text += (
                f"private void $move(int $n){{if($n!=0)try{{switch($n){{{''.join(self._moves)}}}}}"
                "catch(java.lang.Exception $e){$rethrow($e);}}"
            )
        self._moves = outer_moves
        if body.type == "class_body" and any(map(flow.runs_code_when_loaded, members)):
            text = f"{{static{{$initialising();}}{text[1:]}static{{$initialised();}}"
        return f"{text}}}"

    def _member(self, node: Node, scope: Scope) -> str:
        # An enum's objects outlast the scenario, so no edit may hold while they are made.
        is_enum = scope.owner.body.type == "enum_body"
        if node.type in CLASSES:
            return self._declaration(node, scope)
        if node.type == "method_declaration" or (node.type in _FUNCTIONS and not is_enum):
            return self._callable(node, scope)
        if node.type in FIELDS and not is_enum and not self._is_untouched(node.start_byte):
            return self._field(node, replace(scope, constructing=True))
        if node.type == "block" and not is_enum:
            return self._block(
                node, replace(scope, constructing=True, reassigned=flow.assigned_names(node))
            )
        return text_of(node)

    def _field(self, node: Node, scope: Scope) -> str:
        parts = []
        for declarator in node.children_by_field_name("declarator"):
            variable = scope.owner.fields[name_of(declarator)]
            value, name = variable.value, variable.name
            first = {"boolean": "false"}.get(variable.type, "0" * (variable.type in WIDE))
            if value:
                first = one_line(text_of(value)) if is_short(value) else ""
                if value.type == "array_initializer" and first:
                    first = "" if "<" in variable.type else f"new {variable.type}{first}"
                if any(not each.owner for each in flow.variables_in(value, scope)):
                    first = ""
            if first and "final" not in variable.modifiers and self._moves is not None:
                site = self._site("statement", declarator, writes=(name,), movable=True)
                self._moves.append(f"case {site}:{name}={first};break;")
            if (
                value
                and "static" not in variable.modifiers
                and variable not in self._sites.constants
            ):
                parts.append((value, self._stored(value, variable.type, scope)))
        return self._with(node, parts)

    def _callable(self, node: Node, around: Scope) -> str:
        body = node.child_by_field_name("body")
        if body is None:
            return text_of(node)
        params, is_method = parameters_of(node), node.type == "method_declaration"
        if node.type == "compact_constructor_declaration" and around.owner.body.parent:
            params = parameters_of(around.owner.body.parent)
        scope = replace(
            around,
            locals=around.locals | {each.name: each for each in params},
            static="static" in modifiers_of(node),
            constructing=not is_method,
            reassigned=around.reassigned | flow.assigned_names(body),
            returns=declared_type(node) if is_method else "void",
        )
        calls = children_of(body, "explicit_constructor_invocation")
        start = calls[0].end_byte if calls else body.start_byte + 1
        changes, parts = [], []
        if not self._is_untouched(start):
            captured = flow.captured_names(body)
            free = [each for each in params if each.name not in captured]
            changes = edits.of_function(free, start, is_method and scope.returns == "void")
        if changes and (listed := node.child_by_field_name("parameters")):
            parts = [(each, "") for each in walk(listed) if each.type == "final"]
        outer = self._function
        if outer < 0:
            self._function = len(self._sites.all)
        site = self._site("function", node, changes, text=name_of(node), function=outer)
        cases = "".join(f"case {n}:{each.text}break;" for n, each in enumerate(changes, 1))
        entry = f"$step();switch($({site})){{{cases}}}" if cases else f"$step();$({site});"
        head = self._between(
            body.start_byte,
            start,
            [(call, self._value(call, replace(scope, static=True))) for call in calls],
        )
        statements = [each for each in code_children(body) if each.start_byte >= start]
        text = self._statements(statements, node, start, body.end_byte - 1, scope)
        self._function = outer
        return self._with(node, [*parts, (body, f"{head}{entry}{text}}}")])

    # Statements

    def _block(self, node: Node, scope: Scope, entry: str = "") -> str:
        """Also a body without braces, which gets them."""
        inset = node.type == "block"
        statements = code_children(node) if inset else [node]
        start, end = node.start_byte + inset, node.end_byte - inset
        return f"{{{entry}{self._statements(statements, node, start, end, scope.inner())}}}"

    def _statements(
        self, nodes: list[Node], holder: Node, start: int, end: int, scope: Scope
    ) -> str:
        first = self._gap(nodes[0] if nodes else holder, start, scope)
        parts = [(node, self._statement(node, scope)) for node in nodes[:-1]]
        for last in nodes[-1:]:
            if last.type in flow.JUMPS:
                gap = self._gap(last, last.start_byte, scope) if parts else ""
                parts.append((last, gap + self._statement(last, scope)))
            else:
                text = self._statement(last, scope)
                gap = self._gap(last, last.end_byte, scope) if flow.completes(last, scope) else ""
                parts.append((last, text + gap))
        return first + self._between(start, end, parts)

    def _gap(self, beside: Node, at: int, scope: Scope) -> str:
        if self._is_untouched(at):
            return ""
        site = self._site("gap", beside, at=at)
        return f"$({site});" if scope.static or self._moves is None else f"$move($({site}));"

    def _statement(self, node: Node, scope: Scope) -> str:
        match node.type:
            case "block":
                return self._block(node, scope)
            case "expression_statement" if node.children[0].type == "switch_expression":
                return self._each(node, lambda each: self._switch(each, scope, True))
            case "switch_expression":
                return self._switch(node, scope, True)
            case "expression_statement" | "local_variable_declaration" | "assert_statement":
                return self._simple(node, scope)
            case "labeled_statement":
                inner = code_children(node)[-1]
                rewrite = self._statement if inner.type in _LOOPS else self._block
                return self._with(node, [(inner, rewrite(inner, scope))])
            case "if_statement":
                return self._control(node, scope)
            case "try_statement" | "try_with_resources_statement" | "synchronized_statement":
                return self._guarded(node, scope.inner())
        if node.type in _LOOPS:
            return self._control(node, scope.inner())
        if node.type in CLASSES:
            return self._declaration(node, scope)
        return self._simple(node, scope) if node.type in flow.JUMPS else text_of(node)

    def _control(self, node: Node, scope: Scope) -> str:
        """An `if` or a loop."""
        parts, is_loop = [], node.type in _LOOPS
        for index, child in enumerate(node.children):
            match node.field_name_for_child(index):
                case "condition" if not (is_loop and scope.is_constant(child)):
                    parts.append((child, self._condition(child, scope)))
                case "init" if child.type == "local_variable_declaration":
                    parts.append((child, self._locals(child, scope)))
                case "init" | "update":
                    parts.append((child, self._inside(child, scope)))
                case "value":
                    parts.append((child, self._value(child, scope)))
                    flow.declare(node, node, scope)
                case "alternative" if child.type == "if_statement":
                    parts.append((child, self._control(child, scope)))
                case "body" | "consequence" | "alternative":
                    parts.append((child, self._block(child, scope, "$step();" * is_loop)))
        return self._with(node, parts)

    def _guarded(self, node: Node, scope: Scope) -> str:
        """A `try` or `synchronized`, or a part of one."""
        if node.type == "block":
            return self._block(node, scope)
        if node.type in ("resource", "catch_formal_parameter"):
            if node.child_by_field_name("name"):
                # A resource is out of scope in a `catch`, so it is offered in no other's place.
                variable = flow.declare(node, node, scope)
                scope.locals[variable.name] = replace(variable, type="")
            return text_of(node)
        if node.type == "parenthesized_expression":
            return text_of(node)
        if node.type == "catch_clause":
            scope = scope.inner()
        return self._each(node, lambda child: self._guarded(child, scope))

    def _switch(self, node: Node, around: Scope, is_statement: bool) -> str:
        subject, body = field_of(node, "condition"), field_of(node, "body")
        parts, scope = [(subject, self._value(subject, around))], around.inner()
        for case in code_children(body):
            labels = children_of(case, "switch_label")
            for label in labels:
                flow.declare_patterns(label, scope)
            statements = code_children(case)[len(labels) :]
            if not statements:
                continue
            first = statements[0]
            if case.type != "switch_rule":
                start = first.start_byte
                text = self._statements(statements, case, start, case.end_byte, scope)
                parts.append((case, self._between(case.start_byte, start, []) + text))
                for name, local in scope.locals.items():
                    if local.at >= start:  # A later case can see it, but not its value.
                        scope.locals[name] = replace(local, assigned=False)
            elif is_statement or first.type != "expression_statement":
                parts.append((first, self._block(first, scope)))
            else:
                parts.append((first, self._each(first, lambda each: self._value(each, scope))))
        return self._with(node, parts)

    def _simple(self, node: Node, scope: Scope) -> str:
        if self._is_untouched(node.start_byte):
            if node.type == "local_variable_declaration":
                self._locals(node, scope)
            return text_of(node)
        changes, movable = [], False
        inner = code_children(node)
        if node.type == "expression_statement":
            action = inner[0]
            first_values = any(
                operator_of(each) == "=" and variable and not variable.assigned
                for each in flow.assignments_in(node)
                for variable in [scope.variable(target_of(each))]
            )
            if not first_values:
                changes = edits.skipping(node)
                is_assignment = action.type in flow.ASSIGNMENTS
                if is_short(node):
                    changes += edits.of_assignment(action, scope) if is_assignment else []
                    movable = (
                        self._moves is not None
                        and all(each.owner for each in flow.variables_in(node, scope))
                        and (is_assignment or flow.calls_own_method(action, scope))
                    )
        elif node.type in flow.JUMPS and not scope.has_unassigned():
            is_bare = node.type == "return_statement" and not inner
            if is_bare or node.type in ("break_statement", "continue_statement"):
                changes = edits.skipping(node)
        site = self._site(
            "statement", node, changes, movable=movable, **flow.fields_used(node, scope)
        )
        if movable and self._moves is not None:
            self._moves.append(f"case {site}:{one_line(text_of(node))}break;")
        if node.type == "local_variable_declaration":
            text = self._locals(node, scope)
        elif node.type == "expression_statement":
            text = self._with(node, [(inner[0], self._inside(inner[0], scope))])
            if inner[0].type in flow.CALLS and (others := self._call_changes(inner[0], scope)):
                text = self._branches(self._site("value", inner[0], others), node, text, others)
        elif node.type in ("break_statement", "continue_statement", "assert_statement"):
            text = text_of(node)
        else:
            text = self._each(node, lambda each: self._stored(each, scope.returns, scope))
        return self._branches(site, node, text, changes)

    def _locals(self, node: Node, scope: Scope) -> str:
        parts = []
        for declarator in node.children_by_field_name("declarator"):
            variable = flow.declare(node, declarator, scope)
            value, name = variable.value, variable.name
            if value is None or ("final" in variable.modifiers and name in self._labels):
                continue
            scope.locals[name] = replace(variable, assigned=False)
            parts.append((value, self._stored(value, variable.type, scope)))
            scope.locals[name] = variable
        return self._with(node, parts)
