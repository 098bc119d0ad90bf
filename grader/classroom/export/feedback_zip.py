"""The students' reports in one zip, named so that a platform hands each to its owner.

Canvas   `<name>_<user id>_<attachment id>_report.html`, with the ids of a file that was handed in
Moodle   `<name>_<participant id>_assignsubmission_file_/report.html`, for each row of the sheet
D2L      `report.html` in a folder that is named as in the download
"""

import io
import os
import re
import zipfile
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeAlias

from grader.classroom.downloads.handins import IdKind
from grader.classroom.export.lookup import letters, name_forms
from grader.classroom.export.matching import Match
from grader.classroom.export.platforms import Roster
from grader.classroom.guards import STUDENTS
from grader.classroom.records import Course, Member, Record
from grader.classroom.student_reports import addressed
from grader.intake.entries import portable_name
from grader.model.errors import GraderError
from grader.model.report import Report
from grader.overwriting import in_the_way, real, same
from grader.render import html

StudentCopy: TypeAlias = Callable[[Record], Report]

_PAGE = "report.html"
_SIGNATURE = b"Reports for students, written by level-grader"
_LONGEST_NAME = 40
_QUIZ = re.compile(r"\d_question_")
_TITLES = {"canvas": "Canvas", "d2l": "D2L"}


@dataclass(frozen=True)
class Address:
    who: str
    member: Member
    record: Record
    path: str
    """In the zip. Empty where the platform would take no file."""


def require_writable(path: Path, platform: str, course: Course, sheets: Sequence[Path]) -> None:
    if platform not in ("moodle", *_TITLES):
        raise GraderError(
            "--feedback writes a zip for Canvas, Moodle or D2L only. Leave it out: "
            "a sheet with a feedback column gets the first things to fix."
        )
    if platform in _TITLES and course.layout != platform:
        raise GraderError(
            f"{_TITLES[platform]} takes files back only under the names of its own download, and "
            f"this class was graded from another ({course.layout}). Grade that download, "
            "or leave out --feedback."
        )
    if any(same(path, sheet) for sheet in sheets):
        raise GraderError(f"--feedback {path} is the sheet. Choose another, such as feedback.zip.")
    if os.path.lexists(real(path)) and not _is_earlier_zip(real(path)):
        raise in_the_way(path)


def _is_earlier_zip(path: Path) -> bool:
    """A zip's comment is its end."""
    if not path.is_file():
        return False
    size = path.stat().st_size
    with path.open("rb") as file:
        file.seek(max(0, size - len(_SIGNATURE)))
        return not size or file.read() == _SIGNATURE


def by_row(roster: Roster, matches: Sequence[Match | None]) -> Iterator[Address]:
    """Moodle knows only participants here. A group's id would name a stranger."""
    for row, match in zip(roster.rows, matches, strict=True):
        if match:
            participant = roster.ids_of(row)[0]
            # The id must be the second of the pieces between underscores.
            name = " ".join(re.findall(r"[^\W_]+", roster.name_of(row)))[:_LONGEST_NAME]
            path = f"{name or 'Participant'}_{participant}_assignsubmission_file_/{_PAGE}"
            valid = participant.isascii() and participant.isdecimal()
            yield Address(roster.describe(row), match.member, match.record, path if valid else "")


def by_download(platform: str, records: Sequence[Record]) -> Iterator[Address]:
    """One for a group, since the platform gives it to every member."""
    # After `grade --add`, only the late work has its names.
    if not all(record.enrolment.paths for record in records):
        raise GraderError(
            f"{_TITLES[platform]} takes files back only under the names of its download, which "
            "the version that graded this class did not keep. Run the same `grader grade` again, "
            "which keeps all marks, and then export."
        )
    for record in records:
        members = record.enrolment.members
        names = map(_platforms_name, record.enrolment.paths[::-1])
        found = (
            (member, _canvas_path(name, member) if platform == "canvas" else _d2l_path(name))
            for name in names
            for member in members
        )
        member, path = next((each for each in found if each[1]), (members[0], ""))
        yield Address(f"{record.enrolment.names} ({record.id})", member, record, path)


def partners(roster: Roster, matches: Sequence[Match | None]) -> Iterator[str]:
    """Those who share a grade. Canvas and D2L take a file only for whoever handed in the work."""
    rows = [(row, match) for row, match in zip(roster.rows, matches, strict=True) if match]
    sharing = Counter(match.record.id for _, match in rows)
    for row, match in rows:
        is_sender = (
            roster.ids_of(row)[0] == match.member.id
            if roster.platform == "canvas"
            else letters(match.name) in name_forms(roster.name_of(row))
        )
        if sharing[match.record.id] > 1 and not is_sender:
            yield f"{roster.describe(row)}: {STUDENTS}/{match.member.folder}/{_PAGE}"


def _platforms_name(path: str) -> str:
    """Where several D2L uploads were graded together, a path goes on into their folders."""
    steps = path.split("/")
    return portable_name(next((s for s in steps if re.match(r"\d+-\d+ - ", s)), steps[-1]))


def _canvas_path(downloaded: str, member: Member) -> str:
    """Canvas takes the first two numbers between underscores for the user and the attachment."""
    # An id that two names share has the name put before it.
    ids = rf"{re.escape(member.id.rpartition('_')[2])}(?:_[0-9]+)+_"
    found = re.match(rf"(?P<name>(?:[^_]*_)*?)(?P<ids>{ids})", downloaded)
    if not found or _QUIZ.search(found["name"]):
        return ""
    name = found["name"]
    # The 3 of `team_3` must not pass for an id. A name with two readings is left to Canvas.
    if member.id_kind is IdKind.USUAL and any(map(str.isdecimal, name.split("_"))):
        name = f"group{name.replace('_', '')}_"
    return name + found["ids"] + _PAGE


def _d2l_path(downloaded: str) -> str:
    """A folder's name ends in a time, and a file's in its extension."""
    is_file = re.search(r"\.[A-Za-z]\w*$", downloaded)
    return downloaded + (" - " if is_file else "/") + _PAGE


def pack(
    addresses: Iterator[Address], student_copy: StudentCopy, lists: dict[str, list[str]]
) -> tuple[bytes, int]:
    """The zip and the number of its reports. Whoever needs a second look goes into `lists`."""
    stream = io.BytesIO()
    written: set[str] = set()
    with zipfile.ZipFile(stream, "w") as archive:
        archive.comment = _SIGNATURE
        for each in addresses:
            summary = each.record.summary
            if summary is None or summary.errors:
                lists["No report in the zip, since grading did not finish"].append(each.who)
            elif not each.path:
                heading = "No report in the zip, since the platform knows no file to return it as"
                lists[heading].append(each.who)
            elif each.path not in written:
                if summary.unmarked:
                    lists["The report in the zip says that marks are to come"].append(each.who)
                page = html.render(addressed(student_copy(each.record), each.member))
                # Without a date, so that the same results give the same zip.
                entry = zipfile.ZipInfo(each.path)
                entry.external_attr = 0o100644 << 16
                archive.writestr(entry, page.encode(), zipfile.ZIP_DEFLATED)
                written.add(each.path)
    return stream.getvalue(), len(written)
