"""What TAs have done: an ever-growing list of changes, and the `Marks` that they add up to."""

import sqlite3
from collections import defaultdict
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from decimal import Decimal
from typing import TypeAlias

from grader.classroom import codec
from grader.classroom.database import transaction
from grader.classroom.records import Record
from grader.model.marks import Comment, Dismissal, Mark, Marks, Penalty

BANK = ""
"""Stands where a submission's id would, for the comments that all of them share."""


@dataclass(frozen=True)
class Reusable:
    """A comment in the bank."""

    text: str
    points: Decimal


@dataclass(frozen=True)
class Reuse:
    """A comment from the bank, given to a student. It follows the bank's text and points."""

    source: str
    file: str | None = None
    line: int | None = None


@dataclass(frozen=True)
class SecondLook:
    """The marks stand for the files as they are now."""


Value: TypeAlias = Mark | Dismissal | Comment | Penalty | Reusable | Reuse | SecondLook

KINDS: dict[str, type[Value]] = {
    "score": Mark,
    "dismissal": Dismissal,
    "comment": Comment,
    "penalty": Penalty,
    "reusable": Reusable,
    "reuse": Reuse,
    "look": SecondLook,
}
"""By how a key starts, as in `score:readability`."""


@dataclass(frozen=True, kw_only=True)
class Change:
    version: int
    key: str
    value: Value | None
    """None where the mark was taken back."""
    author: str
    time: str
    files: str


class Conflict(Exception):
    """Someone changed the same thing first."""

    def __init__(self, theirs: Change) -> None:
        super().__init__(theirs.key)
        self.theirs = theirs


class Journal:
    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database

    def history(self, submission: str) -> list[Change]:
        query = "SELECT * FROM changes WHERE submission = ? ORDER BY version"
        return [_change(row) for row in self._database.execute(query, (submission,))]

    def current(self, submission: str) -> dict[str, Change]:
        """The latest change of each key, in the order in which the keys first appeared."""
        return {change.key: change for change in self.history(submission)}

    def write(
        self, submission: str, key: str, value: Value | None, *, seen: int, author: str, files: str
    ) -> int:
        """Returns the key's new version. Raises `Conflict` unless `seen` is its latest, or 0."""
        with transaction(self._database):
            latest = self.current(submission).get(key)
            if latest and latest.version != seen:
                raise Conflict(latest)
            now = datetime.now(UTC).isoformat(timespec="seconds")
            added = self._database.execute(
                "INSERT INTO changes VALUES (NULL, ?, ?, ?, ?, ?, ?)",
                (submission, key, value and codec.dumps(value), author, now, files),
            )
        return added.lastrowid or 0

    def reuses(self) -> dict[str, set[str]]:
        """The submissions that have each comment of the bank."""
        given = defaultdict(set)
        for submission, source, _ in self._database.execute(
            "SELECT submission, json_extract(json, '$.source'), max(version) FROM changes "
            "WHERE key GLOB 'reuse:*' GROUP BY submission, key"
        ):
            if source:
                given[source].add(submission)
        return given

    def authors(self) -> dict[str, list[str]]:
        """Who has worked on each submission."""
        authors = defaultdict(list)
        query = "SELECT DISTINCT submission, author FROM changes ORDER BY author"
        for submission, author in self._database.execute(query):
            authors[submission].append(author)
        return authors

    def marks(self, record: Record, bank: dict[str, Change]) -> Marks:
        """The TAs' marks and the late penalty."""
        standing = [
            (change, value)
            for change in self.current(record.id).values()
            if (value := _signed(change, bank))
        ]
        values = [value for _, value in standing]
        late = record.enrolment.lateness.penalty
        return Marks(
            scores=tuple(v for v in values if isinstance(v, Mark)),
            dismissals=tuple(v for v in values if isinstance(v, Dismissal)),
            comments=tuple(v for v in values if isinstance(v, Comment)),
            penalties=tuple(v for v in (late, *values) if isinstance(v, Penalty)),
            stale=_stale([change for change, _ in standing], record.files),
        )


def _stale(changes: list[Change], files: str) -> bool:
    """Whether a mark was made on other files, and not confirmed for these since."""
    looks = (c.version for c in changes if isinstance(c.value, SecondLook) and c.files == files)
    confirmed = max(looks, default=0)
    marks = (change for change in changes if not isinstance(change.value, SecondLook))
    return any(mark.files != files and mark.version > confirmed for mark in marks)


def _change(row: sqlite3.Row) -> Change:
    kind = KINDS[row["key"].partition(":")[0]]
    return Change(
        version=row["version"],
        key=row["key"],
        value=codec.loads(kind, row["json"]) if row["json"] else None,
        author=row["author"],
        time=row["time"],
        files=row["files"],
    )


def _signed(change: Change, bank: dict[str, Change]) -> Value | None:
    value = change.value
    if isinstance(value, Reuse):
        source = bank[value.source].value
        if not isinstance(source, Reusable):
            return None
        value = Comment(text=source.text, points=source.points, file=value.file, line=value.line)
    if isinstance(value, Mark | Dismissal | Comment | Penalty):
        return replace(value, by=change.author)
    return value
