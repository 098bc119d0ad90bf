"""D2L Brightspace: `<user id>-<assignment id> - <Name> - <time>`, a folder or a file's prefix."""

import re
from collections import defaultdict
from datetime import datetime

from grader.classroom.downloads.listing import Item, Listing
from grader.classroom.downloads.model import Download, Handin, Part, Student
from grader.model.errors import GraderError

_NAME = re.compile(
    r"(?P<id>\d+)-\d+ - (?P<name>.+?) ?- (?P<time>(?:(?! - ).)*\d{4}.*?)(?: - (?P<file>.+))?", re.S
)
_CLOCK = re.compile(
    r"(?<!\d)(?P<hour>\d{1,2}?)[:_.h]?(?P<minute>\d\d)\s*(?:(?P<half>[ap])\.?\s?m\.?)?$", re.I
)
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")


def read(listing: Listing, items: list[Item]) -> Download:
    download = Download()
    attempts: dict[tuple[Student, str], list[Part]] = defaultdict(list)
    for item in items:
        match = _NAME.fullmatch(item.name)
        if match and (item.is_folder or match["file"]):
            student = Student(match["id"], match["name"])
            attempts[student, match["time"]].append(Part(item, match["file"] or ""))
        elif item.name == "index.html":
            download.put_aside(item, "Brightspace's own list.")
        else:
            download.stray(item)
    undated: dict[str, bool] = {}
    for (student, written), parts in attempts.items():
        time = _time(written)
        if student.id in undated and (time is None or undated[student.id]):
            raise GraderError(
                f"{student.name} has several attempts, and a date such as '{written}' does not "
                "tell which is the latest. Download them with Brightspace set to English, or "
                "unzip the download and remove the earlier attempts."
            )
        undated[student.id] = time is None
        download.handins.append(Handin(students=(student,), parts=tuple(parts), time=time))
    return download


def _time(text: str) -> datetime | None:
    """Reads `Oct 10, 2025 1022 AM` and `10 October 2025 2222`."""
    clock = _CLOCK.search(text)
    if not clock:
        return None
    date = text[: clock.start()].lower()
    month = next((number for number, name in enumerate(_MONTHS, 1) if name in date), None)
    numbers = sorted(map(int, re.findall(r"\d+", date)))
    if month is None or len(numbers) != 2:
        return None
    hour = int(clock["hour"])
    if clock["half"]:
        hour = hour % 12 + (12 if clock["half"].lower() == "p" else 0)
    try:
        return datetime(numbers[1], month, numbers[0], hour, int(clock["minute"]))
    except (ValueError, OverflowError):
        return None
