"""The gradings that TAs marked, kept when a regrade replaces them."""

import sqlite3
import zlib
from contextlib import suppress

from grader.classroom import codec, regrading
from grader.classroom.database import FILE_NAME
from grader.classroom.journal import Change, Journal
from grader.classroom.regrading import File, Grading
from grader.classroom.store import Store
from grader.classroom.task import TEXT
from grader.model.errors import GraderError
from grader.model.marks import Dismissal


class MarkedGradings:
    """The caller makes the transactions."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._run = database.execute
        self._store = Store(database)
        self._journal = Journal(database)

    def keep(self, submission: str) -> None:
        """Before a grading is replaced: keep it, if a mark was made on it."""
        latest = max((change.made for change in self._journal.history(submission)), default=0)
        query = "SELECT coalesce(max(until), 0) FROM marked WHERE submission = ?"
        if latest > self._run(query, (submission,)).fetchone()[0]:
            # Grading again is a way to replace damaged outcomes.
            with suppress(GraderError):
                data = zlib.compress(codec.dumps(self.present(submission)).encode(), level=1)
                self._run(
                    "INSERT INTO marked SELECT id, ?, files, ?, ? FROM submissions WHERE id = ?",
                    (latest, data, codec.dumps(regrading.Difference()), submission),
                )

    def compare(self, submission: str) -> bool:
        """After a grading was replaced: relate it to those kept.

        Returns whether that may have changed which marks count, or where they stand.
        """
        query = "SELECT * FROM marked WHERE submission = ? ORDER BY until"
        kept = {row["until"]: _grading(row) for row in self._run(query, (submission,))}
        if not kept:
            return False
        new, before = self.present(submission), self._journal.standing(submission)
        overruled: dict[int, set[regrading.FindingName]] = {until: set() for until in kept}
        for change in self._journal.history(submission):
            until = next((each for each in kept if each >= change.made), None)
            if until and isinstance(change.value, Dismissal):
                overruled[until].add((change.value.check, change.value.finding))
        claims = [(kept[until], names) for until, names in overruled.items() if names]
        outcomes = regrading.keep_ids(new, claims) if claims else new.outcomes
        if is_renamed := outcomes != new.outcomes:
            self._store.replace_outcomes(submission, outcomes)
        for until, old in kept.items():
            self._run(
                "UPDATE marked SET difference = ? WHERE submission = ? AND until = ?",
                (codec.dumps(regrading.difference(old, new)), submission, until),
            )
        return is_renamed or self._journal.standing(submission) != before

    def present(self, submission: str) -> Grading:
        numbers = (number for number, _, _ in self._store.attachments(submission))
        found = (self._store.attachment(submission, number) for number in numbers)
        files = tuple(File.of(each, each.media_type == TEXT) for each in found if each)
        return Grading(self._store.outcomes(submission), files)

    def seen_by(self, submission: str, change: Change) -> Grading | None:
        """None if its files were replaced by a release that kept no gradings."""
        query = "SELECT * FROM marked WHERE submission = ? AND until >= ? ORDER BY until LIMIT 1"
        row = self._run(query, (submission, change.made)).fetchone()
        return _grading(row) if row and row["files"] == change.files else None


def _grading(row: sqlite3.Row) -> Grading:
    try:
        return codec.loads(Grading, zlib.decompress(row["zlib_json"]))
    except (zlib.error, TypeError, ValueError) as error:
        raise GraderError(
            f"{FILE_NAME} is damaged where it holds {row['submission']}. Restore it from a copy."
        ) from error
