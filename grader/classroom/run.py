"""One run of `grader grade`: find what changed, have it graded, and publish the class."""

import hashlib
from collections.abc import Callable, Generator, Iterable
from contextlib import closing
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path
from typing import Protocol

from grader import answers, intake
from grader.cache import grader_sha256
from grader.classroom import database, downloads, pool
from grader.classroom.downloads.handins import Download, Handin
from grader.classroom.downloads.listing import Listing
from grader.classroom.files import folder_names
from grader.classroom.journal import BANK
from grader.classroom.late import Lateness, LatePolicy
from grader.classroom.records import Course, Enrolment, Member, Record
from grader.classroom.results import Results, open_results
from grader.classroom.task import Batch, Job, Setting, require_confinement
from grader.engine import levels_up_to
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


class Audience(Protocol):
    """Is told how a run is going."""

    def warn(self, message: str) -> None: ...

    def progress(self, done: int, total: int) -> None: ...


@dataclass(frozen=True, kw_only=True)
class Run:
    course: Course
    records: list[Record]
    graded: int
    moved: list[tuple[Record, Decimal, Decimal]]
    """With the score before and after."""
    gone: list[Record]
    """In the last download, but not in this one."""


def grade_class(
    assignment: Assignment, submissions: Path, out: Path, options: Options, audience: Audience
) -> Run:
    """Each result is saved as it comes, so a run that is stopped loses only what was under way."""
    if out.resolve() == submissions.resolve():
        raise GraderError("--out is the folder of submissions. Choose a folder of its own.")
    levels_up_to(assignment, options.level)
    if not options.scheduler:
        require_confinement(options.allow_unconfined)
    layout, listing, download = downloads.read(submissions, out, options.layout)
    if options.late:
        for doubt in options.late.doubts(download.handins, reads_git=bool(assignment.repository)):
            audience.warn(doubt)
    course = _course(assignment, options, layout, download)
    setting = Setting(
        assignment=assignment,
        level=options.level,
        download=listing.root,
        allow_unconfined=options.allow_unconfined,
    )
    out.mkdir(parents=True, exist_ok=True)
    with database.sole_run(out), open_results(out, create=True) as results:
        gone = results.enrol(course, _enrolments(download.handins, options.late))
        jobs = _jobs(results, setting, listing, download.handins, options.late)
        with closing(_start(setting, jobs, listing, options, audience.warn)) as finished:
            graded = _collect(results, finished, len(jobs), audience)
        results.refresh(results.store.records())
        with results.transaction():
            results.publish_class()
            records = results.store.records()
            moved = _moved(records, results.store.finish())
    return Run(course=course, records=records, graded=graded, moved=moved, gone=gone)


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
    )


def _enrolments(handins: list[Handin], late: LatePolicy | None) -> dict[str, Enrolment]:
    folders = folder_names(student.id for handin in handins for student in handin.students)
    return {
        handin.id: Enrolment(
            tuple(
                Member(id=each.id, name=each.name, aliases=each.aliases, folder=folders[each.id])
                for each in handin.students
            ),
            late.judge(handin) if late else Lateness(),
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
    shared = _digest([*_suite(setting.assignment), grader_sha256(), setting.level])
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
    setting: Setting,
    jobs: list[Job],
    listing: Listing,
    options: Options,
    say: Callable[[str], None],
) -> Generator[Batch, None, None]:
    if options.scheduler:
        from grader.classroom import cluster

        return cluster.run(setting, jobs, listing, options.scheduler, say)
    return pool.run(setting, jobs, options.jobs or pool.cores())


def _collect(results: Results, finished: Iterable[Batch], total: int, audience: Audience) -> int:
    """Returns how many really had to be graded."""
    done = graded = 0
    audience.progress(0, total)
    for batch in finished:
        results.save(batch)
        done += len(batch)
        graded += sum(result is not None for _, result in batch)
        audience.progress(done, total)
    return graded


def _moved(
    records: list[Record], before: dict[str, Decimal]
) -> list[tuple[Record, Decimal, Decimal]]:
    return [
        (record, before[record.id], record.summary.score)
        for record in records
        if record.id in before and record.summary and before[record.id] != record.summary.score
    ]


def _digest(facts: Iterable[object]) -> str:
    digest = hashlib.sha256()
    for fact in facts:
        digest.update(ascii(fact).encode())
    return digest.hexdigest()
