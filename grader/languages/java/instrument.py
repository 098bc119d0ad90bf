"""Rewrites Java files so that they hold every edit, each behind a switch of Probe.java.

Every line keeps its number. `if (games >= 6)` becomes, in short,

    if ($condition(11, $(11) < 2 && $compare(12, 3, ($(13) == 0 ? games : sets), 6 + $offset(14))))
"""

import re
from collections.abc import Callable, Container, Iterator, Sequence
from dataclasses import replace
from typing import Any

from tree_sitter import Node

from grader.languages.java import JAVA, edits, flow
from grader.languages.java.edits import ARITHMETIC, COMPARISONS, Change
from grader.languages.java.scopes import (
    CLASSES,
    FIELDS,
    NUMBERS,
    WIDE,
    Class,
    Scope,
    Variable,
    declared_type,
    is_number,
    members_of,
    operator_of,
    parameters_of,
    read_class,
    target_of,
    unboxed,
)
from grader.languages.java.sources import Unit
from grader.languages.java.syntax import (
    COMMENTS,
    Text,
    children_of,
    code_children,
    field_of,
    is_long_chain,
    modifiers_of,
    name_of,
    parse,
    text_of,
    walk,
)
from grader.languages.probe import MOST_SITES, Site
from grader.model.submission import SourceFile

_FUNCTIONS = ("method_declaration", "constructor_declaration", "compact_constructor_declaration")
_LOOPS = ("while_statement", "do_statement", "for_statement", "enhanced_for_statement")
_TEXTS = ("string_literal", "character_literal")
_NARROW = ("byte", "short", "char")
_LONGEST_COPY = 400
_DEEPEST_CALLS = 3
"""The compiler's time multiplies with each choice of calls that lies inside another."""
_MOST_LITERALS = 300
# Stands before a site's number until all are sorted. Text that was decoded cannot hold it.
_MARK = "\ud800"
_ESCAPES = {"n": "\n", "t": "\t", "r": "\r", "b": "\b", "f": "\f", "s": " ", "0": "\0"}

Parts = list[tuple[Node, str]]
"""Nodes in the order of the source, each with its new text."""


class TooManySites(Exception):
    pass


def instrument(
    units: Sequence[Unit], untouched: Container[tuple[str, int]]
) -> tuple[list[Unit], list[Site]]:
    """The code that starts on an `untouched` file and line gets no edits."""
    sites = _Sites()
    files = [_File(unit, index, sites, untouched) for index, unit in enumerate(units)]
    texts = [file.rewrite() for file in files]
    order = sorted(range(len(sites.all)), key=sites.places.__getitem__)
    if order and sites.all[order[0]].movable:
        # Edit 0 is no edit, so no gap could run site 0. The start of its class takes that number.
        first = sites.all[order[0]]
        order.insert(0, len(sites.all))
        sites.all.append(Site("gap", first.file, first.line, first.end_line, -1))
    numbers = {old: new for new, old in enumerate(order)} | {-1: -1}
    marked = re.compile(rf"{_MARK}(\d+)")
    return [
        Unit(unit.name, marked.sub(lambda found: str(numbers[int(found[1])]), text))
        for unit, text in zip(units, texts, strict=True)
    ], [sites.all[old]._replace(function=numbers[sites.all[old].function]) for old in order]


def changes_in(unit: Unit) -> list[Change]:
    """Every edit that `instrument` would put behind a switch."""
    file = _File(unit, 0, _Sites(), ())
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


class _Sites:
    """What the files share."""

    def __init__(self) -> None:
        self.all: list[Site] = []
        self.places: list[tuple[int, int]] = []
        self.classes: dict[str, Class] = {}
        self.constants: dict[Variable, str] = {}


class _File:
    def __init__(
        self, unit: Unit, index: int, sites: _Sites, untouched: Container[tuple[str, int]]
    ) -> None:
        self._text = Text(SourceFile(unit.name, unit.text))
        self._root = parse(self._text.data)
        self._index, self._sites, self._untouched = index, sites, untouched
        self.changes: list[Change] = []
        self._function = -1
        self._moves: list[str] | None = None
        """The cases of the class's `$move`, or None where it can have none."""
        self._classes: dict[int, Class] = {}
        self._literals: list[str] = []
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
            if node.type in _TEXTS and "\n" not in text_of(node):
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
                    "constant", value.parent, changes, text=_texts_in(value), function=-1
                )
        for member in members_of(body):
            if member.type in CLASSES:
                self._read_class(field_of(member, "body"), found)
        return found

    # Text and sites

    def _site(self, sort: Any, node: Node, changes: Sequence[Change] = (), **more: Any) -> str:
        """Returns what stands for its number. `at` is its place, where that is not the node's."""
        sites, text = self._sites, self._text
        if len(sites.all) >= MOST_SITES - 1:
            raise TooManySites
        sites.places.append((self._index, more.pop("at", node.start_byte)))
        end = _end_of_head(node) if sort in ("function", "gap") else node.end_byte
        lines = text.line_at(node.start_byte), text.line_at(max(node.start_byte, end - 1))
        function = more.pop("function", self._function)
        self.changes += changes
        kinds = tuple(change.edit for change in changes)
        sites.all.append(Site(sort, text.name, *lines, function, kinds, **more))
        return f"{_MARK}{len(sites.all) - 1}"

    def _is_untouched(self, offset: int) -> bool:
        return (self._text.name, self._text.line_at(offset)) in self._untouched

    def _between(self, start: int, end: int, parts: Parts) -> str:
        data, pieces = self._text.data, []
        for node, text in parts:
            pieces += [data[start : node.start_byte].decode(), text]
            start = node.end_byte
        return "".join((*pieces, data[start:end].decode()))

    def _with(self, node: Node, parts: Parts) -> str:
        return self._between(node.start_byte, node.end_byte, parts)

    def _each(self, node: Node, rewrite: Callable[[Node], str]) -> str:
        return self._with(node, [(child, rewrite(child)) for child in code_children(node)])

    def _copy(self, node: Node, change: Change) -> str:
        data = self._text.data
        before, after = data[node.start_byte : change.start], data[change.end : node.end_byte]
        return _one_line(f"{before.decode()}{change.text}{after.decode()}")

    def _choice(self, site: str, node: Node, text: str, changes: Sequence[Change]) -> str:
        *first, last = [text, *(self._copy(node, change) for change in changes)]
        if not first:  # It is only reached.
            return (
                f"($({site})==0?{text}:{_one_line(text_of(node)) if _is_short(node) else 'null'})"
            )
        return f"({''.join(f'$({site})=={n}?{each}:' for n, each in enumerate(first))}{last})"

    def _branches(self, site: str, node: Node, text: str, changes: Sequence[Change]) -> str:
        """As `_choice`, for a statement."""
        if not changes:
            return f"$({site});{text}"
        others = "".join(
            f"else if($({site})=={n}){self._copy(node, change)}"
            for n, change in enumerate(changes, 1)
            if change.edit != "skip"
        )
        return f"if($({site})==0){{{text}}}{others}"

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
                first = _one_line(text_of(value)) if _is_short(value) else ""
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
        used, targets = list(flow.variables_in(node, scope)), list(flow.assignments_in(node))
        changes, movable = [], False
        inner = code_children(node)
        if node.type == "expression_statement":
            action = inner[0]
            first_values = any(
                operator_of(each) == "=" and variable and not variable.assigned
                for each in targets
                for variable in [scope.variable(target_of(each))]
            )
            if not first_values:
                changes = edits.skipping(node)
                is_assignment = action.type in flow.ASSIGNMENTS
                if _is_short(node):
                    changes += edits.of_assignment(action, scope) if is_assignment else []
                    movable = (
                        self._moves is not None
                        and all(each.owner for each in used)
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
            self._moves.append(f"case {site}:{_one_line(text_of(node))}break;")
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

    # Expressions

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
        if sort in _TEXTS:
            changes = edits.of_text(node, self._literals)
            site = self._site("value", node, changes, text=_texts_in(node))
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
        changes = edits.of_name(node, scope) if _is_short(node) else []
        site = self._site("value", node, changes) if changes else ""
        text = self._inside(node, scope)
        if variable and (constant := self._sites.constants.get(variable)):
            if variable.type in WIDE:
                text = self._worked_out(variable, scope) or text
                text = f"({text}+$offset({constant}))"
            elif variable.type == "boolean":
                text = f"({text}^$flip({constant}))"
            elif _is_short(node):
                text = self._choice(constant, node, text, [])
        return self._choice(site, node, text, changes) if changes else text

    def _worked_out(self, constant: Variable, scope: Scope) -> str:
        """A constant's own arithmetic, so that the edits of the constants in it hold too."""
        home = replace(scope, locals={})
        value = constant.value
        if not value or constant.owner is not scope.owner or not home.is_constant(value):
            return ""
        used = list(flow.variables_in(value, home))
        if not used or any(each.name in scope.locals for each in used) or not _is_short(value):
            return ""
        parts = [
            (each, f"({self._worked_out(one, scope) or one.name}+$offset({site}))")
            for each in walk(value)
            if each.type == "identifier" and each.parent and each.parent.type != "field_access"
            if (one := home.variable(each)) and one.type in WIDE
            if (site := self._sites.constants.get(one))
        ]
        return f"({constant.type})({_one_line(self._with(value, parts))})"

    def _call_changes(self, call: Node, scope: Scope) -> list[Change]:
        if not _is_short(call) or flow.binds(call) or _call_depth(call) > _DEEPEST_CALLS:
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
        literals = [each for each in walk(node) if each.type in _TEXTS] if _is_short(node) else []
        changes = [change for each in literals for change in edits.of_text(each, self._literals)]
        site = self._site("value", node, changes, text=_texts_in(node))
        text = self._choice(site, node, text_of(node), changes)
        for variable in dict.fromkeys(flow.variables_in(node, scope)):
            if constant := self._sites.constants.get(variable):
                text = f"($({constant})<0?null:{text})"
        return text


def _call_depth(node: Node) -> int:
    return (node.type in flow.CALLS) + max(map(_call_depth, node.named_children), default=0)


def _end_of_head(node: Node) -> int:
    body = node.child_by_field_name("consequence") or node.child_by_field_name("body")
    before = [each for each in node.children if body and each.end_byte <= body.start_byte]
    before = [each for each in before if each.type not in COMMENTS]
    if before:
        return before[-1].end_byte
    return node.start_byte if node.type == "block" else node.end_byte


def _is_short(node: Node) -> bool:
    """Whether copies of it may be made. One line cannot hold a text block."""
    return node.end_byte - node.start_byte <= _LONGEST_COPY and b'"""' not in (node.text or b"")


def _one_line(code: str) -> str:
    if "\n" not in code and "\r" not in code:
        return code
    pieces = rf"""("(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*')|(?:\s|{JAVA.comment})+"""
    return re.sub(pieces, lambda found: found[1] or " ", code, flags=re.DOTALL)


def _texts_in(node: Node) -> str:
    def unescape(found: re.Match[str]) -> str:
        return chr(int(found[1], 16)) if found[1] else _ESCAPES.get(found[2], found[2])

    literals = (text_of(each) for each in walk(node) if each.type in _TEXTS)
    inner = (each[3:-3] if each.startswith('"""') else each[1:-1] for each in literals)
    return "\n".join(re.sub(r"\\(?:u+([0-9a-fA-F]{4})|(.))", unescape, each) for each in inner)
