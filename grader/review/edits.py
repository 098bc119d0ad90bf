"""What the page asks to change, checked and written to the journal."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import replace
from decimal import Decimal

from pydantic import BaseModel, ConfigDict, Field
from werkzeug.exceptions import UnprocessableEntity as Refused

from grader.classroom.journal import (
    BANK,
    KINDS,
    Change,
    Conflict,
    Journal,
    Reusable,
    Reuse,
    SecondLook,
    Standing,
    Value,
)
from grader.classroom.task import TEXT
from grader.model.marks import REPAIR_PENALTY, Comment, Dismissal, Mark, Penalty
from grader.model.outcomes import Status
from grader.model.report import format_points
from grader.render.wording import counted
from grader.review.marking import LOOK, PENALTY, REPAIR, Marking, dismissal_key, score_key
from grader.review.receipts import Receipt

LONGEST_TEXT = 10_000

_NUMBER = re.compile(r"[+-]?(?:\d{1,9}(?:\.\d{0,2}0*)?|\.\d{1,2}0*)", re.ASCII)
_SPELLINGS = str.maketrans(",−–", ".--")


class Edit(BaseModel):
    """Numbers come as the TA typed them."""

    model_config = ConfigDict(extra="forbid", strict=True)

    key: str = Field(pattern=f"^({'|'.join(KINDS)}):")
    seen: int
    """The version of the key that the TA knows of, or 0."""
    restore: int | None = None
    """Go back to this version of the key. 0 takes the mark back."""
    number: str = ""
    text: str = ""
    document: int | None = None
    line: str = ""
    source: str = ""
    latest: int | None = None
    """For a comment in the bank: the TA knows who got it up to this version of the journal."""

    @property
    def kind(self) -> str:
        return self.key.partition(":")[0]


class Edits(BaseModel):
    """Saved whole or not at all."""

    files: str
    """The fingerprint of the files that the TA is looking at."""
    edits: list[Edit]
    id: str = Field(default="", max_length=100)
    """Edits with an id are carried out once, however often they are sent."""
    undo: bool = False


class GivenSince(Exception):
    """A change in the bank would reach students whom the TA does not know to have the comment."""

    def __init__(self, key: str, uses: list[tuple[str, Change]]) -> None:
        names = " and ".join(sorted({change.author for _, change in uses}))
        count = counted(len({submission for submission, _ in uses}), "submission")
        super().__init__(f"{names} gave this comment to {count}.")
        self.key = key
        self.latest = max(change.version for _, change in uses)


class Editor:
    """The caller makes the transaction."""

    def __init__(self, journal: Journal, marking: Marking, author: str) -> None:
        self._journal = journal
        self._marking = marking
        self._author = author

    def save(self, batch: Edits) -> Receipt:
        versions, remark = {}, ""
        for edit in batch.edits:
            takes_out = edit.kind == "reusable" and edit.restore == 0
            if batch.undo and takes_out and (uses := self._journal.uses(edit.key)):
                # Undo takes back what this TA did, and the comment's other uses are not that.
                remark = f"The comment stays in the bank. {GivenSince(edit.key, uses)}"
            else:
                versions[edit.key] = self.apply(edit)
                # The released page sent no id, and could repeat a comment.
                if batch.id and edit.kind == "comment" and edit.restore is None:
                    mine = self._journal.current(self._marking.record.id)[edit.key]
                    self._refuse_twin(edit.key, mine.value)
        return Receipt(versions, remark)

    def apply(self, edit: Edit) -> int:
        """Returns the key's new version."""
        record = self._marking.record
        owner = BANK if edit.kind == "reusable" else record.id
        history = [change for change in self._journal.history(owner) if change.key == edit.key]
        now = history[-1] if history else None
        if now and now.version != edit.seen:
            raise Conflict(now)
        value, files, made = None, record.files, None
        if edit.restore is None:
            value = self._value(edit)
            if now and edit.key != LOOK and _signed(now.value, "") == value:
                is_in_force = self._journal.standing(owner)[edit.key] == Standing(now)
                if is_in_force and (now.author, now.files) == (self._author, files):
                    return now.version
                if edit.text.strip():
                    value = self._as_given(now)
        elif edit.restore:
            earlier = next((c for c in history if c.version == edit.restore), None)
            if not earlier:
                raise Refused("There is no such change to go back to.")
            if earlier is now:
                return earlier.version
            value, files, made = self._as_given(earlier), earlier.files, earlier.made
            if isinstance(value, Reuse):
                self._check_reuse(edit.key, value)
        if edit.kind == "reusable" and edit.latest is not None:
            self._check_reach(edit.key, edit.latest)
        if isinstance(value, Reusable):
            self._refuse_same_text(edit.key, value)
        return self._journal.write(
            owner, edit.key, value, seen=edit.seen, author=self._author, files=files, restores=made
        )

    def _as_given(self, change: Change) -> Value | None:
        """Another TA's words stay under their name."""
        return _signed(change.value, "" if change.signer == self._author else change.signer)

    def _check_reach(self, key: str, latest: int) -> None:
        unknown = [
            (submission, change)
            for submission, change in self._journal.uses(key)
            if change.version > latest and change.author != self._author
        ]
        if unknown:
            raise GivenSince(key, unknown)

    def _value(self, edit: Edit) -> Value:
        if edit.key == LOOK:
            return SecondLook()
        if edit.key == PENALTY:
            percent = _number(edit.number.strip().removesuffix("%"), "The penalty", 0, 100)
            return Penalty(percent=percent, reason=_text(edit, "Give a reason for the penalty."))
        readers: dict[str, Callable[[Edit], Value]] = {
            "score": self._score,
            "dismissal": self._dismissal,
            "comment": self._comment,
            "reusable": self._reusable,
            "reuse": self._reuse,
        }
        if edit.kind not in readers:
            raise Refused(f"{edit.key} cannot be set.")
        return readers[edit.kind](edit)

    def read_comment(self, edit: Edit) -> Reusable:
        """Its text and points, checked but not saved."""
        return self._reusable(edit)

    def _score(self, edit: Edit) -> Mark:
        for outcome in self._marking.outcomes.checks:
            check = outcome.check
            if edit.key == score_key(check.name):
                by_hand = outcome.status is Status.NEEDS_REVIEW
                return Mark(
                    check=check.name,
                    score=_number(edit.number, "The score", 0, check.points),
                    reason=_text(edit, "" if by_hand else "Give a reason for overruling."),
                )
        raise Refused("The assignment no longer has this check. Reload the page.")

    def _dismissal(self, edit: Edit) -> Dismissal:
        if edit.key == REPAIR and self._marking.outcomes.repair:
            reason = _text(edit, "Give a reason for overruling.")
            return Dismissal(check="", finding=REPAIR_PENALTY, reason=reason)
        for outcome in self._marking.outcomes.checks:
            for finding in outcome.findings:
                if edit.key == dismissal_key(outcome.check.name, finding):
                    reason = _text(edit, "Give a reason for overruling.")
                    return Dismissal(check=outcome.check.name, finding=finding.id, reason=reason)
        raise Refused("The grader no longer reports this finding. Reload the page.")

    def _reusable(self, edit: Edit) -> Reusable:
        most = sum(outcome.check.points for outcome in self._marking.outcomes.checks)
        points = _number(edit.number.strip() or "0", "The points", -most, most)
        return Reusable(_text(edit, "Write the comment first."), points)

    def _comment(self, edit: Edit) -> Comment:
        said, (file, line) = self._reusable(edit), self._place(edit)
        return Comment(text=said.text, points=said.points, file=file, line=line)

    def _reuse(self, edit: Edit) -> Reuse:
        reuse = Reuse(edit.source, *self._place(edit))
        self._check_reuse(edit.key, reuse)
        return reuse

    def _check_reuse(self, key: str, reuse: Reuse) -> None:
        source = self._journal.current(BANK).get(reuse.source)
        if not (source and source.value):
            raise Refused("This comment is no longer in the bank.")
        self._refuse_twin(key, reuse)

    def _refuse_twin(self, key: str, comment: Value | None) -> None:
        for standing in self._journal.standing(self._marking.record.id).values():
            other = standing.change
            if other.key != key and _signed(other.value, "") == _signed(comment, ""):
                raise Refused(f"{other.signer} has already given this comment here.")

    def _refuse_same_text(self, key: str, comment: Reusable) -> None:
        same = {
            other: change.value
            for other, change in self._journal.current(BANK).items()
            if isinstance(change.value, Reusable)
            and _plain(change.value.text) == _plain(comment.text)
        }
        # Twins that the bank already holds can still be given other points.
        if same and key not in same:
            points = format_points(next(iter(same.values())).points)
            raise Refused(
                f"This text is already in the bank, with {points} as its points. "
                "Use that comment, change it in the bank, or word this one differently."
            )

    def _place(self, edit: Edit) -> tuple[str | None, int | None]:
        if edit.document is None:
            if edit.line.strip():
                raise Refused("Choose the file that the line is in.")
            return None, None
        if not 0 <= edit.document < len(self._marking.documents):
            raise Refused("The submission has no such file. Reload the page.")
        file = self._marking.documents[edit.document]
        if not edit.line.strip():
            return file.path, None
        if file.media_type != TEXT:
            raise Refused("This file has no lines. Leave the line empty.")
        last = file.read().removesuffix(b"\n").count(b"\n") + 1
        if not re.fullmatch(r"[0-9]{1,9}", edit.line.strip()) or not 1 <= int(edit.line) <= last:
            if self._marking.places.cell(file.path, 1):
                raise Refused("Give a cell and a line that it has, such as 4:2 for cell 4, line 2.")
            raise Refused(f"The line must be a whole number from 1 to {last}.")
        return file.path, int(edit.line)


def _plain(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def _signed(value: Value | None, name: str) -> Value | None:
    if isinstance(value, Mark | Dismissal | Comment | Penalty | Reuse):
        return replace(value, by=name)
    return value


def _number(typed: str, what: str, least: Decimal | int, most: Decimal | int) -> Decimal:
    plain = unicodedata.normalize("NFKC", typed).strip().translate(_SPELLINGS)
    if not _NUMBER.fullmatch(plain) or not least <= Decimal(plain) <= most:
        low, high = format_points(Decimal(least)), format_points(Decimal(most))
        raise Refused(f"{what} must be a number from {low} to {high}, with two decimals at most.")
    return Decimal(plain) + 0


def _text(edit: Edit, if_empty: str) -> str:
    text = edit.text.replace("\r\n", "\n").strip()
    if if_empty and not text:
        raise Refused(if_empty)
    if len(text) > LONGEST_TEXT:
        raise Refused(f"The text has {len(text):,} characters. The most is {LONGEST_TEXT:,}.")
    return text
