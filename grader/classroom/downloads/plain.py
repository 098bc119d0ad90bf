"""A folder with a file, a folder, a zip or a git clone for each student."""

import os
import re
from collections import defaultdict

from grader.classroom.database import FILE_NAME
from grader.classroom.downloads.handins import Download, Handin, Part, Student, shared_prefix
from grader.classroom.downloads.listing import Item, Listing
from grader.languages import language_of, suffixes

_EXTENSION = re.compile(r"\.[A-Za-z][A-Za-z0-9]*$")
_PAPERWORK = re.compile(
    r"(?:readme|licen[sc]e)(?:\..*)?"
    r"|.*\.(?:csv|tsv|xlsx?|ods|ya?ml|toml|json|md|txt|html?|log|sqlite)",
    re.I | re.S,
)


def read(listing: Listing, items: list[Item]) -> Download:
    # Zipping a folder wraps it in one more.
    if not listing.root.is_dir() and len(items) == 1 and items[0].is_folder:
        items = listing.children(items[0])
    download = Download()
    by_student: dict[str, list[Item]] = defaultdict(list)
    for item in items:
        if item.name.startswith("."):
            download.stray(item, "It is hidden.")
        elif _is_output(listing, item):
            download.put_aside(item, "The results of another run.")
        else:
            by_student[item.name if item.is_folder else _stem(item.name)].append(item)
    for student_id, own in list(by_student.items()):
        if all(not item.is_folder and _is_paperwork(item.name) for item in own):
            for item in by_student.pop(student_id):
                download.stray(item, "If it is a student's work, put it in a folder of theirs.")
    # Clones are often named `<assignment>-<username>`.
    prefix = shared_prefix(by_student, "-_")
    for student_id, own in by_student.items():
        username = student_id.removeprefix(prefix)
        student = Student(student_id, student_id, (username,) if prefix else ())
        parts = tuple(Part(item, "" if item.is_folder else item.name) for item in own)
        download.handins.append(Handin(students=(student,), parts=parts))
    return download


def _is_output(listing: Listing, item: Item) -> bool:
    """The --out of `grade` or of `similar`."""
    folder = listing.root / item.path
    if os.path.exists(folder / "similar.html") and len(listing.children(item)) == 2:
        return os.path.exists(folder / "pairs.csv")
    return all(os.path.exists(folder / name) for name in (FILE_NAME, ".lock"))


def _stem(name: str) -> str:
    """`ada` for `ada.zip`, `ada.tar.gz` or `ada.java.txt`."""
    stem = _EXTENSION.sub("", name)
    return _EXTENSION.sub("", stem) if stem.endswith((".tar", ".ipynb", *suffixes())) else stem


def _is_paperwork(name: str) -> bool:
    return bool(_PAPERWORK.fullmatch(name)) and not language_of(_EXTENSION.sub("", name).lower())
