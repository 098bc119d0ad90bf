"""Students' names from a roster, for the downloads that do not hold them."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from grader.classroom import sheet
from grader.classroom.downloads.handins import IdKind
from grader.classroom.records import Course, Member, RealName
from grader.classroom.sheet import Row, id_key
from grader.model.errors import GraderError

_LOGINS = ("username", "sis login id", "login", "email", "email address")
_ID_COLUMNS = {
    "canvas": ("id",),
    "blackboard": ("username",),
    "folder": (*_LOGINS, "id", "student id", "sis user id", "id number", "orgdefinedid", "student"),
}
"""By layout. Canvas's other columns hold other series of numbers."""


def read(path: Path, layout: str) -> dict[str, str]:
    """Names by `id_key`. An id that the sheet gives to two names has none."""
    if layout not in _ID_COLUMNS:
        raise GraderError(f"A {layout.title()} download has real names. Leave out --roster.")
    headings = _ID_COLUMNS[layout]

    def ids_in(header: Row) -> list[int]:
        found = (header.find(heading) for heading in headings)
        return [one for one in found if one is not None and one not in _name_columns(header)]

    table = sheet.read(
        path,
        lambda row, _: bool(ids_in(row) and _name_columns(row)),
        f"'Name' or 'Student', and '{'Username' if layout == 'blackboard' else 'ID'}'",
    )
    ids, parts = ids_in(table.header), _name_columns(table.header)
    names = defaultdict(set)
    for row in table.rows:
        if name := " ".join(" ".join(row[column] for column in parts).split()):
            for column in ids:
                names[id_key(row[column])].add(name)
    return {key: each.pop() for key, each in names.items() if key and len(each) == 1}


def applied(course: Course, members: Iterable[Member], names: dict[str, str]) -> Course:
    """The course with these names beside those that it had."""
    known = {one.student: one.name for one in course.real_names}
    for member in members:
        keys = map(id_key, (member.id, *member.aliases))
        found = {names[key] for key in keys if key in names}
        if len(found) == 1 and member.id_kind is IdKind.USUAL:
            known[member.id] = found.pop()
    return replace(course, real_names=tuple(RealName(*pair) for pair in sorted(known.items())))


def _name_columns(header: Row) -> list[int]:
    first, last = header.find("first name", "given name"), header.find("last name", "surname")
    if first is not None and last is not None:
        return [first, last]
    whole = header.find("name", "full name", "student name", "student")
    if whole is None and header.find("id") == 1 and header.find("sis login id") is not None:
        # Canvas heads its first column in the course's language.
        whole = 0
    return [] if whole is None else [whole]
