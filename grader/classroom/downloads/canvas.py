"""Canvas: `<name>[_LATE]_<user id>_<attachment id>_<file>`, all in one folder."""

import re
from collections import defaultdict
from pathlib import PurePosixPath

from grader.classroom.downloads.listing import Item, Listing
from grader.classroom.downloads.model import Download, Handin, Part, Student

_WORK = r"_(?:(?P<attachment>[1-9]\d*)_(?P<file>.+)|(?P<page>(?:text|link)\.html))"
_ANONYMOUS = re.compile(rf"(?P<late>LATE_)?(?P<name>anon)_(?P<id>[A-Za-z0-9]{{5}}){_WORK}", re.S)
_NAMED = re.compile(rf"(?:(?P<name>[^.]*?)_)??(?P<late>LATE_|late_)?(?P<id>[1-9]\d*){_WORK}", re.S)
_UUID = re.compile(r"-[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}(?=\.|$)")
_COUNTER = re.compile(r"-\d{1,3}(?=\.|$)")
# `Shape-1.java` can only be a resubmission, while `figure-1.png` may be its real name.
_NEVER_NUMBERED = (".py", ".java", ".zip")


def read(listing: Listing, items: list[Item]) -> Download:
    download = Download()
    by_student: dict[str, list[tuple[Item, re.Match[str]]]] = defaultdict(list)
    for item in items:
        match = _ANONYMOUS.fullmatch(item.name) or _NAMED.fullmatch(item.name)
        if match and not item.is_folder:
            by_student[match["id"]].append((item, match))
        else:
            download.stray(item)
    for student_id, files in by_student.items():
        files.sort(key=lambda file: int(file[1]["attachment"] or 0))
        if not _one_person([match for _, match in files]):
            for item, _ in files:
                download.stray(item, "It shares its numbers with a file of another name.")
            continue
        newest = files[-1][1]
        parts = [Part(item, match["file"] or match["page"]) for item, match in files]
        download.handins.append(
            Handin(
                students=(Student(student_id, newest["name"] or student_id),),
                parts=_latest_versions(parts, download),
                marked_late=bool(newest["late"]),
            )
        )
    return download


def _one_person(matches: list[re.Match[str]]) -> bool:
    """False for names that only look like Canvas's, as `hw_1_2_ada.py` and `hw_1_2_bob.py` do."""
    attachments = {match["attachment"] or match["page"] for match in matches}
    return len(attachments) == len(matches) and len({match["name"] for match in matches}) == 1


def _latest_versions(oldest_first: list[Part], download: Download) -> tuple[Part, ...]:
    names = {part.name.casefold() for part in oldest_first}
    latest: dict[str, Part] = {}
    for part in oldest_first:
        name = _UUID.sub("", part.name.casefold())
        bare = _COUNTER.sub("", name)
        if bare in names or PurePosixPath(name).suffix in _NEVER_NUMBERED:
            name = bare
        if name in latest:
            download.put_aside(latest[name].item, f"{part.name} was handed in later.")
        latest[name] = part
    return tuple(latest.values())
