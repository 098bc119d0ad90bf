"""Watches an instructor's tests run on the model: the calls that they make, and their types."""

import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Any

from grader import sandbox
from grader.languages.launch import Launch
from grader.languages.outline import TO_STRING, Example, Materials, Outline, Seen
from grader.languages.python.packages import locate
from grader.languages.python.program import ONE_THREAD, importable
from grader.model.assignment import CONSTRUCTOR, Assignment
from grader.model.calls import Call, Handle
from grader.model.submission import SubmittedFile
from grader.model.types import TYPE_NAMES, as_key

_HOST = sandbox.PythonMain("grader.languages.python.watch_host")
_SPELT = {CONSTRUCTOR: "__init__", TO_STRING: "__str__"}
_NAMED = {spelt: name for name, spelt in _SPELT.items()}
_ITERATOR = "iterator[any | float]"
_PYTEST_MB = 64
_SECONDS = 60


def watch(assignment: Assignment, materials: Materials, outline: Outline) -> list[Example]:
    """Nothing where the tests cannot be run: their own check then says why."""
    messages = _run(assignment, materials, outline)
    tests = [test for message in messages for test in message.get("tests", ())]
    unnoticed = {tuple(message["unnoticed"]) for message in messages if "unnoticed" in message}
    calls = defaultdict(list)
    for row in (row for test in tests for row in test):
        calls[row["owner"], row["member"]].append(row)
    common = {key: _common(rows) for key, rows in calls.items()}

    def seen(row: dict[str, Any]) -> Seen:
        key = row["owner"], row["member"]
        types, returned = common[key]
        if (*key, "lazy") in unnoticed and returned != "void":
            returned = _ITERATOR
        args = tuple(map(_value, row["args"]))
        call = Call(key[0], _NAMED.get(key[1], key[1]), row["on"], args, row.get("bind"))
        one = Seen(call, types[: len(args)], returned, row.get("raised"))
        fits = all(
            set(_kinds([value])) <= set(_kinds(_column(calls[key], at)))
            for at, value in enumerate(row["args"])
        )
        return replace(
            one,
            is_plain=fits and _is_plain(["list", row["args"]]),
            result_counts=(*key, "ignored") not in unnoticed,
            order_counts=(*key, "unordered") not in unnoticed,
        )

    return [tuple(map(seen, test)) for test in tests if test]


def _run(assignment: Assignment, materials: Materials, outline: Outline) -> list[Any]:
    tests = outline.test_files(materials)
    code = {**outline.reference_files(materials), **outline.given, **outline.support, **tests}
    files = [SubmittedFile(name, text.encode()) for name, text in code.items()]
    files += [SubmittedFile(name, data) for name, data in materials.data.items()]
    packages = locate(("pytest", *assignment.languages["python"].allow))
    setup = {
        "module": Path(outline.file).stem,
        "files": [f"./{name}" for name in tests],
        "members": [(owner, _SPELT.get(m.name, m.name)) for owner, m in outline.members()],
        "packages": importable(packages),
    }
    patient = replace(assignment.limits, check_seconds=_SECONDS, value_kb=1 << 14)
    launch = Launch(replace(assignment, limits=patient), files, packages, _PYTEST_MB, ONE_THREAD)
    with closing(launch):
        output = launch.run(_HOST, json.dumps(setup).encode()).stdout
    return [json.loads(line) for line in output.split(b"\n")[:-1]]


def _column(rows: Sequence[Mapping[str, Any]], at: int) -> list[Any]:
    """A call that is refused may well pass the wrong type on purpose."""
    given = [row for row in rows if len(row["args"]) > at]
    return [row["args"][at] for row in [one for one in given if "raised" not in one] or given]


def _common(rows: Sequence[Mapping[str, Any]]) -> tuple[tuple[str, ...], str | None]:
    """The types of one member's arguments and of its result, over all its calls."""
    count = max(len(row["args"]) for row in rows)
    results = [row["result"] for row in rows if "result" in row]
    types = tuple(_type(_column(rows, at)) for at in range(count))
    return types, _result_type(results) if results else None


def _kinds(values: Sequence[Any]) -> dict[str, list[Any]]:
    """The contents of the values, by their outermost type."""
    kinds: dict[str, list[Any]] = defaultdict(list)
    for value in values:
        match value:
            case ["object", [name, _]]:
                kinds[name].append(None)
            case ["large", name]:
                kinds[name].append([])
            case [kind, contents]:
                kinds[kind].append(contents)
            case _:
                kinds["null" if value is None else TYPE_NAMES[type(value)]].append(value)
    return kinds


def _type(values: Sequence[Any]) -> str:
    kinds = _kinds(values)
    if "other" in kinds:
        return "any"
    # Where a list and a tuple are both passed, they hold the same things.
    items = [item for kind in ("list", "tuple") for one in kinds.get(kind, ()) for item in one]
    options = []
    for kind, contents in sorted(kinds.items()):
        inner = [item for one in contents for item in one] if kind in ("set", "dict") else items
        if kind == "dict":
            keys, held = ([pair[1][at] for pair in inner] for at in (0, 1))
            options.append(f"map[{_type(keys)}, {_type(held)}]" if inner else "map")
        elif kind == "tuple" and inner and "list" not in kinds and _is_fixed(contents):
            options.append(f"tuple[{', '.join(map(_type, zip(*contents, strict=True)))}]")
        elif kind in ("list", "set", "tuple") and inner:
            options.append(f"{kind}[{_type(inner)}{', ...' * (kind == 'tuple')}]")
        else:
            options.append(kind)
    return " | ".join(options)


def _is_fixed(tuples: Sequence[Sequence[Any]]) -> bool:
    return len({len(one) for one in tuples}) == 1


def _result_type(values: Sequence[Any]) -> str:
    """As loose as the tests' `==`, to which 5 and 5.0 are the same."""
    kinds = _kinds(values)
    if others := set(kinds.get("other", ())):
        return _ITERATOR if others == {"iterator"} else "void"
    if not _is_plain(["list", [one for one in values if not _is_whole(one)]]):
        return "void"
    match sorted(kinds):
        case ["null"]:
            return "void"
        case ["int"] | ["float"] | ["float", "int"]:
            return "int | float"
        case ["set"]:
            return "set[any | float]"
        case [kind] if kind not in ("list", "tuple", "dict"):
            return kind
    return "void" if '["object", [' in json.dumps(values) else "any | float"


def _is_whole(value: Any) -> bool:
    return isinstance(value, list) and value[0] == "large"


def _is_plain(value: Any) -> bool:
    match value:
        case ["other" | "large", _]:
            return False
        case ["list" | "tuple" | "set" | "dict", items]:
            return all(map(_is_plain, items))
    return True


def _value(value: Any) -> Any:
    match value:
        case ["object", [_, handle]]:
            return Handle(handle)
        case ["other" | "large", _]:
            return None
        case ["dict", pairs]:
            return {as_key(key): item for key, item in map(_value, pairs)}
        case [_, items]:
            return list(map(_value, items))
    return value
