"""How each platform names the files of its bulk download. Canvas has a module of its own.

Moodle       `<Full Name>_<participant id>_assignsubmission_file`, a folder or a file's prefix
Blackboard   `<title>_<username>_attempt_<time>_<file>`, and a receipt for each attempt
D2L          `<user id>-<assignment id> - [<login> - ]<Name> - <time>`, a folder or a prefix
Gradescope   `submission_<id>` folders, and `submission_metadata.yml` to say whose they are
"""

import re
from collections import Counter, defaultdict
from datetime import datetime
from typing import Any

from grader.classroom.downloads.attempts import combine
from grader.classroom.downloads.handins import (
    Download,
    Handin,
    IdKind,
    Part,
    Student,
    shared_prefix,
)
from grader.classroom.downloads.listing import Item, Listing, chunks
from grader.intake.text import decode
from grader.model.errors import GraderError

_MOODLE_NAME = re.compile(
    r"(?P<owner>.+?)_assignsubmission_(?P<plugin>[a-z0-9]+)(?:_(?P<file>.*))?", re.S
)
# The word `attempt` is in the course's language.
_BLACKBOARD_NAME = re.compile(
    r"(?P<owner>.+?_.+?)_[^_\d]+_(?P<time>\d{4}(?:-\d\d){5})(?:_(?P<file>.+)|\.txt)", re.S
)
_RECEIPT = re.compile(r"[^:\n]*: *(?P<name>.+?) *\((?P<username>[^()\n]+)\)")
_LONGEST_SIGNATURE = 300
# A login, a name or a group may hold a year, but only a time holds two more numbers beside it.
_D2L_NAME = re.compile(
    r"(?P<id>\d+)-\d+ - (?P<owner>.+?) ?- (?=(?:(?:(?!- )\D)*\d++){3})"
    r"(?P<time>(?:(?!- ).)*(?<!\d)(?:19|20)\d\d(?!\d).*?)(?: - (?P<file>.+))?",
    re.S,
)
_CLOCK = re.compile(
    r"(?<!\d)(?P<hour>\d{1,2}?)[:_.h]?(?P<minute>\d\d)\s*(?:(?P<half>[ap])\.?\s?m\.?)?$", re.I
)
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_METADATA = "submission_metadata.yml"
_WANTED = {":submitters", ":created_at"}
_NULL = ("", "~", "null")


def moodle(listing: Listing, items: list[Item]) -> Download:
    download = Download()
    by_owner: dict[str, list[tuple[Item, re.Match[str]]]] = defaultdict(list)
    for item in items:
        if match := _MOODLE_NAME.fullmatch(item.name):
            by_owner[match["owner"]].append((item, match))
        else:
            download.stray(item)
    students = {owner: _moodle_student(owner) for owner in by_owner}
    uses = Counter(student.id for student in students.values())
    for owner, found in by_owner.items():
        has_files = any(match["plugin"] == "file" for _, match in found)
        parts = []
        for item, match in found:
            if has_files and match["plugin"] != "file":
                download.put_aside(item, "Text that was typed into Moodle beside the files.")
            else:
                parts.append(Part(item, match["file"] or ("" if item.is_folder else item.name)))
        student = students[owner]
        # Each assignment numbers its participants anew, so downloads that were mixed share ids.
        if uses[student.id] > 1:
            student = Student(owner, student.name)
        download.handins.append(Handin(students=(student,), parts=tuple(parts)))
    return download


def _moodle_student(owner: str) -> Student:
    """From `Ada Alder_11`, some sites' `aalder_Ada Alder`, or `Default group`, which has no id."""
    start, _, end = owner.rpartition("_")
    if "_" in owner and end.isdecimal():
        return Student(end, start or end)
    return Student(start, end, id_kind=IdKind.LOGIN) if start else Student(owner, owner)


def blackboard(listing: Listing, items: list[Item]) -> Download:
    download = Download()
    attempts: dict[tuple[str, datetime], list[Part]] = defaultdict(list)
    signed: dict[str, Student] = {}
    for item in items:
        match = _BLACKBOARD_NAME.fullmatch(item.name)
        if not match or not (time := _blackboard_time(match["time"])):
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
    return combine(listing, download)


def _blackboard_time(text: str) -> datetime | None:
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


def d2l(listing: Listing, items: list[Item]) -> Download:
    download = Download()
    attempts: dict[tuple[Student, str], list[Part]] = defaultdict(list)
    for item in items:
        match = _D2L_NAME.fullmatch(item.name)
        if match and (item.is_folder or match["file"]):
            login, _, name = match["owner"].rpartition(" - ")
            student = Student(match["id"], name, (login,) if login else ())
            attempts[student, match["time"]].append(Part(item, match["file"] or ""))
        elif item.name == "index.html":
            download.put_aside(item, "Brightspace's own list.")
        else:
            download.stray(item)
    undated: dict[str, bool] = {}
    for (student, written), parts in attempts.items():
        time = _d2l_time(written)
        if student.id in undated and (time is None or undated[student.id]):
            raise GraderError(
                f"{student.name} has several attempts, and a date such as '{written}' does not "
                "tell which is the latest. Download them with Brightspace set to English, or "
                "unzip the download and remove the earlier attempts."
            )
        undated[student.id] = time is None
        download.handins.append(Handin(students=(student,), parts=tuple(parts), time=time))
    return combine(listing, download)


def _d2l_time(text: str) -> datetime | None:
    """Reads `Oct 10, 2025 1022 AM` and `10 October 2025 2222`."""
    clock = _CLOCK.search(text)
    if not clock:
        return None
    date = text[: clock.start()].lower()
    # The Finnish for November is `marraskuu`.
    words = re.findall(r"(?<![^\W\d])(?!marr)[^\W\d]{3}", date)
    months = [_MONTHS.index(word) + 1 for word in words if word in _MONTHS]
    numbers = sorted(map(int, re.findall(r"\d+", date)))
    if len(months) != 1 or len(numbers) != 2:
        return None
    hour = int(clock["hour"])
    if clock["half"]:
        hour = hour % 12 + (12 if clock["half"].lower() == "p" else 0)
    try:
        return datetime(numbers[1], months[0], numbers[0], hour, int(clock["minute"]))
    except (ValueError, OverflowError):
        return None


def gradescope(listing: Listing, items: list[Item]) -> Download:
    download = Download()
    metadata = next((i for i in items if i.name == _METADATA and not i.is_folder), None)
    if metadata is None:
        return download
    download.put_aside(metadata, "Gradescope's own list.")
    records = _records(decode(b"".join(chunks(listing, metadata))).text)
    for item in items:
        if item is metadata:
            continue
        record = records.get(item.name)
        if students := _students(record):
            part = Part(item, "" if item.is_folder else item.name)
            download.handins.append(
                Handin(students=students, parts=(part,), time=_gradescope_time(record))
            )
        else:
            download.stray(item, f"{_METADATA} names no student for it.")
    if not download.handins:
        raise GraderError(f"{_METADATA} names no student for any folder. Export them again.")
    return download


def _records(text: str) -> dict[str, Any]:
    import yaml

    # The base loader keeps every value as text, so an id such as 007 keeps its zeros.
    loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
    try:
        records = yaml.load(_without_results(text), loader)
    except (yaml.YAMLError, RecursionError) as error:
        mark = getattr(error, "problem_mark", None)
        place = f"{_METADATA}, line {mark.line + 1}" if mark else _METADATA
        raise GraderError(f"{place}: this is not YAML. Export the submissions again.") from error
    return records if isinstance(records, dict) else {}


def _without_results(text: str) -> str:
    """Blank the lines that part the entries, and each entry's earlier results.

    Those are most of the file, and hold whatever the submissions printed.
    """
    kept = []
    skipping = False
    for line in text.split("\n"):
        if key := re.match(r"  (:\w+):", line):
            skipping = key[1] not in _WANTED
        elif re.match(r"[\w.-]", line):
            skipping = False
        kept.append("" if skipping or line.rstrip() in ("...", "---") else line)
    return "\n".join(kept)


def _students(record: object) -> tuple[Student, ...]:
    submitters = record.get(":submitters") if isinstance(record, dict) else None
    students = {}
    for person in submitters if isinstance(submitters, list) else ():
        sid, email, name = (_text(person, key) for key in (":sid", ":email", ":name"))
        if student_id := sid or email or name:
            aliases = (email,) if sid and email else ()
            students[student_id] = Student(student_id, name or student_id, aliases)
    return tuple(students.values())


def _gradescope_time(record: object) -> datetime | None:
    """Reads `2025-10-10 17:22:31.123456000 Z`, and the same with an offset."""
    try:
        return datetime.fromisoformat(re.sub(r" (?=Z|[+-]\d)", "", _text(record, ":created_at")))
    except ValueError:
        return None


def _text(mapping: object, key: str) -> str:
    value = mapping.get(key) if isinstance(mapping, dict) else None
    return value.strip() if isinstance(value, str) and value not in _NULL else ""
