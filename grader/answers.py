"""The answer key: what the reference does, recorded once and replayed without it."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import replace
from os import PathLike
from typing import Any

from grader import cache, intake, spec
from grader.cache import grader_sha256
from grader.kinds import Recorded
from grader.locations import BUNDLED
from grader.model.assignment import Assignment
from grader.model.errors import GraderError
from grader.model.outcomes import Blocked
from grader.model.submission import Submission
from grader.model.types import with_text_keys
from grader.workspace import Workspace

FORMAT = 2
KEY_FILE = "answer-key.json"
"""Read from the folder of an assignment that has no reference, such as a student's kit."""
BUNDLED_KEYS = BUNDLED / "reference" / "answer-keys"
"""They hold hidden checks' answers, so they lie with the references, which no kit carries."""

Answers = Mapping[str, Any]
"""What each `Recorded` check recorded, by its name."""


def attach(assignment: Assignment, answers: Answers) -> Assignment:
    """The assignment, ready to grade with no reference at hand."""
    ready = {name: one.with_answers(answers[name]) for name, one in _recorded(assignment).items()}
    return replace(assignment, procedures={**assignment.procedures, **ready})


def load(name_or_folder: str | PathLike[str]) -> Assignment:
    """The assignment with its answer key."""
    assignment = spec.load(name_or_folder)
    return attach(assignment, find(assignment))


def find(assignment: Assignment) -> Answers:
    """Bundled, cached, or else from the reference. With no reference, from `KEY_FILE`."""
    if not _recorded(assignment):
        return {}
    if not assignment.references:
        return _read_key_file(assignment)
    content, version = _content(assignment), grader_sha256()
    bundled = next(BUNDLED_KEYS.glob(f"*.{content}.json"), None)
    stored = bundled.read_bytes() if bundled else cache.read("keys", content, version)
    if stored is None:
        stored = encode(assignment.sha256, record(assignment))
        cache.write("keys", content, version, stored)
    answers: Answers = json.loads(stored)["answers"]
    return answers


def record_bundled(name: str) -> dict[str, bytes]:
    """What `BUNDLED_KEYS` should hold for a bundled assignment, by file name."""
    assignment = spec.load(BUNDLED / "testsuites" / name)
    if not _recorded(assignment):
        return {}
    return {f"{name}.{_content(assignment)}.json": encode(assignment.sha256, record(assignment))}


def renew_bundled() -> None:
    """Behind `python3 dev.py keys`. Nothing changes unless every key can be recorded."""
    keys = dict(key for name in spec.bundled_names() for key in record_bundled(name).items())
    for old in BUNDLED_KEYS.glob("*.json"):
        old.unlink()
    for name, data in keys.items():
        (BUNDLED_KEYS / name).write_bytes(data)


def _content(assignment: Assignment) -> str:
    """Changes with the suites, the files that they name, and every reference."""
    references = (intake.sha256_of(path, assignment) for path in assignment.references)
    return hashlib.sha256("".join((assignment.sha256, *references)).encode()).hexdigest()[:32]


def remarks(assignment: Assignment) -> list[str]:
    """What the instructor should know of the key, such as inputs that were dropped."""
    parts = find(assignment).values()
    return list(dict.fromkeys(p["remark"] for p in parts if isinstance(p, dict) and "remark" in p))


def record(assignment: Assignment) -> Answers:
    """Ask the first reference afresh."""
    recorded, answers = _recorded(assignment), {}
    with Workspace(assignment, read_reference(assignment)) as workspace:
        for check in (check for check in assignment.checks if check.name in recorded):
            problem = f"{assignment.references[0]}: the reference cannot answer {check.name}."
            try:
                answers[check.name] = with_text_keys(recorded[check.name].record(check, workspace))
            except Blocked as blocked:
                place = f"{blocked.fault.location}: " if blocked.fault.location else ""
                raise GraderError(f"{problem} {place}{blocked}") from None
            except GraderError as error:
                raise GraderError(f"{problem} {error}") from None
    return answers


def encode(suite_sha256: str, answers: Answers) -> bytes:
    """The content of a `KEY_FILE` for the assignment with that digest."""
    key = {"format": FORMAT, "suite_sha256": suite_sha256, "answers": answers}
    return json.dumps(key, separators=(",", ":")).encode()


def _recorded(assignment: Assignment) -> dict[str, Recorded]:
    return {name: one for name, one in assignment.procedures.items() if isinstance(one, Recorded)}


def read_reference(assignment: Assignment) -> Submission:
    reference = intake.read(assignment.references[0], assignment)
    if reference.refusal:
        raise GraderError(f"{assignment.references[0]}: {reference.refusal.detail}")
    return reference


def _read_key_file(assignment: Assignment) -> Answers:
    path = assignment.folder / KEY_FILE
    remedy = "Get a fresh copy of the kit, or list `references` in assignment.yaml."
    try:
        key = json.loads(path.read_bytes())
        version, suite = int(key["format"]), key["suite_sha256"]
        answers = {name: key["answers"].get(name) for name in _recorded(assignment)}
    except FileNotFoundError:
        raise GraderError(f"{path}: the answer key is missing. {remedy}") from None
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise GraderError(f"{path}: the answer key is damaged. {remedy}") from None
    if version > FORMAT:
        raise GraderError(f"{path}: this key is format {version}. Upgrade the grader to read it.")
    if suite != assignment.sha256 or None in answers.values():
        raise GraderError(f"{path}: the checks changed after this key was made. {remedy}")
    return answers
