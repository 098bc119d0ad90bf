"""A YAML file, read into `Form` dataclasses with every mistake put on its line."""

import dataclasses
import json
from collections.abc import Hashable, Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast, get_args, get_origin, get_type_hints

from pydantic import TypeAdapter, ValidationError
from pydantic_core import ErrorDetails

from grader.intake.text import decode
from grader.kinds import Where
from grader.spec import yaml_tree
from grader.spec.errors import Mistake, SpecError
from grader.spec.yaml_tree import QUOTE_HINT
from grader.typos import unknown_name

FORMAT = 1

FormT = TypeVar("FormT")

_WANTED = {
    "string_type": "text",
    "int_type": "a whole number",
    "float_type": "a number",
    "bool_type": "true or false",
    "tuple_type": "a list, such as [a, b]",
    "list_type": "a list, such as [a, b]",
    "dict_type": "a mapping of `key: value`",
    "mapping_type": "a mapping of `key: value`",
    "dataclass_type": "a mapping of `key: value`",
}


def read_form(path: Path, form: type[FormT]) -> FormT:
    """Read a whole file, whose form has a `format` field. Raises `SpecError`."""
    mistakes: list[Mistake] = []
    document = Document.open(path, mistakes)
    result = document.form(form) if document else None
    if result is None or mistakes:
        raise SpecError(mistakes)
    return result


@dataclasses.dataclass(frozen=True)
class Document:
    path: Path
    content: bytes
    text: str
    root: yaml_tree.Node
    mistakes: list[Mistake]
    """Shared by all the files of an assignment."""

    @classmethod
    def open(cls, path: Path, mistakes: list[Mistake]) -> "Document | None":
        """None, with the reason among the mistakes, if it is no YAML mapping of our format."""
        try:
            with path.open("rb") as file:
                content = file.read(yaml_tree.MAX_SIZE + 1)
            if len(content) > yaml_tree.MAX_SIZE:
                raise SpecError([Mistake(path, 1, "This file is over 8 MB. Split it.")])
            text = decode(content).text
            document = cls(path, content, text, yaml_tree.parse(path, text, mistakes), mistakes)
        except OSError as error:
            mistakes.append(Mistake(path, 1, f"This file cannot be read: {error.strerror}."))
            return None
        except SpecError as error:
            mistakes.extend(error.mistakes)
            return None
        return document if document._has_known_format() else None

    def _has_known_format(self) -> bool:
        if not isinstance(self.root.value, dict):
            self.complain((), f"Expected `key: value` lines, starting with `format: {FORMAT}`.")
            return False
        found = self.root.value.get("format")
        if type(found) is int and found > FORMAT:
            newer = f"This is format {found}, and this grader reads up to {FORMAT}. Upgrade it."
            self.complain(("format",), newer)
            return False
        return True

    def node(self, where: Where) -> yaml_tree.Node:
        """The deepest node on the way. Steps that pydantic adds for unions are passed over."""
        node = self.root
        for step in where:
            node = node.children.get(step, node)
        return node

    def complain(self, where: Where, message: str) -> None:
        self.mistakes.append(Mistake(self.path, self.node(where).line, message))

    def form(self, form: type[FormT], where: Where = ()) -> FormT | None:
        """Validate the mapping at `where`. None if it has mistakes."""
        adapter = _adapter(cast(Hashable, form))
        try:
            result: FormT = adapter.validate_json(json.dumps(self.node(where).value), strict=True)
        except ValidationError as invalid:
            self._explain(form, where, invalid.errors())
            return None
        return result

    def _explain(self, form: type, where: Where, errors: list[ErrorDetails]) -> None:
        messages = [(where + error["loc"], _message(form, error)) for error in errors]
        for error, (place, message) in zip(errors, messages, strict=True):
            # A misspelt key is one mistake, not an unknown key and a missing one.
            offer = f"Did you mean '{place[-1]}'?" if error["type"] == "missing" else None
            if not any(
                offer and other[:-1] == place[:-1] and offer in text for other, text in messages
            ):
                self.complain(place, message)


@cache
def _adapter(form: Any) -> TypeAdapter[Any]:
    return TypeAdapter(form)


def _message(form: type, error: ErrorDetails) -> str:
    path, kind, value = error["loc"], error["type"], error["input"]
    key = next((step for step in reversed(path) if isinstance(step, str) and "[" not in step), "")
    if kind in ("unexpected_keyword_argument", "extra_forbidden"):
        return unknown_name("key", str(path[-1]), _keys(form, path[:-1]))
    if kind == "missing":
        example = f"`format: {FORMAT}`" if key == "format" else "it"
        return f"'{key}' is missing here. Add {example}."
    if kind == "value_error":
        return f"{str(error['ctx']['error']).rstrip('.')}."
    subject = f"'{key}'" if key else "This"
    if path and isinstance(path[-1], int):
        subject = f"Each item of '{key}'"
    if kind == "literal_error":
        expected = error["ctx"]["expected"]
        # YAML reads 3.11 as a number, which looks just like the text that is wanted.
        unquoted = type(value) in (int, float) and f"'{value}'" in expected
        remedy = f' Put it in double quotes: "{value}".' if unquoted else ""
        return f"{subject} must be {expected}, not {_shown(value)}.{remedy}"
    if kind not in _WANTED:
        return f"{subject}: {error['msg']}."
    remedy = ""
    if kind == "string_type" and value is not None:
        remedy = f" {QUOTE_HINT}" if isinstance(value, dict) else " Put it in double quotes."
    return f"{subject} must be {_WANTED[kind]}, not {_shown(value)}.{remedy}"


def _shown(value: Any) -> str:
    if isinstance(value, dict | list):
        return "a mapping" if isinstance(value, dict) else "a list"
    return "empty" if value is None else json.dumps(value, ensure_ascii=False)[:60]


def _keys(hint: Any, path: Where) -> Iterator[str]:
    """The keys of the form that lies at `path` inside the type."""
    origin, arguments = get_origin(hint), get_args(hint)
    if dataclasses.is_dataclass(hint):
        hints = get_type_hints(hint)
        fields = {one.name.removesuffix("_"): hints[one.name] for one in dataclasses.fields(hint)}
        if not path:
            yield from fields
        else:
            yield from _keys(fields.get(str(path[0]), hint), path[1:])
    elif origin in (tuple, list):
        yield from _keys(arguments[0], path[1:])
    elif origin in (dict, Mapping):
        yield from _keys(arguments[1], path[1:])
    else:
        for alternative in arguments:
            yield from _keys(alternative, path)
