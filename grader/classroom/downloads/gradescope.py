"""Gradescope: `submission_<id>` folders, and `submission_metadata.yml` to say whose they are."""

import re
from datetime import datetime
from typing import Any

from grader.classroom.downloads.listing import Item, Listing, chunks
from grader.classroom.downloads.model import Download, Handin, Part, Student
from grader.intake.text import decode
from grader.model.errors import GraderError

_METADATA = "submission_metadata.yml"
_WANTED = {":submitters", ":created_at"}
_NULL = ("", "~", "null")


def read(listing: Listing, items: list[Item]) -> Download:
    download = Download()
    metadata = next((i for i in items if i.name == _METADATA and not i.is_folder), None)
    if metadata is None:
        return download
    download.put_aside(metadata, "Gradescope's own list.")
    records = _records(decode(b"".join(chunks(listing, metadata))).text)
    for item in items:
        if item is metadata:
            continue
        record = records.get(item.name)
        if students := _students(record):
            part = Part(item, "" if item.is_folder else item.name)
            download.handins.append(Handin(students=students, parts=(part,), time=_time(record)))
        else:
            download.stray(item, f"{_METADATA} names no student for it.")
    if not download.handins:
        raise GraderError(f"{_METADATA} names no student for any folder. Export them again.")
    return download


def _records(text: str) -> dict[str, Any]:
    import yaml

    # The base loader keeps every value as text, so an id such as 007 keeps its zeros.
    loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
    try:
        records = yaml.load(_without_results(text), loader)
    except (yaml.YAMLError, RecursionError) as error:
        mark = getattr(error, "problem_mark", None)
        place = f"{_METADATA}, line {mark.line + 1}" if mark else _METADATA
        raise GraderError(f"{place}: this is not YAML. Export the submissions again.") from error
    return records if isinstance(records, dict) else {}


def _without_results(text: str) -> str:
    """Blank the lines that part the entries, and each entry's earlier results.

    Those are most of the file, and hold whatever the submissions printed.
    """
    kept = []
    skipping = False
    for line in text.split("\n"):
        if key := re.match(r"  (:\w+):", line):
            skipping = key[1] not in _WANTED
        elif re.match(r"[\w.-]", line):
            skipping = False
        kept.append("" if skipping or line.rstrip() in ("...", "---") else line)
    return "\n".join(kept)


def _students(record: object) -> tuple[Student, ...]:
    submitters = record.get(":submitters") if isinstance(record, dict) else None
    students = {}
    for person in submitters if isinstance(submitters, list) else ():
        sid, email, name = (_text(person, key) for key in (":sid", ":email", ":name"))
        if student_id := sid or email or name:
            aliases = (email,) if sid and email else ()
            students[student_id] = Student(student_id, name or student_id, aliases)
    return tuple(students.values())


def _time(record: object) -> datetime | None:
    """Reads `2025-10-10 17:22:31.123456000 Z`, and the same with an offset."""
    try:
        return datetime.fromisoformat(re.sub(r" (?=Z|[+-]\d)", "", _text(record, ":created_at")))
    except ValueError:
        return None


def _text(mapping: object, key: str) -> str:
    value = mapping.get(key) if isinstance(mapping, dict) else None
    return value.strip() if isinstance(value, str) and value not in _NULL else ""
