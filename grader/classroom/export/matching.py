"""Whose grade belongs in which row of a sheet. Where two fit equally well, neither is chosen."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace

from grader.classroom.export.platforms import Roster
from grader.classroom.records import Member, Record
from grader.classroom.sheet import Row, id_key
from grader.model.errors import GraderError


@dataclass(frozen=True)
class Match:
    member: Member
    record: Record
    by_name: bool = False


def match(
    roster: Roster, students: list[tuple[Member, Record]], pairs: Mapping[str, str], layout: str
) -> list[Match | None]:
    """One entry for each row of the roster."""
    everyone = [Match(member, record) for member, record in students]
    groups = _groups(roster, everyone) if layout == "moodle" else {}
    # A group's id is from another series than a person's, and may be the same number.
    people = [each for each in everyone if _words(each.member.name) not in groups]
    by_id = _index([(key, each) for each in people for key in _keys(each.member)])
    chosen = _chosen(roster, everyone, pairs)
    # The platform's own download and sheet share one id. Its other columns may hold any number.
    columns = 1 if layout in ("canvas", "moodle") else len(roster.ids)
    matches: list[Match | None] = []
    for row in roster.rows:
        keys = [id_key(each) for each in roster.ids_of(row)]
        candidates = [
            *(chosen.get(key) for key in keys),
            groups.get(_group_of(roster, row)),
            *(by_id.get(key) for key in keys[:columns]),
        ]
        matches.append(next(filter(None, candidates), None))
    return _with_names(roster, everyone, matches) if roster.may_match_names else matches


def _chosen(roster: Roster, everyone: list[Match], pairs: Mapping[str, str]) -> dict[str, Match]:
    by_id = {each.member.id: each for each in everyone}
    in_sheet = {id_key(each) for row in roster.rows for each in roster.ids_of(row)}
    for row_id, student in pairs.items():
        if student not in by_id:
            raise GraderError(f"--match {row_id}={student}: gradebook.csv has no {student}.")
        if id_key(row_id) not in in_sheet:
            raise GraderError(f"--match {row_id}={student}: {roster.sheet.path} has no {row_id}.")
    return {id_key(row_id): by_id[student] for row_id, student in pairs.items()}


def _groups(roster: Roster, everyone: list[Match]) -> dict[str, Match]:
    """Moodle names a group's work after the group, and lists its members in the sheet."""
    in_sheet = {_group_of(roster, row) for row in roster.rows}
    named = _index([(_words(each.member.name), each) for each in everyone])
    return {name: each for name, each in named.items() if name in in_sheet}


def _group_of(roster: Roster, row: Row) -> str:
    return "" if roster.group is None else _words(row[roster.group])


def _with_names(
    roster: Roster, everyone: list[Match], matches: list[Match | None]
) -> list[Match | None]:
    """Of those who are left, pair a row and a student if nobody else has their name."""
    taken = {each.member for each in matches if each}
    free = _index([(_name(m.member.name), m) for m in everyone if m.member not in taken])
    names = [_name(roster.name_of(row)) for row in roster.rows]
    open_rows = Counter(name for name, each in zip(names, matches, strict=True) if not each)
    return [
        replace(free[name], by_name=True) if not m and name in free and open_rows[name] == 1 else m
        for name, m in zip(names, matches, strict=True)
    ]


def _index(keyed: list[tuple[str, Match]]) -> dict[str, Match]:
    """Only the keys that point to one student."""
    found: dict[str, dict[str, Match]] = defaultdict(dict)
    for key, each in keyed:
        found[key][each.member.id] = each
    return {key: each.popitem()[1] for key, each in found.items() if key and len(each) == 1}


def _keys(member: Member) -> list[str]:
    return [id_key(each) for each in (member.id, *member.aliases)]


def _words(name: str) -> str:
    """Without the punctuation that a file's name loses."""
    normal = unicodedata.normalize("NFC", name).casefold()
    return " ".join("".join(c if c.isalnum() else " " for c in normal).split())


def _name(name: str) -> str:
    """`Example, Ada` is `Ada Example`."""
    return " ".join(sorted(_words(name).split()))
