import json

import pytest
from click.testing import CliRunner
from jsonschema import Draft202012Validator

from grader import spec
from grader.cli import main
from grader.spec import yaml_tree


@pytest.fixture(scope="module")
def validators(tmp_path_factory):
    folder = tmp_path_factory.mktemp("schemas")
    assert CliRunner().invoke(main, ["new", str(folder), "--schemas-only"]).exit_code == 0
    schemas = {path.stem: json.loads(path.read_bytes()) for path in folder.glob(".schemas/*")}
    for schema in schemas.values():
        Draft202012Validator.check_schema(schema)
    return {name: Draft202012Validator(schema) for name, schema in schemas.items()}


@pytest.mark.parametrize("name", spec.bundled_names())
def test_the_bundled_assignments_fit(validators, name):
    assignment = spec.load(name)
    files = {
        assignment.folder / "assignment.yaml": "assignment",
        assignment.samples: "verdicts",
        assignment.equivalent_mutants: "equivalents",
        **{assignment.folder / suite: "suite" for suite in assignment.suites},
    }
    files.pop(None, None)
    for path, kind in files.items():
        validators[kind].validate(yaml_tree.parse(path, path.read_text("utf-8"), []).value)


@pytest.mark.parametrize(
    ("keys", "fits"),
    [
        ({"api": "builds"}, True),
        ({"api": "builds", "hiden": True}, False),
        ({"api": "builds", "points": "two"}, False),
        ({"api": "builds", "rubric": "Neat"}, False),
        ({}, False),
    ],
)
def test_a_check_has_one_kind_and_only_its_keys(validators, keys, fits):
    suite = {"format": 1, "level": "L0", "checks": [{"name": "a", "about": "b", **keys}]}
    assert validators["suite"].is_valid(suite) == fits


def test_keys_carry_their_descriptions(validators):
    step = validators["suite"].schema["$defs"]["Step"]
    assert step["properties"]["as"]["description"] == "Names the result, for later steps."
