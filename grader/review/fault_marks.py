"""One comment or overrule for all who share a fault: giving it, offering it again, undoing it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from pydantic import BaseModel, ConfigDict, Field
from werkzeug.exceptions import Conflict
from werkzeug.exceptions import UnprocessableEntity as Refused

from grader.classroom.journal import BANK, Change, FaultMark, Reusable, Reuse, Written
from grader.classroom.results import Results
from grader.model.marks import Dismissal, Mark
from grader.render.wording import counted
from grader.review import names
from grader.review.edits import Edit, Editor
from grader.review.faults import Occurrence, occurrences
from grader.review.marking import Marking, dismissal_key

KIND = "fault"


class Shown(BaseModel):
    """A submission as the TA saw it."""

    number: int = Field(ge=0, le=10**9)
    files: str
    ticked: bool


class Order(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)

    id: str = Field(pattern="^[0-9a-f]{8,64}$")
    """Made up by the page, and the same when it tries again."""
    seen: int
    """The `version` of the fault's marks that the page shows."""
    action: str = Field(pattern="^(comment|overrule|again|undo)$")
    key: str = ""
    """The mark to give again or undo."""
    text: str = ""
    points: str = ""
    beside: bool = True
    shown: list[Shown] = []


@dataclass(frozen=True)
class Given:
    """A `FaultMark` that stands, with the bank's present words for it."""

    change: Change
    mark: FaultMark
    source: Change | None

    @property
    def comment(self) -> Reusable | None:
        value = self.source and self.source.value
        return value if isinstance(value, Reusable) else None

    @property
    def submissions(self) -> set[str]:
        return {each.submission for each in self.mark.writes}

    def is_held_by(self, marking: Marking) -> bool:
        if self.source:
            return _has_comment(marking, self.source.key)
        own = (each for each in self.mark.writes if each.submission == marking.record.id)
        return any(
            each.key in marking.current and _still_stands(each, marking.history) for each in own
        )

    def is_offered_to(self, marking: Marking, fault: Occurrence) -> bool:
        """No TA has weighed it for these files, and it would change something."""
        if _work(marking) in self.mark.weighed:
            return False
        return not self.is_held_by(marking) if self.source else bool(_overrules(marking, fault))


def given(bank: Mapping[str, Change], fault: str | None = None) -> list[Given]:
    """The latest first. A comment that was deleted from the bank is gone from here too."""
    found = (
        Given(change, mark, bank.get(mark.source))
        for change in reversed(list(bank.values()))
        if isinstance(mark := change.value, FaultMark) and fault in (None, mark.fault)
    )
    return [each for each in found if each.comment or not each.source]


def version(bank: Mapping[str, Change], fault: str) -> int:
    """Rises whenever a mark of this fault is given, reworded or undone."""
    own = [change for key, change in bank.items() if key.startswith(f"{KIND}:{fault}:")]
    marks = (change.value for change in own if isinstance(change.value, FaultMark))
    sources = [bank[mark.source] for mark in marks if mark.source]
    return max((change.version for change in own + sources), default=0)


class FaultEditor:
    """The caller makes the transaction, so an order reaches everyone or no one."""

    def __init__(self, results: Results, fault: str, author: str) -> None:
        self.changed: set[str] = set()
        """The submissions whose reports are now behind."""
        self._results = results
        self._journal = results.journal
        self._fault = fault
        self._author = author

    def apply(self, order: Order) -> str:
        """Returns what happened, for the TA."""
        bank = self._journal.current(BANK)
        is_new = order.action in ("comment", "overrule")
        key = f"{KIND}:{self._fault}:{order.id}" if is_new else order.key
        if (latest := bank.get(key)) and self._is_retry(order, latest):
            return "That was already saved, as shown below. Nothing was done twice."
        if order.seen != version(bank, self._fault):
            raise Conflict(
                "Nothing was saved: this fault's marks have changed since you opened the page. "
                "See what they are now, and try again if it is still needed."
            )
        if is_new:
            return self._give(key, self._new(order), order, 0)
        earlier = next((g for g in given(bank, self._fault) if g.change.key == key), None)
        if earlier is None:
            raise Conflict("This mark has been undone.")
        if order.action == "undo":
            return self._undo(earlier)
        return self._give(key, earlier.mark, order, earlier.change.version)

    def _is_retry(self, order: Order, latest: Change) -> bool:
        if order.action == "undo":
            return latest.value is None and latest.author == self._author
        if order.action == "again":
            return isinstance(latest.value, FaultMark) and latest.value.order == order.id
        return True

    def _new(self, order: Order) -> FaultMark:
        first = next((each for each in order.shown if each.ticked), None)
        if first is None:
            raise Refused("Nobody is ticked.")
        marking, fault = self._open(first)
        # Kept for when nobody has the fault any more, and shown whether names are hidden or not.
        title = names.veil(marking.record, self._results.course, True)(fault.title)
        mark = FaultMark(fault=self._fault, title=title, beside=order.beside)
        if order.action == "overrule":
            return replace(mark, reason=order.text.strip())
        edit = Edit(key=f"reusable:{order.id}", seen=0, text=order.text, number=order.points)
        editor = Editor(self._journal, marking, self._author)
        comment = editor.read_comment(edit)
        for key, change in marking.bank.items():
            if change.value == comment:
                return replace(mark, source=key)
        return replace(mark, source=edit.key, source_version=editor.apply(edit))

    def _give(self, key: str, mark: FaultMark, order: Order, seen: int) -> str:
        writes: list[Written] = []
        weighed = set(mark.weighed)
        passed_over = 0
        for shown in order.shown:
            if not shown.ticked:
                if record := self._results.store.record(shown.number):
                    weighed.add(f"{shown.files}:{record.id}")
                continue
            marking, fault = self._open(shown)
            weighed.add(_work(marking))
            edits = _edits(mark, order, marking, fault)
            passed_over += not edits
            editor = Editor(self._journal, marking, self._author)
            for fields in edits:
                edit = Edit(seen=marking.versions.get(fields["key"], 0), **fields)
                writes.append(Written(marking.record.id, edit.key, editor.apply(edit)))
                self.changed.add(marking.record.id)
        had = "had this comment" if mark.source else "had been marked there"
        if passed_over and not writes:
            raise Refused(f"Nothing was saved: all who are ticked {had} already.")
        mark = replace(
            mark, writes=(*mark.writes, *writes), weighed=(*sorted(weighed),), order=order.id
        )
        self._journal.write(BANK, key, mark, seen=seen, author=self._author, files="")
        if not writes:
            return "It is no longer offered for these submissions."
        rest = f" Left as they were: {passed_over}, which {had} already." if passed_over else ""
        return f"Given to {counted(len(self.changed), 'submission')}.{rest}"

    def _open(self, shown: Shown) -> tuple[Marking, Occurrence]:
        record = self._results.store.record(shown.number)
        if record and record.summary and record.files == shown.files:
            marking = Marking(self._results, record)
            if fault := occurrences(marking.outcomes).get(self._fault):
                return marking, fault
        raise Conflict(
            "Nothing was saved: a ticked submission has been graded again. "
            "See the lines as they are now, and try again."
        )

    def _undo(self, earlier: Given) -> str:
        """Also for a student who has left the download, since their marks return with them."""
        kept = set()
        latest = {(each.submission, each.key): each for each in earlier.mark.writes}
        for write in latest.values():
            history = self._journal.history(write.submission)
            change = next(each for each in reversed(history) if each.key == write.key)
            if _still_stands(write, history):
                self._take_back(write.submission, change)
                self.changed.add(write.submission)
            elif change.value:
                kept.add(write.submission)
        self._take_back(BANK, earlier.change)
        source = earlier.source
        is_own = source and source.version == earlier.mark.source_version
        if source and is_own and not self._journal.reuses().get(source.key):
            self._take_back(BANK, source)
        rest = f" What was changed since stays, in {counted(len(kept), 'submission')}."
        return f"Undone for {counted(len(self.changed), 'submission')}.{rest if kept else ''}"

    def _take_back(self, owner: str, change: Change) -> None:
        self._journal.write(
            owner, change.key, None, seen=change.version, author=self._author, files=change.files
        )


def _work(marking: Marking) -> str:
    return f"{marking.record.files}:{marking.record.id}"


def _still_stands(write: Written, history: list[Change]) -> bool:
    """It is untouched, or was changed and then put back by the TA who gave it."""
    changes = [c for c in history if c.key == write.key and c.version >= write.version]
    return (changes[0].value, changes[0].author) == (changes[-1].value, changes[-1].author)


def _has_comment(marking: Marking, source: str) -> bool:
    values = (change.value for change in marking.current.values())
    return any(isinstance(value, Reuse) and value.source == source for value in values)


def _edits(
    mark: FaultMark, order: Order, marking: Marking, fault: Occurrence
) -> list[dict[str, Any]]:
    if not mark.source:
        return [{**fields, "text": mark.reason} for fields in _overrules(marking, fault)]
    if _has_comment(marking, mark.source):
        return []
    fields: dict[str, Any] = {"key": f"reuse:{order.id}", "source": mark.source}
    place = fault.place if mark.beside else None
    if place and (document := marking.document_number(place.file)) is not None:
        fields |= {"document": document, "line": str(place.line)}
    return [fields]


def _overrules(marking: Marking, fault: Occurrence) -> list[dict[str, str]]:
    """Never in place of a TA's own decision about this student."""
    if fault.cause:
        edits = marking.full_marks(fault.cause)
    elif marking.items[fault.check].mark or not fault.can_be_overruled:
        edits = []
    else:
        edits = [{"key": dismissal_key(fault.check, each)} for each in fault.findings]
    decided = {key for key, c in marking.current.items() if isinstance(c.value, Mark | Dismissal)}
    return [edit for edit in edits if edit["key"] not in decided]
