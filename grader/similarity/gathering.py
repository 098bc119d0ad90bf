"""The works in a download, a folder or a results folder, and those to compare them against."""

import os
import posixpath
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from grader import intake, spec
from grader.classroom import database, downloads, task
from grader.classroom.export import groups as group_sheets
from grader.classroom.export.lookup import letters, name_forms
from grader.classroom.group_copies import by_group
from grader.classroom.results import open_results
from grader.classroom.sheet import id_key
from grader.classroom.store import Store
from grader.intake.entries import portable_name
from grader.intake.formats import is_zip_name
from grader.intake.names import stem_of
from grader.intake.refusals import listed
from grader.kinds import KINDS
from grader.model.assignment import Assignment
from grader.model.errors import GraderError
from grader.model.outcomes import Outcomes, Status
from grader.model.submission import SourceFile, Submission, SubmittedFile
from grader.overwriting import real, same
from grader.similarity.code_files import ANY_ASSIGNMENT, MOST_CHARACTERS, CodeFiles
from grader.similarity.works import Work, WrongAnswer


@dataclass
class Gathered:
    works: list[Work] = field(default_factory=list)
    names: dict[str, str] = field(default_factory=dict)
    """Who handed each in, by the id of a work."""
    left_out: list[str] = field(default_factory=list)
    """What is not compared, each with the reason."""
    layout: str = ""

    def add(self, work: Work, name: str, code: CodeFiles, why_empty: str = "") -> None:
        files, too_long = code.own(work.files)
        who = name if name == work.id else f"{name} ({work.id})"
        if too_long:
            limit = f"over the limit of {MOST_CHARACTERS:,} characters for a submission"
            self.left_out.append(f"{who}: {listed(too_long)}, {limit}.")
        if files:
            self.works.append(replace(work, files=tuple(files)))
            self.names[work.id] = name
        elif not too_long:
            why = "It holds only code that was handed out." if work.files else why_empty
            self.left_out.append(f"{who}: {why or 'It holds no code that can be read.'}")

    def add_partners(self, sheet: Path) -> list[str]:
        """Make each group an author of its members' works. Returns the rows that are left."""
        by_id, by_name = defaultdict(set), defaultdict(set)
        for at, work in enumerate(self.works):
            for author in work.authors:
                by_id[id_key(author)].add(at)
            for form in name_forms(self.names[work.id]):
                by_name[form].add(at)
        unknown = []
        for each in group_sheets.members(sheet, self.layout == "canvas"):
            found = by_id[id_key(each.student)] or by_name[letters(each.student)]
            if len(found) != 1:
                unknown.append(f"{sheet}, line {each.line}: {each.student}")
                continue
            (at,) = found
            authors = self.works[at].authors | {f"{sheet}: {each.group}"}
            self.works[at] = replace(self.works[at], authors=authors)
        return unknown

    def join_groups(self) -> None:
        """Where a download gives each member a copy of a group's files."""
        copies: dict[tuple[SourceFile, ...], list[str]] = defaultdict(list)
        for work in self.works:
            copies[work.files].append(work.id)
        works = {work.id: work for work in self.works}
        groups = [one for ids in copies.values() for one in by_group(self.layout, self.names, ids)]
        for first, *others in (group for group in groups if len(group) > 1):
            self.names[first] = ", ".join([self.names[first], *map(self.names.pop, others)])
            authors = works[first].authors.union(*(works.pop(one).authors for one in others))
            works[first] = replace(works[first], authors=authors)
        self.works = list(works.values())


def is_results(path: Path) -> bool:
    """Also with a damaged database, whose reports must not be taken for students' work."""
    return (path / database.FILE_NAME).is_file()


def graded_with(results: Path) -> tuple[str, Assignment | None]:
    """The title in a results folder, and its assignment if that is found by name."""
    with open_results(results) as opened:
        course = opened.course
    with suppress(GraderError):
        if (assignment := spec.load(course.assignment)).title == course.title:
            return course.title, assignment
    return course.title, None


def gather(path: Path, code: CodeFiles, out: Path, skipped: Sequence[Path] = ()) -> Gathered:
    """Whatever lies in the folder and is `skipped` is nobody's submission."""
    if is_results(path):
        return _from_results(path, code)
    if _is_loose_file(path) and (single := _as_one(path, code)).works:
        return single
    layout, listing, download = downloads.read(path, out)
    gathered, skip = Gathered(layout=layout), set(map(real, skipped))
    for handin in download.handins:
        parts = tuple(part for part in handin.parts if listing.root / part.item.path not in skip)
        if not parts:
            continue
        try:
            submission = task.read_parts(listing, parts, code.assignment, handin.id)
        except GraderError as error:
            gathered.left_out.append(f"{handin.id}: {error}")
            continue
        authors = frozenset(student.id for student in handin.students)
        gathered.add(
            Work(id=handin.id, files=_files(submission, code), authors=authors),
            ", ".join(student.name for student in handin.students),
            code,
            submission.refusal.detail if submission.refusal else "",
        )
    gathered.left_out += (f"{stray.name}: {stray.reason}" for stray in download.strays)
    gathered.join_groups()
    return gathered


def add_outside(gathered: Gathered, paths: Sequence[Path], code: CodeFiles, out: Path) -> None:
    """Each path is one solution, or anything that `gather` reads."""
    counts = Counter(name for work in gathered.works for name in _file_names(work.files))
    usual = {name for name, count in counts.items() if count >= min(2, len(gathered.works))}
    # An earlier term or a stranger follows neither this term's deadline nor its names of files.
    code = CodeFiles(replace(code.assignment, repository=None, languages={}, checks=()))
    for at, path in enumerate(paths):
        if any(same(path, earlier) for earlier in paths[:at]):
            continue
        is_single = _is_loose_file(path)
        found = _as_one(path, code) if is_single else gather(path, code, out, paths)
        if not (is_single or is_results(path)) and _is_one_solution(found, usual):
            found, is_single = _as_one(path, code), True
        if not found.works:
            why = "".join(f" {line}" for line in found.left_out[:1])
            raise GraderError(f"--against {path} holds no code to compare.{why}")
        label = _label(path)
        for work in found.works:
            name = wanted = label if is_single else f"{label}/{work.id}"
            copies = 1
            while name in gathered.names:
                name = f"{wanted} ({(copies := copies + 1)})"
            known = found.names[work.id]
            gathered.names[name] = name if known == work.id else known
            gathered.works.append(replace(work, id=name, is_outside=True, authors=frozenset()))
        gathered.left_out += (f"In {label}, {line}" for line in found.left_out)


def _is_one_solution(found: Gathered, usual: set[str]) -> bool:
    """Its parts are named like the files in a submission, and none of those names is repeated."""
    parts = [_file_names(work.files) for work in found.works]
    # By stem, since one solution in two languages is two works.
    stems = [one for names in parts for one in {stem_of(name) for name in names & usual}]
    known = sum(len(names & usual) for names in parts)
    return len(stems) == len(set(stems)) and known * 2 >= sum(map(len, parts)) > 0


def _is_loose_file(path: Path) -> bool:
    return path.is_file() and not is_zip_name(path.name)


def _file_names(files: Iterable[SourceFile]) -> set[str]:
    return {posixpath.basename(file.name).casefold() for file in files}


def _label(path: Path) -> str:
    return portable_name(os.path.basename(os.path.abspath(path)))


def _as_one(path: Path, code: CodeFiles) -> Gathered:
    gathered, label = Gathered(), _label(path)
    submission = intake.read(path, ANY_ASSIGNMENT)
    why = submission.refusal.detail if submission.refusal else ""
    gathered.add(Work(id=label, files=_files(submission, code)), label, code, why)
    return gathered


def _files(submission: Submission, code: CodeFiles) -> tuple[SourceFile, ...]:
    """What would be graded, or else all the code: work that was refused may be copied too."""
    if submission.language:
        return submission.sources + submission.extras
    nearest_first = sorted(submission.files, key=lambda file: file.path.count("/"))
    return tuple(code.among(nearest_first))


def _from_results(folder: Path, code: CodeFiles) -> Gathered:
    with open_results(folder) as results:
        gathered = Gathered(layout=results.course.layout)
        known = {one.student: one.name for one in results.course.real_names}
        for record in results.store.records():
            if not record.summary:
                gathered.left_out.append(f"{record.id}: It has not been graded yet.")
                continue
            outcomes = results.store.outcomes(record.id)
            work = Work(
                id=record.id,
                files=outcomes.subject.sources
                or tuple(code.among(_kept(results.store, record.id))),
                wrong_answers=tuple(_wrong_answers(outcomes)),
                authors=frozenset(member.id for member in record.enrolment.members),
            )
            names = (known.get(member.id, member.name) for member in record.enrolment.members)
            gathered.add(work, ", ".join(names), code)
        gathered.join_groups()
    return gathered


def _kept(store: Store, submission: str) -> Iterator[SubmittedFile]:
    for number, path, media_type in store.attachments(submission):
        if media_type == task.TEXT and (attachment := store.attachment(submission, number)):
            yield SubmittedFile(path, attachment.data)


def _wrong_answers(outcomes: Outcomes) -> Iterator[WrongAnswer]:
    """Only what the code did when it ran. A missing method or a compile error is no answer."""
    for outcome in outcomes.checks:
        fault, kind = outcome.fault, KINDS.get(outcome.check.kind)
        if outcome.status is Status.FAILED and fault and kind and kind.behaviour:
            if fault.actual is not None:
                expected = f"expected {fault.expected}, " * (fault.expected is not None)
                yield WrongAnswer(outcome.check.name, f"{expected}got {fault.actual}")
            elif fault.evidence or fault.dialogue:
                yield WrongAnswer(outcome.check.name, fault.detail)
