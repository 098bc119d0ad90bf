"""Moodle: `<Full Name>_<participant id>_assignsubmission_file`, a folder or a file's prefix."""

import re
from collections import defaultdict

from grader.classroom.downloads.listing import Item, Listing
from grader.classroom.downloads.model import Download, Handin, Part, Student

_NAME = re.compile(
    r"(?P<name>.*?)_(?P<id>\d+)_assignsubmission_(?P<plugin>[a-z0-9]+)(?:_(?P<file>.*))?", re.S
)


def read(listing: Listing, items: list[Item]) -> Download:
    download = Download()
    by_student: dict[str, list[tuple[Item, re.Match[str]]]] = defaultdict(list)
    for item in items:
        if match := _NAME.fullmatch(item.name):
            by_student[match["id"]].append((item, match))
        else:
            download.stray(item)
    for student_id, found in by_student.items():
        has_files = any(match["plugin"] == "file" for _, match in found)
        parts = []
        for item, match in found:
            if has_files and match["plugin"] != "file":
                download.put_aside(item, "Text that was typed into Moodle beside the files.")
            else:
                parts.append(Part(item, match["file"] or ("" if item.is_folder else item.name)))
        student = Student(student_id, found[0][1]["name"] or student_id)
        download.handins.append(Handin(students=(student,), parts=tuple(parts)))
    return download
