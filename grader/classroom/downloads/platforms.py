"""How each platform names the files of its bulk download.

Canvas       `<name>[_LATE]_<user id>_<attachment id>_<file>`, all in one folder
Moodle       `<Full Name>_<participant id>_assignsubmission_file`, a folder or a file's prefix
Blackboard   `<title>_<username>_attempt_<time>_<file>`, and a receipt for each attempt
D2L          `<user id>-<assignment id> - <Name> - <time>`, a folder or a file's prefix
Gradescope   `submission_<id>` folders, and `submission_metadata.yml` to say whose they are
"""

import re
from collections import defaultdict
from datetime import datetime
from typing import Any

from grader.classroom.downloads.handins import Download, Handin, Part, Student, shared_prefix
from grader.classroom.downloads.listing import Item, Listing, chunks
from grader.intake.text import decode
from grader.languages import suffixes
from grader.model.errors import GraderError

_WORK = r"_(?:(?P<attachment>[1-9]\d*)_(?P<file>.+)|(?P<page>(?:text|link)\.html))"
_ANONYMOUS = re.compile(rf"(?P<late>LATE_)?(?P<name>anon)_(?P<id>[A-Za-z0-9]{{5}}){_WORK}", re.S)
_NAMED = re.compile(rf"(?:(?P<name>[^.]*?)_)??(?P<late>LATE_|late_)?(?P<id>[1-9]\d*){_WORK}", re.S)
_UUID = re.compile(r"-[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}(?=\.|$)")
_COUNTER = re.compile(r"-\d{1,3}(?=\.|$)")
_MOODLE_NAME = re.compile(
    r"(?P<name>.*?)_(?P<id>\d+)_assignsubmission_(?P<plugin>[a-z0-9]+)(?:_(?P<file>.*))?", re.S
)
# The word `attempt` is in the course's language.
_BLACKBOARD_NAME = re.compile(
    r"(?P<owner>.+?_.+?)_[^_\d]+_(?P<time>\d{4}(?:-\d\d){5})(?:_(?P<file>.+)|\.txt)", re.S
)
_RECEIPT = re.compile(r"[^:\n]*: *(?P<name>.+?) *\((?P<username>[^()\n]+)\)")
_LONGEST_SIGNATURE = 300
_D2L_NAME = re.compile(
    r"(?P<id>\d+)-\d+ - (?P<name>.+?) ?- (?P<time>(?:(?! - ).)*\d{4}.*?)(?: - (?P<file>.+))?", re.S
)
_CLOCK = re.compile(
    r"(?<!\d)(?P<hour>\d{1,2}?)[:_.h]?(?P<minute>\d\d)\s*(?:(?P<half>[ap])\.?\s?m\.?)?$", re.I
)
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_METADATA = "submission_metadata.yml"
_WANTED = {":submitters", ":created_at"}
_NULL = ("", "~", "null")


def canvas(listing: Listing, items: list[Item]) -> Download:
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
        # `Shape-1.java` can only be a resubmission, while `figure-1.png` may be its real name.
        if bare in names or name.endswith((*suffixes(), ".ipynb", ".zip")):
            name = bare
        if name in latest:
            download.put_aside(latest[name].item, f"{part.name} was handed in later.")
        latest[name] = part
    return tuple(latest.values())


def moodle(listing: Listing, items: list[Item]) -> Download:
    download = Download()
    by_student: dict[str, list[tuple[Item, re.Match[str]]]] = defaultdict(list)
    for item in items:
        if match := _MOODLE_NAME.fullmatch(item.name):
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
    return download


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
            student = Student(match["id"], match["name"])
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
    return download


def _d2l_time(text: str) -> datetime | None:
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
