"""One run of `grader grade`: find what changed, have it graded, and publish the class."""

import hashlib
import sys
from collections.abc import Callable, Generator, Iterable, Mapping
from contextlib import closing
from dataclasses import dataclass
from decimal import Decimal
from functools import partial
from pathlib import Path

from grader import answers, intake
from grader.cache import grader_sha256
from grader.classroom import database, downloads, guards, pool, worker
from grader.classroom.downloads.handins import Download, Handin
from grader.classroom.downloads.listing import Listing
from grader.classroom.files import folder_names
from grader.classroom.journal import BANK
from grader.classroom.late import Lateness, LatePolicy
from grader.classroom.records import Course, Enrolment, Member, Record
from grader.classroom.results import Results, open_results, report_folders
from grader.classroom.student_reports import code_digest
from grader.classroom.task import Batch, Job, Setting, failure, require_confinement
from grader.engine import levels_up_to
from grader.intake.code import starter_files
from grader.model.assignment import Assignment
from grader.model.errors import GraderError


@dataclass(frozen=True, kw_only=True)
class Options:
    level: str | None = None
    layout: str | None = None
    late: LatePolicy | None = None
    jobs: int | None = None
    scheduler: str | None = None
    allow_unconfined: bool = False
    on_warning: Callable[[str], None] = lambda message: None
    on_progress: Callable[[int, int], None] = lambda done, total: None


@dataclass(frozen=True, kw_only=True)
class Grade:
    """One submission's. `score` is None if it was never graded."""

    students: Mapping[str, str]
    """From id to name."""
    score: Decimal | None
    pending: Decimal | None
    moved_from: Decimal | None
    reviewed: bool
    stale: bool
    errors: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class GradedClass:
    title: str
    layout: str
    grades: tuple[Grade, ...]
    graded: int
    gone: tuple[Grade, ...]
    """In the last download, but not in this one."""
    strays: tuple[str, ...]


def grade_class(
    assignment: Assignment, submissions: Path, out: Path, options: Options
) -> GradedClass:
    """Each result is saved as it comes, so a run that is stopped loses only what was under way."""
    guards.require_own_folder(out, submissions)
    levels_up_to(assignment, options.level)
    if not options.scheduler:
        require_confinement(options.allow_unconfined)
    layout, listing, download = downloads.read(submissions, out, options.layout)
    if options.late:
        for doubt in options.late.doubts(download.handins, reads_git=bool(assignment.repository)):
            options.on_warning(doubt)
    course = _course(assignment, options, layout, download)
    setting = Setting(
        assignment=assignment,
        level=options.level,
        download=listing.root,
        allow_unconfined=options.allow_unconfined,
    )
    out.mkdir(parents=True, exist_ok=True)
    with database.sole_run(out), open_results(out, create=True) as results:
        earlier = results.store.course()
        if earlier and earlier.assignment != course.assignment:
            raise GraderError(
                f"{out} holds the results of {earlier.assignment}. "
                f"Choose another --out for {course.assignment}."
            )
        enrolments = _enrolments(download.handins, options.late)
        known = report_folders(record.enrolment for record in results.store.records())
        guards.require_own_reports(out, report_folders(enrolments.values()) - known, submissions)
        gone = results.enrol(course, enrolments)
        jobs = _jobs(results, setting, listing, download.handins, options.late)
        with closing(_start(setting, jobs, listing, options)) as finished:
            graded = _collect(results, finished, len(jobs), options)
        results.refresh(results.store.records())
        with results.transaction():
            records, before = results.store.records(), results.store.finish()
            results.publish_class()
    return GradedClass(
        title=course.title,
        layout=layout,
        grades=tuple(_grade(record, before.get(record.id)) for record in records),
        graded=graded,
        gone=tuple(_grade(record, None) for record in gone),
        strays=tuple(f"{stray.name}: {stray.reason}" for stray in course.strays),
    )


def _course(assignment: Assignment, options: Options, layout: str, download: Download) -> Course:
    return Course(
        assignment=f"{assignment.name}@{assignment.part}" if assignment.part else assignment.name,
        title=assignment.title,
        max_score=assignment.max_score,
        levels=assignment.levels,
        last_level=options.level,
        layout=layout,
        strays=tuple(download.strays),
        set_aside=tuple(download.set_aside),
        suite=_digest(_suite(assignment)),
        late_options=options.late.options if options.late else "",
        starters=tuple(code_digest(file.text) for file in starter_files(assignment)),
    )


def _enrolments(handins: list[Handin], late: LatePolicy | None) -> dict[str, Enrolment]:
    folders = folder_names(student.id for handin in handins for student in handin.students)
    return {
        handin.id: Enrolment(
            tuple(Member(**vars(each), folder=folders[each.id]) for each in handin.students),
            late.judge(handin) if late else Lateness(),
            tuple(part.item.path for part in handin.parts),
        )
        for handin in handins
    }


def _jobs(
    results: Results,
    setting: Setting,
    listing: Listing,
    handins: list[Handin],
    late: LatePolicy | None,
) -> list[Job]:
    """One for each submission that is new, may have changed, or ended in an error."""
    records = {record.id: record for record in results.store.records()}
    bank = results.journal.current(BANK)
    # Code that waited for a newer interpreter is graded again under one.
    tools = [grader_sha256(), sys.version_info[:2]]
    shared = _digest([*_suite(setting.assignment), *tools, setting.level])
    jobs = []
    for handin in handins:
        record = records[handin.id]
        deadline = None
        if late and setting.assignment.repository:
            deadline = late.deadline_for(handin).isoformat()
        basis = _digest([shared, deadline])
        stamp = _digest(fact for part in handin.parts for fact in (part, *listing.stamp(part.item)))
        if (basis, stamp) != (record.basis, record.stamp):
            jobs.append(
                Job(
                    id=handin.id,
                    parts=handin.parts,
                    members=record.enrolment.members,
                    marks=results.journal.marks(record, bank),
                    deadline=deadline,
                    basis=basis,
                    stamp=stamp,
                    known_digest=record.digest if basis == record.basis else "",
                )
            )
    return jobs


def _suite(assignment: Assignment) -> list[object]:
    """With the source of its answers, since a corrected reference changes what is expected."""
    if assignment.references:
        source: object = intake.read(assignment.references[0], assignment).sha256
    else:
        key = assignment.folder / answers.KEY_FILE
        source = key.is_file() and key.read_bytes()
    return [assignment.sha256, source]


def _start(
    setting: Setting, jobs: list[Job], listing: Listing, options: Options
) -> Generator[Batch, None, None]:
    if options.scheduler:
        from grader.classroom import cluster

        return cluster.run(setting, jobs, listing, options.scheduler, options.on_warning)
    return pool.run(partial(worker.grade, setting), jobs, options.jobs, partial(failure, setting))


def _collect(results: Results, finished: Iterable[Batch], total: int, options: Options) -> int:
    """Returns how many really had to be graded."""
    done = graded = 0
    options.on_progress(0, total)
    for batch in finished:
        results.save(batch)
        done += len(batch)
        graded += sum(result is not None for _, result in batch)
        options.on_progress(done, total)
    return graded


def _grade(record: Record, before: Decimal | None) -> Grade:
    summary = record.summary
    return Grade(
        students={member.id: member.name for member in record.enrolment.members},
        score=summary.score if summary else None,
        pending=summary.pending if summary else None,
        moved_from=before if summary and before != summary.score else None,
        reviewed=bool(summary and summary.reviewed),
        stale=bool(summary and summary.stale),
        errors=summary.errors if summary else (),
    )


def _digest(facts: Iterable[object]) -> str:
    digest = hashlib.sha256()
    for fact in facts:
        digest.update(ascii(fact).encode())
    return digest.hexdigest()
