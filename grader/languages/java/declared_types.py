"""The types in Java source, as assignment.yaml writes them."""

import re
from collections import Counter
from collections.abc import Collection, Mapping

from tree_sitter import Node

from grader.languages.java.classes import MAPS
from grader.languages.java.declarations import CALLABLES, members_of, parameters_of, visible
from grader.languages.java.syntax import children_of, field_of, modifiers_of, name_of, text_of

_SCALARS = {
    **dict.fromkeys(("int", "long", "Integer", "Long", "BigInteger"), "int"),
    **dict.fromkeys(("double", "Double", "float", "Float", "BigDecimal"), "float"),
    **dict.fromkeys(("boolean", "Boolean"), "bool"),
    **dict.fromkeys(("String", "CharSequence"), "text"),
    **dict.fromkeys(("char", "Character"), "char"),
    "void": "void",
}
"""Without `short` and `byte`, which cannot hold every argument that exploration draws."""
_HOLDERS = {
    **dict.fromkeys(("List", "ArrayList", "LinkedList", "Collection"), "list[{}]"),
    **dict.fromkeys(("Queue", "Deque", "ArrayDeque"), "list[{}]"),
    **dict.fromkeys(("Set", "HashSet", "LinkedHashSet", "SortedSet", "TreeSet"), "set[{}]"),
    **dict.fromkeys(("Iterator", "Iterable"), "iterator[{}]"),
    "Optional": "{} | null",
}
_FUNCTIONS = {
    ("UnaryOperator", "int"): "identity, negate, increment, double, square",
    ("UnaryOperator", "text"): "identity, upper",
    ("Function", "int", "int"): "identity, negate, increment, double, square",
    ("Function", "text", "text"): "identity, upper",
    ("Function", "text", "int"): "length",
    ("Predicate", "int"): "is_even, is_odd, is_positive, always, never",
    ("Predicate", "text"): "always, never",
    ("BinaryOperator", "int"): "add, subtract, multiply",
    ("BiFunction", "int", "int", "int"): "add, subtract, multiply",
    ("Comparator", "int"): "ascending, descending",
    ("Comparator", "text"): "ascending, descending",
}


class DeclaredTypes:
    """A type that checks cannot pass is None."""

    def __init__(
        self, classes: Collection[str], finished: Mapping[str, Node], tests: Collection[str] = ()
    ) -> None:
        """`classes` are those of the API. Students get the `finished` types ready made."""
        self._classes = classes
        self._finished = finished
        self._tests = tests

    def of_variable(self, declaration: Node) -> str | None:
        type_ = self._type(field_of(declaration, "type"), self._variables(declaration))
        return type_ and _nested(type_, declaration)

    def of_result(self, callable_: Node) -> str | None:
        result = callable_.child_by_field_name("type")
        if result is None:
            return "void"
        type_ = self._type(result, self._variables(callable_))
        if type_ and simple_name(result) == "Collection":
            return type_.replace("list", "set", 1)  # It promises no order.
        return None if type_ and "function[" in type_ else type_

    def _variables(self, node: Node) -> dict[str, str | None]:
        """The type variables in scope, each with the type that checks put for it."""
        variables = self._variables(node.parent) if node.parent else {}
        for listed in children_of(node, "type_parameters"):
            for place, one in enumerate(children_of(listed, "type_parameter")):
                name = text_of(children_of(one, "type_identifier")[0])
                bounds = (b for each in children_of(one, "type_bound") for b in each.named_children)
                match [bound for bound in map(simple_name, bounds) if bound != "Comparable"]:
                    case []:
                        variables[name] = self._usual_argument(node, place)
                    case [bound]:
                        variables[name] = "int" if bound == "Number" else _SCALARS.get(bound)
                    case _:
                        variables[name] = None
        return variables

    def _usual_argument(self, generic: Node, place: int) -> str:
        """What the tests most often write, as the `Integer` of `Stack<Integer>`."""
        pattern = rf"\b{re.escape(name_of(generic))}\s*<([\w\s,]+)>"
        written = (found.split(",") for text in self._tests for found in re.findall(pattern, text))
        types = (_SCALARS.get(each[place].strip()) for each in written if place < len(each))
        usual = Counter(filter(None, types)).most_common(1)
        # Java's type variables are erased, so any one type is right.
        return usual[0][0] if usual else "int" if generic.type in CALLABLES else "text"

    def _type(self, node: Node, variables: Mapping[str, str | None]) -> str | None:
        if node.type == "array_type":
            item = self._type(field_of(node, "element"), variables)
            return item and _nested(item, node)
        if node.type == "wildcard":
            return self._type(node.named_children[-1], variables) if node.named_children else "any"
        name = simple_name(node)
        if name in variables:
            return variables[name]
        if name in self._classes:
            return name
        if name in self._finished:
            return self._value_class(name)
        if node.type != "generic_type":
            return _SCALARS.get(name)
        inner = [self._type(one, variables) for one in node.named_children[1].named_children]
        match inner:
            case [str(item)] if name in _HOLDERS:
                return _HOLDERS[name].format(item)
            case [str(key), str(item)] if name in MAPS and re.match(r"text|int|char|enum|any", key):
                return f"map[{key}, {item}]"
        choices = _FUNCTIONS.get((name, *map(str, inner)))
        return choices and f"function[{choices}]"

    def _value_class(self, name: str) -> str | None:
        """An enum, a record, or a class that only keeps what its constructor takes."""
        type_ = self._finished[name]
        if type_.type == "enum_declaration":
            constants = children_of(field_of(type_, "body"), "enum_constant")
            return f"enum {name}[{', '.join(map(name_of, constants))}]" if constants else None
        others = {key: one for key, one in self._finished.items() if key != name}
        inner = DeclaredTypes((), others)
        fields = {name_of(one): inner.of_variable(one) for one in _components(type_)}
        if not fields or None in fields.values():
            return None
        return f"record {name}[{', '.join(f'{key}: {one}' for key, one in fields.items())}]"


def _components(type_: Node) -> list[Node]:
    if type_.type == "record_declaration":
        return children_of(field_of(type_, "parameters"), "formal_parameter")
    fields = {
        name_of(declarator)
        for one in members_of(type_)
        if one.type == "field_declaration" and "static" not in modifiers_of(one)
        for declarator in children_of(one, "variable_declarator")
    }
    made = (parameters_of(one) for one in visible(type_) if one.type == "constructor_declaration")
    longest = max(made, key=len, default=[])
    is_kept = all(one.type == "formal_parameter" and name_of(one) in fields for one in longest)
    return longest if is_kept else []


def simple_name(type_: Node) -> str:
    return text_of(type_).partition("<")[0].rpartition(".")[2].strip()


def _nested(type_: str, declaration: Node) -> str:
    """A list for each pair of brackets."""
    brackets = declaration.child_by_field_name("dimensions")
    depth = text_of(brackets).count("[") if brackets else 0
    return "list[" * depth + type_ + "]" * depth
