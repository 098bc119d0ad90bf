"""One table of typed values, with the same verdicts in every language."""

import json
from typing import NamedTuple

import pytest

import grader
from grader import spec
from grader.delivery.packages import for_students


class Case(NamedTuple):
    type: str
    value: str
    python: str
    java: str
    right: bool = False


RESULTS = {
    "intKeys": Case("map[int, int]", "{1: 2}", "{1: 2}", "Map.of(1, 2)", True),
    "textForIntKey": Case("map[int, int]", "{1: 2}", "{'1': 2}", 'Map.of("1", 2)'),
    "floatForIntKey": Case("map[int, int]", "{1: 2}", "{1.0: 2}", "Map.of(1.0, 2)"),
    "boolForIntKey": Case("map[int, int]", "{1: 2}", "{True: 2}", "Map.of(true, 2)"),
    "keyTwice": Case("map[int, int]", "{1: 2}", "{1: 2, '1': 2}", 'Map.of(1, 2, "1", 2)'),
    "textKeys": Case("map[text, int]", "{1: 2}", "{'1': 2}", 'Map.of("1", 2)', True),
    "intForTextKey": Case("map[text, int]", "{1: 2}", "{1: 2}", "Map.of(1, 2)"),
    "floatKeys": Case("map[float, int]", "{0.5: 2}", "{0.5: 2}", "Map.of(0.5, 2)", True),
    "wholeFloatKey": Case("map[float, int]", "{1: 2}", "{1.0: 2}", "Map.of(1.0, 2)", True),
    "intForFloatKey": Case("map[float, int]", "{1.0: 2}", "{1: 2}", "Map.of(1, 2)", True),
    "infiniteKey": Case("map[float, int]", "{inf: 2}", "{1e999: 2}", "Map.of(1 / 0.0, 2)", True),
    "floatForInt": Case("map[float, int]", "{0.5: 2}", "{0.5: 2.0}", "Map.of(0.5, 2.0)"),
    "floatValue": Case("map[int, float]", "{1: 2}", "{1: 2.0}", "Map.of(1, 2.0)", True),
    "boolKeys": Case("map[bool, int]", "{true: 2}", "{True: 2}", "Map.of(true, 2)", True),
    "textForBoolKey": Case("map[bool, int]", "{true: 2}", "{'true': 2}", 'Map.of("true", 2)'),
    "intForBoolKey": Case("map[bool, int]", "{true: 2}", "{1: 2}", "Map.of(1, 2)"),
    "openKeys": Case("map", "{1: 2}", "{1: 2}", "Map.of(1, 2)", True),
    "inList": Case("list[map[int, int]]", "[{1: 2}]", "[{1: 2}]", "List.of(Map.of(1, 2))", True),
    "textInList": Case("list[map[int, int]]", "[{1: 2}]", "[{'1': 2}]", 'List.of(Map.of("1", 2))'),
    "nested": Case(
        "map[int, map[bool, int]]",
        "{1: {false: 2}}",
        "{1: {False: 2}}",
        "Map.of(1, Map.of(false, 2))",
        True,
    ),
    "textNested": Case(
        "map[int, map[int, int]]", "{1: {3: 2}}", "{1: {'3': 2}}", 'Map.of(1, Map.of("3", 2))'
    ),
}
"""Functions that return the expression. Where the reference is asked, it returns the value."""
REFERENCE_VALUES = {"map[text, int]": "{'1': 2}"}

ARGUMENTS = {
    "intMap": ("map[int, text]", "{1: a, -2: b}", "Map<Integer, String>", "int"),
    "textMap": ("map[text, int]", "{1: 2, true: 3}", "Map<String, Integer>", "str"),
    "boolMap": ("map[bool, int]", "{true: 1, false: 0}", "Map<Boolean, Integer>", "bool"),
    "floatMap": ("map[float, int]", "{0.5: 1, 2: 3}", "Map<Double, Integer>", "float"),
    "deepMap": (
        "map[int, list[map[bool, float]]]",
        "{1: [{true: 0.5}]}",
        "Map<Integer, List<Map<Boolean, Double>>>",
        "int",
    ),
}
"""Functions that return their argument, less any key of another type than the declared one."""

RIGHT = {name: case.right for name, case in RESULTS.items()} | dict.fromkeys(ARGUMENTS, True)
ROUTES = ("typed", "recorded", "explored")


def python_source(results):
    lines = [f"def {name}():\n    return {value}\n" for name, value in results.items()]
    for name, (*_, key) in ARGUMENTS.items():
        lines.append(f"def {name}(m):\n    return {{k: m[k] for k in m if type(k) is {key}}}\n")
    return "\n".join(lines)


def java_source():
    lines = [f"public static Object {name}() {{ return {c.java}; }}" for name, c in RESULTS.items()]
    for name, (_, _, java, _) in ARGUMENTS.items():
        lines.append(f"public static {java} {name}({java} m) {{ return new TreeMap<>(m); }}")
    return "\n".join(["import java.util.*;", "public class Values {", *lines, "}"])


def assignment_files():
    functions = {name: {"returns": case.type} for name, case in RESULTS.items()}
    calls = {name: ("[]", case.value) for name, case in RESULTS.items()}
    for name, (type_, value, *_) in ARGUMENTS.items():
        functions[name] = {"params": {"m": type_}, "returns": type_}
        calls[name] = f"[{value}]", value
    suite = "format: 1\nlevel: L1\nchecks:\n"
    for name, (args, value) in calls.items():
        step = f"call: {name}, args: {args}, returns"
        bodies = (
            f"steps: [{{{step}: {{equals: {value}}}}}]",
            f"steps: [{{{step}: {{from: reference}}}}]",
            f"explore: {name}, watch: {name}",
        )
        for route, body in zip(ROUTES, bodies, strict=True):
            suite += f"- {{name: {route}_{name}, about: It is right, points: 1, {body}}}\n"
    assignment = {
        "format": 1,
        "name": "values",
        "languages": {"python": {"files": ["values.py"]}, "java": {"files": ["Values.java"]}},
        "functions": functions,
        "explorations": {name: {"calls": [name], "effort": 100, "budget": 10} for name in calls},
        "references": ["reference/values.py"],
        "suites": ["suite.yaml"],
    }
    answers = {n: REFERENCE_VALUES.get(c.type, c.value) for n, c in RESULTS.items()}
    return {
        "assignment.yaml": json.dumps(assignment),
        "suite.yaml": suite,
        "reference/values.py": "true, false, inf = True, False, 1e999\n" + python_source(answers),
        "python/values.py": python_source({name: case.python for name, case in RESULTS.items()}),
        "java/Values.java": java_source(),
    }


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


@pytest.fixture(scope="module")
def folders(tmp_path_factory):
    own = write(tmp_path_factory.mktemp("values"), assignment_files())
    kit = write(tmp_path_factory.mktemp("kit"), for_students(spec.load(own)))
    assert not list(kit.rglob("values.py"))
    return {"own": own, "kit": kit}


@pytest.mark.parametrize("source", ["own", "kit"])
@pytest.mark.parametrize("language", ["python", pytest.param("java", marks=pytest.mark.java)])
def test_every_route_gives_the_verdicts_of_the_table(folders, language, source):
    report = grader.check(folders[source], folders["own"] / language)
    assert {one.check.name: one.status for one in report.checks} == {
        f"{route}_{name}": "passed" if right else "failed"
        for name, right in RIGHT.items()
        for route in ROUTES
    }
