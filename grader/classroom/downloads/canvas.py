"""Canvas names each file `<name>[_LATE]_<user id>_<attachment id>_<file>`, all in one folder.

A group's file has the group's name and one member's id. A quiz's is
`<name><user id>_question_<question id>_<attachment id>_<file>`.
"""

import re
from collections import defaultdict
from dataclasses import dataclass, replace
from statistics import median

from grader.classroom.downloads.handins import Download, Handin, IdKind, Part, Student
from grader.classroom.downloads.listing import Item, Listing
from grader.languages import suffixes

_WORK = r"_(?:(?P<attachment>[1-9]\d*)_(?P<file>.+)|(?P<page>(?:text|link)\.html))"
_OWNER = r"(?P<late>LATE_|late_)?(?P<id>[1-9]\d*)"
_ANONYMOUS = re.compile(rf"(?P<late>LATE_)?(?P<name>anon)_(?P<id>[A-Za-z0-9]{{5}}){_WORK}", re.S)
_QUIZ = re.compile(rf"(?P<name>[^.]*?){_OWNER}_question_\d+{_WORK}", re.S)
_NAMELESS = re.compile(rf"(?P<name>){_OWNER}{_WORK}", re.S)
_NAMED = re.compile(rf"(?!LATE_)(?P<name>[^.]*?)_{_OWNER}{_WORK}", re.S)
_NUMBERED = re.compile(r"_\d+$")
_UUID = re.compile(r"-[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}(?=\.|$)")
_COUNTER = re.compile(r"-\d{1,3}(?=\.|$)")
_LONGEST_GROUP_NUMBER = 3


@dataclass(frozen=True)
class _Reading:
    name: str
    id: str
    late: bool
    attachment: int
    """0 for text or a link that was typed in."""
    file: str
    kind: IdKind = IdKind.USUAL


def read(listing: Listing, items: list[Item]) -> Download:
    download = Download()
    readings = _readings([item for item in items if not item.is_folder])
    by_student: dict[str, list[tuple[Item, _Reading]]] = defaultdict(list)
    for item in items:
        if item in readings:
            by_student[readings[item].id].append((item, readings[item]))
        else:
            download.stray(item)
    for student_id, files in by_student.items():
        files.sort(key=lambda file: file[1].attachment)
        if not _one_person([reading for _, reading in files]):
            for item, _ in files:
                download.stray(item, "It shares its numbers with a file of another name.")
            continue
        newest = files[-1][1]
        parts = [Part(item, reading.file) for item, reading in files]
        download.handins.append(
            Handin(
                students=(Student(student_id, newest.name or student_id, id_kind=newest.kind),),
                parts=_latest_versions(parts, download),
                marked_late=newest.late,
            )
        )
    return download


def _readings(files: list[Item]) -> dict[Item, _Reading]:
    found = {}
    # `1_2_3_a.py` is of a group called 1, unless the whole download is without names.
    nameless = all(_NAMELESS.fullmatch(item.name) for item in files) and not all(
        _NAMED.fullmatch(item.name) for item in files
    )
    for item in files:
        if reading := _parse(_ANONYMOUS, item.name):
            found[item] = replace(reading, kind=IdKind.UNSURE)
        elif reading := (
            _parse(_QUIZ, item.name)
            or (None if nameless else _parse(_NAMED, item.name))
            or _parse(_NAMELESS, item.name)
        ):
            found[item] = reading
    return _apart(found | _second_readings(found))


def _second_readings(found: dict[Item, _Reading]) -> dict[Item, _Reading]:
    """`team_2_1043_77311_a.py` may be `a.py` of the group team_2, or `77311_a.py` of user 2."""
    others = {
        item: replace(other, name=f"{first.name}_{first.id}")
        for item, first in found.items()
        if first.name and first.kind is IdKind.USUAL and not first.late
        if item.name.startswith(f"{first.name}_{first.id}_")
        if (other := _parse(_NAMELESS, f"{first.attachment}_{first.file}"))
    }
    plain = {(first.name, first.id) for item, first in found.items() if item not in others}
    numbers: dict[str, set[str]] = defaultdict(set)
    for item, first in found.items():
        # A late file has one reading, in which the name is whole.
        stem, _, number = (others.get(item) or first).name.rpartition("_")
        if number.isdecimal() and len(number) <= _LONGEST_GROUP_NUMBER:
            numbers[stem].add(number)
    attachments = [f.attachment for item, f in found.items() if item not in others and f.attachment]
    typical = median(attachments) if attachments else 0
    is_alone = len({first.name for first in found.values()}) == 1
    chosen = {}
    for item, other in others.items():
        first = found[item]
        if (first.name, first.id) in plain:
            continue
        may_be_group = first.id in numbers[first.name]
        if may_be_group and len(numbers[first.name]) > 1:
            chosen[item] = other
            continue
        # The attachments of one assignment have numbers that lie close together.
        is_nearer = abs(other.attachment - typical) < abs(first.attachment - typical)
        is_group = may_be_group and (is_nearer if typical else is_alone)
        chosen[item] = replace(other if is_group else first, kind=IdKind.UNSURE)
    return chosen


def _apart(found: dict[Item, _Reading]) -> dict[Item, _Reading]:
    """A name that ends in a number, or may do so, never takes an id that another name has."""
    names = defaultdict(set)
    for each in found.values():
        names[each.id].add(each.name)
    return {
        item: replace(each, id=f"{each.name}_{each.id}")
        if names[each.id] != {each.name}
        and (each.kind is IdKind.UNSURE or _NUMBERED.search(each.name))
        else each
        for item, each in found.items()
    }


def _parse(pattern: re.Pattern[str], name: str) -> _Reading | None:
    if not (match := pattern.fullmatch(name)):
        return None
    attachment, file = int(match["attachment"] or 0), match["file"] or match["page"]
    return _Reading(match["name"], match["id"], bool(match["late"]), attachment, file)


def _one_person(files: list[_Reading]) -> bool:
    """False for names that only look like Canvas's, as `hw_1_2_ada.py` and `hw_1_2_bob.py` do."""
    attachments = {each.attachment or each.file for each in files}
    return len(attachments) == len(files) and len({each.name for each in files}) == 1


def _latest_versions(oldest_first: list[Part], download: Download) -> tuple[Part, ...]:
    names = {part.name.casefold() for part in oldest_first}
    latest: dict[str, Part] = {}
    for part in oldest_first:
        name = _UUID.sub("", part.name.casefold())
        bare = _COUNTER.sub("", name)
        # `Shape-1.java` can only be a resubmission, while `figure-1.png` may be its real name.
        if bare in names or name.endswith((*suffixes(), ".ipynb", ".zip")):
            name = bare
        if name in latest:
            download.put_aside(latest[name].item, f"{part.name} was handed in later.")
        latest[name] = part
    return tuple(latest.values())
