"""JSON Schemas with which an editor completes and checks an assignment's YAML."""

import ast
import inspect
import json
import textwrap
from itertools import pairwise
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core.core_schema import DataclassSchema

from grader.authoring.mutants import EquivalentsFile
from grader.authoring.verdicts import VerdictsFile
from grader.kinds import KINDS
from grader.model.assignment import Form
from grader.overwriting import require_replaceable
from grader.spec.forms import AssignmentFile, SuiteFile

FOLDER = ".schemas"
_START = rb'\{\r?\n "\$schema": "https://json-schema.org/'


def modeline(name: str, from_folder: str = "") -> str:
    """The comment that tells an editor which schema a file follows."""
    return f"# yaml-language-server: $schema={from_folder}{FOLDER}/{name}.json"


def schemas() -> dict[str, JsonSchemaValue]:
    """Made from the forms that the loader reads, so the two cannot drift apart."""
    suite = _schema(SuiteFile)
    definitions = suite.setdefault("$defs", {})
    by_kind = []
    for kind in KINDS.values():
        check = _schema(kind.form())
        definitions |= check.pop("$defs", {})
        check.pop("$schema")
        by_kind.append(check | {"required": sorted({*check["required"], kind.key})})
    suite["properties"]["checks"]["items"] = {"anyOf": by_kind}
    return {
        "assignment": _schema(AssignmentFile),
        "suite": suite,
        "verdicts": _schema(VerdictsFile),
        "equivalents": _schema(EquivalentsFile),
    }


def write_schemas(folder: Path) -> Path:
    target = folder / FOLDER
    made = schemas()
    require_replaceable(target, {f"{name}.json": _START for name in made})
    target.mkdir(parents=True, exist_ok=True)
    for name, schema in made.items():
        (target / f"{name}.json").write_text(json.dumps(schema, indent=1) + "\n", encoding="utf-8")
    return target


def _schema(form: type[Any]) -> JsonSchemaValue:
    schema = TypeAdapter(form).json_schema(schema_generator=_Described)
    return {"$schema": _Described.schema_dialect, **schema}


class _Described(GenerateJsonSchema):
    """Adds the docstring under each field, which editors show on hovering."""

    # A default that only marks a key as left out has no place in a schema.
    ignored_warning_kinds = GenerateJsonSchema.ignored_warning_kinds | {"non-serializable-default"}

    def dataclass_schema(self, schema: DataclassSchema) -> JsonSchemaValue:
        result = super().dataclass_schema(schema)
        form = schema["cls"]
        result["description"] = (inspect.getdoc(form) or "").partition("\n")[0]
        if result["description"].startswith(f"{form.__name__}("):
            del result["description"]  # The signature that `dataclass` puts in for a docstring.
        for key, text in _field_docstrings(form).items():
            if key in result["properties"]:
                result["properties"][key]["description"] = text
        return result


def _field_docstrings(form: type) -> dict[str, str]:
    docstrings = {}
    for ancestor in reversed([one for one in form.__mro__ if issubclass(one, Form)]):
        [declaration] = ast.parse(textwrap.dedent(inspect.getsource(ancestor))).body
        assert isinstance(declaration, ast.ClassDef)
        for pair in pairwise(declaration.body):
            match pair:
                case ast.AnnAssign(ast.Name(name)), ast.Expr(ast.Constant(str(text))):
                    docstrings[name.removesuffix("_")] = " ".join(text.split())
    return docstrings
