"""Blackboard: `<title>_<username>_attempt_<time>_<file>`, and a receipt for each attempt."""

import re
from collections import defaultdict
from datetime import datetime

from grader.classroom.downloads.listing import Item, Listing, chunks
from grader.classroom.downloads.model import Download, Handin, Part, Student
from grader.classroom.downloads.names import shared_prefix
from grader.intake.text import decode

# The word `attempt` is in the course's language.
_NAME = re.compile(
    r"(?P<owner>.+?_.+?)_[^_\d]+_(?P<time>\d{4}(?:-\d\d){5})(?:_(?P<file>.+)|\.txt)", re.S
)
_RECEIPT = re.compile(r"[^:\n]*: *(?P<name>.+?) *\((?P<username>[^()\n]+)\)")
_LONGEST_SIGNATURE = 300


def read(listing: Listing, items: list[Item]) -> Download:
    download = Download()
    attempts: dict[tuple[str, datetime], list[Part]] = defaultdict(list)
    signed: dict[str, Student] = {}
    for item in items:
        match = _NAME.fullmatch(item.name)
        if not match or not (time := _time(match["time"])):
            download.stray(item)
            continue
        # An attempt that has only a receipt counts too: its report says that it is empty.
        parts = attempts[match["owner"], time]
        if match["file"]:
            parts.append(Part(item, match["file"]))
            continue
        download.put_aside(item, "Blackboard's receipt.")
        student = _signature(listing, item)
        if student and match["owner"].endswith(f"_{student.id}"):
            signed[match["owner"]] = student
    title = _title({owner for owner, _ in attempts}, signed)
    for (owner, time), parts in attempts.items():
        username = owner.removeprefix(title)
        student = signed.get(owner) or Student(username, username)
        download.handins.append(Handin(students=(student,), parts=tuple(parts), time=time))
    return download


def _time(text: str) -> datetime | None:
    try:
        return datetime.fromisoformat(f"{text[:10]}T{text[11:].replace('-', ':')}")
    except ValueError:
        return None


def _signature(listing: Listing, receipt: Item) -> Student | None:
    """A receipt starts `Name: Ada Example (aexample)`."""
    if receipt.is_folder:
        return None
    match = _RECEIPT.match(decode(next(chunks(listing, receipt), b"")).text[:_LONGEST_SIGNATURE])
    return Student(match["username"], match["name"]) if match else None


def _title(owners: set[str], signed: dict[str, Student]) -> str:
    """The title with its underscore. Both it and a username may hold more of them."""
    for owner, student in signed.items():
        return owner.removesuffix(student.id)
    return shared_prefix(owners, "_")
