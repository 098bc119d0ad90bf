"""The output folder of a class: its database, and the files that are made from it."""

import os
import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path

from grader.classroom import class_page, database, gradebook, guards, real_names
from grader.classroom.files import write_whole
from grader.classroom.guards import GRADEBOOK, PAGE
from grader.classroom.journal import BANK, Journal
from grader.classroom.marked import MarkedGradings
from grader.classroom.records import Course, Enrolment, Record
from grader.classroom.store import Store
from grader.classroom.student_reports import REPORTS, StudentReports, compose, edition_key
from grader.classroom.task import Batch, Job, Result
from grader.model.errors import GraderError
from grader.model.report import Report
from grader.overwriting import is_replaceable, require_replaceable
from grader.redaction import redact
from grader.scoring import score


class Results:
    """The database is the truth. Any other file that is missing or behind is made again."""

    def __init__(self, folder: Path, connection: sqlite3.Connection) -> None:
        self.folder = folder
        self.store = Store(connection)
        self.journal = Journal(connection)
        self.marked = MarkedGradings(connection)
        self._connection = connection
        self._students = folder / guards.STUDENTS

    def transaction(self) -> AbstractContextManager[None]:
        return database.transaction(self._connection)

    @property
    def course(self) -> Course:
        course = self.store.course()
        if course is None:
            raise GraderError(f"Nothing has been graded in {self.folder}. Run `grader grade`.")
        return course

    def enrol(self, course: Course, enrolments: Mapping[str, Enrolment]) -> list[Record]:
        """Begin a run. Returns the submissions that the download no longer holds."""
        with self.transaction():
            before = self.store.records()
            self.store.remember_scores()
            self.store.enrol(course, enrolments)
            old = (record.enrolment for record in before)
            for folder in report_folders(old) - report_folders(enrolments.values()):
                self._withdraw(folder)
        return [record for record in before if record.id not in enrolments]

    def save(self, batch: Batch) -> None:
        with self.transaction():
            for job, result in batch:
                self.store.save_stamp(job)
                if result:
                    self._save(job, result)

    def _save(self, job: Job, result: Result) -> None:
        self.marked.keep(job.id)
        self.store.save(job, result)
        if self.marked.compare(job.id):
            # The worker could not know which marks still count.
            self._republish(self.store.number(job.id))
        else:
            self._publish(job.id, result.edition)

    def refresh(self, records: Iterable[Record]) -> None:
        """Bring these submissions' summaries and reports up to date with their marks."""
        bank = self.journal.current(BANK)
        for record in records:
            key = edition_key(record.enrolment.members, self.journal.marks(record, bank))
            if record.summary and (key != record.edition or self._lacks_reports(record)):
                self._republish(record.number)

    def final_records(self) -> list[Record]:
        """Those of a run that reached its end, with the latest marks."""
        if not self.store.is_finished():
            raise GraderError(
                f"`grader grade` has not finished in {self.folder}, so some scores may be out of "
                "date. Let it finish, or run it again."
            )
        self.refresh(self.store.records())
        return self.store.records()

    def student_copy(self, record: Record) -> Report:
        marks = self.journal.marks(record, self.journal.current(BANK))
        return redact(score(self.store.outcomes(record.id), marks))

    def publish_class(self) -> None:
        """Write the gradebook and the class page."""
        with self.transaction():
            require_replaceable(self.folder, guards.CLASS_STARTS)
            self.publish_page()
            text = gradebook.render(self.course, self.store.records())
            write_whole(self.folder / GRADEBOOK, text.encode())

    def publish_page(self) -> None:
        with self.transaction():
            require_replaceable(self.folder, {PAGE: guards.CLASS_STARTS[PAGE]})
            similar = guards.SIMILAR if (self.folder / guards.SIMILAR).is_file() else ""
            page = class_page.render(self.course, self.store.records(), self.store, similar)
            write_whole(self.folder / PAGE, page.encode())

    def learn_names(self, roster: Path) -> None:
        """Put the real names of a platform's sheet on the class page."""
        with self.transaction():
            course = self.course
            members = (member for member, _ in gradebook.students(self.store.records()))
            named = real_names.applied(course, members, real_names.read(roster, course.layout))
            if named != course:
                self.store.save_course(named)
                self.publish_page()

    def _republish(self, number: int) -> None:
        # Read again, since a TA or a run may have changed it before the transaction began.
        with self.transaction():
            if record := self.store.record(number):
                marks = self.journal.marks(record, self.journal.current(BANK))
                outcomes = self.store.outcomes(record.id)
                self._publish(record.id, compose(outcomes, record.enrolment.members, marks))

    def _publish(self, submission: str, edition: StudentReports) -> None:
        self.store.save_edition(submission, edition)
        for (folder, name), page in edition.pages.items():
            path = self._report(folder, name)
            require_replaceable(path.parent, {name: guards.REPORT_STARTS[name]})
            write_whole(path, page)

    def _lacks_reports(self, record: Record) -> bool:
        # Not `Path`, which would be much of the cost of a run in which nothing changed.
        folders = (os.path.join(self._students, each.folder) for each in record.enrolment.members)
        try:
            return not all(os.path.getsize(os.path.join(f, n)) for f in folders for n in REPORTS)
        except FileNotFoundError:
            return True

    def _withdraw(self, folder: str) -> None:
        for name, start in guards.REPORT_STARTS.items():
            if is_replaceable(path := self._report(folder, name), start):
                path.unlink(missing_ok=True)
        with suppress(OSError):
            self._report(folder, "").rmdir()

    def _report(self, folder: str, name: str) -> Path:
        return self._students.joinpath(Path(folder).name, name)


@contextmanager
def open_results(folder: Path, create: bool = False) -> Iterator[Results]:
    if database.is_empty(folder) and guards.has_reports(folder):
        raise GraderError(
            f"{folder / database.FILE_NAME} is empty, but there are reports beside it, which may "
            "hold the only copy of the marks. Restore it from a copy, or grade into another folder."
        )
    with database.connect(folder, create) as connection:
        yield Results(folder, connection)


def refresh_class_page(folder: Path) -> None:
    """Write the page again, as after `similar.html` was put beside it. Any other folder is left."""
    if database.is_in(folder):
        with open_results(folder) as results:
            if results.store.course():
                results.publish_page()


def report_folders(enrolments: Iterable[Enrolment]) -> set[str]:
    return {member.folder for enrolment in enrolments for member in enrolment.members}
