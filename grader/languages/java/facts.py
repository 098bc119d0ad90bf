"""Facts about Java source, from tree-sitter. They need no JDK."""

import re
from collections.abc import Callable, Iterable

from tree_sitter import Node

from grader.languages.facts import (
    Class,
    Construct,
    ConstructKind,
    Facts,
    Field,
    FieldUse,
    Function,
    Import,
    Invocation,
    Place,
    Unparsed,
    Variable,
)
from grader.languages.java.javadoc import doc_of, field_doc_of
from grader.languages.java.layout import BODIES, BRACED, JavaLayout
from grader.languages.java.syntax import (
    COMMENTS,
    Text,
    code_children,
    in_older_forms,
    modifiers_of,
    parse,
)
from grader.model.assignment import CONSTRUCTOR
from grader.model.outcomes import Location
from grader.model.submission import SourceFile

_CONSTRUCTS: dict[str, ConstructKind] = {
    "for_statement": "for",
    "enhanced_for_statement": "for",
    "while_statement": "while",
    "do_statement": "do-while",
    "if_statement": "if",
    "ternary_expression": "conditional",
    "switch_expression": "switch",
    "break_statement": "break",
    "continue_statement": "continue",
    "try_statement": "try",
    "try_with_resources_statement": "try",
    "throw_statement": "throw",
    "lambda_expression": "lambda",
}
_CLASSES = ("class_declaration", "interface_declaration", "enum_declaration", "record_declaration")
_DECLARE_A_NAME = (
    "variable_declarator",
    "formal_parameter",
    "catch_formal_parameter",
    "enhanced_for_statement",
    "resource",
    "instanceof_expression",
)
_HAVE_LOCALS = BRACED | {"catch_clause", *_CONSTRUCTS} - {"if_statement", "ternary_expression"}
_STANDARD = re.compile(r"(javax?|jdk|sun|com\.sun|org\.(w3c|xml|ietf))\b")
_QUALIFIED = re.compile(r"(javax?|org|com)(\.[a-z]\w*)+\.[A-Z]\w*")
_PRINTS = re.compile(
    r"(java\.lang\.)?(System\.(out|err)\.(print(ln|f)?|format|write|append)|IO\.print(ln)?)"
)
_DEEPEST = 3000
"""The time that reading takes grows with the square of the depth."""
_PLAIN_NAME = re.compile(r"[\w$.]+")


def read(source: SourceFile) -> Facts | Unparsed:
    text = Text(source)
    root = parse(text.data)
    if root.has_error:
        root = parse(in_older_forms(text.data))
    if root.has_error:
        return Unparsed(Location(source.name, text.line_at(_error(root).start_byte)))
    return JavaReader(text).read(root)


def _error(node: Node) -> Node:
    while inner := next((child for child in node.children if child.has_error), None):
        node = inner
    return node


class JavaReader:
    def __init__(self, text: Text) -> None:
        self._text = text
        self._facts = Facts()
        self._layout = JavaLayout(text, self._facts)
        self._imported: dict[str, str] = {}
        self._wildcards: list[str] = []
        self._locals: list[str] = []
        self._pending: list[tuple[Node, Place, int] | int] = []
        """Nodes to visit, the next one last, since a long sum is too deep to recurse into.
        A number ends a block: it is how many locals outlast it."""
        self._depth = 0
        self._handlers: dict[str, Callable[[Node, Place], None]] = {
            "identifier": self._identifier,
            "type_identifier": self._type,
            "scoped_type_identifier": self._type,
            "field_access": self._field_access,
            "assignment_expression": self._assignment,
            "update_expression": self._assignment,
            "method_invocation": self._invocation,
            "method_reference": self._invocation,
            "object_creation_expression": self._creation,
            "method_declaration": self._function,
            "constructor_declaration": self._function,
            "field_declaration": self._field,
            "import_declaration": self._import,
            "package_declaration": self._package,
            **dict.fromkeys(_CLASSES, self._class),
            **dict.fromkeys(COMMENTS, self._layout.note_comment),
        }

    def read(self, root: Node) -> Facts:
        self._children(root, Place(self._text.name, 0))
        while self._pending:
            step = self._pending.pop()
            if isinstance(step, int):
                del self._locals[step:]
            else:
                node, scope, self._depth = step
                if self._depth > _DEEPEST:
                    raise RecursionError
                self._visit(node, scope)
        self._facts.links += self._facts.names
        return self._facts

    def _children(self, node: Node, scope: Place, but: Node | None = None) -> None:
        self._next((one for one in node.named_children if but is None or one != but), scope)

    def _next(self, nodes: Iterable[Node], scope: Place) -> None:
        self._pending += reversed([(node, scope, self._depth + 1) for node in nodes])

    def _visit(self, node: Node, scope: Place) -> None:
        kind = node.type
        if handler := self._handlers.get(kind):
            handler(node, scope)
            return
        if kind in _CONSTRUCTS:
            self._construct(node, scope)
        if kind in BRACED:
            self._layout.note_braces(node, scope)
        elif kind in BODIES:
            self._layout.note_bare_bodies(node, scope)
        elif kind == "switch_block_statement_group":
            self._layout.note_case(node, scope)
        if kind in _HAVE_LOCALS:
            self._pending.append(len(self._locals))
        if kind in _DECLARE_A_NAME or kind == "lambda_expression":
            self._declare(node, scope)
        self._children(node, scope)

    def _construct(self, node: Node, scope: Place) -> None:
        if node.type == "break_statement" and _only_ends_a_case(node):
            return
        place = self._text.place(node, scope)
        self._facts.constructs.append(Construct(place, _CONSTRUCTS[node.type]))

    def _declare(self, node: Node, scope: Place) -> None:
        if parameters := node.child_by_field_name("parameters"):
            self._locals += re.findall(r"[\w$]+", self._text.of(parameters))
        elif name := self._text.of(node.child_by_field_name("name")):
            self._locals.append(name)
            holder = node.parent.parent if node.parent else None
            in_passing = holder is not None and holder.type in _CONSTRUCTS
            if node.type in ("variable_declarator", "formal_parameter") and not in_passing:
                self._facts.variables.append(Variable(self._text.place(node, scope), name))

    def _class(self, node: Node, scope: Place) -> None:
        text, name = self._text, node.child_by_field_name("name") or node
        kinds = ("superclass", "super_interfaces", "extends_interfaces")
        heading = " ".join(text.of(child) for child in node.children if child.type in kinds)
        while (plain := re.sub(r"<[^<>]*>", "", heading)) != heading:
            heading = plain
        parents = re.findall(r"\b(?!extends\b|implements\b)[\w$]+\b(?!\.)", heading)
        doc = doc_of(node, text, tags=() if scope.owner else ("@author",))
        self._facts.classes.append(
            Class(text.place(name, scope), text.of(name), doc, tuple(parents))
        )
        self._children(node, scope._replace(owner=text.of(name)), but=name)

    def _function(self, node: Node, scope: Place) -> None:
        text, name = self._text, node.child_by_field_name("name") or node
        if not scope.method:
            scope = scope._replace(method=text.of(name))
            listed = code_children(node.child_by_field_name("parameters") or name)
            params = [self._parameter(one) for one in listed if one.type != "receiver_parameter"]
            result = node.child_by_field_name("type")
            returns = result is not None and result.type != "void_type"
            self._facts.functions.append(
                Function(
                    text.place(name, scope),
                    last_line=text.line_at(node.end_byte - 1),
                    api_name=scope.method if result else CONSTRUCTOR,
                    doc=doc_of(node, text, params if result else (), ("@return",) * returns),
                    parameters=len(params),
                    public="public" in modifiers_of(node),
                    returns=returns,
                )
            )
        self._pending.append(len(self._locals))
        parts = (one for one in code_children(node) if one != name and one.type != "modifiers")
        self._next(parts, scope)

    def _parameter(self, node: Node) -> str:
        declarator = code_children(node)[-1] if node.type == "spread_parameter" else node
        return self._text.of(declarator.child_by_field_name("name"))

    def _field(self, node: Node, scope: Place) -> None:
        text, modifiers = self._text, modifiers_of(node)
        declarators = node.children_by_field_name("declarator")
        names = [text.of(one.child_by_field_name("name")) for one in declarators]
        doc = field_doc_of(node, text, names)
        parts = [node.child_by_field_name("type") or node.children[0]]
        for declarator, name in zip(declarators, names, strict=True):
            value = declarator.child_by_field_name("value")
            is_fixed = value is not None and (name.isupper() or _is_literal(value))
            if not ("final" in modifiers and ("static" in modifiers or is_fixed)):
                place = text.place(declarator, scope)
                self._facts.fields.append(Field(place, name, "private" in modifiers, doc, True))
            if value:
                parts.append(value)
        self._next(parts, scope)

    def _type(self, node: Node, scope: Place) -> None:
        name = self._text.squeezed(node)
        self._facts.names += name.split(".")
        self._note_qualified(name, node, scope)

    def _note_qualified(self, name: str, node: Node, scope: Place) -> None:
        """A class that is written with its package needs no import, and counts as one."""
        if (found := _QUALIFIED.match(name)) and found[1] not in self._locals:
            standard = bool(_STANDARD.match(name))
            self._facts.imports.append(Import(self._text.place(node, scope), found[0], standard))

    def _identifier(self, node: Node, scope: Place) -> None:
        name = self._text.of(node)
        self._facts.names.append(name)
        if name not in self._locals:
            self._facts.field_uses.append(
                FieldUse(self._text.place(node, scope), name, True, False)
            )

    def _field_access(self, node: Node, scope: Place) -> None:
        field = node.child_by_field_name("field") or node
        name = self._text.of(field)
        self._facts.names.append(name)
        self._facts.field_uses.append(FieldUse(self._text.place(node, scope), name, True, False))
        self._children(node, scope, but=field)

    def _assignment(self, node: Node, scope: Place) -> None:
        whole = target = code_children(node)[0]
        while (name := self._own_field(whole, scope)) is None:
            part = whole.child_by_field_name("array") or whole.child_by_field_name("object")
            if part is None or whole.type == "method_invocation":
                self._children(node, scope)
                return
            whole = part
        reads = node.parent is None or node.parent.type != "expression_statement"
        self._facts.field_uses.append(FieldUse(self._text.place(node, scope), name, reads, True))
        self._children(node, scope, but=target if whole is target else None)

    def _own_field(self, node: Node, scope: Place) -> str | None:
        text = self._text
        if node.type == "identifier":
            name = text.of(node)
            # A capital starts another class's name, as in `Other.count = 1`.
            is_class = name[0].isupper() and all(one.name != name for one in self._facts.fields)
            return None if name in self._locals or is_class else name
        receiver = text.of(node.child_by_field_name("object"))
        if node.type == "field_access" and receiver in ("this", "super", scope.owner):
            return text.of(node.child_by_field_name("field"))
        return None

    def _invocation(self, node: Node, scope: Place) -> None:
        text = self._text
        if node.type == "method_reference":
            target: Node | None = node.children[0]
            method: Node | None = node.children[-1]
        else:
            target, method = node.child_by_field_name("object"), node.child_by_field_name("name")
        written = text.of(method)
        self._facts.names.append(written)
        receiver = text.squeezed(target) if target else ""
        if receiver:
            self._note_qualified(receiver, node, scope)
            written = f"{receiver if _PLAIN_NAME.fullmatch(receiver) else '?'}.{written}"
        name = self._resolved(written)
        direct = receiver in ("this", scope.owner) if receiver else name == written
        place = text.place(node, scope)
        self._facts.calls.append(Invocation(place, name, direct))
        if _PRINTS.fullmatch(name):
            self._facts.constructs.append(Construct(place, "print"))
        self._children(node, scope, but=method)

    def _creation(self, node: Node, scope: Place) -> None:
        name = self._text.of(node.child_by_field_name("type")).partition("<")[0].strip()
        place = self._text.place(node, scope)
        self._facts.calls.append(Invocation(place, self._resolved(name), direct=False))
        self._children(node, scope)

    def _resolved(self, name: str) -> str:
        first, dot, rest = name.partition(".")
        if first in self._locals:
            return name
        if first in ("out", "err") and "java.lang.System" in self._wildcards:
            return f"java.lang.System.{name}"
        return self._imported.get(first, first) + dot + rest

    def _package(self, node: Node, scope: Place) -> None:
        self._facts.packages.append(self._text.squeezed(code_children(node)[-1]))

    def _import(self, node: Node, scope: Place) -> None:
        path, *asterisk = code_children(node)
        name = self._text.squeezed(path)
        place = self._text.place(node, scope)
        self._facts.imports.append(Import(place, name, bool(_STANDARD.match(name))))
        self._facts.links += name.split(".")
        if asterisk:
            self._wildcards.append(name)
        else:
            self._imported[name.rpartition(".")[2]] = name


def _is_literal(node: Node) -> bool:
    parts = [node]
    while parts:
        part = parts.pop()
        if part.type in ("unary_expression", "binary_expression"):
            parts += code_children(part)
        elif not part.type.endswith("_literal") and part.type not in ("true", "false"):
            return False
    return True


def _only_ends_a_case(node: Node) -> bool:
    around = node.parent
    while around and _CONSTRUCTS.get(around.type) not in ("for", "while", "do-while", "switch"):
        around = around.parent
    return around is not None and around.type == "switch_expression" and not code_children(node)
