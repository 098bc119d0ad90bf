"""One run of `grader grade`: find what changed, have it graded, and publish the class."""

import hashlib
import os
import sys
from collections.abc import Callable, Generator, Iterable, Mapping
from contextlib import closing
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import partial
from pathlib import Path

from grader import answers, intake
from grader.cache import grader_sha256
from grader.classroom import additions, database, downloads, guards, pool, real_names, worker
from grader.classroom.downloads.handins import Download, Handin, IdKind
from grader.classroom.downloads.listing import Listing
from grader.classroom.files import folder_names
from grader.classroom.journal import BANK
from grader.classroom.late import Lateness, LatePolicy, StoredPolicy
from grader.classroom.records import Course, Enrolment, Member, Record
from grader.classroom.results import Results, open_results, report_folders
from grader.classroom.sheet import id_key
from grader.classroom.student_reports import code_digest
from grader.classroom.task import Batch, Job, Setting, failure, require_confinement
from grader.engine import levels_up_to
from grader.intake.code import starter_files
from grader.intake.entries import portable_name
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
    add: bool = False
    students: tuple[str, ...] = ()
    """Whose the added work is, where its name does not say."""
    roster: Path | None = None
    confirm: Callable[[str], bool] = lambda loss: True
    """Asked before most of a class is dropped."""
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
    added: tuple[Grade, ...] = ()
    """With `add`: of students who were not in the class."""
    replaced: tuple[Grade, ...] = ()
    """With `add`: of students who had other work in it."""


@dataclass(frozen=True)
class _Plan:
    """The class as it is to be, and the download that holds the work to grade."""

    course: Course
    enrolments: dict[str, Enrolment]
    listing: Listing
    download: Download
    names: dict[str, str]


def grade_class(
    assignment: Assignment, submissions: Path, out: Path, options: Options
) -> GradedClass:
    """Each result is saved as it comes, so a run that is stopped loses only what was under way."""
    guards.require_own_folder(out, submissions)
    levels_up_to(assignment, options.level)
    if options.students and not options.add:
        raise GraderError("--student says whose work --add is given. Give both, or neither.")
    if not options.scheduler:
        require_confinement(options.allow_unconfined)
    if options.add:
        return _add(assignment, submissions, out, options)
    layout, listing, download = downloads.read(submissions, out, options.layout)
    _doubt_lateness(assignment, download.handins, options.late, options)
    names = real_names.read(options.roster, layout) if options.roster else {}
    course = _course(assignment, options, layout, download)
    out.mkdir(parents=True, exist_ok=True)
    with database.sole_run(out), open_results(out, create=True) as results:
        if earlier := results.store.course():
            _require_same_assignment(earlier, course, out)
            if earlier.late and not course.late:
                options.on_warning(
                    f"The class was last graded with {earlier.late.options}. This run has no "
                    "--deadline, so no work counts as late. If it should, give those options again."
                )
            if earlier.layout == layout:
                course = replace(course, real_names=earlier.real_names)
        enrolments = _enrolments(download.handins, options.late)
        _confirm_losses(results.store.records(), enrolments, submissions, options)
        plan = _Plan(course, enrolments, listing, download, names)
        return _carry_out(plan, assignment, submissions, results, options)


def late_policy_of(out: Path) -> StoredPolicy | None:
    if not database.is_in(out):
        return None
    with open_results(out) as results:
        return results.course.late


def _add(assignment: Assignment, submissions: Path, out: Path, options: Options) -> GradedClass:
    """The rest of the class keeps its scores, its lateness and its place."""
    if not database.is_in(out):
        raise GraderError(
            f"{out} holds no graded class to add to. Check --out, or leave out --add."
        )
    with database.sole_run(out), open_results(out) as results:
        earlier, records = results.course, results.store.records()
        options = replace(options, level=options.level or earlier.last_level)
        current = _course(assignment, options, earlier.layout, Download())
        _require_same_assignment(earlier, current, out)
        additions.require_same_scale(earlier, current, out)
        listing, download = additions.Additions(assignment, earlier, records).read(
            submissions, out, options.layout, options.students
        )
        adding = tuple(handin.id for handin in download.handins)
        if not results.store.is_finished() and not set() < set(earlier.adding) <= set(adding):
            command = "`grader grade --add`" if earlier.adding else "`grader grade`"
            raise GraderError(f"The last {command} in {out} did not finish. Run it again first.")
        for doubt in additions.doubts(earlier, current, records):
            options.on_warning(doubt)
        enrolments = _with_additions(records, download.handins, submissions, options)
        if late := options.late:
            # The same sheet holds the extensions of the rest of the class.
            rest = (m for one, e in enrolments.items() if one not in adding for m in e.members)
            theirs = {id_key(key) for member in rest for key in (member.id, *member.aliases)}
            theirs |= {each.student for each in earlier.late.extensions} if earlier.late else set()
            theirs -= {
                id_key(k) for h in download.handins for s in h.students for k in (s.id, *s.aliases)
            }
            own = {key: each for key, each in late.extensions.items() if key not in theirs}
            _doubt_lateness(assignment, download.handins, replace(late, extensions=own), options)
        names = real_names.read(options.roster, earlier.layout) if options.roster else {}
        course = replace(
            earlier,
            adding=adding,
            starters=tuple(dict.fromkeys((*earlier.starters, *current.starters))),
            strays=tuple(dict.fromkeys((*earlier.strays, *download.strays))),
            set_aside=tuple(dict.fromkeys((*earlier.set_aside, *download.set_aside))),
        )
        plan = _Plan(course, enrolments, listing, download, names)
        return _carry_out(plan, assignment, submissions, results, options)


def _carry_out(
    plan: _Plan, assignment: Assignment, submissions: Path, results: Results, options: Options
) -> GradedClass:
    setting = Setting(
        assignment=assignment,
        level=options.level,
        download=plan.listing.root,
        allow_unconfined=options.allow_unconfined,
    )
    earlier = results.store.records()
    known = report_folders(record.enrolment for record in earlier)
    new_folders = report_folders(plan.enrolments.values()) - known
    guards.require_own_reports(results.folder, new_folders, submissions)
    members = [member for each in plan.enrolments.values() for member in each.members]
    course = real_names.applied(plan.course, members, plan.names)
    names = {each.student: each.name for each in course.real_names}
    sought = [
        s for each in plan.download.handins for s in each.students if s.id_kind is IdKind.USUAL
    ]
    if options.roster and (nameless := [one.id for one in sought if one.id not in names]):
        options.on_warning(
            f"{options.roster} gives no single name for {len(nameless)} of the {len(sought)} "
            f"students, such as {nameless[0]}."
        )
    gone = results.enrol(course, plan.enrolments)
    jobs = _jobs(results, setting, plan.listing, plan.download.handins, options.late)
    with closing(_start(setting, jobs, plan.listing, options)) as finished:
        graded = _collect(results, finished, len(jobs), options)
    results.refresh(results.store.records())
    with results.transaction():
        records, before = results.store.records(), results.store.finish()
        results.publish_class()
    grades = {record.id: _grade(record, before.get(record.id), names) for record in records}
    had_work = {member.id for record in earlier for member in record.enrolment.members}
    present = {member.id for member in members}
    return GradedClass(
        title=course.title,
        layout=course.layout,
        grades=tuple(grades.values()),
        graded=graded,
        gone=tuple(
            _grade(record, None, names)
            for record in gone
            if any(member.id not in present for member in record.enrolment.members)
        ),
        strays=tuple(f"{stray.name}: {stray.reason}" for stray in plan.download.strays),
        added=tuple(grades[one] for one in course.adding if one not in had_work),
        replaced=tuple(grades[one] for one in course.adding if one in had_work),
    )


def _require_same_assignment(earlier: Course, course: Course, out: Path) -> None:
    if earlier.assignment != course.assignment:
        raise GraderError(
            f"{out} holds the results of {earlier.assignment}. "
            f"Choose another --out for {course.assignment}."
        )


def _doubt_lateness(
    assignment: Assignment, handins: list[Handin], late: LatePolicy | None, options: Options
) -> None:
    for doubt in late.doubts(handins, reads_git=bool(assignment.repository)) if late else ():
        options.on_warning(doubt)


def _confirm_losses(
    records: list[Record], enrolments: Mapping[str, Enrolment], submissions: Path, options: Options
) -> None:
    """Before a run drops most of the class, or work that was added to it."""
    before = {member.id for record in records for member in record.enrolment.members}
    lost = before - {member.id for each in enrolments.values() for member in each.members}
    if 2 * len(lost) > len(before) and not options.confirm(
        f"{submissions} lacks {len(lost)} of the {len(before)} students in the gradebook, who "
        "would leave it. To keep them and grade only this work, use --add."
    ):
        raise GraderError("Nothing was changed.")
    for doubt in additions.changed_hands(records, enrolments):
        options.on_warning(doubt)
    for record in records:
        if path := record.enrolment.added_from:
            fate = "takes its place" if record.id in enrolments else "lacks it"
            options.on_warning(
                f"The work of {record.enrolment.names} was added from {path}, and {submissions} "
                f"{fate}. If the added work should count, --add it again."
            )


def _with_additions(
    records: list[Record], handins: list[Handin], submissions: Path, options: Options
) -> dict[str, Enrolment]:
    before = {record.id: record.enrolment for record in records}
    given = {student.id for handin in handins for student in handin.students}
    enrolments = {
        submission: enrolment
        for submission, enrolment in before.items()
        if given.isdisjoint(member.id for member in enrolment.members)
    }
    source = portable_name(os.path.abspath(submissions))
    for submission, enrolment in _enrolments(handins, options.late).items():
        # A platform takes feedback back under the names of its own download.
        paths = (before[submission].paths if submission in before else ()) + enrolment.paths
        enrolments[submission] = replace(
            enrolment, added_from=source, paths=tuple(dict.fromkeys(paths))
        )
    folders = folder_names(member.id for each in enrolments.values() for member in each.members)
    return {
        submission: replace(
            each, members=tuple(replace(one, folder=folders[one.id]) for one in each.members)
        )
        for submission, each in enrolments.items()
    }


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
        late=options.late.stored if options.late else None,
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


def _grade(record: Record, before: Decimal | None, names: Mapping[str, str]) -> Grade:
    summary = record.summary
    return Grade(
        students={one.id: names.get(one.id, one.name) for one in record.enrolment.members},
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
