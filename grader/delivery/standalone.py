"""An assignment as a folder that stands alone: an answer key takes the reference's place.

The YAML is written anew from its values, so no comment or anchor carries anything along.
"""

import posixpath
import re
import tempfile
from collections.abc import Iterator, Mapping
from pathlib import Path, PureWindowsPath
from typing import Any

import yaml

from grader import answers, spec
from grader.delivery.files import HOME, Files, write_folder
from grader.intake.text import decode
from grader.languages import LANGUAGES
from grader.model.assignment import Assignment
from grader.model.errors import GraderError
from grader.model.outcomes import Check
from grader.redaction import HIDDEN_ABOUT
from grader.spec import MAIN_FILE, yaml_tree
from grader.spec.loader import read_assignment

_LEFT_BEHIND = ("description", "references", "samples", "equivalent_mutants", "parts")
_DECLARATIONS = ("explorations", "instances", "shorthands")
"""Named once in assignment.yaml for checks to use. Each may use those after it."""


def export(assignment: Assignment, *, with_hidden: bool) -> Files:
    """Without hidden checks, whatever only they use is left out too."""
    hidden = {} if with_hidden else {one.name: one for one in assignment.checks if one.hidden}
    moves = _moves(assignment)
    main = {k: v for k, v in _parse(assignment, MAIN_FILE).items() if k not in _LEFT_BEHIND}
    main["title"] = assignment.title
    for name, given in main.get("languages", {}).items():
        # Students could do nothing about the warning for a setting that has no effect.
        read = ("files", "given", *LANGUAGES[name].settings)
        main["languages"][name] = {key: value for key, value in given.items() if key in read}
    suites = {name: _parse(assignment, name) for name in assignment.suites}
    for suite in suites.values():
        suite["checks"] = [
            _withheld(hidden[check["name"]]) if check["name"] in hidden else check
            for check in suite["checks"]
        ]
    _drop_unused(main, [suite["checks"] for suite in suites.values()])
    main["suites"] = [f"checks/{n:02}-{Path(name).name}" for n, name in enumerate(suites, 1)]
    documents = {MAIN_FILE: main, **dict(zip(main["suites"], suites.values(), strict=True))}

    draft = {
        _moved(name, moves): data
        for name, data in assignment.resources.items()
        if name != MAIN_FILE and name not in suites
    }
    draft |= {name: dump(_renamed(value, moves)) for name, value in documents.items()}
    exported = _load(draft)
    files = {posixpath.normpath(name): data for name, data in exported.resources.items()}
    if not with_hidden:
        _refuse_solutions(assignment, files)
    # An assignment that has its key attached no longer knows which checks asked for one.
    recorded = answers.find(spec.load(assignment.folder, assignment.part))
    key = {name: one for name, one in recorded.items() if name not in hidden}
    return files | {answers.KEY_FILE: answers.encode(exported.sha256, key)}


def _parse(assignment: Assignment, name: str) -> dict[str, Any]:
    text = decode(assignment.resources[name]).text
    return dict(yaml_tree.parse(assignment.folder / name, text, []).value)


def _withheld(check: Check) -> dict[str, Any]:
    return {
        "name": check.name,
        "about": HIDDEN_ABOUT,
        "hint": check.hint,
        "points": float(check.points),
        "hidden": True,
        "withheld": True,
    }


def _drop_unused(main: dict[str, Any], checks: list[Any]) -> None:
    mentioned = set(_words(checks))
    for key in _DECLARATIONS:
        if key in main:
            main[key] = {name: one for name, one in main[key].items() if name in mentioned}
            mentioned.update(_words(main[key]))


def _words(value: Any) -> Iterator[str]:
    """Every key and every text in a YAML value."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for item in [*value, *value.values()] if isinstance(value, dict) else value:
            yield from _words(item)


def _moves(assignment: Assignment) -> dict[str, str]:
    """New paths for what is not to be edited, and for files outside the folder."""
    starters = _parse(assignment, MAIN_FILE).get("starters", [])
    outside = [name for name in assignment.resources if _is_outside(name)]
    moves = {name: f"{HOME}/pristine/{_inner_path(name)}" for name in starters}
    # A kit has the given files beside the student's own, and these copies are the grader's.
    for settings in assignment.languages.values():
        for name in settings.given:
            if "/" in name and not _is_outside(name) and _moved(name, moves) == name:
                moves[name] = f"{HOME}/pristine/{_inner_path(name)}"
    for name in outside:
        if name not in assignment.suites and _moved(name, moves) == name:
            moves[name] = f"{HOME}/outside/{_inner_path(name)}"
    return moves


def _is_outside(name: str) -> bool:
    path = PureWindowsPath(name)
    return bool(path.anchor) or ".." in path.parts


def _inner_path(name: str) -> str:
    path = PureWindowsPath(name)
    return "/".join("up" if part == ".." else part for part in path.parts[bool(path.anchor) :])


def _moved(name: str, moves: Mapping[str, str]) -> str:
    for old, new in moves.items():
        if name == old or name.startswith(f"{old.rstrip('/')}/"):
            return new + name[len(old.rstrip("/")) :]
    return name


def _renamed(value: Any, moves: Mapping[str, str], key: str = "") -> Any:
    if isinstance(value, dict):
        return {name: _renamed(one, moves, name) for name, one in value.items()}
    if isinstance(value, list):
        return [_renamed(one, moves, key) for one in value]
    # A bare name may as well be a file that students hand in, or an expected value.
    is_path = isinstance(value, str) and (key == "starters" or "/" in value)
    return _moved(value, moves) if is_path else value


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        return True

    def represent_text(self, text: str) -> yaml.ScalarNode:
        # The loader reads 1e5 as a number, which PyYAML would not think to quote.
        style = '"' if re.match(r"-?\d", text) or not text.isprintable() else None
        return self.represent_scalar("tag:yaml.org,2002:str", text, style)


_Dumper.add_representer(str, _Dumper.represent_text)


def dump(value: Any) -> bytes:
    options: dict[str, Any] = {"sort_keys": False, "allow_unicode": True, "width": 100}
    return str(yaml.dump(value, Dumper=_Dumper, default_flow_style=None, **options)).encode()


def _load(files: Files) -> Assignment:
    """Loading proves the copy sound, and tells which files it still needs."""
    with tempfile.TemporaryDirectory() as folder:
        write_folder(files, Path(folder))
        return read_assignment(Path(folder))


def _refuse_solutions(assignment: Assignment, files: Files) -> None:
    handed_out = set(files.values())
    for reference in assignment.references:
        is_starter = any(reference.is_relative_to(starter) for starter in assignment.starters)
        if is_starter or (reference.is_file() and reference.read_bytes() in handed_out):
            raise GraderError(
                f"{reference}: students would get this reference, since it is also a starter or "
                "a public check's file. Keep the two apart."
            )
