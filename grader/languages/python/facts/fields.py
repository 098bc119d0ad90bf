"""Python declares no fields, so they are worked out from what is assigned."""

import ast
import re
from collections import Counter

from grader.languages.facts import Facts, Field, Place

_NO_FIELD = re.compile(r"ClassVar|InitVar|KW_ONLY")


class Fields:
    def __init__(self) -> None:
        self._assigned: list[tuple[Place, str]] = []
        self._in_class_body: list[tuple[Place, str]] = []
        self._copies: list[tuple[str, str]] = []

    def note_assignment(self, place: Place, name: str) -> None:
        self._assigned.append((place, name))

    def note_copy(self, name: str, original: str) -> None:
        self._copies.append((name, original))

    def note_class(self, node: ast.ClassDef, place: Place, is_record: bool) -> None:
        """Outside a record, a name in a class's body is a constant until a method changes it."""
        for statement in node.body:
            here = place._replace(line=statement.lineno)
            match statement:
                case ast.AnnAssign(ast.Name(name), annotation) if is_record:
                    if not _NO_FIELD.search(ast.unparse(annotation)):
                        self.note_assignment(here, name)
                case ast.AnnAssign(ast.Name(name)) | ast.Assign([ast.Name(name)]):
                    self._in_class_body.append((here, name))

    def among(self, facts: Facts) -> list[Field]:
        """Each field at its first assignment. A property or a method's other name is none."""
        methods = {function.place.method for function in facts.functions}
        aliases = {name for name, original in self._copies if original in methods}
        properties = {one.place.method for one in facts.functions if one.is_property}
        changed = {use.name for use in facts.field_uses if use.assigns}
        assigned = [one for one in self._in_class_body if one[1] in changed] + self._assigned
        times = Counter(name for _, name in assigned)
        fields: dict[tuple[str, str], Field] = {}
        for place, name in sorted(assigned, key=lambda one: one[0].method not in ("", "__init__")):
            is_constant = name.isupper() and times[name] == 1
            if not (is_constant or name in aliases or name in properties):
                fields.setdefault((place.owner, name), Field(place, name, name.startswith("_")))
        return list(fields.values())
