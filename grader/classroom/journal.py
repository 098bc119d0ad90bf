"""What TAs have done: an ever-growing list of changes, and the `Marks` that they add up to."""

import sqlite3
from collections import defaultdict
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from decimal import Decimal
from functools import lru_cache
from typing import Literal, TypeAlias

from grader.classroom import codec
from grader.classroom.database import transaction
from grader.classroom.records import Record
from grader.classroom.regrading import Difference
from grader.model.marks import REPAIR_PENALTY, Comment, Dismissal, Mark, Marks, Penalty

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
    by: str = field(default="", compare=False)


@dataclass(frozen=True)
class SecondLook:
    """The marks stand for the files as they are now."""


@dataclass(frozen=True)
class Written:
    submission: str
    key: str
    version: int


@dataclass(frozen=True, kw_only=True)
class FaultMark:
    """Kept with the bank: what was given at once to those who share a fault. It scores nothing."""

    fault: str
    title: str
    source: str = ""
    """The comment of the bank that they got. Empty for an overrule."""
    source_version: int = 0
    """Set where the comment was put in the bank for this."""
    beside: bool = True
    """The comment stands at each one's suspect line."""
    reason: str = ""
    writes: tuple[Written, ...] = ()
    weighed: tuple[str, ...] = ()
    """The work that a TA saw, ticked or not, each as `files:submission`."""
    order: str = ""
    """The id of the request that last added to it."""


Value: TypeAlias = Mark | Dismissal | Comment | Penalty | Reusable | Reuse | SecondLook | FaultMark

KINDS: dict[str, type[Value]] = {
    "score": Mark,
    "dismissal": Dismissal,
    "comment": Comment,
    "penalty": Penalty,
    "reusable": Reusable,
    "reuse": Reuse,
    "look": SecondLook,
    "fault": FaultMark,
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
    made: int
    """The version that first had this value, which is an earlier one after an undo."""

    @property
    def signer(self) -> str:
        """Whose mark it is. One that another TA puts back keeps its name."""
        return getattr(self.value, "by", "") or self.author


@dataclass(frozen=True)
class Standing:
    """The latest change of a key, as it bears on the present grading."""

    change: Change
    """A comment is on the line where its own line went."""
    lapsed: bool = False
    """The outcome that it judged is gone, so it counts for nothing."""
    line: Literal["", "edited", "gone"] = ""
    """What the student did to a comment's line, other than move it."""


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
        self,
        submission: str,
        key: str,
        value: Value | None,
        *,
        seen: int,
        author: str,
        files: str,
        restores: int | None = None,
    ) -> int:
        """Returns the key's new version. Raises `Conflict` unless `seen` is its latest, or 0.

        An undo gives as `restores` the `made` of the change that it brings back. The mark then
        judges what it judged at first.
        """
        with transaction(self._database):
            latest = self.current(submission).get(key)
            if latest and latest.version != seen:
                raise Conflict(latest)
            now = datetime.now(UTC).isoformat(timespec="seconds")
            added = self._database.execute(
                "INSERT INTO changes (submission, key, json, author, time, files, restores) "
                "VALUES (?, ?, ?, ?, ?, ?, ?)",
                (submission, key, value and codec.dumps(value), author, now, files, restores),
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

    def uses(self, source: str) -> list[tuple[str, Change]]:
        """Each place where a comment of the bank stands, with its submission."""
        rows = self._database.execute(
            "SELECT *, max(version) FROM changes WHERE key GLOB 'reuse:*' "
            "GROUP BY submission, key HAVING json_extract(json, '$.source') = ?",
            (source,),
        )
        return [(row["submission"], _change(row)) for row in rows]

    def latest(self) -> int:
        """The version of the newest change in the class."""
        return self._database.execute("SELECT max(version) FROM changes").fetchone()[0] or 0

    def authors(self) -> dict[str, list[str]]:
        """Who has worked on each submission."""
        authors = defaultdict(list)
        query = "SELECT DISTINCT submission, author FROM changes ORDER BY author"
        for submission, author in self._database.execute(query):
            authors[submission].append(author)
        return authors

    def standing(self, submission: str) -> dict[str, Standing]:
        query = "SELECT until, files, difference FROM marked WHERE submission = ? ORDER BY until"
        marked = self._database.execute(query, (submission,)).fetchall()

        def now(change: Change) -> Standing:
            for until, files, difference in marked:
                if change.made <= until:
                    return _carried(change, _difference(difference), files == change.files)
            return Standing(change)

        return {key: now(change) for key, change in self.current(submission).items()}

    def marks(self, record: Record, bank: dict[str, Change]) -> Marks:
        """The TAs' marks and the late penalty."""
        standing = [
            (each, value)
            for each in self.standing(record.id).values()
            if (value := _signed(each.change, bank))
        ]
        values = [value for each, value in standing if not each.lapsed]
        late = record.enrolment.lateness.penalty
        return Marks(
            scores=tuple(v for v in values if isinstance(v, Mark)),
            dismissals=tuple(v for v in values if isinstance(v, Dismissal)),
            comments=tuple(v for v in values if isinstance(v, Comment)),
            penalties=tuple(v for v in (late, *values) if isinstance(v, Penalty)),
            stale=bool(unconfirmed([each.change for each, _ in standing], record.files)),
        )


@lru_cache(maxsize=1024)
def _difference(text: str) -> Difference:
    return codec.loads(Difference, text)


def _carried(change: Change, since: Difference, was_kept: bool) -> Standing:
    """Unless its own grading `was_kept`, a mark is older than the one that `since` starts from."""
    value = change.value
    if isinstance(value, Mark):
        is_exceeded = any(s.check == value.check and s.score > value.score for s in since.scores)
        return Standing(change, value.check in since.checks or (is_exceeded and not was_kept))
    if isinstance(value, Dismissal):
        # A finding that is gone leaves its id unused, which is enough.
        return Standing(change, value.finding == REPAIR_PENALTY and since.repair)
    if isinstance(value, Comment | Reuse) and (revision := since.revision(value.file)):
        line = revision.line(value.line) if value.line else None
        moved = replace(change, value=replace(value, file=revision.path, line=line))
        if value.line and not line:
            return Standing(moved, line="gone")
        return Standing(moved, line="edited" if value.line in revision.edited else "")
    return Standing(change)


def unconfirmed(changes: list[Change], files: str) -> list[Change]:
    """The marks that were made on other files, and not confirmed for these since."""
    looks = (c.version for c in changes if isinstance(c.value, SecondLook) and c.files == files)
    confirmed = max(looks, default=0)
    marks = (change for change in changes if not isinstance(change.value, SecondLook))
    return [mark for mark in marks if mark.files != files and mark.version > confirmed]


def _change(row: sqlite3.Row) -> Change:
    kind = KINDS[row["key"].partition(":")[0]]
    return Change(
        version=row["version"],
        key=row["key"],
        value=codec.loads(kind, row["json"]) if row["json"] else None,
        author=row["author"],
        time=row["time"],
        files=row["files"],
        made=row["restores"] or row["version"],
    )


def _signed(change: Change, bank: dict[str, Change]) -> Value | None:
    value = change.value
    if isinstance(value, Reuse):
        source = bank[value.source].value
        if not isinstance(source, Reusable):
            return None
        value = Comment(text=source.text, points=source.points, file=value.file, line=value.line)
    if isinstance(value, Mark | Dismissal | Comment | Penalty):
        return replace(value, by=change.signer)
    return value
