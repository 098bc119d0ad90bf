"""Python declares no fields, so they are worked out from what is assigned."""

import ast
from collections import Counter

from grader.languages.facts import Facts, Field, Place


class Fields:
    def __init__(self) -> None:
        self._assigned: list[tuple[Place, str]] = []
        self._copies: list[tuple[str, str]] = []

    def note_assignment(self, place: Place, name: str) -> None:
        self._assigned.append((place, name))

    def note_copy(self, name: str, original: str) -> None:
        self._copies.append((name, original))

    def note_class(self, node: ast.ClassDef, place: Place, is_record: bool) -> None:
        """Any other name in a class's body is a constant, until a method assigns to it."""
        for statement in node.body if is_record else ():
            if isinstance(statement, ast.AnnAssign) and isinstance(statement.target, ast.Name):
                annotation = ast.unparse(statement.annotation)
                if not any(word in annotation for word in ("ClassVar", "InitVar", "KW_ONLY")):
                    self.note_assignment(place._replace(line=statement.lineno), statement.target.id)

    def among(self, facts: Facts) -> list[Field]:
        """Each field at its first assignment. A property or a method's other name is none."""
        methods = {function.place.method for function in facts.functions}
        aliases = {name for name, original in self._copies if original in methods}
        properties = {one.place.method for one in facts.functions if one.is_property}
        times = Counter(name for _, name in self._assigned)
        fields: dict[tuple[str, str], Field] = {}
        for place, name in sorted(self._assigned, key=lambda one: one[0].method != "__init__"):
            is_constant = name.isupper() and times[name] == 1
            if not (is_constant or name in aliases or name in properties):
                fields.setdefault((place.owner, name), Field(place, name, name.startswith("_")))
        return list(fields.values())
