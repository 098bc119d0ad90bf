"""Who is in which group, from a Moodle worksheet or from the instructor's own sheet."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path
from typing import TypeAlias

from grader.classroom import sheet
from grader.classroom.export.lookup import Lookup, Person
from grader.classroom.export.platforms import Roster
from grader.classroom.sheet import Row, Sheet
from grader.model.errors import GraderError

Groups: TypeAlias = dict[str, set[int]]
"""From a group's name to its members' places in the roster's `rows`."""

_GROUP = ("group", "group name", "team", "team name")
_CANVAS_ID = "canvas user id"
_STUDENT = ("student", "member", "id", "login id", "username", "email", "email address")
_LOST_IN_FILE_NAMES = re.compile(r"""&?amp;|[&<>"`|':\\/*?]""")


def group_key(name: str) -> str:
    """`Mon 10:30 A` is `Mon 1030 A` in a download, and `mon-1030-a` as a repository."""
    kept = _LOST_IN_FILE_NAMES.sub("", unicodedata.normalize("NFC", name))
    return sheet.folded(re.sub(r"[_-]", " ", kept))


def in_worksheet(roster: Roster, lookup: Lookup, names: Collection[str], people: int) -> Groups:
    """In any language, the last column before the grade that holds names of the download.

    `people` is how many hand-ins are a person's by both id and name. A marker may be called like
    one of them, so a column must explain more than that.
    """
    keys = set(map(group_key, names))
    before = [c for c in range(roster.grade) if c not in (*roster.ids, *roster.names)]
    for column in before[::-1] if roster.group is None else [roster.group]:
        fitting = len(keys & {group_key(row[column]) for row in roster.rows})
        if fitting > people or (column == roster.group and (fitting or not people)):
            groups: Groups = defaultdict(set)
            for place, row in zip(lookup.first, roster.rows, strict=True):
                if row[column]:
                    groups[row[column]].add(place)
            return groups
    return {}


@dataclass(frozen=True)
class Membership:
    line: int
    group: str
    student: str
    is_canvas_id: bool


def members(path: Path, is_canvas: bool) -> list[Membership]:
    """The sheet has a row for each member."""
    table = sheet.read(
        path,
        lambda row, _: None not in (_find(row, *_GROUP), _find(row, _CANVAS_ID, *_STUDENT)),
        "'group' and 'student'",
    )
    group = _find(table.header, *_GROUP) or 0
    own_id = _find(table.header, _CANVAS_ID) if is_canvas else None
    student = _find(table.header, *_STUDENT) if own_id is None else own_id
    if student is None:
        raise GraderError(f"{path} has only Canvas's ids. Add a column 'student'.")
    rows = [row for row in table.rows if row[student]]
    _require_groups(table, rows, group, is_export=_find(table.header, _CANVAS_ID) is not None)
    # `team 1` below `Team 1` is the same group, typed in haste.
    spelt: dict[str, str] = {}
    return [
        Membership(
            row.line,
            spelt.setdefault(sheet.folded(row[group]), row[group]),
            row[student],
            own_id is not None,
        )
        for row in rows
        if row[group]
    ]


def read(path: Path, lookup: Lookup, is_canvas: bool) -> tuple[Groups, list[str]]:
    """Also returns those who are not surely anyone in the roster."""
    rows = members(path, is_canvas)
    kinds = [0] if rows[0].is_canvas_id else lookup.kinds
    located = lookup.locate([Person((row.student,)) for row in rows], kinds)
    groups: Groups = {row.group: set() for row in rows}
    earlier: dict[int, Membership] = {}
    unknown = []
    for row, found in zip(rows, located, strict=True):
        places = found.rows or lookup.named(row.student)
        if len(places) != 1 or (found.rows and not found.sure):
            why = "may be more than one student" if places else "is not in the sheet"
            unknown.append(f"{path}, line {row.line}: {row.student} {why}")
            continue
        (place,) = places
        if (first := earlier.setdefault(place, row)).group != row.group:
            raise GraderError(
                f"{path}, line {row.line}: {row.student} is in '{first.group}' on line "
                f"{first.line} too. Keep only this assignment's groups."
            )
        groups[row.group].add(place)
    return groups, unknown


def _require_groups(table: Sheet, rows: list[Row], group: int, is_export: bool) -> None:
    """Canvas lists students who are in no group. In a typed sheet a blank may mean 'as above'."""
    if not any(row[group] for row in rows):
        raise GraderError(f"{table.path} puts nobody in a group. Give each member a row.")
    for row in rows:
        if not row[group] and not is_export:
            raise GraderError(
                f"{table.path}, line {row.line}: the group is missing. "
                "Write it in each member's row, or remove the row."
            )


def _find(header: Row, *names: str) -> int | None:
    return header.find(*(form for name in names for form in (name, name.replace(" ", "_"))))
