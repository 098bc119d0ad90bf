"""Reading and writing the tables of submissions."""

import sqlite3
import zlib
from collections.abc import Iterator, Mapping
from decimal import Decimal
from functools import lru_cache

from grader.classroom import codec
from grader.classroom.database import FILE_NAME
from grader.classroom.records import Attachment, Course, Enrolment, Record, StoredCause, Summary
from grader.classroom.student_reports import StudentReports
from grader.classroom.task import Job, Result
from grader.model.errors import GraderError
from grader.model.outcomes import Outcomes

_LARGE_CLASS = 10_000


class Store:
    """The caller makes the transactions."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._run = database.execute

    def course(self) -> Course | None:
        row = self._run("SELECT json FROM course").fetchone()
        return codec.loads(Course, row["json"]) if row else None

    def save_course(self, course: Course) -> None:
        self._run("UPDATE course SET json = ?", (codec.dumps(course),))

    def enrol(self, course: Course, enrolments: Mapping[str, Enrolment]) -> None:
        """Whoever is missing from a later download keeps their outcomes and marks, unseen."""
        self._run("DELETE FROM course")
        self._run("INSERT INTO course VALUES (?, 0)", (codec.dumps(course),))
        self._run("UPDATE submissions SET present = 0")
        for submission, enrolment in enrolments.items():
            self._run(
                "INSERT INTO submissions (id, present, enrolment) VALUES (?, 1, ?) "
                "ON CONFLICT (id) DO UPDATE SET present = 1, enrolment = excluded.enrolment",
                (submission, codec.dumps(enrolment)),
            )

    def records(self) -> list[Record]:
        return list(map(_record, self._run("SELECT * FROM submissions WHERE present ORDER BY id")))

    def record(self, number: int) -> Record | None:
        row = self._run("SELECT * FROM submissions WHERE present AND number = ?", (number,))
        return next(map(_record, row.fetchall()), None)

    def number(self, submission: str) -> int:
        query = "SELECT number FROM submissions WHERE id = ?"
        return int(self._run(query, (submission,)).fetchone()["number"])

    def save(self, job: Job, result: Result) -> None:
        basis = "" if result.edition.summary.errors else job.basis
        self._run(
            "UPDATE submissions SET basis = ?, digest = ?, files = coalesce(nullif(?, ''), files) "
            "WHERE id = ?",
            (basis, result.digest, result.files, job.id),
        )
        self._run("REPLACE INTO outcomes VALUES (?, ?)", (job.id, result.outcomes))
        self._run("DELETE FROM attachments WHERE submission = ?", (job.id,))
        for each in result.attachments:
            self._run(
                "INSERT OR IGNORE INTO attachments VALUES (?, ?, ?, ?)",
                (job.id, each.path, each.media_type, each.data),
            )

    def replace_outcomes(self, submission: str, outcomes: Outcomes) -> None:
        data = zlib.compress(codec.dumps(outcomes).encode(), level=1)
        self._run("REPLACE INTO outcomes VALUES (?, ?)", (submission, data))

    def save_stamp(self, job: Job) -> None:
        self._run("UPDATE submissions SET stamp = ? WHERE id = ?", (job.stamp, job.id))

    def save_edition(self, submission: str, edition: StudentReports) -> None:
        self._run(
            "UPDATE submissions SET edition = ?, summary = ? WHERE id = ?",
            (edition.key, codec.dumps(edition.summary), submission),
        )
        self._run("DELETE FROM causes WHERE submission = ?", (submission,))
        for each in edition.symptoms:
            self._run(
                "INSERT OR IGNORE INTO causes VALUES (?, ?, ?, ?)",
                (submission, each.id, str(each.points), codec.dumps(each)),
            )

    def outcomes(self, submission: str) -> Outcomes:
        row = self._run("SELECT * FROM outcomes WHERE submission = ?", (submission,)).fetchone()
        try:
            return codec.loads(Outcomes, zlib.decompress(row["zlib_json"]))
        except (zlib.error, TypeError, ValueError) as error:
            raise GraderError(
                f"{FILE_NAME} is damaged where it holds {submission}. Restore it from a copy."
            ) from error

    def attachments(self, submission: str) -> list[tuple[int, str, str]]:
        """The number, path and media type of each."""
        query = "SELECT rowid, path, media_type FROM attachments WHERE submission = ? ORDER BY 1"
        return [tuple(row) for row in self._run(query, (submission,))]

    def attachment(self, submission: str, number: int) -> Attachment | None:
        query = "SELECT path, media_type, data FROM attachments WHERE submission = ? AND rowid = ?"
        row = self._run(query, (submission, number)).fetchone()
        return Attachment(*row) if row else None

    def causes(self) -> Iterator[tuple[str, str, Decimal]]:
        """Each cause's id, with a submission that has it and the points that it costs there."""
        for cause, submission, points in self._run(
            "SELECT causes.id, submission, points FROM causes "
            "JOIN submissions ON submissions.id = submission WHERE present"
        ):
            yield cause, submission, Decimal(points)

    def headings(self) -> dict[tuple[str, str], str]:
        """By a cause's id and a submission that has it."""
        rows = self._run("SELECT id, submission, json_extract(json, '$.summary') FROM causes")
        return {(cause, submission): heading for cause, submission, heading in rows}

    def symptom(self, submission: str, cause: str) -> StoredCause:
        query = "SELECT json FROM causes WHERE submission = ? AND id = ?"
        return codec.loads(StoredCause, self._run(query, (submission, cause)).fetchone()["json"])

    def remember_scores(self) -> None:
        """Those of an interrupted run stay, so the run that ends tells of every move."""
        self._run(
            "UPDATE submissions SET score_before = coalesce(json_extract(summary, '$.score'), '') "
            "WHERE score_before IS NULL"
        )

    def finish(self) -> dict[str, Decimal]:
        """End a run, and return the remembered scores. One that ended in an error is kept."""
        settled = "basis != '' AND present"
        rows = self._run(f"SELECT id, score_before FROM submissions WHERE {settled}")
        scores = {submission: Decimal(score) for submission, score in rows if score}
        self._run(f"UPDATE submissions SET score_before = NULL WHERE {settled}")
        self._run("UPDATE course SET finished = 1")
        return scores

    def is_finished(self) -> bool:
        """Until then, some scores may be those of older files or an older suite."""
        return bool(self._run("SELECT count(*) FROM course WHERE finished").fetchone()[0])


def _record(row: sqlite3.Row) -> Record:
    return Record(
        number=row["number"],
        id=row["id"],
        enrolment=_enrolment(row["enrolment"]),
        basis=row["basis"],
        stamp=row["stamp"],
        digest=row["digest"],
        files=row["files"],
        edition=row["edition"],
        summary=_summary(row["summary"]) if row["summary"] else None,
    )


# The whole class is read after each mark, and all but one of its rows are as they were.
@lru_cache(maxsize=_LARGE_CLASS)
def _enrolment(text: str) -> Enrolment:
    return codec.loads(Enrolment, text)


@lru_cache(maxsize=_LARGE_CLASS)
def _summary(text: str) -> Summary:
    return codec.loads(Summary, text)
