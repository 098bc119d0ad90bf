"""Reads pytest-json-report's report. It comes from the student's process, so it may be anything."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Any

from grader.languages.protocol import decode_remark
from grader.model.outcomes import Location

_PASSING = ("passed", "xfailed", "xpassed", "subtests passed")
_FRAME = re.compile(r"^(.+\.py):(\d{1,9}): in ", re.MULTILINE)
_NOISE = re.compile(r" at 0x[0-9a-fA-F]+|\n \+ {3,}(where|and) .*|\n *Use -v .*|^AssertionError: ")
_EXPLANATION = re.compile(r"\n \+  (where|and)")


@dataclass(frozen=True)
class Result:
    name: str
    """`test_a`, `TestB::test_c` or, for one case of many, `test_d[2-3]`."""
    problem: str = ""
    """Completes "the test ...". Empty if it passed."""
    location: Location | None = None

    @property
    def function(self) -> str:
        return self.name.partition("[")[0]


def short_name(node_id: str) -> str:
    return decode_remark(node_id.partition("::")[2])


def is_named(function: str, name: str) -> bool:
    return function == name or function.startswith(f"{name}::")


def read_test(test: dict[str, Any], student_files: Collection[str]) -> Result:
    name = short_name(test["nodeid"])
    if test["outcome"] in _PASSING:
        return Result(name)
    if test["outcome"] == "skipped":
        return Result(name, "was skipped, which earns nothing.")
    if test["outcome"] == "interrupted":
        return Result(name, "ended the whole run.")
    stages = (test.get(when, {}) for when in ("setup", "call", "teardown"))
    stage: dict[str, Any] = next((one for one in stages if one.get("outcome") == "failed"), {})
    message = stage["crash"]["message"] if "crash" in stage else _error(stage.get("longrepr", ""))
    frames = ((frame["path"], frame["lineno"]) for frame in stage.get("traceback", ()))
    return Result(name, f"failed: {_brief(message)}", _innermost(frames, student_files))


def read_loading_error(text: str, student_files: Collection[str]) -> tuple[str, Location | None]:
    """From what pytest says of a file that it could not import."""
    return _brief(_error(text)), _innermost(_FRAME.findall(text), student_files)


def _error(text: str) -> str:
    marked = [line[1:].strip() for line in text.splitlines() if line.startswith("E ")]
    return "\n".join(marked) or text.strip().rpartition("\n")[2]


def _brief(message: str) -> str:
    """On one line, and the same on every run."""
    text = _EXPLANATION.sub(r", \1", _NOISE.sub("", message))
    return decode_remark(" ".join(text.split()))


def _innermost(frames: Iterable[tuple[str, Any]], files: Collection[str]) -> Location | None:
    own = [Location(path, int(line)) for path, line in frames if path in files]
    return own[-1] if own else None
