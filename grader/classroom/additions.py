"""`grade --add`: whose a late file is, and whether it can join the class. Nothing is guessed."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import fields, replace
from pathlib import Path
from unicodedata import normalize

from grader.classroom import downloads
from grader.classroom.downloads import PLAIN, PLATFORMS, plain
from grader.classroom.downloads.handins import (
    Download,
    Handin,
    IdKind,
    Part,
    Student,
    shared_prefix,
)
from grader.classroom.downloads.listing import TOP, FolderListing, Item, Listing, open_listing
from grader.classroom.records import Course, Enrolment, Member, Record
from grader.classroom.sheet import id_key
from grader.intake.entries import portable_name
from grader.intake.names import is_called, stem_of
from grader.intake.unpack import Layout
from grader.model.assignment import Assignment
from grader.model.errors import GraderError

_SAY_WHOSE = "Say whose it is with --student ID, by the `student` column of gradebook.csv."
_ONE_READING = re.compile(r"[^_]+_[^_]+_[^_\d]+_\d{4}(?:-\d\d){5}")
_DROPBOX = re.compile(r"(?:^|/)\d+-(\d+) - ")
_ANONYMOUS = "anon"
_PROJECT_FOLDERS = ("src", "main", "test", "tests")
_ANYONES_WORDS = re.compile(
    r"downloads?|desktop|documents?|te?mp|new|folder|untitled|archive|attachments?|e?mail|inbox"
    r"|from|late|(?:re)?submissions?|uploads?|(?:home)?work|hw|lab|assignment|project|solution"
    r"|final|fixed|copy|code|files?|students?|my"
)


class Additions:
    """Late work for the class that `course` and `records` describe."""

    def __init__(self, assignment: Assignment, course: Course, records: list[Record]) -> None:
        self._assignment = assignment
        self._course = course
        self._records = {m.id: record for record in records for m in record.enrolment.members}
        self._members = {m.id: m for record in records for m in record.enrolment.members}

    def read(
        self, path: Path, out: Path, layout: str | None, students: Sequence[str]
    ) -> tuple[Listing, Download]:
        """`path` is all the work of `students`, or without them has names that tell whose it is."""
        place = path.resolve()
        beside = FolderListing(place.parent)
        item = Item(place.name, normalize("NFC", portable_name(place.name)), place.is_dir())
        if students:
            owners = tuple({one.id: one for one in map(self._named, students)}.values())
            named = self._by_own_name(beside, item)
            self._require_one_submission(path, out, named, owners)
            whole = Handin(students=(), parts=(Part(item, "" if item.is_folder else item.name),))
            handin = replace(next(iter(named.handins), whole), students=owners)
            found: tuple[Listing, Download] = beside, Download([handin])
        else:
            found = self._by_names(path, out, layout, beside, item)
        for handin in found[1].handins:
            self._require_whole_groups(handin)
            if self._course.layout == "d2l":
                self._require_same_dropbox(handin)
        return found

    def _require_same_dropbox(self, handin: Handin) -> None:
        """The second number of a D2L name is the assignment's, and its report would go there."""
        paths = (path for record in self._records.values() for path in record.enrolment.paths)
        known = {number for path in paths for number in _DROPBOX.findall(path)}
        for part in handin.parts:
            if known and (other := set(_DROPBOX.findall(part.item.path)) - known):
                raise GraderError(
                    f"{part.item.path} was handed in to D2L's assignment {min(other)}, and the "
                    f"class to {min(known)}. If it should count here, copy the work to another "
                    "name, and use --student."
                )

    def _by_own_name(self, beside: Listing, item: Item) -> Download:
        """As one file or folder that was taken out of the platform's download."""
        reader = PLATFORMS.get(self._course.layout)
        return reader(beside, [item]) if reader else Download()

    def _require_one_submission(
        self, path: Path, out: Path, named: Download, owners: tuple[Student, ...]
    ) -> None:
        """A platform's names that contradict --student are likelier than not a slip."""
        layout, _, inside = _contents(path, out, None) or (PLAIN, None, Download())
        if layout != PLAIN and layout == self._course.layout:
            raise GraderError(
                f"{path} is a {layout.title()} download, whose names say whose the work is. "
                "Leave out --student, or give one file or folder of it."
            )
        others = {s.id for h in named.handins for s in h.students if s.id_kind is not IdKind.UNSURE}
        if len(inside.handins) > 1:
            others |= {handin.id for handin in inside.handins} & self._members.keys()
        if strangers := others - {owner.id for owner in owners}:
            raise GraderError(
                f"By its names, {path} holds the work of {self._describe(sorted(strangers)[:3])}. "
                "Check --student, or give a copy of the one student's work under another name."
            )

    def _named(self, typed: str) -> Student:
        """The student of that id or alias, or a new one."""
        typed = normalize("NFC", typed.strip())
        key = id_key(typed)
        same = [m for m in self._members.values() if key in map(id_key, (m.id, *m.aliases))]
        if typed in self._members or len(same) == 1:
            return _student(self._members.get(typed) or same[0])
        real = {one.student: one.name for one in self._course.real_names}
        alike = [m.id for m in same] or [
            m.id
            for m in self._members.values()
            if _words(typed) in (_words(m.name), _words(real.get(m.id, m.name)))
        ]
        if alike:
            raise GraderError(f"--student takes an id. '{typed}' may be {self._describe(alike)}.")
        numbered = self._course.layout != PLAIN and all(map(str.isdecimal, self._members))
        if not key or (numbered and not key.isdecimal()):
            raise GraderError(
                f"--student '{typed}' is no id of this class's kind, such as {min(self._members)}."
            )
        return self._newcomer(key if numbered and typed[0] != "0" else typed)

    def _newcomer(self, student_id: str) -> Student:
        """With the alias that a download of the whole class would give."""
        prefix = shared_prefix(self._members, "-_") if self._course.layout == PLAIN else ""
        has_alias = prefix and len(self._members) > 1 and student_id.startswith(prefix)
        return Student(student_id, student_id, (student_id[len(prefix) :],) if has_alias else ())

    def _by_names(
        self, path: Path, out: Path, layout: str | None, beside: Listing, item: Item
    ) -> tuple[Listing, Download]:
        own = self._course.layout
        if layout not in (None, own, PLAIN):
            raise GraderError(f"The class in {out} has the layout {own}, and not {layout}.")
        inside = _contents(path, out, layout if layout == PLAIN else None)
        if inside and inside[0] not in (own, PLAIN):
            raise GraderError(
                f"{path} looks like a {inside[0].title()} download, and the class in {out} has the "
                f"layout {own}, so the same id may be two people. {_SAY_WHOSE}"
            )
        if PLAIN in (own, layout):
            if inside is None or self._is_one_submission(path, item, inside[2]):
                inside = PLAIN, beside, plain.read(beside, [item])
            check = self._plain_student
        else:
            if inside is None or inside[0] != own:
                inside = own, beside, self._by_own_name(beside, item)
            check = self._platform_student
        _, listing, download = inside
        if not download.handins:
            raise GraderError(f"The name of {path} does not say whose work it is. {_SAY_WHOSE}")
        download.handins = [
            replace(handin, students=tuple(check(one, handin) for one in handin.students))
            for handin in download.handins
        ]
        return listing, download

    def _is_one_submission(self, path: Path, item: Item, inside: Download) -> bool:
        """Whether a folder or zip is one student's, and not a folder of students."""
        names = [part.item.name for handin in inside.handins for part in handin.parts]
        name = item.name if item.is_folder else path.stem
        is_work = any(map(self._is_asked_for, names)) or (path / ".git").exists()
        holds_students = any(
            handin.id in self._members.keys() - {name} for handin in inside.handins
        )
        is_work = is_work or (name in self._members and not holds_students)
        wrapped_for_another = False
        if is_work and not item.is_folder and name not in self._members:
            top = open_listing(path).children(TOP)
            wrapped_for_another = len(top) == 1 and top[0].is_folder and top[0].name != name
        if (holds_students and (is_work or name in self._members)) or wrapped_for_another:
            raise GraderError(
                f"{path} may be one student's work, or hold that of others. {_SAY_WHOSE}"
            )
        return is_work

    def _is_asked_for(self, name: str) -> bool:
        """Whether it is named after the assignment, as `Tennis (1).java` is, and not a student."""
        assignment = self._assignment
        asked = [file for settings in assignment.languages.values() for file in settings.files]
        stems = (*map(stem_of, asked), assignment.name.casefold(), *_PROJECT_FOLDERS)
        return name not in self._members and bool(
            Layout(assignment).deliverables_in([name])
            or stem_of(name) in stems
            or any(is_called(name, file) for file in asked)
        )

    def _plain_student(self, student: Student, handin: Handin) -> Student:
        if student.id in self._members:
            return _student(self._members[student.id])
        name = handin.parts[0].item.name
        if self._is_asked_for(name) or self._names_nobody(student.id):
            raise GraderError(f"The name of {name} does not say whose work it is. {_SAY_WHOSE}")
        # `Ada.py`, `ada (1).py` and `ada_late.py` may each be ada's or a new student's.
        words = f" {_spaced(student.id)} "
        if alike := [
            member.id
            for member in self._members.values()
            if any(f" {_spaced(known)} " in words for known in (member.id, *member.aliases))
        ]:
            raise GraderError(
                f"{name} may be the work of {self._describe(alike)}, or of a new student. "
                f"{_SAY_WHOSE}"
            )
        return self._newcomer(student.id)

    def _names_nobody(self, name: str) -> bool:
        """`Downloads` and `late work 2` do not, nor does a word in a class of numbers."""
        shapes = {re.sub(r"\d+", "0", each) for each in self._members}
        if re.sub(r"\d+", "0", name) in shapes:
            return False
        words = re.findall(r"[^\W\d_]+", name.casefold().replace(self._assignment.name, ""))
        is_anyones = not name.isdecimal() and all(map(_ANYONES_WORDS.fullmatch, words))
        return is_anyones or shapes == {"0"}

    def _platform_student(self, student: Student, handin: Handin) -> Student:
        file = handin.parts[0].item.name if handin.parts else student.id
        # Without a receipt, only a whole class shows where the title ends.
        unsigned = self._course.layout == "blackboard" and student.name == student.id
        if unsigned and handin.parts and not _ONE_READING.match(file):
            raise GraderError(
                f"{file} does not show where the title ends and the username begins. "
                "Give a folder that also holds its receipt, or use --student."
            )
        known = self._members.get(student.id)
        if known is None and student.id_kind is IdKind.UNSURE and student.name != _ANONYMOUS:
            raise GraderError(f"The name of {file} can be read in two ways. {_SAY_WHOSE}")
        # In Canvas, a group's files bear the id of any one member.
        may_be_group = self._course.layout == "canvas" and student.name != _ANONYMOUS
        namesakes = [one.id for one in self._members.values() if one.name == student.name]
        if known is None and may_be_group and namesakes:
            raise GraderError(
                f"{file} may be the work of {self._describe(namesakes)}, or of a namesake. "
                "Copy it to another name, and say whose it is with --student ID."
            )
        if known is None or known.name == known.id:
            return student
        if student.name != student.id and _words(student.name) != _words(known.name):
            raise GraderError(
                f"{file} gives the id {student.id} to {student.name}, but in the class that is "
                f"{known.name}. Copy the work to another name, and use --student."
            )
        return _student(known)

    def _require_whole_groups(self, handin: Handin) -> None:
        given = {student.id for student in handin.students}
        for student in sorted(given & self._records.keys()):
            group = [member.id for member in self._records[student].enrolment.members]
            if not given.issuperset(group):
                raise GraderError(
                    f"{self._describe(group)} handed in together, and this work is not from all "
                    "of them. To replace the group's work, give each member with --student. "
                    "To split the group, grade the whole download again."
                )

    def _describe(self, ids: Iterable[str]) -> str:
        names = {one: self._members[one].name if one in self._members else one for one in ids}
        return ", ".join(one if name == one else f"{name} ({one})" for one, name in names.items())


def require_same_scale(earlier: Course, course: Course, out: Path) -> None:
    """One gradebook has one set of columns."""
    if course.last_level != earlier.last_level:
        graded = f"up to {earlier.last_level}" if earlier.last_level else "in full"
        raise GraderError(f"The class in {out} was graded {graded}. Leave out --level.")
    names = [[level.name for level in each.levels] for each in (earlier, course)]
    if course.max_score != earlier.max_score or names[0] != names[1]:
        raise GraderError(
            f"The assignment's levels or points have changed since {out} was graded. "
            "Grade the whole download again first."
        )


def doubts(earlier: Course, course: Course, records: list[Record]) -> Iterator[str]:
    """Where the added work is not treated as the rest of the class was."""
    if earlier.suite and course.suite != earlier.suite:
        yield (
            "The assignment has changed since the rest of the class was graded. "
            "Grade the whole download again, so that everyone meets the same checks."
        )
    theirs, ours = (
        each.late.options if each.late else "no --deadline" for each in (earlier, course)
    )
    if earlier.suite and theirs != ours:
        yield f"The class was graded with {theirs}, and this work with {ours}."
    elif not course.late and any(record.enrolment.lateness.penalty for record in records):
        yield (
            "Others in the class have a late penalty, but the version that graded them did not "
            "keep the deadline. If this work is late, add it again with --deadline and "
            "--late-penalty."
        )


def changed_hands(records: list[Record], enrolments: Mapping[str, Enrolment]) -> Iterator[str]:
    """Marks follow the id, which another course or a group may have too."""
    before = {one.id: one.name for record in records for one in record.enrolment.members}
    for member in (one for each in enrolments.values() for one in each.members):
        earlier = before.get(member.id, member.id)
        names = (earlier, member.name)
        if member.id not in names and set(_words(earlier)).isdisjoint(_words(member.name)):
            yield (
                f"The id {member.id} was {earlier}'s, and is now {member.name}'s, who gets its "
                "marks and comments. If that is someone else, use another --out."
            )


def _contents(path: Path, out: Path, layout: str | None) -> tuple[str, Listing, Download] | None:
    """None for what cannot be a download, such as a source file or a folder of notes."""
    if not path.is_dir() and path.suffix.lower() != ".zip":
        return None
    try:
        open_listing(path)
    except GraderError:
        return None
    try:
        return downloads.read(path, out, layout)
    except downloads.NoSubmissions:
        return None


def _student(member: Member) -> Student:
    return Student(**{field.name: getattr(member, field.name) for field in fields(Student)})


def _spaced(name: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", name.casefold())) or name


def _words(name: str) -> list[str]:
    """The same for `Alder, Ada` and `Ada Alder`."""
    return sorted(_spaced(name).split())
